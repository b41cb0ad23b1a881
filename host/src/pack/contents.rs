//! The files to pack, and the pack that is made of them.

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use gamehost_engine::assets::pack;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::{self, FILE_BYTES, PACK_BYTES, PACK_FILES};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{GameCode, Location};
use zip::ZipWriter;

use super::bundle::deflated;
use super::choose::Choice;
use super::choose::runtime::WebRuntime;
use super::files::Files;
use crate::system::write_failed;

pub struct Contents<'a> {
    pub folder: &'a dyn Files,
    /// Sorted paths in `folder`.
    pub files: Vec<&'a str>,
    /// One of them.
    pub main: &'a str,
    pub name: &'a str,
}

impl<'a> Contents<'a> {
    pub fn new(game: &'a GameCode, folder: &'a dyn Files, choice: &'a Choice) -> Self {
        let Location { main, name, .. } = &game.options.location;
        Self { folder, files: choice.files.keys().map(String::as_str).collect(), main, name }
    }

    pub fn check_size(&self) -> Result<()> {
        let advice =
            |problem: Problem| problem.hint("leave some out with `config.files`, as in \"!sources\"");
        limits::check_count("the number of files to pack", self.files.len() as u64, PACK_FILES)
            .map_err(advice)?;
        let mut total = 0;
        for path in &self.files {
            let blame = |problem: Problem| problem.within(self.folder.display(path));
            let size = self.folder.size(path).map_err(blame)?;
            limits::check_bytes("the file's size", size, FILE_BYTES).map_err(blame)?;
            total += size;
        }
        limits::check_bytes("the size of the files to pack", total, PACK_BYTES).map_err(advice)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.folder.read(path, FILE_BYTES).map_err(|problem| problem.within(self.folder.display(path)))
    }

    pub fn web_runtime(&self) -> Result<WebRuntime> {
        let mut runtime = WebRuntime::Small;
        for path in &self.files {
            runtime = runtime.max(WebRuntime::for_file(path, &self.read(path)?));
        }
        Ok(runtime)
    }

    /// Writes `runtime` and then the files to `out`, which is on its way to be `output`.
    pub fn write(
        &self,
        runtime: &[u8],
        out: &mut (impl Write + Seek),
        output: &Path,
        cancel: &Cancel,
    ) -> Result<()> {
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
