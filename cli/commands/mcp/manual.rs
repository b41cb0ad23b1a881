//! Searching the manual, which is built in so that it is this release's.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gamehost_bindings::api::Api;
use gamehost_bindings::generate::reference_pages;

const RESULTS: usize = 8;
const SHOWN_BYTES: usize = 6000;

macro_rules! pages {
    ($($name:literal),*) => {
        &[$((concat!($name, ".md"), include_str!(concat!("../../../docs/", $name, ".md")))),*]
    };
}

const GUIDES: &[(&str, &str)] = pages![
    "install",
    "tutorial",
    "from-love",
    "rhai",
    "drawing",
    "assets",
    "maps",
    "collision",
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
    "faster",
    "command-line",
    "shipping",
    "web",
    "playground",
    "glossary",
    "limits",
    "embedding"
];

/// The same text as is in `docs/`, from the descriptions that the program holds anyway.
static REFERENCE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| reference_pages(&Api::built_in()));

/// The reference comes first, so that it wins a tie.
fn pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    REFERENCE.iter().map(|(name, text)| (name.as_str(), text.as_str())).chain(GUIDES.iter().copied())
}

/// A paragraph with any code after it, an item of a list, a row of a table, or a whole entry of the reference.
struct Passage {
    page: &'static str,
    heading: &'static str,
    text: String,
}

impl Passage {
    /// What it is about, if it is an entry of the reference.
    fn subject(&self) -> Option<String> {
        self.page.starts_with("reference/").then(|| self.heading.replace(':', "."))
    }

    /// An entry's examples are left out, since nearly all of them draw some text or a circle.
    fn searched(&self) -> String {
        match self.subject() {
            Some(name) => format!("{name}\n{}", self.text.split("```").next().unwrap_or_default()),
            None => format!("{}\n{}", self.heading, self.text),
        }
        .to_lowercase()
    }
}

fn passages() -> Vec<Passage> {
    let mut all: Vec<Passage> = Vec::new();
    for (page, text) in pages() {
        let is_reference = page.starts_with("reference/");
        let (mut heading, mut is_in_code, mut is_in_entry, mut has_ended) = ("", false, false, true);
        for line in text.lines() {
            // The index's links would only hide the entries that they lead to.
            if page == "reference.md" && line.starts_with("## ") {
                break;
            }
            is_in_entry |= is_reference && line.starts_with("## ");
            let is_code = is_in_code || line.starts_with("```");
            is_in_code ^= line.starts_with("```");
            match all.last_mut() {
                _ if !is_code && line.starts_with('#') => {
                    (heading, has_ended) = (line.trim_start_matches(['#', ' ']), true)
                }
                Some(last) if is_in_entry && (last.page, last.heading) == (page, heading) => {
                    last.text.extend(["\n", line])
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
    let query = query.trim().to_lowercase().replace("::", ".").replace("game:", "game.");
    if let Some((_, text)) = pages().find(|(name, _)| *name == query) {
        return text.to_owned();
    }
    let words: BTreeSet<_> =
        query.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)).collect();
    let passages = passages();
    let lower: Vec<_> = passages.iter().map(Passage::searched).collect();
    let mut scores = vec![0.0; passages.len()];
    for word in words.into_iter().map(|word| word.trim_matches('.')).filter(|word| word.len() > 1) {
        let holders: Vec<_> = (0..lower.len()).filter(|place| lower[*place].contains(word)).collect();
        // A rare word says more, and so does one that names what an entry is about.
        for place in &holders {
            let is_subject = passages[*place].subject().is_some_and(|name| name == word);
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
            answer += &format!("[{page}: {heading}]\n{}\n\n", text.trim_end());
        }
    }
    let names = pages().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
    let none = if answer.is_empty() && !query.is_empty() { "Nothing has those words. " } else { "" };
    format!("{answer}{none}For a whole page, give its name as the query: {names}.")
}
