//! The files that a script is sure to ask for, if that line runs. One that is missing stops a pack, so whatever is in
//! doubt is left out of here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gamehost_engine::assets::Asset;
use gamehost_engine::base::fault::Place;
use gamehost_engine::kit::tilemap::TileMap;

use super::kinds::{Kind, looks_like_a_file};
use super::names::shape_of;
use super::script::Script;
use super::tokens::Token::{Compare, Mark, Text, Word};

pub struct Need {
    /// With a `*` for each part that is not known.
    pub path: String,
    pub place: Place,
    /// The game catches the error.
    pub is_optional: bool,
    /// The string is not in the call itself, so it may be changed on its way there.
    pub is_indirect: bool,
    /// Only its text or JSON is wanted, whatever kind of file it is.
    pub is_data: bool,
}

/// Those whose first argument is a path.
fn takes_path(table: &str, member: &str) -> bool {
    matches!(
        (table, member),
        ("assets", _) | ("sound", "play" | "music") | ("gfx", "sprite" | "sprites" | "map" | "shader")
    )
}

pub fn of(scripts: &[Script]) -> Vec<Need> {
    let (mut own_names, mut guarded_names) = (BTreeSet::new(), BTreeSet::new());
    let readers: Vec<_> = scripts.iter().map(Reader::new).collect();
    for reader in &readers {
        own_names.extend(reader.assigned.keys().copied());
        guarded_names.extend(reader.guarded_words());
    }
    readers.iter().flat_map(|reader| reader.needs(&own_names, &guarded_names)).collect()
}

struct Function<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
}

