//! Who is playing, and what each of them has. A game without `config.players` leaves it empty.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::input::{Actions, Axis, Button, Event, InputState, Notice};
use super::part::{CopyOnWrite, Part, StepTime};
use super::{Saves, SimState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Present, but `on_join` is yet to run, as after a restart.
    Waiting,
    Joined,
    /// In this step. They are kept until it ends, for `on_leave` and for `input.released`.
    Left,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub presence: Presence,
    pub name: Option<Arc<str>>,
    pub input: InputState,
    /// Which of `config.keyboards` they use, from 1.
    pub keyboard: u8,
    /// The pad that they pressed last, unless they have pressed a key since.
    pub pad: Option<u8>,
    /// Their own machine's. Without them, they share the host's.
    pub saves: Option<Arc<Saves>>,
}

impl Player {
    pub fn new(input: InputState) -> Self {
        Self { presence: Presence::Waiting, name: None, input, keyboard: 1, pad: None, saves: None }
    }

    /// Takes in an event that says who they are, and ignores any other.
    pub fn describe(&mut self, event: &Event) {
        match event {
            Event::Join(_, Some(name)) => self.name = Some(name.clone()),
            Event::Keyboard(keyboard) => self.keyboard = *keyboard,
            Event::Saves(saves) => self.saves = Some(saves.clone()),
            _ => {}
        }
    }

    pub fn take_input(&mut self, event: &Event, actions: &Actions, notices: &mut Vec<Notice>) {
        self.pad = pad_in_use(self.pad, event);
        self.input.take(event, actions, notices);
    }
}

/// The pad that is in use after `event`, or nothing for the keyboard and mouse.
pub fn pad_in_use(before: Option<u8>, event: &Event) -> Option<u8> {
    match *event {
        Event::Down(Button::Pad(pad, _)) => Some(pad),
        Event::Axis(Axis(pad, _), value) if value.abs() > 0.5 => Some(pad),
        Event::Down(_) => None,
        _ => before,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Players {
    /// Whether the step in which player 1 joins by themselves has come.
    pub has_begun: bool,
    pub all: BTreeMap<u8, Player>,
    /// Apart from the players, since `init` may bind for one who is yet to join.
    pub bindings: BTreeMap<u8, Bindings>,
}

impl Players {
    /// In rising order, with those for whom `on_join` is yet to run after a restart.
    pub fn present(&self) -> impl Iterator<Item = u8> {
        self.all.iter().filter(|(_, player)| player.presence != Presence::Left).map(|(number, _)| *number)
    }

    pub fn with(&self, presence: Presence) -> impl Iterator<Item = u8> {
        self.all.iter().filter(move |(_, player)| player.presence == presence).map(|(number, _)| *number)
    }

    pub fn is_present(&self, number: u8) -> bool {
        self.all.get(&number).is_some_and(|player| player.presence != Presence::Left)
    }

    pub fn name(&self, number: u8) -> Arc<str> {
        let given = self.all.get(&number).and_then(|player| player.name.clone());
        given.unwrap_or_else(|| format!("Player {number}").into())
    }

    pub fn keyboard(&self, number: u8) -> u8 {
        self.all.get(&number).map_or(1, |player| player.keyboard)
    }
}

impl SimState {
    /// What a player holds. In a game without `config.players`, it is the one common input.
    pub fn input_of(&self, player: u8) -> &InputState {
        static IDLE: LazyLock<InputState> = LazyLock::new(InputState::default);
        match self.players.all.get(&player) {
            Some(player) => &player.input,
            None if self.players.has_begun => &IDLE,
            None => &self.input,
        }
    }

    /// The saves on a player's machine, or the host's. One who is absent has none.
    pub fn saves_of(&self, player: Option<u8>) -> Option<&Saves> {
        match player.filter(|_| self.players.has_begun) {
            Some(player) => Some(self.players.all.get(&player)?.saves.as_deref().unwrap_or(&self.saves)),
            None => Some(&self.saves),
        }
    }

    /// For a reload that takes `config.players` out.
    pub fn forget_players(&mut self) {
        self.input = self.input_of(1).clone().into();
        (self.players, self.cameras) = Default::default();
    }
}

impl Part for Players {
    const DESCRIPTION: &str = "the players";

    #[inline]
    fn begin_step(players: &mut CopyOnWrite<Self>, _: StepTime) {
        let is_settled = |player: &Player| player.presence != Presence::Left && player.input.is_settled();
        if players.has_begun && !players.all.values().all(is_settled) {
            players.all.retain(|_, player| player.presence != Presence::Left);
            players.all.values_mut().for_each(|player| player.input.begin_step());
        }
    }

    /// They keep all that they have, and join the new world in the next step.
    fn restart(players: &mut CopyOnWrite<Self>, _: f64) {
        for player in players.all.values_mut().filter(|player| player.presence == Presence::Joined) {
            player.presence = Presence::Waiting;
        }
    }

    fn weigh(&self, kept: &Self) -> usize {
        let weigh = |(number, player): (&u8, &Player)| {
            let old = kept.all.get(number).and_then(|player| player.saves.as_ref());
            let saves = match (&player.saves, old) {
                (Some(new), Some(old)) if Arc::ptr_eq(new, old) => 0,
                (Some(new), Some(old)) => new.weigh(old),
                (Some(new), None) => new.weigh(&Saves::new()),
                (None, _) => 0,
            };
            size_of::<Player>() + saves
        };
        self.all.iter().map(weigh).sum()
    }

    fn is_unused(&self) -> bool {
        *self == Self::default()
    }
}
