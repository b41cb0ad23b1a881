//! This machine's input, from when it is given until a confirmed tick has it.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;
use std::sync::Arc;

use crate::base::limits::{ROOM_EVENTS_A_TICK, ROOM_INPUT_BYTES, ROOM_LEAD_TICKS};
use crate::online::packed::{pack, rounded, size_of_event};
use crate::online::protocol::{Generation, ToRelay};
use crate::online::seats::{Seats, is_setting};
use crate::sim::Saves;
use crate::sim::input::{Actions, Event, InputState};

/// Leaves room in a message for the rest of it.
pub const EVENT_BYTES: usize = ROOM_INPUT_BYTES - 1024;

/// One of this machine's players, as the room must be told of them on each new connection.
#[derive(Default)]
struct Player {
    name: Option<Arc<str>>,
    settings: Vec<Event>,
    held: InputState,
}

struct Sent {
    /// Among this connection's `Input` messages.
    number: u32,
    tick: u64,
    events: Vec<Event>,
    is_scripted: bool,
}

#[derive(Default)]
pub struct Input {
    /// By this machine's own numbers.
    players: BTreeMap<u8, Player>,
    /// A guest's.
    pub saves: Option<Arc<Saves>>,
    unsent: Vec<Event>,
    /// In the order of the ticks.
    script: VecDeque<(u64, Event)>,
    unconfirmed: Vec<Sent>,
    count: u32,
    /// Of the last events that were not scripted, which later ones must not overtake.
    last_tick: u64,
    /// Whether this connection has told the room of its players.
    is_introduced: bool,
    /// What each player held when the game stopped listening.
    before_pause: Option<BTreeMap<u8, InputState>>,
}

impl Input {
    pub fn give(&mut self, event: Event) {
        self.note(&event);
        if !self.is_introduced
            && !matches!(
                event.split().1,
                Event::Message(_) | Event::Menu(..) | Event::Set(..) | Event::Restart
            )
        {
            return;
        }
        // A step sees only where a pointer or a stick ended up.
        let is_motion = |(player, event): (u8, &Event)| match event {
            Event::Mouse(_) => Some((player, None)),
            Event::Axis(axis, _) => Some((player, Some(*axis))),
            _ => None,
        };
        let recent = self.unsent.iter_mut().rev().take_while(|earlier| is_motion(earlier.split()).is_some());
        match recent.into_iter().find(|earlier| is_motion(earlier.split()) == is_motion(event.split())) {
            Some(earlier) => *earlier = event,
            None => self.unsent.extend(self.with_saves(event)),
        }
    }

    /// As `give`, for an event from a real device. A stick is rounded, as it moves in every tick.
    pub fn give_from_device(&mut self, event: Event) {
        match event.split() {
            (_, inner) if self.before_pause.is_some() && inner.is_personal() && !is_setting(inner) => {
                self.note(&event)
            }
            (own, Event::Axis(axis, value)) => self.give(Event::of(own, Event::Axis(*axis, rounded(*value)))),
            _ => self.give(event),
        }
    }

    fn note(&mut self, event: &Event) {
        match event.split() {
            (own, Event::Join(_, name)) => {
                let player = self.players.entry(own).or_default();
                player.name = name.clone().or(player.name.take());
            }
            (own, Event::Leave(_)) => _ = self.players.remove(&own),
            (own, event) => {
                let Some(player) = self.players.get_mut(&own) else { return };
                player.settings.retain(|earlier| discriminant(earlier) != discriminant(event));
                player.settings.extend(is_setting(event).then(|| event.clone()));
                player.held.latch(std::slice::from_ref(event), &Actions::new());
            }
        }
    }

    /// A guest's player brings this machine's saves.
    fn with_saves(&self, event: Event) -> Vec<Event> {
        let saves = match event {
            Event::Join(own, _) => self.saves.clone().map(|saves| Event::of(own, Event::Saves(saves))),
            _ => None,
        };
        [event].into_iter().chain(saves).collect()
    }

    /// Players who joined with none, in a game that had no use for them, bring them now.
    pub fn set_saves(&mut self, saves: Arc<Saves>) {
        if self.saves.replace(saves.clone()).is_none() && self.is_introduced {
            self.unsent.extend(self.players.keys().map(|own| Event::of(*own, Event::Saves(saves.clone()))));
        }
    }

    pub fn schedule(&mut self, events: impl IntoIterator<Item = (u64, Event)>) {
        self.script.extend(events);
        self.script.make_contiguous().sort_by_key(|(tick, _)| *tick);
    }

