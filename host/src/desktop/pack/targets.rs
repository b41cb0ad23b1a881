//! A game in the form that each system's players expect.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::PACK_BYTES;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::GameCode;
use quick_xml::escape::escape;

use super::bundle::{self, Entry};
use super::runtimes::{Build, Target};
use super::{Archive, Contents, PACK_FILE, open_runtime, unreadable, write_executable, write_pack};
use crate::desktop::disk;
use crate::desktop::icon::Icon;
use crate::system::write_failed;

pub struct Order<'a> {
    pub contents: Contents<'a>,
    pub game: &'a GameCode,
    /// Without one, the output is one executable for the runtime's system, with just the name that was given.
    pub target: Option<Target>,
    pub runtime: &'a Path,
    pub output: &'a Path,
    pub cancel: &'a Cancel,
}

pub struct Packed {
    pub output: PathBuf,
    pub files: usize,
    pub build: Build,
}

impl Order<'_> {
    pub fn pack(&self) -> Result<Packed> {
        let language = self.game.language().extensions[0];
        let program = match self.target {
            Some(Target::Web) => self.runtime.join(format!("{language}.wasm")),
            _ => self.runtime.to_owned(),
        };
        let build = Build::of(&program, self.target)?;
        let is_zip = bundle::is_zip(self.output);
        let output = match self.target {
            Some(Target::Windows) if !is_zip => with_extension(self.output, "exe"),
            Some(Target::MacOs) if !is_zip => with_extension(self.output, "app"),
            _ => self.output.to_owned(),
        };
        if !is_zip
            && build.target != Target::Windows
            && self.target.is_none_or(|target| target == Target::Linux)
        {
            let files = write_pack(&self.contents, self.runtime, &output, self.cancel)?;
            return Ok(Packed { output, files, build });
        }
        let name = output.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let archive = Archive::new(&self.contents, self.runtime, &output, self.cancel)?;
        let entries = match self.target {
            Some(Target::Web) => Some(self.page(&archive, language)?),
            Some(Target::MacOs) => {
                Some(self.app(&archive, &if is_zip { format!("{name}.app/") } else { String::new() })?)
            }
            _ if is_zip => {
                let path = if build.target == Target::Windows { format!("{name}.exe") } else { name };
                Some(vec![Entry {
                    is_executable: true,
                    ..packed(&archive, &self.executable(build.target)?, path)?.0
                }])
            }
            _ => None,
        };
        match entries {
            Some(entries) if is_zip => bundle::write_zip(&output, entries)?,
            Some(entries) => bundle::write_folder(&output, entries)?,
            None => {
                let runtime = self.executable(build.target)?;
                write_executable(&output, |file| archive.write(&runtime[..], file))?;
            }
        }
        Ok(Packed { files: archive.files.len(), output, build })
    }

    fn icon(&self) -> Icon {
        Icon::of(&self.game.config, self.game.assets())
    }

    /// As text in HTML or XML.
    fn title(&self) -> String {
        escape(&self.game.config.title.replace(char::is_control, " ")).into_owned()
    }

    fn executable(&self, target: Target) -> Result<Vec<u8>> {
        let read = || {
            let mut bytes = Vec::new();
            open_runtime(self.runtime)?.read_to_end(&mut bytes).map_err(unreadable)?;
            if target == Target::Windows { as_windows_game(bytes, &self.icon()) } else { Ok(bytes) }
        };
        read().map_err(|problem| problem.within(self.runtime.display()))
    }

    fn page(&self, archive: &Archive<'_>, language: &str) -> Result<Vec<Entry>> {
        let read = |name: &str| {
            let path = self.runtime.join(name);
            disk::read(&path, PACK_BYTES)
                .map_err(|problem| problem.hint(Target::Web.advice()).within(path.display()))
        };
        let (pack, pack_bytes) = packed(archive, &[], PACK_FILE.to_owned())?;
        let program = if archive.needs_extras()? { format!("{language}_full") } else { language.to_owned() };
        let module = read(&format!("{program}.wasm"))?;
        // The title is last, so that nothing in it is taken for a place to fill.
        let page = String::from_utf8_lossy(&read("index.html")?)
            .replace("{{language}}", language)
            .replace("{{bytes}}", &(pack_bytes + module.len() as u64).to_string())
            .replace("{{title}}", &self.title());
        let mut entries = vec![
            pack,
            Entry::new(format!("{language}.wasm"), module),
            Entry::new(format!("{language}.js"), read(&format!("{program}.js"))?),
            Entry::new("icon.png", self.icon().png(192)),
        ];
        for name in ["player.js", "player.css"] {
            entries.push(Entry::new(name, read(name)?));
        }
        entries.push(Entry::new("index.html", page));
        Ok(entries)
    }

    /// The game is a resource, because `codesign` refuses a program with anything after its end.
    fn app(&self, archive: &Archive<'_>, prefix: &str) -> Result<Vec<Entry>> {
        let path = |inside: &str| format!("{prefix}Contents/{inside}");
        let id = self.game.config.id.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let properties =
            include_str!("Info.plist").replace("{{id}}", &id).replace("{{title}}", &self.title());
        Ok(vec![
            packed(archive, &[], path(&format!("Resources/{PACK_FILE}")))?.0,
            Entry::new(path("Resources/icon.icns"), self.icon().icns()),
            Entry::new(path("Info.plist"), properties),
            Entry { is_executable: true, ..Entry::new(path("MacOS/game"), self.executable(Target::MacOs)?) },
        ])
    }
}

/// With its length. It waits in a file, since it may be too large for memory.
fn packed(archive: &Archive<'_>, runtime: &[u8], path: String) -> Result<(Entry, u64)> {
    let failed = |error: io::Error| write_failed(&std::env::temp_dir(), &error);
    let mut file = tempfile::tempfile().map_err(failed)?;
    archive.write(runtime, &mut file)?;
    let length = file.metadata().map_err(failed)?.len();
    file.rewind().map_err(failed)?;
    Ok((Entry { path, contents: Box::new(file), is_executable: false }, length))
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
