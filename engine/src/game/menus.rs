//! A script's menus: whose input they take, and what they do to the rest of the state.

use std::rc::Rc;

use super::context::Context;
use super::sound::{Playable, SoundOptions};
use crate::assets::Assets;
use crate::base::problem::Result;
use crate::sim::input::{Actions, Labels};
use crate::sim::menus::{MenuState, Mode};
use crate::ui::{self, Cue, Input, Layout, Menu, Rebinding, Surroundings, Theme};
use crate::value::{Arg, Value};

/// Nothing where the theme has turned it off.
pub fn sound_of(theme: &Theme, cue: Cue, assets: &Assets) -> Result<Option<Playable>> {
    let read = |sound: Value| Playable::read(sound.as_arg(), assets);
    theme.sound(cue).map(read).transpose().map_err(|problem| problem.within("`sounds`"))
}

/// So that a wrong one shows at once, and not when it is first played.
pub(super) fn check_sounds(theme: &Theme, assets: &Assets) -> Result<()> {
    let given = [Cue::Move, Cue::Choose, Cue::Back].into_iter().filter(|cue| theme.has_own_sound(*cue));
    given.into_iter().try_for_each(|cue| sound_of(theme, cue, assets).map(drop))
}

impl Context {
    /// Reads a menu and lays it out, for `user`.
    pub fn with_menu<T>(
        &mut self,
        menu: Arg<'_>,
        user: impl FnOnce(&mut Self, &Layout<'_>) -> Result<T>,
    ) -> Result<T> {
        let (view, theme) = (self.view_size()?, self.loaded.theme.clone());
        let theme = theme.unwrap_or_else(|| Theme::new(view).into());
        let menu = Menu::read(menu, &theme, &self.assets, &self.config.actions)?;
        user(self, &Layout::of(&menu, view))
    }

    pub fn menu_state(&self, layout: &Layout<'_>) -> MenuState {
        self.sim.menus.0.get(&layout.menu.id).cloned().unwrap_or_default()
    }

    /// In a game without `config.players`, player 1 is anyone.
    fn actions_for(&mut self, player: u8) -> Rc<Actions> {
        if self.config.players.is_some() { self.actions_of(player) } else { self.input().1.clone().into() }
    }

    /// With no player it takes everyone's input. A step's input is taken once, however often this is called.
    pub fn update_menu(&mut self, layout: &Layout<'_>, player: Option<u8>) -> Result<Option<(Value, Value)>> {
        let (tick, now, dt) = (self.sim.tick, self.sim.clock.run_seconds(), self.sim.clock.dt());
        let mut state = self.menu_state(layout);
        let is_opening = state.heard == 0 || state.tick.saturating_add(1) < tick;
        if is_opening {
            check_sounds(layout.theme, &self.assets).map_err(|problem| problem.within("`theme`"))?;
            (state.opened, state.grab, state.glide, state.mode) = (now, None, 0.0, Mode::Browsing);
        }
        if std::mem::replace(&mut state.tick, tick) != tick {
            state.heard = 0;
        }
        // One who has left holds nothing.
        if self.config.players.is_some() && !self.sim.players.is_present(state.user) {
            (state.user, state.grab, state.mode) = (0, None, Mode::Browsing);
        }
        let everyone =
            || if self.config.players.is_some() { self.sim.players.present().collect() } else { vec![1] };
        let mut used = None;
        for player in player.map_or_else(everyone, |player| vec![player]) {
            let bit = 1 << (player - 1);
            let is_new = state.heard & bit == 0;
            state.heard |= bit;
            // The press that another menu took, and that opened this one, is not this one's too.
            if !is_new || used.is_some() || (is_opening && self.calls.has_used_a_menu) {
                continue;
            }
            let actions = self.actions_for(player);
            let input = Input { player, state: self.sim.input_of(player), actions: &actions, now, dt };
            let outcome = ui::update(layout, &mut state, input);
            outcome.rebinding.inspect(|rebinding| self.rebind(rebinding, player, &actions));
            if let Some(sound) =
                outcome.cue.map(|cue| sound_of(layout.theme, cue, &self.assets)).transpose()?.flatten()
            {
                self.play(sound, SoundOptions::default())?;
            }
            used = outcome.used;
        }
        self.calls.has_used_a_menu |= used.is_some();
        *self.sim.menus.state(&layout.menu.id) = state;
        Ok(used)
    }

    fn rebind(&mut self, rebinding: &Rebinding, player: u8, actions: &Actions) {
        let bindings = match self.config.players {
            Some(_) => self.sim.players.bindings.entry(player).or_default(),
            None => &mut *self.sim.bindings,
        };
        for action in rebinding.others.iter().chain([&rebinding.action]) {
            bindings.0.insert(action.clone(), rebinding.inputs(action, actions));
        }
    }

    /// On the screen, whatever the camera and the transform, since that is where the pointer is.
    pub fn draw_menu(&mut self, layout: &Layout<'_>) -> Result<()> {
        let state = self.menu_state(layout);
        let is_alone = state.heard.count_ones() == 1;
        let player = match self.sim.players.is_present(state.user) {
            _ if is_alone => state.heard.trailing_zeros() as u8 + 1,
            true => state.user,
            false => self.first_here().unwrap_or(1),
        };
        let (actions, labels) =
            (self.actions_for(player), self.labels_of(self.config.players.and(Some(player))));
        let around =
            Surroundings { actions: &actions, labels: &labels, seconds: self.sim.clock.run_seconds() };
        self.painter.push()?;
        self.painter.screen();
        let drawn = ui::paint(&mut self.painter, layout, &state, around);
        self.painter.pop().and(drawn)
    }

    /// Another machine's layout and pads are not known.
    pub fn labels_of(&self, player: Option<u8>) -> Rc<Labels> {
        let Some(player) = player else { return self.labels.clone() };
        let pad_in_use = self.sim.players.all.get(&player).and_then(|player| player.pad);
        let known = if self.here.has(player) { Labels::clone(&self.labels) } else { Labels::default() };
        Labels { pad_in_use, ..known }.into()
    }
}
