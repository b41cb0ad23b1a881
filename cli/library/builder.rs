//! Choosing a game, what it may call, and how it starts.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use gamehost_bindings::api::{Api, ApiFunction};
use gamehost_bindings::{LANGUAGES, generate};
use gamehost_engine::assets::pack::Pack;
use gamehost_engine::assets::{Memory, normalized};
use gamehost_engine::base::budget::TimeLimit;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::HANDLER_MILLISECONDS;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{LoadOptions, Location, saves};
use gamehost_engine::sim::{CopyOnWrite, Saves};
use gamehost_engine::value::Value;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::location::game_of_replay;
use gamehost_host::desktop::pack::{open_own_pack, open_pack};
use gamehost_host::desktop::watchdog::Watchdog;
use gamehost_host::online::{Network, OnlineOptions};
use gamehost_host::replay_files;
use gamehost_host::system::System;
use serde::Serialize;

use super::cancel::CancelToken;
use super::error::Error;
use super::functions::{self, Effect, Function, Parameters};
use super::replay::Replay;

/// A game that has not started yet. It ends in [`Builder::load`], for a loop of your own, or in `run`.
#[derive(Clone)]
#[must_use]
pub struct Builder {
    pub(super) location: Location,
    pub(super) files: Files,
    pub(super) api: Rc<Api>,
    pub(super) seed: Option<u64>,
    pub(super) world: Option<Value>,
    pub(super) saves: CopyOnWrite<Saves>,
    pub(super) save_folder: Option<PathBuf>,
    pub(super) replay: Option<Replay>,
    pub(super) budget_milliseconds: u64,
    pub(super) cancel: CancelToken,
    pub(super) exits_if_stuck: bool,
    pub(super) online: Option<OnlineOptions>,
    /// Takes the place of `online`'s in a run with no window.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub(super) headless_network: Option<Rc<dyn Network>>,
}

#[derive(Clone)]
pub(super) enum Files {
    Folder,
    Pack,
    Memory(Rc<Memory>),
    /// With its link.
    #[cfg(feature = "online")]
    Room(String),
}

/// Descriptions of the script API, with a builder's own functions in them.
#[non_exhaustive]
pub struct Stubs {
    /// For the Lua language server, LuaLS.
    pub lua: String,
    /// For Rhai's language server.
    pub rhai: String,
    /// For the Lua linter selene.
    pub selene: String,
    /// The reference, in Markdown.
    pub reference: String,
}

impl Builder {
    fn new(location: Location, files: Files) -> Self {
        let (seed, world, saves, save_folder, replay, cancel, exits_if_stuck) = Default::default();
        let (api, budget_milliseconds) = (Api::built_in(), HANDLER_MILLISECONDS);
        Self {
            location,
            files,
            api,
            seed,
            world,
            saves,
            save_folder,
            replay,
            budget_milliseconds,
            cancel,
            exits_if_stuck,
            online: None,
            headless_network: None,
        }
    }

