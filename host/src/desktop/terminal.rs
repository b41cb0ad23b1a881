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
    write(&format!("{line}\n"))
}

/// On stdout, as it is.
pub fn write(text: &str) -> Result<(), Fault> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| {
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

/// The body of each message on stdin that has a `Content-Length` header, until it ends. After one that has not, it goes on
/// from the next such header.
pub fn stdin_messages(limit: usize) -> Receiver<Result<Vec<u8>, Problem>> {
    let (sender, messages) = sync_channel(16);
    std::thread::spawn(move || {
        let (mut stdin, mut length) = (io::stdin().lock(), None);
        loop {
            let mut line = Vec::new();
            if (&mut stdin).take(limit as u64).read_until(b'\n', &mut line).unwrap_or(0) == 0 {
                return;
            }
            let line = String::from_utf8_lossy(&line).to_lowercase();
            if let Some((_, given)) = line.rsplit_once("content-length:") {
                length = given.trim().parse::<usize>().ok();
            }
            let message = match length.take_if(|_| line.trim().is_empty()) {
                _ if !line.trim().is_empty() => continue,
                Some(length) if length <= limit => {
                    let mut body = vec![0; length];
                    stdin
                        .read_exact(&mut body)
                        .map(|()| body)
                        .map_err(|_| Problem::new("the message is cut short"))
                }
                _ => Err(Problem::new(format!(
                    "a message needs a `Content-Length` header, of at most {limit}"
                ))),
            };
            if sender.send(message).is_err() {
                return;
            }
        }
    });
    messages
}
