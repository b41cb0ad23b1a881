//! Fingers: which are the on-screen pad's, when that shows, and where the picture goes to make room for it.

use std::rc::{Rc, Weak};

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::game::GameCode;
use gamehost_engine::game::touch::Touch;
use gamehost_engine::sim::input::{Actions, Button, Event};

use super::FrameLoop;
use crate::screen::{TextInput, Viewport};
use crate::touch_pad::{self, Control, Controls, Corner, Needs, Placed, TouchPad};

/// Seconds for which a mouse that has moved keeps the pause button in view.
const CORNER_SECONDS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Touching {
    pub pad: TouchPad,
    /// From when a finger lands until a real key or button is pressed.
    pub is_in_use: bool,
    has_read_the_pointer: bool,
    /// The player has asked for the pad in a game that reads the pointer.
    is_asked_for: bool,
    /// Those that are down.
    fingers: Vec<(u32, Owner)>,
    mouse: Vec2,
    mouse_moved: Option<f64>,
    known: Option<Known>,
    /// What the picture makes room for. It changes only while no finger is on the game, or that would jump.
    room_for: Vec<Placed>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Game,
    Pad,
    Menu,
    Nobody,
}

/// A game's controls, with what they were worked out from.
struct Known {
    game: Weak<GameCode>,
    actions: Actions,
    asked: Vec<Button>,
    usual: Controls,
    /// For each of `config.touch`.
    own: Vec<Option<Control>>,
}

impl Touching {
    /// For when all that is held has been let go. Those that are still down do nothing until they lift.
    pub fn disown_fingers(&mut self) {
        self.fingers.iter_mut().for_each(|(_, owner)| *owner = Owner::Nobody);
        self.pad.forget_fingers();
    }
}

