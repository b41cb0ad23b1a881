//! A game in the form that each system's players expect.

use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::path::{Path, PathBuf};

use gamehost_engine::assets::pack::Pack;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::PACK_BYTES;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::GameCode;

use super::runtimes::{Build, Target};
use super::seal::{self, Seal};
use super::{check_output, commit_executable, outputs, read_runtime};
use crate::desktop::disk::{self, TemporaryFile};
use crate::icon::Icon;
use crate::pack::bundle::{self, Entry, PACK_FILE};
use crate::pack::contents::Contents;
use crate::pack::licences;
use crate::pack::page::{Page, escaped_title, itch_warning};
use crate::system::{joined, write_failed};

pub struct Order<'a> {
    pub contents: Contents<'a>,
    /// Where those are.
    pub folder: &'a Path,
    pub game: &'a GameCode,
    /// Without one, the output is one executable for the runtime's system, with just the name that was given.
    pub target: Option<Target>,
    pub runtime: &'a Path,
    pub output: &'a Path,
    pub cancel: &'a Cancel,
}

/// A pack that is written, and is not yet in its place. Dropping it leaves nothing.
pub struct Draft {
    pub output: PathBuf,
    pub build: Build,
    bytes: u64,
    /// The pack, after any runtime.
    file: File,
    form: Form,
}

enum Form {
    Executable(TemporaryFile),
    /// The pack is one of these.
    Bundle(Vec<Entry>),
    App(Vec<Entry>),
}

impl Draft {
    pub fn open(&self) -> Result<Pack> {
        let file = self.file.try_clone().map_err(|error| write_failed(&self.output, &error))?;
        Pack::from_reader(BufReader::new(file))?.ok_or_else(|| Problem::new("the pack was not written whole"))
    }

    pub fn store_warning(&self) -> Option<Problem> {
        itch_warning(self.bytes).filter(|_| self.build.target == Target::Web)
    }

    /// Only an app has a seal.
    pub fn finish(mut self, cancel: &Cancel) -> Result<Option<Seal>> {
        let failed = |error: io::Error| write_failed(&self.output, &error);
        // Every handle on it has one position.
        self.file.rewind().map_err(failed)?;
        drop(self.file);
        match self.form {
            Form::Executable(file) => commit_executable(file).map_err(failed)?,
            Form::Bundle(entries) if bundle::is_zip(&self.output) => {
                outputs::write_zip(&self.output, entries)?
            }
            Form::Bundle(entries) => outputs::write_folder(&self.output, entries)?,
            Form::App(entries) => return seal::write_app(&self.output, entries, cancel).map(Some),
        }
        Ok(None)
    }
}

impl Order<'_> {
    pub fn draft(&self) -> Result<Draft> {
        let language = self.game.language().extensions[0];
        let program = match self.target {
            Some(Target::Web) => self.runtime.join(format!("{language}.js")),
            _ => self.runtime.to_owned(),
        };
        let build = Build::of(&program, self.target)?;
        let is_zip = bundle::is_zip(self.output);
        let output = match self.target {
            Some(Target::Windows) if !is_zip => with_extension(self.output, "exe"),
            Some(Target::MacOs) if !is_zip => with_extension(self.output, "app"),
            _ => self.output.to_owned(),
        };
        self.contents.check_size()?;
        check_output(&output, self.runtime, self.folder, &self.contents.files)?;
        let is_pack_apart = matches!(self.target, Some(Target::Web | Target::MacOs));
        let runtime = if is_pack_apart { Vec::new() } else { self.executable(build.target)? };
        let is_bundle = is_zip || is_pack_apart;
        // A bundle's pack waits in a file too, since it may be too large for memory.
        let written_at = if is_bundle { std::env::temp_dir() } else { output.clone() };
        let failed = |error: io::Error| write_failed(&written_at, &error);
        let mut executable =
            (!is_bundle).then(|| TemporaryFile::begin(&output)).transpose().map_err(failed)?;
        let mut file = executable
            .as_mut()
            .map_or_else(tempfile::tempfile, |it| it.file().try_clone())
            .map_err(failed)?;
        self.contents.write(&runtime, &mut file, &written_at, self.cancel)?;
        let bytes = file.metadata().map_err(failed)?.len();
        if let Some(executable) = executable {
            return Ok(Draft { output, build, bytes, file, form: Form::Executable(executable) });
        }
        let pack = file.try_clone().map_err(failed)?;
        let name = output.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let form = match self.target {
            Some(Target::Web) => Form::Bundle(self.page(pack, bytes)?),
            Some(Target::MacOs) => Form::App(self.app(pack)?),
            _ => {
                let path = if build.target == Target::Windows { format!("{name}.exe") } else { name };
                Form::Bundle(vec![
                    Entry { is_executable: true, ..Entry::of_file(path, pack) },
                    Entry::new(licences::FILE, licences::DESKTOP),
                ])
            }
        };
        Ok(Draft { output, build, bytes, file, form })
    }

    fn icon(&self) -> Icon {
        Icon::of(&self.game.config, self.game.assets())
    }

    fn executable(&self, target: Target) -> Result<Vec<u8>> {
        let read = || {
            let bytes = read_runtime(self.runtime)?;
            if target == Target::Windows { as_windows_game(bytes, &self.icon()) } else { Ok(bytes) }
        };
        read().map_err(|problem| problem.within(self.runtime.display()))
    }

    fn page(&self, pack: File, pack_bytes: u64) -> Result<Vec<Entry>> {
        let read = |name: &str| {
            let path = joined(self.runtime, name);
            disk::read(&path, PACK_BYTES)
                .map_err(|problem| problem.hint(Target::Web.advice()).within(path.display()))
        };
        Page::of(self.game, &self.contents)?.entries(pack, pack_bytes, read)
    }

    /// The game is a resource, because `codesign` refuses a program with anything after its end.
    fn app(&self, pack: File) -> Result<Vec<Entry>> {
        let path = |inside: &str| format!("Contents/{inside}");
        let id = self.game.config.id.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let properties =
            include_str!("Info.plist").replace("{{id}}", &id).replace("{{title}}", &escaped_title(self.game));
        Ok(vec![
            Entry::of_file(path(&format!("Resources/{PACK_FILE}")), pack),
            Entry::new(path(&format!("Resources/{}", licences::FILE)), licences::DESKTOP),
            Entry::new(path("Resources/icon.icns"), self.icon().icns()),
            Entry::new(path("Info.plist"), properties),
            Entry { is_executable: true, ..Entry::new(path("MacOS/game"), self.executable(Target::MacOs)?) },
        ])
    }
}

fn with_extension(path: &Path, extension: &str) -> PathBuf {
    let has_it = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    if has_it { path.to_owned() } else { path.with_added_extension(extension) }
}

/// With the game's icon, and no console.
fn as_windows_game(program: Vec<u8>, icon: &Icon) -> Result<Vec<u8>> {
    let edit = || -> Result<_, Box<dyn std::error::Error>> {
        let mut image = editpe::Image::parse(program)?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.remove_main_icon()?;
        resources.set_main_icon(&icon.ico()[..])?;
        image.set_resource_directory(resources)?;
        image.set_subsystem(editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
        Ok(image.data().to_vec())
    };
    edit().map_err(|error| {
        Problem::new(format!("this program is damaged: {error}")).hint(Target::Windows.advice())
    })
}
