//! A room, as its relay sees it: machines, their input in one order, and a clock. It runs no game.

mod checksums;
mod machine;
mod messages;
mod pace;
mod seating;
mod worlds;

use std::collections::BTreeMap;

use checksums::Checksums;
use machine::{Machine, Stage};
use seating::{HOST, MachineId, Seating};
use worlds::Worlds;

use super::protocol::{Clock, Generation, Hello, Hold, ToMachine};
use super::refusal::Refusal;
use crate::base::limits::{ROOM_MACHINES, ROOM_SEAT_SECONDS, ROOM_SILENT_SECONDS};

pub use machine::{ConnectionId, Outgoing};

/// A machine that has been silent this long lets go of all that its players hold.
const AWAY_SECONDS: f64 = 2.0;

/// Reading an event may recurse as deeply as a world nests, so its thread needs a stack of a few MiB.
pub struct Room {
    release: String,
    /// In the order in which they first came.
    machines: BTreeMap<MachineId, Machine>,
    next_machine: MachineId,
    seating: Seating,
    worlds: Worlds,
    checksums: Checksums,
    generation: Generation,
    /// The last that was confirmed.
    tick: u64,
    /// The confirmed ticks that no machine has been told of. They have no events.
    untold: u32,
    clock: Clock,
    pace: f64,
    /// What the host has asked for.
    hold: Option<Hold>,
    /// The players that step 1 waits for.
    awaited: u8,
    now: f64,
    /// From connections that are gone.
    parting_words: Vec<(ConnectionId, Outgoing)>,
}

impl Room {
    pub fn new(now: f64) -> Self {
        Self {
            release: String::new(),
            machines: BTreeMap::new(),
            next_machine: HOST,
            seating: Seating::default(),
            worlds: Worlds::default(),
            checksums: Checksums::default(),
            generation: 0,
            tick: 0,
            untold: 0,
            clock: Clock::Held(Hold::Loading),
            pace: 60.0,
            hold: None,
            awaited: 0,
            now,
            parting_words: Vec::new(),
        }
    }

    /// Takes in a new connection, or refuses and closes it. The first is the host's.
    pub fn admit(&mut self, connection: ConnectionId, hello: Hello, now: f64) {
        self.advance(now);
        let known = self.machines.iter().find(|(_, machine)| machine.token == hello.token).map(|(id, _)| *id);
        let id = match known.map_or_else(|| self.add_machine(&hello), Ok) {
            Ok(id) => id,
            Err(refusal) => return self.turn_away(connection, Some(refusal)),
        };
        self.cut_off(id, Some(Refusal::Replaced));
        if let Some(machine) = self.machines.get_mut(&id) {
            machine.connect(connection, now);
            machine.send(&ToMachine::Welcome);
        }
        self.settle();
    }

    fn add_machine(&mut self, hello: &Hello) -> Result<MachineId, Refusal> {
        if self.next_machine == HOST {
            self.release.clone_from(&hello.release);
        } else if hello.release != self.release {
            return Err(Refusal::OtherRelease(self.release.clone()));
        }
        if self.machines.len() >= ROOM_MACHINES {
            let gone = self.machines.iter().find(|(id, machine)| machine.is_gone && **id != HOST);
            let gone = *gone.ok_or(Refusal::RoomFull)?.0;
            self.remove(gone);
        }
        let id = self.next_machine;
        self.next_machine += 1;
        self.machines.insert(id, Machine::new(hello.token, self.now));
        Ok(id)
    }

    /// The connection has ended. Its machine keeps its seats for a while.
    pub fn disconnect(&mut self, connection: ConnectionId, now: f64) {
        self.advance(now);
        if let Some(id) = self.machine_at(connection) {
            self.cut_off(id, None);
            self.parting_words.retain(|(to, _)| *to != connection);
            self.settle();
        }
    }

    /// Tells every machine that it is over.
    pub fn close(&mut self) {
        self.tell_ticks(Vec::new());
        for id in self.machines.keys().copied().collect::<Vec<_>>() {
            self.cut_off(id, Some(Refusal::Closed));
        }
        self.machines.clear();
    }

