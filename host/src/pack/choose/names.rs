//! The paths that a game's text can come to.
//!
//! A string may be a path. Strings that are joined, or a format, may be a pattern. `"level" .. n .. ".txt"` is narrow,
//! and takes all that it matches. `name .. ".txt"` would take private papers too, so it takes only a path that the
//! game's own strings and numbers spell.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use gamehost_engine::assets::normalized;

use super::glob::Glob;
use super::kinds::{extension, looks_like_a_file};
use super::script::{Chain, Part, Script};
use super::tokens::Token;

/// With more, a game that lists the alphabet would spell any path.
const MOST_PIECES: u8 = 6;
const LONGEST_PIECE: usize = 200;

#[derive(Default)]
pub struct Names {
    pub patterns: Vec<Glob>,
    /// In small letters.
    pieces: BTreeSet<String>,
    /// The string that each name is given, or nothing if it is given several.
    constants: BTreeMap<String, Option<String>>,
}

impl Names {
    pub fn add_constants(&mut self, script: &Script) {
        for (place, text) in script.literals() {
            if let Some(name) = script.name_for(place) {
                let known = self.constants.entry(name.to_owned()).or_insert_with(|| Some(text.to_owned()));
                known.take_if(|known| known != text);
            }
        }
    }

    /// Gives the strings that may be whole paths.
    pub fn add_script(&mut self, script: &Script) -> Vec<String> {
        for (place, token) in script.tokens.iter().enumerate() {
            match token {
                Token::Text(text) if is_glob(text) => {}
                Token::Text(text) => with_holes(text).split('*').for_each(|piece| self.add_piece(piece)),
                Token::Word(key) if script.is_key(place) => self.add_piece(key),
                _ => {}
            }
        }
        let mut paths = Vec::new();
        for chain in script.chains.values().filter(|chain| !chain.literal().is_some_and(is_glob)) {
            paths.extend(chain.literal().map(str::to_owned));
            // A parameter may have a constant's name, so both readings count.
            for shape in
                [shape_of(chain, |_| None), shape_of(chain, |name| self.constants.get(name)?.clone())]
            {
                if shape.contains('*') {
                    self.add_pattern(narrow_pattern(&shape));
                } else if shape.contains('/') && !looks_like_a_file(&shape) {
                    self.add_pattern(
                        normalized(&shape).ok().map(|folder| Glob::new(&format!("{folder}/**"))),
                    );
                }
                paths.extend((chain.parts.len() > 1 && !shape.contains('*')).then_some(shape));
            }
        }
        paths
    }

    fn add_pattern(&mut self, pattern: Option<Glob>) {
        let new = pattern.filter(|pattern| !self.patterns.contains(pattern));
        self.patterns.extend(new);
    }

    pub fn add_piece(&mut self, text: &str) {
        let piece = text.replace('\\', "/").to_lowercase();
        if (1..=LONGEST_PIECE).contains(&piece.len()) {
            self.pieces.insert(piece.strip_prefix("./").unwrap_or(&piece).to_owned());
        }
    }

    /// Whether several of the game's strings and numbers, joined, give `path`.
    pub fn spell(&self, path: &str) -> bool {
        let is_number = path.bytes().all(|byte| byte.is_ascii_digit());
        let path = path.to_lowercase();
        !is_number && self.counts(&path)[path.len()] & !0b11 != 0
    }

    /// Whether they can give a path that starts with `folder`.
    pub fn spell_start(&self, folder: &str) -> bool {
        let folder = folder.to_lowercase();
        let goes_on = |rest: &str| {
            let mut later = self.pieces.range::<str, _>((Bound::Included(rest), Bound::Unbounded));
            later.next().is_some_and(|piece| piece.starts_with(rest))
        };
        self.counts(&folder).iter().enumerate().any(|(end, counts)| *counts != 0 && goes_on(&folder[end..]))
    }

    /// For each length, a bit for each number of pieces that can spell so much of `text`.
    fn counts(&self, text: &str) -> Vec<u8> {
        let mut counts = vec![0u8; text.len() + 1];
        counts[0] = 1;
        for start in 0..text.len() {
            let one_more = (counts[start] & ((1 << MOST_PIECES) - 1)) << 1;
            if one_more == 0 {
                continue;
            }
            for (length, letter) in text[start..].char_indices() {
                let piece = &text[start..start + length + letter.len_utf8()];
                if piece.bytes().all(|byte| byte.is_ascii_digit()) || self.pieces.contains(piece) {
                    counts[start + piece.len()] |= one_more;
                }
            }
        }
        counts
    }
}

/// As those of `config.files` are, which have rules of their own.
fn is_glob(text: &str) -> bool {
    text.replace("%*", "").contains(['*', '?'])
}

/// What a chain gives, with a `*` for whatever is not known.
pub fn shape_of(chain: &Chain, constant: impl Fn(&str) -> Option<String>) -> String {
    let part = |part: &Part| match part {
        Part::Text(text) => with_holes(text),
        Part::Hole(name) => {
            let known = name.as_deref().filter(|_| chain.parts.len() > 1).and_then(&constant);
            known.map_or_else(|| "*".to_owned(), |text| with_holes(&text))
        }
    };
    let mut letters: Vec<char> = chain.parts.iter().map(part).collect::<String>().chars().collect();
    letters.dedup_by(|a, b| *a == '*' && *b == '*');
    letters.into_iter().collect()
}

/// With a `*` for each of a format's places, such as `%02d` and `{name}`.
fn with_holes(text: &str) -> String {
    let (mut shape, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.find(['%', '{']).map(|place| rest.split_at(place)) {
        let after_hole = match after.split_at(1) {
            ("%", after) => after
                .trim_start_matches(|letter: char| letter.is_ascii_digit() || ".-".contains(letter))
                .strip_prefix(['s', 'd', 'i', 'x', 'X', 'f', 'g', 'c', '*']),
            (_, after) => after.trim_start_matches(char::is_alphanumeric).strip_prefix('}'),
        };
        shape.extend([before, if after_hole.is_some() { "*" } else { &after[..1] }]);
        rest = after_hole.unwrap_or(&after[1..]);
    }
    shape + rest
}

/// One that starts in a folder, or has both an extension and a word of its own.
pub fn narrow_pattern(shape: &str) -> Option<Glob> {
    let shape = normalized(shape).ok()?;
    let (start, _) = shape.split_once('*')?;
    if start.contains('/') {
        return Some(Glob::new(&shape.replace('*', "**").replace("**/", "**?/")));
    }
    let (stem, _) = shape.rsplit_once('.').filter(|_| extension(&shape).is_some())?;
    (stem.chars().filter(|letter| letter.is_alphabetic()).count() >= 3).then(|| Glob::new(&shape))
}
