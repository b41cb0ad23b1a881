//! Holding each machine's confirmed worlds to the leader's.

use std::collections::BTreeMap;

use super::machine::Stage;
use super::{MachineId, Room};
use crate::online::files::Manifest;
use crate::online::protocol::ToMachine;

/// Ticks whose checksums are kept, which is more than a machine can be behind.
const KEPT: usize = 64;
/// A game that parts again and again is mended no more often than this.
const PARTING_SECONDS: f64 = 2.0;
/// Each witness gives its hashes, and then its world.
const TESTIMONIES: u8 = 2;

#[derive(Default)]
pub struct Checksums {
    by_tick: BTreeMap<u64, BTreeMap<MachineId, u64>>,
    parting: Option<Parting>,
}

struct Parting {
    at: f64,
    /// The leader, and the machine that differs, each with the messages that it may yet send.
    witnesses: [(MachineId, u8); 2],
}

impl Checksums {
    pub fn clear(&mut self) {
        self.by_tick.clear();
    }
}

impl Room {
    pub(super) fn take_checksum(&mut self, id: MachineId, tick: u64, hash: u64) {
        let is_playing =
            |id: &MachineId| self.machines.get(id).is_some_and(|it| matches!(it.stage, Stage::Playing));
        let Some(leader) = self.leader().filter(|_| tick <= self.tick && is_playing(&id)) else { return };
        let Checksums { by_tick, parting } = &mut self.checksums;
        let hashes = by_tick.entry(tick).or_default();
        hashes.insert(id, hash);
        let is_due = parting.as_ref().is_none_or(|last| self.now - last.at >= PARTING_SECONDS);
        let differing: Vec<_> = match hashes.get(&leader).filter(|_| is_due) {
            Some(right) => hashes
                .iter()
                .filter(|(id, hash)| *hash != right && is_playing(id))
                .map(|(id, _)| *id)
                .collect(),
            None => Vec::new(),
        };
        if by_tick.len() > KEPT {
            by_tick.pop_first();
        }
        if let Some(first) = differing.first() {
            self.part(tick, [leader, *first], &differing);
        }
    }

    /// Those that differ get the leader's world as a newcomer does, so the room does not stop.
    fn part(&mut self, tick: u64, witnesses: [MachineId; 2], differing: &[MachineId]) {
        self.checksums.parting =
            Some(Parting { at: self.now, witnesses: witnesses.map(|id| (id, TESTIMONIES)) });
        let digest = self.worlds.manifest.as_ref().map(Manifest::digest);
        for (id, machine) in self.machines.iter_mut().filter(|(_, it)| matches!(it.stage, Stage::Playing)) {
            match witnesses.contains(id) {
                true => machine.ask_for_bulk(&ToMachine::Parted { tick, is_witness: true }),
                false => machine.send(&ToMachine::Parted { tick, is_witness: false }),
            }
            if differing.contains(id) {
                // Its own world will do, if the leader goes before giving it one.
                (machine.stage, machine.has_world_for) = (Stage::Asking, digest);
                self.checksums.by_tick.values_mut().for_each(|hashes| _ = hashes.remove(id));
            }
        }
    }

    pub(super) fn pass_on_testimony(&mut self, id: MachineId, testimony: Vec<u8>) {
        let Some(Parting { witnesses, .. }) = &mut self.checksums.parting else { return };
        let Some(place) = witnesses.iter().position(|(witness, left)| *witness == id && *left > 0) else {
            return;
        };
        witnesses[place].1 -= 1;
        let message = ToMachine::Testimony { is_leaders: place == 0, testimony };
        self.machines.values_mut().for_each(|machine| machine.send(&message));
    }
}