    /// Does what is due by `now`.
    pub fn advance(&mut self, now: f64) {
        // The machines are not to blame for a relay that was itself asleep.
        if now - self.now > AWAY_SECONDS {
            self.machines.values_mut().for_each(|machine| machine.heard_at += now - self.now);
            self.restart_clock(now);
        }
        self.now = now;
        self.confirm_due_ticks();
        let silent = self.machines.iter().filter(|(_, machine)| !machine.is_gone);
        let silent = silent.map(|(id, machine)| (*id, now - machine.heard_at));
        for (id, silence) in silent.filter(|(_, silence)| *silence > AWAY_SECONDS).collect::<Vec<_>>() {
            self.note_silence(id, silence);
        }
        self.settle();
    }

    fn note_silence(&mut self, id: MachineId, seconds: f64) {
        if seconds > ROOM_SILENT_SECONDS {
            self.cut_off(id, None);
        }
        let Some(machine) = self.machines.get_mut(&id) else { return };
        if !std::mem::replace(&mut machine.is_away, true) {
            self.seating.set_away(id, true);
        }
        if seconds > ROOM_SEAT_SECONDS {
            machine.is_gone = true;
            self.seating.unseat(id);
        }
    }

    /// After anything that may have changed who needs a world, or whether the clock should run.
    fn settle(&mut self) {
        while let Some(id) = self.seating.unseated.pop_first() {
            self.send(id, &ToMachine::NoSeat);
        }
        self.share_world();
        self.set_clock();
    }

    pub fn take_outgoing(&mut self) -> Vec<(ConnectionId, Outgoing)> {
        let mut outgoing = std::mem::take(&mut self.parting_words);
        self.machines.values_mut().for_each(|machine| machine.take_outgoing(&mut outgoing));
        outgoing
    }

    /// Whether no machine is left that may come back.
    pub fn is_over(&self) -> bool {
        self.machines.values().all(|machine| machine.is_gone)
    }

    /// How many are connected.
    pub fn machines(&self) -> usize {
        self.machines.values().filter(|machine| machine.connection.is_some()).count()
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.worlds.bytes() + self.seating.bytes() + self.machines.values().map(Machine::bytes).sum::<usize>()
    }

    /// Once the host has sent its game.
    pub fn main_file(&self) -> Option<&str> {
        self.worlds.manifest.as_ref().map(|manifest| manifest.main.as_str())
    }

    fn machine_at(&self, connection: ConnectionId) -> Option<MachineId> {
        self.machines.iter().find(|(_, machine)| machine.connection == Some(connection)).map(|(id, _)| *id)
    }

    /// The machine whose world counts: the host, or else the one that has been here longest.
    fn leader(&self) -> Option<MachineId> {
        self.machines.iter().find(|(_, machine)| matches!(machine.stage, Stage::Playing)).map(|(id, _)| *id)
    }

    fn send(&mut self, id: MachineId, message: &ToMachine) {
        if let Some(machine) = self.machines.get_mut(&id) {
            machine.send(message);
        }
    }

    fn turn_away(&mut self, connection: ConnectionId, refusal: Option<Refusal>) {
        self.parting_words.extend(refusal.map(|why| (connection, Outgoing::Message(why.to_bytes()))));
        self.parting_words.push((connection, Outgoing::Close));
    }

    /// Ends a machine's connection, if it has one.
    fn cut_off(&mut self, id: MachineId, refusal: Option<Refusal>) {
        let Some(machine) = self.machines.get_mut(&id) else { return };
        machine.take_outgoing(&mut self.parting_words);
        let Some(connection) = machine.disconnect() else { return };
        self.turn_away(connection, refusal);
        self.seating.let_go(id);
        self.worlds.forget(id);
        if id == HOST {
            self.hold = None;
        }
    }

    /// For good, with its players.
    fn remove(&mut self, id: MachineId) {
        self.cut_off(id, None);
        self.machines.remove(&id);
        self.seating.forget(id);
        if id == HOST {
            self.awaited = 0;
            self.machines.values_mut().for_each(|machine| machine.send(&ToMachine::HostLeft));
        }
    }
}
