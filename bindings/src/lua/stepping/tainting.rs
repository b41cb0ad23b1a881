//! Giving each value that an instruction makes the taint of its line. It lies where a vector's third part would.

use std::ffi::c_int;

use gamehost_engine::game::probe::Probe;
use gamehost_engine::game::taints::{Taint, Taints};
use gamehost_engine::value::Table;
use gamehost_luau::debug::{Effect, Next};
use mlua::ffi;

use super::name_of;
use super::registers::Registers;
use crate::lua::layout::Slot;

/// What a C function may use of the stack, above its arguments.
const C_REGISTERS: c_int = 32;
/// The functions of `table` that move or drop a table's items.
const RESHAPING: [&str; 5] = ["insert", "remove", "sort", "move", "clear"];

/// An instruction that has begun, with what it will have overwritten by its end.
pub struct Pending {
    instruction: Next,
    taint: Taint,
    /// Their digests and taints. A result that is one of them, as from `math.min`, was not made here.
    operands: Vec<(u64, Taint)>,
    is_api_call: bool,
    /// For a call that may give a changed copy of a table.
    original: Option<Original>,
}

struct Original {
    address: usize,
    count: usize,
    shape: Taint,
}

impl Pending {
    pub fn begin(probe: &Probe, registers: &Registers, next: &Next, is_api_call: bool) -> Option<Self> {
        let taints = probe.taints.as_ref().filter(|_| next.effect != Effect::None)?;
        let (taint, operand) = (probe.taint(), registers.get(next.operands[0]));
        let mut pending =
            Self { instruction: *next, taint, operands: Vec::new(), is_api_call, original: None };
        match next.effect {
            Effect::Stores => {
                let value = registers.get(next.first)?;
                if value.tag == ffi::LUA_TNIL {
                    taints.set_shape(operand?.identity(), taint);
                } else if !taints.has(value.taint()) {
                    registers.set_taint(next.first, taint);
                }
                return None;
            }
            Effect::Loads => {
                // A part of a vector is a new number.
                let inherited =
                    operand.filter(|slot| slot.tag == ffi::LUA_TVECTOR).map_or(0, |slot| slot.taint());
                let results =
                    (next.first..next.first + next.count).filter(|result| !next.operands.contains(result));
                results.for_each(|result| registers.set_taint(result, inherited));
                return Some(pending);
            }
            Effect::Calls => {
                let callee = registers.get(next.first)?;
                let Some(callee) = callee.closure().filter(|callee| callee.file().is_none()) else {
                    return Some(pending);
                };
                registers.clear_taints(next.end..next.end + C_REGISTERS);
                // The compiled form of `with` has the table second.
                let table = next.operands[..2]
                    .iter()
                    .filter_map(|at| registers.get(*at))
                    .find(|slot| slot.table().is_some());
                if let Some(table) = &table
                    && RESHAPING.contains(&name_of(callee))
                {
                    taints.set_shape(table.identity(), taint);
                }
                pending.original = table
                    .filter(|_| !is_api_call && next.count != 0)
                    .and_then(|table| Original::of(&table, taints));
            }
            Effect::CallsBuiltIn => registers.set_taint(next.first, 0),
            _ => {}
        }
        let operands = next.operands.iter().filter_map(|operand| registers.get(*operand));
        pending.operands.extend(operands.map(|slot| (slot.digest(), slot.taint())));
        Some(pending)
    }

    /// `next` is the same call's next instruction.
    pub fn finish(&self, probe: &Probe, registers: &Registers, next: &Next) {
        let (Some(taints), Next { effect, first, count, end, .. }) = (&probe.taints, self.instruction) else {
            return;
        };
        if effect == Effect::CallsBuiltIn && next.place <= end {
            return;
        }
        // After a loop's last round, its variables are not set.
        let is_set = effect != Effect::Loads || next.place <= self.instruction.place || count == 1;
        for register in (first..if count < 0 { registers.used } else { first + count }).filter(|_| is_set) {
            let Some(value) = registers.get(register) else { continue };
            if effect != Effect::Makes && taints.has(value.taint()) {
                continue;
            }
            let is_same = |(digest, taint): &&(u64, Taint)| *digest == value.digest() && taints.has(*taint);
            let same = self.operands.iter().find(is_same);
            registers.set_taint(register, same.map_or(self.taint, |(_, taint)| *taint));
            if same.is_none() && matches!(effect, Effect::Makes | Effect::Calls) {
                self.finish_table(&value, taints);
            }
        }
    }

    fn finish_table(&self, value: &Slot, taints: &Taints) {
        let Some(table) = value.table().filter(|table| !table.is_frozen()) else { return };
        // A constructor's constant fields come with the table, and have no instruction of their own.
        if self.is_api_call || self.instruction.effect == Effect::Makes {
            table.taint_all(self.taint);
        }
        let shape = match &self.original {
            Some(original) if original.address == value.identity() => return,
            Some(original) if original.count <= table.count() => original.shape,
            Some(_) => self.taint,
            // The address may have been another table's.
            None => 0,
        };
        taints.set_shape(value.identity(), shape);
    }
}

impl Original {
    fn of(value: &Slot, taints: &Taints) -> Option<Self> {
        let (table, address) = (value.table()?, value.identity());
        let own = if table.is_frozen() { 0 } else { value.taint() };
        Some(Self { address, count: table.count(), shape: taints.shape(address).unwrap_or(own) })
    }
}
