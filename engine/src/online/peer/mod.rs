//! One machine in a room. It keeps a session at the last tick that is confirmed, and predicts the rest of the way to the
//! present. So the session's history, and any recording of it, are those of an ordinary run.

mod connection;
mod effects;
mod hosting;
mod inbox;
mod input;
mod prediction;
mod present;
mod sounds;
mod status;
mod timing;
mod witness;
mod worlds;

use std::collections::VecDeque;
use std::sync::Arc;

use connection::{Arrival, Connection};
use input::{EVENT_BYTES, Input};
use sounds::Sounds;
use timing::Timing;
use witness::Witness;
use worlds::Files;

use super::packed::size_of_event;
use super::protocol::{Generation, Hello, Hold, RELEASE, ToRelay, sane_pace};
use super::refusal::Refusal;
use super::seats::Seats;
use crate::base::fault::Fault;
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::game::outbox::Outbox;
use crate::game::{Languages, LoadOptions};
use crate::sim::input::Event;
use crate::sim::{CopyOnWrite, Saves};
use crate::timeline::{Mark, Session};

pub use connection::Dial;
pub use prediction::Prediction;
pub use status::Statistics;
pub use timing::PING_SECONDS;
pub use worlds::ListFiles;

pub struct PeerOptions {
    /// A secret of this machine's, by which it gets its seats back.
    pub token: u128,
    pub name: Option<Arc<str>>,
    /// It takes no seat.
    pub watches: bool,
    /// How a guest loads the room's game. Its location counts only with `has_own_copy`.
    pub load: LoadOptions,
    pub languages: Languages,
    /// The guest's game is installed, and joins only a room that has the same files.
    pub has_own_copy: bool,
    /// Makes it the host, whose session is the room's first world.
    pub files: Option<ListFiles>,
    /// The host's: step 1 waits for this many players.
    pub awaited: u8,
    /// No tick after it is run.
    pub last_tick: Option<u64>,
}

/// Where a machine keeps its session. A guest that downloads its game has none at first.
pub trait Slot {
    fn get(&mut self) -> Option<&mut Session>;

    fn put(&mut self, session: Session) -> &mut Session;
}

impl Slot for Session {
    fn get(&mut self) -> Option<&mut Session> {
        Some(self)
    }

    fn put(&mut self, session: Session) -> &mut Session {
        *self = session;
        self
    }
}

impl Slot for Option<Session> {
    fn get(&mut self) -> Option<&mut Session> {
        self.as_mut()
    }

    fn put(&mut self, session: Session) -> &mut Session {
        self.insert(session)
    }
}

