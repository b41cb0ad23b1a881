//! The actions in force for each player, and whose input a call asks about.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::config::Config;
use super::context::Context;
use crate::base::problem::{Problem, Result};
use crate::sim::bindings::Bindings;
use crate::sim::input::{Actions, InputState, read_player};
use crate::sim::{CopyOnWrite, SimState};
use crate::value::Arg;

/// A player's own bindings, over those for everyone, over their keyboard's map.
pub(super) fn in_force(config: &Config, sim: &SimState, player: u8, keyboard: u8) -> Actions {
    let common = sim.bindings.over(config.actions_on(keyboard));
    sim.players.bindings.get(&player).map(|own| own.over(&common)).unwrap_or(common)
}

/// Each player's actions, with what they were made from.
#[derive(Default)]
pub(super) struct KnownActions(BTreeMap<u8, Known>);

struct Known {
    actions: Rc<Actions>,
    keyboard: u8,
    common: CopyOnWrite<Bindings>,
    own: Option<Bindings>,
}

impl Context {
    /// A `player` argument. In a game without `config.players`, player 1 is anyone.
    pub fn player(&self, arg: Arg<'_>) -> Result<Option<u8>> {
        if arg.is_nil() {
            return Ok(None);
        }
        self.check_configured()?;
        match (read_player(arg)?, self.config.players) {
            (player, Some(_)) => Ok(Some(player)),
            (1, None) => Ok(None),
            (player, None) => {
                Err(Problem::new(format!("there is no player {player}, as the game has only one"))
                    .hint("say how many it takes in `config`, as in `players = 4`"))
            }
        }
    }

    pub fn actions_of(&mut self, player: u8) -> Rc<Actions> {
        let sim = &self.sim;
        let (keyboard, own) = (sim.players.keyboard(player), sim.players.bindings.get(&player));
        if let Some(known) = self.known_actions.0.get(&player)
            && known.common.is_shared_with(&sim.bindings)
            && (known.keyboard, known.own.as_ref()) == (keyboard, own)
        {
            return known.actions.clone();
        }
        let actions = Rc::new(in_force(&self.config, sim, player, keyboard));
        let known =
            Known { actions: actions.clone(), keyboard, common: sim.bindings.clone(), own: own.cloned() };
        self.known_actions.0.insert(player, known);
        actions
    }

    /// Asks about one player's input. With no player it asks about each one's, and `combine`s the answers.
    pub fn ask_input<T>(
        &mut self,
        player: Option<u8>,
        ask: impl Fn(&InputState, &Actions) -> Result<T>,
        combine: impl Fn(T, T) -> T,
    ) -> Result<T> {
        let after = |context: &Self, last: u8| {
            let later = context.sim.players.all.keys().find(|number| **number > last);
            later.copied().filter(|_| player.is_none())
        };
        let Some(mut number) = player.or_else(|| after(self, 0)) else {
            let (input, actions) = self.input();
            return ask(input, actions);
        };
        let ask = |context: &mut Self, number| {
            let actions = context.actions_of(number);
            ask(context.sim.input_of(number), &actions)
        };
        let mut answer = ask(self, number)?;
        while let Some(next) = after(self, number) {
            (number, answer) = (next, combine(answer, ask(self, next)?));
        }
        Ok(answer)
    }
}
