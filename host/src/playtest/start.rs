//! Where a playtest's runs begin.

use std::path::Path;
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::{GameCode, LoadOptions};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;

use super::player::Gesture;
use crate::replay_files;
use crate::seats::Holdings;
use crate::system::System;

pub(super) struct Start {
    pub game: Rc<GameCode>,
    /// The end of a recording, which is played once rather than before each run.
    recorded: Option<Origin>,
    /// They let go of what was held there.
    releases: Vec<Event>,
}

impl Start {
    pub fn new(options: &LoadOptions, from: Option<(&dyn System, &Path)>) -> Result<Self, Fault> {
        let Some((system, path)) = from else {
            return Ok(Self {
                game: GameCode::load(options, options.assets())?.0,
                recorded: None,
                releases: Vec::new(),
            });
        };
        let replay = replay_files::read(system, path)?;
        let (mut session, _) = replay.begin(options)?;
        if let Err(fault) = session.seek(replay.end) {
            // A crash replay ends with the step that fails.
            fault.step.filter(|tick| *tick == replay.end).ok_or(fault)?;
            session.seek(replay.end - 1)?;
        }
        let state = session.now().sim.clone();
        if state.run.stopped {
            let problem = Problem::new(format!(
                "the game has stopped by tick {}, so there is nothing left to play",
                state.tick
            ));
            return Err(Fault::in_file(
                path,
                None,
                problem.hint("give a recording that ends while the game goes on"),
            ));
        }
        let held = Holdings::of(&state);
        let releases = held.events_to_match(&held.idle());
        Ok(Self {
            recorded: Some(Origin::State {
                world: session.game().stored(&session.now().world, &state)?,
                state,
            }),
            game: session.game().clone(),
            releases,
        })
    }

    pub fn origin(&self, seed: u64) -> Origin {
        self.recorded.clone().unwrap_or(Origin::Init { seed, saves: CopyOnWrite::default() })
    }

    /// In a fresh VM, as a replay has.
    pub fn session(&self, seed: u64) -> Result<Session, Fault> {
        let (game, _) = GameCode::load(&self.game.options, self.game.assets().clone())?;
        Ok(Session::start(game, &self.origin(seed))?.0)
    }

    pub fn tick(&self) -> u64 {
        self.recorded.as_ref().map_or(0, Origin::tick)
    }

    /// Those of the first `steps`, in order, with the game's own ticks.
    pub fn events(&self, gestures: &[Gesture], steps: u64) -> Vec<(u64, Event)> {
        let all = self
            .releases
            .iter()
            .map(|event| (1, event.clone()))
            .chain(gestures.iter().flat_map(Gesture::events));
        let mut events: Vec<_> =
            all.filter(|(step, _)| *step <= steps).map(|(step, event)| (self.tick() + step, event)).collect();
        events.sort_by_key(|(tick, _)| *tick);
        events
    }
}
