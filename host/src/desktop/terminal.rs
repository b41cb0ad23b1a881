//! The standard streams. `println!` panics when its pipe has closed; these do not.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;

use crate::log::Log;
use crate::system::reason;

/// A line on stderr.
pub fn say(line: impl Display) {
    let _ = io::stderr().lock().write_all(format!("{line}\n").as_bytes());
}

/// A line on stdout.
pub fn print(line: impl Display) -> Result<(), Fault> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes()).and_then(|()| out.flush()).map_err(|error| {
        let problem = Problem::new(format!("gamehost: cannot write to stdout: {}", reason(&error)));
        Fault::usage(problem.hint("keep reading its output, or send it to a file on a disk with room"))
    })
}

pub struct Terminal;

impl Log for Terminal {
    fn print(&self, line: &dyn Display) -> Result<(), Fault> {
        print(line)
    }

    fn say(&self, line: &dyn Display) {
        say(line);
    }
}

/// Each line of stdin, until it ends. Of one over `limit` bytes, only a little more than that is kept.
pub fn stdin_lines(limit: usize) -> Receiver<Vec<u8>> {
    let (sender, lines) = sync_channel(16);
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            let length = (&mut stdin).take(limit as u64 + 1).read_until(b'\n', &mut line).unwrap_or(0);
            if length > limit && !line.ends_with(b"\n") {
                let _ = stdin.skip_until(b'\n');
            }
            if length == 0 || sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}
