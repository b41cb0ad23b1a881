//! The actions in force for each player.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::config::Config;
use crate::sim::bindings::Bindings;
use crate::sim::input::Actions;
use crate::sim::{CopyOnWrite, SimState};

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

impl KnownActions {
    pub fn of(&mut self, config: &Config, sim: &SimState, player: u8) -> Rc<Actions> {
        let (keyboard, own) = (sim.players.keyboard(player), sim.players.bindings.get(&player));
        if let Some(known) = self.0.get(&player)
            && known.common.is_shared_with(&sim.bindings)
            && (known.keyboard, known.own.as_ref()) == (keyboard, own)
        {
            return known.actions.clone();
        }
        let actions = Rc::new(in_force(config, sim, player, keyboard));
        let known =
            Known { actions: actions.clone(), keyboard, common: sim.bindings.clone(), own: own.cloned() };
        self.0.insert(player, known);
        actions
    }
}
