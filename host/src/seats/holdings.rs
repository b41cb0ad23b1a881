//! Who is there and what they hold, as some events have left it, and the events that make one such state another.

use std::collections::{BTreeMap, BTreeSet};

use gamehost_engine::base::sort;
use gamehost_engine::sim::SimState;
use gamehost_engine::sim::input::{Actions, Event, InputState};

#[derive(Clone, Debug, PartialEq)]
struct Holding {
    input: InputState,
    keyboard: u8,
}

impl Default for Holding {
    fn default() -> Self {
        Self { input: InputState::default(), keyboard: 1 }
    }
}

/// By player. The default has nobody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings(BTreeMap<u8, Holding>);

impl Holdings {
    /// As a game starts: player 1, who holds nothing.
    pub fn first_player() -> Self {
        Self([(1, Holding::default())].into())
    }

    /// As a game has them.
    pub fn of(sim: &SimState) -> Self {
        let players = sim.players.present().chain((!sim.players.has_begun).then_some(1));
        let holding =
            |player| Holding { input: sim.input_of(player).clone(), keyboard: sim.players.keyboard(player) };
        Self(sort::tree(players.map(|player| (player, holding(player)))))
    }

    pub fn players(&self) -> impl Iterator<Item = u8> {
        self.0.keys().copied()
    }

    pub fn input(&self, player: u8) -> Option<&InputState> {
        self.0.get(&player).map(|holding| &holding.input)
    }

    /// Takes in an event as a game with `config.players` would.
    pub fn apply(&mut self, event: &Event) {
        match event.split() {
            (player, Event::Join(..)) => _ = self.0.entry(player).or_default(),
            (player, Event::Leave(_)) => _ = self.0.remove(&player),
            (player, event) => match (self.0.get_mut(&player), event) {
                (Some(holding), Event::Keyboard(keyboard)) => holding.keyboard = *keyboard,
                (Some(holding), event) => {
                    _ = holding.input.latch(std::slice::from_ref(event), &Actions::new())
                }
                (None, _) => {}
            },
        }
    }

    /// The same players, holding nothing.
    #[must_use]
    pub fn idle(&self) -> Self {
        let idle = |holding: &Holding| Holding { input: holding.input.idle(), keyboard: holding.keyboard };
        Self(sort::tree(self.0.iter().map(|(player, holding)| (*player, idle(holding)))))
    }

    #[must_use]
    pub fn without(mut self, players: &BTreeSet<u8>) -> Self {
        self.0.retain(|player, _| !players.contains(player));
        self
    }

    /// Adds `other`'s players, and what they hold.
    pub fn add(&mut self, other: &Self) {
        for event in Self::default().events_to_match(other) {
            self.apply(&event);
        }
    }

    pub fn events_to_match(&self, real: &Self) -> Vec<Event> {
        let mut events: Vec<_> =
            self.players().filter(|player| !real.0.contains_key(player)).map(Event::Leave).collect();
        let newcomer = Holding::default();
        for (&player, theirs) in &real.0 {
            events.extend((!self.0.contains_key(&player)).then_some(Event::Join(player, None)));
            let ours = self.0.get(&player).unwrap_or(&newcomer);
            let keyboard = (ours.keyboard != theirs.keyboard).then_some(Event::Keyboard(theirs.keyboard));
            let own = keyboard.into_iter().chain(ours.input.events_to_match(&theirs.input));
            events.extend(own.map(|event| Event::of(player, event)));
        }
        events
    }
}
