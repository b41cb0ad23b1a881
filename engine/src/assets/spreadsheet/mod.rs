//! A CSV file, as a list of maps. What a spreadsheet adds is passed over, and what could mean two things is refused.

mod cells;
mod numbers;
mod rows;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use self::cells::Column;
use self::rows::Row;
use super::data::bounded_text;
use super::{Asset, Assets};
use crate::base::extras;
use crate::base::problem::{Problem, Result, quoted};
use crate::value::{Key, Value};

pub struct Csv(pub Value);

impl Asset for Csv {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        if !extras::has_common() {
            return Err(extras::missing());
        }
        const HINT: &str = "in the spreadsheet, save it as \"CSV UTF-8\"";
        if let [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] = *assets.bytes(path)? {
            return Err(Problem::new("it is a workbook, and not a CSV file").hint(HINT));
        }
        let text = bounded_text(path, assets)
            .map_err(|problem| if problem.hint.is_some() { problem.hint(HINT) } else { problem })?;
        let (separator, rows) = rows::read(text)?;
        let (header, rows) = from_header(&rows)?;
        let columns = columns(header, rows)?;
        let style = cells::Style::of(&columns, separator);
        let mut maps = vec![Vec::new(); rows.len()];
        for column in &columns {
            let (key, values) =
                (Key::from(column.name), column.values(style, |problem| assets.warn(path, problem))?);
            for (cell, value) in column.cells.iter().zip(values) {
                maps[cell.row].push((key.clone(), value));
            }
        }
        Ok(Self(Value::list(maps.into_iter().map(Value::map))))
    }
}

fn on_line(line: u64, message: impl std::fmt::Display) -> Problem {
    Problem::new(format!("line {line}: {message}"))
}

/// The header, and the rows below it. Above a table of several columns, a row with one cell is a title.
fn from_header(rows: &[Row]) -> Result<(&Row, &[Row])> {
    const HINT: &str = "make the first row the name of each column";
    let is_table = |start: &usize| {
        let below = &rows[start + 1..];
        below.iter().filter(|row| row.width > 1).count() * 2 > below.len()
    };
    let start = rows.iter().position(|row| row.cells.len() > 1).filter(is_table).unwrap_or(0);
    let [header, below @ ..] = &rows[start..] else {
        return Err(Problem::new("the file is empty").hint(HINT));
    };
    let numbers = header.cells.iter().filter(|(_, text)| numbers::is_one(text)).count();
    let is_set_apart = below.first().is_some_and(|next| next.line > header.line + 1);
    if start > 0 && numbers > 0 || is_set_apart && rows.iter().all(|row| row.cells.len() == 1) {
        let next = if start > 0 { header.line } else { below[0].line };
        let doubt = format_args!("this may be the header, or a title above a header on line {next}");
        return Err(on_line(rows[0].line, doubt).hint(format!("{HINT}, with no empty row after it")));
    }
    if numbers == header.cells.len() {
        return Err(on_line(header.line, "this has only numbers, so there is no header")
            .hint(format!("{HINT}; for a grid of numbers, split what `assets.text` gives")));
    }
    Ok((header, below))
}

fn columns<'a>(header: &'a Row, rows: &'a [Row]) -> Result<Vec<Column<'a>>> {
    let (mut columns, mut names) = (BTreeMap::new(), FxHashSet::default());
    for (place, name) in &header.cells {
        if !names.insert(name) {
            return Err(on_line(header.line, format_args!("two columns are called {}", quoted(name)))
                .hint("give each column a name of its own"));
        }
        columns.insert(*place, Column { name, cells: Vec::new() });
    }
    for (row, Row { line, cells, .. }) in rows.iter().enumerate() {
        for (place, text) in cells {
            let nameless = || {
                let (text, column, header) = (quoted(text), place + 1, header.line);
                on_line(*line, format_args!("{text} is in column {column}, which has no name on line {header}")).hint(
                    "name the column, put double quotes round a cell that holds the separator, or keep a title to one cell",
                )
            };
            columns.get_mut(place).ok_or_else(nameless)?.cells.push(cells::Cell { row, line: *line, text });
        }
    }
    Ok(columns.into_values().collect())
}
