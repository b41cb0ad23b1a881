//! Making a pack.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{MANIFEST_BYTES, Manifest, Trailer, VERSION, is_plain};
use crate::disk::{self, Replacement, would_replace};
use crate::game::Language;
use crate::interrupt;
use crate::limits::{self, FILE_BYTES, PACK_BYTES, PACK_FILES};
use crate::problem::{Problem, Result, quoted};

/// Writes `runtime` and the game's files to `output`, whole or not at all. `main` is a path in `game_folder`.
/// Gives the number of files.
pub fn write_pack(
    game_folder: &Path,
    main: &str,
    name: &str,
    runtime: &Path,
    output: &Path,
) -> Result<usize> {
    let main = crate::assets::normalized(main)?;
    let runtime_file = open_runtime(runtime).map_err(|problem| problem.within(runtime.display()))?;
    let mut walk = Walk {
        main: &main,
        runtime: fs::canonicalize(runtime).ok(),
        output: fs::canonicalize(output).ok(),
        ancestors: Vec::new(),
        files: Vec::new(),
        bytes: 0,
        entries: 0,
    };
    if walk.output.is_some() && walk.output == walk.runtime {
        return Err(would_replace(output, "the runtime"));
    }

    walk.folder(&Path::new(".").join(game_folder), "")?;
    if !walk.files.iter().any(|(path, _)| *path == main) {
        return Err(Problem::new(format!("{}: there is no such file", game_folder.join(&main).display())));
    }
    let manifest =
        serde_json::to_vec(&Manifest { main: main.clone(), name: name.to_owned() }).unwrap_or_default();
    if manifest.len() > MANIFEST_BYTES {
        return Err(Problem::new(format!("the name {} is too long", quoted(name))));
    }

    let failed = |error: io::Error| disk::write_failed(output, &error);
    let mut replacement = Replacement::begin(output).map_err(failed)?;
    let runtime_bytes = io::copy(&mut { runtime_file }, replacement.file()).map_err(failed)?;
    let mut zip = ZipWriter::new(BufWriter::new(replacement.file()));
    for (path, file) in &walk.files {
        let bytes = disk::read(file, FILE_BYTES).map_err(|problem| problem.within(file.display()))?;
        // The default date is fixed, so the same game always gives the same bytes.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        zip.start_file(path, options).map_err(|error| failed(error.into()))?;
        for piece in bytes.chunks(limits::MIB) {
            if interrupt::is_requested() {
                return Err(interrupt::fault().problem.clone());
            }
            zip.write_all(piece).map_err(failed)?;
        }
    }
    let trailer = Trailer { runtime_bytes, manifest_bytes: manifest.len() as u32, version: VERSION };
    zip.set_raw_comment([manifest, trailer.to_bytes()].concat().into());
    zip.finish().map_err(io::Error::from).and_then(|mut rest| rest.flush()).map_err(failed)?;
    #[cfg(unix)]
    make_executable(replacement.file()).map_err(failed)?;
    replacement.commit().map_err(failed)?;
    Ok(walk.files.len())
}

/// The runtime's bytes, without any game that is already packed into it.
fn open_runtime(path: &Path) -> Result<io::Take<File>> {
    let not_executable = || {
        Problem::new("it is not a Linux, macOS or Windows executable")
            .hint("give a gamehost of this release as the runtime")
    };
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(not_executable());
    }
    let mut file = File::open(path).map_err(unreadable)?;
    let start = super::next_bytes(&mut file).map_err(|_| not_executable())?;
    // ELF, PE, Mach-O, and Mach-O for several processors.
    if !matches!(&start, b"\x7fELF" | [b'M', b'Z', ..] | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe") {
        return Err(not_executable());
    }
    let length =
        Trailer::read(&mut file).map_err(unreadable)?.map_or(u64::MAX, |trailer| trailer.runtime_bytes);
    file.rewind().map_err(unreadable)?;
    Ok(file.take(length))
}

/// For whoever may read it, which respects the user's umask.
#[cfg(unix)]
fn make_executable(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

fn unreadable(error: io::Error) -> Problem {
    Problem::new(format!("cannot read it: {}", disk::reason(&error)))
}

fn is_left_out(name: &str, is_folder: bool) -> bool {
    let is_recording = name.ends_with(".replay") || name.ends_with(".gif");
    name.starts_with('.')
        || if is_folder {
            matches!(name, "tests" | "snapshots")
        } else {
            is_recording || Language::is_test_file(name)
        }
}

/// Finds the game's files, in the order of their names.
struct Walk<'a> {
    main: &'a str,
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
        let real = fs::canonicalize(folder).map_err(failed)?;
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
            if !is_plain(&path) || (is_left_out(&name, found.is_dir()) && !is_needed) {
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
        let real = Some(fs::canonicalize(&on_disk).map_err(failed)?);
        let is_pack =
            File::open(&on_disk).and_then(|mut file| Trailer::read(&mut file)).map_err(failed)?.is_some();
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
