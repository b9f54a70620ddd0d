use boxwood::Aabb3;

use crate::support::obj::Obj;

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 3\n";

fn parse(bytes: &[u8]) -> Result<Vec<Aabb3>, String> {
    Obj::from_bytes(bytes).map(|obj| obj.boxes())
}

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
        marked.replace("f 1", "\u{feff}f 1").into_bytes(),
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
    assert!(Obj::read("absent.obj").is_err_and(|message| message.starts_with("absent.obj: ")));
}

#[test]
fn faces_become_triangles_and_lines_edges_over_shared_vertices() {
    let obj = Obj::from_bytes(format!("{CORNERS}f 1 2 3 4\ng other\nl 1 2 3\nf 4 3 1").as_bytes()).unwrap();
    assert_eq!(obj.vertices, [[0.0; 3], [1.0, 0.0, 0.0], [1.0, 2.0, 0.0], [0.0, 2.0, 3.0]]);
    assert_eq!(obj.triangles(), [[0, 1, 2], [0, 2, 3], [3, 2, 0]]);
    assert_eq!(obj.edges(), [[0, 1], [1, 2]]);
}
