//! Levels from Wavefront OBJ files.

use std::{fs, path::Path};

use boxwood::Aabb3;

/// Reads one box for each face and line segment. The error is one line that names the file and
/// the cause.
pub fn load(path: impl AsRef<Path>) -> Result<Vec<Aabb3>, String> {
    let path = path.as_ref();
    fs::read(path)
        .map_err(|error| error.to_string())
        .and_then(|bytes| parse(&bytes))
        .map_err(|cause| format!("{}: {cause}", path.display()))
}

/// As [`load`], from a file's contents.
pub fn parse(bytes: &[u8]) -> Result<Vec<Aabb3>, String> {
    let text = decode(bytes);
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    if text.contains('\0') {
        return Err("the file is binary, not OBJ text".into());
    }

    let mut geometry = Geometry::default();
    let mut statement = String::new();
    // The last, empty line ends a statement that the file left open.
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).chain([""]).zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement += line.trim_end_matches('\\');
        statement.push(' ');
        if !line.ends_with('\\') {
            geometry.add(&statement, number).map_err(|cause| format!("line {number}: {cause}"))?;
            statement.clear();
        }
    }
    geometry.into_boxes()
}

/// Text from UTF-8 or UTF-16, without its byte order mark. Other encodings differ from UTF-8 only
/// in names and comments, which are not read.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Files that were joined have a mark at each seam.
        _ => String::from_utf8_lossy(bytes).replace('\u{feff}', ""),
    }
}

/// The positions, faces and segments of a file, restated for `tobj` with each face or segment in a
/// group of its own. Left to itself it reads a polyline as a polygon, accepts NaN, refuses a file
/// for a fault in its textures, and does not say on which line it stopped.
#[derive(Default)]
struct Geometry {
    text: String,
    /// For each line of `text`, the line of the file that it came from.
    line_numbers: Vec<usize>,
}

impl Geometry {
    fn add(&mut self, statement: &str, number: usize) -> Result<(), String> {
        // Of `position/texture/normal`, only the first matters.
        let mut words = statement.split_whitespace();
        let keyword = words.next().unwrap_or_default();
        let words: Vec<&str> = match keyword {
            "f" | "l" => words.filter_map(|corner| corner.split('/').next()).collect(),
            _ => words.collect(),
        };
        match (keyword, words.len()) {
            ("v", ..3) => return Err("a vertex needs three coordinates".into()),
            ("f", ..3) => return Err("a face needs three corners".into()),
            ("l", ..2) => return Err("a line needs two ends".into()),
            ("v", _) => {
                let position = &words[..3];
                let is_finite = |word: &str| word.parse().is_ok_and(f32::is_finite);
                if let Some(word) = position.iter().find(|word| !is_finite(word)) {
                    return Err(format!("the coordinate {word:?} is not a finite number"));
                }
                self.push("v", position, number);
            }
            ("f", _) => self.push_group(&words, number),
            ("l", _) => words.windows(2).for_each(|ends| self.push_group(ends, number)),
            _ => {}
        }
        Ok(())
    }

    fn push_group(&mut self, corners: &[&str], number: usize) {
        self.push("f", corners, number);
        self.push("g", &[], number);
    }

    fn push(&mut self, keyword: &str, words: &[&str], number: usize) {
        self.text.extend([keyword, " ", &words.join(" "), "\n"]);
        self.line_numbers.push(number);
    }

    fn into_boxes(self) -> Result<Vec<Aabb3>, String> {
        let mut unread = self.text.as_bytes();
        let no_materials = |_: &Path| Ok(Default::default());
        let loaded = tobj::load_obj_buf(&mut unread, &tobj::LoadOptions::default(), no_materials);
        let (groups, _) = loaded.map_err(|error| {
            let lines_read = self.text[..self.text.len() - unread.len()].lines().count();
            let cause = match error {
                tobj::LoadError::FaceVertexOutOfBounds => "no vertex above has that index".into(),
                tobj::LoadError::FaceParseError => "a vertex index is not a whole number".into(),
                other => other.to_string(),
            };
            format!("line {}: {cause}", self.line_numbers[lines_read - 1])
        })?;
        let boxes: Vec<Aabb3> = groups
            .iter()
            .map(|group| group.mesh.positions.as_chunks::<3>().0)
            .filter(|corners| !corners.is_empty())
            .map(|corners| Aabb3::from_points(corners.iter().copied()))
            .collect();
        if boxes.is_empty() {
            return Err("the file has no faces (f) or lines (l)".into());
        }
        Ok(boxes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 3\n";

    fn with_corners(rest: &str) -> Result<Vec<Aabb3>, String> {
        parse(format!("{CORNERS}{rest}").as_bytes())
    }

    #[test]
    fn a_face_is_one_box_however_it_is_written() {
        for face in [
            "f 1 2 3 4",
            "f -4 -3 -2 -1\n",
            "f 1/1/1 2/2/2 3//3 4/4",
            "mtllib absent.mtl\nusemtl\nvt 0.5\n\tf  1 2\t3 4 # a quad",
            "f 1 2 \\\n 3 4",
        ] {
            assert_eq!(with_corners(face), Ok(vec![Aabb3::new([0.0; 3], [1.0, 2.0, 3.0])]), "{face}");
        }
    }

    #[test]
    fn a_polyline_is_one_box_for_each_segment() {
        let segments = vec![Aabb3::new([0.0; 3], [1.0, 0.0, 0.0]), Aabb3::new([1.0, 0.0, 0.0], [1.0, 2.0, 0.0])];
        assert_eq!(with_corners("l 1 2 3"), Ok(segments));
    }

    #[test]
    fn encodings_and_line_ends_do_not_matter() {
        let text = format!("{CORNERS}f 1 2 3\n");
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            [b"# caf\xe9\n", text.as_bytes()].concat(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!(parse(&bytes), Ok(vec![Aabb3::new([0.0; 3], [1.0, 2.0, 0.0])]));
        }
    }

    #[test]
    fn damage_is_reported_with_its_line() {
        for (line, cause) in [
            ("v 1 nan 0", "the coordinate \"nan\" is not a finite number"),
            ("v 1 1e39 0", "the coordinate \"1e39\" is not a finite number"),
            ("v 1,5 2 0", "the coordinate \"1,5\" is not a finite number"),
            ("v 1 2", "a vertex needs three coordinates"),
            ("f 1 2", "a face needs three corners"),
            ("l 1", "a line needs two ends"),
            ("f 1 2 x", "a vertex index is not a whole number"),
            ("f 1 2 5", "no vertex above has that index"),
            ("f 0 1 2", "no vertex above has that index"),
            ("l -5 1", "no vertex above has that index"),
        ] {
            assert_eq!(with_corners(&format!("f 1 2 3\n{line}\nf 1 2 3")), Err(format!("line 6: {cause}")));
        }
    }

    #[test]
    fn a_file_without_geometry_says_what_it_is() {
        assert_eq!(parse(b" \n"), Err("the file is empty".into()));
        assert_eq!(parse(b"glTF\x02\0\0\0"), Err("the file is binary, not OBJ text".into()));
        assert_eq!(with_corners(""), Err("the file has no faces (f) or lines (l)".into()));
        assert!(load("absent.obj").is_err_and(|message| message.starts_with("absent.obj: ")));
    }
}
