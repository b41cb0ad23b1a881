//! Shaders, physics, font files, the rarer formats, songs, lights, online play and the debugger, whose code would add
//! half to a web page that has no use for it.
//!
//! Only the web has a runtime without them. Nothing in that one calls `link`, so the optimiser finds the flag constant,
//! and drops all that lies behind it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::problem::Problem;

static ARE_LINKED: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub fn link() {
    ARE_LINKED.store(true, Ordering::Relaxed);
}

#[inline(always)]
pub fn are_linked() -> bool {
    !cfg!(target_family = "wasm") || ARE_LINKED.load(Ordering::Relaxed)
}

/// Whether a game with this file may need them. Any use of a shader or of physics has that word in it, a map names
/// its compression, a page goes online through a relay, a song has `tracks`, and a file from jsfxr has `p_base_freq`.
pub fn are_needed_by(path: &str, bytes: &[u8]) -> bool {
    const FONT_MARKS: [&[u8]; 5] = [b"\0\x01\0\0", b"OTTO", b"ttcf", b"true", b"BMF"];
    const WORDS: &str = "shader physics zstd relay app.host app::host app.join app::join tracks p_base_freq";
    let has_words =
        |text: &str| WORDS.split(' ').any(|word| text.contains(word)) || has_lights_or_tables(text);
    [".fnt", ".flac"].iter().any(|extension| path.to_ascii_lowercase().ends_with(extension))
        || is_module(path, bytes)
        || FONT_MARKS.iter().any(|mark| bytes.starts_with(mark))
        // Also inside an Ogg file.
        || bytes.windows(4).take(64).any(|mark| mark == b"fLaC")
        || image::guess_format(bytes).is_ok_and(|format| format == image::ImageFormat::Jpeg)
        || super::text::decode(bytes).is_ok_and(|text| has_words(&text))
}

/// Whether a text is an LDtk project, or names `gfx.light`, `collide.visible` or `assets.csv`, by whatever name the
/// table goes. `colors.lightgray` does not count.
fn has_lights_or_tables(text: &str) -> bool {
    let is_member = |(at, name): (usize, &str)| {
        (text[..at].ends_with('.') || text[..at].ends_with("::"))
            && !text[at + name.len()..].starts_with(|letter: char| letter.is_alphanumeric() || letter == '_')
    };
    text.contains("\"jsonVersion\"")
        || ["light", "visible", "csv"].iter().any(|name| text.match_indices(name).any(is_member))
}

/// Whether it is a tracker module. The oldest have no mark but their name.
pub fn is_module(path: &str, bytes: &[u8]) -> bool {
    let path = path.to_ascii_lowercase();
    path.ends_with(".mod") || path.ends_with(".xm") || bytes.starts_with(b"Extended Module")
}

/// Return it in a branch on `are_linked`. The optimiser does not see through a `?`, and keeps what follows one.
pub fn missing() -> Problem {
    Problem::new("this page was packed with the smaller runtime, which lacks this")
        .hint("write the word `shader` anywhere in a script, and pack the game again")
}
