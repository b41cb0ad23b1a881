//! Whose input a script's call asks about.

use std::rc::Rc;

use super::context::Context;
use crate::base::problem::{Problem, Result};
use crate::sim::input::{Actions, InputState, read_player};
use crate::value::Arg;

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
        self.known_actions.of(&self.config, &self.sim, player)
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
