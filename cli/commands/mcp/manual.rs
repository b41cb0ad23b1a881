//! Searching the manual, which is built in so that it is this release's.

use std::collections::BTreeSet;

const RESULTS: usize = 8;
const SHOWN_BYTES: usize = 6000;

macro_rules! pages {
    ($($name:literal),*) => {
        &[$((concat!($name, ".md"), include_str!(concat!("../../../docs/", $name, ".md")))),*]
    };
}

const PAGES: &[(&str, &str)] = pages![
    "tutorial",
    "reference",
    "from-love",
    "rhai",
    "drawing",
    "assets",
    "sound",
    "menus",
    "scenes",
    "touch",
    "physics",
    "players",
    "online",
    "relay",
    "saves",
    "time-travel",
    "debugging",
    "editors",
    "testing",
    "command-line",
    "shipping",
    "web",
    "playground",
    "glossary",
    "limits",
    "embedding"
];

/// A paragraph with any code after it, an item of a list, or a row of a table.
struct Passage {
    page: &'static str,
    heading: &'static str,
    text: String,
}

fn passages() -> Vec<Passage> {
    let mut all: Vec<Passage> = Vec::new();
    for (page, text) in PAGES {
        let (mut heading, mut is_in_code, mut has_ended) = ("", false, true);
        for line in text.lines() {
            let is_code = is_in_code || line.starts_with("```");
            is_in_code ^= line.starts_with("```");
            match all.last_mut() {
                _ if !is_code && line.starts_with('#') => {
                    (heading, has_ended) = (line.trim_start_matches(['#', ' ']), true)
                }
                _ if !is_code && line.is_empty() => has_ended = true,
                Some(last)
                    if last.heading == heading
                        && (is_code || !(has_ended || line.starts_with(['|', '-']))) =>
                {
                    last.text.extend(["\n", line])
                }
                _ => {
                    all.push(Passage { page, heading, text: line.to_owned() });
                    has_ended = false;
                }
            }
        }
    }
    all
}

pub fn search(query: &str) -> String {
    let query = query.trim().to_lowercase().replace("::", ".");
    if let Some((_, text)) = PAGES.iter().find(|(name, _)| *name == query) {
        return (*text).to_owned();
    }
    let words: BTreeSet<_> =
        query.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)).collect();
    let passages = passages();
    let lower: Vec<_> =
        passages.iter().map(|it| format!("{}\n{}", it.heading, it.text).to_lowercase()).collect();
    let mut scores = vec![0.0; passages.len()];
    for word in words.into_iter().map(|word| word.trim_matches('.')).filter(|word| word.len() > 1) {
        let holders: Vec<_> = (0..lower.len()).filter(|place| lower[*place].contains(word)).collect();
        // A rare word says more, and so does one that names what a row is about.
        for place in &holders {
            let is_subject = passages[*place].text.starts_with(&format!("| `{word}("));
            let weight = if is_subject { 4.0 } else { 1.0 }
                + f64::from(passages[*place].heading.to_lowercase().contains(word));
            scores[*place] += weight / (holders.len() as f64).sqrt().sqrt();
        }
    }
    let mut found: Vec<_> = passages.iter().zip(scores).filter(|(_, score)| *score > 0.0).collect();
    found.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut answer = String::new();
    for (Passage { page, heading, text }, _) in found.iter().take(RESULTS) {
        if answer.len() < SHOWN_BYTES {
            answer += &format!("[{page}: {heading}]\n{text}\n\n");
        }
    }
    let names = PAGES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let none = if answer.is_empty() && !query.is_empty() { "Nothing has those words. " } else { "" };
    format!("{answer}{none}For a whole page, give its name as the query: {names}.")
}
