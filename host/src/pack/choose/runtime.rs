//! The smallest web runtime that has every part which a game's files and code can reach.

use std::collections::BTreeSet;

use gamehost_engine::base::{extras, text};
use image::ImageFormat;

use super::kinds::{ASEPRITE_SHEET, JSFXR_SOUND, Kind, LDTK_PROJECT, TILED_MAP, extension};
use super::tokens::{Dialect, Token, tokens};

/// Each has all that those before it have. `base::extras` lists the parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WebRuntime {
    Small,
    Medium,
    Full,
}

/// Our tables that have such a part, and its functions there. None stands for all of them.
const FUNCTIONS: [(&str, &[&str], WebRuntime); 7] = [
    ("physics", &[], WebRuntime::Medium),
    ("gfx", &["light", "physics"], WebRuntime::Medium),
    ("gfx", &["shader"], WebRuntime::Full),
    ("collide", &["visible"], WebRuntime::Medium),
    ("assets", &["csv"], WebRuntime::Medium),
    ("sound", &["music"], WebRuntime::Medium),
    ("app", &["host", "join"], WebRuntime::Full),
];

/// With one of these, a Lua script can reach a table that it never names.
const REFLECTION: [&str; 4] = ["_G", "getfenv", "load", "loadstring"];

impl WebRuntime {
    /// What follows the language in its files' names.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Small => "",
            Self::Medium => "_medium",
            Self::Full => "_full",
        }
    }

    /// Decoders go by what a file holds, whatever its name, and so does this.
    pub fn for_file(path: &str, bytes: &[u8]) -> Self {
        const FONT_MARKS: [&[u8]; 5] = [b"\0\x01\0\0", b"OTTO", b"ttcf", b"true", b"BMF"];
        let picture = image::guess_format(bytes).ok();
        let is_rare = matches!(Kind::by_name(path), Some(Kind::Font | Kind::Shader))
            || matches!(extension(path).as_deref(), Some("flac" | "ldtk"))
            || extras::is_module(path, bytes)
            || FONT_MARKS.iter().any(|mark| bytes.starts_with(mark))
            // Also inside an Ogg file.
            || bytes.windows(4).take(64).any(|mark| mark == b"fLaC")
            || picture == Some(ImageFormat::Jpeg);
        match (Dialect::of(path), text::decode(bytes)) {
            (Some(dialect), Ok(source)) => Self::for_code(&source, dialect),
            _ if is_rare => Self::Full,
            _ if picture == Some(ImageFormat::Png) => Self::Small,
            (_, Ok(text)) if Kind::by_name(path).is_none() && !text.contains('\0') => Self::for_data(&text),
            (_, Ok(text)) => Self::for_data(&text).max(Self::Medium),
            (_, Err(_)) => Self::Medium,
        }
    }

    fn for_data(text: &str) -> Self {
        let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        // A shader, a layer's options, a bitmap font, and a map's compression.
        if has_any(&["vec4", "\"shader\"", "lineHeight", "\"zstd\"", "'zstd'"]) || LDTK_PROJECT.may_fit(text)
        {
            Self::Full
        } else if text.contains("<map")
            || [TILED_MAP, ASEPRITE_SHEET, JSFXR_SOUND].iter().any(|it| it.may_fit(text))
        {
            Self::Medium
        } else {
            Self::Small
        }
    }

    fn for_code(source: &str, dialect: Dialect) -> Self {
        let tokens: Vec<_> = tokens(source, dialect).into_iter().map(|(token, _)| token).collect();
        let defines_load = tokens.windows(2).any(|pair| {
            matches!(pair, [Token::Word(keyword), Token::Word(name)] if keyword == "function" && name == "load")
        });
        let aliases: BTreeSet<_> = (0..tokens.len())
            .filter_map(|place| alias_at(&tokens, place))
            .filter(|(alias, table)| alias != table)
            .collect();
        let needed = |place: usize| {
            // A layer's option, in a table that may be made anywhere. A built-in shader has no file to go by.
            if matches!(&tokens[place], Token::Word(name) | Token::Text(name) if name == "shader") {
                return Some(Self::Full);
            }
            let (Token::Word(name), after) = (&tokens[place], &tokens[place + 1..]) else { return None };
            let is_field = match &tokens[..place] {
                // Rhai's `0..`, and a number such as `1.` at the end of a line.
                [.., Token::Mark('.'), Token::Mark('.')] => false,
                [.., Token::Word(before), Token::Mark('.')] => !before.starts_with(char::is_numeric),
                before => matches!(before, [.., Token::Mark('.')]),
            };
            // Neither a field nor a name that is being given a value is a use of our table.
            if is_field || matches!(after, [Token::Mark('='), ..]) {
                return None;
            }
            let is_own =
                matches!(tokens[..place], [.., Token::Mark(':')]) || (name == "load" && defines_load);
            if dialect == Dialect::Lua && REFLECTION.contains(&name.as_str()) && !is_own {
                return Some(Self::Full);
            }
            let can_reach = |functions: &[&str]| match after {
                [Token::Mark('.'), Token::Word(member), ..] => {
                    functions.is_empty() || functions.contains(&member.as_str())
                }
                // A table that is passed, indexed or stored may have any of its functions called. Rhai's
                // modules are not values.
                _ => dialect == Dialect::Lua,
            };
            // A local's scope is not followed, so its name stands for the table all through the file.
            let is_given_an_alias = alias_at(&tokens, place).is_some();
            let stands_for = |table: &str| {
                (table == name && !is_given_an_alias) || aliases.contains(&(name.as_str(), table))
            };
            let reached =
                FUNCTIONS.iter().filter(|(table, functions, _)| stands_for(table) && can_reach(functions));
            reached.map(|(.., runtime)| *runtime).max()
        };
        (0..tokens.len()).filter_map(needed).max().unwrap_or(Self::Small)
    }
}

/// The two names in Lua's `local g = gfx`, if the second is at `place` and is the whole value.
fn alias_at(tokens: &[Token], place: usize) -> Option<(&str, &str)> {
    match (&tokens[..=place], &tokens[place + 1..]) {
        (
            [.., Token::Word(keyword), Token::Word(alias), Token::Mark('='), Token::Word(table)],
            [] | [Token::Word(_) | Token::Mark(';'), ..],
        ) if keyword == "local" => Some((alias, table)),
        _ => None,
    }
}
