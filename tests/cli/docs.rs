//! Runs the manual's code, each page in a folder of its own that starts with the examples' assets.
//!
//! - A block marked `file=NAME` is saved under that name.
//! - Any other Lua block is played as a game, on top of those since the last `init`. One that defines no handler is the
//!   body of a `tick`.
//! - Each line of an `sh` block must succeed, except `make` and `cargo`, which is how this test is being run, and
//!   those with `--target`, which need a runtime. `web/tests` runs the tutorial's.

use std::path::{Path, PathBuf};

use crate::support::{Outcome, Sandbox, project};

const EMPTY_GAME: &str = "function init() return {} end function tick(w) return w end function draw() end\n";

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let paths = project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn pages() -> Vec<PathBuf> {
    [pages_in("docs"), vec![project("README.md")]].concat()
}

/// Gives how many blocks and commands it ran.
fn run_page(page: &Path) -> usize {
    let (sandbox, text) = (Sandbox::new(), std::fs::read_to_string(page).unwrap());
    sandbox.copy("examples/assets", ".");
    let mut game = EMPTY_GAME.to_owned();
    let mut count = 0;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (label, code) = block.split_once('\n').unwrap();
        let mut commands: Vec<&str> = Vec::new();
        match label.split_once(" file=") {
            Some((_, name)) => _ = sandbox.write(name, code),
            None if label == "lua" => {
                if code.contains("function init") {
                    EMPTY_GAME.clone_into(&mut game);
                }
                let is_body = !code.lines().any(|line| line.starts_with("function "));
                game += &if is_body {
                    format!("function tick(world, dt)\n{code}\nreturn world end\n")
                } else {
                    format!("{code}\n")
                };
                sandbox.write("block.lua", &game);
                commands.push("gamehost check block.lua");
            }
            None if label == "sh" => commands.extend(code.lines().filter(|line| {
                !line.starts_with("make ") && !line.starts_with("cargo ") && !line.contains("--target ")
            })),
            None => assert!(
                ["json", "text"].contains(&label) || page.ends_with("embedding.md"),
                "{page:?} has a block that is not run"
            ),
        }
        for line in commands {
            let programs = Path::new(env!("CARGO_BIN_EXE_gamehost")).parent().unwrap();
            let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
            let outcome = Outcome::of(
                sandbox.program("sh", "-c").arg(line).env("PATH", path).env("GAMEHOST_AUTO_QUIT_MS", "1000"),
            );
            assert_eq!(outcome.status, Some(0), "{page:?}: {line}\n{}{}", outcome.stdout, outcome.stderr);
            count += 1;
        }
    }
    count
}

#[cfg(unix)]
#[test]
fn the_manuals_code_runs() {
    assert!(pages().iter().map(|page| run_page(page)).sum::<usize>() > 25);
}

#[cfg(unix)]
#[test]
fn the_course_can_be_followed_in_both_languages() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("python3", "");
    command.arg(project("tools/course.py")).arg(env!("CARGO_BIN_EXE_gamehost"));
    Outcome::of(&mut command).exits(0).says("Followed 13 chapters");
}

#[test]
fn the_manuals_links_lead_somewhere() {
    for page in [pages(), pages_in("docs/course")].concat() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?} links to {link}");
            let is_anchor = |line: &str| {
                let heading = line.trim_start_matches('#').trim().to_lowercase();
                line.starts_with('#') && heading.replace(' ', "-").replace([',', '`', '"'], "") == anchor
            };
            assert!(
                anchor.is_empty() || std::fs::read_to_string(target).unwrap().lines().any(is_anchor),
                "{page:?} links to {link}"
            );
        }
    }
}
