//! The project's files, as the disk that its tests run on.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::assets::{Assets, Memory, Source, normalized};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{GameCode, Languages, Location};
use gamehost_host::pack::files::{Files, Listed};
use gamehost_host::system::{FileKind, FileWatcher, Replacement, System, is_main};

use super::protocol::Notice;
use crate::page::{send, send_with};
use crate::storage::{Browser, NewFile};

/// Of a `main` file at the top, since a test is not told the project's.
const NAME: &str = "game";

pub fn files() -> Rc<Memory> {
    thread_local! {
        static FILES: Rc<Memory> = Rc::default();
    }
    FILES.with(Rc::clone)
}

fn plain(path: &Path) -> Result<String> {
    normalized(&path.to_string_lossy())
}

/// One of the project's folders. The path is empty, or ends in a slash.
struct Folder(String);

impl Folder {
    /// The project's own for ".".
    fn at(path: &Path) -> Result<Self> {
        let mut inside = plain(&path.join("_"))?;
        inside.pop();
        Ok(Self(inside))
    }

    fn names(&self) -> Vec<String> {
        self.list().into_iter().filter(|path| !path.contains('/')).collect()
    }
}

impl Source for Folder {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        files().read(&self.display(path))
    }

    fn list(&self) -> Vec<String> {
        files().list().iter().filter_map(|path| path.strip_prefix(&self.0)).map(str::to_owned).collect()
    }

    fn display(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }
}

/// The script that `path` names, or else the `main` one in that folder.
fn script_at(path: &Path, languages: Languages) -> Result<PathBuf> {
    if Project.kind(path).is_some() {
        return plain(path).map(PathBuf::from);
    }
    let folder = Folder::at(path)?;
    if folder.list().is_empty() {
        return Err(Assets::new(files()).missing(&plain(path)?));
    }
    let mut mains = folder.names();
    mains.retain(|name| is_main(name.as_ref()) && languages.of(name).is_some());
    let problem = match &mains[..] {
        [main] => return Ok(folder.display(main).into()),
        [] => format!("this folder has no {}", languages.file_names("main")),
        [first, second, ..] => format!("this folder has both {first} and {second}"),
    };
    Err(Problem::new(problem).hint("name the script to run"))
}

pub struct Project;

impl System for Project {
    fn seconds(&self) -> f64 {
        Browser.seconds()
    }

    fn can_wait(&self) -> bool {
        Browser.can_wait()
    }

    fn random_number(&self) -> u64 {
        Browser.random_number()
    }

    fn find_game(&self, path: &Path, languages: Languages) -> Result<Location, Fault> {
        let blame = |problem| Fault::in_file(path, None, problem);
        let script = script_at(path, languages).map_err(blame)?;
        let folder = script.parent().unwrap_or(Path::new(""));
        let name = if is_main(&script) { folder.file_name() } else { script.file_stem() };
        let (main, name) = (script.file_name().unwrap_or_default(), name.unwrap_or(NAME.as_ref()));
        let source = Rc::new(Folder::at(folder).map_err(blame)?);
        Location::new(source, &main.to_string_lossy(), &name.to_string_lossy(), languages)
    }

    fn watch(&self, folder: &Path) -> Box<dyn FileWatcher> {
        Browser.watch(folder)
    }

    fn data_folder(&self) -> Option<PathBuf> {
        None
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Listed(&*files()).is_file(path).then_some(FileKind::Regular)
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        Folder::at(folder).map(|folder| folder.names()).map_err(io::Error::other)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        path_clean::clean(Path::new("/").join(path))
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.kind(a).is_some() && plain(a) == plain(b)
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        Listed(&*files()).read(&path.to_string_lossy(), limit)
    }

    fn replace(&self, path: &Path) -> io::Result<Box<dyn Replacement>> {
        Ok(NewFile::begin(path, |path, bytes| {
            let path = plain(path).map_err(io::Error::other)?;
            files().write(&path, &bytes).map_err(io::Error::other)?;
            send_with(Notice::Wrote { path: &path }, &bytes);
            Ok(())
        }))
    }

    fn append(&self, _: &Path) -> io::Result<Box<dyn Write>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let path = plain(path).ok().filter(|path| files().remove(path)).ok_or(ErrorKind::NotFound)?;
        send(Notice::Removed { path: &path });
        Ok(())
    }

    fn remove_abandoned(&self, _: &Path) {}

    fn files_to_share(&self, game: &GameCode) -> Result<BTreeSet<String>> {
        Browser.files_to_share(game)
    }
}
