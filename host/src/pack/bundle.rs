//! Several files for a player, and the zip of them.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use gamehost_engine::assets::pack;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::files::Files;

/// The name of a pack with no runtime in it, beside a page or among an app's resources.
pub const PACK_FILE: &str = "game.pack";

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

    pub fn of_file(path: impl Into<String>, file: impl Read + 'static) -> Self {
        Self { path: path.into(), contents: Box::new(file), is_executable: false }
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether an earlier `pack` made this file or folder.
pub fn is_output(files: &dyn Files, path: &Path) -> bool {
    let Some(mut file) = files.open(path) else {
        return ["", "Contents/Resources"]
            .iter()
            .any(|inside| files.is_file(&path.join(inside).join(PACK_FILE)));
    };
    let mut ending = [0; ZIP_COMMENT.len()];
    let has_comment = is_zip(path)
        && file
            .seek(SeekFrom::End(-(ending.len() as i64)))
            .and_then(|_| file.read_exact(&mut ending))
            .is_ok()
        && ending == *ZIP_COMMENT;
    has_comment || matches!(pack::runtime_bytes(&mut file), Ok(Some(_)))
}

/// The default date is fixed, so the same game always gives the same bytes.
pub(super) fn deflated() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Deflated)
}

pub fn zip(out: impl Write + Seek, entries: Vec<Entry>) -> io::Result<()> {
    let mut zip = ZipWriter::new(out);
    for mut entry in entries {
        zip.start_file(
            &entry.path,
            deflated().unix_permissions(if entry.is_executable { 0o755 } else { 0o644 }),
        )?;
        io::copy(&mut entry.contents, &mut zip)?;
    }
    zip.set_raw_comment(Box::new(*ZIP_COMMENT));
    zip.finish()?.flush()
}
