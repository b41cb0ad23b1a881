//! Packs on disk.

mod bundle;
pub mod check;
pub mod choose;
pub mod licences;
pub mod listing;
pub mod runtimes;
pub mod targets;

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use gamehost_engine::assets::pack::{self, Pack};
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::{self, FILE_BYTES, PACK_BYTES, PACK_FILES};
use gamehost_engine::base::problem::{Problem, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::desktop::disk::{self, TemporaryFile};
use crate::system::{Replacement as _, folder_of, reason, would_replace, write_failed};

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
    /// Sorted paths in `folder`.
    pub files: Vec<&'a str>,
    /// One of them.
    pub main: &'a str,
    pub name: &'a str,
}

impl Contents<'_> {
    pub fn check_size(&self) -> Result<()> {
        let advice =
            |problem: Problem| problem.hint("leave some out with `config.files`, as in \"!sources\"");
        limits::check_count("the number of files to pack", self.files.len() as u64, PACK_FILES)
            .map_err(advice)?;
        let mut total = 0;
        for file in self.files.iter().map(|path| self.folder.join(path)) {
            let size = fs::metadata(&file).map_err(|error| unreadable(error).within(file.display()))?.len();
            limits::check_bytes("the file's size", size, FILE_BYTES)
                .map_err(|problem| problem.within(file.display()))?;
            total += size;
        }
        limits::check_bytes("the size of the files to pack", total, PACK_BYTES).map_err(advice)
    }

    /// Refuses to write over the runtime, or over an author's file in or around the game.
    pub fn check_output(&self, output: &Path, runtime: &Path) -> Result<()> {
        let real = |path: &Path| dunce::canonicalize(Path::new(".").join(path)).ok();
        let Some(target) = real(output).filter(|target| target.is_file()) else { return Ok(()) };
        let is_target = |path: &Path| real(path).is_some_and(|path| path == target);
        let is_beside_game = real(self.folder).is_some_and(|folder| target.starts_with(folder));
        let is_empty = fs::metadata(&target).is_ok_and(|found| found.len() == 0);
        if is_target(runtime) {
            Err(would_replace(output, "the runtime"))
        } else if self.files.iter().any(|path| is_target(&self.folder.join(path))) {
            Err(would_replace(output, "one of the game's files"))
        } else if is_beside_game && !is_empty && !choose::is_output(&target) {
            Err(would_replace(output, "a file that `pack` did not make"))
        } else {
            Ok(())
        }
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let file = self.folder.join(path);
        disk::read(&file, FILE_BYTES).map_err(|problem| problem.within(file.display()))
    }

    fn needs_extras(&self) -> Result<bool> {
        for path in &self.files {
            if gamehost_engine::base::extras::are_needed_by(path, &self.read(path)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Writes `runtime` and then the files to `out`, which is on its way to be `output`.
    pub fn write(&self, runtime: &[u8], out: &mut File, output: &Path, cancel: &Cancel) -> Result<()> {
        let failed = |error: io::Error| write_failed(output, &error);
        let comment = pack::comment(self.main, self.name, runtime.len() as u64)?;
        out.write_all(runtime).map_err(failed)?;
        let mut zip = ZipWriter::new(BufWriter::new(out));
        for path in &self.files {
            let bytes = self.read(path)?;
            zip.start_file(path, deflated()).map_err(|error| failed(error.into()))?;
            for piece in bytes.chunks(limits::MIB) {
                cancel.check().map_err(|fault| fault.problem.clone())?;
                zip.write_all(piece).map_err(failed)?;
            }
        }
        zip.set_raw_comment(comment.into());
        zip.finish().map_err(io::Error::from).and_then(|mut rest| rest.flush()).map_err(failed)
    }
}

fn commit_executable(#[cfg_attr(not(unix), allow(unused_mut))] mut file: TemporaryFile) -> io::Result<()> {
    #[cfg(unix)]
    make_executable(file.file())?;
    Box::new(file).commit()
}

/// The default date is fixed, so the same game always gives the same bytes.
fn deflated() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Deflated)
}

/// The runtime's bytes, without any game that is already packed into it.
pub fn read_runtime(path: &Path) -> Result<Vec<u8>> {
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
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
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
