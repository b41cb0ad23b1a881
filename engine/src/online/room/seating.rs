//! Who sits where, and the events of the next tick.
//!
//! It knows who is really there and what they hold, and what the game has been told of that. Whatever makes the two
//! differ, from a dropped connection to a rewind, `catch_up` says what mends it.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::Arc;

use crate::base::limits::{MIB, PLAYERS, ROOM_EVENTS_A_TICK};
use crate::online::packed::size_of_event;
use crate::online::seats::{Seats, is_setting};
use crate::sim::input::{Actions, Axis, Button, Event, InputState};

pub type MachineId = u32;
/// A machine, and its own number for one of its players.
type Who = (MachineId, u8);

/// The machine that opened the room.
pub const HOST: MachineId = 0;

/// Of players' input in one tick, which must fit a message however long the room was held before it.
const TICK_BYTES: usize = 4 * MIB;

#[derive(Default)]
struct Person {
    number: Option<u8>,
    /// The tick after which they got it.
    since: u64,
    name: Option<Arc<str>>,
    settings: Vec<Event>,
    /// Of the largest, which is kept since a relay asks after every message.
    settings_bytes: usize,
    /// With their machine's pad numbers.
    held: InputState,
}

#[derive(Default)]
pub struct Seating {
    /// `config.players`. Without it, a seat is a pad, and all share the rest of the input.
    players: Option<u8>,
    people: BTreeMap<Who, Person>,
    /// The numbers of those who have been away too long, which they get again if they can.
    former: BTreeMap<Who, u8>,
    away: BTreeSet<MachineId>,
    /// What the game has of each player that it has, once `next` has run.
    told: BTreeMap<u8, InputState>,
    /// The last that was confirmed.
    tick: u64,
    next: Vec<Event>,
    next_bytes: usize,
    /// How many of those each machine has caused.
    counts: BTreeMap<MachineId, usize>,
    /// In the next tick. Nobody else gets one until it is over, so that each save has one machine to go to.
    vacated: Vec<u8>,
    /// Machines that have just asked for their first seat, and found none.
    pub unseated: BTreeSet<MachineId>,
    is_listening: bool,
    is_behind: bool,
    has_changed: bool,
}

fn take(input: &mut InputState, event: &Event) {
    input.latch(std::slice::from_ref(event), &Actions::new());
}

impl Seating {
    /// The room goes on from the world at `tick`, which has been told `input`. All who are in the first are the host's.
    pub fn start(&mut self, tick: u64, players: Option<u8>, input: Vec<Event>, is_first: bool) {
        if players.is_some() != self.players.is_some() {
            self.people.retain(|(_, own), _| *own == 1);
            self.next.clear();
        }
        // In another tick's world, who must join or leave is worked out afresh.
        self.next.retain(|event| tick == self.tick || !matches!(event, Event::Join(..) | Event::Leave(_)));
        (self.tick, self.players, self.has_changed) = (tick, players, true);
        self.told = players.is_none().then(|| (1, InputState::default())).into_iter().collect();
        let waiting = std::mem::take(&mut self.next);
        input.into_iter().for_each(|event| self.tell(event));
        (self.next, self.next_bytes) = Default::default();
        for (number, held) in self.told.iter().filter(|_| is_first) {
            let person = Person { number: Some(*number), held: held.clone(), ..Person::default() };
            self.people.insert((HOST, *number), person);
        }
        // Before step 1 nobody is present yet, and a guest must not get to be player 1 first.
        if is_first && tick == 0 {
            self.people.entry((HOST, 1)).or_default().number = Some(1);
        }
        waiting.into_iter().for_each(|event| self.tell(event));

        let mut replaced = Vec::new();
        for person in self.people.values_mut() {
            person.number.take_if(|number| *number > players.unwrap_or(PLAYERS));
            if person.since > tick {
                replaced.extend(person.number);
                person.since = tick;
            }
        }
        // Whoever had that number then is not who has it now.
        for number in replaced.into_iter().filter(|_| players.is_some()) {
            self.tell(Event::Leave(number));
        }
        self.catch_up();
    }

    pub fn apply(&mut self, machine: MachineId, event: Event) {
        let ((own, inner), before) = (event.split(), self.next.len());
        match inner {
            Event::Set(..) | Event::Restart => self.tell(event),
            Event::Join(_, name) => self.join((machine, own), name.clone()),
            Event::Leave(_) => {
                self.vacate(|who| *who == (machine, own));
                self.people.remove(&(machine, own));
            }
            _ => self.take_input((machine, own), &event),
        }
        *self.counts.entry(machine).or_default() += self.next.len() - before;
    }

