//! Saved values: one JSON file a name, read once at the start and written whole.

mod format;

use std::sync::Arc;

use crate::base::limits::{self, ALL_SAVES_BYTES, SAVE_COUNT, SAVE_NAME_BYTES};
use crate::base::problem::Result;
use crate::game::outbox::{Effect, Outbox};
use crate::sim::{Saves, SimState};
use crate::value::Value;

pub use format::{Unreadable, encode, least_size, parse};

/// `save.write`. For a player who is absent it does nothing, as their machine is not there to keep it.
pub fn write(
    sim: &mut SimState,
    outbox: &mut Outbox,
    player: Option<u8>,
    name: &str,
    value: Value,
) -> Result<()> {
    if sim.saves_of(player).is_none() {
        return Ok(());
    }
    match player.and_then(|player| sim.players.all.get_mut(&player)?.saves.as_mut()) {
        Some(own) => store_for(player, Arc::make_mut(own), outbox, name, value),
        None => store(&mut sim.saves, outbox, name, value),
    }
}

/// Changes the state now, and asks for the file to follow. Saving nothing removes the name.
pub fn store(saves: &mut Saves, outbox: &mut Outbox, name: &str, value: Value) -> Result<()> {
    store_for(None, saves, outbox, name, value)
}

fn store_for(
    player: Option<u8>,
    saves: &mut Saves,
    outbox: &mut Outbox,
    name: &str,
    value: Value,
) -> Result<()> {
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
    let (mut waiting, effect) = (0, Effect::Save { name: name.to_owned(), value, player });
    for earlier in outbox.iter_mut() {
        match earlier {
            Effect::Save { name: other, player: owner, .. } if other == name && *owner == player => {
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
