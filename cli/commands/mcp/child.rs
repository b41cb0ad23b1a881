//! This program again, in a process of its own, so that nothing that a game does can end the server.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{self, Stdio};

use gamehost_engine::base::problem::{Problem, Result, shortened};
use serde_json::{Value as Json, json};

/// The folder that such a process must keep to.
pub const ROOT_VARIABLE: &str = "GAMEHOST_ROOT";
const MOST_OUTPUT_BYTES: u64 = 1 << 20;
const LINES_KEPT: usize = 30;

pub struct Child {
    process: process::Child,
    /// Its stdout and its stderr, in the order in which it wrote them.
    output: BufReader<PipeReader>,
    /// A game could print a line that looks like a response.
    id: String,
    /// The last lines that were no response, and how many came before those.
    log: (Vec<String>, usize),
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Child {
    pub fn start(arguments: &[String]) -> Result<Self> {
        let start = || {
            let (output, writer) = io::pipe()?;
            let mut command = process::Command::new(std::env::current_exe()?);
            command
                .args(arguments)
                .env(ROOT_VARIABLE, std::env::current_dir()?)
                .env_remove("GAMEHOST_AUTO_QUIT_MS");
            let process = command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
            let id = format!("{:x}", RandomState::new().hash_one(0));
            Ok(Self { process, output: BufReader::new(output), id, log: Default::default() })
        };
        start().map_err(|error: io::Error| Problem::new(format!("cannot start gamehost: {error}")))
    }

    /// All that it writes, and whether it succeeded.
    pub fn finish(mut self) -> (String, bool) {
        let mut output = Vec::new();
        let _ = (&mut self.output).take(MOST_OUTPUT_BYTES).read_to_end(&mut output);
        let _ = io::copy(&mut self.output, &mut io::sink());
        (
            String::from_utf8_lossy(&output).into_owned(),
            self.process.wait().is_ok_and(|status| status.success()),
        )
    }

    /// A method of `--control`. Nothing once the process has ended.
    pub fn call(&mut self, method: &str, params: Json) -> Option<Result<Json>> {
        let request = json!({ "jsonrpc": "2.0", "id": self.id, "method": method, "params": params });
        // If it has ended, its last words are still to be read.
        let _ = writeln!(self.process.stdin.as_mut()?, "{request}");
        loop {
            let mut bytes = Vec::new();
            self.output.read_until(b'\n', &mut bytes).ok().filter(|length| *length > 0)?;
            let line = String::from_utf8_lossy(&bytes);
            match line.strip_prefix(r#"{"jsonrpc":"2.0","#) {
                Some(rest) if rest.starts_with(&format!(r#""id":"{}""#, self.id)) => {
                    return Some(outcome_of(&line));
                }
                Some(rest)
                    if rest.starts_with(r#""method":"ready""#) || rest.starts_with(r#""method":"error""#) => {
                }
                _ => self.note(line.trim_end()),
            }
        }
    }

    fn note(&mut self, line: &str) {
        let (lines, dropped) = &mut self.log;
        lines.push(shortened(line, 200));
        *dropped += lines.drain(..lines.len().saturating_sub(LINES_KEPT)).count();
    }

    /// Its prints, warnings and errors since this was last asked.
    pub fn take_log(&mut self) -> Vec<String> {
        let (mut lines, dropped) = std::mem::take(&mut self.log);
        if dropped > 0 {
            lines.insert(
                0,
                format!(
                    "({dropped} earlier lines are left out. Step fewer ticks at a time to see them all.)"
                ),
            );
        }
        lines
    }
}

fn outcome_of(line: &str) -> Result<Json> {
    let mut response: Json = serde_json::from_str(line).map_err(|error| {
        Problem::new(format!("the answer cannot be read: {error}"))
            .hint("ask for a smaller part, with `eval`")
    })?;
    let Some(message) = response["error"]["message"].as_str() else { return Ok(response["result"].take()) };
    Err(Problem { message: message.into(), hint: response["error"]["data"]["hint"].as_str().map(Into::into) })
}