    fn join(&mut self, who: Who, name: Option<Arc<str>>) {
        let person = self.people.entry(who).or_default();
        let is_named = person.name.is_none() && name.is_some();
        person.name = person.name.take().or(name.clone());
        match person.number {
            Some(number) if is_named && self.players.is_some() => self.tell(Event::Join(number, name)),
            Some(_) => {}
            None => self.sit(who),
        }
        self.unseated.extend((who.1 == 1 && self.seats_of(who.0).0.is_empty()).then_some(who.0));
    }

    fn take_input(&mut self, who @ (machine, _): Who, event: &Event) {
        let Some(person) = self.people.get_mut(&who) else { return };
        let (inner, is_seated) = (event.split().1, person.number.is_some());
        match inner {
            // The host's players have the host's saves.
            Event::Saves(_) if machine == HOST => return,
            _ if is_setting(inner) => {
                person.settings.retain(|earlier| discriminant(earlier) != discriminant(inner));
                person.settings.push(inner.clone());
                person.settings_bytes = person.settings_bytes.max(size_of_event(inner));
            }
            _ => take(&mut person.held, inner),
        }
        match inner {
            // One who found the room full gets a seat that has come free.
            Event::Down(_) if !is_seated => return self.sit(who),
            Event::Down(Button::Pad(pad, _)) | Event::Axis(Axis(pad, _), _)
                if is_seated && self.players.is_none() =>
            {
                self.join((machine, *pad), None)
            }
            _ => {}
        }
        // Before step 1 and in its own pause, a script or a driver means each event for the next step.
        let is_wanted = self.is_listening || is_setting(inner) || machine == HOST || self.tick == 0;
        let has_room = self.counts.get(&machine).is_none_or(|count| *count < ROOM_EVENTS_A_TICK);
        if !is_wanted || !has_room || self.next_bytes > TICK_BYTES {
            self.is_behind = true;
            return;
        }
        match self.seats_of(machine).translate(event, self.players.is_some()) {
            Some(Event::Up(button))
                if self.players.is_none() && self.really_held(1).held().contains(&button) => {}
            Some(event) => self.tell(event),
            None => {}
        }
    }

    fn sit(&mut self, who: Who) {
        let most = self.players.unwrap_or(PLAYERS);
        let is_free = |number: &u8| {
            *number <= most
                && !self.vacated.contains(number)
                && self.players().all(|(_, taken)| taken != *number)
        };
        let number = self.former.get(&who).copied().into_iter().chain(1..=most).find(is_free);
        if let Some(person) = self.people.get_mut(&who).filter(|_| number.is_some()) {
            (person.number, person.since, self.has_changed) = (number, self.tick, true);
            self.former.remove(&who);
            self.catch_up();
        }
    }

    fn vacate(&mut self, is_leaving: impl Fn(&Who) -> bool) {
        for (_, person) in self.people.iter_mut().filter(|(who, _)| is_leaving(who)) {
            self.vacated.extend(person.number.take());
        }
        self.has_changed = true;
        self.catch_up();
    }

    /// While it is, the game is told that its players hold nothing.
    pub fn set_away(&mut self, machine: MachineId, is_away: bool) {
        match is_away {
            true => self.away.insert(machine),
            false => self.away.remove(&machine),
        };
        self.catch_up();
    }

    /// Its connection has ended. If it comes back, it says again what its players hold.
    pub fn let_go(&mut self, machine: MachineId) {
        for (_, person) in self.people.iter_mut().filter(|((own, _), _)| *own == machine) {
            person.held = person.held.idle();
        }
        self.catch_up();
    }

    /// Its players leave, but it may come back.
    pub fn unseat(&mut self, machine: MachineId) {
        self.former
            .extend(self.seats_of(machine).0.into_iter().map(|(own, number)| ((machine, own), number)));
        self.vacate(|(own, _)| *own == machine);
        self.people.retain(|(own, _), _| *own != machine);
    }

    pub fn forget(&mut self, machine: MachineId) {
        self.unseat(machine);
        self.former.retain(|(own, _), _| *own != machine);
        self.away.remove(&machine);
    }

    /// In a pause, as offline, the game hears nothing of what is pressed and let go again.
    pub fn set_listening(&mut self, is_listening: bool) {
        self.is_listening = is_listening;
        if is_listening {
            self.catch_up();
        }
    }

