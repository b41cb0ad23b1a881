//! Colour glyphs that are made of filled outlines: the COLR table, versions 0 and 1.

use std::f64::consts::{PI, TAU};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use ttf_parser::colr::{ClipBox, ColorStop, CompositeMode, GradientExtend, Paint, Painter};
use ttf_parser::{GlyphId, RgbaColor, Transform};

use super::outlines::Outlines;
use super::{Face, Picture, paint_graph};
use crate::assets::Image;
use crate::base::color::Color;
use crate::base::coverage::Coverage;
use crate::base::geometry::{Affine, Pixels, Point, point};
use crate::base::math::atan2;
use crate::base::pixel::{faded, premultiplied, product, sum};

/// Paints may share their parts, so a small table can describe more of them than anyone could wait for. Noto's
/// most detailed flags take nearly 7,000.
const MOST_STEPS: usize = 10_000;

pub(super) fn picture(
    file: &ttf_parser::Face<'_>,
    outlines: &Outlines,
    glyph: GlyphId,
    em: u16,
) -> Option<Picture> {
    if !paint_graph::is_small(file, glyph) {
        return None;
    }
    let (em, (ascent, height)) = (f64::from(em), outlines.heights());
    let advance = outlines.glyph(glyph.0.into()).advance;
    let corners = [point(-0.25, -ascent - 0.25), point(advance + 0.25, height - ascent + 0.25)];
    let area = Pixels::around(
        &corners.map(|corner| point(corner.x.clamp(-2.0, 4.0), corner.y.clamp(-2.0, 2.0)) * em),
    );
    let mut canvas = Canvas {
        outlines,
        area,
        transforms: vec![Affine::scaling(em * outlines.unit, -em * outlines.unit)],
        outline: None,
        clips: Vec::new(),
        layers: vec![(vec![0; area.area() as usize], CompositeMode::SourceOver)],
        steps: 0,
    };
    let paint =
        AssertUnwindSafe(|| file.paint_color_glyph(glyph, 0, RgbaColor::new(0, 0, 0, 255), &mut canvas));
    catch_unwind(paint).ok()??;
    let (width, height) = (area.width(), area.height());
    Some(Picture {
        image: Rc::new(Image::from_pixels(width as u32, height as u32, canvas.layers.swap_remove(0).0)),
        source: Pixels::sized(0, 0, width as i32, height as i32),
        from: area.top_left() * (1.0 / em),
        to: area.bottom_right() * (1.0 / em),
        takes_color: false,
    })
}

struct Canvas<'a> {
    outlines: &'a Outlines,
    area: Pixels,
    /// From the font's units to pixels.
    transforms: Vec<Affine>,
    /// The last outline, until it is filled or becomes a clip.
    outline: Option<Vec<u8>>,
    clips: Vec<Vec<u8>>,
    layers: Vec<(Vec<u32>, CompositeMode)>,
    steps: usize,
}

impl Canvas<'_> {
    fn transform(&self) -> Affine {
        self.transforms[self.transforms.len() - 1]
    }

    fn count_step(&mut self) {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            // The parser has no other way to be stopped.
            resume_unwind(Box::new(()));
        }
    }

    fn clipped(&self, mut mask: Vec<u8>) -> Vec<u8> {
        for (share, clip) in mask.iter_mut().zip(self.clips.last().into_iter().flatten()) {
            *share = faded((*share).into(), (*clip).into()) as u8;
        }
        mask
    }

    /// `color` is asked of a place in the font's units.
    fn fill(&mut self, color: impl Fn(Point) -> u32) {
        let mask = self.outline.take().unwrap_or_else(|| vec![255; self.area.area() as usize]);
        let (mask, area, Some(inverse)) = (self.clipped(mask), self.area, self.transform().inverse()) else {
            return;
        };
        let Some((pixels, _)) = self.layers.last_mut() else { return };
        for (index, (pixel, share)) in
            pixels.iter_mut().zip(mask).enumerate().filter(|(_, (_, share))| *share > 0)
        {
            let at = point((index % area.width()) as f64 + 0.5, (index / area.width()) as f64 + 0.5)
                + area.top_left();
            *pixel =
                composite(faded(color(inverse.apply(at)), share.into()), *pixel, CompositeMode::SourceOver);
        }
    }

    /// `along` gives how far along the stops a place is, or NaN for none.
    fn fill_gradient(
        &mut self,
        stops: impl Iterator<Item = ColorStop>,
        extend: GradientExtend,
        along: impl Fn(Point) -> f64,
    ) {
        let mut stops: Vec<_> =
            stops.map(|stop| (f64::from(stop.stop_offset), color_of(stop.color))).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (Some(&(first, _)), Some(&(last, _))) = (stops.first(), stops.last()) else { return };
        self.fill(|at| {
            let share = (along(at) - first) / (last - first).max(1e-6);
            let share = match extend {
                _ if share.is_nan() => return 0,
                GradientExtend::Pad => share.clamp(0.0, 1.0),
                GradientExtend::Repeat => share.rem_euclid(1.0),
                GradientExtend::Reflect => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
            };
            let offset = first + share * (last - first);
            let next = stops.partition_point(|stop| stop.0 < offset).min(stops.len() - 1);
            let (from, to) = (stops[next.saturating_sub(1)], stops[next]);
            premultiplied(from.1.mix(to.1, (offset - from.0) / (to.0 - from.0).max(1e-6)))
        });
    }
}

fn color_of(RgbaColor { red: r, green: g, blue: b, alpha: a }: RgbaColor) -> Color {
    Color { r, g, b, a }
}

