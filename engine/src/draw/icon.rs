//! The window icon of a game that has none of its own.

use image::{Rgba, RgbaImage};

use crate::base::color::Color;
use crate::base::geometry::point;

/// A maroon ball and its trail, on a rounded tile.
pub fn default_icon() -> RgbaImage {
    const MAROON: Color = Color::from_number(0xBE2137);
    let balls =
        [(point(15.0, 48.0), 6.0, 0.25), (point(24.0, 36.0), 9.5, 0.5), (point(40.0, 25.0), 15.0, 1.0)];
    RgbaImage::from_fn(64, 64, |x, y| {
        let at = point(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let inside = |center, radius: f64| (radius + 0.5 - (at - center).length()).clamp(0.0, 1.0);
        let Color { r, g, b, a } = balls
            .iter()
            .fold(Color::RAYWHITE, |color, &(center, radius, opacity)| {
                color.mix(MAROON, inside(center, radius) * opacity)
            })
            .with_alpha(inside(point(at.x.clamp(14.0, 50.0), at.y.clamp(14.0, 50.0)), 13.0));
        Rgba([r, g, b, a])
    })
}
