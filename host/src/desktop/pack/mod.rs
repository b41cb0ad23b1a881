//! Packs on disk.

mod bundle;
pub mod runtimes;
pub mod targets;
mod walk;

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use gamehost_engine::assets::pack::{self, Pack};
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::{self, FILE_BYTES};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::Languages;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::desktop::disk::{self, TemporaryFile};
use crate::system::{Replacement as _, folder_of, reason, write_failed};

/// The name of a pack with no runtime in it, beside a page or among an app's resources.
pub const PACK_FILE: &str = "game.pack";

/// The game of the running program: among its app's resources, or else inside it.
pub fn open_own_pack() -> Result<Option<Pack>> {
    let Ok(own) = std::env::current_exe() else { return Ok(None) };
    let resource = folder_of(folder_of(&own)).join("Resources").join(PACK_FILE);
    let is_in_app = folder_of(&own).ends_with("Contents/MacOS") && resource.is_file();
    open_pack(if is_in_app { &resource } else { &own })
}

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
    let runtime_file = open_runtime(runtime).map_err(|problem| problem.within(runtime.display()))?;
    let archive = Archive::new(game, runtime, output, cancel)?;
    write_executable(output, |file| archive.write(runtime_file, file))?;
    Ok(archive.files.len())
}

fn write_executable(output: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let failed = |error: io::Error| write_failed(output, &error);
    let mut replacement = TemporaryFile::begin(output).map_err(failed)?;
    write(replacement.file())?;
    #[cfg(unix)]
    make_executable(replacement.file()).map_err(failed)?;
    Box::new(replacement).commit().map_err(failed)
}

/// A game's files, found and ready to be packed.
struct Archive<'a> {
    main: String,
    name: &'a str,
    /// Each by its path in the game, and on disk.
    files: Vec<(String, PathBuf)>,
    output: &'a Path,
    cancel: &'a Cancel,
}

impl<'a> Archive<'a> {
    fn new(game: &Contents<'a>, runtime: &Path, output: &'a Path, cancel: &'a Cancel) -> Result<Self> {
        let main = gamehost_engine::assets::normalized(game.main)?;
        let files = walk::files(game, &main, runtime, output)?;
        Ok(Self { main, name: game.name, files, output, cancel })
    }

    fn needs_extras(&self) -> Result<bool> {
        for (path, file) in &self.files {
            let bytes = disk::read(file, FILE_BYTES).map_err(|problem| problem.within(file.display()))?;
            if gamehost_engine::base::extras::are_needed_by(path, &bytes) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn write(&self, mut runtime: impl Read, out: &mut File) -> Result<()> {
        let failed = |error: io::Error| write_failed(self.output, &error);
        let runtime_bytes = io::copy(&mut runtime, out).map_err(failed)?;
        let comment = pack::comment(&self.main, self.name, runtime_bytes)?;
        let mut zip = ZipWriter::new(BufWriter::new(out));
        for (path, file) in &self.files {
            let bytes = disk::read(file, FILE_BYTES).map_err(|problem| problem.within(file.display()))?;
            zip.start_file(path, deflated()).map_err(|error| failed(error.into()))?;
            for piece in bytes.chunks(limits::MIB) {
                self.cancel.check().map_err(|fault| fault.problem.clone())?;
                zip.write_all(piece).map_err(failed)?;
            }
        }
        zip.set_raw_comment(comment.into());
        zip.finish().map_err(io::Error::from).and_then(|mut rest| rest.flush()).map_err(failed)
    }
}

/// The default date is fixed, so the same game always gives the same bytes.
fn deflated() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Deflated)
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
    runtimes::Target::of_executable(&start).ok_or_else(not_executable)?;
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
