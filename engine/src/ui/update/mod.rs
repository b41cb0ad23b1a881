//! One player's input for one step, taken into a menu.
//!
//! A step has one result. Strokes are taken in order, and those that would give another item's are dropped.

mod by_keys;
mod by_pointer;
mod focus;
mod prompts;

use std::sync::Arc;

use super::binding::Rebinding;
use super::field::Line;
use super::item::{Item, Kind, Slider};
use super::keys::Input;
use super::layout::Layout;
use super::theme::Cue;
use crate::sim::menus::{MenuState, Mode};
use crate::value::Value;

#[derive(Default)]
pub struct Outcome {
    /// An item's id, and its new value.
    pub used: Option<(Value, Value)>,
    pub cue: Option<Cue>,
    /// For the caller to make.
    pub rebinding: Option<Rebinding>,
}

struct Update<'a> {
    layout: &'a Layout<'a>,
    state: &'a mut MenuState,
    input: Input<'a>,
    focus: Option<usize>,
    /// The cell that has been changed in this step, and what it is now.
    changed: Option<(usize, Kind)>,
    has_come_by_a_letter: bool,
    is_over: bool,
    outcome: Outcome,
}

pub fn update(layout: &Layout<'_>, state: &mut MenuState, input: Input<'_>) -> Outcome {
    let focus = layout.focus(state);
    let mut update = Update {
        layout,
        state,
        input,
        focus,
        changed: None,
        has_come_by_a_letter: false,
        is_over: false,
        outcome: Outcome::default(),
    };
    update.leave_a_stale_mode();
    // While one player types or rebinds, the menu is theirs.
    if update.state.mode == Mode::Browsing || update.state.user == input.player {
        update.take_pointer();
        for stroke in input.strokes(update.state.opened) {
            if !update.is_over {
                update.take_stroke(stroke);
            }
        }
    }
    update.state.takes_text = matches!(update.kind(), Some(Kind::Field { .. }));
    update.state.takes_escape = layout.menu.back.is_some() || update.state.mode != Mode::Browsing;
    update.outcome
}

impl<'a> Update<'a> {
    /// The game may have taken the item away.
    fn leave_a_stale_mode(&mut self) {
        let is_same = |place: usize| {
            self.state.focus.as_ref().is_some_and(|(_, id, _)| self.layout.find(id) == Some(place))
        };
        let fits = match (&self.state.mode, self.kind()) {
            (Mode::Typing(..), Some(Kind::Field { .. }))
            | (Mode::Listening | Mode::Clash(..), Some(Kind::Binding(_))) => self.focus.is_some_and(is_same),
            _ => false,
        };
        if !fits {
            self.state.mode = Mode::Browsing;
        }
    }

    fn item(&self) -> Option<&'a Item> {
        Some(self.layout.cells[self.focus?].item)
    }

    /// Of the focused item, with what this step has done to it.
    fn kind(&self) -> Option<&Kind> {
        match &self.changed {
            Some((place, kind)) if Some(*place) == self.focus => Some(kind),
            _ => self.item().map(|item| &item.kind),
        }
    }

    fn sound(&mut self, cue: Cue) {
        self.state.user = self.input.player;
        self.outcome.cue = Some(cue);
    }

    fn move_focus(&mut self, place: usize) {
        if self.focus.replace(place) != Some(place) {
            self.state.mode = Mode::Browsing;
            self.sound(self.outcome.cue.unwrap_or(Cue::Move));
        }
        self.layout.focus_on(self.state, place);
    }

    /// Gives the focused item a new value.
    fn change(&mut self, kind: Kind, value: Value) {
        let (Some(place), Some(item)) = (self.focus, self.item()) else { return };
        if self.changed.as_ref().is_some_and(|(changed, _)| *changed != place) {
            self.is_over = true;
            return;
        }
        (self.changed, self.outcome.used) = (Some((place, kind)), Some((item.id.clone(), value)));
    }

    /// Gives a result that nothing may follow.
    fn end_with(&mut self, id: Value, value: Value, cue: Cue) {
        self.is_over = true;
        if self.outcome.used.is_none() {
            self.outcome.used = Some((id, value));
            self.sound(cue);
        }
    }

    /// Enter, A or a click.
    fn choose(&mut self) {
        let (Some(place), Some(item)) = (self.focus, self.item()) else { return };
        self.move_focus(place);
        match self.kind().cloned() {
            Some(Kind::Button { value, .. }) => return self.end_with(item.id.clone(), value, Cue::Choose),
            Some(Kind::Toggle(on)) => self.change(Kind::Toggle(!on), (!on).into()),
            Some(Kind::Choice { .. }) => self.adjust(true),
            Some(Kind::Field { value, .. }) => self.state.mode = Mode::Typing(value.len(), value),
            Some(Kind::Binding(_)) => self.state.mode = Mode::Listening,
            _ => return,
        }
        self.sound(Cue::Choose);
    }

    /// Left or right on a slider or a choice.
    fn adjust(&mut self, is_up: bool) {
        match self.kind().cloned() {
            Some(Kind::Slider(slider)) => self.slide(slider, slider.nudged(if is_up { 1.0 } else { -1.0 })),
            Some(Kind::Choice { options, chosen }) if options.len() > 1 => {
                let chosen = (chosen + if is_up { 1 } else { options.len() - 1 }) % options.len();
                let value = options[chosen].clone();
                self.change(Kind::Choice { options, chosen }, value);
                self.sound(Cue::Move);
            }
            _ => {}
        }
    }

    fn slide(&mut self, old: Slider, new: Slider) {
        if new.value != old.value {
            self.change(Kind::Slider(new), new.result());
            self.sound(Cue::Move);
        }
    }

    /// Does something to the focused field's text, and starts typing in it if need be.
    fn edit(&mut self, edit: &dyn Fn(&mut Line)) {
        let Some(Kind::Field { value, max_length, placeholder, submit }) = self.kind().cloned() else {
            return;
        };
        let (caret, before) = match &self.state.mode {
            Mode::Typing(caret, before) => (*caret, before.clone()),
            _ => (value.len(), value.clone()),
        };
        let mut line = Line::new(&value, caret, max_length);
        edit(&mut line);
        self.focus.into_iter().for_each(|place| self.layout.focus_on(self.state, place));
        (self.state.mode, self.state.user) = (Mode::Typing(line.caret, before), self.input.player);
        if *line.text != *value {
            let value: Arc<str> = line.text.into();
            self.change(
                Kind::Field { value: value.clone(), max_length, placeholder, submit },
                Value::Text(value),
            );
        }
    }
}
