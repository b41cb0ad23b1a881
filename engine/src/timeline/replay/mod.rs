//! A recording of a run, and playing it again.

mod check;
mod format;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Session;
use crate::assets::{Assets, content_hash};
use crate::base::fault::Fault;
use crate::base::math::Maths;
use crate::base::problem::{Problem, Result, quoted};
use crate::game::outbox::Outbox;
use crate::game::{GameCode, LoadOptions, Location};
use crate::sim::input::Event;
use crate::sim::physics::SOLVER;
use crate::sim::{CopyOnWrite, Saves, SimState};
use crate::value::Value;

pub use check::Check;
pub(super) use format::{Record, to_line};

/// Where a replay starts.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The start of a run.
    Init { seed: u64, saves: CopyOnWrite<Saves> },
    /// A reload.
    State { world: Value, state: SimState },
}

impl Origin {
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
    pub maths: Maths,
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
    assets.hashes().into_iter().filter_map(|(path, hash)| Some((path, hash?))).collect()
}

impl Replay {
    /// A replay of no steps.
    pub fn new(game: &GameCode, origin: Origin) -> Self {
        Self {
            files: hashes(game.assets()),
            ..Self::blank(game.options.location.path(), game.config.rules(), game.options.maths, origin)
        }
    }

    fn blank(game: PathBuf, config: Value, maths: Maths, origin: Origin) -> Self {
        let (files, checks, end) = (BTreeMap::new(), BTreeMap::new(), origin.tick());
        Self {
            game,
            config,
            maths,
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
        let (game, mut outbox) =
            GameCode::load(&LoadOptions { maths: self.maths, ..options.clone() }, options.assets())?;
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

    /// Fails if the replay has a check at the session's tick, and the game does not match it.
    pub fn check(&self, session: &Session) -> Result<(), Fault> {
        let tick = session.tick();
        if self.refuses_nan {
            session.game().check_for_nan(session.now())?;
        }
        let Some(expected) = self.checks.get(&tick) else { return Ok(()) };
        let Some(part) = expected.differing_part(session)? else { return Ok(()) };
        let when = match self.checks.range(..tick).next_back() {
            Some((good, _)) => format!("it was the same at tick {good}, and differs at tick {tick}"),
            None => format!("it differs already at tick {tick}"),
        };
        if part == check::WORLD {
            return Err(self.mismatch(session, &when));
        }
        let problem = Problem::new(format!(
            "the game's state no longer matches the recording, in {}: {when}",
            quoted(part)
        ))
        .hint("the world is still the same; look at the calls that change that part, or record it again");
        Err(session.game().blame("", problem))
    }

    pub fn mismatch(&self, session: &Session, when: &str) -> Fault {
        let problem = Problem::new(format!("the world no longer matches the recording: {when}")).hint(
            "`gamehost diff FILE OLD NEW` names the first field that two versions of a game disagree on",
        );
        if self.solver == SOLVER || session.now().sim.physics.0.is_empty() {
            return session.game().blame("", problem);
        }
        let hint = format!(
            "its physics was recorded with {}, and this gamehost has {SOLVER}. Play it with the release that recorded it",
            quoted(&self.solver)
        );
        session.game().blame("", problem.hint(hint))
    }
}
