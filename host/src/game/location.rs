//! Finding a game from the path that the user gave.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Language;
use crate::assets::{Folder, Source};
use crate::disk;
use crate::fault::Fault;
use crate::problem::{Problem, nearest};

#[derive(Clone)]
pub struct Location {
    pub source: Rc<dyn Source>,
    /// The main file, within `source`.
    pub main: String,
    /// The default for `config.title` and `config.id`.
    pub name: String,
}

impl Location {
    /// `path` is a script, or a folder with a `main` script.
    pub fn find(path: &Path) -> Result<Self, Fault> {
        let fault = |problem| Fault::in_file(path, None, problem);
        let file = if path.is_dir() { main_in(path).map_err(fault)? } else { path.to_owned() };
        let main = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !file.exists() {
            let siblings = scripts_in(disk::folder_of(&file));
            let hint = match nearest(&main, siblings.iter().map(String::as_str)) {
                Some(near) => format!("did you mean {}?", file.with_file_name(near).display()),
                None => "check the path, or start a game with `gamehost new`".to_owned(),
            };
            return Err(fault(Problem::new("there is no such file or folder").hint(hint)));
        }
        if Language::of(&main).is_none() {
            return Err(fault(
                Problem::new("this is not a kind of file that gamehost can run")
                    .hint("give a .lua, .luau or .rhai file, or a folder with a main file of those kinds"),
            ));
        }
        if !file.is_file() {
            return Err(fault(Problem::new("this is not a regular file").hint("save the script to a file")));
        }
        std::fs::File::open(&file).map_err(|error| {
            fault(
                Problem::new(format!("cannot read the file: {}", disk::reason(&error)))
                    .hint("check its permissions"),
            )
        })?;
        Ok(Self {
            source: Rc::new(Folder::new(file.parent().unwrap_or(Path::new("")))),
            main,
            name: name_of(&file),
        })
    }

    /// The main file's path, as messages show it.
    pub fn path(&self) -> PathBuf {
        self.source.display(&self.main).into()
    }
}

/// Every `main.lua` would otherwise share one save folder, so those are named after their folder.
fn name_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    let folder = disk::folder_of(file).canonicalize().unwrap_or_default();
    folder.file_name().filter(|_| is_main(file)).unwrap_or(stem).to_string_lossy().into_owned()
}

fn scripts_in(folder: &Path) -> Vec<String> {
    let mut scripts: Vec<_> = disk::names_in(folder).filter(|name| Language::of(name).is_some()).collect();
    scripts.sort();
    scripts
}

/// A game's folder has exactly one.
pub fn main_files_in(folder: &Path) -> Vec<String> {
    scripts_in(folder).into_iter().filter(|name| is_main(Path::new(name))).collect()
}

fn is_main(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

fn main_in(folder: &Path) -> Result<PathBuf, Problem> {
    let mains = main_files_in(folder);
    let name_one =
        |script: &String| format!("name the script to run, as in {}", folder.join(script).display());
    match mains.as_slice() {
        [main] => Ok(folder.join(main)),
        [] => Err(Problem::new("this folder has no main.lua, main.luau or main.rhai").hint(
            scripts_in(folder).first().map_or("start a game with `gamehost new`".to_owned(), name_one),
        )),
        [first, second, ..] => {
            Err(Problem::new(format!("this folder has both {first} and {second}")).hint(name_one(first)))
        }
    }
}
