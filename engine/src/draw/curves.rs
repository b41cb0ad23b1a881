//! Rounded rectangles, ellipses, pies and arcs.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::Painter;
use super::shapes::sides_for;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Point, extent, floor, point};
use crate::base::math::{Vec2, sin_cos};
use crate::base::problem::Result;

/// Points of the unit circle from one angle to another, as finely as a circle of `device_radius` needs.
fn unit_arc(from: f64, to: f64, device_radius: f64) -> Vec<Point> {
    let steps = ((sides_for(device_radius) as f64 * (to - from) / TAU).ceil() as usize).clamp(1, 1024);
    let ((sin, cos), (y, x)) = (sin_cos((to - from) / steps as f64), sin_cos(from));
    let turn = |at: &Point| Some(point(at.x * cos - at.y * sin, at.x * sin + at.y * cos));
    std::iter::successors(Some(point(x, y)), turn).take(steps + 1).collect()
}

fn largest_scale(transform: &Affine) -> f64 {
    transform.x.length().max(transform.y.length())
}

impl Painter {
    /// Filled, or with a `thickness` only its edge.
    pub fn rounded_rect(
        &mut self,
        at: Vec2,
        size: Vec2,
        color: Color,
        radius: f32,
        thickness: Option<f32>,
    ) -> Result<()> {
        let (from, to) = extent(&[at.into(), Point::from(at) + size.into()]);
        let (span, mut transform) = (to - from, self.state.transform.translated(from));
        let (half, scale) = (span.x.min(span.y) / 2.0, largest_scale(&transform));
        let radius = f64::from(radius).min(half);
        if radius * scale < 0.5 {
            return match thickness {
                Some(thickness) => self.rect_outline(at, size, color, thickness),
                None => self.rect(at, size, color),
            };
        }
        let (mut inset, mut color) = (thickness.map_or(half, f64::from), self.ink(color));
        if thickness.is_some() && inset > 0.0 {
            (inset, color) = self.at_least_a_pixel(inset, color);
        }
        if transform.keeps_axes() {
            let [origin, across, _, down] =
                transform.corners(Point::default(), span).map(|corner| self.snapped(corner));
            transform =
                Affine { origin, x: (across - origin) * (1.0 / span.x), y: (down - origin) * (1.0 / span.y) };
            inset = if inset < half { floor(inset * scale + 0.5) / scale } else { inset };
        }
        let corner = unit_arc(0.0, FRAC_PI_2, radius * scale);
        // A side with next to no length would turn over when the edge is smoothed, so its two ends are made one.
        let has_no_side = [span.y, span.x, span.y, span.x].map(|side| (side - 2.0 * radius) * scale < 0.25);
        let outline = |inset: f64| {
            // No two points may meet, or the edge between them has no direction.
            let least = 0.01 / scale;
            let radius = (radius - inset - least).max(least);
            let (near, far) = (inset + radius, span - point(inset + radius, inset + radius));
            let centres = [far, point(near, far.y), point(near, near), point(far.x, near)];
            let axes = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];
            let mut points = Vec::with_capacity(corner.len() * 4);
            for ((centre, x), skips_first) in centres.into_iter().zip(axes).zip(has_no_side) {
                let turned = |at: &Point| x * at.x + point(-x.y, x.x) * at.y;
                points.extend(
                    corner
                        .iter()
                        .skip(skips_first.into())
                        .map(|at| transform.apply(centre + turned(at) * radius)),
                );
            }
            points
        };
        if (half - inset) * scale < 0.5 {
            self.fill_convex(&outline(0.0), color);
        } else if inset > 0.0 {
            self.fill_ring(&outline(0.0), &outline(inset), color);
        }
        self.end_call()
    }

    /// Filled, or with a `thickness` only its edge.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color, thickness: Option<f32>) -> Result<()> {
        if radii.x == radii.y {
            return match thickness {
                Some(thickness) => self.circle_outline(center, radii.x, color, thickness),
                None => self.circle(center, radii.x, color),
            };
        }
        let (outer, color) = (Point::from(radii), self.ink(color));
        let thickness = thickness.map_or(outer.x.max(outer.y), f64::from);
        if outer.x > 0.0 && outer.y > 0.0 && thickness > 0.0 {
            let (thickness, color) = self.at_least_a_pixel(thickness, color);
            self.tessellate_ring(
                self.placed(center.into()),
                outer,
                outer - point(thickness, thickness),
                color,
            );
        }
        self.end_call()
    }

    /// The part of a circle between two angles: a slice, or with a `thickness` only its rim.
    pub fn sector(
        &mut self,
        center: Vec2,
        radius: f32,
        [from, to]: [f64; 2],
        color: Color,
        thickness: Option<f32>,
    ) -> Result<()> {
        let (from, to) = (from.min(to), from.max(to));
        if to - from >= TAU - 1e-6 {
            return self.ellipse(center, Vec2 { x: radius, y: radius }, color, thickness);
        }
        let (radius, color) = (f64::from(radius), self.ink(color));
        let thickness = thickness.map_or(radius, f64::from);
        let transform = Affine { origin: self.placed(center.into()), ..self.state.transform };
        let device_radius = radius * largest_scale(&transform);
        // Anything narrower has no room for the fringe.
        if thickness > 0.0 && (to - from) * device_radius > 0.25 {
            let (thickness, color) = self.at_least_a_pixel(thickness, color);
            let arc = unit_arc(from, to, device_radius);
            let mut outline: Vec<_> = arc.iter().map(|at| transform.apply(*at * radius)).collect();
            if thickness < radius {
                outline.extend(arc.iter().rev().map(|at| transform.apply(*at * (radius - thickness))));
            } else {
                outline.push(transform.origin);
            }
            self.fill_polygon(&outline, color)?;
        }
        self.end_call()
    }
}
