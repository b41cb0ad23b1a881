//! Hashing world after world where they lie, at the cost of what has changed. Unlike a fingerprint, it is never stored.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Arg, Code, Names, Table};
use crate::base::limits::WORLD_DEPTH;
use crate::base::math::with_one_nan;

/// The hashes of tables, by their addresses.
#[derive(Default)]
pub struct Digests {
    earlier: FxHashMap<usize, u64>,
    now: FxHashMap<usize, u64>,
}

impl Digests {
    /// The last world that it was given must still be alive, and unchanged.
    pub fn next(&mut self, world: Arg<'_>, names: &Names) -> u64 {
        std::mem::swap(&mut self.earlier, &mut self.now);
        self.now.clear();
        self.of(world, names, WORLD_DEPTH)
    }

    fn of(&mut self, value: Arg<'_>, names: &Names, levels: usize) -> u64 {
        let number = |number: f64| with_one_nan(number).to_le_bytes();
        match value {
            Arg::Nil | Arg::Other(_) => 0,
            Arg::Bool(flag) => 1 + u64::from(flag),
            Arg::Int(whole) => xxh3_64_with_seed(&whole.to_le_bytes(), 0),
            Arg::Float(float) | Arg::Number(float) => xxh3_64_with_seed(&number(float), 1),
            Arg::Text(text) => xxh3_64_with_seed(text.as_bytes(), 2),
            Arg::Bytes(bytes) => xxh3_64_with_seed(bytes, 2),
            Arg::Vec2(point) => {
                xxh3_64_with_seed([point.x, point.y].map(|part| number(part.into())).as_flattened(), 3)
            }
            Arg::Code(code) => of_code(code, names),
            Arg::Table(table) => self.of_table(table, names, levels),
        }
    }

    fn of_table(&mut self, table: &dyn Table, names: &Names, levels: usize) -> u64 {
        let address = table.identity();
        if let Some(name) = address.and_then(|address| names.table_name(address)) {
            return of_code(Code::Named(name), names);
        }
        let known =
            address.and_then(|address| self.now.get(&address).or(self.earlier.get(&address)).copied());
        let hash = known.unwrap_or_else(|| {
            // A sum, so that the order of a map does not matter.
            let mut sum = table.metatable().map_or(3, |class| of_code(class, names));
            let _ = table.visit(&mut |key, item| {
                if let Some(levels) = levels.checked_sub(1) {
                    let (key, item) = (self.of(key, names, levels), self.of(item, names, levels));
                    sum = sum.wrapping_add(xxh3_64_with_seed(&item.to_le_bytes(), key));
                }
                Ok(())
            });
            sum
        });
        self.now.extend(address.map(|address| (address, hash)));
        hash
    }
}

fn of_code(code: Code<'_>, names: &Names) -> u64 {
    let name = if let Code::Named(name) = code { Some(name) } else { names.name(code).map(|name| &**name) };
    xxh3_64_with_seed(name.unwrap_or_default().as_bytes(), 4)
}
