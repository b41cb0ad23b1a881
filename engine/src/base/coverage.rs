//! How much of each pixel a shape covers.

use crate::base::geometry::{Pixels, Point, point};

/// Adds up the signed area under each edge of an outline, which may reach far outside the box.
pub struct Coverage {
    area: Pixels,
    /// By row, the change from one pixel to the next. Each row has one spare cell.
    changes: Vec<f32>,
    /// A pixel is wholly in or out, as its centre is.
    is_sharp: bool,
}

impl Coverage {
    pub fn new(area: Pixels) -> Self {
        Self { area, changes: vec![0.0; (area.width() + 1) * area.height()], is_sharp: false }
    }

    pub fn sharp(area: Pixels) -> Self {
        Self { is_sharp: true, ..Self::new(area) }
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
            // Off the very centre, since a pixel font's edges often run through that.
            const CENTRE: f64 = 0.5 + 1.0 / 64.0;
            if !self.is_sharp {
                self.cross_row(row, a.min(b), a.max(b), (next - y) * sign);
            } else if (y..next).contains(&(row as f64 + CENTRE)) {
                let x = top.x + (row as f64 + CENTRE - top.y) * slope;
                let width = self.area.width();
                self.changes[row * (width + 1) + ((x + 1.0 - CENTRE) as usize).min(width)] += sign as f32;
            }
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

    pub fn curve(&mut self, curve: [Point; 4]) {
        flatten(curve, |from, to| self.line(from, to));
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

/// A cubic Bézier curve, as lines within about a twentieth of a pixel of it.
pub fn flatten([a, b, c, d]: [Point; 4], mut line: impl FnMut(Point, Point)) {
    let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
    let steps = ((bend * 15.0).sqrt() as usize + 1).min(256);
    let mut last = a;
    for step in 1..=steps {
        let t = step as f64 / steps as f64;
        let s = 1.0 - t;
        let next = a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t);
        line(last, next);
        last = next;
    }
}

/// Adds to the mask over `area` whatever lies within `reach` of a line.
pub fn widen(mask: &mut [u8], area: Pixels, [from, to]: [Point; 2], reach: f64, is_sharp: bool) {
    let (near, along) = (Pixels::around(&[from, to]).grown(reach as i32 + 2).within(area), to - from);
    let scale = 1.0 / along.dot(along).max(1e-12);
    for y in near.top..near.bottom {
        for x in near.left..near.right {
            let pixel = &mut mask[(y - area.top) as usize * area.width() + (x - area.left) as usize];
            if *pixel < 255 {
                let at = point(f64::from(x) + 0.5, f64::from(y) + 0.5) - from;
                let depth = reach - (at - along * (at.dot(along) * scale).clamp(0.0, 1.0)).length();
                let share = if is_sharp { f64::from(depth >= 0.0) } else { depth + 0.5 };
                *pixel = (*pixel).max((share * 255.0 + 0.5) as u8);
            }
        }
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
