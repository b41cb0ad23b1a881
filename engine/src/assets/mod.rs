//! A game's files as one epoch saw them, and what was decoded from them.
//!
//! A file is read once and then kept, so a seek into the past finds what the live run found.

mod aseprite;
pub mod data;
mod font;
mod image;
mod image_file;
mod memory;
mod music;
pub mod pack;
mod places;
mod sound;
mod source;
mod spreadsheet;
pub mod synth;
mod tracker;
mod wav;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::budget::Budget;
use crate::base::fault::Place;
use crate::base::problem::{Problem, Result, nearest, quoted};
use crate::base::text;

pub use self::aseprite::{Aseprite, Trim, frame_number};
pub use self::font::Font;
pub(crate) use self::font::{Glyph, Picture, TextRun, is_invisible};
pub use self::image::Image;
pub use memory::Memory;
pub use music::{Looping, Music};
pub use sound::Clip;
pub use source::{Source, normalized};
pub use spreadsheet::Csv;

/// Something decoded from one or more of the game's files.
pub trait Asset: Sized + 'static {
    /// Reads `path`, and any file that it refers to, through `assets`.
    fn decode(path: &str, assets: &Assets) -> Result<Self>;

    /// The file that `path` names all or part of.
    fn file(path: &str) -> &str {
        path
    }

    /// Names the file in a problem from `decode`.
    fn blame(path: &str, problem: Problem) -> Problem {
        problem.within(quoted(path))
    }
}

#[derive(Clone)]
struct File {
    bytes: Arc<[u8]>,
    hash: u64,
}

#[derive(Clone)]
struct Decoded {
    asset: Rc<dyn Any>,
    /// Every file that went into it.
    inputs: Vec<String>,
    decode_again: fn(&Assets, &str) -> Result<()>,
}

pub struct Assets {
    source: Rc<dyn Source>,
    /// `None` marks a file that was looked for and missing, so that its arrival is noticed.
    files: RefCell<BTreeMap<String, Option<File>>>,
    /// By type, then by path as the script wrote it, so that a hit needs no normalising.
    decoded: RefCell<FxHashMap<TypeId, FxHashMap<String, Decoded>>>,
    /// The inputs of the assets being decoded, innermost last.
    decoding: RefCell<Vec<Vec<String>>>,
    /// What has been decoded, or has failed to be.
    attempted: RefCell<FxHashSet<(TypeId, String)>>,
    budget: RefCell<Option<Budget>>,
    warnings: RefCell<Vec<String>>,
    /// What any epoch last read at each path.
    latest: Rc<RefCell<FxHashMap<String, Weak<[u8]>>>>,
    songs: synth::Songs,
}

/// The hash that names a file's contents in replays.
pub fn content_hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

impl Assets {
    pub fn new(source: Rc<dyn Source>) -> Self {
        let (files, decoded, decoding, attempted, budget, warnings, latest, songs) = Default::default();
        Self { source, files, decoded, decoding, attempted, budget, warnings, latest, songs }
    }

    /// Keeps the first reading and decoding of each file out of a handler's time. Otherwise a game that loads on its
    /// author's machine could fail on a player's slower one.
    pub fn load_outside(&self, budget: Budget) {
        self.budget.replace(Some(budget));
    }

    /// Fails if the handler that is running has used up its time. Long work that a script asks for calls it often.
    pub fn check_time(&self) -> Result<()> {
        let Some(budget) = &*self.budget.borrow() else { return Ok(()) };
        budget.poll();
        if budget.has_expired() { Err(budget.problem()) } else { Ok(()) }
    }

    fn untimed<T>(&self, work: impl FnOnce() -> T) -> T {
        match &*self.budget.borrow() {
            Some(budget) => budget.untimed(work),
            None => work(),
        }
    }

