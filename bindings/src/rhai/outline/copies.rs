//! Writes to a copy that nothing reads. Passing, assigning or looping over a list or a map copies it, so such a write is
//! lost.
//!
//! Reads and writes are numbered in the order of the source. A write is lost if no later read touches its path, where
//! "later" includes all of any loop that the variable outlives.

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::HANDLERS;

/// From a variable: a field's name, or nothing for any item.
pub type Path = Vec<Option<String>>;

/// Where a variable's value came from.
pub enum Origin {
    /// It was made here, or a closure shares it.
    Own,
    /// Of this function, or of a closure.
    Parameter(Option<String>),
    /// A `for` over this.
    Item(String),
    /// A `let` of this.
    Alias(String),
}

pub struct Variable {
    pub name: String,
    /// Its name among the places that `lints` follows values through.
    pub place: String,
    origin: Origin,
    loops_outside: usize,
    reads: Vec<(usize, Path)>,
    writes: Vec<Write>,
}

struct Write {
    /// A read after this time may see it.
    seen_from: usize,
    path: Path,
    block: usize,
    line: u32,
}

#[derive(Default)]
pub struct Scope {
    variables: Vec<Variable>,
    /// When each open loop began.
    pub loops: Vec<usize>,
    pub time: usize,
}

fn overlap(a: &Path, b: &Path) -> bool {
    a.iter().zip(b).all(|(a, b)| a.is_none() || b.is_none() || a == b)
}

impl Scope {
    pub fn depth(&self) -> usize {
        self.variables.len()
    }

    pub fn declare(&mut self, name: &str, place: String, origin: Origin) {
        let (name, loops_outside) = (name.to_owned(), self.loops.len());
        self.variables.push(Variable {
            name,
            place,
            origin,
            loops_outside,
            reads: Vec::new(),
            writes: Vec::new(),
        });
    }

    pub fn find(&mut self, name: &str) -> Option<&mut Variable> {
        self.variables.iter_mut().rfind(|variable| variable.name == name)
    }

    pub fn read(&mut self, name: &str, path: Path) {
        self.time += 1;
        let time = self.time;
        if let Some(variable) = self.find(name) {
            variable.reads.push((time, path));
        }
    }

    /// `block` tells apart the blocks that writes are in.
    pub fn write(&mut self, name: &str, path: Path, block: usize, line: u32) {
        self.time += 1;
        if let Some(variable) = self.variables.iter_mut().rfind(|variable| variable.name == name) {
            let seen_from = self.loops.get(variable.loops_outside).copied().unwrap_or(self.time);
            variable.writes.push(Write { seen_from, path, block, line });
        }
    }

    /// A closure, or a function that is called with `!`, may read it at any time.
    pub fn share(&mut self, name: Option<&str>) {
        for variable in
            self.variables.iter_mut().filter(|variable| name.is_none_or(|name| variable.name == name))
        {
            variable.origin = Origin::Own;
        }
    }

    /// Ends the variables above `depth`, and gives the line of each one's first lost write.
    pub fn end(&mut self, depth: usize) -> impl Iterator<Item = (u32, Problem)> {
        self.variables.drain(depth..).filter_map(|variable| variable.lost_write())
    }
}

impl Variable {
    fn lost_write(&self) -> Option<(u32, Problem)> {
        let name = &self.name;
        let hint = match &self.origin {
            Origin::Own => return None,
            Origin::Parameter(Some(function))
                if HANDLERS.iter().any(|(handler, _, result)| handler == function && *result == "world") =>
            {
                format!(
                    "end every path through `{function}` with `{name}`: an assignment, or an `if` with no `else`, gives nothing"
                )
            }
            Origin::Parameter(Some(function)) if HANDLERS.iter().any(|(handler, ..)| handler == function) => {
                format!("`{function}` cannot change the world: make this change in `tick`")
            }
            Origin::Parameter(Some(function)) => format!(
                "end `{function}` with `{name}`, and use its result. A helper can also change `this` in place, as `thing.{function}()`"
            ),
            Origin::Parameter(None) => format!(
                "end the closure with `{name}`, and use what `map` gives, or change the items in place: `items.for_each(|| this.x += 1)`"
            ),
            Origin::Item(list) => format!(
                "change the list itself: `for i in 0..{list}.len() {{ {list}[i]{} }}`",
                self.example()
            ),
            Origin::Alias(source) => {
                format!("change `{source}` itself, or put the copy back: `{source} = {name};`")
            }
        };
        // A very long function is left alone, since this compares each write with each read.
        if self.writes.len().saturating_mul(self.reads.len() + self.writes.len()) > 10_000_000 {
            return None;
        }
        let is_read = |write: &Write| {
            self.reads.iter().any(|(time, path)| *time > write.seen_from && overlap(path, &write.path))
        };
        // `y += 10` after each line of text ends with one that is not needed, and does no harm.
        let is_cursor = |write: &Write| match write.path.is_empty() {
            true => !self.reads.is_empty(),
            false => self
                .writes
                .iter()
                .any(|other| (other.block, &other.path) == (write.block, &write.path) && is_read(other)),
        };
        let lost = self.writes.iter().find(|write| !is_read(write) && !is_cursor(write))?;
        let problem = Problem::new(format!(
            "`{name}` is a copy, and nothing reads it after this, so the change is lost"
        ));
        Some((lost.line, problem.hint(hint)))
    }

    fn example(&self) -> String {
        let field = self.writes.first().and_then(|write| write.path.first()?.as_ref());
        field.map_or(" = ...;".to_owned(), |field| format!(".{field} = ...;"))
    }
}
