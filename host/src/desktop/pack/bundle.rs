//! Several files for a player, as a folder or a zip.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use gamehost_engine::base::problem::Result;
use zip::ZipWriter;

use super::{PACK_FILE, commit_executable, deflated};
use crate::desktop::disk::TemporaryFile;
use crate::system::{Replacement as _, would_replace, write_failed};

/// It ends each zip, so that the next pack of the folder that holds it leaves it out.
const ZIP_COMMENT: &[u8; 18] = b"Packed by gamehost";

pub struct Entry {
    pub path: String,
    pub contents: Box<dyn Read>,
    pub is_executable: bool,
}

impl Entry {
    pub fn new(path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: Box::new(io::Cursor::new(contents.into())), is_executable: false }
    }

    pub fn of_file(path: impl Into<String>, file: File) -> Self {
        Self { path: path.into(), contents: Box::new(file), is_executable: false }
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether `path` is a folder or a zip that an earlier `pack` made.
pub fn is_ours(path: &Path) -> bool {
    let ending = || -> io::Result<_> {
        let (mut file, mut ending) = (File::open(path)?, [0; ZIP_COMMENT.len()]);
        file.seek(SeekFrom::End(-(ending.len() as i64)))?;
        file.read_exact(&mut ending).and(Ok(ending))
    };
    path.join(PACK_FILE).is_file()
        || path.join("Contents/Resources").join(PACK_FILE).is_file()
        || (is_zip(path) && path.is_file() && ending().is_ok_and(|ending| ending == *ZIP_COMMENT))
}

/// Whole or not at all.
pub fn write_zip(output: &Path, entries: Vec<Entry>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let mut replacement = TemporaryFile::begin(output)?;
        let mut zip = ZipWriter::new(BufWriter::new(replacement.file()));
        for mut entry in entries {
            zip.start_file(
                &entry.path,
                deflated().unix_permissions(if entry.is_executable { 0o755 } else { 0o644 }),
            )?;
            io::copy(&mut entry.contents, &mut zip)?;
        }
        zip.set_raw_comment(Box::new(*ZIP_COMMENT));
        zip.finish()?.flush()?;
        Box::new(replacement).commit()
    };
    attempt().map_err(|error| write_failed(output, &error))
}

/// Each file is written whole. A folder that is not ours must be empty, or hold only hidden files such as git's.
pub fn write_folder(output: &Path, entries: Vec<Entry>) -> Result<()> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if output.is_file() {
        return Err(would_replace(output, "a file with a folder"));
    } else if !is_ours(output) && fs::read_dir(output).into_iter().flatten().flatten().any(is_visible) {
        return Err(would_replace(output, "a folder that `pack` did not make"));
    }
    for mut entry in entries {
        let path = output.join(&entry.path);
        let failed = |error| write_failed(&path, &error);
        let mut replacement = TemporaryFile::begin(&path).map_err(failed)?;
        io::copy(&mut entry.contents, replacement.file()).map_err(failed)?;
        if entry.is_executable { commit_executable(replacement) } else { Box::new(replacement).commit() }
            .map_err(failed)?;
    }
    Ok(())
}
