//! Levels from Wavefront OBJ files, read by `tobj`.

use std::{fs, iter, path::Path};

use boxwood::Aabb3;

/// The faces and line segments of a file, in its order. Groups, materials, textures and normals are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Obj {
    /// The vertices that a face or a segment uses.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`: two for a segment, and three or more for a face.
    pub elements: Vec<Vec<u32>>,
}

impl Obj {
    /// Reads a file. The error is one line that names the file and the cause.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, String> {
        let path = path.as_ref();
        let obj = fs::read(path).map_err(|error| error.to_string()).and_then(|bytes| Self::from_bytes(&bytes));
        obj.map_err(|cause| format!("{}: {cause}", path.display()))
    }

    /// As [`read`](Self::read), from a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if text.trim().is_empty() {
            return Err("the file is empty".into());
        }
        if text.contains('\0') {
            return Err("the file is binary, not OBJ text".into());
        }
        let statements = geometry_of(&text)?;
        // `tobj` checks indices where a group ends, so to find the line of a fault it gets a group for each.
        let mesh = load(&statements, "\n").or_else(|_| load(&statements, "\ng\n"))?;
        if mesh.indices.is_empty() {
            return Err("the file has no faces (f) or lines (l)".into());
        }
        // There are no arities if all are triangles.
        let arities = mesh.face_arities.iter().map(|&arity| arity as usize).chain(iter::repeat(3));
        let mut indices = &mesh.indices[..];
        let elements = arities.map_while(|arity| Some(indices.split_off(..arity)?.to_vec())).collect();
        Ok(Self { vertices: mesh.positions.as_chunks().0.to_vec(), elements })
    }

    /// The box of each face and segment.
    pub fn boxes(&self) -> Vec<Aabb3> {
        let corner = |&index: &u32| self.vertices[index as usize];
        self.elements.iter().map(|element| Aabb3::from_points(element.iter().map(corner))).collect()
    }

    /// The faces, each cut into a fan of triangles, which is right for a convex one.
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.elements.iter().flat_map(|face| face[1..].array_windows().map(|&[b, c]| [face[0], b, c])).collect()
    }

    /// The segments.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        self.elements.iter().filter_map(|element| element[..].try_into().ok()).collect()
    }
}

/// A line's number, and a statement from it.
type Statement = (usize, String);

/// Picks out the vertices, faces and segments. Left to itself, `tobj` reads a polyline as a polygon, accepts NaN, and
/// refuses a file for a comment after a face, a continued line or a fault in its textures.
fn geometry_of(text: &str) -> Result<Vec<Statement>, String> {
    let (mut statements, mut words) = (Vec::new(), Vec::new());
    // Files that were joined have a byte order mark at each seam.
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n");
    // The last, empty line ends a statement that the file left open.
    for (line, number) in text.split(['\n', '\r']).chain([""]).zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        words.extend(line.trim_end_matches('\\').split_whitespace());
        if !line.ends_with('\\') {
            let plain = restate(&words).map_err(|cause| format!("line {number}: {cause}"))?;
            statements.extend(plain.into_iter().map(|statement| (number, statement)));
            words.clear();
        }
    }
    Ok(statements)
}

/// A statement as none or more that `tobj` reads rightly.
fn restate(words: &[&str]) -> Result<Vec<String>, String> {
    // Of `position/texture/normal`, only the first matters.
    let face = |corners: &[&str]| {
        corners.iter().flat_map(|corner| corner.split('/').next()).fold("f".to_owned(), |face, at| face + " " + at)
    };
    match words {
        ["v", x, y, z, ..] => match [x, y, z].into_iter().find(|word| !word.parse().is_ok_and(f32::is_finite)) {
            Some(word) => Err(format!("the coordinate {word:?} is not a finite number")),
            None => Ok(vec![words[..4].join(" ")]),
        },
        ["f", _, _, _, ..] => Ok(vec![face(&words[1..])]),
        ["l", _, _, ..] => Ok(words[1..].windows(2).map(face).collect()),
        ["v", ..] => Err("a vertex needs three coordinates".into()),
        ["f", ..] => Err("a face needs three corners".into()),
        ["l", ..] => Err("a line needs two ends".into()),
        _ => Ok(Vec::new()),
    }
}

/// The first group of the statements, with `separator` after each.
fn load(statements: &[Statement], separator: &str) -> Result<tobj::Mesh, String> {
    let text: String = statements.iter().flat_map(|(_, statement)| [statement, separator]).collect();
    let mut unread = text.as_bytes();
    let no_materials = |_: &Path| Ok(Default::default());
    let (groups, _) =
        tobj::load_obj_buf(&mut unread, &tobj::LoadOptions::default(), no_materials).map_err(|error| {
            let read = text[..text.len() - unread.len()].lines().filter(|&line| line != "g").count();
            let cause = match error {
                tobj::LoadError::FaceVertexOutOfBounds => "no vertex above has that index".into(),
                tobj::LoadError::FaceParseError => "a vertex index is not a whole number".into(),
                other => other.to_string(),
            };
            format!("line {}: {cause}", statements[read - 1].0)
        })?;
    Ok(groups.into_iter().next().map(|group| group.mesh).unwrap_or_default())
}
