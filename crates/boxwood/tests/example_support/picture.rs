use boxwood::Aabb2;

use crate::support::picture::{Color, Picture};

const INK: Color = [255; 3];

fn drawn(draw: impl Fn(&mut Picture)) -> Vec<String> {
    let mut picture = Picture::new(Aabb2::new([0.0, 0.0], [8.0, 6.0]), 4, [0; 3]);
    draw(&mut picture);
    let show = |row: &[Color]| row.iter().map(|&pixel| if pixel == INK { '#' } else { '.' }).collect();
    picture.pixels().chunks(picture.width()).map(show).collect()
}

#[test]
fn shapes_are_drawn_with_y_upward_and_clipped() {
    assert_eq!(drawn(|p| p.fill(Aabb2::new([-9.0, 1.0], [3.0, 1.0]), INK)), ["....", "....", "##.."]);
    assert_eq!(drawn(|p| p.line([-9.0, -9.0], [1e3, 1e3], INK)), ["..#.", ".#..", "#..."]);
    assert_eq!(drawn(|p| p.outline(Aabb2::new([1.0, 1.0], [9.0, 5.0]), INK)), ["####", "#...", "####"]);
    assert_eq!(drawn(|p| p.dot([7.0, 3.0], 1.0, INK)), ["...#", "..##", "...#"]);
}