/// Porter and Duff's operators, and multiplying. The other blends only shade a glyph, and are left out.
fn composite(source: u32, below: u32, mode: CompositeMode) -> u32 {
    let (over, under) = (source >> 24, below >> 24);
    let (kept, left) = match mode {
        CompositeMode::Clear => (0, 0),
        CompositeMode::Source => (255, 0),
        CompositeMode::Destination => (0, 255),
        CompositeMode::SourceOver => (255, 255 - over),
        CompositeMode::SourceIn => (under, 0),
        CompositeMode::DestinationIn => (0, over),
        CompositeMode::SourceOut => (255 - under, 0),
        CompositeMode::DestinationOut => (0, 255 - over),
        CompositeMode::SourceAtop => (under, 255 - over),
        CompositeMode::DestinationAtop => (255 - under, over),
        CompositeMode::Xor => (255 - under, 255 - over),
        CompositeMode::Plus => (255, 255),
        CompositeMode::Multiply => {
            return sum(product(source, below), composite(source, below, CompositeMode::Xor));
        }
        _ => (255 - under, 255),
    };
    sum(faded(source, kept), faded(below, left))
}

impl<'a> Painter<'a> for Canvas<'_> {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        self.count_step();
        let transform = self.transform().scaled(point(1.0, -1.0) * (1.0 / self.outlines.unit));
        let mut coverage = Coverage::new(self.area);
        for curve in self.outlines.glyph(glyph.0.into()).curves {
            coverage.curve(curve.map(|at| transform.apply(at.into())));
        }
        self.outline = Some(coverage.finish());
    }

    fn paint(&mut self, paint: Paint<'a>) {
        self.count_step();
        let place = |x: f32, y: f32| point(x.into(), y.into());
        match paint {
            Paint::Solid(color) => self.fill(|_| premultiplied(color_of(color))),
            Paint::LinearGradient(line) => {
                let start = place(line.x0, line.y0);
                let (end, level) = (place(line.x1, line.y1) - start, place(line.x2, line.y2) - start);
                self.fill_gradient(line.stops(0, &[]), line.extend, |at| {
                    (at - start).cross(level) / end.cross(level)
                });
            }
            Paint::RadialGradient(circles) => {
                let (start, radius) = (place(circles.x0, circles.y0), f64::from(circles.r0));
                let (shift, growth) = (place(circles.x1, circles.y1) - start, f64::from(circles.r1) - radius);
                // The last circle that passes through the place, and has a radius.
                self.fill_gradient(circles.stops(0, &[]), circles.extend, |at| {
                    let at = at - start;
                    let a = shift.dot(shift) - growth * growth;
                    let (b, c) = (at.dot(shift) + radius * growth, at.dot(at) - radius * radius);
                    let root = (b * b - a * c).sqrt();
                    let found = if a == 0.0 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
                    found.into_iter().filter(|along| radius + along * growth >= 0.0).fold(f64::NAN, f64::max)
                });
            }
            Paint::SweepGradient(sweep) => {
                let center = place(sweep.center_x, sweep.center_y);
                let [from, to] =
                    [sweep.start_angle, sweep.end_angle].map(|angle| (f64::from(angle) + 1.0) * PI);
                self.fill_gradient(sweep.stops(0, &[]), sweep.extend, |at| {
                    (atan2(at.y - center.y, at.x - center.x).rem_euclid(TAU) - from) / (to - from)
                });
            }
        }
    }

    fn push_clip(&mut self) {
        let outline = self.outline.take().unwrap_or_else(|| vec![0; self.area.area() as usize]);
        self.clips.push(self.clipped(outline));
    }

    fn push_clip_box(&mut self, bounds: ClipBox) {
        self.count_step();
        let (from, to) = (
            point(bounds.x_min.into(), bounds.y_min.into()),
            point(bounds.x_max.into(), bounds.y_max.into()),
        );
        let (corners, mut coverage) = (self.transform().corners(from, to), Coverage::new(self.area));
        for side in 0..4 {
            coverage.line(corners[side], corners[(side + 1) % 4]);
        }
        self.clips.push(self.clipped(coverage.finish()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.count_step();
        self.layers.push((vec![0; self.area.area() as usize], mode));
    }

    fn pop_layer(&mut self) {
        if let [.., (below, _), (top, mode)] = &mut self.layers[..] {
            for (below, top) in below.iter_mut().zip(top) {
                *below = composite(*top, *below, *mode);
            }
            self.layers.pop();
        }
    }

    fn push_transform(&mut self, Transform { a, b, c, d, e, f }: Transform) {
        self.count_step();
        let (outer, [x, y, origin]) =
            (self.transform(), [(a, b), (c, d), (e, f)].map(|(x, y)| point(x.into(), y.into())));
        self.transforms.push(Affine { x: outer.vector(x), y: outer.vector(y), origin: outer.apply(origin) });
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glyph_as_detailed_as_any_flag_is_painted() {
        let bytes = include_bytes!("../../../../host/tests/fixtures/layered.ttf");
        let file = ttf_parser::Face::parse(bytes, 0).unwrap();
        let outlines = Outlines::new(ab_glyph::FontArc::try_from_slice(bytes).unwrap()).unwrap();
        let is_painted = |glyph| picture(&file, &outlines, GlyphId(glyph), 4).is_some();
        // Two links of the font's chain, which take 8,748 steps and three times that.
        assert_eq!([26, 25].map(is_painted), [true, false]);
    }
}
