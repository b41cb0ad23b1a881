//! Drawing the on-screen pad and the buttons in the corner, in device pixels. They must show on any picture.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::{Align, Painter, TextStyle};
use gamehost_engine::sim::input::Button;

use super::controls::Control;
use super::layout::Placed;

const FACE: Color = Color::from_number(0x78_2B303B);
const PRESSED: Color = Color::from_number(0x30_FFB347);
const RIM: Color = Color::from_number(0x90_FFFFFF);
const MARK: Color = Color::from_number(0x18_FFFFFF);
const WAYS: [Vec2; 4] = [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)];

fn key(painter: &mut Painter, middle: Vec2, reach: Vec2, is_pressed: bool, unit: f32) -> Result<()> {
    let (at, size) = (middle - reach, reach * 2.0);
    painter.rounded_rect(at, size, if is_pressed { PRESSED } else { FACE }, reach.y, None)?;
    painter.rounded_rect(at, size, RIM, reach.y, Some(1.5 * unit))
}

/// `push` is how far a finger has pushed it, if it is a stick.
pub fn control(
    painter: &mut Painter,
    placed: &Placed,
    held: &[Button],
    push: Option<Vec2>,
    unit: f32,
) -> Result<()> {
    let (middle, radius) = (placed.middle, placed.reach.x);
    match &placed.control {
        Control::Key { button, label } => {
            key(painter, middle, placed.reach, held.contains(button), unit)?;
            let style = TextStyle { align: Align::Center, ..TextStyle::default() };
            let usual = (placed.reach.y * 0.48).max(13.0 * unit);
            let size = usual * (radius * 1.65 / style.measure(label, usual)?.x.max(1.0)).min(1.0);
            painter.text(label.as_str(), middle - vec2(0.0, size * 0.6), size, MARK, &style)
        }
        Control::Stick(_) => {
            key(painter, middle, placed.reach, false, unit)?;
            key(
                painter,
                middle + push.unwrap_or_default() * radius * 0.55,
                placed.reach * 0.45,
                push.is_some(),
                unit,
            )
        }
        Control::Cross(buttons) => {
            let is_pair = buttons[..2] == [None; 2] || buttons[2..] == [None; 2];
            let (out, own) = if is_pair { (0.53, 0.49) } else { (0.63, 0.39) };
            for (way, button) in
                WAYS.into_iter().zip(buttons).filter_map(|(way, button)| Some((way, (*button)?)))
            {
                let (at, along, across) =
                    (middle + way * radius * out, way * radius * 0.14, vec2(way.y, way.x) * radius * 0.16);
                key(painter, at, placed.reach * own, held.contains(&button), unit)?;
                painter.polygon(
                    &[at + along * 1.2, at - along * 0.8 + across, at - along * 0.8 - across],
                    MARK,
                )?;
            }
            Ok(())
        }
    }
}

/// A button in the window's top right corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Corner {
    Pause,
    /// Shows or hides the pad.
    Pad,
}

impl Corner {
    const RADIUS: f32 = 18.0;

    /// `place` counts from the right.
    pub fn middle(place: usize, window: (u32, u32), unit: f32) -> Vec2 {
        vec2(window.0 as f32 - (28.0 + 48.0 * place as f32) * unit, 28.0 * unit)
    }

    pub fn is_hit(middle: Vec2, at: Vec2, unit: f32) -> bool {
        (at - middle).length() < f64::from(Self::RADIUS * 1.35 * unit)
    }

    pub fn paint(self, painter: &mut Painter, middle: Vec2, unit: f32) -> Result<()> {
        key(painter, middle, vec2(Self::RADIUS, Self::RADIUS) * unit, false, unit)?;
        let bars = match self {
            Self::Pause => [(vec2(-6.0, -7.0), vec2(4.0, 14.0)), (vec2(2.0, -7.0), vec2(4.0, 14.0))],
            Self::Pad => [(vec2(-9.0, -3.0), vec2(18.0, 6.0)), (vec2(-3.0, -9.0), vec2(6.0, 18.0))],
        };
        bars.into_iter().try_for_each(|(at, size)| {
            painter.rounded_rect(middle + at * unit, size * unit, Color::WHITE, unit, None)
        })
    }
}
