//! The replay format: JSON, one record a line, so that a file cut short is still good up to its last whole line.
//! `docs/formats.md` describes it.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Check, Origin, Replay};
use crate::base::problem::{Problem, Result};
use crate::base::sort;
use crate::game::config::Config;
use crate::sim::input::{Actions, Event};
use crate::sim::{self, Saves, SimState, StateV1};
use crate::value::{Value, exact};

const VERSION: u64 = 3;
const FORMAT: &str = "gamehost-replay";
/// Beyond any real run, and far from overflow.
const LAST_TICK: u64 = 1 << 48;

/// The first line. It stands alone so that any later version can be told from damage.
#[derive(Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record<State = sim::State> {
    Start {
        game: String,
        config: Value,
        /// Since version 3.
        release: Option<String>,
        /// Version 2's way to tell the release.
        #[serde(skip_serializing)]
        maths: Option<String>,
        solver: Option<String>,
        origin: StoredOrigin<State>,
    },
    File {
        path: String,
        hash: String,
    },
    ShowFrom {
        tick: u64,
    },
    RefuseNan {},
    LastFrame {
        alpha: f64,
    },
    Input {
        tick: u64,
        event: String,
    },
    Check {
        tick: u64,
        hash: String,
        state: Option<BTreeMap<String, String>>,
    },
    End {
        tick: u64,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredOrigin<State> {
    Init { seed: u64, saves: Saves },
    State { world: Value, state: Box<State> },
}

impl<State: Into<sim::State>> StoredOrigin<State> {
    fn restore(self) -> Result<Origin> {
        Ok(match self {
            Self::Init { seed, saves } => Origin::Init { seed, saves: saves.into() },
            Self::State { world, state } => {
                Origin::State { world, state: SimState::restore((*state).into())? }
            }
        })
    }
}

impl Origin {
    fn store(&self) -> StoredOrigin<sim::State> {
        match self {
            Self::Init { seed, saves } => StoredOrigin::Init { seed: *seed, saves: Saves::clone(saves) },
            Self::State { world, state } => {
                StoredOrigin::State { world: world.clone(), state: Box::new(state.store()) }
            }
        }
    }
}

impl Record {
    pub fn input((tick, event): &(u64, Event)) -> Self {
        Self::Input { tick: *tick, event: event.to_string() }
    }

    pub fn check(tick: u64, check: &Check) -> Self {
        let parts = check.state.iter().map(|(part, hash)| (part.clone(), hex(*hash)));
        Self::Check { tick, hash: hex(check.world), state: Some(sort::tree(parts)) }
    }

    pub fn file(path: &str, hash: u64) -> Self {
        Self::File { path: path.to_owned(), hash: hex(hash) }
    }
}

impl<State> Record<State> {
    /// It must have the fields of this version, and those of no other.
    fn check_version(&self, version: u64) -> Result<()> {
        let field = |name: &str, has: bool, should: bool| {
            if has == should {
                return Ok(());
            }
            let verb = if has { "has" } else { "lacks" };
            Err(Problem::new(format!("this record is not of version {version}: it {verb} `{name}`")))
        };
        match self {
            Self::Start { release, maths, .. } => {
                field("release", release.is_some(), version > 2)?;
                field("maths", maths.is_some(), version == 2)
            }
            Self::Check { state, .. } => field("state", state.is_some(), version > 1),
            _ => Ok(()),
        }
    }
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

pub fn to_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

impl Replay {
    /// Everything but the last line, in a file that knows its game as `game`.
    pub fn body(&self, game: String) -> String {
        let mut records = vec![Record::Start {
            game,
            config: self.config.clone(),
            release: Some(self.release.clone()),
            maths: None,
            solver: Some(self.solver.clone()),
            origin: self.origin.store(),
        }];
        records.extend(self.files.iter().map(|(path, hash)| Record::file(path, *hash)));
        records.extend((self.show_from > 0).then_some(Record::ShowFrom { tick: self.show_from }));
        records.extend(self.refuses_nan.then_some(Record::RefuseNan {}));
        records.extend(self.last_alpha.map(|alpha| Record::LastFrame { alpha }));
        let inputs = self.events.iter().map(|event| (event.0, Record::input(event)));
        let mut timed: Vec<_> = inputs
            .chain(self.checks.iter().map(|(tick, check)| (*tick, Record::check(*tick, check))))
            .collect();
        sort::by_key(&mut timed, |(tick, _)| *tick);
        records.extend(timed.into_iter().map(|(_, record)| record));
        to_line(&Signature { format: FORMAT.to_owned(), version: VERSION })
            + &records.iter().map(to_line).collect::<String>()
    }

    pub fn text(&self, game: String) -> String {
        let end: Record = Record::End { tick: self.end };
        self.body(game) + &to_line(&end)
    }

    /// An error comes with its line.
    pub fn parse(bytes: &[u8]) -> Result<Self, (u32, Problem)> {
        // A kill can cut a file inside a character, which is no reason to refuse the lines before it.
        let whole_lines = &bytes[..bytes.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1)];
        let text = crate::base::text::decode(bytes).or_else(|_| crate::base::text::decode(whole_lines));
        let text = text.map_err(|(line, problem)| (line, damaged(&problem.message)))?;
        let mut lines = (1..).zip(text.split_inclusive('\n')).filter(|(_, line)| !line.trim().is_empty());
        let version =
            read_signature(lines.next().map_or("", |(_, line)| line)).map_err(|problem| (1, problem))?;
        match version {
            1 => Self::from_records::<StateV1>(lines, version),
            _ => Self::from_records::<sim::State>(lines, version),
        }
    }

    fn from_records<'a, State: DeserializeOwned + Into<sim::State>>(
        lines: impl Iterator<Item = (u32, &'a str)>,
        version: u64,
    ) -> Result<Self, (u32, Problem)> {
        let mut replay: Option<Self> = None;
        for (number, line) in lines {
            let record: Record<State> = match exact::parse(line.as_bytes()) {
                Ok(record) => record,
                Err(error) if error.is_eof() && !line.ends_with('\n') => break,
                Err(error) => {
                    return Err((
                        number,
                        damaged(error.to_string().split(" at line ").next().unwrap_or_default()),
                    ));
                }
            };
            record.check_version(version).map_err(|problem| (number, damaged(&problem.message)))?;
            match (&mut replay, record) {
                (None, Record::Start { game, config, release, maths, solver, origin }) => {
                    let release = release.unwrap_or_else(|| earlier_release(maths.as_deref()).to_owned());
                    let started = origin.restore().and_then(|origin| Self::started(game, config, origin));
                    started.map(|new| {
                        replay = Some(Self { release, solver: solver.unwrap_or(new.solver), ..new })
                    })
                }
                (None, _) => Err(Problem::new("its starting state is missing")),
                (Some(replay), record) => replay.add(record, version),
            }
            .map_err(|problem| (number, damaged(&problem.message)))?;
        }
        replay.ok_or_else(|| (2, damaged("its starting state is missing")))
    }

    fn started(game: String, config: Value, origin: Origin) -> Result<Self> {
        Config::new("").apply(config.as_arg())?;
        if let Origin::State { state, .. } = &origin
            && (state.tick > LAST_TICK || !state.clock.is_valid())
        {
            return Err(Problem::new("its clock is impossible"));
        }
        Ok(Self { is_cut_short: true, ..Self::blank(game.into(), config, origin) })
    }

    fn add<State>(&mut self, record: Record<State>, version: u64) -> Result<()> {
        let hash =
            |text: &str| u64::from_str_radix(text, 16).map_err(|_| Problem::new("a hash is malformed"));
        let reached = match record {
            _ if !self.is_cut_short => return Err(Problem::new("it goes on after its end")),
            Record::Start { .. } => return Err(Problem::new("it starts twice")),
            Record::File { path, hash: text } => {
                return hash(&text).map(|hash| _ = self.files.insert(path, hash));
            }
            Record::ShowFrom { tick } => {
                self.show_from = tick;
                return Ok(());
            }
            Record::RefuseNan {} => {
                self.refuses_nan = true;
                return Ok(());
            }
            Record::LastFrame { alpha } => {
                self.last_alpha = Some(alpha.clamp(0.0, 1.0));
                return Ok(());
            }
            Record::Input { tick, event } => {
                self.events
                    .extend(Event::parse(&event, &Actions::new())?.into_iter().map(|event| (tick, event)));
                tick
            }
            Record::Check { tick, hash: world, state } => {
                let part = |(name, text): (String, String)| Ok((name, hash(&text)?));
                let state = sort::tree(state.into_iter().flatten().map(part).collect::<Result<Vec<_>>>()?);
                self.checks.insert(tick, migrated(Check::of_hashes(hash(&world)?, state), version));
                tick
            }
            Record::End { tick } => {
                self.is_cut_short = false;
                tick
            }
        };
        if !(self.end..=LAST_TICK).contains(&reached) {
            return Err(Problem::new("its ticks are out of order"));
        }
        self.end = reached;
        Ok(())
    }
}

fn earlier_release(maths: Option<&str>) -> &'static str {
    // 0.2.0 imitated 0.1.0 while it played one of its replays, and called that `system`.
    if maths == Some("correctly_rounded") { "0.2.0" } else { "0.1.0" }
}

fn migrated(mut check: Check, version: u64) -> Check {
    if version == 1 {
        check.fingerprint = Value::version_1_fingerprint;
    }
    // The solver was once a part of the state. What it remembers is now in the world.
    check.state.remove("physics");
    check
}

fn damaged(why: &str) -> Problem {
    Problem::new(format!("the replay is damaged: {}", crate::base::problem::shortened(why, 200)))
        .hint("copy it again, or record a new one")
}

/// Gives the version.
fn read_signature(line: &str) -> Result<u64> {
    match serde_json::from_str::<Signature>(line) {
        Ok(Signature { format, version: version @ 1..=VERSION }) if format == FORMAT => Ok(version),
        Ok(Signature { format, version }) if format == FORMAT && version > VERSION => Err(Problem::new(format!(
            "the replay is from a newer gamehost: its format is version {version}, and this one reads up to {VERSION}"
        ))
        .hint("update gamehost")),
        _ => Err(Problem::new("this is not a replay, or its first line is damaged").hint(super::how_to_record())),
    }
}
