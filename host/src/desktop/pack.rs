//! Packs on disk.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use gamehost_engine::assets::pack::{self, Pack, is_plain};
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::{self, FILE_BYTES, PACK_BYTES, PACK_FILES};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::Languages;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::desktop::disk::{self, TemporaryFile};
use crate::system::{Replacement as _, reason, would_replace, write_failed};

/// The game in `executable`, or nothing if that is a plain one.
pub fn open_pack(executable: &Path) -> Result<Option<Pack>> {
    File::open(executable)
        .map_err(|error| Problem::new(format!("cannot read the file: {}", reason(&error))))
        .and_then(|file| Pack::from_reader(BufReader::new(file)))
        .map_err(|problem| problem.within(executable.display()))
}

/// What to pack.
pub struct Contents<'a> {
    pub folder: &'a Path,
    /// A path in `folder`.
    pub main: &'a str,
    pub name: &'a str,
    /// Their tests are left out.
    pub languages: Languages,
}

/// Writes `runtime` and the game's files to `output`, whole or not at all. Gives the number of files.
pub fn write_pack(game: &Contents<'_>, runtime: &Path, output: &Path, cancel: &Cancel) -> Result<usize> {
    let main = gamehost_engine::assets::normalized(game.main)?;
    let runtime_file = open_runtime(runtime).map_err(|problem| problem.within(runtime.display()))?;
    let mut walk = Walk {
        main: &main,
        languages: game.languages,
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

    walk.folder(&Path::new(".").join(game.folder), "")?;
    if !walk.files.iter().any(|(path, _)| *path == main) {
        return Err(Problem::new(format!("{}: there is no such file", game.folder.join(&main).display())));
    }

    let failed = |error: io::Error| write_failed(output, &error);
    let mut replacement = TemporaryFile::begin(output).map_err(failed)?;
    let runtime_bytes = io::copy(&mut { runtime_file }, replacement.file()).map_err(failed)?;
    let comment = pack::comment(&main, game.name, runtime_bytes)?;
    let mut zip = ZipWriter::new(BufWriter::new(replacement.file()));
    for (path, file) in &walk.files {
        let bytes = disk::read(file, FILE_BYTES).map_err(|problem| problem.within(file.display()))?;
        // The default date is fixed, so the same game always gives the same bytes.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        zip.start_file(path, options).map_err(|error| failed(error.into()))?;
        for piece in bytes.chunks(limits::MIB) {
            cancel.check().map_err(|fault| fault.problem.clone())?;
            zip.write_all(piece).map_err(failed)?;
        }
    }
    zip.set_raw_comment(comment.into());
    zip.finish().map_err(io::Error::from).and_then(|mut rest| rest.flush()).map_err(failed)?;
    #[cfg(unix)]
    make_executable(replacement.file()).map_err(failed)?;
    Box::new(replacement).commit().map_err(failed)?;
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
    let mut start = [0; 4];
    file.read_exact(&mut start).map_err(|_| not_executable())?;
    // ELF, PE, Mach-O, and Mach-O for several processors.
    if !matches!(&start, b"\x7fELF" | [b'M', b'Z', ..] | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe") {
        return Err(not_executable());
    }
    let length = pack::runtime_bytes(&mut file).map_err(unreadable)?.unwrap_or(u64::MAX);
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
    Problem::new(format!("cannot read it: {}", reason(&error)))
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
            if !is_plain(&path) || (is_left_out(&name, found.is_dir(), self.languages) && !is_needed) {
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
