//! A script's text as Rhai's tokens.

use std::ops::Range;

use gamehost_engine::base::sort;
use rhai::{InputStream, Position, Token, TokenizeState, get_next_token};

/// Comments round what a closure's identity must not depend on.
const ADDED: [&str; 2] = ["/*<gamehost*/", "/*gamehost>*/"];

/// The bytes to take out of a script, and the text to put there.
pub type Edit = (Range<usize>, String);

/// Puts `text` in, between the `ADDED` comments.
pub fn added(at: usize, text: &str) -> Edit {
    (at..at, [ADDED[0], text, ADDED[1]].concat())
}

/// The edits do not overlap.
pub fn edited(source: &str, mut edits: Vec<Edit>) -> String {
    sort::by_key(&mut edits, |(range, _)| range.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (range, text) in edits {
        result.extend([&source[copied..range.start], &text]);
        copied = range.end;
    }
    result + &source[copied..]
}

pub fn without_added(code: &str) -> String {
    let mut pieces = code.split(ADDED[0]);
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(ADDED[1])?.1))).collect()
}

/// For each opening bracket, the place of the one that closes it.
pub fn closers(tokens: &[Token]) -> Vec<usize> {
    let (mut closers, mut open): (Vec<_>, _) = ((0..tokens.len()).collect(), Vec::new());
    for (place, token) in tokens.iter().enumerate() {
        match token {
            Token::LeftParen
            | Token::LeftBrace
            | Token::MapStart
            | Token::LeftBracket
            | Token::QuestionBracket => open.push(place),
            Token::RightParen | Token::RightBrace | Token::RightBracket if let Some(start) = open.pop() => {
                closers[start] = place
            }
            _ => {}
        }
    }
    closers
}

/// Each with the offset of its end, up to the first that is malformed.
pub fn tokens(source: &str) -> Vec<(Token, usize)> {
    let (mut reader, mut state) = (Reader { source, offset: 0 }, TokenizeState::default());
    let mut tokens: Vec<(Token, usize)> = Vec::new();
    // For each open brace, whether it is the `${` of a string. Rhai leaves that to its parser.
    let mut braces = Vec::new();
    loop {
        let mut position = Position::START;
        let (token, _) = get_next_token(&mut reader, &mut state, &mut position);
        match token {
            Token::EOF | Token::LexError(_) => return tokens,
            Token::LeftBrace | Token::MapStart => {
                braces.push(matches!(tokens.last(), Some((Token::InterpolatedString(_), _))))
            }
            Token::RightBrace if braces.pop() == Some(true) => {
                state.is_within_text_terminated_by = Some("`".into())
            }
            _ => {}
        }
        tokens.push((token, reader.offset));
    }
}

/// The same without comments, and with the offsets apart.
pub fn without_comments(source: &str) -> (Vec<Token>, Vec<usize>) {
    tokens(source).into_iter().filter(|(token, _)| !matches!(token, Token::Comment(_))).unzip()
}

/// Rhai's own positions stop counting at 65,535.
struct Reader<'a> {
    source: &'a str,
    offset: usize,
}

impl InputStream for Reader<'_> {
    fn unget(&mut self, character: char) {
        self.offset -= character.len_utf8();
    }

    fn get_next(&mut self) -> Option<char> {
        self.peek_next().inspect(|character| self.offset += character.len_utf8())
    }

    fn peek_next(&mut self) -> Option<char> {
        self.source[self.offset..].chars().next()
    }
}
