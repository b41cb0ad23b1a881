//! A problem at a place in a file, as the user sees it.

use std::fmt;
use std::path::Path;

use crate::base::problem::{Problem, shortened};

/// Calls shown of a deep stack.
const STACK_SHOWN: usize = 12;

/// A line of one of the game's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// From the game's folder.
    pub file: String,
    pub line: Option<u32>,
}

impl Place {
    pub fn new(file: &str, line: Option<u32>) -> Self {
        Self { file: file.to_owned(), line }
    }
}

/// One call of a script's stack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call {
    /// Empty for a file's top level or a function with no name.
    pub function: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    /// As the user would type it. Empty if the problem concerns no file, or names its own.
    pub path: String,
    pub line: Option<u32>,
    pub problem: Problem,
    pub source_line: Option<String>,
    /// Innermost first.
    pub stack: Vec<String>,
    /// The call or its files were wrong, rather than the script.
    pub is_usage: bool,
    /// What the failed code printed first.
    pub printed: Vec<String>,
    /// The field that a map was found to lack.
    pub missing_field: Option<String>,
    /// The tick of the step that failed, if one did.
    pub step: Option<u64>,
    /// The last tick whose world had that field, if a handler has dropped it since.
    pub last_good_tick: Option<u64>,
}

impl Fault {
    /// An error in a script.
    pub fn in_script(path: String, line: Option<u32>, source_line: Option<String>, problem: Problem) -> Self {
        let source_line = source_line.map(|line| shortened(line.trim(), 160));
        Self(Box::new(Details {
            path,
            line,
            problem,
            source_line,
            stack: Vec::new(),
            is_usage: false,
            printed: Vec::new(),
            missing_field: None,
            step: None,
            last_good_tick: None,
        }))
    }

    /// A file that cannot be used: exit status 2.
    pub fn in_file(path: &Path, line: Option<u32>, problem: Problem) -> Self {
        let mut fault = Self::in_script(path.display().to_string(), line, None, problem);
        fault.0.is_usage = true;
        fault
    }

    /// A wrong call: exit status 2.
    pub fn usage(problem: Problem) -> Self {
        Self::in_file(Path::new(""), None, problem)
    }

    /// A run that ended badly through no fault of any file: exit status 1.
    pub fn failure(problem: Problem) -> Self {
        let mut fault = Self::usage(problem);
        fault.0.is_usage = false;
        fault
    }

    /// `show` gives a place as the user would type it.
    #[must_use]
    pub fn with_stack(mut self, calls: &[Call], show: impl Fn(&Place) -> String) -> Self {
        let describe = |call: &Call| match call.function.as_str() {
            "" => format!("at {}", show(&call.place)),
            name => format!("in {name} ({})", show(&call.place)),
        };
        let runs = calls.chunk_by(|a, b| a == b).map(|run| match run.len() {
            1 => describe(&run[0]),
            _ => format!("{}, again and again", describe(&run[0])),
        });
        self.0.stack = runs.take(STACK_SHOWN).collect();
        self
    }

    #[must_use]
    pub fn with_printed(mut self, printed: Vec<String>) -> Self {
        self.0.printed = printed;
        self
    }

    #[must_use]
    pub fn with_missing_field(mut self, name: Option<String>) -> Self {
        self.0.missing_field = name;
        self
    }

    #[must_use]
    pub fn in_step(mut self, tick: u64) -> Self {
        self.0.step = Some(tick);
        self
    }

    #[must_use]
    pub fn with_last_good_tick(mut self, tick: u64) -> Self {
        self.0.last_good_tick = Some(tick);
        self
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.problem.hint = Some(hint.into().into());
        self
    }

    #[must_use]
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.problem = self.0.problem.within(context);
        self
    }

    pub fn without_stack(&self) -> Self {
        let mut bare = self.clone();
        bare.0.stack.clear();
        bare
    }

    pub fn without_hint(&self) -> Self {
        let mut bare = self.clone();
        bare.0.problem.hint = None;
        bare
    }

    pub fn exit_status(&self) -> u8 {
        if self.is_usage { 2 } else { 1 }
    }

    /// `path:line: message`.
    pub fn headline(&self) -> String {
        match (self.path.as_str(), self.line) {
            ("", _) => self.problem.message.to_string(),
            (path, Some(line)) => format!("{path}:{line}: {}", self.problem.message),
            (path, None) => format!("{path}: {}", self.problem.message),
        }
    }
}

impl std::ops::Deref for Fault {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.headline())?;
        if let (Some(line), Some(text)) = (self.line, &self.source_line) {
            write!(out, "\n{line:>5} | {text}")?;
        }
        if let Some(hint) = &self.problem.hint {
            write!(out, "\n  Try: {hint}")?;
        }
        self.stack.iter().try_for_each(|call| write!(out, "\n  {call}"))
    }
}

impl std::error::Error for Fault {}
