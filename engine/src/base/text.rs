//! Text files as editors save them.

use crate::base::problem::{Problem, Result};

/// Decodes UTF-8, or UTF-16 with a byte order mark, and makes every line end `\n`.
/// An error comes with the line that it is on.
pub fn decode(bytes: &[u8]) -> Result<String, (u32, Problem)> {
    let text = match bytes {
        [0xFF, 0xFE, ..] => utf_16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf_16(bytes, u16::from_be_bytes),
        // ASCII in UTF-16 is well-formed UTF-8 too, and would fail later with a message about NUL.
        [1..=127, 0, ..] | [0, 1..=127, ..] => {
            return Err((
                1,
                Problem::new("the file is UTF-16 with no byte order mark").hint("save it as UTF-8"),
            ));
        }
        _ => str::from_utf8(bytes)
            .map(str::to_owned)
            .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned()),
    };
    let cleaned =
        |text: String| text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    text.map(cleaned).map_err(|before| {
        let problem = Problem::new("the file is not UTF-8 or UTF-16 text").hint("save it as UTF-8");
        (cleaned(before).matches('\n').count() as u32 + 1, problem)
    })
}

/// The error is the text before the first fault.
fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let ((pairs, odd_byte), mut text) = (bytes.as_chunks(), String::new());
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(letter) = letter else { return Err(text) };
        text.push(letter);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_gives_the_clean_text() {
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        for bytes in [
            b"\xEF\xBB\xBFa\r\n\xC3\xA9".to_vec(),
            b"a\r\xC3\xA9".to_vec(),
            utf16("\u{FEFF}a\r\né", u16::to_le_bytes),
            utf16("\u{FEFF}a\né", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "a\né");
        }
    }

    #[test]
    fn utf_16_with_no_mark_is_named() {
        for bytes in [&b"a\0b\0"[..], b"\0a\0b", b"a\0\xE9\0"] {
            assert!(decode(bytes).unwrap_err().1.message.contains("UTF-16 with no byte order mark"));
        }
        assert_eq!(decode(b"ab\0c").unwrap(), "ab\0c");
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode(b"one\ncaf\xE9").unwrap_err().0, 2);
        // Half of a surrogate pair, and half of a unit.
        for bytes in [&b"\xFF\xFEa\0\r\0\0\xD8b\0"[..], b"\xFE\xFF\0a\0\n\0"] {
            assert_eq!(decode(bytes).unwrap_err().0, 2);
        }
    }
}
