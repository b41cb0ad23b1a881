//! Finding a game from the path that the user gave.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, nearest};
use gamehost_engine::game::{Languages, Location};

use crate::desktop::disk;
use crate::desktop::folder::Folder;
use crate::system::{folder_of, reason};

/// `path` is a script, or a folder with a `main` script.
pub fn find(path: &Path, languages: Languages) -> Result<Location, Fault> {
    let fault = |problem| Fault::in_file(path, None, problem);
    let file = if path.is_dir() { main_in(path, languages).map_err(fault)? } else { path.to_owned() };
    let main = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !file.exists() {
        let siblings = scripts_in(folder_of(&file), languages);
        let hint = match nearest(&main, siblings.iter().map(String::as_str)) {
            Some(near) => format!("did you mean {}?", file.with_file_name(near).display()),
            None => "check the path, or start a game with `gamehost new`".to_owned(),
        };
        return Err(fault(Problem::new("there is no such file or folder").hint(hint)));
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

pub fn is_main(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

fn main_in(folder: &Path, languages: Languages) -> Result<PathBuf, Problem> {
    let mains = main_files_in(folder, languages);
    let name_one =
        |script: &String| format!("name the script to run, as in {}", folder.join(script).display());
    match mains.as_slice() {
        [main] => Ok(folder.join(main)),
        [] => Err(Problem::new(format!("this folder has no {}", languages.file_names("main"))).hint(
            scripts_in(folder, languages)
                .first()
                .map_or("start a game with `gamehost new`".to_owned(), name_one),
        )),
        [first, second, ..] => {
            Err(Problem::new(format!("this folder has both {first} and {second}")).hint(name_one(first)))
        }
    }
}
