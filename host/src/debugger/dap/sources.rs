//! An editor's files and breakpoints, as the game knows them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gamehost_engine::base::fault::Place;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::debugger::scan::Breakpoint;
use crate::run::Run;

#[derive(Deserialize)]
pub struct SetBreakpoints {
    source: Source,
    breakpoints: Option<Vec<Wanted>>,
}

#[derive(Deserialize)]
struct Source {
    path: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wanted {
    line: u32,
    condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Default)]
pub struct Sources {
    /// Whether the editor counts lines from 0.
    pub counts_from_zero: bool,
    wanted: BTreeMap<PathBuf, Vec<(u32, Wanted)>>,
    last_id: u32,
}

fn folder(run: &Run) -> PathBuf {
    run.system.real_path(run.assets().source().folder().unwrap_or(Path::new(".")))
}

impl Sources {
    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Gives what the editor is to be told of them.
    pub fn set(&mut self, request: SetBreakpoints, run: Option<&Run>) -> Vec<Json> {
        let wanted = request
            .breakpoints
            .unwrap_or_default()
            .into_iter()
            .map(|wanted| (self.new_id(), wanted))
            .collect();
        self.wanted.insert(request.source.path.clone(), wanted);
        self.resolve(&request.source.path, run).into_iter().map(|(_, told)| told).collect()
    }

    /// Each where it can stop, if anywhere, with what the editor is to be told.
    pub fn all(&self, run: &Run) -> Vec<(Option<Breakpoint>, Json)> {
        self.wanted.keys().flat_map(|path| self.resolve(path, Some(run))).collect()
    }

    fn resolve(&self, path: &Path, run: Option<&Run>) -> Vec<(Option<Breakpoint>, Json)> {
        let file = run.and_then(|run| {
            let files = run.assets().hashes().into_iter().map(|(file, _)| file);
            files.into_iter().find(|file| run.system.is_same_file(&folder(run).join(file), path))
        });
        let game = run.and_then(|run| run.session.as_ref()).map(|session| session.newest());
        let lines = game.zip(file.as_ref()).map(|(game, file)| game.script().lines(file));
        let resolve = |(id, wanted): &(u32, Wanted)| {
            let asked = wanted.line.saturating_add(self.counts_from_zero.into());
            let line = match &lines {
                _ if game.is_some() && file.is_none() => Err("The game does not load this file"),
                Some(lines) => {
                    lines.range(asked..).next().copied().ok_or("There is no code from this line on")
                }
                None => Ok(asked),
            };
            let text = |given: &Option<String>| given.clone().filter(|text| !text.trim().is_empty());
            let breakpoint = file.as_ref().zip(line.ok()).map(|(file, line)| Breakpoint {
                id: *id,
                place: Place::new(file, Some(line)),
                condition: text(&wanted.condition),
                message: text(&wanted.log_message),
            });
            let told = match line {
                Ok(line) => json!({ "id": id, "verified": true, "line": self.line(line) }),
                Err(why) => json!({ "id": id, "verified": false, "line": wanted.line, "message": why }),
            };
            (breakpoint, told)
        };
        self.wanted[path].iter().map(resolve).collect()
    }

    /// As the editor counts.
    pub fn line(&self, line: u32) -> u32 {
        line.saturating_sub(self.counts_from_zero.into())
    }

    /// By the name that the editor has used for it, so that a symlink does not open it a second time.
    pub fn source(&self, run: &Run, file: &str) -> Json {
        let path = folder(run).join(file);
        let known = self.wanted.keys().find(|known| run.system.is_same_file(known, &path));
        json!({ "name": file, "path": known.unwrap_or(&path).to_string_lossy() })
    }
}