/// What `Peer::next` has done.
pub enum News {
    /// The session has taken a confirmed step. These are its effects that are for this machine, and yet to happen.
    Stepped(Outbox),
    /// The session is another.
    World { outbox: Outbox, is_new_code: bool },
    /// A confirmed step has failed, or the room's game does not load here. The room's next world mends that.
    Failed(Fault),
    /// Two machines have different worlds. The session is still as this one played it.
    Parted,
    /// Where they first differed.
    Difference(Fault),
    /// For the player.
    Notice(String),
    /// The room is over for this machine.
    Ended(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Connecting,
    Welcomed,
    /// It has asked for a world.
    Awaiting,
    /// It has offered one.
    Starting,
    Playing,
    /// A guest whose step failed, since then.
    Stuck(f64),
    Ended,
}

pub struct Peer {
    options: PeerOptions,
    connection: Connection,
    stage: Stage,
    /// What has come and must wait its turn, and the ticks among that.
    inbox: VecDeque<Arrival>,
    backlog: u64,
    generation: Generation,
    timing: Timing,
    input: Input,
    flushed_at: f64,
    prediction: Prediction,
    sounds: Sounds,
    witness: Witness,
    files: Files,
    has_players: bool,
    seats: Seats,
    /// Until the tick in which they changed has run.
    former_seats: Seats,
    round_trips: Vec<(u8, u16)>,
    /// Where the room left the session. Nothing if the room must be given it.
    mark: Option<Mark>,
    /// The host's, as they were then.
    hosts_saves: CopyOnWrite<Saves>,
    told_pace: f64,
    wanted_hold: Option<Hold>,
    told_hold: Option<Hold>,
    wants_step: bool,
    started_at: f64,
    statistics: Statistics,
}

/// In ticks a second of real time.
fn pace_of(session: &Session) -> f64 {
    let clock = &session.now().sim.clock;
    sane_pace(clock.rate() * clock.scale)
}

impl Peer {
    pub fn new(dial: Dial, options: PeerOptions) -> Self {
        let hello =
            Hello { opens: options.files.is_some(), release: RELEASE.to_owned(), token: options.token };
        let mut input = Input::default();
        if !options.watches {
            input.give(Event::Join(1, options.name.clone()));
        }
        Self {
            options,
            connection: Connection::new(dial, hello),
            stage: Stage::Connecting,
            inbox: VecDeque::new(),
            backlog: 0,
            generation: 0,
            timing: Timing::default(),
            input,
            flushed_at: f64::NEG_INFINITY,
            prediction: Prediction::default(),
            sounds: Sounds::default(),
            witness: Witness::default(),
            files: Files::default(),
            has_players: false,
            seats: Seats::default(),
            former_seats: Seats::default(),
            round_trips: Vec::new(),
            mark: None,
            hosts_saves: CopyOnWrite::default(),
            told_pace: 0.0,
            wanted_hold: None,
            told_hold: None,
            wants_step: false,
            started_at: f64::NEG_INFINITY,
            statistics: Statistics::default(),
        }
    }

    /// Refuses what the room would.
    pub fn check(&self, event: &Event) -> Result<()> {
        match event {
            Event::Set(..) | Event::Restart if !self.is_host() => {
                Err(Problem::new(Refusal::HostOnly.to_string()))
            }
            Event::Dt(_) | Event::Rebuild => Err(Problem::new(format!("a room takes no `{event}`"))
                .hint("leave it out: online, every step has the length that `config.tick_rate` gives")),
            _ if size_of_event(event) > EVENT_BYTES => Err(limits::exceeded(
                "the size of one event online",
                format_args!("{} KiB", EVENT_BYTES / 1024),
            )),
            _ => Ok(()),
        }
    }

    /// An event of this machine's, with its own numbers for its players, to count as soon as it can.
    pub fn give(&mut self, event: Event) -> Result<()> {
        self.check(&event)?;
        if !self.options.watches {
            self.input.give(event);
        }
        Ok(())
    }

    /// As `give`, for an event from a real device.
    pub fn give_from_device(&mut self, event: Event) {
        if !self.options.watches && self.check(&event).is_ok() {
            self.input.give_from_device(event);
        }
    }

    /// Events for the room's ticks. They are sent well ahead, so that they count at just those.
    pub fn schedule(&mut self, events: Vec<(u64, Event)>) -> Result<()> {
        events.iter().try_for_each(|(_, event)| self.check(event))?;
        if !self.options.watches {
            self.input.schedule(events);
        }
        Ok(())
    }

    /// A guest's own, for its players to bring. If they are too large, they bring none, and none is written.
    pub fn set_saves(&mut self, saves: Saves) -> Result<()> {
        let saves = Arc::new(saves);
        self.check(&Event::Saves(saves.clone())).inspect_err(|_| self.input.saves = None)?;
        self.input.set_saves(saves);
        Ok(())
    }

    /// Blocks until something may have come, or for `seconds`. It says whether it could.
    pub fn wait(&mut self, seconds: f64) -> bool {
        self.backlog > 0 && self.stage == Stage::Playing || self.connection.wait(seconds)
    }

    /// Gives up this machine's seats at once, where a connection that only ends keeps them for a while.
    pub fn leave(&mut self, now: f64) {
        self.connection.send(&ToRelay::Bye, now);
        self.connection.close();
        self.prediction.clear();
        self.inbox.clear();
        (self.stage, self.backlog) = (Stage::Ended, 0);
    }
}
