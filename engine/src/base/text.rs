//! Text files as editors save them.

use crate::base::problem::{Problem, Result};

/// Decodes UTF-8 or UTF-16 with a byte order mark, and makes every line end `\n`.
/// An error comes with the line that it is on.
pub fn decode(bytes: &[u8]) -> Result<String, (u32, Problem)> {
    let not_text = |before: &str| {
        let problem = Problem::new("the file is not UTF-8 or UTF-16 text").hint("save it as UTF-8");
        (before.matches('\n').count() as u32 + 1, problem)
    };
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty()).ok_or_else(|| not_text(""))
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        // No script or data file starts with NUL, so these are UTF-16 without the mark.
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(error) => return Err(not_text(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]))),
        },
    };
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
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
            utf16("a\né", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "a\né");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode(b"one\ncaf\xE9").unwrap_err().0, 2);
    }
}
