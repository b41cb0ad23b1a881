//! Choosing the files to pack.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use gamehost_engine::assets::pack::{self, is_plain};
use gamehost_engine::base::limits::{self, FILE_BYTES, PACK_BYTES, PACK_FILES};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::Languages;

use super::{Contents, bundle, unreadable};
use crate::system::would_replace;

/// Each by its path in the game, and on disk.
pub fn files(
    game: &Contents<'_>,
    main: &str,
    runtime: &Path,
    output: &Path,
) -> Result<Vec<(String, PathBuf)>> {
    let mut walk = Walk {
        main,
        languages: game.languages,
        runtime: dunce::canonicalize(runtime).ok(),
        output: dunce::canonicalize(output).ok(),
        ancestors: Vec::new(),
        files: Vec::new(),
        bytes: 0,
        entries: 0,
    };
    if walk.output.is_some() && walk.output == walk.runtime {
        return Err(would_replace(output, "the runtime"));
    }
    walk.folder(&Path::new(".").join(game.folder), "")?;
    if !walk.files.iter().any(|(path, _)| path == main) {
        return Err(Problem::new(format!("{}: there is no such file", game.folder.join(main).display())));
    }
    Ok(walk.files)
}

fn is_left_out(name: &str, is_folder: bool, languages: Languages) -> bool {
    let is_recording = name.ends_with(".replay") || name.ends_with(".gif");
    name.starts_with('.')
        || if is_folder {
            matches!(name, "tests" | "snapshots")
        } else {
            is_recording || languages.is_test_file(name)
        }
}

/// Finds the game's files, in the order of their names.
struct Walk<'a> {
    main: &'a str,
    languages: Languages,
    runtime: Option<PathBuf>,
    output: Option<PathBuf>,
    /// The real folders that the walk is inside. A symlink to one of them is a loop.
    ancestors: Vec<PathBuf>,
    files: Vec<(String, PathBuf)>,
    bytes: u64,
    entries: u64,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        let failed = |error| unreadable(error).within(folder.display());
        let real = dunce::canonicalize(folder).map_err(failed)?;
        if self.ancestors.contains(&real) {
            return Ok(());
        }
        let mut names = Vec::new();
        for entry in fs::read_dir(&real).map_err(failed)? {
            names.extend(entry.map_err(failed)?.file_name().into_string());
            self.entries += 1;
            limits::check_count("the number of files to pack", self.entries, PACK_FILES)
                .map_err(|problem| problem.hint(OWN_FOLDER))?;
        }
        names.sort();
        self.ancestors.push(real.clone());
        for name in names {
            let (path, on_disk) = (format!("{prefix}{name}"), real.join(&name));
            // A symlink that points nowhere is as missing in the pack as it is outside.
            let Ok(found) = fs::metadata(&on_disk) else { continue };
            let is_needed = Path::new(self.main).starts_with(&path);
            let is_unwanted = is_left_out(&name, found.is_dir(), self.languages) || bundle::is_ours(&on_disk);
            if !is_plain(&path) || (is_unwanted && !is_needed) {
                continue;
            } else if found.is_dir() {
                self.folder(&on_disk, &(path + "/"))?;
            } else if found.is_file() {
                self.file(path, on_disk, found.len())?;
            }
        }
        self.ancestors.pop();
        Ok(())
    }

    fn file(&mut self, path: String, on_disk: PathBuf, size: u64) -> Result<()> {
        let failed = |error| unreadable(error).within(on_disk.display());
        let real = Some(dunce::canonicalize(&on_disk).map_err(failed)?);
        let is_pack = File::open(&on_disk)
            .and_then(|mut file| pack::runtime_bytes(&mut file))
            .map_err(failed)?
            .is_some();
        if is_pack || real == self.runtime || (real == self.output && size == 0) {
            return Ok(());
        } else if real == self.output {
            return Err(would_replace(&on_disk, "one of the game's files"));
        }
        limits::check_bytes("the file's size", size, FILE_BYTES)
            .map_err(|problem| problem.within(on_disk.display()))?;
        self.bytes += size;
        limits::check_bytes("the size of the files to pack", self.bytes, PACK_BYTES)
            .map_err(|problem| problem.hint(OWN_FOLDER))?;
        self.files.push((path, on_disk));
        Ok(())
    }
}

const OWN_FOLDER: &str = "everything beside the main file is packed, so give the game a folder of its own";
