//! A binding that is waiting for an input, or for whether to swap one.

use super::Update;
use crate::base::math::Vec2;
use crate::sim::input::Button;
use crate::sim::menus::{MenuState, Mode};
use crate::ui::binding::{Rebinding, clash, listening};
use crate::ui::item::Kind;
use crate::ui::keys::Command;
use crate::ui::layout::{Layout, contains};
use crate::ui::pointer::CLICK;
use crate::ui::theme::Cue;
use crate::value::Value;

impl Update<'_> {
    fn rebinding(&self, pressed: Button) -> Option<Rebinding> {
        let Kind::Binding(action) = self.kind()? else { return None };
        Some(Rebinding::new(self.layout, self.input.actions, action, pressed))
    }

    pub(super) fn hear(&mut self, button: Button) {
        match button {
            Button::Key("escape") | Button::Pad(_, "start") => self.cancel(),
            // Where it lands decides.
            CLICK => {}
            _ => self.offer(button),
        }
    }

    fn offer(&mut self, button: Button) {
        let will_do = |rebinding: &Rebinding| !self.layout.menu.only_swaps || rebinding.is_a_swap();
        let Some(rebinding) = self.rebinding(button).filter(will_do) else { return };
        if !rebinding.others.is_empty() {
            self.state.mode = Mode::Clash(button, false);
            self.sound(Cue::Move);
        } else {
            self.bind(button);
        }
    }

    fn bind(&mut self, button: Button) {
        self.state.mode = Mode::Browsing;
        let (Some(rebinding), Some(item)) = (self.rebinding(button), self.item()) else { return };
        let inputs = rebinding.inputs(&rebinding.action, self.input.actions);
        self.end_with(item.id.clone(), Value::list(inputs.into_iter().map(String::from)), Cue::Choose);
        self.outcome.rebinding = Some(rebinding);
    }

    fn cancel(&mut self) {
        (self.state.mode, self.is_over) = (Mode::Browsing, true);
        self.sound(Cue::Back);
    }

    pub(super) fn answer_by_key(
        &mut self,
        button: Button,
        command: Option<Command>,
        taken: Button,
        is_on_cancel: bool,
    ) {
        match command {
            Some(Command::Back) => self.cancel(),
            Some(Command::Choose) if is_on_cancel => self.cancel(),
            Some(Command::Choose) => self.bind(taken),
            _ if matches!(button, Button::Pad(_, "start")) => self.cancel(),
            Some(Command::Go(_) | Command::Next(_)) => {
                self.state.mode = Mode::Clash(taken, !is_on_cancel);
                self.sound(Cue::Move);
            }
            _ => {}
        }
    }

    /// A click on the question itself is the mouse's button as an answer. One beside the prompt cancels.
    pub(super) fn answer_by_pointer(&mut self, at: Vec2, is_mouse: bool) {
        let taken = if let Mode::Clash(taken, _) = self.state.mode { Some(taken) } else { None };
        let prompt = match (taken.and_then(|taken| self.rebinding(taken)), self.item()) {
            (Some(rebinding), _) => clash(self.layout, &rebinding),
            (None, Some(item)) => listening(self.layout, item, self.input.actions),
            (None, None) => return,
        };
        let prompt = Layout::of(&prompt, self.layout.view);
        let hit = prompt.cell_at(&MenuState::default(), at);
        match taken {
            _ if !contains(prompt.panel, at) || (hit.is_some() && hit == prompt.find("cancel")) => {
                self.cancel()
            }
            Some(taken) if hit.is_some() => self.bind(taken),
            None if is_mouse => self.offer(CLICK),
            _ => {}
        }
    }
}
