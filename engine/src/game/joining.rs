//! A step's input in a game with `config.players`.
//!
//! The events between one join or leave and the next are taken in together, and then their handlers run. So in any
//! handler, `players.list()` is exactly those for whom `on_join` has run and `on_leave` has not.

use super::GameCode;
use super::outbox::Effect;
use crate::base::fault::Fault;
use crate::sim::input::{Event, InputState, Notice};
use crate::sim::players::{Player, Presence};

/// Is given each call that is owed to a handler, with its player.
pub(super) type Notify<'a> = dyn FnMut(Notice, u8) -> Result<(), Fault> + 'a;

pub(super) struct PlayersInput<'a> {
    game: &'a GameCode,
    most: u8,
    notify: &'a mut Notify<'a>,
    /// Those who joined in this step, and so have had its `saves` already.
    newcomers: Vec<u8>,
}

/// A player's events, until they leave.
fn events_of(player: u8, events: &[Event]) -> impl Iterator<Item = &Event> {
    let own = events.iter().map(Event::split).filter(move |(owner, _)| *owner == player);
    own.map(|(_, event)| event).take_while(|event| !matches!(event, Event::Leave(_)))
}

impl<'a> PlayersInput<'a> {
    pub fn new(game: &'a GameCode, most: u8, notify: &'a mut Notify<'a>) -> Self {
        Self { game, most, notify, newcomers: Vec::new() }
    }

    pub fn take(mut self, mut events: &[Event]) -> Result<(), Fault> {
        self.admit_those_waiting(events)?;
        while let Some(first) = events.first() {
            let mut taken = 1;
            match *first {
                Event::Join(player, _) if player > self.most => self.refuse(player),
                Event::Join(player, _) if !self.is_present(player) => self.join(player, events)?,
                Event::Leave(player) => self.leave(player)?,
                _ => {
                    let is_change = |event: &Event| matches!(event, Event::Join(..) | Event::Leave(_));
                    taken += events[1..].iter().take_while(|event| !is_change(event)).count();
                    for (notice, player) in self.latch(&events[..taken]) {
                        (self.notify)(notice, player)?;
                    }
                }
            }
            events = &events[taken..];
        }
        Ok(())
    }

    fn is_present(&self, player: u8) -> bool {
        self.game.context().sim.players.is_present(player)
    }

    /// In a world's first step, all who are there or arrive in it join in rising order, before any other input.
    fn admit_those_waiting(&mut self, events: &[Event]) -> Result<(), Fault> {
        let (waiting, excess): (Vec<u8>, Vec<u8>) = {
            let sim = &mut self.game.context().sim;
            if !sim.players.has_begun {
                // A reload may have added `config.players` while keys were held.
                let mut input = InputState::clone(&sim.input);
                input.begin_step();
                sim.input = input.idle().into();
                sim.players.has_begun = true;
                sim.players.all.insert(1, Player::new(input));
            }
            let excess = sim.players.present().filter(|player| *player > self.most);
            (sim.players.with(Presence::Waiting).collect(), excess.collect())
        };
        // A reload has lowered `config.players`.
        for player in excess {
            self.leave(player)?;
        }
        for player in (1..=self.most).filter(|_| !waiting.is_empty()) {
            let arrives = || events_of(player, events).any(|event| matches!(event, Event::Join(..)));
            if waiting.contains(&player) || (!self.is_present(player) && arrives()) {
                self.join(player, events)?;
            }
        }
        Ok(())
    }

    /// `events` are the rest of the step's, in which `on_join` needs their name, keyboard and saves.
    fn join(&mut self, number: u8, events: &[Event]) -> Result<(), Fault> {
        {
            let mut context = self.game.context();
            let known = context.sim.players.all.remove(&number);
            if known.as_ref().is_some_and(|player| player.presence == Presence::Left) {
                // They would reach the newcomer's machine.
                let is_theirs = |effect: &Effect| matches!(effect, Effect::Save { player, .. } if *player == Some(number));
                context.outbox.effects.retain(|effect| !is_theirs(effect));
            }
            let waiting = known.filter(|player| player.presence == Presence::Waiting);
            let mut player = waiting.unwrap_or_else(|| Player::new(InputState::default()));
            events_of(number, events).for_each(|event| player.describe(event));
            player.presence = Presence::Joined;
            context.sim.players.all.insert(number, player);
        }
        self.newcomers.push(number);
        (self.notify)(Notice::Join, number)
    }

    fn leave(&mut self, number: u8) -> Result<(), Fault> {
        if !self.is_present(number) {
            return Ok(());
        }
        let actions = self.game.context().actions_of(number);
        let presence = self.game.context().sim.players.all.get_mut(&number).map(|player| {
            for event in player.input.events_to_match(&player.input.idle()) {
                player.input.take(&event, &actions, &mut Vec::new());
            }
            player.input.note_times(0.0);
            std::mem::replace(&mut player.presence, Presence::Left)
        });
        if presence == Some(Presence::Joined) {
            (self.notify)(Notice::Leave, number)?;
        }
        let sim = &mut self.game.context().sim;
        sim.players.bindings.remove(&number);
        sim.cameras.0.remove(&number);
        Ok(())
    }

    fn refuse(&self, player: u8) {
        self.game.context().outbox.push(Effect::Warning(format!(
            "warning: `join {player}` does nothing, as `config.players` is {}",
            self.most
        )));
    }

    fn latch(&self, events: &[Event]) -> Vec<(Notice, u8)> {
        let context = &mut *self.game.context();
        let (now, mut all) = (context.sim.clock.run_seconds(), Vec::new());
        for (number, event) in events.iter().map(Event::split) {
            let is_known = matches!(event, Event::Saves(_)) && self.newcomers.contains(&number);
            let is_theirs = event.is_personal() || matches!(event, Event::Join(..));
            if is_known || !is_theirs || !context.sim.players.is_present(number) {
                continue;
            }
            let (actions, sim) = (context.actions_of(number), &mut context.sim);
            let Some(player) = sim.players.all.get_mut(&number) else { continue };
            let (pointer, mut notices) = (player.input.mouse, Vec::new());
            player.describe(event);
            player.take_input(event, &actions, &mut notices);
            player.input.note_times(now);
            // With no player, `input.mouse` is the pointer that moved last.
            if player.input.mouse != pointer {
                sim.input.mouse = player.input.mouse;
            }
            all.extend(notices.into_iter().map(|notice| (notice, number)));
        }
        all
    }
}