impl FrameLoop<'_> {
    pub(super) fn viewport(&self) -> Viewport {
        touch_pad::picture(&self.config, self.screen.size(), &self.touching.room_for, self.screen.density())
    }

    pub(super) fn unit(&self) -> f32 {
        touch_pad::unit(self.screen.size(), self.screen.density())
    }

    /// From the right, each with its middle.
    pub(super) fn corners(&self) -> Vec<(Corner, Vec2)> {
        let touching = &self.touching;
        let has_moved = touching.mouse_moved.is_some_and(|then| self.screen.now() - then < CORNER_SECONDS);
        // In a game that is played with the mouse, a stray click must not pause it.
        let is_for_mouse =
            has_moved && (!touching.has_read_the_pointer || self.is_near_corner(touching.mouse));
        let has_pause = self.can_pause() && (touching.is_in_use || is_for_mouse);
        let has_pad = touching.is_in_use
            && touching.has_read_the_pointer
            && self.config.touch == Touch::Usual
            && touching.known.as_ref().is_some_and(|known| !known.usual.is_empty());
        let shown =
            [has_pause.then_some(Corner::Pause), has_pad.then_some(Corner::Pad)].into_iter().flatten();
        let shown = shown.enumerate().filter(|_| self.pausing.menu.is_none());
        shown
            .map(|(place, corner)| (corner, Corner::middle(place, self.screen.size(), self.unit())))
            .collect()
    }

    fn is_near_corner(&self, at: Vec2) -> bool {
        Corner::is_hit(Corner::middle(0, self.screen.size(), self.unit()), at, self.unit() * 2.0)
    }

    /// Says whether there was a button there.
    fn press_corner(&mut self, at: Vec2) -> bool {
        let hit = self.corners().into_iter().find(|(_, middle)| Corner::is_hit(*middle, at, self.unit()));
        match hit {
            Some((Corner::Pause, _)) => self.open_pause_menu(),
            Some((Corner::Pad, _)) => self.touching.is_asked_for ^= true,
            None => {}
        }
        hit.is_some()
    }

    /// Gives the event back unless it was the pad's or a corner button's.
    pub(super) fn take_for_touch(&mut self, event: Event) -> Option<Event> {
        let (owner, from_pad) = match event {
            Event::Touch(id, at) => self.move_finger(id, at),
            Event::Lift(id) => {
                let place = self.touching.fingers.iter().position(|(own, _)| *own == id);
                (
                    place.map_or(Owner::Game, |place| self.touching.fingers.remove(place).1),
                    self.touching.pad.lift(id),
                )
            }
            Event::Mouse(at) => {
                (self.touching.mouse, self.touching.mouse_moved) = (at, Some(self.screen.now()));
                return Some(event);
            }
            Event::Down(Button::Mouse("mouse_left")) if self.press_corner(self.touching.mouse) => {
                return None;
            }
            // A phone's own keyboard sends keys too.
            Event::Down(Button::Key(_) | Button::Pad(..)) if self.text_input != TextInput::Composed => {
                self.touching.is_in_use = false;
                return Some(event);
            }
            _ => return Some(event),
        };
        from_pad.into_iter().flatten().for_each(|event| self.route(event));
        matches!(owner, Owner::Game | Owner::Menu).then_some(event)
    }

    fn move_finger(&mut self, id: u32, at: Vec2) -> (Owner, Option<Vec<Event>>) {
        if let Some(&(_, owner)) = self.touching.fingers.iter().find(|(own, _)| *own == id) {
            return (owner, self.touching.pad.touch(id, at, false));
        }
        let (owner, from_pad) = match self.touching.pad.touch(id, at, true) {
            Some(events) => (Owner::Pad, Some(events)),
            None if self.pausing.menu.is_some() => (Owner::Menu, None),
            None if self.press_corner(at) => (Owner::Nobody, None),
            None => (Owner::Game, None),
        };
        self.touching.is_in_use = true;
        self.touching.fingers.push((id, owner));
        (owner, from_pad)
    }

    /// Once a frame, after the steps.
    pub(super) fn follow_touch(&mut self) {
        self.touching.has_read_the_pointer |= self.listening.has_read_the_pointer;
        let is_wanted = match self.config.touch {
            _ if !self.touching.is_in_use || self.run.playback.is_some() => false,
            Touch::Usual => !self.touching.has_read_the_pointer || self.touching.is_asked_for,
            Touch::Never => false,
            Touch::Always | Touch::Own(_) => true,
        };
        if self.touching.is_in_use {
            self.learn_controls();
        }
        let known = self.touching.known.as_ref().filter(|_| is_wanted);
        let (window, unit) = (self.screen.size(), self.unit());
        let mut placed = match (&self.config.touch, known) {
            (_, None) | (Touch::Own(_), _) => Vec::new(),
            (_, Some(known)) => touch_pad::place(&known.usual, window, unit),
        };
        if self.touching.fingers.iter().all(|(_, owner)| *owner != Owner::Game) {
            self.touching.room_for.clone_from(&placed);
        }
        if let (Touch::Own(controls), Some(known)) = (&self.config.touch, known) {
            let view = self.viewport();
            placed.extend(controls.iter().zip(&known.own).filter_map(|(own, control)| {
                let middle = own.at * view.scale + vec2(view.left as f32, view.top as f32);
                Some(Placed {
                    control: control.clone()?,
                    middle,
                    reach: vec2(own.radius, own.radius) * view.scale,
                })
            }));
        }
        if self.pausing.menu.is_some()
            || self.listening.is_only_in_a_menu
            || self.run.status.fault().is_some()
        {
            placed.clear();
        }
        if placed != self.touching.pad.placed() {
            self.touching.pad.show(placed).into_iter().for_each(|event| self.route(event));
        }
    }

    fn learn_controls(&mut self) {
        let Some(session) = &self.run.session else { return };
        let (game, actions) = (session.game(), self.actions_on(1));
        let asked = game.asked_buttons();
        let is_current = |known: &Known| {
            known.game.as_ptr() == Rc::as_ptr(game) && (&known.actions, &known.asked) == (&actions, &asked)
        };
        if self.touching.known.as_ref().is_some_and(is_current) {
            return;
        }
        let (source, has_pause_menu) = (game.sources().join("\n"), game.config.pause_menu.is_some());
        let needs = Needs { source: &source, actions: &actions, asked: &asked, has_pause_menu };
        let own = if let Touch::Own(controls) = &game.config.touch { &controls[..] } else { &[] };
        let (usual, own) = (needs.controls(), own.iter().map(|control| needs.own(control)).collect());
        self.touching.known = Some(Known { game: Rc::downgrade(game), actions, asked, usual, own });
    }
}
