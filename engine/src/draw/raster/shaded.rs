//! A batch with a shader. Rows of its primitives are gathered until they fill the machine's lanes.

use super::blend::Ink;
use super::spans::{Coverage, Span};
use super::{Target, spans};
use crate::base::geometry::Pixels;
use crate::base::limits::SHADER_FRAME_WORK;
use crate::base::pixel::{WHITE, faded};
use crate::draw::frame::{Frame, Pass};
use crate::draw::list::{Batch, Style};
use crate::draw::shader::{Input, LANES, Machine, RUNAWAY, Shader, Texels};

/// After this many runs in a batch with a pixel that was cut short, the rest are taken to be the same.
const MOST_RUNAWAYS: usize = 8;

const COLOR: [Input; 4] = [Input::Alpha, Input::Red, Input::Green, Input::Blue];

struct Runner<'a, 'b> {
    machine: &'a mut Machine,
    shader: &'a Shader,
    units: &'a [Texels<'a>],
    style: Style,
    target: &'a mut Target<'b>,
    /// A logical pixel's share of a device pixel.
    scale: f32,
    /// Lanes to a pixel: four if the shader compares it with its neighbours.
    group: usize,
    pending: Vec<(Pixels, Coverage<'a>)>,
    used: usize,
    runaways: usize,
}

/// `units` are the batch's own image, and then the shading's.
pub fn draw(
    machine: &mut Machine,
    frame: &Frame<'_>,
    pass: &Pass<'_>,
    batch: &Batch,
    units: &[Texels<'_>],
    target: &mut Target<'_>,
) {
    let Some(shading) = batch.style.shading.map(|shading| &frame.shadings[usize::from(shading)]) else {
        return;
    };
    let (shader, clip) = (&*shading.shader, batch.style.clip.within(target.bounds()));
    if !is_spent(machine) {
        machine.start(shader, &frame.surroundings(pass, batch, shading), &shading.words);
    }
    let (scale, group) = (1.0 / pass.density as f32, if shader.needs_squares() { 4 } else { 1 });
    let mut runner = Runner {
        machine,
        shader,
        units,
        style: batch.style,
        target,
        scale,
        group,
        pending: Vec::new(),
        used: 0,
        runaways: 0,
    };
    spans::each(frame, pass.list, batch, units[0], clip, |span| runner.add(&span));
    runner.flush();
}

fn is_spent(machine: &Machine) -> bool {
    machine.work * LANES as u64 > SHADER_FRAME_WORK
}

impl<'a> Runner<'a, '_> {
    fn add(&mut self, span: &Span<'a>) {
        let mut done = 0;
        while done < span.area.width() {
            let count = (span.area.width() - done).min((LANES - self.used) / self.group);
            let area = Pixels::sized(span.area.left + done as i32, span.area.top, count as i32, 1);
            // Each input's first value, and its change across and down.
            let screen = |pixel: i32| (pixel as f32 + 0.5) * self.scale;
            let ([x, y], scale) = ([span.area.left, span.area.top].map(screen), self.scale);
            for (input, plane) in COLOR.into_iter().zip(span.color) {
                self.fill(input, plane.map(|part| part / 255.0), area, done);
            }
            for (input, plane) in [
                (Input::U, span.place[0]),
                (Input::V, span.place[1]),
                (Input::X, [x, scale, 0.0]),
                (Input::Y, [y, 0.0, scale]),
            ] {
                self.fill(input, plane, area, done);
            }
            self.pending.push((area, span.coverage.after(done)));
            (self.used, done) = (self.used + count * self.group, done + count);
            if self.used == LANES {
                self.flush();
            }
        }
    }

    /// For `area`, which starts `skipped` pixels into the plane's span.
    #[inline(always)]
    fn fill(&mut self, input: Input, [first, across, down]: [f32; 3], area: Pixels, skipped: usize) {
        if is_spent(self.machine) {
            return;
        }
        let Some(lanes) = self.machine.input(self.shader, input) else { return };
        let lanes = &mut lanes[self.used..][..area.width() * self.group];
        if across == 0.0 && self.group == 1 {
            return lanes.fill(first.to_bits());
        }
        if self.group == 1 {
            for (lane, place) in lanes.iter_mut().zip(skipped as i32..i32::MAX) {
                *lane = (first + across * place as f32).to_bits();
            }
            return;
        }
        for (place, lane) in (0..).zip(lanes) {
            // The square is the one that a GPU would take: it starts at even coordinates.
            let x = (area.left + place / 4) & !1 | place & 1;
            let y = area.top & !1 | place >> 1 & 1;
            *lane = (first + across * (x - area.left + skipped as i32) as f32 + down * (y - area.top) as f32)
                .to_bits();
        }
    }

    fn flush(&mut self) {
        if self.used == 0 {
            return;
        }
        // Blending reads whole groups of pixels.
        let mut row = [RUNAWAY; LANES + 8];
        if self.runaways < MOST_RUNAWAYS && !is_spent(self.machine) {
            // Idle lanes follow a real pixel, or one could hold a loop open.
            for input in COLOR.into_iter().chain([Input::U, Input::V, Input::X, Input::Y]) {
                if let Some(lanes) = self.machine.input(self.shader, input) {
                    let last = lanes[self.used - 1];
                    lanes[self.used..].fill(last);
                }
            }
            let (pixels, ran_away) = self.machine.run(self.shader, self.units, self.style.smooth);
            row[..LANES].copy_from_slice(pixels);
            self.runaways += usize::from(ran_away);
        }
        let mut start = 0;
        for (area, coverage) in self.pending.drain(..) {
            let row = &mut row[start..];
            for place in (0..area.width()).filter(|_| self.group > 1) {
                row[place] =
                    row[place * 4 + ((area.left as usize + place) & 1) + (area.top as usize & 1) * 2];
            }
            if !matches!(coverage, Coverage::Full) {
                for (place, pixel) in row[..area.width()].iter_mut().enumerate() {
                    *pixel = faded(*pixel, coverage.at(place).into());
                }
            }
            self.target.paint(area, Ink::Image(row, 0), WHITE, self.style.blend);
            start += area.width() * self.group;
        }
        self.used = 0;
    }
}
