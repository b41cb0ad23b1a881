//! Finding a game from the path that the user gave.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, hidden_extension_hint, nearest};
use gamehost_engine::game::{Languages, Location};
use gamehost_engine::timeline::replay::Replay;

use crate::desktop::disk;
use crate::desktop::folder::Folder;
use crate::shell::shell_word;
use crate::system::{beside, folder_of, is_main, joined, reason};

/// `path` is a script, or a folder with a `main` script.
pub fn find(path: &Path, languages: Languages) -> Result<Location, Fault> {
    let fault = |problem| Fault::in_file(path, None, problem);
    disk::check_confinement(path).map_err(fault)?;
    let file = if path.is_dir() { main_in(path, languages).map_err(fault)? } else { path.to_owned() };
    let main = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !file.exists() {
        return Err(fault(
            Problem::new("there is no such file or folder").hint(hint_for_missing(&file, languages)),
        ));
    }
    if let Some(script) = main.strip_suffix(".txt").filter(|script| languages.of(script).is_some()) {
        let hint = hidden_extension_hint(script, std::slice::from_ref(&main)).unwrap_or_default();
        return Err(fault(Problem::new("a game's file does not end in .txt").hint(hint)));
    }
    if main.ends_with(".replay") {
        let hint = format!("play it with `gamehost replay {}`", shell_word(path));
        return Err(fault(Problem::new("this is a replay, and not a game").hint(hint)));
    }
    let source = Rc::new(Folder::new(file.parent().unwrap_or(Path::new(""))));
    let location = Location::new(source, &main, &name_of(&file), languages)?;
    if !file.is_file() {
        return Err(fault(Problem::new("this is not a regular file").hint("save the script to a file")));
    }
    std::fs::File::open(&file).map_err(|error| {
        fault(Problem::new(format!("cannot read the file: {}", reason(&error))).hint("check its permissions"))
    })?;
    Ok(location)
}

/// Where it was recorded, or else beside its `file`.
pub fn game_of_replay(replay: &Replay, file: &Path) -> Result<PathBuf, Fault> {
    let beside_replay = beside(file, replay.game.file_name().unwrap_or_default());
    let recorded =
        replay.game.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&replay.game);
    [recorded, &beside_replay].into_iter().find(|path| path.is_file()).map(Path::to_owned).ok_or_else(|| {
        let problem = Problem::new(format!("its game is not at {}", recorded.display()));
        Fault::in_file(file, None, problem.hint("say where it is, with `--game GAME`"))
    })
}

fn hint_for_missing(file: &Path, languages: Languages) -> String {
    let (folder, name) = (folder_of(file), file.file_name().unwrap_or_default().to_string_lossy());
    let here = dunce::canonicalize(".").unwrap_or_default();
    // As in `gamehost run catch` or `catch/main.lua`, after `cd catch`.
    if let Ok(inner) = file.strip_prefix(here.file_name().unwrap_or_default())
        && (inner.is_file() || (inner.as_os_str().is_empty() && !main_files_in(&here, languages).is_empty()))
    {
        let (own, inner) = (
            here.file_name().unwrap_or_default().display(),
            if inner.is_file() { inner } else { Path::new(".") },
        );
        return format!(
            "you are inside {own} already, so give {} instead, as in `gamehost run {0}`",
            inner.display()
        );
    }
    let mut names: Vec<_> = disk::names_in(folder).collect();
    names.sort();
    let games = names.iter().filter(|name| {
        languages.of(name).is_some() || !main_files_in(&folder.join(name), languages).is_empty()
    });
    let near = || {
        nearest(&name, games.map(String::as_str))
            .map(|near| format!("did you mean {}?", beside(file, near).display()))
    };
    hidden_extension_hint(&name, &names)
        .or_else(near)
        .unwrap_or("check the path, or start a game with `gamehost new`".to_owned())
}

/// A `main` file is named after its folder.
fn name_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    let folder = dunce::canonicalize(folder_of(file)).unwrap_or_default();
    folder.file_name().filter(|_| is_main(file)).unwrap_or(stem).to_string_lossy().into_owned()
}

fn scripts_in(folder: &Path, languages: Languages) -> Vec<String> {
    let mut scripts: Vec<_> = disk::names_in(folder).filter(|name| languages.of(name).is_some()).collect();
    scripts.sort();
    scripts
}

/// A game's folder has exactly one.
pub fn main_files_in(folder: &Path, languages: Languages) -> Vec<String> {
    scripts_in(folder, languages).into_iter().filter(|name| is_main(Path::new(name))).collect()
}

fn main_in(folder: &Path, languages: Languages) -> Result<PathBuf, Problem> {
    let mains = main_files_in(folder, languages);
    let name_one =
        |script: &String| format!("name the script to run, as in {}", joined(folder, script).display());
    match mains.as_slice() {
        [main] => Ok(joined(folder, main)),
        [] => {
            let names: Vec<_> = disk::names_in(folder).collect();
            let mut extensions = languages.0.iter().flat_map(|language| language.extensions);
            let hidden =
                extensions.find_map(|extension| hidden_extension_hint(&format!("main.{extension}"), &names));
            let hint = hidden.or_else(|| scripts_in(folder, languages).first().map(name_one));
            let problem = Problem::new(format!("this folder has no {}", languages.file_names("main")));
            Err(problem.hint(hint.unwrap_or("start a game with `gamehost new`".to_owned())))
        }
        [first, second, ..] => {
            Err(Problem::new(format!("this folder has both {first} and {second}")).hint(name_one(first)))
        }
    }
}