struct Reader<'a> {
    script: &'a Script,
    /// For each token, whether it is inside a `pcall` or a `try`.
    is_guarded: Vec<bool>,
    /// By where each starts. One with no name has "".
    functions: BTreeMap<usize, Function<'a>>,
    /// The places of the values that each variable is given.
    assigned: BTreeMap<&'a str, Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn new(script: &'a Script) -> Self {
        let (mut is_guarded, mut guarded_until) = (Vec::new(), 0);
        let (mut functions, mut assigned) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for place in 0..script.tokens.len() {
            match script.at(place) {
                [Word(word), Mark('(' | '{'), ..] if ["pcall", "xpcall", "try"].contains(&word.as_str()) => {
                    guarded_until = guarded_until.max(script.after(place + 1));
                }
                [Word(word), ..] if word == "function" || word == "fn" => {
                    functions.extend(function_at(script, place).map(|function| (place, function)));
                }
                [Word(word), Word(name), ..] if word == "as" => {
                    _ = assigned.entry(name.as_str()).or_default()
                }
                [Word(name), Mark('='), ..] if !script.is_field(place) && !script.is_key(place) => {
                    assigned.entry(name.as_str()).or_default().push(place + 2);
                }
                _ => {}
            }
            is_guarded.push(place < guarded_until);
        }
        Self { script, is_guarded, functions, assigned }
    }

    fn guarded_words(&self) -> impl Iterator<Item = &'a str> {
        let tokens = self.script.tokens.iter().zip(&self.is_guarded);
        tokens.filter_map(|found| if let (Word(word), true) = found { Some(word.as_str()) } else { None })
    }

    /// The last one that starts before `place`.
    fn function_around(&self, place: usize) -> Option<&Function<'a>> {
        self.functions.range(..place).next_back().map(|(_, function)| function)
    }

    /// `own_names` hide ours, and a function among `guarded_names` may be called under a guard.
    fn needs(&self, own_names: &BTreeSet<&str>, guarded_names: &BTreeSet<&str>) -> Vec<Need> {
        let script = self.script;
        let is_optional = |call: usize| {
            self.is_guarded[call]
                || self.function_around(call).is_some_and(|it| guarded_names.contains(it.name))
        };
        let need = |path: String, at: usize, call: usize| Need {
            path: TileMap::file(&path).to_owned(),
            place: Place::new(&script.path, Some(script.lines[at])),
            is_optional: is_optional(call),
            is_indirect: true,
            is_data: matches!(script.at(call), [_, _, Word(member), ..] if member == "text" || member == "json"),
        };
        let (mut needs, mut wrappers) = (Vec::new(), BTreeMap::new());
        for call in (0..script.tokens.len()).filter(|place| !script.is_field(*place)) {
            let [Word(table), Mark('.'), Word(member), ..] = script.at(call) else { continue };
            if !takes_path(table, member) || own_names.contains(table.as_str()) {
                continue;
            }
            let argument = self.first_argument(call + 3);
            let whole = script.chains.get(&argument.start).filter(|chain| chain.end == argument.end);
            if let Some(chain) = whole.filter(|chain| chain.literal().is_some() || chain.parts.len() > 1) {
                let path = chain.literal().map_or_else(|| shape_of(chain, |_| None), str::to_owned);
                // A layer, and a shader that is built in.
                if !path.starts_with('@') && (member != "shader" || path.contains('.')) {
                    needs.push(Need { is_indirect: false, ..need(path, argument.start, call) });
                }
                continue;
            }
            if let (Some(function), [Word(name)]) =
                (self.function_around(call), &script.tokens[argument.clone()])
                && function.parameters.first() == Some(&name.as_str())
            {
                wrappers.insert(function.name, call);
            }
            let strings = if whole.is_some() { self.values_of(argument) } else { self.choices_in(argument) };
            needs.extend(strings.into_iter().map(|(at, text)| need(text.to_owned(), at, call)));
        }
        for (at, text) in script.literals().filter(|(_, text)| looks_like_a_file(text)) {
            let wrapped = match (&script.tokens[..at], script.at(at + 1)) {
                ([.., Word(name), Mark('(')], [Mark(',' | ')'), ..]) => wrappers.get(name.as_str()).copied(),
                _ => None,
            };
            let is_font = script.name_for(at) == Some("font") && Kind::by_name(text) == Some(Kind::Font);
            if let Some(call) = wrapped.or(is_font.then_some(at)) {
                needs.push(Need {
                    is_optional: is_optional(at) || is_optional(call),
                    ..need(text.to_owned(), at, call)
                });
            }
        }
        needs
    }

    /// `open` is just after a function's name.
    fn first_argument(&self, open: usize) -> Range<usize> {
        let script = self.script;
        match script.at(open) {
            [Text(_), ..] => open..open + 1,
            [Mark('('), _, ..] => {
                let close = script.after(open) - 1;
                open + 1
                    ..script
                        .outermost(open + 1, close)
                        .find(|at| script.tokens[*at] == Mark(','))
                        .unwrap_or(close)
            }
            _ => 0..0,
        }
    }

    /// The files in `won and "a.wav" or "b.wav"`, or in the branches of an `if`.
    fn choices_in(&self, argument: Range<usize>) -> Vec<(usize, &'a str)> {
        let script = self.script;
        let is_branch = |at: &usize| script.tokens[*at] == Mark('{') && script.after(*at) == at + 3;
        let places =
            script.outermost(argument.start, argument.end).map(|at| at + usize::from(is_branch(&at)));
        places.filter_map(|at| self.file_at(at)).collect()
    }

    /// The files that `WIN`, `SOUNDS.win` or `TUNES[n]` may be, if that variable is given its value once.
    fn values_of(&self, argument: Range<usize>) -> Vec<(usize, &'a str)> {
        let script = self.script;
        let tokens = &script.tokens[argument.clone()];
        let [Word(variable), rest @ ..] = tokens else { return Vec::new() };
        let is_parameter =
            self.function_around(argument.start).is_some_and(|it| it.parameters.contains(&variable.as_str()));
        let Some(&[value]) =
            self.assigned.get(variable.as_str()).map(Vec::as_slice).filter(|_| !is_parameter)
        else {
            return Vec::new();
        };
        let (is_table, end) = (matches!(script.at(value), [Mark('{' | '['), ..]), script.after(value));
        let places: Vec<_> = match rest {
            [] => vec![value],
            [.., Mark('.'), Word(key)] if is_table => {
                (value..end).filter(|at| script.name_for(*at) == Some(key)).collect()
            }
            [Mark('['), .., Mark(']')] if is_table => script.outermost(value + 1, end).collect(),
            _ => Vec::new(),
        };
        places.into_iter().filter_map(|at| self.file_at(at)).collect()
    }

    fn file_at(&self, at: usize) -> Option<(usize, &'a str)> {
        let script = self.script;
        let text = script.chains.get(&at)?.literal().filter(|text| looks_like_a_file(text))?;
        let is_compared_or_key = matches!(script.tokens[..at], [.., Compare])
            || matches!(script.at(at + 1), [Compare | Mark(':'), ..]);
        (!is_compared_or_key).then_some((at, text))
    }
}

/// `keyword` is the place of `function` or `fn`.
fn function_at(script: &Script, keyword: usize) -> Option<Function<'_>> {
    let word = |at: usize| if let [Word(word), ..] = script.at(at) { Some(word.as_str()) } else { None };
    let open = (keyword + 1..keyword + 9).find(|at| matches!(script.at(*at), [Mark('('), ..]))?;
    let name = if open == keyword + 1 { script.name_for(keyword) } else { word(open - 1) };
    let parameters = script.outermost(open + 1, script.after(open)).filter_map(word).collect();
    Some(Function { name: name.unwrap_or_default(), parameters })
}
