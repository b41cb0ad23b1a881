//! What can be asked of a run. `--control`, a page, the console and the development keys all come through here.

use std::path::PathBuf;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::online::Hold;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::series::is_true;
use gamehost_engine::timeline::{Session, check_step_count};
use gamehost_engine::value::{Path, Value};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::Run;
use super::questions::{Question, WorldPlace};
use crate::capture::{png, write_png};
use crate::findings::Finding;

/// The steps that `until` waits for, unless `ticks` says.
const STEPS_UNTIL: u64 = 36_000;

/// `docs/command-line.md` describes each.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    State {},
    Pause {},
    Resume {},
    Reload {
        if_changed: Option<bool>,
    },
    Quit {},
    Step {
        ticks: Option<u64>,
        until: Option<String>,
        stay: Option<bool>,
    },
    Seek {
        tick: Option<u64>,
        seconds: Option<f64>,
    },
    Input {
        event: String,
    },
    Set {
        #[serde(deserialize_with = "path")]
        path: Path,
        #[serde(default, deserialize_with = "value")]
        value: Value,
    },
    Capture {
        path: Option<PathBuf>,
    },
    Eval {
        code: String,
    },
    Why {
        path: WorldPlace,
        tick: Option<u64>,
    },
    History {
        expression: String,
        from: Option<u64>,
        to: Option<u64>,
    },
    When {
        expression: String,
    },
    Pick {
        x: f64,
        y: f64,
    },
}

impl From<Question> for Command {
    fn from(question: Question) -> Self {
        match question {
            Question::Why { path, tick } => Self::Why { path, tick },
            Question::History { expression, from, to } => Self::History { expression, from, to },
            Question::When { expression } => Self::When { expression },
            Question::Pick { x, y } => Self::Pick { x, y },
        }
    }
}

impl Command {
    pub const NAMES: [&str; 15] = [
        "state", "pause", "resume", "reload", "quit", "step", "seek", "input", "set", "capture", "eval",
        "why", "history", "when", "pick",
    ];
}

fn value<'de, D: Deserializer<'de>>(json: D) -> Result<Value, D::Error> {
    Ok(Value::from_json(&serde_json::Value::deserialize(json)?).without_stand_ins())
}

fn path<'de, D: Deserializer<'de>>(json: D) -> Result<Path, D::Error> {
    Path::read(value(json)?.as_arg()).map_err(|problem| D::Error::custom(problem.message))
}

pub enum Answer {
    Done,
    /// The run is over, or has been told to be.
    Ended,
    Value(Value),
    Png(Vec<u8>),
    Found(Finding),
}

impl Run {
    /// A fault that `is_usage` is the asker's. Any other is the game's, or an expression's.
    pub fn perform(&mut self, command: Command) -> Result<Answer, Fault> {
        if let Command::Pause {} | Command::Seek { .. } | Command::Set { .. } = command {
            self.check_not_guest()?;
        }
        match command {
            Command::State {} => _ = self.started()?,
            Command::Pause {} => {
                self.status.set_paused(true);
                if self.is_online() {
                    self.settle_room(Hold::Paused);
                }
            }
            Command::Resume {} => {
                self.started()?;
                self.clear_failure();
                self.status.set_paused(false);
            }
            Command::Reload { if_changed: Some(true) } if !self.has_changed_files() => {
                self.refused_reload.clone().map_or(Ok(()), Err)?
            }
            Command::Reload { .. } => self.reload()?,
            Command::Quit {} => return Ok(Answer::Ended),
            Command::Step { ticks, until, stay } => {
                return self.step_until(ticks, until.as_deref(), stay == Some(true));
            }
            Command::Seek { tick, seconds } => self.seek_and_pause(tick, seconds)?,
            Command::Input { event } => {
                let events = self.started()?.read_event(&event).map_err(Fault::usage)?;
                self.give(events)?;
            }
            Command::Set { path, value } => {
                let session = self.started()?;
                let event = session.game().assignment(session.now(), path, value).map_err(Fault::usage)?;
                self.give([event])?;
            }
            Command::Capture { path } => return self.capture(path),
            Command::Eval { code } => return self.eval(&code).map(Answer::Value),
            Command::Why { path, tick } => return self.ask(Question::Why { path, tick }).map(Answer::Found),
            Command::History { expression, from, to } => {
                return self.ask(Question::History { expression, from, to }).map(Answer::Found);
            }
            Command::When { expression } => {
                return self.ask(Question::When { expression }).map(Answer::Found);
            }
            Command::Pick { x, y } => return self.ask(Question::Pick { x, y }).map(Answer::Found),
        }
        Ok(Answer::Done)
    }

