//! Hashing world after world where they lie, at the cost of what has changed. Unlike a fingerprint, it is never stored.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Arg, Closure, Code, Graph, Item, Names, Table, Visitor};
use crate::base::limits::WORLD_DEPTH;
use crate::base::math::with_one_nan;
use crate::base::problem::{Problem, Result};

/// A hash, and the height of what it is of.
type Digest = (u64, usize);

/// Those of tables, by their addresses.
#[derive(Default)]
pub struct Digests {
    earlier: FxHashMap<usize, Digest>,
    now: FxHashMap<usize, Digest>,
}

impl Digests {
    /// The last world that it was given must still be alive, and unchanged.
    pub fn next(&mut self, world: Arg<'_>, names: &Names) -> u64 {
        std::mem::swap(&mut self.earlier, &mut self.now);
        self.now.clear();
        match self.of(world, names, WORLD_DEPTH) {
            Some((hash, _)) => hash,
            None => {
                world.graph("", names).and_then(Result::ok).map_or(0, |graph| self.of_graph(&graph, names))
            }
        }
    }

    /// Nothing for what must be read as a graph, in which a part's hash does not stand alone.
    fn of(&mut self, value: Arg<'_>, names: &Names, levels: usize) -> Option<Digest> {
        let number = |number: f64| with_one_nan(number).to_le_bytes();
        let hash = match value {
            Arg::Nil | Arg::Other(_) => 0,
            Arg::Bool(flag) => 1 + u64::from(flag),
            Arg::Int(whole) => xxh3_64_with_seed(&whole.to_le_bytes(), 0),
            Arg::Float(float) | Arg::Number(float) => xxh3_64_with_seed(&number(float), 1),
            Arg::Text(text) => xxh3_64_with_seed(text.as_bytes(), 2),
            Arg::Bytes(bytes) => xxh3_64_with_seed(bytes, 2),
            Arg::Vec2(point) => {
                xxh3_64_with_seed([point.x, point.y].map(|part| number(part.into())).as_flattened(), 3)
            }
            Arg::Code(code) => of_code(code, names)?,
            Arg::Closure(closure) => return self.of_closure(closure, names, levels),
            Arg::Table(table) => return self.of_table(table, names, levels),
        };
        Some((hash, 0))
    }

    fn of_closure(&mut self, closure: &dyn Closure, names: &Names, levels: usize) -> Option<Digest> {
        if let Some(hash) = closure.code().and_then(|code| of_code(code, names)) {
            return Some((hash, 0));
        }
        let site = closure.site(names).filter(|_| !closure.has_identity())?;
        let start = of_code(Code::Named(&site.name), names)?;
        self.of_entries(start, &|each| closure.visit(names, each), names, levels)
    }

    fn of_table(&mut self, table: &dyn Table, names: &Names, levels: usize) -> Option<Digest> {
        let address = table.identity();
        if let Some(name) = address.and_then(|address| names.table_name(address)) {
            return Some((of_code(Code::Named(name), names)?, 0));
        }
        let digest = match address.and_then(|address| self.now.get(&address).or(self.earlier.get(&address))) {
            Some(known) => Some(*known).filter(|(_, height)| *height <= levels)?,
            None => {
                let start = table.metatable().map_or(Some(3), |class| of_code(class, names))?;
                self.of_entries(start, &|each| table.visit(each), names, levels)?
            }
        };
        self.now.extend(address.map(|address| (address, digest)));
        Some(digest)
    }

    fn of_entries(
        &mut self,
        start: u64,
        visit: &dyn Fn(&mut Visitor<'_>) -> Result<()>,
        names: &Names,
        levels: usize,
    ) -> Option<Digest> {
        // A sum, so that the order of a map does not matter.
        let (levels, mut sum, mut tallest) = (levels.checked_sub(1)?, start, 0);
        let visited = visit(&mut |key, item| {
            let mut of = |part| self.of(part, names, levels).ok_or_else(|| Problem::new("it is no tree"));
            let (key, item) = (of(key)?, of(item)?);
            sum = sum.wrapping_add(xxh3_64_with_seed(&item.0.to_le_bytes(), key.0));
            tallest = tallest.max(key.1).max(item.1);
            Ok(())
        });
        visited.ok().map(|()| (sum, tallest + 1))
    }

    fn of_graph(&mut self, graph: &Graph, names: &Names) -> u64 {
        let mut hash = 0;
        for object in graph.objects() {
            let function = object.name.as_ref().filter(|_| !object.is_table());
            hash = xxh3_64_with_seed(function.map_or("", |name| name).as_bytes(), hash);
            for item in object.entries.iter().flat_map(|(key, item)| [key, item]).chain(&object.metatable) {
                let own = match item {
                    Item::Value(value) => self.of(value.as_arg(), names, 0).unwrap_or_default().0,
                    Item::Object(number) => *number as u64,
                };
                hash = xxh3_64_with_seed(&own.to_le_bytes(), hash);
            }
        }
        hash
    }
}

fn of_code(code: Code<'_>, names: &Names) -> Option<u64> {
    let name = if let Code::Named(name) = code { name } else { names.name(code)? };
    Some(xxh3_64_with_seed(name.as_bytes(), 4))
}
