//! Finding the handler that left a field out of the world, when a later one fails for the lack of it.

use super::Session;
use crate::base::fault::Fault;
use crate::value::{Key, Value};

/// A window runs several steps between two frames.
const STEPS_SEARCHED: u64 = 8;

struct Dropped {
    handler: String,
    tick: u64,
    /// Of the map that lost the field.
    path: String,
}

impl Session {
    /// If `fault` is for the lack of a field that a handler has just dropped, says so, with the last tick that had it.
    pub fn explain(&self, fault: Fault) -> Fault {
        let Some(field) = fault.missing_field.clone() else { return fault };
        let Some(Dropped { handler, tick, path }) = self.find_drop(&field, fault.step.is_some()) else {
            return match self.unstepped_hint(&field) {
                Some(hint) => fault.with_hint(hint),
                None => fault,
            };
        };
        let hint = format!(
            "`{handler}` dropped `{field}` from `{path}` in tick {tick}. {}",
            self.game.language().hints.keep_other_fields
        );
        fault.with_hint(hint).with_last_good_tick(tick - 1)
    }

    /// The last time in the last few steps, and in the next if that fails, that a map lost `field` for good.
    fn find_drop(&self, field: &str, includes_next_step: bool) -> Option<Dropped> {
        let (epoch, field) = (self.history.epoch_at(self.tick()), Key::from(field));
        let first = self.tick().saturating_sub(STEPS_SEARCHED);
        let (game, mut moment, mut found) =
            (&epoch.game, epoch.latest(|sim| sim.tick <= first).moment(), None);
        // A large world's keyframes are far apart.
        (self.tick() - moment.sim.tick <= 600).then_some(())?;
        while moment.sim.tick < first {
            moment = game.step(&moment, self.log.at(moment.sim.tick + 1), &mut |_, _| {}).ok()?.0;
        }
        let (mut before, first_index) = (game.value(&moment.world).ok()?, game.language().first_index);
        for tick in moment.sim.tick + 1..=self.tick() + u64::from(includes_next_step) {
            let mut worlds = Vec::new();
            let outcome = game.step(&moment, self.log.at(tick), &mut |handler, world| {
                worlds.push((handler.to_owned(), world.clone()))
            });
            for (handler, world) in worlds {
                let after = game.value(&world).ok()?;
                if let Some(keys) = loss(&before, &after, &field, first_index, &mut 100_000) {
                    let mut path = "world".to_owned();
                    keys.iter().rev().for_each(|key| key.append_to(&mut path));
                    found = Some(Dropped { handler, tick, path });
                }
                before = after;
            }
            let Ok((next, _)) = outcome else { break };
            moment = next;
        }
        found
    }
}

/// The keys, from the leaf up, of a map that has `field` in `before` and not in `after`. Shared tables could make the
/// search endless, so it has an `allowance` of them.
fn loss(
    before: &Value,
    after: &Value,
    field: &Key,
    first_index: i64,
    allowance: &mut u32,
) -> Option<Vec<Key>> {
    *allowance = allowance.checked_sub(u32::from(before.address().is_some()))?;
    let inside = |key: Key, old: &Value, new: &Value, allowance: &mut u32| {
        loss(old, new, field, first_index, allowance).map(|keys| [keys, vec![key]].concat())
    };
    match (before, after) {
        // Another thing has taken its place.
        _ if before.code_name() != after.code_name()
            || before.get("id").zip(after.get("id")).is_some_and(|(a, b)| a != b) =>
        {
            None
        }
        (Value::Map(old), Value::List(new)) if new.is_empty() && old.contains_key(field) => Some(Vec::new()),
        (Value::Map(old), Value::Map(new)) if old.contains_key(field) && !new.contains_key(field) => {
            Some(Vec::new())
        }
        (Value::Map(old), Value::Map(new)) => {
            old.iter().find_map(|(key, old)| inside(key.clone(), old, new.get(key)?, allowance))
        }
        (Value::List(old), Value::List(new)) if old.len() == new.len() => (first_index..)
            .zip(old.iter().zip(new.iter()))
            .find_map(|(index, (old, new))| inside(Key::Int(index), old, new, allowance)),
        _ => None,
    }
}
