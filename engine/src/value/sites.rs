//! The places where a game's functions are written. A closure is stored by its function's, which after a reload means the
//! function that is now written there.
//!
//! A place is the functions round it and the name that it is given, as in `main.lua:Enemy.hit/after`. Several can share
//! one, and an edit can add to them, so a closure also keeps clues that tell them apart. Running another function than
//! the author meant would be worse than finding none.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The function of a closure that Lua's `load` compiled, which has its text beside what it captured.
pub const LOADED: &str = "load";

/// A hash is 0 where it would not tell a function from the others in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u32; 5]", into = "[u32; 5]")]
pub struct Clues {
    /// Of the functions in its place. With 0, only its name is known.
    count: u32,
    text: u32,
    /// Of what comes before it on its line.
    lead: u32,
    /// The texts of those before and after it.
    neighbours: [u32; 2],
}

impl From<[u32; 5]> for Clues {
    fn from([count, text, lead, before, after]: [u32; 5]) -> Self {
        Self { count, text, lead, neighbours: [before, after] }
    }
}

impl From<Clues> for [u32; 5] {
    fn from(Clues { count, text, lead, neighbours: [before, after] }: Clues) -> Self {
        [count, text, lead, before, after]
    }
}

/// A function, as its language's parser found it.
#[derive(Clone)]
pub struct Written {
    place: String,
    text: u32,
    lead: u32,
}

impl Written {
    /// `place` does not yet name the file.
    pub fn new(place: String, lead: &[u8], text: &[u8]) -> Self {
        let hash = |bytes: &[u8]| xxh3_64(bytes.trim_ascii()) as u32 | 1;
        // A file may be one long line.
        Self { place, text: hash(text), lead: hash(&lead[lead.len().saturating_sub(200)..]) }
    }
}

/// The variables that a function captures, in order. One of a file's top level has no name here: the code has that.
pub type Captures = Vec<Option<Arc<str>>>;

pub struct Site {
    /// Its place, and from the second function there its number, as in `main.lua:init/after#2`.
    pub name: Arc<str>,
    pub clues: Clues,
    pub captures: Captures,
}

#[derive(Default)]
pub struct Sites {
    all: Vec<Site>,
    by_place: FxHashMap<String, Vec<usize>>,
    /// Nothing where two functions of a file have one text.
    by_text: FxHashMap<(String, u32), Option<usize>>,
}

impl Sites {
    /// Adds a file's functions, in the order written, each with what it captures. They take the next numbers.
    pub fn add_file(&mut self, file: &str, functions: Vec<(Written, Captures)>) {
        let (first, mut places) = (self.all.len(), FxHashMap::<String, Vec<usize>>::default());
        for (number, (Written { place, text, lead }, captures)) in (first..).zip(functions) {
            let place = format!("{file}:{place}");
            let others = places.entry(place.clone()).or_default();
            others.push(number);
            let name = if others.len() == 1 { place } else { format!("{place}#{}", others.len()) };
            self.all.push(Site {
                name: name.into(),
                clues: Clues { text, lead, ..Clues::default() },
                captures,
            });
            self.by_text
                .entry((file.to_owned(), text))
                .and_modify(|only| *only = None)
                .or_insert(Some(number));
        }
        for numbers in places.values() {
            let mut uses = FxHashMap::<(u32, bool), u32>::default();
            let all: Vec<_> = numbers.iter().map(|number| self.all[*number].clues).collect();
            for hash in all.iter().flat_map(|clues| [(clues.text, true), (clues.lead, false)]) {
                *uses.entry(hash).or_default() += 1;
            }
            let unique = |hash: u32, is_text: bool| if uses[&(hash, is_text)] == 1 { hash } else { 0 };
            let text_at = |place: usize| all.get(place).map_or(0, |clues| unique(clues.text, true));
            for (place, number) in numbers.iter().enumerate() {
                self.all[*number].clues = Clues {
                    count: all.len() as u32,
                    text: text_at(place),
                    lead: unique(all[place].lead, false),
                    neighbours: [text_at(place.wrapping_sub(1)), text_at(place + 1)],
                };
            }
        }
        self.by_place.extend(places);
    }

    pub fn all(&self) -> &[Site] {
        &self.all
    }

    /// The number of the function that a closure of this name should now run.
    pub fn find(&self, name: &str, clues: Clues) -> Option<usize> {
        let (place, rank) = match name.rsplit_once('#').map(|(place, rank)| (place, rank.parse::<usize>())) {
            Some((place, Ok(rank))) => (place, rank),
            _ => (name, 1),
        };
        let here = self.by_place.get(place).map_or(&[][..], Vec::as_slice);
        let in_its_turn = here.get(rank.wrapping_sub(1)).copied();
        if clues.count == 0 || in_its_turn.is_some_and(|number| self.all[number].clues == clues) {
            return in_its_turn;
        }
        let with = |hash: u32, of: fn(&Clues) -> u32| {
            here.iter().copied().find(|number| hash != 0 && of(&self.all[*number].clues) == hash)
        };
        let is_another = |number: &usize| {
            let text = self.all[*number].clues.text;
            text != 0 && clues.neighbours.contains(&text)
        };
        let unchanged = with(clues.text, |own| own.text);
        let edited =
            [with(clues.lead, |own| own.lead), in_its_turn.filter(|_| here.len() == clues.count as usize)];
        let moved = || *self.by_text.get(&(place.rsplit_once(':')?.0.to_owned(), clues.text))?;
        unchanged.or(edited.into_iter().flatten().find(|number| !is_another(number))).or_else(moved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function is `place lead text`.
    fn sites(functions: &str) -> Sites {
        let written = |function: &str| {
            let [place, lead, text] = function.split_whitespace().collect::<Vec<_>>()[..] else {
                panic!("{function}")
            };
            (Written::new(place.to_owned(), lead.as_bytes(), text.as_bytes()), Vec::new())
        };
        let mut sites = Sites::default();
        sites.add_file("main.lua", functions.split(',').map(written).collect());
        sites
    }

    #[test]
    fn a_closure_finds_the_function_written_in_its_place_or_none() {
        let edits = [
            ("f 1 a, f 2 b", "f 1 a, f 2 B", [Some(0), Some(1)]),
            ("f 1 a, f 2 b", "f 3 A, f 4 B", [Some(0), Some(1)]),
            ("f 1 a, f 1 b", "f 1 b, f 1 a", [Some(1), Some(0)]),
            ("f 1 a, f 2 b", "f 2 B, f 1 A", [Some(1), Some(0)]),
            ("f 1 a, f 1 b", "f 1 c, f 1 a, f 1 b", [Some(1), Some(2)]),
            ("f 1 a, f 2 b", "f 3 c, f 1 A, f 2 b", [Some(1), Some(2)]),
            ("f 1 a, f 1 b", "f 1 c, f 1 A, f 1 b", [None, Some(2)]),
            ("f 1 a, f 2 b", "f 2 b", [None, Some(0)]),
            ("f 1 a, f 1 b", "f 1 b, f 1 c", [None, Some(0)]),
            ("f 1 a, f 1 a", "f 1 A, f 1 a", [Some(0), Some(1)]),
            ("f 1 a, g 1 b", "h 1 a, i 1 B", [Some(0), None]),
        ];
        for (before, after, found) in edits {
            let (old, new) = (sites(before), sites(after));
            let now = old.all().iter().map(|site| new.find(&site.name, site.clues));
            assert_eq!(now.collect::<Vec<_>>(), found, "{before} to {after}");
        }
    }
}
