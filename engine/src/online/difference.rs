//! Putting into words how two machines differ at one tick.

use std::collections::BTreeMap;

use crate::base::problem::{quoted, shortened};
use crate::value::Value;

pub struct Side<'a> {
    /// As in "at the host".
    pub place: &'a str,
    pub world: &'a Value,
    /// The hash of each part.
    pub state: &'a BTreeMap<String, u64>,
}

/// Nothing if they are the same.
pub fn difference([first, second]: [Side<'_>; 2], first_index: i64) -> Option<String> {
    let (here, there) = (first.place, second.place);
    let text = match first.world.difference(second.world, "world", first_index) {
        Some(found) => {
            format!("{} is {} {here} and {} {there}", found.path, found.left.brief(), found.right.brief())
        }
        None => {
            let (part, _) = first.state.iter().find(|(part, hash)| second.state.get(*part) != Some(hash))?;
            format!("the state's {} is not the same {here} and {there}", quoted(part))
        }
    };
    Some(shortened(&text, 400))
}
