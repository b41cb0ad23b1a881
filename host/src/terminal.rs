//! Writing to stdout and stderr. `println!` panics when its pipe has closed; these do not.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::disk;
use crate::fault::Fault;
use crate::problem::Problem;

/// A line on stderr.
pub fn say(line: impl Display) {
    let _ = io::stderr().lock().write_all(format!("{line}\n").as_bytes());
}

/// A line on stdout.
pub fn print(line: impl Display) -> Result<(), Fault> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes()).and_then(|()| out.flush()).map_err(|error| {
        let problem = Problem::new(format!("gamehost: cannot write to stdout: {}", disk::reason(&error)));
        Fault::usage(problem.hint("keep reading its output, or send it to a file on a disk with room"))
    })
}

/// `path` as one word of a shell command.
pub fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    match text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c)) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', "'\\''")),
    }
}