    /// A `.lua`, `.luau` or `.rhai` file, or a folder with a `main` one.
    ///
    /// # Errors
    /// If there is no such game, or it cannot be read.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::new(Desktop.find_game(path.as_ref(), LANGUAGES).map_err(Error)?, Files::Folder))
    }

    /// The game in a file that `gamehost pack` made: an executable for any system, or a `game.pack`.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or holds no game.
    pub fn from_pack(path: impl AsRef<Path>) -> Result<Self, Error> {
        let pack = open_pack(path.as_ref()).map_err(Error::usage)?.ok_or_else(|| {
            let problem =
                Problem::new("this file holds no packed game").hint("give one made by `gamehost pack`");
            Error(Fault::in_file(path.as_ref(), None, problem))
        })?;
        Self::packed(pack)
    }

    /// The game that is packed into the running program, if there is one.
    ///
    /// # Errors
    /// If the program's file cannot be read, or its game is damaged.
    pub fn from_own_pack() -> Result<Option<Self>, Error> {
        open_own_pack().map_err(Error::usage)?.map(Self::packed).transpose()
    }

    fn packed(pack: Pack) -> Result<Self, Error> {
        let (main, name) = (pack.main().to_owned(), pack.name().to_owned());
        Ok(Self::new(Location::new(Rc::new(pack), &main, &name, LANGUAGES).map_err(Error)?, Files::Pack))
    }

    /// A game's files, by path. The first is the main script, and its name is the default for `config.id`.
    ///
    /// # Errors
    /// If there is no file, the first is not a script, a path leaves the game, or a file is too large.
    pub fn from_memory(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Error> {
        let (memory, mut main) = (Rc::new(Memory::default()), None);
        for (path, bytes) in files {
            memory.write(path.as_ref(), bytes.as_ref()).map_err(Error::usage)?;
            main.get_or_insert(normalized(path.as_ref()).map_err(Error::usage)?);
        }
        let main = main.ok_or_else(|| {
            Error::usage(Problem::new("there are no files").hint("give the main script first"))
        })?;
        let name = Path::new(&main).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self::new(
            Location::new(memory.clone(), &main, &name, LANGUAGES).map_err(Error)?,
            Files::Memory(memory),
        ))
    }

    /// The game that `replay` was recorded from, set to play it: where it was then, or else beside the replay's file.
    ///
    /// # Errors
    /// If the game is in neither place, or cannot be read.
    pub fn from_replay(replay: &Replay) -> Result<Self, Error> {
        let found =
            game_of_replay(&replay.contents, &replay.file.clone().unwrap_or_default()).map_err(Error)?;
        Ok(Self::from_path(found)?.replay(replay))
    }

    /// For the game's random numbers. Without one it is 0, or random in a window.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Replaces the world that `init` returns at the start. `init` still runs.
    ///
    /// # Errors
    /// If `world` is nothing, or not data that a world can hold.
    pub fn world(self, world: &(impl Serialize + ?Sized)) -> Result<Self, Error> {
        match Value::from_rust(world, "world").map_err(Error::usage)? {
            Value::Nil => Err(Error::usage(
                Problem::new("a world cannot be nothing").hint("give a map, such as a struct"),
            )),
            world => Ok(Self { world: Some(world), ..self }),
        }
    }

    /// What `save.read(name)` gives at the start, whatever a save folder holds.
    ///
    /// # Errors
    /// If `value` is not data that a world can hold, or passes a limit on saves.
    pub fn save(mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<Self, Error> {
        let value = Value::from_rust(value, name).map_err(Error::usage)?;
        saves::store(&mut self.saves, &mut Vec::new(), name, value).map_err(Error::usage)?;
        Ok(self)
    }

    /// Where saves are read and written. Without one they last as long as the game, except that a window keeps them in
    /// the user's data folder, or beside a game on disk that has no `config.id`.
    pub fn save_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { save_folder: Some(folder.into()), ..self }
    }

    /// How long a handler may run, with your functions' time: two seconds by default. Zero is no limit.
    pub fn time_budget(self, budget: Duration) -> Self {
        let budget_milliseconds = budget.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u64::MAX);
        Self { budget_milliseconds, ..self }
    }

    /// A script stops only between operations. With this, one that is ten budgets and at least ten seconds over in a single
    /// operation ends the process, with a message and status 1. Without it, the operation is left to finish.
    pub fn exit_if_stuck(self) -> Self {
        Self { exits_if_stuck: true, ..self }
    }

    /// Lets `token` end the game's work.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Starts where `replay` does, in place of any seed, world and saves, and plays its input. A step whose world is
    /// not the recorded one is an error, and no save is written.
    pub fn replay(self, replay: &Replay) -> Self {
        Self { replay: Some(replay.clone()), ..self }
    }

    /// Adds a function that both languages can call anywhere. It must be pure: the same arguments give the same result,
    /// and it changes nothing, because a seek or a replay calls it again.
    ///
    /// `signature` names it and its parameters, as in `"score.bonus(level, combo) -> number"`. An `Option` at the end
    /// may be left out. A wrong argument, a panic, and an `Err` that it returns are errors at the script's line.
    ///
    /// # Errors
    /// If the name is taken, the signature is malformed or does not fit the closure, or there are over seven parameters.
    pub fn function<P: Parameters>(
        self,
        signature: &'static str,
        doc: &'static str,
        function: impl Function<P>,
    ) -> Result<Self, Error> {
        self.add(functions::pure(signature, doc, function))
    }

    /// Adds a function that acts on the outside. A script's call only checks its arguments, and gives nothing. `effect`
    /// runs once the step has succeeded, and not again when that step is rewound and played over.
    ///
    /// A panic in it, or an `Err`, is reported as an error, and the game goes on from the end of that step.
    ///
    /// # Errors
    /// As [`Builder::function`], and if the signature has a result.
    pub fn effect<P: Parameters>(
        self,
        signature: &'static str,
        doc: &'static str,
        effect: impl Effect<P>,
    ) -> Result<Self, Error> {
        self.add(functions::effect(signature, doc, effect))
    }

    fn add(mut self, function: Result<ApiFunction>) -> Result<Self, Error> {
        let api = Rc::make_mut(&mut self.api);
        function.and_then(|function| gamehost_bindings::add_function(api, function)).map_err(Error::usage)?;
        Ok(self)
    }

    /// For the editors of those who write games for your program.
    pub fn stubs(&self) -> Stubs {
        Stubs {
            lua: generate::lua_stubs(&self.api),
            rhai: generate::rhai_definitions(&self.api),
            selene: generate::selene_library(&self.api),
            reference: generate::reference(&self.api),
        }
    }

    pub(super) fn load_options(&self) -> LoadOptions {
        let keeper = if self.exits_if_stuck { Watchdog::that_exits() } else { Watchdog::shared() };
        let api = self.api.clone();
        let limit =
            TimeLimit { milliseconds: self.budget_milliseconds, cancel: self.cancel.0.clone(), keeper };
        LoadOptions::new(
            self.location.clone(),
            Rc::new(move |runtime| gamehost_bindings::load_with(runtime, &api)),
            limit,
        )
    }

    /// What to know before the replay, if there is one, plays.
    pub(super) fn replay_warnings(&self) -> Vec<String> {
        let Some(Replay { contents: replay, file }) = &self.replay else { return Vec::new() };
        let file = file.as_deref().unwrap_or(Path::new("replay"));
        replay_files::warnings(replay, file, &self.location, self.seed.is_some())
    }
}
