//! The replay format: JSON, one record a line, so that a file cut short is still good up to its last whole line.
//! `docs/formats.md` describes it.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::assets::{Assets, content_hash};
use crate::config::Config;
use crate::disk;
use crate::fault::Fault;
use crate::game::{Game, Recipe};
use crate::limits::REPLAY_BYTES;
use crate::outbox::Outbox;
use crate::problem::{Problem, Result};
use crate::sim::input::{Actions, Event};
use crate::sim::{Saves, SimState};
use crate::value::{Value, exact};

pub const VERSION: u64 = 1;
const FORMAT: &str = "gamehost-replay";
/// Beyond any real run, and far from overflow.
const LAST_TICK: u64 = 1 << 48;

/// Where a replay starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The start of a run.
    Init { seed: u64, saves: Arc<Saves> },
    /// A reload.
    State { world: Value, state: Box<SimState> },
}

impl Origin {
    pub fn tick(&self) -> u64 {
        match self {
            Self::Init { .. } => 0,
            Self::State { state, .. } => state.tick,
        }
    }
}

/// The first line. It stands alone so that any later version can be told from damage.
#[derive(Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    Start { game: String, config: Value, origin: Origin },
    File { path: String, hash: String },
    ShowFrom { tick: u64 },
    RefuseNan {},
    LastFrame { alpha: f64 },
    Input { tick: u64, event: String },
    Check { tick: u64, hash: String },
    End { tick: u64 },
}

impl Record {
    pub(super) fn input((tick, event): &(u64, Event)) -> Self {
        Self::Input { tick: *tick, event: event.to_string() }
    }

    pub(super) fn check(tick: u64, hash: u64) -> Self {
        Self::Check { tick, hash: format!("{hash:016x}") }
    }

    pub(super) fn file(path: &str, hash: u64) -> Self {
        Self::File { path: path.to_owned(), hash: format!("{hash:016x}") }
    }
}

pub(super) fn to_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

#[derive(Clone, Debug)]
pub struct Replay {
    /// The main file. In the file it is stored from the replay's own folder, so the two can move together.
    pub game: PathBuf,
    /// The config keys that can change a world.
    pub config: Value,
    pub origin: Origin,
    pub files: BTreeMap<String, u64>,
    /// Steps before this one are run without being shown.
    pub show_from: u64,
    pub events: Vec<(u64, Event)>,
    /// The world's fingerprint at some ticks.
    pub checks: BTreeMap<u64, u64>,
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
    pub fn new(game: &Game, origin: Origin) -> Self {
        Self {
            files: hashes(game.assets()),
            ..Self::blank(game.recipe.location.path(), game.config.rules(), origin)
        }
    }

