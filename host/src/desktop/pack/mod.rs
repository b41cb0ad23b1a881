//! Packs on disk.

mod on_disk;
mod outputs;
pub mod runtimes;
pub mod seal;
pub mod targets;

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use gamehost_engine::assets::pack::{self, Pack};
use gamehost_engine::base::problem::{Problem, Result};
pub use on_disk::OnDisk;
use on_disk::unreadable;

use crate::desktop::disk::TemporaryFile;
use crate::pack::bundle::{PACK_FILE, is_output};
use crate::system::{Replacement as _, folder_of, reason, would_replace};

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

/// Refuses to write over the runtime, or over an author's file in or around the game. `files` are paths in `folder`.
pub fn check_output(output: &Path, runtime: &Path, folder: &Path, files: &[&str]) -> Result<()> {
    let real = |path: &Path| dunce::canonicalize(Path::new(".").join(path)).ok();
    let Some(target) = real(output).filter(|target| target.is_file()) else { return Ok(()) };
    let is_target = |path: &Path| real(path).is_some_and(|path| path == target);
    let is_beside_game = real(folder).is_some_and(|folder| target.starts_with(folder));
    let is_empty = fs::metadata(&target).is_ok_and(|found| found.len() == 0);
    if is_target(runtime) {
        Err(would_replace(output, "the runtime"))
    } else if files.iter().any(|path| is_target(&folder.join(path))) {
        Err(would_replace(output, "one of the game's files"))
    } else if is_beside_game && !is_empty && !is_output(&OnDisk::new(folder), &target) {
        Err(would_replace(output, "a file that `pack` did not make"))
    } else {
        Ok(())
    }
}

fn commit_executable(#[cfg_attr(not(unix), allow(unused_mut))] mut file: TemporaryFile) -> io::Result<()> {
    #[cfg(unix)]
    make_executable(file.file())?;
    Box::new(file).commit()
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
