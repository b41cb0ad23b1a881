//! What a column holds. All its cells get one type, so that a name such as "1942" stays text among other names.

use super::numbers::{self, Mark, Number};
use super::on_line;
use crate::base::problem::{Problem, Result, quoted};
use crate::value::Value;

/// A spreadsheet writes these in its own language.
const TRUE: [&str; 7] = ["true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
const FALSE: [&str; 5] = ["false", "falsch", "faux", "falso", "onwaar"];
const FAILED_FORMULAS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

pub struct Cell<'a> {
    pub row: usize,
    pub line: u64,
    pub text: &'a str,
}

pub struct Column<'a> {
    pub name: &'a str,
    /// Those that are not empty.
    pub cells: Vec<Cell<'a>>,
}

/// What the file as a whole tells of how it writes numbers.
#[derive(Clone, Copy)]
pub struct Style {
    separator: u8,
    /// The decimal mark of the columns that can be read only one way, if they agree.
    shown: Option<Mark>,
}

impl Style {
    pub fn of(columns: &[Column<'_>], separator: u8) -> Self {
        let shows = |mark, other| {
            let has_fraction = |all: Vec<Number>| all.iter().any(|number| number.is_fraction);
            columns.iter().any(|column| {
                column.numbers(mark).is_some_and(has_fraction) && column.numbers(other).is_none()
            })
        };
        // Between commas, "3,4" is as likely a pair as a number.
        let shown =
            match (shows(Mark::Point, Mark::Comma), separator != b',' && shows(Mark::Comma, Mark::Point)) {
                (true, false) => Some(Mark::Point),
                (false, true) => Some(Mark::Comma),
                _ => None,
            };
        Self { separator, shown }
    }

    /// The mark that goes with its separator.
    fn usual(self) -> Option<Mark> {
        match self.separator {
            b',' => Some(Mark::Point),
            b';' => Some(Mark::Comma),
            _ => None,
        }
    }
}

impl Column<'_> {
    /// One for each cell.
    pub fn values(&self, style: Style, warn: impl FnOnce(Problem)) -> Result<Vec<Value>> {
        if let Some(cell) = self.cells.iter().find(|cell| FAILED_FORMULAS.contains(&cell.text)) {
            return Err(self.blame(cell, "is a formula's error").hint("mend the formula, or empty the cell"));
        }
        if let Some(numbers) = self.sure_numbers(style)? {
            let is_whole = numbers.iter().all(|number| !number.is_fraction);
            let value =
                |Number { value, .. }| if is_whole { Value::Int(value as i64) } else { Value::Float(value) };
            return Ok(numbers.into_iter().map(value).collect());
        }
        let flag = |cell: &Cell<'_>| {
            let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell.text));
            (is_among(&TRUE) || is_among(&FALSE)).then(|| Value::Bool(is_among(&TRUE)))
        };
        if let Some(flags) = self.cells.iter().map(flag).collect() {
            return Ok(flags);
        }
        if let Some(cell) = self.stray() {
            let problem = self.blame(cell, "is not a number, so the whole column is text");
            warn(problem.hint("if the column is for numbers, mend the cell, empty it, or give the column a plain number format"));
        }
        Ok(self.cells.iter().map(|cell| cell.text.into()).collect())
    }

    fn numbers(&self, mark: Mark) -> Option<Vec<Number>> {
        self.cells.iter().map(|cell| numbers::read(cell.text, mark)).collect()
    }

    /// Nothing if it is not a column of numbers, and a problem if it could be read in two ways.
    fn sure_numbers(&self, style: Style) -> Result<Option<Vec<Number>>> {
        let (mark, numbers) = match (self.numbers(Mark::Point), self.numbers(Mark::Comma)) {
            (None, None) => return Ok(None),
            (Some(numbers), None) => (Mark::Point, numbers),
            (None, Some(numbers)) if style.separator != b',' => (Mark::Comma, numbers),
            (None, Some(_)) if style.shown == Some(Mark::Point) => return Ok(None),
            (None, Some(_)) => return Err(self.doubt(|cell| numbers::read(cell.text, Mark::Point).is_none())),
            (Some(by_point), Some(by_comma)) => match style.shown.or(style.usual()) {
                Some(Mark::Comma) => (Mark::Comma, by_comma),
                None if by_point != by_comma => return Err(self.doubt(|cell| cell.text.contains(['.', ',']))),
                _ => (Mark::Point, by_point),
            },
        };
        if style.shown != Some(mark) && numbers.iter().any(|number| number.is_grouped) {
            return Err(
                self.doubt(|cell| numbers::read(cell.text, mark).is_some_and(|number| number.is_grouped))
            );
        }
        Ok(Some(numbers))
    }

    fn doubt(&self, is_cause: impl Fn(&Cell<'_>) -> bool) -> Problem {
        let cell = self.cells.iter().find(|cell| is_cause(cell)).unwrap_or(&self.cells[0]);
        self.blame(cell, "may have decimals or thousands, or be text").hint(
            "write a number as 1250, 1.5 or 1.2500, with no mark between its thousands; in text, put \", \" between numbers",
        )
    }

    /// The cell to blame for a column of text that is nearly all numbers, or is formatted as money or percentages. A code
    /// such as `007` is meant as text.
    fn stray(&self) -> Option<&Cell<'_>> {
        let has_unit = |cell: &Cell<'_>| {
            let bare = cell.text.replace(['%', '$', '€', '£', '¥'], "");
            bare != cell.text && numbers::is_one(bare.trim())
        };
        if self.cells.iter().all(has_unit) {
            return self.cells.first();
        }
        let is_number = |mark| move |cell: &&Cell<'_>| numbers::read(cell.text, mark).is_some();
        let counts =
            [Mark::Comma, Mark::Point].map(|mark| (self.cells.iter().filter(is_number(mark)).count(), mark));
        let (count, mark) = counts.into_iter().max_by_key(|(count, _)| *count)?;
        let is_code = |cell: &Cell<'_>| cell.text.bytes().all(|byte| byte.is_ascii_digit());
        let mut others = self.cells.iter().filter(|cell| !is_number(mark)(cell));
        (count * 3 >= self.cells.len() * 2 && !others.clone().any(is_code)).then(|| others.next()).flatten()
    }

    fn blame(&self, cell: &Cell<'_>, what: &str) -> Problem {
        on_line(cell.line, format_args!("{}, in the column {}, {what}", quoted(cell.text), quoted(self.name)))
    }
}
