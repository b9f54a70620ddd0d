//! Points in `f64`, and the nearest points of segments and triangles.

/// A point or a direction.
pub type Point = [f64; 3];

/// The same point, exactly.
pub fn wide(point: [f32; 3]) -> Point {
    point.map(f64::from)
}

/// The nearest point of `f32`s.
pub fn narrow(point: Point) -> [f32; 3] {
    point.map(|x| x as f32)
}

/// `start + t * direction`.
pub fn along(start: Point, direction: Point, t: f64) -> Point {
    [start[0] + t * direction[0], start[1] + t * direction[1], start[2] + t * direction[2]]
}

/// `a - b`.
pub fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// `factor * vector`.
pub fn scale(vector: Point, factor: f64) -> Point {
    along([0.0; 3], vector, factor)
}

/// The dot product.
pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The cross product.
pub fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The Euclidean length.
pub fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

/// The direction of a vector that has one.
pub fn unit(vector: Point) -> Option<Point> {
    let length = length(vector);
    (length > 1e-150).then(|| [vector[0] / length, vector[1] / length, vector[2] / length])
}

/// Turns a vector by a quaternion of any length.
pub fn rotate(quaternion: [f32; 4], vector: Point) -> Point {
    let [x, y, z, w] = quaternion.map(f64::from);
    let turned = cross([x, y, z], along(cross([x, y, z], vector), vector, w));
    along(vector, turned, 2.0 / (x * x + y * y + z * z + w * w))
}

/// The shortest vector from a segment to a point.
pub fn from_segment(point: Point, [start, end]: [Point; 2]) -> Point {
    let (edge, offset) = (sub(end, start), sub(point, start));
    let reach = dot(offset, edge);
    if reach > 0.0 { along(offset, edge, -(reach / dot(edge, edge)).min(1.0)) } else { offset }
}

/// The shortest vector from a triangle to a point, if it starts within the triangle. One that is too narrow for `f64`
/// to tell is left to its edges.
pub fn from_face(point: Point, [a, b, c]: [Point; 3]) -> Option<Point> {
    let (first, second) = (sub(b, a), sub(c, a));
    let area = cross(first, second);
    let normal = unit(area).filter(|_| length(area) > 1e-13 * (dot(first, first) + dot(second, second)))?;
    let is_within = |start, end| dot(cross(sub(end, start), sub(point, start)), normal) >= 0.0;
    (is_within(a, b) && is_within(b, c) && is_within(c, a)).then(|| scale(normal, dot(sub(point, a), normal)))
}

/// The shortest vector from the second segment to the first, if it joins inner points of both.
pub fn between_edges([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let (first, second, offset) = (sub(b, a), sub(d, c), sub(a, c));
    let normal = cross(first, second);
    let square = dot(normal, normal);
    let is_within = |other| (0.0..square).contains(&dot(cross(other, offset), normal));
    (is_within(first) && is_within(second)).then(|| scale(normal, dot(offset, normal) / square))
}
