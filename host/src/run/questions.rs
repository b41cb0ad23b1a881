//! Asking about a run's past. No question moves the run, or changes a world.

use std::rc::Rc;

use gamehost_engine::base::extras;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::probe::Probe;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::past::{Episode, Past, probe_start};
use gamehost_engine::timeline::replay::Origin;
use gamehost_engine::value::{Path, Value};
use serde::Deserialize;

use super::Run;
use crate::findings::{Finding, Found};

/// A place in the world.
#[derive(Deserialize)]
#[serde(from = "serde_json::Value")]
pub enum WorldPlace {
    /// As in the console.
    Written(String),
    /// As for `set`.
    Keys(Value),
}

impl From<serde_json::Value> for WorldPlace {
    fn from(json: serde_json::Value) -> Self {
        json.as_str()
            .map_or_else(|| Self::Keys(Value::from_json(&json)), |text| Self::Written(text.to_owned()))
    }
}

pub enum Question {
    Why { path: WorldPlace, tick: Option<u64> },
    History { expression: String, from: Option<u64>, to: Option<u64> },
    When { expression: String },
    Pick { x: f64, y: f64 },
}

impl Question {
    /// For a console's line such as `why world.score`, which no expression is.
    pub fn parse(line: &str) -> Option<Self> {
        Some(match first_word(line)? {
            ("why", path) => Self::Why { path: WorldPlace::Written(path.to_owned()), tick: None },
            ("history", expression) => {
                Self::History { expression: expression.to_owned(), from: None, to: None }
            }
            ("when", expression) => Self::When { expression: expression.to_owned() },
            _ => return None,
        })
    }
}

/// With the rest of the line, unless the two together may be an expression.
pub fn first_word(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = line.trim().split_once(' ').map(|(word, rest)| (word, rest.trim_start()))?;
    let is_operand = rest.starts_with(|first: char| first.is_alphanumeric() || "#_".contains(first));
    (is_operand && !["and ", "or ", "in "].iter().any(|operator| rest.starts_with(operator)))
        .then_some((word, rest))
}

impl Run {
    pub(super) fn ask(&mut self, question: Question) -> Result<Finding, Fault> {
        if !extras::are_linked() {
            return Err(Fault::usage(extras::missing().hint("ask on the desktop, or in the playground")));
        }
        let replay_end = self.playback.as_ref().map_or(0, |replay| replay.end);
        let session = &*self.started()?;
        let (first, last) = (*session.recorded().start(), replay_end.max(*session.recorded().end()));
        let found = match question {
            Question::Why { path, tick } => {
                let tick = tick.unwrap_or(session.tick());
                let path = read_place(session, &path, tick)?;
                let why = session.why(&path, tick)?;
                Found::Why(path, why.into())
            }
            Question::History { expression, from, to } => {
                let from = from.unwrap_or(first);
                Found::History(session.series(&expression, from..=to.unwrap_or(last.max(from)))?)
            }
            Question::When { expression } => Found::When(session.when(&expression, last)?),
            Question::Pick { x, y } => {
                let point = Past::default().drawable(session, session.tick());
                let (game, moment) =
                    point.as_ref().map_or((session.game(), session.now()), |it| (&it.game, &it.moment));
                Found::Pick(game.pick(moment, x, y)?)
            }
        };
        let game = match &found {
            Found::Why(_, why) => session.game_of(why),
            _ => session.game(),
        };
        Ok(Finding { files: game.assets().clone(), first_index: game.language().first_index, found })
    }

    /// Goes to `tick` with no drawing and no effects, or as near as the game gets. An error on the way is only reported,
    /// and so is a replay that no longer matches, since either may be what is being asked about.
    pub fn hurry_to(&mut self, tick: u64) -> Result<(), Fault> {
        let (mut playback, log) = (self.playback.take(), self.log.clone());
        let checks = playback.iter().flat_map(|replay| replay.checks.keys().copied());
        let stops: Vec<_> = checks.filter(|check| *check < tick).chain([tick]).collect();
        self.fatal.take().inspect(|fault| log.say(fault));
        let session = self.started()?;
        for stop in stops {
            if let Err(fault) = session.seek(stop) {
                let last_good = fault.step.ok_or_else(|| fault.clone())? - 1;
                session.seek(last_good)?;
                log.say(&format_args!(
                    "{}\nSo this goes only as far as tick {last_good}.",
                    session.explain(fault)
                ));
                break;
            }
            if let Some(Err(fault) | Ok(Some(fault))) = playback.as_ref().map(|replay| replay.check(session))
            {
                log.say(&fault);
                playback = None;
            }
        }
        self.cancel().check()
    }

    /// As `Past::probe`, also for the start of a game that has failed in it.
    pub fn probe(
        &self,
        past: &mut Past,
        episode: Episode,
        probe: &Rc<Probe>,
    ) -> Result<Result<(), Fault>, Fault> {
        if let Some(session) = &self.session {
            return past.probe(session, episode, probe);
        }
        let own = || Origin::Init {
            seed: self.options.seed.unwrap_or(0),
            saves: self.options.saves.clone().into(),
        };
        let origin = self.options.replay.as_ref().map_or_else(own, |replay| replay.origin.clone());
        Ok(probe_start(&self.load_options, &self.attempted, &origin, probe))
    }
}

fn read_place(session: &Session, place: &WorldPlace, tick: u64) -> Result<Path, Fault> {
    match place {
        WorldPlace::Written(text) => {
            let point = Past::default().point(session, tick)?;
            point.game.read_path(&point.moment, text)
        }
        WorldPlace::Keys(keys) => Path::read(keys.as_arg()),
    }
    .map_err(Fault::usage)
}
