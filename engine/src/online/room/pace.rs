//! Confirming ticks. The pace waits for no machine, so one that is slow or hidden stalls nobody else.

use super::Room;
use super::machine::Stage;
use crate::online::packed::{pack, size_of_event};
use crate::online::protocol::{Clock, Hold, ToMachine};
use crate::sim::input::Event;

/// A tick with no events is what every machine has predicted, so several are told in one message.
const QUIET_SECONDS: f64 = 0.095;
/// How often a room that is held looks for machines that have gone silent.
const IDLE_SECONDS: f64 = 0.25;
/// From the last player's arrival to step 1, so that what they sent for the first ticks is in time.
const COUNTDOWN_SECONDS: f64 = 0.5;

impl Room {
    /// When `advance` is next needed.
    pub fn wake_at(&self) -> f64 {
        self.next_tick_at().unwrap_or(f64::INFINITY).min(self.now + IDLE_SECONDS)
    }

    fn next_tick_at(&self) -> Option<f64> {
        let Clock::Running { tick, at, pace } = self.clock else { return None };
        Some(at + (self.tick + 1 - tick) as f64 / pace)
    }

    pub(super) fn confirm_due_ticks(&mut self) {
        while self.next_tick_at().is_some_and(|due| due <= self.now) {
            self.confirm();
        }
    }

    pub(super) fn confirm(&mut self) {
        self.tell_seats();
        let events = self.seating.take_tick();
        self.tick += 1;
        self.untold += 1;
        if !events.is_empty() || f64::from(self.untold) / self.pace >= QUIET_SECONDS {
            self.tell_ticks(events);
        }
        self.take_early_input(self.tick + 1);
    }

    /// Moves what was sent for the ticks up to `last` into the next.
    pub(super) fn take_early_input(&mut self, last: u64) {
        for (id, machine) in &mut self.machines {
            while let Some(early) = machine.early.first_entry().filter(|early| *early.key() <= last) {
                for event in early.remove() {
                    machine.early_bytes -= size_of_event(&event);
                    self.seating.apply(*id, event);
                }
            }
        }
    }

    /// `events` are the last tick's. Whatever must reach a machine at a known tick comes after a call of this.
    pub(super) fn tell_ticks(&mut self, events: Vec<Event>) {
        let Some(quiet) = std::mem::take(&mut self.untold).checked_sub(1) else { return };
        let mut message = ToMachine::Ticks { quiet, events: pack(events), received: 0 };
        for machine in self.machines.values_mut() {
            if let ToMachine::Ticks { received, .. } = &mut message {
                *received = machine.received;
            }
            machine.stream(&message);
        }
    }

    fn tell_seats(&mut self) {
        if !self.seating.take_change() {
            return;
        }
        self.tell_ticks(Vec::new());
        for (id, machine) in &mut self.machines {
            let seats = self.seating.seats_of(*id);
            if seats != machine.seats {
                machine.stream(&ToMachine::Seats(seats.clone()));
                machine.seats = seats;
            }
        }
    }

    fn reason_to_hold(&self) -> Option<Hold> {
        let present = self.seating.count();
        match self.hold {
            _ if self.worlds.is_loading() => self.hold.or(Some(Hold::Loading)),
            Some(hold) => Some(hold),
            None if self.leader().is_none() => Some(Hold::Deserted),
            None if self.tick == 0 && present < self.awaited => {
                Some(Hold::Waiting { present, awaited: self.awaited })
            }
            None => None,
        }
    }

    pub(super) fn set_clock(&mut self) {
        let clock = match (self.reason_to_hold(), self.clock) {
            (Some(hold), _) => Clock::Held(hold),
            (None, Clock::Running { pace, .. }) if pace == self.pace => return,
            (None, before) => {
                let is_first = self.tick == 0 && matches!(before, Clock::Held(_));
                let at = if is_first { self.now + COUNTDOWN_SECONDS } else { self.now };
                Clock::Running { tick: self.tick, at, pace: self.pace }
            }
        };
        if clock != self.clock {
            self.tell_clock(clock);
        }
    }

    /// Lets the time since the last tick go, where it would otherwise be caught up with.
    pub(super) fn restart_clock(&mut self, at: f64) {
        if let Clock::Running { pace, .. } = self.clock {
            self.tell_clock(Clock::Running { tick: self.tick, at, pace });
        }
    }

    fn tell_clock(&mut self, clock: Clock) {
        self.tell_ticks(Vec::new());
        self.clock = clock;
        self.seating.set_listening(matches!(clock, Clock::Running { .. } | Clock::Held(Hold::Loading)));
        self.machines.values_mut().for_each(|machine| machine.stream(&ToMachine::Clock(clock)));
    }

    /// What a machine must know before the first tick after its world.
    pub(super) fn begin_stream(&mut self, id: super::MachineId) {
        let Some(machine) = self.machines.get_mut(&id) else { return };
        machine.stage = Stage::Awaiting(Vec::new());
        machine.seats = self.seating.seats_of(id);
        // Ahead of the world, which it needs them to make sense of.
        machine.send(&ToMachine::Seats(machine.seats.clone()));
        machine.stream(&ToMachine::Clock(self.clock));
    }
}
