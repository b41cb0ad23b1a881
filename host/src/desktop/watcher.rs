//! Noticing when a game's files change.
//!
//! Folders are watched rather than files, because editors save by renaming. An event is only a reason to look:
//! contents decide. The files are also polled, because network and WSL mounts can stay silent.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use gamehost_engine::assets::{Assets, content_hash};
use gamehost_engine::base::limits::FILE_BYTES;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::desktop::disk;
use crate::system::{FileWatcher, folder_of};

const POLL_SECONDS: f64 = 0.5;
/// A file that is empty or missing is probably in the middle of being saved, so it gets this long to come back.
const GRACE_SECONDS: f64 = 0.4;

struct Watched {
    /// The contents that were last loaded or reported. `None` is a missing file.
    hash: Option<u64>,
    stamp: disk::Stamp,
    is_suspect: bool,
}

pub struct FolderWatcher {
    root: PathBuf,
    files: BTreeMap<String, Watched>,
    folders: BTreeSet<PathBuf>,
    notifier: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<notify::Event>>,
    next_poll: f64,
    unsettled_since: Option<f64>,
}

impl FolderWatcher {
    pub fn new(root: &Path) -> Self {
        let (sender, events) = channel();
        let notifier =
            RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        let (files, folders) = Default::default();
        Self {
            root: root.to_owned(),
            files,
            folders,
            notifier,
            events,
            next_poll: 0.0,
            unsettled_since: None,
        }
    }

    fn watch_folders(&mut self) {
        let files = self.files.keys().map(|path| self.root.join(path));
        // A symlinked file changes in its target's folder.
        let places = files.flat_map(|file| {
            [
                dunce::canonicalize(folder_of(&file)).ok(),
                dunce::canonicalize(&file).ok().and_then(|real| Some(real.parent()?.to_owned())),
            ]
        });
        let wanted: BTreeSet<PathBuf> = places.flatten().collect();
        if let Some(notifier) = &mut self.notifier {
            for folder in wanted.difference(&self.folders) {
                let _ = notifier.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        self.folders = wanted;
    }
}

impl FileWatcher for FolderWatcher {
    fn include(&mut self, assets: &Assets) {
        for (path, hash) in assets.hashes() {
            // It may have changed since it was read.
            self.files.entry(path).or_insert(Watched { hash, stamp: None, is_suspect: true });
        }
        self.watch_folders();
    }

    fn has_changes(&mut self, now: f64) -> bool {
        let touched: Vec<PathBuf> = self.events.try_iter().flatten().flat_map(|event| event.paths).collect();
        if now >= self.next_poll {
            self.next_poll = now + POLL_SECONDS;
            self.watch_folders();
        } else if touched.is_empty() && !self.files.values().any(|file| file.is_suspect) {
            return false;
        }
        let mut changes = Vec::new();
        let mut is_unsettled = false;
        for (path, file) in &mut self.files {
            let on_disk = self.root.join(path);
            let stamp = disk::stamp(&on_disk);
            // Two saves can share a time stamp and a length.
            file.is_suspect |= stamp != file.stamp
                || touched.iter().any(|touched| touched.file_name() == on_disk.file_name());
            if !file.is_suspect {
                continue;
            }
            let bytes = stamp.and_then(|_| disk::read(&on_disk, FILE_BYTES).ok());
            let hash = bytes.as_deref().map(content_hash);
            (file.stamp, file.is_suspect) = (stamp, hash != file.hash);
            if file.is_suspect {
                is_unsettled |= bytes.is_none_or(|bytes| bytes.is_empty());
                changes.push((file, hash));
            }
        }
        self.unsettled_since = is_unsettled.then(|| self.unsettled_since.unwrap_or(now));
        if changes.is_empty() || self.unsettled_since.is_some_and(|since| now - since < GRACE_SECONDS) {
            return false;
        }
        for (file, hash) in changes {
            file.hash = hash;
            file.is_suspect = false;
        }
        self.unsettled_since = None;
        true
    }
}
