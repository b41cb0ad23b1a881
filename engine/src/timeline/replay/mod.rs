//! A recording of a run, and playing it again.

mod check;
mod format;
mod playback;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Session;
use crate::assets::{Assets, content_hash};
use crate::base::fault::Fault;
use crate::base::playground::worded;
use crate::base::sort;
use crate::game::outbox::Outbox;
use crate::game::{GameCode, Given, LoadOptions, Location, Moment};
use crate::sim::input::Event;
use crate::sim::{CopyOnWrite, Saves, SimState};
use crate::value::Value;

pub use check::Check;
pub(super) use format::{Record, to_line};
pub use playback::Playback;

/// What a new replay names as its recorder.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The physics solver, which gets a new number whenever it would give other worlds.
const SOLVER: &str = "gamehost 1";

/// Where a replay starts.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The start of a run.
    Init { seed: u64, saves: CopyOnWrite<Saves> },
    /// A reload.
    State { world: Value, state: SimState },
}

impl Origin {
    pub fn moment(&self, game: &GameCode, given: Given<'_>) -> Result<(Moment, Outbox), Fault> {
        match self {
            Self::Init { seed, saves } => game.start(*seed, saves.clone(), given),
            Self::State { world, state } => Ok((game.resume(world, state.clone())?, Outbox::new())),
        }
    }

    pub fn tick(&self) -> u64 {
        match self {
            Self::Init { .. } => 0,
            Self::State { state, .. } => state.tick,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Replay {
    /// The main file.
    pub game: PathBuf,
    /// The config keys that can change a world.
    pub config: Value,
    /// The version of gamehost that recorded it.
    pub release: String,
    /// The version of the physics solver.
    pub solver: String,
    pub origin: Origin,
    pub files: BTreeMap<String, u64>,
    /// Steps before this one are run without being shown.
    pub show_from: u64,
    pub events: Vec<(u64, Event)>,
    /// By tick.
    pub checks: BTreeMap<u64, Check>,
    /// The last step to run. In a crash replay, that is the one that fails.
    pub end: u64,
    pub is_cut_short: bool,
    /// A playtest's: a NaN in the world is an error.
    pub refuses_nan: bool,
    /// The alpha at which to draw the last step, because a crash in `draw` may depend on it.
    pub last_alpha: Option<f64>,
}

/// The files that have been read, by hash.
pub(super) fn hashes(assets: &Assets) -> BTreeMap<String, u64> {
    sort::tree(assets.hashes().into_iter().filter_map(|(path, hash)| Some((path, hash?))))
}

/// The hint for a file that is not a replay.
pub fn how_to_record() -> &'static str {
    worded(
        "give a file made by `gamehost run --record`",
        "press F9 in the game to download a replay, and bring that in with \"Add files\"",
    )
}

impl Replay {
    /// A replay of no steps.
    pub fn new(game: &GameCode, origin: Origin) -> Self {
        Self {
            files: hashes(game.assets()),
            ..Self::blank(game.options.location.path(), game.config.rules(), origin)
        }
    }

    fn blank(game: PathBuf, config: Value, origin: Origin) -> Self {
        let (files, checks, end) = (BTreeMap::new(), BTreeMap::new(), origin.tick());
        Self {
            game,
            config,
            release: RELEASE.to_owned(),
            solver: SOLVER.to_owned(),
            origin,
            files,
            show_from: 0,
            events: Vec::new(),
            checks,
            end,
            is_cut_short: false,
            refuses_nan: false,
            last_alpha: None,
        }
    }

    /// A session at the recorded start, with the recorded rules and input, on the game of `options`.
    pub fn begin(&self, options: &LoadOptions) -> Result<(Session, Outbox), Fault> {
        self.begin_with_own_rules(&LoadOptions { rules: self.config.clone(), ..options.clone() })
    }

    /// As `begin`, but the game's `config` counts in full.
    pub fn begin_with_own_rules(&self, options: &LoadOptions) -> Result<(Session, Outbox), Fault> {
        let (game, mut outbox) = GameCode::load(options, options.assets())?;
        let (mut session, started) = Session::start(game, &self.origin)?;
        outbox.extend(started);
        session.schedule(self.events.iter().cloned());
        Ok((session, outbox))
    }

    /// The recorded files whose contents are now different, or gone.
    pub fn changed_files(&self, location: &Location) -> Vec<&str> {
        let hash_now = |path: &str| {
            let bytes = location.source.read(&crate::assets::normalized(path).ok()?).ok()??;
            Some(content_hash(&bytes))
        };
        self.files
            .iter()
            .filter(|(path, hash)| hash_now(path) != Some(**hash))
            .map(|(path, _)| path.as_str())
            .collect()
    }
}
