//! The mouse and touch. An item is chosen when the pointer comes up on it, so a drag can scroll instead, and the
//! release does not reach whatever the item opens.

use super::Update;
use crate::base::math::{Vec2, lerp};
use crate::sim::menus::{Gesture, Grab, Mode};
use crate::ui::item::Kind;
use crate::ui::layout::contains;
use crate::ui::pointer::{follow, presses};
use crate::ui::theme::Cue;

/// How much of a flick's speed is lost in a second.
const FRICTION: f64 = 4.0;

impl Update<'_> {
    pub(super) fn take_pointer(&mut self) {
        let (input, layout) = (self.input.state, self.layout);
        let seat = usize::from(self.input.player.max(1) - 1) % self.state.pointers.len();
        let was = std::mem::replace(&mut self.state.pointers[seat], input.mouse);
        if matches!(self.state.mode, Mode::Listening | Mode::Clash(..)) {
            return presses(input)
                .into_iter()
                .take(1)
                .for_each(|(finger, at)| self.answer_by_pointer(at, finger.is_none()));
        }
        if self.state.grab.is_none() {
            let is_hovering = was != input.mouse
                && self.state.opened != self.input.now
                && self.state.mode == Mode::Browsing;
            if let Some(place) = layout.cell_at(self.state, input.mouse).filter(|_| is_hovering) {
                self.focus_in_place(place);
            }
            for (finger, at) in presses(input) {
                self.press(finger, at);
            }
        }
        if input.wheel != 0.0 {
            self.scroll_by(-input.wheel * 1.5 * layout.theme.row_height());
        }
        match self.state.grab {
            _ if self.state.user != self.input.player => {}
            Some(grab) => self.drag(grab),
            None if self.state.glide != 0.0 => {
                let speed = self.state.glide * (1.0 - FRICTION * self.input.dt).max(0.0);
                let goes_on = speed.abs() > layout.theme.size && self.scroll_by(speed * self.input.dt);
                self.state.glide = if goes_on { speed } else { 0.0 };
            }
            None => {}
        }
    }

    /// Without scrolling, which would move it from under the pointer.
    fn focus_in_place(&mut self, place: usize) {
        if self.focus.replace(place) != Some(place) {
            self.state.mode = Mode::Browsing;
            self.sound(Cue::Move);
        }
        self.state.focus = Some(self.layout.mark(place));
    }

    fn press(&mut self, finger: Option<u32>, at: Vec2) {
        let layout = self.layout;
        let (place, was_gliding) = (layout.cell_at(self.state, at), self.state.glide != 0.0);
        if place.is_none() {
            self.state.mode = Mode::Browsing;
        }
        if self.state.grab.is_some() || !contains(layout.panel, at) {
            return;
        }
        let scrolls = layout.most_scroll > 0.0;
        let gesture = match place.filter(|_| !was_gliding) {
            None if scrolls && f64::from(at.x) >= layout.window.x + layout.window.w => Gesture::Scrollbar,
            None => Gesture::Rest,
            Some(place) => {
                self.focus_in_place(place);
                // At once, since a phone shows its keyboard only in answer to the finger's lifting.
                self.place_caret(at);
                // A finger on a slider may yet mean to scroll.
                if self.is_on_slider(at) && !(scrolls && finger.is_some()) {
                    Gesture::Slide
                } else {
                    Gesture::Press
                }
            }
        };
        (self.state.glide, self.state.user) = (0.0, self.input.player);
        self.state.grab = Some(Grab { finger, from: at, last: at, gesture });
    }

    fn is_on_slider(&self, at: Vec2) -> bool {
        let is_near = |place: usize| {
            f64::from(at.x) >= self.layout.track(&self.layout.cells[place]).x - self.layout.theme.size
        };
        matches!(self.kind(), Some(Kind::Slider(_))) && self.focus.is_some_and(is_near)
    }

    fn place_caret(&mut self, at: Vec2) {
        let (Some(place), Some(Kind::Field { value, .. })) = (self.focus, self.kind()) else { return };
        let (cell, x) = (&self.layout.cells[place], f64::from(at.x));
        let shown_caret = if let Mode::Typing(caret, _) = self.state.mode { caret } else { 0 };
        let caret = match x < cell.control.x {
            true => value.len(),
            false => self.layout.caret_at(value, x - self.layout.text_start(cell, value, shown_caret)),
        };
        let scroll = self.state.scroll;
        self.edit(&|line| line.caret = caret);
        self.state.scroll = scroll;
    }

    fn drag(&mut self, mut grab: Grab) {
        let (layout, (at, is_down)) = (self.layout, follow(grab, self.input.state));
        let (across, down) = (f64::from(at.x - grab.from.x).abs(), f64::from(at.y - grab.from.y).abs());
        let slop = layout.theme.size / 2.0;
        match grab.gesture {
            Gesture::Press if across > slop.max(down) && self.is_on_slider(grab.from) => {
                grab.gesture = Gesture::Slide
            }
            Gesture::Press | Gesture::Rest if down > slop && layout.most_scroll > 0.0 => {
                (grab.gesture, self.state.mode) = (Gesture::Scroll, Mode::Browsing)
            }
            _ => {}
        }
        match grab.gesture {
            Gesture::Slide => self.slide_to(at),
            Gesture::Scroll => {
                let moved = f64::from(grab.last.y - at.y);
                self.scroll_by(moved);
                self.state.glide = lerp(self.state.glide, moved / self.input.dt.max(1e-3), 0.5);
            }
            Gesture::Scrollbar => {
                let travel = (f64::from(at.y) - layout.window.y - layout.handle() / 2.0)
                    / (layout.window.h - layout.handle()).max(1.0);
                self.state.scroll = travel.clamp(0.0, 1.0) * layout.most_scroll;
            }
            Gesture::Press
                if !is_down && layout.cell_at(self.state, at).is_some_and(|it| Some(it) == self.focus) =>
            {
                self.click(at)
            }
            Gesture::Press | Gesture::Rest => {}
        }
        self.state.grab = is_down.then_some(Grab { last: at, ..grab });
    }

    fn slide_to(&mut self, at: Vec2) {
        let (Some(place), Some(&Kind::Slider(slider))) = (self.focus, self.kind()) else { return };
        let track = self.layout.track(&self.layout.cells[place]);
        let share = ((f64::from(at.x) - track.x) / track.w).clamp(0.0, 1.0);
        self.slide(
            slider,
            slider.at(if share == 1.0 { slider.max } else { lerp(slider.min, slider.max, share) }),
        );
    }

    fn click(&mut self, at: Vec2) {
        let Some(control) = self.focus.map(|place| self.layout.cells[place].control) else { return };
        let on_left_arrow = control.x - self.layout.theme.size / 2.0..control.x + control.w / 3.0;
        match self.kind() {
            Some(Kind::Slider(_)) if self.is_on_slider(at) => self.slide_to(at),
            Some(Kind::Choice { .. }) => self.adjust(!on_left_arrow.contains(&at.x.into())),
            Some(Kind::Field { .. }) => {}
            _ => self.choose(),
        }
    }
}
