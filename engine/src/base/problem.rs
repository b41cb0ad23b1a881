//! What went wrong and what to try, before it is tied to a line of a script.

use std::fmt;

/// The result of anything that a script or a file can get wrong.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// A message for a person. The host adds the script's file and line where there is one.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub message: Box<str>,
    /// Completes the sentence "Try: ...".
    pub hint: Option<Box<str>>,
}

/// Separates message from hint while a problem passes through a script as a plain string.
const HINT_MARK: &str = "\nTry: ";

impl Problem {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into().into(), hint: None }
    }

    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into().into()), ..self }
    }

    /// Adds a hint unless there is one, which is likely the more exact.
    #[must_use]
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hint.is_some() { self } else { self.hint(hint) }
    }

    /// Puts `context: ` before the message.
    #[must_use]
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message).into(), ..self }
    }

    /// A name that is not one of `known`. Suggests the nearest, or lists them if they are few.
    #[cold]
    pub fn unknown<S: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let names = || known.iter().map(AsRef::as_ref);
        let problem = Self::new(format!("unknown {kind} {}", quoted(name)));
        match nearest(name, names()) {
            Some(near) => problem.hint(format!("did you mean \"{near}\"?")),
            None if (1..=16).contains(&known.len()) => {
                problem.hint(format!("use one of {}", names().collect::<Vec<_>>().join(", ")))
            }
            None => problem,
        }
    }

    /// The reverse of `to_string`.
    pub fn parse(text: &str) -> Self {
        match text.rsplit_once(HINT_MARK) {
            Some((message, hint)) => Self::new(message).hint(hint),
            None => Self::new(text),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        if let Some(hint) = &self.hint {
            write!(out, "{HINT_MARK}{hint}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// `text` cut to `most` characters, so that a huge string cannot flood a message.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A script's text as it appears in a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 80))
}

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > 256 {
        return None;
    }
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let typed = plain(name);
    let allowed = typed.chars().count().div_ceil(3).min(3);
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let known = plain(candidate);
            let distance = strsim::osa_distance(&typed, &known);
            let overlaps =
                typed.len().min(known.len()) >= 3 && (known.contains(&typed) || typed.contains(&known));
            let close = distance <= allowed && distance < typed.chars().count();
            (close || overlaps).then_some((distance, candidate))
        })
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Whether `name` is all but certainly a slip for `known`. `nearest` guesses more freely, as it only adds to an error.
pub fn is_slip_for(name: &str, known: &str) -> bool {
    if name.len().abs_diff(known.len()) > 2 || !(4..=64).contains(&name.len().max(known.len())) {
        return false;
    }
    let plain = |text: &str| text.to_lowercase().replace('_', "");
    let (typed, known) = (plain(name), plain(known));
    // `flip_x` and `flip_y`, or `score1` and `score2`, are two of a kind.
    let stem =
        |text: &str| text.trim_end_matches(|c: char| c.is_ascii_digit() || "xyzwh".contains(c)).to_owned();
    // One letter for another turns most short words into other words.
    let is_swap = typed.len() == known.len() && strsim::levenshtein(&typed, &known) == 1;
    let is_close = strsim::osa_distance(&typed, &known) == 1 && !(is_swap && typed.len() < 5);
    typed == known || (is_close && typed.get(..1) == known.get(..1) && stem(&typed) != stem(&known))
}

/// For a missing file that is there under a longer name, as when an editor has added `.txt`.
pub fn hidden_extension_hint(wanted: &str, files: &[String]) -> Option<String> {
    let has_it = |file: &&String| {
        let added = file
            .get(..wanted.len())
            .filter(|start| start.eq_ignore_ascii_case(wanted))
            .map(|_| &file[wanted.len()..]);
        added.is_some_and(|added| {
            [".txt", ".rtf"].contains(&added) || (added.starts_with('.') && wanted.ends_with(added))
        })
    };
    let file = files.iter().find(has_it)?;
    Some(format!(
        "there is {file}: rename it to {wanted}. Your editor added that ending, and your file manager may hide it"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_close_names() {
        let names = ["on_key", "circle", "rect", "left_shift"];
        assert_eq!(nearest("onKey", names), Some("on_key"));
        assert_eq!(nearest("cirlce", names), Some("circle"));
        assert_eq!(nearest("rectangle", names), Some("rect"));
        assert_eq!(nearest("shift", names), Some("left_shift"));
        assert_eq!(nearest("banana", names), None);
    }

    #[test]
    fn survives_a_trip_through_a_string() {
        let problem = Problem::new("two\nlines").hint("this");
        assert_eq!(Problem::parse(&problem.to_string()), problem);
    }
}
