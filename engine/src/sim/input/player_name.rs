//! A player's name, which comes from a stranger.

use std::sync::Arc;

use crate::base::limits::NAME_LENGTH;

/// One short line, with nothing that would command a terminal or reorder the text around it. Nothing if no name is left.
pub fn clean_name(name: &str) -> Option<Arc<str>> {
    let is_hidden = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}')
    };
    let shown: String = name.chars().filter(|c| !is_hidden(*c)).collect();
    let line = shown.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let cut: String = line.take(NAME_LENGTH).collect();
    (!cut.is_empty()).then(|| cut.trim_end().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_plain_line() {
        let long = "é".repeat(NAME_LENGTH - 1);
        for (given, cleaned) in [
            (" Ada \t\n Lovelace ", Some("Ada Lovelace")),
            ("\u{1b}[2J\u{9b}A\u{202e}da\0", Some("[2JAda")),
            (&format!("{long} and more"), Some(&long)),
            (" \u{7}\u{200b} ", None),
        ] {
            assert_eq!(clean_name(given).as_deref(), cleaned);
            assert_eq!(cleaned.and_then(clean_name).as_deref(), cleaned);
        }
    }
}
