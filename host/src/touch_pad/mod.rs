//! The on-screen pad. It belongs to the machine: fingers on it become a keyboard's or a pad's events, and the game never
//! learns of them.

mod controls;
mod layout;
mod paint;

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::Painter;
use gamehost_engine::sim::input::{Axis, Button, Event};

pub use controls::{Control, Controls, Needs};
pub use layout::{Placed, picture, place, unit};
pub use paint::Corner;

/// A finger this much further out than a control's edge still has it.
const SLACK: f32 = 1.3;
/// Of a cross's radius.
const DEAD_ZONE: f32 = 0.16;
/// The tangent of 30 degrees. A diagonal is half as wide as a straight direction, so that it is not pressed by mistake.
const DIAGONAL: f32 = 0.577;
/// A stick goes by these steps, so that a resting thumb makes no events.
const STICK_STEPS: f32 = 21.0;

struct Finger {
    id: u32,
    /// Nothing once it has slid off a button, or its pad has gone.
    control: Option<usize>,
    at: Vec2,
}

#[derive(Default)]
pub struct TouchPad {
    /// None while it is hidden.
    placed: Vec<Placed>,
    fingers: Vec<Finger>,
    /// What the game has been told.
    held: Vec<Button>,
    axes: Vec<(Axis, f32)>,
}

impl Placed {
    /// 1 at its edge.
    fn distance(&self, at: Vec2) -> f32 {
        let offset = at - self.middle;
        vec2(offset.x / self.reach.x, offset.y / self.reach.y).length() as f32
    }

    fn push(&self, at: Vec2) -> Vec2 {
        let push = (at - self.middle) / (self.reach.x * 0.6);
        if push.length() > 1.0 { push.normalized() } else { push }
    }

    fn is_key(&self) -> bool {
        matches!(self.control, Control::Key { .. })
    }

    fn pressed(&self, at: Vec2) -> Vec<Button> {
        let offset = (at - self.middle) / self.reach.x;
        match self.control {
            Control::Key { button, .. } => vec![button],
            Control::Cross([left, right, up, down]) => {
                let (has_across, has_upright) = (left.or(right).is_some(), up.or(down).is_some());
                let side = |along: f32, other: f32, has_other: bool, [less, more]: [Option<Button>; 2]| {
                    let is_meant = !has_other
                        || (offset.length() as f32 > DEAD_ZONE && along.abs() > other.abs() * DIAGONAL);
                    if along < 0.0 { less } else { more }.filter(|_| is_meant)
                };
                let across = side(offset.x, offset.y, has_upright, [left, right]);
                across.into_iter().chain(side(offset.y, offset.x, has_across, [up, down])).collect()
            }
            Control::Stick(_) => Vec::new(),
        }
    }
}

impl TouchPad {
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// A finger keeps its control if the new pad has it too. Gives the events of those that do not.
    pub fn show(&mut self, placed: Vec<Placed>) -> Vec<Event> {
        for finger in &mut self.fingers {
            let had = finger.control.map(|place| &self.placed[place].control);
            finger.control = placed.iter().position(|new| Some(&new.control) == had);
        }
        self.placed = placed;
        self.changes()
    }

    fn nearest(&self, at: Vec2, is_wanted: impl Fn(&Placed) -> bool) -> Option<usize> {
        let near = self
            .placed
            .iter()
            .enumerate()
            .filter(|(_, placed)| is_wanted(placed) && placed.distance(at) < SLACK);
        near.min_by(|(_, a), (_, b)| a.distance(at).total_cmp(&b.distance(at))).map(|(place, _)| place)
    }

    /// Nothing unless the finger is the pad's, which is settled when it lands.
    pub fn touch(&mut self, id: u32, at: Vec2, is_landing: bool) -> Option<Vec<Event>> {
        match self.fingers.iter().position(|finger| finger.id == id) {
            // A thumb keeps a cross or a stick however far it strays, but slides from button to button.
            Some(known) => {
                let kept = self.fingers[known].control.filter(|place| !self.placed[*place].is_key());
                self.fingers[known] =
                    Finger { id, control: kept.or_else(|| self.nearest(at, Placed::is_key)), at };
            }
            None if is_landing => {
                self.fingers.push(Finger { id, control: Some(self.nearest(at, |_| true)?), at })
            }
            None => return None,
        }
        Some(self.changes())
    }

    pub fn lift(&mut self, id: u32) -> Option<Vec<Event>> {
        self.fingers.remove(self.fingers.iter().position(|finger| finger.id == id)?);
        Some(self.changes())
    }

    /// For when the game has been told that nothing is held.
    pub fn forget_fingers(&mut self) {
        (self.fingers, self.held, self.axes) = Default::default();
    }

    fn touched(&self) -> impl Iterator<Item = (&Placed, Vec2)> {
        self.fingers.iter().filter_map(|finger| Some((&self.placed[finger.control?], finger.at)))
    }

    /// The events that bring the game up to where the fingers are.
    fn changes(&mut self) -> Vec<Event> {
        let (mut held, mut axes) = (Vec::new(), Vec::<(Axis, f32)>::new());
        for (placed, at) in self.touched() {
            for button in placed.pressed(at) {
                held.extend((!held.contains(&button)).then_some(button));
            }
            if let Control::Stick(names) = placed.control {
                let Vec2 { x, y } = placed.push(at);
                axes.retain(|(axis, _)| !names.contains(&axis.1));
                let stepped = [x, y].map(|value| (value * STICK_STEPS).round() / STICK_STEPS + 0.0);
                axes.extend(names.map(|name| Axis(1, name)).into_iter().zip(stepped));
            }
        }
        let ups = self.held.iter().filter(|button| !held.contains(button)).copied().map(Event::Up);
        let downs = held.iter().filter(|button| !self.held.contains(button)).copied().map(Event::Down);
        let let_go = self
            .axes
            .iter()
            .filter(|(old, _)| axes.iter().all(|(new, _)| new != old))
            .map(|(axis, _)| (*axis, 0.0));
        let moved = axes.iter().copied().filter(|moved| !self.axes.contains(moved));
        let events = ups
            .chain(downs)
            .chain(let_go.chain(moved).map(|(axis, value)| Event::Axis(axis, value)))
            .collect();
        (self.held, self.axes) = (held, axes);
        events
    }

    pub fn paint(&self, painter: &mut Painter, unit: f32) -> Result<()> {
        self.placed.iter().try_for_each(|placed| {
            let push = self
                .touched()
                .find(|(touched, _)| std::ptr::eq(*touched, placed))
                .map(|(_, at)| placed.push(at));
            paint::control(painter, placed, &self.held, push, unit)
        })
    }
}