    pub(super) fn started(&mut self) -> Result<&mut Session, Fault> {
        let not_started = || Fault::usage(Problem::new("the game has not started"));
        self.session.as_mut().ok_or_else(|| self.status.fault().cloned().unwrap_or_else(not_started))
    }

    /// Input for the next step, which takes over from any replay.
    fn give(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), Fault> {
        let was_replaying = self.playback.take().is_some();
        let session = self.started()?;
        if was_replaying {
            session.drop_scheduled_input();
        }
        events.into_iter().try_for_each(|event| self.input(event)).map_err(Fault::usage)
    }

    fn eval(&mut self, code: &str) -> Result<Value, Fault> {
        let session = self.started()?;
        let (value, outbox) = session.game().eval(session.now(), code).map_err(Fault::failure)?;
        self.deliver(outbox);
        Ok(value)
    }

    fn capture(&mut self, path: Option<PathBuf>) -> Result<Answer, Fault> {
        path.iter().try_for_each(|path| self.check_output(path)).map_err(Fault::usage)?;
        let (system, session) = (self.system, self.started()?);
        let picture = session.game().picture(session.now())?;
        match path {
            Some(path) => write_png(system, &path, &picture).map(|()| Answer::Done),
            None => png(&picture).map(Answer::Png),
        }
        .map_err(Fault::usage)
    }

    fn step_until(&mut self, ticks: Option<u64>, until: Option<&str>, stays: bool) -> Result<Answer, Fault> {
        let ticks = ticks.unwrap_or(if until.is_some() { STEPS_UNTIL } else { 1 });
        check_step_count(ticks).map_err(Fault::usage)?;
        self.started()?;
        self.clear_failure();
        // `is_over` looks at the game's own end only while it is running.
        let was_paused = self.status.is_paused();
        self.status.set_paused(false);
        let mut has_arrived = Ok(false);
        for _ in 0..ticks {
            let dt = 1.0 / self.started()?.now().sim.clock.rate();
            if self.is_over() || self.status.fault().is_some() || !matches!(has_arrived, Ok(false)) {
                break;
            }
            self.step(dt);
            self.pass_on_messages();
            if self.status.fault().is_none() {
                self.draw(0.0, 1.0, true);
            }
            if let Some(code) = until {
                has_arrived = self.eval(code).map(|value| is_true(&value));
            }
        }
        let has_ended = self.is_over();
        self.status.set_paused(was_paused || self.status.fault().is_some() || (has_ended && stays));
        self.check_running().and(has_arrived)?;
        // Once paused, it is over only for a reason that `stay` cannot help.
        let is_over = if stays { self.is_over() } else { has_ended };
        Ok(if is_over { Answer::Ended } else { Answer::Done })
    }

    fn seek_and_pause(&mut self, tick: Option<u64>, seconds: Option<f64>) -> Result<(), Fault> {
        match (tick, seconds) {
            (Some(tick), None) => self.started()?.seek(tick)?,
            (None, Some(seconds @ 0.0..)) => self.started()?.seek_seconds(seconds)?,
            _ => {
                let problem = Problem::new("`seek` takes either `tick` or `seconds`, of 0 or more");
                return Err(Fault::usage(problem.hint(r#"send "params":{"tick":60}"#)));
            }
        }
        self.status.set_paused(true);
        self.clear_failure();
        self.draw(0.0, 1.0, false);
        self.check_running()
    }

    fn check_running(&self) -> Result<(), Fault> {
        self.status.fault().cloned().map_or(Ok(()), Err)
    }
}
