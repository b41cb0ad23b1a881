//! Lines of a game's files, as messages show them.

use super::Assets;
use crate::base::fault::{Call, Fault, Place};
use crate::base::problem::Problem;

impl Assets {
    /// Such as `game/main.lua:12`.
    pub fn show_place(&self, place: &Place) -> String {
        let path = self.source().display(&place.file);
        match place.line {
            Some(line) => format!("{path}:{line}"),
            None => path,
        }
    }

    pub fn source_line(&self, place: &Place) -> Option<String> {
        let text = self.text(&place.file).ok()?;
        text.lines().nth(place.line?.checked_sub(1)? as usize).map(str::to_owned)
    }

    /// An error in a script.
    pub fn fault(&self, place: &Place, problem: Problem) -> Fault {
        Fault::in_script(self.source().display(&place.file), place.line, self.source_line(place), problem)
    }

    /// As an error shows it.
    pub fn stack(&self, calls: &[Call]) -> Vec<String> {
        Fault::failure(Problem::new("")).with_stack(calls, |place| self.show_place(place)).stack.clone()
    }

    /// `calls` has the innermost first.
    pub fn fault_with_stack(&self, place: &Place, problem: Problem, calls: &[Call]) -> Fault {
        self.fault(place, problem).with_stack(calls, |place| self.show_place(place))
    }
}
