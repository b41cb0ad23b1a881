//! Rectangles, circles, lines and polygons.
//!
//! Upright edges snap to whole device pixels, so they are sharp and neighbours meet exactly. All others are
//! anti-aliased. An outline lies inside its shape.

use std::f64::consts::{PI, TAU};

use super::Painter;
use super::atlas::Key;
use super::list::Texture;
use crate::base::color::Color;
use crate::base::coverage;
use crate::base::geometry::{Affine, Pixels, Point, extent, floor, point};
use crate::base::limits::{POLYGON_POINTS, exceeded};
use crate::base::math::Vec2;
use crate::base::pixel::thinned;
use crate::base::problem::Result;

/// Circles up to this radius, in device pixels, are stamped from the atlas.
const LARGEST_STAMP: f64 = 48.0;

/// Enough sides for a circle to stay within a tenth of a pixel of its curve.
pub(super) fn sides_for(device_radius: f64) -> usize {
    ((PI * (device_radius * 5.0).sqrt()) as usize).clamp(12, 1024).next_multiple_of(4)
}

impl Painter {
    /// A negative size reaches left or up from `at`.
    #[inline]
    pub fn rect(&mut self, at: Vec2, size: Vec2, color: Color) -> Result<()> {
        let (transform, from, color) = (self.state.transform, Point::from(at), self.ink(color));
        let to = from + size.into();
        if transform.keeps_axes() {
            self.upright_box(transform.apply(from), transform.apply(to), color);
        } else {
            let [a, b, c, d] = transform.corners(from, to);
            self.bar((a + d) * 0.5, (b + c) * 0.5, d - a, color);
        }
        self.end_call()
    }

    #[inline(always)]
    pub(super) fn upright_box(&mut self, from: Point, to: Point, mut color: u32) {
        let mut area = Pixels::between(self.snapped(from), self.snapped(to));
        // A sliver gets fainter rather than flickering in and out as it moves.
        if area.left == area.right {
            (area.right, color) = (area.left.saturating_add(1), thinned(color, (to.x - from.x).abs()));
        }
        if area.top == area.bottom {
            (area.bottom, color) = (area.top.saturating_add(1), thinned(color, (to.y - from.y).abs()));
        }
        if !(from.x + from.y + to.x + to.y).is_nan() {
            self.quad(area, &Texture::Plain, [0, 0], color);
        }
    }

    /// The parallelogram that `across` sweeps with its middle going from `from` to `to`.
    fn bar(&mut self, from: Point, to: Point, across: Point, color: u32) {
        // The fringe needs a pixel of width each way, so anything thinner is widened and faded.
        let along = to - from;
        let (width, length) =
            (across.dot(along.normal()).abs().min(1.0), along.dot(across.normal()).abs().min(1.0));
        if width > 0.0 && length > 0.0 {
            let (side, extra) = (across * (0.5 / width), along * (0.5 / length - 0.5));
            let (from, to) = (from - extra, to + extra);
            self.fill_convex(
                &[from - side, to - side, to + side, from + side],
                thinned(color, width * length),
            );
        }
    }

    pub fn rect_outline(&mut self, at: Vec2, size: Vec2, color: Color, thickness: f32) -> Result<()> {
        if thickness * 2.0 >= size.x.abs().min(size.y.abs()) {
            return self.rect(at, size, color);
        }
        if thickness > 0.0 {
            let (from, to) = extent(&[at.into(), Point::from(at) + size.into()]);
            let (transform, color) = (self.state.transform, self.ink(color));
            if transform.keeps_axes() {
                let edge = transform.vector(point(thickness.into(), thickness.into()));
                let outer =
                    Pixels::between(self.snapped(transform.apply(from)), self.snapped(transform.apply(to)));
                self.upright_outline(outer, point(edge.x.abs(), edge.y.abs()), color);
            } else {
                let (thickness, color) = self.at_least_a_pixel(thickness.into(), color);
                let inset = point(thickness.min((to.x - from.x) / 2.0), thickness.min((to.y - from.y) / 2.0));
                self.fill_ring(
                    &transform.corners(from, to),
                    &transform.corners(from + inset, to - inset),
                    color,
                );
            }
        }
        self.end_call()
    }

    fn upright_outline(&mut self, outer: Pixels, edge: Point, color: u32) {
        let color = thinned(color, edge.x.max(edge.y));
        let [x, y] = [edge.x, edge.y].map(|edge| ((edge + 0.5) as i32).max(1));
        let (top, left) = (outer.top.saturating_add(y), outer.left.saturating_add(x));
        let (bottom, right) =
            (outer.bottom.saturating_sub(y).max(top), outer.right.saturating_sub(x).max(left));
        for side in [
            Pixels { bottom: top, ..outer },
            Pixels { top: bottom, ..outer },
            Pixels { top, bottom, right: left, ..outer },
            Pixels { top, bottom, left: right, ..outer },
        ] {
            self.quad(side.within(outer), &Texture::Plain, [0, 0], color);
        }
    }

    /// A thickness of at least one device pixel, and the colour faded to make up for it.
    pub(super) fn at_least_a_pixel(&self, thickness: f64, color: u32) -> (f64, u32) {
        let Affine { x, y, .. } = self.state.transform;
        let share = (thickness * x.length().min(y.length())).min(1.0);
        (thickness / share, thinned(color, share))
    }

