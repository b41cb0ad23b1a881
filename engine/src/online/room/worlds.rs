//! Getting the game to the machines that lack it. The room keeps its files, and asks a machine for each world.

use super::machine::Stage;
use super::{HOST, MachineId, Room};
use crate::base::limits::{PLAYERS, ROOM_SILENT_SECONDS};
use crate::online::files::{Manifest, Piece, Span, Store};
use crate::online::packed::unpack;
use crate::online::protocol::{Clock, Hold, Start, ToMachine, sane_pace};
use crate::online::refusal::Refusal;

/// Between two snapshots for one machine.
const SNAPSHOT_SECONDS: f64 = 1.0;
/// Beyond any real run, and far from overflow.
const LAST_TICK: u64 = 1 << 48;

#[derive(Default)]
pub struct Worlds {
    /// Of the files that the room plays.
    pub manifest: Option<Manifest>,
    store: Store,
    /// The host's, until its files have come.
    loading: Option<Start>,
    request: Option<Request>,
    requests: u32,
}

/// For a snapshot or, if it `leads`, for a `Start`.
struct Request {
    to: MachineId,
    leads: bool,
    since: f64,
}

impl Worlds {
    pub fn is_loading(&self) -> bool {
        self.manifest.is_none() || self.loading.is_some()
    }

    /// Expects nothing more of a machine.
    pub fn forget(&mut self, id: MachineId) {
        self.request.take_if(|request| request.to == id);
        if id == HOST && self.loading.take().is_some() {
            self.store.keep_only(self.manifest.as_ref().unwrap_or(&Manifest::default()));
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.loading.as_ref().map_or(0, |start| start.snapshot.len())
    }
}

impl Room {
    pub(super) fn take_start(&mut self, id: MachineId, start: Start) -> Result<(), Refusal> {
        start.manifest.check()?;
        if start.tick > LAST_TICK || start.players.is_some_and(|players| !(1..=PLAYERS).contains(&players)) {
            return Err(Refusal::Malformed);
        }
        if id == HOST {
            self.worlds.forget(HOST);
            self.worlds.loading = Some(start);
            return self.take_pieces(HOST, Vec::new());
        }
        match self.worlds.request.take_if(|request| request.to == id && request.leads) {
            Some(_) if self.worlds.manifest.as_ref() == Some(&start.manifest) => self.start(id, start),
            // It was asked to, and the host has come back since.
            None if self.machines.get(&id).is_some_and(|machine| machine.was_asked_for_bulk) => {}
            _ => return Err(Refusal::HostOnly),
        }
        Ok(())
    }

    pub(super) fn take_pieces(&mut self, id: MachineId, pieces: Vec<Piece>) -> Result<(), Refusal> {
        let Worlds { loading: Some(start), store, .. } = &mut self.worlds else { return Ok(()) };
        if id != HOST {
            return Err(Refusal::HostOnly);
        }
        store.add(&start.manifest, pieces)?;
        let lacking = store.lacking(&start.manifest);
        match self.worlds.loading.take_if(|_| lacking.is_empty()) {
            Some(start) => self.start(HOST, start),
            None => self.send(HOST, &ToMachine::Fetch(lacking)),
        }
        Ok(())
    }

    pub(super) fn answer_fetch(&mut self, id: MachineId, spans: &[Span]) -> Result<(), Refusal> {
        let pieces = self.worlds.store.pieces(spans);
        let machine = self.machines.get_mut(&id).ok_or(Refusal::Closed)?;
        if !machine.bulk.spend(pieces.iter().map(|piece| piece.bytes.len()).sum(), self.now) {
            return Err(Refusal::Flooding);
        }
        machine.send(&ToMachine::Pieces(pieces));
        Ok(())
    }

