//! `gamehost test`.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::time::Duration;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::Warnings;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::desktop::{Desktop, disk};
use gamehost_host::system::{System, folder_of, joined};
use gamehost_host::testing::{TestOptions, TestResult, run_file};
use walkdir::{DirEntry, WalkDir};

use super::{Status, junit, on_all_cores, time_limit};
use crate::args::TestFlags;

const WATCH_PERIOD: Duration = Duration::from_millis(150);

type Stamps = BTreeMap<PathBuf, disk::Stamp>;

pub fn test(flags: &TestFlags, cancel: &Cancel) -> Status {
    if let Some(path) = flags.paths.iter().find(|path| !path.exists()) {
        let problem = Problem::new("there is no such file or folder")
            .hint("give a test file, or a folder that has some");
        return Err(Fault::in_file(path, None, problem));
    }
    if flags.update && flags.games.len() > 1 {
        return Err(Fault::usage(
            Problem::new("with `--update`, each game would overwrite the last one's snapshots")
                .hint("give one `--game`"),
        ));
    }
    let mut game_files = Stamps::new();
    loop {
        // Taken before the run, so that a save during it is not missed.
        let mut seen = if flags.watch { stamps(flags, &game_files) } else { Stamps::new() };
        let status = run_all(flags, &mut game_files, cancel)?;
        if !flags.watch {
            return Ok(status);
        }
        for (path, stamp) in game_files.iter() {
            seen.entry(path.clone()).or_insert(*stamp);
        }
        while stamps(flags, &game_files) == seen {
            std::thread::sleep(WATCH_PERIOD);
            if cancel.is_requested() {
                return Ok(status);
            }
        }
        print("")?;
    }
}

/// Every file under `path`, in the order of their names, leaving out hidden folders and build output.
fn files(path: &Path) -> Vec<PathBuf> {
    let mut visited = BTreeSet::new();
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        if entry.depth() > 0 && (name.starts_with('.') || name == "node_modules") {
            return false;
        }
        // Two symlinks to one folder must not run its tests twice.
        !entry.file_type().is_dir()
            || (!entry.path().join("CACHEDIR.TAG").exists()
                && visited.insert(entry.path().canonicalize().ok()))
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    // A symlink that leads nowhere is kept, so that a test file which is one fails rather than goes unseen.
    let paths = walk.filter_map(|found| {
        found.map_or_else(|error| error.path().map(Path::to_owned), |entry| Some(entry.into_path()))
    });
    paths
        .filter(|found| !found.is_dir())
        .map(|found| match found.strip_prefix(path) {
            Ok(inside) if found != path => joined(path, inside),
            _ => found,
        })
        .map(|path| path.strip_prefix(".").unwrap_or(&path).to_owned())
        .collect()
}

/// What `--watch` watches: the scripts and replays in the tests' folder, and the files of the games that they load.
fn stamps(flags: &TestFlags, game_files: &Stamps) -> Stamps {
    let own = flags.paths.iter().flat_map(|path| files(if path.is_dir() { path } else { folder_of(path) }));
    let is_input = |path: &PathBuf| {
        LANGUAGES.of(&path.to_string_lossy()).is_some()
            || path.extension().is_some_and(|kind| kind == "replay")
    };

    let watched = own.filter(is_input).chain(game_files.keys().cloned());
    watched.map(|path| (path.clone(), disk::stamp(&path))).collect()
}

/// Each once, in the order of the arguments.
fn test_files(flags: &TestFlags) -> Vec<PathBuf> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for given in &flags.paths {
        let is_test =
            |path: &str| LANGUAGES.is_test_file(path) || (given.is_file() && LANGUAGES.of(path).is_some());
        found.extend(
            files(given)
                .into_iter()
                .filter(|path| is_test(&path.to_string_lossy()) && seen.insert(path.clone())),
        );
    }
    found
}

