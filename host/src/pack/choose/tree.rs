//! A game's folder, read only as far as is needed. It may be someone's whole home.

use std::collections::BTreeMap;
use std::rc::Rc;

use gamehost_engine::assets::pack::is_plain;
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::Result;

use super::strays::{self, Reason};
use crate::pack::files::{Files, Form, Found};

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

pub struct Tree<'a> {
    pub files: &'a dyn Files,
    /// The folders that have been read, by path. The game's own is "".
    pub folders: BTreeMap<String, Rc<Listing>>,
    entries: u64,
    most_entries: usize,
}

impl<'a> Tree<'a> {
    pub fn new(files: &'a dyn Files, most_entries: usize) -> Self {
        Self { files, folders: BTreeMap::new(), entries: 0, most_entries }
    }

    pub fn list(&mut self, folder: &str) -> Result<Rc<Listing>> {
        if let Some(known) = self.folders.get(folder) {
            return Ok(known.clone());
        }
        let mut listing = Listing::new();
        for found in self.files.list(folder) {
            self.entries += 1;
            limits::check_count("the number of files to look through", self.entries, self.most_entries)
                .map_err(|problem| problem.hint("give the game a folder of its own"))?;
            listing.insert(found.name.clone(), self.entry(folder, found));
        }
        Ok(self.folders.entry(folder.to_owned()).or_insert(listing.into()).clone())
    }

    fn entry(&self, folder: &str, found: Found) -> Entry {
        let (name, path) = (&found.name, format!("{folder}{}", found.name));
        let link = found.leads_elsewhere.then_some(Reason::Link);
        match found.form {
            Form::Folder if is_plain(&path) => {
                let barred = strays::barred_folder(name, self.files, &path).or(link);
                Entry { path: path + "/", bytes: None, barred }
            }
            Form::File(bytes) if is_plain(&path) => {
                Entry { path, bytes: Some(bytes), barred: strays::barred_file(name).or(link) }
            }
            _ => Entry { path, bytes: Some(0), barred: Some(Reason::Unusable) },
        }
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
