//! Saved values: one JSON file a name, read once at the start and written whole.

mod format;

use crate::base::limits::{self, ALL_SAVES_BYTES, SAVE_COUNT, SAVE_NAME_BYTES};
use crate::base::problem::Result;
use crate::game::outbox::{Effect, Outbox};
use crate::sim::{CopyOnWrite, Saves};
use crate::value::Value;

pub use format::{Unreadable, encode, least_size, parse};

/// `save.write`: changes the state now, and asks for the file to follow. Saving nothing removes the name.
pub fn store(saves: &mut CopyOnWrite<Saves>, outbox: &mut Outbox, name: &str, value: Value) -> Result<()> {
    if name.len() > SAVE_NAME_BYTES {
        return Err(limits::exceeded("the length of a save's name", format_args!("{SAVE_NAME_BYTES} bytes")));
    }
    if matches!(value, Value::Nil) {
        saves.remove(name);
    } else {
        if saves.len() >= SAVE_COUNT && !saves.contains_key(name) {
            return Err(limits::exceeded("the number of saves", SAVE_COUNT)
                .hint("keep related values in one map, under one name"));
        }
        let size = encode(name, &value)?.len();
        let others: usize =
            saves.iter().filter(|(other, _)| *other != name).map(|(_, v)| least_size(v)).sum();
        limits::check_bytes("the size of all saves", (size + others) as u64, ALL_SAVES_BYTES)?;
        saves.insert(name.to_owned(), value.clone());
    }
    // Each write waits for the disk, so only a step's last one for a name is made.
    let (mut waiting, effect) = (0, Effect::Save { name: name.to_owned(), value });
    for earlier in outbox.iter_mut() {
        match earlier {
            Effect::Save { name: other, .. } if other == name => {
                *earlier = effect;
                return Ok(());
            }
            Effect::Save { .. } => waiting += 1,
            _ => {}
        }
    }
    if waiting >= 2 * SAVE_COUNT {
        return Err(limits::exceeded("the number of saves changed in one step", 2 * SAVE_COUNT));
    }
    outbox.push(effect);
    Ok(())
}
