//! A game's files on their way from the host to the relay, and from there to each guest.
//!
//! Whoever lacks some asks for a little at a time, so no queue grows, and a reload sends only what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::assets::{Assets, content_hash, pack};
use crate::base::limits::{self, ROOM_GAME_BYTES, ROOM_GAME_FILES};
use crate::base::problem::{Problem, Result, quoted};

/// In one answer.
const FETCH_BYTES: usize = 256 * 1024;
const NAME_BYTES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub main: String,
    pub name: String,
    pub files: BTreeMap<String, Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    pub hash: u64,
    pub size: u32,
}

impl Entry {
    pub fn of(bytes: &[u8]) -> Self {
        Self { hash: content_hash(bytes), size: bytes.len().try_into().unwrap_or(u32::MAX) }
    }
}

/// A file's contents from `from` on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Span {
    pub file: Entry,
    pub from: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub span: Span,
    #[serde(with = "super::wire::blob")]
    pub bytes: Vec<u8>,
}

impl Manifest {
    pub fn digest(&self) -> u64 {
        content_hash(&postcard::to_allocvec(self).unwrap_or_default())
    }

    pub fn bytes(&self) -> u64 {
        self.files.values().map(|entry| u64::from(entry.size)).sum()
    }

    pub fn check(&self) -> Result<(), Refusal> {
        if self.files.len() > ROOM_GAME_FILES || self.bytes() > ROOM_GAME_BYTES as u64 {
            return Err(Refusal::GameTooLarge);
        }
        let is_sound = self.files.contains_key(&self.main)
            && self.files.keys().all(|path| pack::is_plain(path))
            && self.name.len() <= NAME_BYTES;
        if is_sound { Ok(()) } else { Err(Refusal::Malformed) }
    }
}

/// Files by their contents.
#[derive(Default)]
pub struct Store {
    whole: BTreeMap<Entry, Arc<[u8]>>,
    /// The file that is arriving, and what has come of it.
    partial: Option<(Entry, Vec<u8>)>,
}

impl Store {
    /// Reads `paths` through `assets`, so that the game goes on seeing just what its guests were sent.
    pub fn of_game(
        assets: &Assets,
        main: &str,
        name: &str,
        paths: &BTreeSet<String>,
    ) -> Result<(Manifest, Self)> {
        let hint = "leave out what the game does not need, with `config.files`";
        limits::check_count("the number of the game's files", paths.len() as u64, ROOM_GAME_FILES)
            .map_err(|problem| problem.hint(hint))?;
        let name = name[..name.floor_char_boundary(NAME_BYTES)].to_owned();
        let mut manifest = Manifest { main: main.to_owned(), name, files: BTreeMap::new() };
        let (mut store, mut size) = (Self::default(), 0);
        for path in paths.iter().map(String::as_str).chain([main]) {
            let found = assets.find(path).map_err(|problem| problem.within(quoted(path)))?;
            let Some(bytes) = found.filter(|_| !manifest.files.contains_key(path)) else { continue };
            size += bytes.len();
            if size > ROOM_GAME_BYTES {
                return Err(Problem::new(Refusal::GameTooLarge.to_string()).hint(hint));
            }
            manifest.files.insert(path.to_owned(), store.insert(bytes));
        }
        Ok((manifest, store))
    }

    pub fn insert(&mut self, bytes: Arc<[u8]>) -> Entry {
        let entry = Entry::of(&bytes);
        self.whole.insert(entry, bytes);
        entry
    }

    pub fn get(&self, entry: &Entry) -> Option<&Arc<[u8]>> {
        self.whole.get(entry)
    }

    pub fn bytes(&self) -> usize {
        let partial = self.partial.as_ref().map_or(0, |(_, bytes)| bytes.len());
        self.whole.values().map(|bytes| bytes.len()).sum::<usize>() + partial
    }

    pub fn keep_only(&mut self, manifest: &Manifest) {
        let wanted: BTreeSet<_> = manifest.files.values().collect();
        self.whole.retain(|entry, _| wanted.contains(entry));
        self.partial.take_if(|(entry, _)| !wanted.contains(entry));
    }

    /// What to ask for next. It is empty once all of `manifest` is here.
    pub fn lacking(&self, manifest: &Manifest) -> Vec<Span> {
        let files: BTreeSet<_> =
            manifest.files.values().filter(|file| !self.whole.contains_key(file)).collect();
        let mut spans: Vec<_> =
            files.into_iter().map(|file| Span { file: *file, from: self.arrived(file) }).collect();
        // Only one file is ever partly here.
        spans.sort_by_key(|span| span.from == 0);
        let mut asked = 0;
        spans.retain(|span| {
            let has_room = asked < FETCH_BYTES;
            asked += (span.file.size - span.from) as usize;
            has_room
        });
        spans
    }

    /// From 0 to 1.
    pub fn progress(&self, manifest: &Manifest) -> f64 {
        manifest.files.values().map(|file| f64::from(self.arrived(file))).sum::<f64>()
            / manifest.bytes().max(1) as f64
    }

    fn arrived(&self, file: &Entry) -> u32 {
        match &self.partial {
            _ if self.whole.contains_key(file) => file.size,
            Some((partial, bytes)) if partial == file => bytes.len() as u32,
            _ => 0,
        }
    }

    /// As much of `spans` as fits one answer. Those that are not here are passed over.
    pub fn pieces(&self, spans: &[Span]) -> Vec<Piece> {
        let mut room = FETCH_BYTES;
        let piece = |span: &Span| {
            let rest = self.whole.get(&span.file)?.get(span.from as usize..).filter(|_| room > 0)?;
            let bytes = rest[..rest.len().min(room)].to_vec();
            room -= bytes.len();
            Some(Piece { span: *span, bytes })
        };
        spans.iter().take(ROOM_GAME_FILES).filter_map(piece).collect()
    }

    /// Takes what `manifest` has a use for. Fails if a file is not what that says it is.
    pub fn add(&mut self, manifest: &Manifest, pieces: Vec<Piece>) -> Result<(), Refusal> {
        let wanted: BTreeSet<_> = manifest.files.values().collect();
        for Piece { span: Span { file, from }, bytes } in pieces {
            if !wanted.contains(&file) || self.whole.contains_key(&file) || from != self.arrived(&file) {
                continue;
            }
            let earlier = self.partial.take().filter(|(partial, _)| *partial == file);
            let mut so_far = earlier.map(|(_, bytes)| bytes).unwrap_or_default();
            so_far.extend(bytes);
            if so_far.len() < file.size as usize {
                self.partial = Some((file, so_far));
            } else if Entry::of(&so_far) == file {
                self.whole.insert(file, so_far.into());
            } else {
                return Err(Refusal::Malformed);
            }
        }
        Ok(())
    }
}
