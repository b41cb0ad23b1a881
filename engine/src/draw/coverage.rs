//! How much of each pixel a shape covers.

use crate::base::geometry::{Pixels, Point, point};

/// Adds up the signed area under each edge of an outline, which may reach far outside the box.
pub struct Coverage {
    area: Pixels,
    /// By row, the change from one pixel to the next. Each row has one spare cell.
    changes: Vec<f32>,
}

impl Coverage {
    pub fn new(area: Pixels) -> Self {
        Self { area, changes: vec![0.0; (area.width() + 1) * area.height()] }
    }

    pub fn line(&mut self, from: Point, to: Point) {
        let (from, to) = (from - self.area.top_left(), to - self.area.top_left());
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (mut y, end) = (top.y.max(0.0), bottom.y.min(self.area.height() as f64));
        while y < end && slope.is_finite() {
            let row = y as usize;
            let next = end.min((row + 1) as f64);
            let (a, b) = (top.x + (y - top.y) * slope, top.x + (next - top.y) * slope);
            self.cross_row(row, a.min(b), a.max(b), (next - y) * sign);
            y = next;
        }
    }

    fn cross_row(&mut self, row: usize, left: f64, right: f64, height: f64) {
        let width = self.area.width();
        let cells = &mut self.changes[row * (width + 1)..][..=width];
        if right <= 0.0 {
            cells[0] += height as f32;
            return;
        }
        let right = right.max(left + 1e-6);
        let (mut x, end) = (left.max(0.0), right.min(width as f64));
        let height_per_pixel = height / (right - left);
        if left < 0.0 {
            cells[0] += (-left * height_per_pixel) as f32;
        }
        while x < end {
            let cell = x as usize;
            let next = end.min((cell + 1) as f64);
            let (part, middle) = ((next - x) * height_per_pixel, (x + next) / 2.0 - cell as f64);
            cells[cell] += (part * (1.0 - middle)) as f32;
            cells[cell + 1] += (part * middle) as f32;
            x = next;
        }
    }

    /// A cubic Bézier curve, as lines within about a twentieth of a pixel of it.
    pub fn curve(&mut self, [a, b, c, d]: [Point; 4]) {
        let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
        let steps = ((bend * 15.0).sqrt() as usize + 1).min(256);
        let mut last = a;
        for step in 1..=steps {
            let t = step as f64 / steps as f64;
            let s = 1.0 - t;
            let next = a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t);
            self.line(last, next);
            last = next;
        }
    }

    /// The mask, row by row.
    pub fn finish(self) -> Vec<u8> {
        let mut mask = Vec::with_capacity(self.changes.len());
        for row in self.changes.chunks_exact(self.area.width() + 1) {
            let mut covered = 0.0;
            mask.extend(row[..row.len() - 1].iter().map(|change| {
                covered += change;
                (f32::abs(covered) * 255.0 + 0.5) as u8
            }));
        }
        mask
    }
}

/// The mask over `area` of the ring between two radii.
pub fn disc(area: Pixels, center: Point, outer: f64, inner: f64) -> Vec<u8> {
    // A dot smaller than a pixel gets fainter rather than smaller.
    let inside = |radius: f64, distance: f64| {
        (radius.max(0.5) + 0.5 - distance).clamp(0.0, 1.0) * (4.0 * radius * radius).min(1.0)
    };
    let mut mask = Vec::with_capacity(area.width() * area.height());
    for y in area.top..area.bottom {
        mask.extend((area.left..area.right).map(|x| {
            let distance = (point(f64::from(x) + 0.5, f64::from(y) + 0.5) - center).length();
            ((inside(outer, distance) - inside(inner, distance)) * 255.0 + 0.5) as u8
        }));
    }
    mask
}
