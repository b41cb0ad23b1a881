//! The one error type.

use std::fmt;
use std::path::Path;
use std::process::ExitCode;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;

/// What went wrong. It displays as the `gamehost` program would show it, with the line and what to try.
#[derive(Clone)]
pub struct Error(pub(super) Fault);

impl Error {
    /// A wrong call, rather than a fault of the game's.
    pub(super) fn usage(problem: Problem) -> Self {
        Self(Fault::usage(problem))
    }

    /// What happened, without the place or the hint. Its wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.problem.message
    }

    /// The file at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        (!self.0.path.is_empty()).then(|| Path::new(&self.0.path))
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// What to try, if there is any advice.
    pub fn hint(&self) -> Option<&str> {
        self.0.problem.hint.as_deref()
    }

    /// What the `gamehost` program would end with: 1 for the game's fault, and 2 for a wrong call or file.
    pub fn exit_code(&self) -> ExitCode {
        self.0.exit_status().into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The same as `Display`, because this is what an error from `main` shows.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
