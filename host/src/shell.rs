//! Commands that we suggest.

use std::path::Path;

/// `path` as one word of a shell command.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) {
        // No name holds a quote there.
        return if text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c)) {
            text.into()
        } else {
            format!("\"{text}\"")
        };
    }
    shlex::try_quote(&text).unwrap_or_default().into()
}
