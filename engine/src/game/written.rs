//! Places in the world as the console writes them: `world.enemies[3].hp`, or `world.enemies[id=7].hp`.

use std::borrow::Cow;

use super::{GameCode, Moment, ValueRef};
use crate::base::problem::{Problem, Result, quoted};
use crate::value::{Arg, DeadEnd, Ids, Key, Path, Turn};

#[derive(Clone, Copy)]
enum Part<'a> {
    Name(&'a str),
    /// What is between brackets.
    Code(&'a str),
    /// What follows `id=` there.
    Id(&'a str),
}

pub struct Written<'a> {
    /// Each with the code that follows it.
    parts: Vec<(Part<'a>, &'a str)>,
    pub rest: &'a str,
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'a> Written<'a> {
    /// The one that `code` starts with.
    pub fn parse(code: &'a str) -> Option<Self> {
        let rest = code.trim_start().strip_prefix("world").filter(|rest| !rest.starts_with(is_in_name))?;
        let mut written = Self { parts: Vec::new(), rest };
        while let Some((part, rest)) = next_part(written.rest.trim_start()) {
            written.parts.push((part, rest));
            written.rest = rest;
        }
        Some(written)
    }

    /// Each that an expression has, with where it starts.
    fn all_in(code: &'a str) -> impl Iterator<Item = (usize, Self)> {
        let starts = outside_strings(code).filter(|(at, _)| {
            !code[..*at].ends_with(|letter: char| is_in_name(letter) || letter == '.')
                && code[*at..].starts_with('w')
        });
        starts.filter_map(|(at, _)| Some((at, Self::parse(&code[at..])?)))
    }

    fn path(&self, key: &mut dyn FnMut(&str) -> Result<Key>) -> Result<Path> {
        let mut key = |code: &str| literal(code).map_or_else(|| key(code), Ok);
        let turn = |(part, _): &(Part<'_>, _)| match *part {
            Part::Name(name) => Ok(Turn::Key(name.into())),
            Part::Code(code) => key(code).map(Turn::Key),
            Part::Id(code) => key(code).map(Turn::Id),
        };
        self.parts.iter().map(turn).collect()
    }
}

fn next_part(code: &str) -> Option<(Part<'_>, &str)> {
    if let Some(rest) = code.strip_prefix('.') {
        let (name, rest) = rest.split_at(rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len()));
        return (!name.is_empty()).then_some((Part::Name(name), rest));
    }
    let mut depth = 0;
    let (end, _) = outside_strings(code).filter(|_| code.starts_with('[')).find(|(_, letter)| {
        depth += i32::from(*letter == '[') - i32::from(*letter == ']');
        depth == 0
    })?;
    let inside = &code[1..end];
    let id = inside.trim_start().strip_prefix("id").and_then(|rest| rest.trim_start().strip_prefix('='));
    Some((id.filter(|id| !id.starts_with('=')).map_or(Part::Code(inside), Part::Id), &code[end + 1..]))
}

fn outside_strings(code: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut is_escaped) = (None, false);
    code.char_indices().filter(move |(_, letter)| {
        let was_outside = quote.is_none();
        match quote {
            None if "\"'`".contains(*letter) => quote = Some(*letter),
            Some(open) if open == *letter && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = *letter == '\\' && !is_escaped;
        was_outside && quote.is_none()
    })
}

/// A whole number, or a plain string.
fn literal(code: &str) -> Option<Key> {
    let code = code.trim();
    let text = ['"', '\''].into_iter().find_map(|quote| code.strip_prefix(quote)?.strip_suffix(quote));
    text.filter(|text| !text.contains(['"', '\'', '\\']))
        .map(Key::from)
        .or_else(|| code.parse().ok().map(Key::Int))
}

/// The path that is all of `code`, unless it needs a script to work it out.
pub fn plain_path(code: &str) -> Option<Path> {
    let written = Written::parse(code).filter(|written| written.rest.trim().is_empty())?;
    written.path(&mut |_| Err(Problem::new("it is not plain"))).ok()
}

/// The plain paths that an expression reads.
pub fn paths_in(code: &str) -> Vec<Path> {
    let plain = |(_, mut written): (usize, Written<'_>)| {
        let length = written.parts.iter().take_while(|(part, rest)| match part {
            Part::Name(_) => !rest.starts_with('('),
            Part::Code(code) | Part::Id(code) => literal(code).is_some(),
        });
        written.parts.truncate(length.count());
        written.path(&mut |_| Err(Problem::new("it is not plain"))).ok()
    };
    Written::all_in(code).filter_map(plain).collect()
}

impl GameCode {
    /// Code between its brackets is worked out at `at`.
    pub(super) fn path_of(&self, at: &Moment, written: &Written<'_>) -> Result<Path> {
        written.path(&mut |code| Key::read(self.eval(at, code)?.0.as_arg()))
    }

    pub fn read_path(&self, at: &Moment, text: &str) -> Result<Path> {
        let written = Written::parse(text).filter(|written| written.rest.trim().is_empty());
        let refusal = || {
            Problem::new(format!("{} is not a place in the world", quoted(text)))
                .hint("write it as in `world.enemies[3].hp`, or `world.enemies[id=7].hp`")
        };
        self.path_of(at, &written.ok_or_else(refusal)?)
    }

    /// Gives `read` what is at `path`, with the keys that lead there.
    pub fn follow<T>(
        &self,
        world: &ValueRef,
        path: &Path,
        read: &mut dyn FnMut(&[Key], Arg<'_>) -> Result<T>,
    ) -> Result<T, DeadEnd> {
        self.follow_with(world, path, false, &mut Ids::default(), read)
    }

    /// `code`, with the index that each `[id=...]` has at `at`.
    pub fn with_indexes<'a>(&self, at: &Moment, code: &'a str) -> Result<Cow<'a, str>> {
        let (mut result, mut copied) = (String::new(), 0);
        for (start, mut written) in Written::all_in(code).filter(|_| code.contains("id")) {
            let last = written.parts.iter().rposition(|(part, _)| matches!(part, Part::Id(_)));
            let Some(last) = last.filter(|_| start >= copied) else { continue };
            written.parts.truncate(last + 1);
            let path = self.path_of(at, &written)?;
            let keys = self.follow(&at.world, &path, &mut |keys, _| Ok(Path::of(keys)));
            result.extend([&code[copied..start], &keys.map_err(|dead_end| dead_end.problem)?.to_string()]);
            copied = code.len() - written.parts[last].1.len();
        }
        Ok(if copied == 0 { code.into() } else { (result + &code[copied..]).into() })
    }
}
