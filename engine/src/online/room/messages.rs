//! What a room does with each message from a machine.

use super::machine::{ConnectionId, Stage};
use super::{HOST, MachineId, Room};
use crate::base::limits::{
    MIB, ROOM_EVENTS_A_TICK, ROOM_INPUT_BYTES, ROOM_LEAD_TICKS, ROOM_MESSAGE_BYTES, ROOM_SEAT_SECONDS,
};
use crate::online::packed::{Packed, size_of_event, unpack};
use crate::online::protocol::{Clock, Generation, Hold, ToMachine, ToRelay, sane_pace};
use crate::online::refusal::Refusal;
use crate::online::wire::decode_cheaply;
use crate::sim::input::Event;

/// That one machine may have sent for later ticks.
const EARLY_BYTES: usize = 2 * MIB;
/// How long a page has to load again.
const RELOAD_SECONDS: f64 = 10.0;

impl Room {
    /// A machine that breaks a rule is told why and removed, and the room goes on.
    pub fn receive(&mut self, connection: ConnectionId, bytes: &[u8], now: f64) {
        self.advance(now);
        let Some(id) = self.machine_at(connection) else { return };
        if let Err(refusal) = self.read(id, bytes).and_then(|message| self.handle(id, message)) {
            self.refuse(id, refusal);
        }
        self.settle();
    }

    pub(super) fn refuse(&mut self, id: MachineId, refusal: Refusal) {
        self.cut_off(id, Some(refusal));
        self.remove(id);
    }

    fn read(&mut self, id: MachineId, bytes: &[u8]) -> Result<ToRelay, Refusal> {
        let may_send_bulk =
            id == HOST || self.machines.get(&id).is_some_and(|machine| machine.was_asked_for_bulk);
        if bytes.len() > if may_send_bulk { ROOM_MESSAGE_BYTES } else { ROOM_INPUT_BYTES } {
            return Err(Refusal::TooLarge);
        }
        let message = decode_cheaply(bytes)?;
        let machine = self.machines.get_mut(&id).ok_or(Refusal::Closed)?;
        let allowance = match message {
            ToRelay::Start(_) | ToRelay::Snapshot { .. } | ToRelay::Pieces(_) | ToRelay::Testimony(_) => {
                &mut machine.bulk
            }
            _ if bytes.len() > ROOM_INPUT_BYTES => return Err(Refusal::TooLarge),
            _ => &mut machine.bytes,
        };
        if !allowance.spend(bytes.len(), self.now) || !machine.messages.spend(1, self.now) {
            return Err(Refusal::Flooding);
        }
        machine.heard_at = self.now;
        if std::mem::take(&mut machine.is_away) {
            self.seating.set_away(id, false);
        }
        Ok(message)
    }

    fn handle(&mut self, id: MachineId, message: ToRelay) -> Result<(), Refusal> {
        match message {
            ToRelay::Input { generation, tick, events } => self.take_input(id, generation, tick, events)?,
            ToRelay::Ping { sent, round_trip } => self.answer_ping(id, sent, round_trip),
            ToRelay::Checksum { generation, tick, hash } if generation == self.generation => {
                self.take_checksum(id, tick, hash)
            }
            ToRelay::Checksum { .. } => {}
            ToRelay::Ask { has } => {
                self.worlds.forget(id);
                let machine = self.machines.get_mut(&id).ok_or(Refusal::Closed)?;
                (machine.stage, machine.has_world_for) = (Stage::Asking, has);
            }
            ToRelay::Snapshot { request, snapshot } => self.pass_on_snapshot(id, request, snapshot),
            ToRelay::Fetch(spans) => self.answer_fetch(id, &spans)?,
            ToRelay::Pieces(pieces) => self.take_pieces(id, pieces)?,
            ToRelay::Testimony(testimony) => self.pass_on_testimony(id, testimony),
            ToRelay::Pace(pace) if self.leader() == Some(id) => self.pace = sane_pace(pace),
            ToRelay::Pace(_) => {}
            ToRelay::Bye => self.remove(id),
            ToRelay::Unloading => {
                self.cut_off(id, None);
                let heard_at = self.now - (ROOM_SEAT_SECONDS - RELOAD_SECONDS);
                self.machines.entry(id).and_modify(|machine| machine.heard_at = heard_at);
            }
            ToRelay::Start(start) => self.take_start(id, *start)?,
            ToRelay::Hold(_) | ToRelay::Step if id != HOST => return Err(Refusal::HostOnly),
            ToRelay::Hold(Some(Hold::Waiting { .. } | Hold::Deserted)) => return Err(Refusal::Malformed),
            ToRelay::Hold(hold) => self.hold = hold,
            ToRelay::Step if matches!(self.clock, Clock::Held(_)) && !self.worlds.is_loading() => {
                self.seating.catch_up();
                self.confirm();
                self.tell_ticks(Vec::new());
            }
            ToRelay::Step => {}
        }
        Ok(())
    }

    fn take_input(
        &mut self,
        id: MachineId,
        generation: Generation,
        tick: u64,
        events: Vec<Packed>,
    ) -> Result<(), Refusal> {
        let events = unpack(events);
        if events.len() > ROOM_EVENTS_A_TICK {
            return Err(Refusal::TooLarge);
        }
        for event in &events {
            match event {
                Event::Set(..) | Event::Restart if id != HOST => return Err(Refusal::HostOnly),
                Event::Dt(_) | Event::Rebuild => return Err(Refusal::Malformed),
                _ => {}
            }
        }
        let machine = self.machines.get_mut(&id).ok_or(Refusal::Closed)?;
        machine.received = machine.received.wrapping_add(1);
        if generation != self.generation || tick <= self.tick + 1 {
            events.into_iter().for_each(|event| self.seating.apply(id, event));
            return if self.seating.is_swamped(id) { Err(Refusal::Flooding) } else { Ok(()) };
        }
        machine.early_bytes += events.iter().map(size_of_event).sum::<usize>();
        if machine.early_bytes > EARLY_BYTES {
            return Err(Refusal::Flooding);
        }
        machine.early.entry(tick.min(self.tick + 2 * ROOM_LEAD_TICKS)).or_default().extend(events);
        Ok(())
    }

    fn answer_ping(&mut self, id: MachineId, sent: u32, round_trip: u16) {
        self.machines.entry(id).and_modify(|machine| machine.round_trip = round_trip);
        let others = self.seating.players().filter(|(machine, _)| *machine != id);
        let round_trips =
            others.filter_map(|(machine, player)| Some((player, self.machines.get(&machine)?.round_trip)));
        self.send(id, &ToMachine::Pong { sent, at: self.now, round_trips: round_trips.collect() });
    }
}
