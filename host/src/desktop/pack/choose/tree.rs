//! A game's folder, read only as far as is needed. It may be someone's whole home.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::assets::pack::is_plain;
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::Result;

use super::strays::{self, Reason};

#[derive(Clone)]
pub struct Entry {
    /// From the game's folder. A folder's ends in a slash.
    pub path: String,
    /// Nothing for a folder.
    pub bytes: Option<u64>,
    pub barred: Option<Reason>,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }
}

/// By name.
pub type Listing = BTreeMap<String, Entry>;

pub struct Tree {
    pub root: PathBuf,
    /// The folders that have been read, by path. The game's own is "".
    pub folders: BTreeMap<String, Rc<Listing>>,
    entries: u64,
    most_entries: usize,
}

impl Tree {
    pub fn new(folder: &Path, most_entries: usize) -> Self {
        let root = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        Self { root, folders: BTreeMap::new(), entries: 0, most_entries }
    }

    pub fn list(&mut self, folder: &str) -> Result<Rc<Listing>> {
        if let Some(known) = self.folders.get(folder) {
            return Ok(known.clone());
        }
        let mut listing = Listing::new();
        for found in fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten() {
            self.entries += 1;
            limits::check_count("the number of files to look through", self.entries, self.most_entries)
                .map_err(|problem| problem.hint("give the game a folder of its own"))?;
            listing.insert(found.file_name().to_string_lossy().into_owned(), self.entry(folder, &found));
        }
        Ok(self.folders.entry(folder.to_owned()).or_insert(listing.into()).clone())
    }

    fn entry(&self, folder: &str, found: &fs::DirEntry) -> Entry {
        let (name, on_disk) = (found.file_name(), found.path());
        let path = format!("{folder}{}", name.to_string_lossy());
        let usable =
            fs::metadata(&on_disk).ok().filter(|it| (it.is_dir() || it.is_file()) && is_plain(&path));
        let Some((name, metadata)) = name.to_str().zip(usable) else {
            return Entry { path, bytes: Some(0), barred: Some(Reason::Unusable) };
        };
        let is_link = found.file_type().is_ok_and(|kind| kind.is_symlink());
        let link = if is_link { self.barred_link(folder, &on_disk) } else { None };
        if metadata.is_dir() {
            Entry { path: path + "/", bytes: None, barred: strays::barred_folder(name, &on_disk).or(link) }
        } else {
            Entry { path, bytes: Some(metadata.len()), barred: strays::barred_file(name).or(link) }
        }
    }

    /// One that leaves the game's folder, or goes round in a loop.
    fn barred_link(&self, folder: &str, link: &Path) -> Option<Reason> {
        let target = dunce::canonicalize(link).unwrap_or_default();
        let is_target =
            |above: &Path| dunce::canonicalize(self.root.join(above)).is_ok_and(|it| it == target);
        (!target.starts_with(&self.root) || Path::new(folder).ancestors().any(is_target))
            .then_some(Reason::Link)
    }

    /// The folders on the way to a file, and then the file, if it is there with just this letter case.
    pub fn way_to(&mut self, path: &str) -> Result<Option<Vec<Entry>>> {
        let mut way: Vec<Entry> = Vec::new();
        for name in path.split('/') {
            let folder = match way.last() {
                Some(Entry { bytes: Some(_), .. }) => return Ok(None),
                Some(folder) => &folder.path,
                None => "",
            };
            let Some(entry) = self.list(folder)?.get(name).cloned() else { return Ok(None) };
            way.push(entry);
        }
        Ok(way.last().is_some_and(|last| last.bytes.is_some()).then_some(way))
    }
}
