//! A rough reading of one line of code, to choose a hint. Being wrong costs only a less helpful message.

/// `line` without its comment, and with its strings emptied.
pub fn code_of(line: &str, comment_mark: &str) -> String {
    let (mut code, mut quote) = (String::new(), None);
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match quote {
            Some(_) if character == '\\' => _ = characters.next(),
            Some(open) if character != open => {}
            _ => {
                quote = Some(character).filter(|c| quote.is_none() && "\"'`".contains(*c));
                code.push(character);
            }
        }
    }
    code.split(comment_mark).next().unwrap_or_default().to_owned()
}

/// A name such as `count` or `world.ball.x`.
pub struct Word {
    pub path: String,
    pub is_called: bool,
    /// It is before `=`, `+=` or the like, outside braces, and not after `local` or `for`.
    pub is_assigned: bool,
    pub is_declared_function: bool,
}

pub fn words(code: &str) -> Vec<Word> {
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let (mut words, mut rest, mut braces, mut last) = (Vec::new(), code, 0, "");
    while let Some(start) = rest.find(is_part) {
        braces += rest[..start].matches('{').count() as isize - rest[..start].matches('}').count() as isize;
        let (path, after) =
            rest[start..].split_at(rest[start..].find(|c| !is_part(c)).unwrap_or(rest.len() - start));
        let next = after.trim_start();
        let operator = next.trim_start_matches(['+', '-', '*', '/', '%', '^', '.']);
        words.push(Word {
            path: path.to_owned(),
            is_called: next.starts_with('(')
                && !matches!(path, "function" | "and" | "or" | "not" | "if" | "return"),
            is_assigned: operator.starts_with('=')
                && !operator.starts_with("==")
                && braces <= 0
                && !matches!(last, "local" | "for"),
            is_declared_function: last == "function" && rest[..start].trim().is_empty(),
        });
        (rest, last) = (after, path);
    }
    words
}
