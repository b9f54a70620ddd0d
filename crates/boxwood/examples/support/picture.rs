//! A canvas in world coordinates, saved as a PNG.

use std::{fs, io, path::Path};

use boxwood::Aabb2;

/// Red, green and blue.
pub type Color = [u8; 3];

/// A canvas that shows a part of the plane, with y upward. What falls outside it is clipped.
#[derive(Clone, Debug)]
pub struct Picture {
    view: Aabb2,
    pixels_per_unit: f32,
    width: usize,
    height: usize,
    pixels: Vec<Color>,
}

impl Picture {
    /// A picture of `view` whose longer side has `size` pixels.
    pub fn new(view: Aabb2, size: usize, background: Color) -> Self {
        let [across, up] = view.size();
        let pixels_per_unit = size as f32 / across.max(up);
        let [width, height] = [across, up].map(|side| (side * pixels_per_unit).round() as usize);
        Self { view, pixels_per_unit, ..Self::with_pixels(width, height, background) }
    }

    /// A picture of the given size in which a unit is a pixel.
    pub fn with_pixels(width: usize, height: usize, background: Color) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self {
            view: Aabb2::new([0.0; 2], [width as f32, height as f32]),
            pixels_per_unit: 1.0,
            width,
            height,
            pixels: vec![background; width * height],
        }
    }

    /// The number of pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The pixels, row by row from the top left.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// Colours one pixel, counted from the top left.
    pub fn set_pixel(&mut self, column: usize, row: usize, color: Color) {
        if column < self.width && row < self.height {
            self.pixels[row * self.width + column] = color;
        }
    }

    /// Draws a line one pixel wide.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], color: Color) {
        let (from, to) = (self.locate(from), self.locate(to));
        let delta = [to[0] - from[0], to[1] - from[1]];
        // One pixel for each step along the longer axis, over the canvas alone.
        let along = usize::from(delta[1].abs() > delta[0].abs());
        let across = 1 - along;
        let (low, high) = (from[along].min(to[along]), from[along].max(to[along]));
        let slope = if delta[along] == 0.0 { 0.0 } else { delta[across] / delta[along] };
        for step in span(low, high, [self.width, self.height][along]) {
            let middle = (step as f32 + 0.5).max(low).min(high);
            let offset = from[across] + (middle - from[along]) * slope;
            if offset >= 0.0 {
                let mut pixel = [step; 2];
                pixel[across] = offset as usize;
                self.set_pixel(pixel[0], pixel[1], color);
            }
        }
    }

    /// Draws the closed outline through `corners`.
    pub fn polygon(&mut self, corners: &[[f32; 2]], color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }

    /// Draws the edges of a box.
    pub fn outline(&mut self, Aabb2 { min, max }: Aabb2, color: Color) {
        self.polygon(&[min, [max[0], min[1]], max, [min[0], max[1]]], color);
    }

    /// Fills a box. A flat one still shows.
    pub fn fill(&mut self, aabb: Aabb2, color: Color) {
        let ([left, bottom], [right, top]) = (self.locate(aabb.min), self.locate(aabb.max));
        for row in span(top, bottom, self.height) {
            for column in span(left, right, self.width) {
                self.set_pixel(column, row, color);
            }
        }
    }

    /// Draws a disc whose radius is in pixels.
    pub fn dot(&mut self, center: [f32; 2], radius: f32, color: Color) {
        let [x, y] = self.locate(center);
        for row in span(y - radius, y + radius, self.height) {
            for column in span(x - radius, x + radius, self.width) {
                let [dx, dy] = [column as f32 - x.floor(), row as f32 - y.floor()];
                if dx * dx + dy * dy <= radius * radius {
                    self.set_pixel(column, row, color);
                }
            }
        }
    }

    /// Writes the picture as a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours compress best as they are.
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        fs::write(path, bytes)
    }

    /// The column and row of a point of the world.
    fn locate(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x - self.view.min[0], self.view.max[1] - y].map(|units| units * self.pixels_per_unit)
    }
}

/// The pixels of `0..count` that the interval from `low` to `high` touches.
fn span(low: f32, high: f32, count: usize) -> std::ops::Range<usize> {
    low as usize..((high + 1.0) as usize).min(count)
}
