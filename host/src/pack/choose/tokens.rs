//! A script as tokens, read only as finely as finding its strings needs. It need not be valid.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Lua,
    Rhai,
}

impl Dialect {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "lua" | "luau" => Some(Self::Lua),
            "rhai" => Some(Self::Rhai),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A name, a keyword or a number.
    Word(String),
    Text(String),
    /// The operator that joins strings. One with values inside it is given as its parts, joined.
    Join,
    /// `==` or its opposite.
    Compare,
    /// Rhai's `::` is given as a dot.
    Mark(char),
}

/// Each with its line.
pub fn tokens(source: &str, dialect: Dialect) -> Vec<(Token, u32)> {
    let mut lexer = Lexer { rest: source, dialect, line: 1, braces: Vec::new(), tokens: Vec::new() };
    while let Some(letter) = lexer.rest.chars().next() {
        if !lexer.skip_comment() {
            lexer.token(letter);
        }
    }
    lexer.tokens
}

struct Lexer<'a> {
    rest: &'a str,
    dialect: Dialect,
    line: u32,
    /// For each open brace, whether it began a value inside a string.
    braces: Vec<bool>,
    tokens: Vec<(Token, u32)>,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count() as u32;
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, goes_on: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !goes_on(letter)).unwrap_or(self.rest.len()))
    }

    /// What comes before `end`, which is taken too.
    fn take_until(&mut self, end: &str) -> &'a str {
        let taken = self.take(self.rest.find(end).unwrap_or(self.rest.len()));
        self.eat(end);
        taken
    }

    fn take_letter(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|letter| _ = self.take(letter.len_utf8()))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.starts_with(text) && !self.take(text.len()).is_empty()
    }

    fn push(&mut self, token: Token) {
        self.tokens.push((token, self.line));
    }

    fn skip_comment(&mut self) -> bool {
        let dialect = self.dialect;
        match dialect {
            Dialect::Lua if self.eat("--") => _ = self.raw_text().unwrap_or_else(|| self.take_until("\n")),
            Dialect::Rhai if self.eat("//") => _ = self.take_until("\n"),
            Dialect::Rhai if self.eat("/*") => {
                let mut depth = 1;
                while depth > 0 && !self.rest.is_empty() {
                    if self.eat("/*") {
                        depth += 1;
                    } else if self.eat("*/") {
                        depth -= 1;
                    } else {
                        self.take_letter();
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// `[==[text]==]`, or `##"text"##`.
    fn raw_text(&mut self) -> Option<&'a str> {
        let (inside, end) = match self.dialect {
            Dialect::Lua => {
                let inside = self.rest.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
                (inside, format!("]{}]", "=".repeat(self.rest.len() - inside.len() - 2)))
            }
            Dialect::Rhai => {
                let inside = self.rest.strip_prefix('#')?.trim_start_matches('#').strip_prefix('"')?;
                (inside, format!("\"{}", "#".repeat(self.rest.len() - inside.len() - 1)))
            }
        };
        self.take(self.rest.len() - inside.len());
        Some(self.take_until(&end))
    }

    fn token(&mut self, letter: char) {
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let is_lua = self.dialect == Dialect::Lua;
        let join = if is_lua { ["..=", ".."] } else { ["+=", "+"] };
        if let Some(text) = self.raw_text() {
            self.push(Token::Text(text.to_owned()));
        } else if is_in_word(letter) {
            let word = self.take_while(is_in_word).to_owned();
            self.push(Token::Word(word));
        } else if self.eat("...") {
            self.push(Token::Word("...".to_owned()));
        } else if join.iter().any(|mark| self.eat(mark)) {
            self.push(Token::Join);
        } else if ["==", "~=", "!="].iter().any(|mark| self.eat(mark)) {
            self.push(Token::Compare);
        } else if !is_lua && self.eat("::") {
            self.push(Token::Mark('.'));
        } else {
            self.take_letter();
            self.mark(letter);
        }
    }

    fn mark(&mut self, letter: char) {
        match letter {
            '"' | '\'' | '`' => self.text(letter),
            '{' => {
                self.braces.push(false);
                self.push(Token::Mark('{'));
            }
            '}' => {
                if self.braces.pop() == Some(true) {
                    self.push(Token::Mark(')'));
                    self.push(Token::Join);
                    self.text('`');
                } else {
                    self.push(Token::Mark('}'));
                }
            }
            // Neither a length nor the start of a map changes what a string is part of.
            '#' => {}
            _ if letter.is_whitespace() => {}
            _ => self.push(Token::Mark(letter)),
        }
    }

    /// Up to its closing `quote`, or to the next value inside it.
    fn text(&mut self, quote: char) {
        let is_lua = self.dialect == Dialect::Lua;
        let mut text = String::new();
        loop {
            if quote == '`' && self.eat(if is_lua { "{" } else { "${" }) {
                self.braces.push(true);
                for token in [Token::Text(text), Token::Join, Token::Mark('(')] {
                    self.push(token);
                }
                return;
            }
            match self.take_letter() {
                Some('\\') if is_lua || quote != '`' => text.extend(self.escaped()),
                Some(letter) if letter != quote => text.push(letter),
                _ => return self.push(Token::Text(text)),
            }
        }
    }

    /// What follows a backslash.
    fn escaped(&mut self) -> Option<char> {
        let digits = match self.take_letter()? {
            'n' | 'r' | 't' => return Some('\n'),
            'u' if self.eat("{") => self.take_until("}"),
            'x' => self.take(self.rest.get(..2)?.len()),
            'u' => self.take(self.rest.get(..4)?.len()),
            letter => return Some(letter),
        };
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str, dialect: Dialect) -> Vec<String> {
        let text = |(token, _)| if let Token::Text(text) = token { Some(text) } else { None };
        tokens(source, dialect).into_iter().filter_map(text).collect()
    }

    #[test]
    fn every_form_of_string_is_found_and_no_comment() {
        let lua =
            "-- 'no'\n--[==[ 'no' ]] ]==] f('a--b', \"\\\"\\u{e9}\", [=[c]]]=], `d{t[{ 'e' }]}f`) x = t[1]";
        assert_eq!(texts(lua, Dialect::Lua), ["a--b", "\"é", "c]]", "d", "e", "f"]);
        let rhai = "// \"no\"\n/* /* */ \"no\" */ f(\"a//b\", '\"', #\"c\"\\\"#, `d${#{ k: \"e\" }}\\f`)";
        assert_eq!(texts(rhai, Dialect::Rhai), ["a//b", "\"", "c\"\\", "d", "e", "\\f"]);
    }
}
