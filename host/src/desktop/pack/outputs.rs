//! Writing a bundle, as a folder or a zip.

use std::fs;
use std::io::{self, BufWriter};
use std::path::Path;

use gamehost_engine::base::problem::Result;

use super::{OnDisk, commit_executable};
use crate::desktop::disk::TemporaryFile;
use crate::pack::bundle::{self, Entry, is_output};
use crate::system::{Replacement as _, joined, would_replace, write_failed};

/// Whole or not at all.
pub fn write_zip(output: &Path, entries: Vec<Entry>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let mut replacement = TemporaryFile::begin(output)?;
        bundle::zip(BufWriter::new(replacement.file()), entries)?;
        Box::new(replacement).commit()
    };
    attempt().map_err(|error| write_failed(output, &error))
}

/// Each file is written whole. A folder that is not ours must be empty, or hold only hidden files such as git's.
pub fn write_folder(output: &Path, entries: Vec<Entry>) -> Result<()> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if output.is_file() {
        return Err(would_replace(output, "a file with a folder"));
    } else if !is_output(&OnDisk::new(Path::new(".")), output)
        && fs::read_dir(output).into_iter().flatten().flatten().any(is_visible)
    {
        return Err(would_replace(output, "a folder that `pack` did not make"));
    }
    for mut entry in entries {
        let path = joined(output, &entry.path);
        let failed = |error| write_failed(&path, &error);
        let mut replacement = TemporaryFile::begin(&path).map_err(failed)?;
        io::copy(&mut entry.contents, replacement.file()).map_err(failed)?;
        if entry.is_executable { commit_executable(replacement) } else { Box::new(replacement).commit() }
            .map_err(failed)?;
    }
    Ok(())
}
