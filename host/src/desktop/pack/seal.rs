//! Sealing a macOS app: a signature of all its files, in nobody's name. macOS calls a download without one damaged.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::problem::{Problem, Result};

use super::outputs;
use crate::pack::bundle::{Entry, is_zip};
use crate::shell::shell_word;
use crate::system::write_failed;

/// Apple's, and one that runs anywhere. That one would otherwise take its settings from the current folder.
const TOOLS: [(&str, &[&str]); 2] =
    [("codesign", &["--force", "--sign", "-"]), ("rcodesign", &["--config-file", "/dev/null", "sign"])];

pub enum Seal {
    /// The program that made it.
    By(&'static str),
    /// A warning of why not, and what to do.
    Missing(Problem),
}

/// Writes the app, whose `entries` are paths inside it, as a folder or a zip. It is written even if it cannot be sealed.
pub fn write_app(output: &Path, entries: Vec<Entry>, cancel: &Cancel) -> Result<Seal> {
    if !is_zip(output) {
        outputs::write_folder(output, entries)?;
        return seal(output, output, cancel);
    }
    let failed = |error| write_failed(&std::env::temp_dir(), &error);
    let name = format!("{}.app", output.file_stem().unwrap_or_default().to_string_lossy());
    let stage = tempfile::tempdir().map_err(failed)?;
    let app = stage.path().join(&name);
    outputs::write_folder(&app, entries)?;
    let seal = seal(&app, Path::new(&name), cancel)?;
    let mut entries = Vec::new();
    list(&app, &name, &mut entries).map_err(failed)?;
    outputs::write_zip(output, entries)?;
    Ok(seal)
}

/// `shown` is where the user will find `app`.
fn seal(app: &Path, shown: &Path, cancel: &Cancel) -> Result<Seal> {
    let mut failure = None;
    for (tool, flags) in TOOLS {
        // Whole, so that no name is taken for a flag.
        let ran =
            std::path::absolute(app).and_then(|app| run(Command::new(tool).args(flags).arg(app), cancel));
        match ran {
            Ok(()) => return Ok(Seal::By(tool)),
            Err(_) if cancel.is_requested() => return Err(Problem::new("sealing was interrupted")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => failure = failure.or(Some(format!("`{tool}` failed: {error}"))),
        }
    }
    let by_hand = format!("on a Mac, run `codesign --force --sign - {}`", shell_word(shown));
    let (why, hint) = match failure {
        Some(why) => (why, by_hand),
        None => (
            "There is no `codesign` or `rcodesign` on the path".to_owned(),
            format!(
                "run `cargo install apple-codesign`, which has `rcodesign`, and pack again; or, {by_hand}"
            ),
        ),
    };
    let warning = format!("warning: the app is not sealed, so macOS will call it damaged. {why}");
    Ok(Seal::Missing(Problem::new(warning).hint(hint)))
}

/// A program that fails gives its last line as the error.
fn run(command: &mut Command, cancel: &Cancel) -> io::Result<()> {
    // A file, since a pipe would fill while we wait.
    let mut said = tempfile::tempfile().map_err(io::Error::other)?;
    let mut child =
        command.stdin(Stdio::null()).stdout(said.try_clone()?).stderr(said.try_clone()?).spawn()?;
    let status = loop {
        if cancel.is_requested() {
            let _ = child.kill();
        }
        match child.try_wait()? {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    };
    if status.success() {
        return Ok(());
    }
    let mut bytes = Vec::new();
    said.rewind().and_then(|()| said.read_to_end(&mut bytes))?;
    let text = String::from_utf8_lossy(&bytes);
    Err(io::Error::other(text.trim().lines().last().map_or_else(|| status.to_string(), str::to_owned)))
}

/// Sealing adds files, so the folder is read again. Windows keeps no record of which are programs.
fn list(folder: &Path, name: &str, entries: &mut Vec<Entry>) -> io::Result<()> {
    let mut inside = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    inside.sort_by_key(fs::DirEntry::file_name);
    for found in inside {
        let path = format!("{name}/{}", found.file_name().to_string_lossy());
        if found.file_type()?.is_dir() {
            list(&found.path(), &path, entries)?;
        } else {
            let is_executable = folder.ends_with("Contents/MacOS");
            entries.push(Entry { is_executable, ..Entry::of_file(path, File::open(found.path())?) });
        }
    }
    Ok(())
}
