//! Finding a file's separator, and splitting it into cells.

use std::collections::BTreeMap;

use super::on_line;
use crate::base::limits::{self, CSV_CELLS};
use crate::base::problem::Result;

const SEPARATORS: [(u8, &str); 4] = [(b',', "commas"), (b';', "semicolons"), (b'\t', "tabs"), (b'|', "bars")];
/// Enough to tell the separator by.
const SAMPLE_ROWS: usize = 1000;

pub struct Row {
    pub line: u64,
    /// Those that hold something, each with its column from 0.
    pub cells: Vec<(usize, String)>,
    /// With the empty ones.
    pub width: usize,
    has_sound_quotes: bool,
}

/// The separator, and the rows that are not empty.
pub fn read(mut text: String) -> Result<(u8, Vec<Row>)> {
    text.push('\n');
    let (separator, rows) = match stated_separator(&text) {
        Some((separator, rest)) => (separator, split(rest, separator, usize::MAX)?),
        None => {
            let separator = likeliest_separator(&text)?;
            (separator, split(&text, separator, usize::MAX)?)
        }
    };
    match rows.iter().find(|row| !row.has_sound_quotes) {
        Some(row) => Err(on_line(row.line, "a cell starts with a double quote, and does not end with one")
            .hint("put double quotes round the whole cell, and write each one inside it twice")),
        None => Ok((separator, rows)),
    }
}

/// From a first line such as `sep=;`, which Excel reads. The rest starts at that line's end, so lines keep their numbers.
fn stated_separator(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_at(text.find('\n')?);
    let (start, end) = line.trim_matches('"').split_at_checked(4)?;
    let separator = *end.as_bytes().first().filter(|byte| byte.is_ascii_punctuation() || **byte == b'\t')?;
    let is_alone = end.bytes().all(|byte| byte == separator || byte == b' ');
    (start.eq_ignore_ascii_case("sep=") && is_alone).then_some((separator, rest))
}

/// The one that splits the most rows into the same number of cells.
fn likeliest_separator(text: &str) -> Result<u8> {
    let (mut best, mut most, mut rival) = (SEPARATORS[0], 0, None);
    for candidate @ (separator, _) in SEPARATORS {
        let (rows, mut widths) = (split(text, separator, SAMPLE_ROWS)?, BTreeMap::<_, usize>::new());
        let divided = || rows.iter().filter(|row| row.width > 1 && row.has_sound_quotes);
        divided().for_each(|row| *widths.entry(row.width).or_default() += 1);
        // In a single column of text, a few semicolons are only punctuation.
        let is_usual = separator == b','
            || divided().count() * 2 > rows.len()
            || rows.last().is_some_and(|row| row.width > 2);
        let alike = widths.into_values().max().filter(|_| is_usual).unwrap_or(0);
        if alike > most {
            (best, most, rival) = (candidate, alike, None);
        } else if alike == most && alike > 0 {
            rival = divided().next().map(|row| (candidate, row.line));
        }
    }
    let Some(((_, other), line)) = rival else { return Ok(best.0) };
    Err(on_line(line, format_args!("the cells may be separated by {} or by {other}", best.1))
        .hint("say which in a first line of its own, such as `sep=;`"))
}

fn split(text: &str, separator: u8, most_rows: usize) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, mut count) = (Vec::new(), csv::StringRecord::new(), 0);
    while rows.len() < most_rows {
        let start = reader.position().clone();
        if !reader.read_record(&mut record).map_err(|error| on_line(start.line(), error))? {
            break;
        }
        // The reader's position is before the blank lines that it skips.
        let with_blanks = text.get(start.byte() as usize..).unwrap_or_default();
        let written = with_blanks.trim_start_matches('\n');
        let filled = || record.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty());
        count += filled().count() as u64;
        limits::check_count("the number of cells", count, CSV_CELLS)?;
        if filled().next().is_some() {
            rows.push(Row {
                line: start.line() + (with_blanks.len() - written.len()) as u64,
                cells: filled().map(|(place, cell)| (place, cell.to_owned())).collect(),
                width: record.len(),
                has_sound_quotes: has_sound_quotes(&record, written.as_bytes()),
            });
        }
    }
    Ok(rows)
}

/// The reader takes any text, so a quote that is never closed would swallow the rows after it without a word.
fn has_sound_quotes(record: &csv::StringRecord, mut written: &[u8]) -> bool {
    record.iter().all(|cell| {
        let mut length = cell.len();
        if written.starts_with(b"\"") {
            // Spaces after the closing quote end up in the cell.
            let inside = cell.trim_end().replace('"', "\"\"");
            let after = written[1..].strip_prefix(inside.as_bytes()).unwrap_or_default();
            let spaces = cell.len() - cell.trim_end().len();
            if !after.iter().take(spaces + 1).any(|byte| *byte == b'"') {
                return false;
            }
            length = inside.len() + spaces + 2;
        }
        written = written.get(length + 1..).unwrap_or_default();
        true
    })
}
