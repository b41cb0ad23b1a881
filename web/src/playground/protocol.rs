//! What passes between the playground and its runtime, besides all that a player has.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::shortened;
use gamehost_host::frame_loop::Marks;
use serde::{Deserialize, Serialize};

use crate::page::LONGEST_LINE;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// A game sees that the file has gone at its next reload.
    Remove {
        path: String,
    },
    /// Puts a pin up, or takes it down.
    Pin {
        code: String,
    },
    /// Runs one test file.
    Test {
        path: String,
        update: bool,
    },
    Pack {
        main: String,
        name: String,
    },
    /// With a file that `Notice::Needs` has named.
    RuntimeFile {
        path: String,
    },
    Inspect {
        path: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice<'a> {
    /// These two come when they change.
    Status(&'a Status),
    Marks(&'a Marks),
    Tested {
        name: &'a str,
        output: Vec<String>,
        failure: Option<Diagnostic>,
    },
    /// With a file that a test has written.
    Wrote {
        path: &'a str,
    },
    Removed {
        path: &'a str,
    },
    /// One of these three answers `Pack`. The last is with the zip.
    Needs {
        files: Vec<String>,
    },
    Refused {
        problems: Vec<Diagnostic>,
    },
    Packed {
        listing: String,
        warnings: Vec<String>,
    },
    Inspected {
        problem: Option<String>,
    },
}

#[derive(Default, PartialEq, Serialize)]
pub struct Status {
    pub tick: u64,
    pub first: u64,
    pub last: u64,
    pub is_paused: bool,
    /// What an answer to `why`, or to a click on the picture, is showing.
    pub shown: Option<Line>,
    pub problem: Option<Diagnostic>,
}

#[derive(PartialEq, Serialize)]
pub struct Line {
    pub path: String,
    pub line: Option<u32>,
}

#[derive(PartialEq, Serialize)]
pub struct Diagnostic {
    path: String,
    line: Option<u32>,
    message: String,
    hint: Option<String>,
    /// Innermost first.
    stack: Vec<String>,
}

impl From<&Fault> for Diagnostic {
    fn from(fault: &Fault) -> Self {
        Self {
            path: fault.path.clone(),
            line: fault.line,
            message: shortened(&fault.problem.message, LONGEST_LINE),
            hint: fault.problem.hint.as_deref().map(str::to_owned),
            stack: fault.stack.clone(),
        }
    }
}