fn run_all(flags: &TestFlags, game_files: &mut Stamps, cancel: &Cancel) -> Status {
    let paths = test_files(flags);
    let games = flags.games.iter().map(Some).chain(flags.games.is_empty().then_some(None));
    let (mut totals, mut suites, mut status) = (Vec::new(), Vec::new(), 0);
    for game in games {
        if let Some(game) = game {
            print(format_args!("== {}", game.display()))?;
        }
        let results = run_files(&paths, game, flags, cancel)?;
        let all = || results.iter().flat_map(|(_, results)| results);
        game_files.extend(
            all().flat_map(|result| &result.game_files).map(|path| (path.clone(), disk::stamp(path))),
        );
        let failed = all().filter(|result| result.failure.is_some()).count();
        let prefix = game.map(|game| format!("{}: ", game.display())).unwrap_or_default();
        totals.push(format!("{prefix}{} passed, {failed} failed", all().count() - failed));
        status |= u8::from(failed > 0);
        suites.extend(
            results
                .into_iter()
                .map(|(path, results)| (PathBuf::from(format!("{prefix}{}", path.display())), results)),
        );
    }
    if suites.iter().all(|(_, results)| results.is_empty()) {
        let problem = match &flags.filter {
            Some(filter) if !paths.is_empty() => {
                Problem::new(format!("no test matches {}", quoted(filter))).hint("check the `--filter`")
            }
            _ => Problem::new("found no tests")
                .hint("name a test file like `main_test.lua` or `main_test.rhai`"),
        };
        say(Fault::in_file(&flags.paths[0], None, problem));
        status = 1;
    }
    if let Some(path) = &flags.junit {
        Desktop.write(path, junit::report(&suites).as_bytes()).map_err(Fault::usage)?;
    }
    print(totals.join("\n")).and(Ok(status))
}

fn run_files<'a>(
    paths: &'a [PathBuf],
    game: Option<&PathBuf>,
    flags: &TestFlags,
    cancel: &Cancel,
) -> Result<Vec<(&'a Path, Vec<TestResult>)>, Fault> {
    let options = TestOptions {
        loader: gamehost_bindings::load,
        time_limit: time_limit(flags.timeout_ms, cancel),
        system: &Desktop,
        languages: LANGUAGES,
        filter: flags.filter.clone(),
        update: flags.update,
        game: game.cloned(),
        warnings: Warnings::default(),
    };

    let (next, (sender, receiver)) = (AtomicUsize::new(0), channel());
    let work = || {
        while let Some(path) = paths.get(next.fetch_add(1, Ordering::Relaxed)) {
            // A bug of ours must not leave the other thread waiting for this file.
            let results = catch_unwind(AssertUnwindSafe(|| run_file(path, &options)));
            let _ = sender.send((path, results.unwrap_or_else(|_| std::process::abort())));
        }
    };
    // Files finish in any order, and are shown in the order of their names.
    let show_in_order = || {
        let (mut finished, mut shown) = (BTreeMap::new(), Vec::new());
        for path in paths {
            while !finished.contains_key(path) {
                finished.extend(receiver.recv());
            }
            let results = finished.remove(path).unwrap_or_default();
            results.iter().try_for_each(|result| show(path, result))?;
            shown.push((path.as_path(), results));
        }
        Ok::<_, Fault>(shown)
    };
    let results = on_all_cores(work, show_in_order)?;
    cancel.check()?;
    options.warnings.take().iter().for_each(say);
    Ok(results)
}

fn show(path: &Path, result: &TestResult) -> Result<(), Fault> {
    let name = result.name.replace(char::is_control, " ");
    print(format_args!(
        "{} {}: {name}",
        if result.failure.is_some() { "FAIL" } else { "ok  " },
        path.display()
    ))?;
    let updated = result.updated.iter().map(|snapshot| format!("wrote {}", snapshot.display()));
    let details =
        result.output.iter().cloned().chain(updated).chain(result.failure.iter().map(Fault::to_string));
    details.into_iter().try_for_each(|text| print(format_args!("     {}", text.replace('\n', "\n     "))))
}
