//! A script's strings, and how it puts them together.

use std::collections::BTreeMap;

use super::tokens::Token::{Join, Mark, Text, Word};
use super::tokens::{Dialect, Token, tokens};

pub struct Script {
    pub path: String,
    pub tokens: Vec<Token>,
    pub lines: Vec<u32>,
    /// For each opening bracket, the place of its partner.
    closers: Vec<usize>,
    /// By the place of their first token.
    pub chains: BTreeMap<usize, Chain>,
    dialect: Dialect,
}

/// One operand, or several that are joined, as in `"level" .. n .. ".tmx"`.
pub struct Chain {
    /// The place after its last token.
    pub end: usize,
    pub parts: Vec<Part>,
}

pub enum Part {
    Text(String),
    /// A value that is not known until the game runs. For a variable or a field, its name.
    Hole(Option<String>),
}

impl Chain {
    /// Its text, if it is one string and nothing else.
    pub fn literal(&self) -> Option<&str> {
        if let [Part::Text(text)] = &self.parts[..] { Some(text) } else { None }
    }
}

impl Script {
    pub fn new(path: &str, source: &str, dialect: Dialect) -> Self {
        let (tokens, lines): (Vec<_>, _) = tokens(source, dialect).into_iter().unzip();
        let (mut closers, mut open) = (vec![tokens.len(); tokens.len()], Vec::new());
        for (place, token) in tokens.iter().enumerate() {
            match token {
                Mark('(' | '[' | '{') => open.push(place),
                Mark(')' | ']' | '}') => open.pop().into_iter().for_each(|opener| closers[opener] = place),
                _ => {}
            }
        }
        let mut script =
            Self { path: path.to_owned(), tokens, lines, closers, chains: BTreeMap::new(), dialect };
        let mut is_in_chain = vec![false; script.tokens.len()];
        for place in 0..script.tokens.len() {
            if !is_in_chain[place] && matches!(script.tokens[place], Word(_) | Text(_) | Mark('(')) {
                let chain = script.chain_at(place);
                // What is inside its brackets has chains of its own.
                for inside in script.outermost(place, chain.end) {
                    is_in_chain[inside] = true;
                }
                script.chains.insert(place, chain);
            }
        }
        script
    }

    /// The tokens from `place` on.
    pub fn at(&self, place: usize) -> &[Token] {
        self.tokens.get(place..).unwrap_or_default()
    }

    /// The place after a token, or after the brackets that it opens.
    pub fn after(&self, place: usize) -> usize {
        let is_opener = matches!(self.at(place), [Mark('(' | '[' | '{'), ..]);
        (if is_opener { self.closers[place] + 1 } else { place + 1 }).min(self.tokens.len())
    }

    /// The places from `start` up to `end` that are in no further brackets.
    pub fn outermost(&self, start: usize, end: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |place| Some(self.after(*place)))
            .take_while(move |place| *place < end)
    }

    fn chain_at(&self, mut place: usize) -> Chain {
        let mut parts = Vec::new();
        loop {
            let end = self.operand_end(place);
            parts.push(match &self.tokens[place..end] {
                [Text(text)] => Part::Text(text.clone()),
                [.., Word(name)] | [Mark('('), Word(name), Mark(')')] => Part::Hole(Some(name.clone())),
                _ => Part::Hole(None),
            });
            if !matches!(self.at(end), [Join, Word(_) | Text(_) | Mark('('), ..]) {
                return Chain { end, parts };
            }
            place = end + 1;
        }
    }

    /// With its calls, fields and arithmetic, which all bind more tightly than a join.
    fn operand_end(&self, start: usize) -> usize {
        let mut end = self.after(start);
        loop {
            end = match self.at(end) {
                [Mark('(' | '['), ..] => self.after(end),
                [Mark('.'), Word(_), ..] => end + 2,
                [Mark(':'), Word(_), Mark('('), ..] if self.dialect == Dialect::Lua => end + 2,
                [Mark('+' | '-' | '*' | '/' | '%' | '^'), Word(_) | Mark('('), ..] => self.after(end + 1),
                [Mark('/'), Mark('/'), Word(_) | Mark('('), ..] => self.after(end + 2),
                _ => return end,
            };
        }
    }

    /// The variable or key that is given the value at `place`.
    pub fn name_for(&self, place: usize) -> Option<&str> {
        match &self.tokens[..place] {
            [.., Word(name), Mark('=')] => Some(name),
            [.., Word(name), Mark(':')] if self.dialect == Dialect::Rhai => Some(name),
            _ => None,
        }
    }

    /// Whether the word at `place` is a key in a table that is written out.
    pub fn is_key(&self, place: usize) -> bool {
        matches!(self.tokens[..place], [.., Mark('{' | ',')])
            && matches!(self.at(place), [Word(_), Mark('=' | ':'), ..])
    }

    /// Whether the word at `place` is a field of something.
    pub fn is_field(&self, place: usize) -> bool {
        matches!(self.tokens[..place], [.., Mark('.')])
    }

    /// Each string that stands alone, with its place.
    pub fn literals(&self) -> impl Iterator<Item = (usize, &str)> {
        self.chains.iter().filter_map(|(place, chain)| Some((*place, chain.literal()?)))
    }

    /// The line of its first use of `save.write`, by that name or another.
    pub fn line_that_saves(&self) -> Option<u32> {
        let has_write = self.tokens.iter().any(|it| matches!(it, Word(name) | Text(name) if name == "write"));
        let saves = |place: &usize| match self.at(*place) {
            [Word(table), rest @ ..] if table == "save" && !self.is_field(*place) => match rest {
                [Mark('.'), Word(member), ..] | [Mark('['), Text(member), ..] => member == "write",
                [Mark('(' | '[' | ':'), ..] => false,
                _ => has_write && self.name_for(*place).is_some(),
            },
            _ => false,
        };
        (0..self.tokens.len()).find(saves).map(|place| self.lines[place])
    }
}
