//! A shader's text as lines of words, numbers and marks.

use std::rc::Rc;

const LONG_MARKS: [&str; 22] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "++", "--", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "##",
];

#[derive(Clone)]
pub struct Token {
    pub text: Rc<str>,
    /// 0 in our own GLSL.
    pub line: u32,
    pub follows_space: bool,
    /// A macro's name, met inside that macro.
    pub is_final: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }
}

pub fn is_word(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

pub fn is_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|letter: char| letter.is_ascii_digit())
}

/// A decimal, octal or hexadecimal number, with or without a `u`.
pub fn integer(text: &str) -> Option<u32> {
    let digits = text.strip_suffix(['u', 'U']).unwrap_or(text);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => u32::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

/// How tightly a binary operator binds.
pub fn precedence(mark: &str) -> Option<usize> {
    const LEVELS: [&[&str]; 11] = [
        &["||"],
        &["^^"],
        &["&&"],
        &["|"],
        &["^"],
        &["&"],
        &["==", "!="],
        &["<", ">", "<=", ">="],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    LEVELS.iter().position(|level| level.contains(&mark))
}

/// A `\` at the end of a line, or a comment, joins lines into one. None is empty.
pub fn lines(text: &str, is_ours: bool) -> Vec<Vec<Token>> {
    let (mut joined, mut starts) = (String::new(), Vec::new());
    for line in text.lines() {
        starts.push(joined.len());
        joined.extend(line.strip_suffix('\\').map_or([line, "\n"], |line| [line, ""]));
    }
    let (mut lines, mut line, mut at, mut follows_space) = (Vec::new(), Vec::new(), 0, false);
    while let Some(first) = joined[at..].chars().next() {
        let rest = &joined[at..];
        let gap = match first {
            '/' if rest.starts_with("//") => Some(rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
            _ => first.is_whitespace().then(|| first.len_utf8()),
        };
        let length = gap.unwrap_or_else(|| token_length(rest, first));
        if gap.is_none() {
            let number = if is_ours { 0 } else { starts.partition_point(|start| *start <= at) as u32 };
            line.push(Token { text: rest[..length].into(), line: number, follows_space, is_final: false });
        }
        (at, follows_space) = (at + length, gap.is_some());
        if !line.is_empty() && (first == '\n' || at == joined.len()) {
            lines.push(std::mem::take(&mut line));
        }
    }
    lines
}

fn token_length(text: &str, first: char) -> usize {
    if !is_word(text) && !is_number(text) {
        return LONG_MARKS
            .iter()
            .find(|mark| text.starts_with(**mark))
            .map_or(first.len_utf8(), |mark| mark.len());
    }
    let is_decimal = is_number(text) && !text.starts_with("0x") && !text.starts_with("0X");
    let goes_on = |(at, letter): &(usize, char)| match letter {
        '.' => is_decimal,
        '+' | '-' => is_decimal && text[..*at].ends_with(['e', 'E']),
        _ => letter.is_ascii_alphanumeric() || *letter == '_',
    };
    text.char_indices().take_while(goes_on).count()
}