    /// Every machine goes on from `start`, which is from the machine `by`.
    fn start(&mut self, by: MachineId, start: Start) {
        self.tell_ticks(Vec::new());
        let Start { tick, manifest, players, awaited, pace, input, snapshot } = start;
        let is_first = self.worlds.manifest.replace(manifest.clone()).is_none();
        self.worlds.store.keep_only(&manifest);
        self.worlds.request = None;
        if is_first {
            self.awaited = awaited.min(players.unwrap_or(PLAYERS));
        }
        // What was sent for the ticks that were to come still counts.
        if tick != self.tick {
            self.take_early_input(u64::MAX);
            self.generation = self.generation.wrapping_add(1);
        }
        self.checksums.clear();
        (self.tick, self.pace, self.clock) =
            (tick, sane_pace(pace), Clock::Held(self.hold.unwrap_or(Hold::Loading)));
        self.seating.start(tick, players, unpack(input), is_first);
        self.rebuild();

        let generation = self.generation;
        let (world, started) =
            (ToMachine::World { generation, manifest, snapshot }, ToMachine::Started { generation });
        let wants_it =
            self.machines.iter().filter(|(id, machine)| **id == by || !matches!(machine.stage, Stage::Idle));
        for id in wants_it.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.begin_stream(id);
            self.machines
                .entry(id)
                .and_modify(|machine| machine.play_from(if id == by { &started } else { &world }));
        }
    }

    /// A world that has been sent may iterate in another order than the one that was played, so every machine makes its
    /// own again in the next step. At tick 0 they have all made it in one way.
    fn rebuild(&mut self) {
        if self.tick > 0 {
            self.seating.rebuild();
        }
    }

    /// Asks for a world, if a machine needs one and none is on its way.
    pub(super) fn share_world(&mut self) {
        let now = self.now;
        if let Some(late) = self.worlds.request.take_if(|request| now - request.since > ROOM_SILENT_SECONDS) {
            self.cut_off(late.to, None);
        }
        if self.worlds.request.is_some() || self.worlds.is_loading() {
            return;
        }
        let needs_one = self.machines.iter().filter(|(_, machine)| match machine.stage {
            Stage::Asking => now >= machine.next_snapshot_at,
            Stage::Awaiting(_) => true,
            Stage::Idle | Stage::Playing => false,
        });
        let waiting: Vec<_> = needs_one.map(|(id, _)| *id).collect();
        match self.leader() {
            _ if waiting.is_empty() => {}
            Some(leader) => self.ask_for_snapshot(leader, &waiting),
            None => self.ask_for_start(&waiting),
        }
    }

    fn ask_for_snapshot(&mut self, leader: MachineId, waiting: &[MachineId]) {
        self.tell_ticks(Vec::new());
        self.rebuild();
        for id in waiting {
            self.begin_stream(*id);
            self.machines
                .entry(*id)
                .and_modify(|machine| machine.next_snapshot_at = self.now + SNAPSHOT_SECONDS);
        }
        self.worlds.requests = self.worlds.requests.wrapping_add(1);
        self.worlds.request = Some(Request { to: leader, leads: false, since: self.now });
        let request = ToMachine::Share { request: self.worlds.requests };
        self.machines.entry(leader).and_modify(|machine| machine.ask_for_bulk(&request));
    }

    /// With nobody playing, the room goes on from the first machine that has a world for its files.
    fn ask_for_start(&mut self, waiting: &[MachineId]) {
        let digest = self.worlds.manifest.as_ref().map(Manifest::digest);
        let mut machines = self.machines.iter_mut().filter(|(id, _)| waiting.contains(id));
        if let Some((id, machine)) = machines.find(|(_, machine)| machine.has_world_for == digest) {
            machine.ask_for_bulk(&ToMachine::Lead);
            machine.next_snapshot_at = self.now + SNAPSHOT_SECONDS;
            self.worlds.request = Some(Request { to: *id, leads: true, since: self.now });
        }
    }

    pub(super) fn pass_on_snapshot(&mut self, id: MachineId, request: u32, snapshot: Option<Vec<u8>>) {
        let is_answer = |asked: &mut Request| asked.to == id && !asked.leads;
        if request != self.worlds.requests || self.worlds.request.take_if(is_answer).is_none() {
            return;
        }
        let (generation, manifest) = (self.generation, self.worlds.manifest.clone().unwrap_or_default());
        let world = snapshot.map(|snapshot| ToMachine::World { generation, manifest, snapshot });
        let waiting = self.machines.iter().filter(|(_, machine)| matches!(machine.stage, Stage::Awaiting(_)));
        for id in waiting.map(|(id, _)| *id).collect::<Vec<_>>() {
            match &world {
                Some(world) => _ = self.machines.entry(id).and_modify(|machine| machine.play_from(world)),
                None => self.refuse(id, Refusal::WorldTooLarge),
            }
        }
    }
}
