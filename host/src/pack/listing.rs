//! What went into a pack and what did not, for its author to read.

use std::collections::BTreeMap;

use super::choose::Choice;

/// More files of one kind in one folder than this share a row.
const PACKED_ALIKE: usize = 50;
const LEFT_OUT_ALIKE: usize = 8;
/// For each reason to leave things out.
const MOST_ROWS: usize = 20;

pub fn listing(choice: &Choice) -> String {
    let mut lines = vec![format!("In the pack, {} before compression:", size(choice.files.values().sum()))];
    let packed = rows(choice.files.iter().map(|(path, bytes)| (path.as_str(), Some(*bytes))), PACKED_ALIKE);
    lines.extend(packed.iter().map(Row::line));
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for (reason, entry) in &choice.left_out {
        by_reason.entry(*reason).or_default().push((entry.path.as_str(), entry.bytes));
    }
    if !by_reason.is_empty() {
        lines.push("Left out, unless `config.files` adds them:".to_owned());
    }
    for (reason, entries) in by_reason {
        let rows = rows(entries.into_iter(), LEFT_OUT_ALIKE);
        lines.push(format!("  {}", reason.text()));
        lines.extend(rows.iter().take(MOST_ROWS).map(Row::line));
        let more: usize = rows.iter().skip(MOST_ROWS).map(|row| row.count).sum();
        lines.extend((more > 0).then(|| format!("{:14}and {more} more", "")));
    }
    lines.join("\n")
}

struct Row {
    name: String,
    /// Nothing for a folder, which is not searched just to weigh it.
    bytes: Option<u64>,
    count: usize,
}

impl Row {
    fn line(&self) -> String {
        let count = if self.count > 1 { format!(" ({} files)", self.count) } else { String::new() };
        let name = self.name.replace(char::is_control, "?");
        format!("{:>12}  {name}{count}", self.bytes.map(size).unwrap_or_default())
    }
}

/// Folder by folder, the game's own first.
fn rows<'a>(entries: impl Iterator<Item = (&'a str, Option<u64>)>, most_alike: usize) -> Vec<Row> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (path, bytes) in entries {
        let (folder, name) =
            path.split_at(path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1));
        let ending = bytes.and(Some(name.rfind('.').map_or("", |dot| &name[dot..])));
        groups.entry((folder, ending)).or_default().push(Row { name: path.to_owned(), bytes, count: 1 });
    }
    let mut rows = Vec::new();
    for ((folder, ending), group) in groups {
        match ending.filter(|_| group.len() > most_alike) {
            Some(ending) => {
                let (name, bytes) = (format!("{folder}*{ending}"), group.iter().map(|row| row.bytes).sum());
                rows.push((folder, Row { name, bytes, count: group.len() }));
            }
            None => rows.extend(group.into_iter().map(|row| (folder, row))),
        }
    }
    rows.sort_by(|(folder, row), (other_folder, other)| {
        (folder, &row.name).cmp(&(other_folder, &other.name))
    });
    rows.into_iter().map(|(_, row)| row).collect()
}

/// In the thousands that stores and file managers count in.
pub fn size(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