    /// Tells a new connection's room who is here. It knows the rest of those who still have `seats`, and the game has
    /// their newest saves.
    pub fn introduce(&mut self, seats: &Seats) {
        if std::mem::replace(&mut self.is_introduced, true) {
            return;
        }
        let mut events = Vec::new();
        for (own, player) in &self.players {
            let join = Event::Join(*own, player.name.clone());
            events.extend(if seats.0.contains_key(own) { vec![join] } else { self.with_saves(join) });
            let rest =
                player.settings.iter().cloned().chain(InputState::default().events_to_match(&player.held));
            events.extend(rest.map(|event| Event::of(*own, event)));
        }
        self.unsent.splice(0..0, events);
    }

    /// The room's first world has these already, and they are all this machine's.
    pub fn adopt(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.note(event));
        self.introduce(&Seats::default());
    }

    /// In the host's own pause, as offline, the game hears nothing of what is pressed and let go again.
    pub fn set_listening(&mut self, is_listening: bool) {
        if !is_listening && self.before_pause.is_none() {
            self.before_pause =
                Some(self.players.iter().map(|(own, player)| (*own, player.held.clone())).collect());
        }
        let Some(before) = self.before_pause.take_if(|_| is_listening) else { return };
        for (own, player) in self.players.iter().filter(|_| self.is_introduced) {
            let changes = before.get(own).cloned().unwrap_or_default().events_to_match(&player.held);
            self.unsent.extend(changes.into_iter().map(|event| Event::of(*own, event)));
        }
    }

    /// What the room had yet to confirm is gone with the connection.
    pub fn lose_connection(&mut self) {
        let scripted = std::mem::take(&mut self.unconfirmed).into_iter().filter(|sent| sent.is_scripted);
        let again: Vec<_> =
            scripted.flat_map(|sent| sent.events.into_iter().map(move |it| (sent.tick, it))).collect();
        again.into_iter().rev().for_each(|event| self.script.push_front(event));
        self.unsent.clear();
        (self.count, self.last_tick, self.is_introduced) = (0, 0, false);
    }

    /// The room has gone to another tick, and has put all that was sent into its next.
    pub fn change_generation(&mut self) {
        self.unconfirmed.clear();
        self.last_tick = 0;
    }

    /// The messages for what has been given, which is to count from `tick`, and for what is scripted soon after.
    pub fn flush(&mut self, generation: Generation, tick: u64, confirmed: u64) -> Vec<ToRelay> {
        let mut messages = Vec::new();
        if !self.is_introduced {
            return messages;
        }
        let first = self.unconfirmed.len();
        for event in std::mem::take(&mut self.unsent) {
            self.last_tick = self.last_tick.max(tick);
            self.add(first, self.last_tick, event, false);
        }
        while let Some((tick, event)) =
            self.script.pop_front_if(|(tick, _)| *tick <= confirmed + ROOM_LEAD_TICKS)
        {
            self.note(&event);
            // Those of ticks that are past go together, as there may be thousands.
            self.with_saves(event)
                .into_iter()
                .for_each(|event| self.add(first, tick.max(confirmed + 1), event, true));
        }
        let message =
            |sent: &Sent| ToRelay::Input { generation, tick: sent.tick, events: pack(sent.events.clone()) };
        messages.extend(self.unconfirmed[first..].iter().map(message));
        messages
    }

    /// Those from `first` on are yet to be sent, so the last of them may take it.
    fn add(&mut self, first: usize, tick: u64, event: Event, is_scripted: bool) {
        let has_room = |sent: &Sent| {
            let bytes: usize = sent.events.iter().chain([&event]).map(size_of_event).sum();
            sent.events.len() < ROOM_EVENTS_A_TICK && bytes <= EVENT_BYTES
        };
        match self.unconfirmed[first..].last_mut() {
            Some(last) if (last.tick, last.is_scripted) == (tick, is_scripted) && has_room(last) => {
                last.events.push(event)
            }
            _ => {
                self.unconfirmed.push(Sent { number: self.count, tick, events: vec![event], is_scripted });
                self.count += 1;
            }
        }
    }

    /// Takes out the events that the room has put in `tick`, when it had `received` that many messages.
    pub fn confirm(&mut self, tick: u64, received: u32) -> Vec<Event> {
        let taken = self.unconfirmed.extract_if(.., |sent| sent.number < received && sent.tick <= tick);
        taken.flat_map(|sent| sent.events).collect()
    }

    /// What this machine expects to add to `tick`. What is overdue is expected in the first that is not `confirmed`.
    pub fn expected(&self, tick: u64, confirmed: u64, seats: &Seats, has_players: bool) -> Vec<Event> {
        let due = self.unconfirmed.iter().filter(|sent| sent.tick.max(confirmed + 1) == tick);
        let events = due.flat_map(|sent| &sent.events).filter(|event| !is_setting(event.split().1));
        events.filter_map(|event| seats.translate(event, has_players)).collect()
    }
}
