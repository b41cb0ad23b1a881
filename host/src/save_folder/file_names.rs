//! The names of saves' files and folders.

use std::fmt::Write;

/// Not plain `.json`, so that other files in a folder given to `--save-dir` are never taken for damaged saves.
pub const SUFFIX: &str = ".save.json";

/// A file name that is valid on every system, and differs for different texts even where case is ignored.
pub fn safe_file_name(text: &str) -> String {
    const LONGEST: usize = 120;
    let is_device = match text.as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] => digit.is_ascii_digit(),
        _ => false,
    };
    let mut name = String::new();
    for (place, byte) in text.bytes().enumerate().take(LONGEST + 1) {
        let _ = match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' if !(is_device && place == 0) => {
                name.write_char(byte.into())
            }
            b'A'..=b'Z' => write!(name, "+{}", char::from(byte.to_ascii_lowercase())),
            _ => write!(name, "%{byte:02x}"),
        };
    }
    if name.is_empty() || name.len() > LONGEST {
        name.truncate(LONGEST - 33);
        let _ = write!(name, "~{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_bytes()));
    }
    name
}