    /// For a file that can be used, though perhaps not as its author meant.
    pub fn warn(&self, path: &str, problem: Problem) {
        let warning = self.fault(&Place::new(path, None), problem.within("warning"));
        self.warnings.borrow_mut().push(warning.to_string());
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    pub fn source(&self) -> &Rc<dyn Source> {
        &self.source
    }

    /// A file's contents, or `None` if it does not exist.
    pub fn find(&self, path: &str) -> Result<Option<Arc<[u8]>>> {
        let path = normalized(path)?;
        self.note_inputs(std::slice::from_ref(&path));
        let mut files = self.files.borrow_mut();
        if !files.contains_key(&path) {
            let read = self.untimed(|| self.source.read(&path));
            let bytes = read.as_ref().ok().and_then(Option::as_deref);
            files.insert(path.clone(), bytes.map(|bytes| self.file_of(&path, bytes)));
            read?;
        }
        Ok(files[&path].as_ref().map(|file| file.bytes.clone()))
    }

    /// Shares its bytes with an earlier epoch that found the same ones.
    fn file_of(&self, path: &str, bytes: &[u8]) -> File {
        let mut latest = self.latest.borrow_mut();
        let same = latest.get(path).and_then(Weak::upgrade).filter(|known| **known == *bytes);
        let bytes = same.unwrap_or_else(|| bytes.into());
        latest.insert(path.to_owned(), Arc::downgrade(&bytes));
        File { hash: content_hash(&bytes), bytes }
    }

    /// A file's contents. If it is missing, the problem suggests the nearest name.
    pub fn bytes(&self, path: &str) -> Result<Arc<[u8]>> {
        self.find(path)?.ok_or_else(|| self.missing(path))
    }

    /// A text file's contents, in any encoding that `text::decode` reads.
    pub fn text(&self, path: &str) -> Result<String> {
        text::decode(&self.bytes(path)?)
            .map_err(|(line, problem)| problem.within(format_args!("line {line}")))
    }

    /// Why `path` could not be read.
    pub fn missing(&self, path: &str) -> Problem {
        let path = normalized(path).unwrap_or_default();
        if let Err(unreadable) = self.source.read(&path) {
            return unreadable;
        }
        let files = self.source.list();
        let name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let same_name = || files.iter().map(String::as_str).find(|file| name(file) == name(&path));
        let problem = Problem::new("there is no such file");
        if let Some(hint) = crate::base::problem::hidden_extension_hint(&path, &files) {
            return problem.hint(hint);
        }
        match nearest(&path, files.iter().map(String::as_str)).or_else(same_name) {
            Some(real) if real.to_lowercase() == path.to_lowercase() => {
                problem.hint(format!("its name is \"{real}\": letter case matters, on every system"))
            }
            Some(near) => problem.hint(format!("did you mean \"{near}\"?")),
            None => problem.hint("paths start at the folder of the game's main file"),
        }
    }

    /// The asset at `path`, decoded on first use. A problem names the file.
    pub fn load<T: Asset>(&self, path: &str) -> Result<Rc<T>> {
        if let Some(found) = self.decoded.borrow().get(&TypeId::of::<T>()).and_then(|assets| assets.get(path))
            && let Ok(asset) = found.asset.clone().downcast()
        {
            self.note_inputs(&found.inputs);
            return Ok(asset);
        }
        let plain_path = normalized(path)?;
        self.decoding.borrow_mut().push(Vec::new());
        let asset = if plain_path == path {
            self.decode::<T>(path).map(Rc::new).map_err(|problem| T::blame(path, problem))
        } else {
            self.load(&plain_path)
        };
        let inputs = self.decoding.borrow_mut().pop().unwrap_or_default();
        self.note_inputs(&inputs);
        let asset = asset?;
        let decode_again = |assets: &Self, path: &str| assets.load::<T>(path).map(drop);
        self.keep(TypeId::of::<T>(), path, Decoded { asset: asset.clone(), inputs, decode_again });
        Ok(asset)
    }

    pub fn is_loaded<T: Asset>(&self, path: &str) -> bool {
        self.decoded.borrow().get(&TypeId::of::<T>()).is_some_and(|assets| assets.contains_key(path))
    }

    /// A failure is not kept, so only the first attempt is untimed: a loop of them must still run out of time.
    fn decode<T: Asset>(&self, path: &str) -> Result<T> {
        let is_first = self.find(T::file(path))?.is_some()
            && self.attempted.borrow_mut().insert((TypeId::of::<T>(), path.to_owned()));
        if is_first { self.untimed(|| T::decode(path, self)) } else { T::decode(path, self) }
    }

    fn keep(&self, kind: TypeId, path: &str, decoded: Decoded) {
        self.decoded.borrow_mut().entry(kind).or_default().insert(path.to_owned(), decoded);
    }

    fn note_inputs(&self, paths: &[String]) {
        if let Some(inputs) = self.decoding.borrow_mut().last_mut() {
            inputs.extend_from_slice(paths);
        }
    }

    /// Every file asked for so far with its hash, or `None` if it was missing.
    pub fn hashes(&self) -> Vec<(String, Option<u64>)> {
        self.files
            .borrow()
            .iter()
            .map(|(path, file)| (path.clone(), file.as_ref().map(|file| file.hash)))
            .collect()
    }

    /// How many files `hashes` would list.
    pub fn file_count(&self) -> usize {
        self.files.borrow().len()
    }

    /// The files as they are now, for the next epoch. Unchanged assets are not decoded again. One that no longer
    /// decodes, perhaps because it is half written, keeps its old form and gives a problem.
    pub fn refreshed(&self) -> (Self, Vec<Problem>) {
        let next = Self { latest: self.latest.clone(), ..Self::new(self.source.clone()) };
        let files = self.files.borrow();
        let is_unchanged = |path: &String| {
            let _ = next.find(path);
            let hash = |file: Option<&Option<File>>| file?.as_ref().map(|file| file.hash);
            hash(files.get(path)) == hash(next.files.borrow().get(path))
        };
        let decoded = self.decoded.borrow();
        let all = decoded.iter().flat_map(|(kind, assets)| assets.iter().map(move |asset| (*kind, asset)));
        let (unchanged, changed): (Vec<_>, Vec<_>) =
            all.partition(|(_, (_, old))| old.inputs.iter().all(is_unchanged));
        for (kind, (path, old)) in unchanged {
            next.keep(kind, path, old.clone());
        }
        let attempt = |(kind, (path, old)): (TypeId, (&String, &Decoded))| {
            let problem = (old.decode_again)(&next, path).err()?;
            Some((kind, path.clone(), old.clone(), problem))
        };
        let failures: Vec<_> = changed.into_iter().filter_map(attempt).collect();
        let mut problems = Vec::new();
        for (kind, path, old, problem) in failures {
            // Its old files go with it, so that the next refresh sees them as changed and tries again.
            let old_files =
                old.inputs.iter().map(|input| (input.clone(), files.get(input).cloned().flatten()));
            next.files.borrow_mut().extend(old_files);
            next.keep(kind, &path, old);
            problems.push(problem);
        }
        (next, problems)
    }
}
