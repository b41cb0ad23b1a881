//! Where the controls and the picture go in the window, in device pixels.

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::game::config::Config;

use super::controls::{Control, Controls};
use crate::screen::Viewport;

/// These are in units, of which a phone is about 390 across.
const PHONE: f32 = 390.0;
const MOVER: f32 = 72.0;
const ROUND: f32 = 35.0;
const SMALL: Vec2 = vec2(35.0, 16.0);
const SMALL_PITCH: Vec2 = vec2(80.0, 42.0);
/// The width that each thumb's controls take.
const SIDE: f32 = 172.0;
/// The picture gives up no more of its size than this to make room. Then the controls lie over it instead.
const LEAST_SHARE: f32 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub control: Control,
    pub middle: Vec2,
    /// Half its width and height.
    pub reach: Vec2,
}

/// The size of a unit. It grows a little on a tablet, whose hands are no larger.
pub fn unit(window: (u32, u32), density: f32) -> f32 {
    (window.0.min(window.1) as f32 / PHONE).min(density * 1.25)
}

fn is_upright((width, height): (u32, u32)) -> bool {
    height > width
}

pub fn place(controls: &Controls, window: (u32, u32), unit: f32) -> Vec<Placed> {
    let (width, height) = (window.0 as f32 / unit, window.1 as f32 / unit);
    let mut all = Vec::new();
    let mut put = |control: &Control, x: f32, y: f32, reach: Vec2| {
        all.push(Placed { control: control.clone(), middle: vec2(x, y) * unit, reach: reach * unit });
        y - reach.y
    };
    let (level, mut top) = (height - 116.0, height - 40.0);
    for (control, x) in controls.movers.iter().zip([18.0 + MOVER, width - 18.0 - MOVER]) {
        top = top.min(put(control, x, level, vec2(MOVER, MOVER)));
    }
    let lift = if controls.movers.len() > 1 { 2.0 * MOVER + 8.0 } else { 0.0 };
    for (place, control) in controls.round.iter().enumerate() {
        let (column, row) = ((place % 2) as f32, (place / 2) as f32);
        let (x, y, radius) = match controls.round.len() {
            1 => (width - 84.0, level, 48.0),
            _ => (width - 54.0 - 80.0 * column, level - 4.0 + 40.0 * column - 80.0 * row, ROUND),
        };
        top = top.min(put(control, x, y - lift, vec2(radius, radius)));
    }
    let across = if is_upright(window) { 4 } else { 2 };
    for (row, line) in controls.small.chunks(across).enumerate() {
        for (column, control) in line.iter().enumerate() {
            let (column, row) = (column as f32, row as f32);
            let (x, y) = match is_upright(window) {
                true => (
                    width / 2.0 + (column - (line.len() - 1) as f32 / 2.0) * SMALL_PITCH.x,
                    top - 30.0 - row * SMALL_PITCH.y,
                ),
                false => (48.0 + column * SMALL_PITCH.x, 28.0 + row * SMALL_PITCH.y),
            };
            put(control, x, y, SMALL);
        }
    }
    all
}

/// Above the controls or between them, where that costs the picture little.
pub fn picture(config: &Config, window: (u32, u32), placed: &[Placed], density: f32) -> Viewport {
    let (unit, fit) = (unit(window, density), |room| Viewport::fit(config, room, density));
    let (whole, (width, height)) = (fit(window), window);
    let top = placed.iter().map(|placed| placed.middle.y - placed.reach.y).fold(height as f32, f32::min);
    let above = fit((width, ((top - 8.0 * unit) as u32).clamp(1, height)));
    let side = ((SIDE * unit) as u32).min(width / 2);
    let between = fit((width - 2 * side, height));
    let apart = if is_upright(window) { above } else { Viewport { left: between.left + side, ..between } };
    if !placed.is_empty() && apart.scale >= whole.scale * LEAST_SHARE { apart } else { whole }
}
