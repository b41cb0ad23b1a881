//! Each command, flag, make target, tool and variable that the manual mentions must exist, in a sentence or in a block.

use std::collections::BTreeMap;

use walkdir::WalkDir;

use super::assert_none;
use super::page::{Page, Part, manual};
use crate::support::{Sandbox, project};

/// Cargo's, and the one that only a packed game has.
const OTHER_FLAGS: [&str; 2] = ["--features", "--licences"];
/// The checkout's folders whose names no game's folder shares in the manual.
const FOLDERS: [&str; 5] = ["deploy/", "docs/", "examples/", "scripts/", "tools/"];

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && word.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-')
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| letter.is_whitespace() || "[],\"'`".contains(letter))
        .filter(|word| !word.is_empty())
        .collect()
}

fn flags(text: &str) -> Vec<String> {
    let names = words(text).into_iter().map(|word| word.split('=').next().unwrap_or_default());
    names
        .filter(|name| name.strip_prefix('-').is_some_and(|rest| is_name(rest.trim_start_matches('-'))))
        .map(str::to_owned)
        .collect()
}

/// What there is to mention.
struct Known {
    /// Each command's flags. Those of gamehost itself are under "".
    commands: BTreeMap<String, Vec<String>>,
    makefile: String,
    /// All the code that reads a variable.
    source: String,
}

impl Known {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let help = |command: &str| sandbox.run(&format!("{command} --help")).exits(0).stdout;
        let overview = help("");
        let rows = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help");
        // Only the list counts, since a description may name another command's flag.
        let listed = |name: &str| {
            let text = help(name);
            let rows = text.lines().map(str::trim).filter(|row| row.starts_with('-'));
            rows.flat_map(|row| flags(row.split("  ").next().unwrap_or_default())).collect()
        };
        let folders = ["benches", "cli", "host/src", "luau/build", "tests", "tools", "web/tests"];
        let files = folders.into_iter().flat_map(|folder| {
            WalkDir::new(project(folder)).into_iter().filter_entry(|entry| {
                !["node_modules", "target", "commands.rs"].iter().any(|name| entry.file_name() == *name)
            })
        });
        Self {
            commands: names.chain([""]).map(|name| (name.to_owned(), listed(name))).collect(),
            makefile: std::fs::read_to_string(project("Makefile")).unwrap(),
            source: files.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect(),
        }
    }

    /// What `line` names that does not exist. `explained` are the flags that its page gives to other programs.
    fn missing(&self, line: &str, explained: &[String]) -> Vec<String> {
        let line = line.split(" # ").next().unwrap_or_default();
        let mut missing: Vec<_> =
            words(line).into_iter().filter(|word| self.lacks(word)).map(str::to_owned).collect();
        for command in line.split(" && ").flat_map(|part| part.split(" | ")) {
            let all = words(command);
            let start = all.iter().position(|word| *word != "$" && !word.contains('=')).unwrap_or(0);
            let given = flags(command).into_iter();
            let outside = |name: &str, flag: &String| !self.commands[name].contains(flag);
            match all[start..] {
                ["gamehost", name, ..] | [name, _, ..] if self.commands.contains_key(name) => {
                    missing.extend(given.filter(|flag| outside(name, flag)));
                }
                ["gamehost", name, ..] if is_name(name) => missing.push(name.to_owned()),
                ["gamehost", ..] => {
                    missing.extend(given.filter(|flag| outside("", flag) && outside("run", flag)))
                }
                ["make", ..] => {
                    let targets = all[start + 1..].iter().take_while(|word| is_name(word));
                    let unknown = targets.filter(|name| !self.makefile.contains(&format!("\n{name}:")));
                    let variables = all.iter().filter_map(|word| Some(word.split_once('=')?.0));
                    let unread =
                        variables.filter(|name| !self.makefile.contains(name) && !self.source.contains(name));
                    missing.extend(unknown.copied().chain(unread).map(str::to_owned));
                }
                [first, ..] if first.starts_with("--") => missing.extend(given.filter(|flag| {
                    self.commands.keys().all(|name| outside(name, flag))
                        && !explained.contains(flag)
                        && !OTHER_FLAGS.contains(&flag.as_str())
                })),
                _ => {}
            }
        }
        missing
    }

    fn lacks(&self, word: &str) -> bool {
        let variable = word.split('=').next().unwrap_or_default();
        let is_pattern = word.contains(['*', ':']) || word.contains("NAME");
        (variable.starts_with("GAMEHOST_")
            && !self.source.contains(variable)
            && !self.makefile.contains(variable))
            || (FOLDERS.iter().any(|folder| word.starts_with(folder))
                && !is_pattern
                && !project(word).exists())
    }

    fn faults(&self, page: &Page) -> Vec<String> {
        let mut mentions = Vec::new();
        for (line, part) in &page.parts {
            match part {
                Part::Span(code) => mentions.push((*line, code.as_str())),
                Part::Block { label, code } if label == "sh" || label == "text" => {
                    mentions.extend((line + 1..).zip(code.lines()));
                }
                _ => {}
            }
        }
        let is_foreign = |text: &&str| {
            words(text).first().is_some_and(|first| {
                (is_name(first) || first.starts_with("tools/") || *first == "python3")
                    && *first != "gamehost"
                    && !self.commands.contains_key(*first)
            })
        };
        let explained: Vec<_> =
            mentions.iter().map(|(_, text)| *text).filter(is_foreign).flat_map(flags).collect();
        let mut faults = Vec::new();
        for (line, text) in mentions {
            for name in self.missing(text, &explained) {
                faults.push(page.fault(line, &format!("there is no {name}, in `{text}`")));
            }
        }
        faults
    }
}

#[test]
fn what_the_manual_mentions_exists() {
    let known = Known::new();
    let count = |text: &str| known.faults(&Page::parse(&project("made-up.md"), text)).len();
    assert_eq!(
        count("`gamehost run GAME --host`, `--lag MS`, `make test`, `tools/fetch` and `pip --user`"),
        0
    );
    for wrong in [
        "`gamehost fly`",
        "`gamehost new demo --headless`",
        "`gamehost pack demo -z`",
        "`check GAME [--ticks N]`",
        "`--colour`",
        "`make nothing`",
        "`make test NOBODY_READS=1`",
        "`python3 tools/gone.py`",
        "`GAMEHOST_GONE=1`",
        "- In a list:\n\n  ```text\n  $ gamehost run --hots\n  ```",
    ] {
        assert_eq!(count(wrong), 1, "{wrong}");
    }
    assert_none(&manual().iter().flat_map(|page| known.faults(page)).collect::<Vec<_>>());
}