    pub fn rebuild(&mut self) {
        if !self.next.contains(&Event::Rebuild) {
            self.next.push(Event::Rebuild);
        }
    }

    /// Adds the events that make what the game has been told true.
    pub fn catch_up(&mut self) {
        self.is_behind = false;
        if self.players.is_some() {
            let has_left = |number: &u8| self.players().all(|(_, seated)| seated != *number);
            let leaves = self.told.keys().copied().filter(has_left).map(Event::Leave);
            let joins = self.people.iter().flat_map(|(who, person)| self.introduction(*who, person));
            leaves.chain(joins).collect::<Vec<_>>().into_iter().for_each(|event| self.tell(event));
        }
        let differences = self.told.iter().flat_map(|(number, told)| {
            told.events_to_match(&self.really_held(*number))
                .into_iter()
                .map(|event| Event::of(*number, event))
        });
        differences.collect::<Vec<_>>().into_iter().for_each(|event| self.tell(event));
    }

    /// Nothing unless they have a seat that the game does not know of.
    fn introduction(&self, (machine, _): Who, person: &Person) -> Vec<Event> {
        let Some(number) = person.number.filter(|number| !self.told.contains_key(number)) else {
            return Vec::new();
        };
        // A guest who has sent none must still not reach the host's saves.
        let no_saves = (machine != HOST).then(|| Event::Saves(Arc::default()));
        let events = [Event::Join(number, person.name.clone())].into_iter().chain(no_saves);
        events.chain(person.settings.iter().cloned()).map(|event| Event::of(number, event)).collect()
    }

    fn really_held(&self, number: u8) -> InputState {
        let mut held = self.told.get(&number).map(InputState::idle).unwrap_or_default();
        for ((machine, _), person) in
            self.people.iter().filter(|((machine, _), _)| !self.away.contains(machine))
        {
            if self.players.is_some() && person.number == Some(number) {
                return person.held.clone();
            }
            if self.players.is_none() {
                let (seats, events) =
                    (self.seats_of(*machine), person.held.idle().events_to_match(&person.held));
                let pointer = held.mouse;
                events
                    .iter()
                    .filter_map(|event| seats.translate(event, false))
                    .for_each(|it| take(&mut held, &it));
                held.mouse = pointer;
            }
        }
        held
    }

    fn tell(&mut self, event: Event) {
        match event.split() {
            (_, Event::Set(..) | Event::Restart | Event::Rebuild) => {}
            (number, Event::Join(..)) => _ = self.told.entry(number).or_default(),
            (number, Event::Leave(_)) => _ = self.told.remove(&number),
            (number, inner) => self.told.get_mut(&number).into_iter().for_each(|told| take(told, inner)),
        }
        self.next_bytes += size_of_event(&event);
        self.next.push(event);
    }

    pub fn take_tick(&mut self) -> Vec<Event> {
        if self.is_behind {
            self.catch_up();
        }
        (self.tick, self.next_bytes) = (self.tick + 1, 0);
        self.counts.clear();
        self.vacated.clear();
        std::mem::take(&mut self.next)
    }

    /// Whether any machine's seats may have changed since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn seats_of(&self, machine: MachineId) -> Seats {
        let own = self.people.range((machine, 0)..=(machine, u8::MAX));
        Seats(own.filter_map(|((_, own), person)| Some((*own, person.number?))).collect())
    }

    /// Each seat that is taken, with its machine.
    pub fn players(&self) -> impl Iterator<Item = (MachineId, u8)> {
        self.people.iter().filter_map(|((machine, _), person)| Some((*machine, person.number?)))
    }

    /// Of players, or of machines in a game that has none.
    pub fn count(&self) -> u8 {
        let counts = |((_, own), person): &(&Who, &Person)| {
            person.number.is_some() && (self.players.is_some() || *own == 1)
        };
        self.people.iter().filter(counts).count() as u8
    }

    /// Whether a machine has gone on adding to the next tick, as by joining and leaving in a pause.
    pub fn is_swamped(&self, machine: MachineId) -> bool {
        self.counts.get(&machine).is_some_and(|count| *count > 2 * ROOM_EVENTS_A_TICK)
    }

    pub fn bytes(&self) -> usize {
        let people = self.people.values().map(|person| size_of::<Person>() + person.settings_bytes);
        self.next_bytes + people.sum::<usize>()
    }
}