    fn blank(game: PathBuf, config: Value, origin: Origin) -> Self {
        let (files, checks, end) = (BTreeMap::new(), BTreeMap::new(), origin.tick());
        Self {
            game,
            config,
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

    /// Everything but the last line, for a file in `folder`.
    pub(super) fn body(&self, folder: &Path) -> String {
        let game = relative_path(&self.game, folder);
        let mut records =
            vec![Record::Start { game, config: self.config.clone(), origin: self.origin.clone() }];
        records.extend(self.files.iter().map(|(path, hash)| Record::file(path, *hash)));
        records.extend((self.show_from > 0).then_some(Record::ShowFrom { tick: self.show_from }));
        records.extend(self.refuses_nan.then_some(Record::RefuseNan {}));
        records.extend(self.last_alpha.map(|alpha| Record::LastFrame { alpha }));
        let inputs = self.events.iter().map(|event| (event.0, Record::input(event)));
        let mut timed: Vec<_> = inputs
            .chain(self.checks.iter().map(|(tick, hash)| (*tick, Record::check(*tick, *hash))))
            .collect();
        timed.sort_by_key(|(tick, _)| *tick);
        records.extend(timed.into_iter().map(|(_, record)| record));
        to_line(&Signature { format: FORMAT.to_owned(), version: VERSION })
            + &records.iter().map(to_line).collect::<String>()
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        disk::write(
            path,
            (self.body(&real_folder(path)) + &to_line(&Record::End { tick: self.end })).as_bytes(),
        )
    }

    pub fn read(path: &Path) -> Result<Self, Fault> {
        let bytes = disk::read(path, REPLAY_BYTES).map_err(|problem| {
            Fault::in_file(path, None, problem.hint("give a file made by `gamehost run --record`"))
        })?;
        let mut replay =
            Self::parse(&bytes).map_err(|(line, problem)| Fault::in_file(path, Some(line), problem))?;
        replay.game = tidied(&real_folder(path).join(&replay.game));
        Ok(replay)
    }

    /// An error comes with its line.
    pub fn parse(bytes: &[u8]) -> Result<Self, (u32, Problem)> {
        // A kill can cut a file inside a character, which is no reason to refuse the lines before it.
        let whole_lines = &bytes[..bytes.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1)];
        let text = crate::text::decode(bytes).or_else(|_| crate::text::decode(whole_lines));
        let text = text.map_err(|(line, _)| (line, damaged("it is not text")))?;
        let mut lines = (1..).zip(text.split_inclusive('\n')).filter(|(_, line)| !line.trim().is_empty());
        check_signature(lines.next().map_or("", |(_, line)| line)).map_err(|problem| (1, problem))?;
        let mut replay: Option<Self> = None;
        for (number, line) in lines {
            let record = match exact::parse(line.as_bytes()) {
                Ok(record) => record,
                Err(error) if error.is_eof() && !line.ends_with('\n') => break,
                Err(error) => {
                    return Err((
                        number,
                        damaged(error.to_string().split(" at line ").next().unwrap_or_default()),
                    ));
                }
            };
            match (&mut replay, record) {
                (None, Record::Start { game, config, origin }) => {
                    Self::started(game, config, origin).map(|new| replay = Some(new))
                }
                (None, _) => Err(Problem::new("its starting state is missing")),
                (Some(replay), record) => replay.add(record),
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

    fn add(&mut self, record: Record) -> Result<()> {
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
            Record::Check { tick, hash: text } => {
                hash(&text).map(|hash| _ = self.checks.insert(tick, hash)).and(Ok(tick))?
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

    /// A session at the recorded start, with the recorded rules and input, on the game of `recipe`.
    pub fn begin(&self, recipe: &Recipe) -> Result<(Session, Outbox), Fault> {
        self.begin_with_own_rules(&Recipe { rules: self.config.clone(), ..recipe.clone() })
    }

    /// As `begin`, but the game's `config` counts in full.
    pub fn begin_with_own_rules(&self, recipe: &Recipe) -> Result<(Session, Outbox), Fault> {
        let (game, mut outbox) = Game::load(recipe, recipe.assets())?;
        let (mut session, started) = Session::start(game, &self.origin)?;
        outbox.extend(started);
        session.schedule(self.events.iter().cloned());
        Ok((session, outbox))
    }

    /// The recorded files whose contents are now different, or gone.
    pub fn changed_files(&self, recipe: &Recipe) -> Vec<&str> {
        let hash_now = |path: &str| {
            let bytes = recipe.location.source.read(&crate::assets::normalized(path).ok()?).ok()??;
            Some(content_hash(&bytes))
        };
        self.files
            .iter()
            .filter(|(path, hash)| hash_now(path) != Some(**hash))
            .map(|(path, _)| path.as_str())
            .collect()
    }

    /// Fails if the replay has a check at the session's tick, and the world does not match it.
    pub fn check(&self, session: &Session) -> Result<(), Fault> {
        let tick = session.tick();
        if self.refuses_nan {
            session.game().check_for_nan(session.now())?;
        }
        let Some(expected) = self.checks.get(&tick) else { return Ok(()) };
        if session.world()?.fingerprint() == *expected {
            return Ok(());
        }
        let when = match self.checks.range(..tick).next_back() {
            Some((good, _)) => format!("it was the same at tick {good}, and differs at tick {tick}"),
            None => format!("it differs already at tick {tick}"),
        };
        Err(self.mismatch(session, &when))
    }

    pub fn mismatch(&self, session: &Session, when: &str) -> Fault {
        let problem = Problem::new(format!("the world no longer matches the recording: {when}")).hint(
            "`gamehost diff FILE OLD NEW` names the first field that two versions of a game disagree on",
        );
        session.game().blame("", problem)
    }
}

fn damaged(why: &str) -> Problem {
    Problem::new(format!("the replay is damaged: {}", crate::problem::shortened(why, 200)))
        .hint("copy it again, or record a new one")
}

fn check_signature(line: &str) -> Result<()> {
    match serde_json::from_str::<Signature>(line) {
        Ok(Signature { format, version: 1..=VERSION }) if format == FORMAT => Ok(()),
        Ok(Signature { format, version }) if format == FORMAT && version > VERSION => Err(Problem::new(format!(
            "the replay is from a newer gamehost: its format is version {version}, and this one reads up to {VERSION}"
        ))
        .hint("update gamehost")),
        _ => Err(Problem::new("this is not a replay, or its first line is damaged").hint("give a file made by `gamehost run --record`")),
    }
}

/// The folder of `path` with symlinks resolved, so that `..` from it means what it says.
pub(super) fn real_folder(path: &Path) -> PathBuf {
    let folder = disk::folder_of(path);
    folder
        .canonicalize()
        .or_else(|_| std::path::absolute(folder).map(|folder| tidied(&folder)))
        .unwrap_or_default()
}

fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
        tidy
    })
}

/// `file` as seen from `folder`, with `/` on every system. On another drive it stays absolute.
fn relative_path(file: &Path, folder: &Path) -> String {
    let file = real_folder(file).join(file.file_name().unwrap_or_default());
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into_owned();
    }
    let ups = folder.components().skip(shared).map(|_| "..".into());
    ups.chain(file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