    /// A line with square ends at its two points.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color, thickness: f32) -> Result<()> {
        let (from, to, color) = (Point::from(from), Point::from(to), self.ink(color));
        let across = self.state.transform.vector((to - from).normal() * f64::from(thickness.max(0.0)));
        let (from, to) = (self.placed(from), self.placed(to));
        if (from.x == to.x && across.y == 0.0) || (from.y == to.y && across.x == 0.0) {
            // Whole pixels wide wherever it falls, so that the lines of a grid match.
            let width = across.length();
            let across = point(across.x.abs(), across.y.abs()) * (floor(width + 0.5).max(1.0) / width);
            let (low, high) = extent(&[from, to]);
            // Flooring would put a one-pixel line beside its points, so pixel art rounds as well.
            let half = if self.view.pixel_art { self.density() / 2.0 } else { 0.0 };
            let start = self.snapped(low - across * 0.5 + point(half, half));
            let end = if from.x == to.x {
                point(start.x + floor(across.x + 0.5), self.snapped(high).y)
            } else {
                point(self.snapped(high).x, start.y + floor(across.y + 0.5))
            };
            self.quad(Pixels::between(start, end), &Texture::Plain, [0, 0], thinned(color, width));
        } else {
            self.bar(from, to, across, color);
        }
        self.end_call()
    }

    /// A radius of 0 or less draws nothing.
    #[inline]
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Result<()> {
        self.ring(center.into(), radius.into(), 0.0, self.ink(color));
        self.end_call()
    }

    pub fn circle_outline(&mut self, center: Vec2, radius: f32, color: Color, thickness: f32) -> Result<()> {
        if thickness > 0.0 {
            let (thickness, color) = self.at_least_a_pixel(thickness.into(), self.ink(color));
            self.ring(center.into(), radius.into(), (f64::from(radius) - thickness).max(0.0), color);
        }
        self.end_call()
    }

    #[inline(always)]
    pub(super) fn ring(&mut self, center: Point, outer: f64, inner: f64, color: u32) {
        let center = self.placed(center);
        let is_stamped = self.state.transform.uniform_scale().is_some_and(|scale| {
            outer * scale <= LARGEST_STAMP && self.stamp_ring(center, outer * scale, inner * scale, color)
        });
        if !is_stamped && outer > 0.0 {
            self.tessellate_ring(center, point(outer, outer), point(inner, inner), color);
        }
    }

    /// False if the atlas has no room.
    #[inline(always)]
    fn stamp_ring(&mut self, center: Point, outer: f64, inner: f64, color: u32) -> bool {
        if !(outer > 0.0 && center.x.abs() < 1e6 && center.y.abs() < 1e6) {
            return true;
        }
        // Radii go in sixteenths of a pixel while small, then in quarters. Centres go in quarters.
        let sixteenths = |radius: f64| {
            if outer < 4.0 { (radius * 16.0 + 0.5) as u16 } else { (radius * 4.0 + 0.5) as u16 * 4 }
        };
        let (outer, inner) = (sixteenths(outer), sixteenths(inner));
        let [x, y] = [floor(center.x * 4.0 + 0.5) as i32, floor(center.y * 4.0 + 0.5) as i32];
        let reach = i32::from(outer.max(8));
        let (left, top) = ((x * 4 - reach) >> 4, (y * 4 - reach) >> 4);
        let area = Pixels { left, top, right: (x * 4 + reach + 15) >> 4, bottom: (y * 4 + reach + 15) >> 4 };
        if area.within(self.state.style.clip).is_empty() {
            return true;
        }
        let key = Key::Disc { outer, inner, phase: [(x & 3) as u8, (y & 3) as u8] };
        let paint = || {
            coverage::disc(
                area,
                point(x.into(), y.into()) * 0.25,
                f64::from(outer) / 16.0,
                f64::from(inner) / 16.0,
            )
        };
        let Some(mask) = self.atlas.mask(key, area, paint) else { return false };
        self.quad(area, &Texture::Masks(mask.page), mask.texel, color);
        true
    }

    /// Between two ellipses, by their radii.
    pub(super) fn tessellate_ring(&mut self, center: Point, outer: Point, inner: Point, color: u32) {
        let Affine { x, y, .. } = self.state.transform;
        let reach = point(point(x.x, y.x).length(), point(x.y, y.y).length()) * outer.x.max(outer.y);
        if Pixels::around(&[center - reach, center + reach]).grown(1).within(self.state.style.clip).is_empty()
        {
            return;
        }
        let sides = sides_for(reach.x.max(reach.y));
        let (sin, cos) = crate::base::math::sin_cos(TAU / sides as f64);
        let outline = |radii: Point| -> Vec<Point> {
            let turn = |at: &Point| Some(point(at.x * cos - at.y * sin, at.x * sin + at.y * cos));
            let (round, y) =
                (std::iter::successors(Some(point(radii.x, 0.0)), turn), y * (radii.y / radii.x));
            round.take(sides).map(|at| center + x * at.x + y * at.y).collect()
        };
        if inner.x > 0.0 && inner.y > 0.0 {
            self.fill_ring(&outline(outer), &outline(inner), color);
        } else {
            self.fill_convex(&outline(outer), color);
        }
    }

    /// Any polygon: concave, or crossing itself. Fewer than three points draw nothing.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) -> Result<()> {
        let mut outline = self.placed_all(points)?;
        if outline.first() == outline.last() {
            outline.pop();
        }
        self.fill_polygon(&outline, self.ink(color))?;
        self.end_call()
    }

    /// With no point twice in a row.
    pub(super) fn placed_all(&self, points: &[Vec2]) -> Result<Vec<Point>> {
        Self::check_polygon_points(points.len())?;
        let mut placed: Vec<Point> = points.iter().map(|&at| self.placed(at.into()).on_fine_grid()).collect();
        placed.dedup();
        Ok(placed)
    }

    /// Lets a caller refuse a long list before it has read it all.
    pub fn check_polygon_points(count: usize) -> Result<()> {
        if count > POLYGON_POINTS {
            return Err(exceeded("the number of points", POLYGON_POINTS).hint("draw it as several polygons"));
        }
        Ok(())
    }
}
