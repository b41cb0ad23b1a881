//! Opening and joining rooms. The engine has all that then passes in one.

mod partings;
mod plain_log;
mod visit;

use std::rc::Rc;
use std::sync::Arc;

use gamehost_engine::base::problem::Result;
use gamehost_engine::game::Languages;
use gamehost_engine::game::outbox::RoomRequest;
use gamehost_engine::online::{Code, Conditions, Invite, Socket};

pub use partings::Partings;
pub use plain_log::PlainLog;
pub use visit::{PATIENCE_SECONDS, Visit, wait};

/// What a machine has of sockets. A desktop and a page each bring their own.
pub trait Network {
    /// It returns at once, and the socket says whether it opened.
    fn connect(&self, url: &str) -> Box<dyn Socket>;

    /// One that nobody else can guess.
    fn secret(&self) -> u128;

    /// The secret by which this machine gets its seats back. A page keeps it, so that it outlives a refresh.
    fn token(&self, _invite: &Invite) -> u128 {
        self.secret()
    }

    /// A relay in this process, for the one room.
    fn serve(&self, code: Code) -> Result<Box<dyn OwnRelay>>;
}

pub trait OwnRelay {
    /// As other machines reach it, and as this one does.
    fn urls(&self) -> (String, String);

    /// Whether a browser can join through it.
    fn has_page(&self) -> bool;

    /// Waits a moment, and gives the number of machines that are then connected.
    fn wait(&self) -> usize;
}

/// How a run may go online.
#[derive(Clone)]
pub struct OnlineOptions {
    pub network: Rc<dyn Network>,
    pub languages: Languages,
    /// What it does at its start. Otherwise that is up to the game.
    pub start: Option<Start>,
    /// In place of `config.relay`.
    pub relay: Option<String>,
    pub name: Option<Arc<str>>,
    pub watches: bool,
    /// Step 1 waits for this many players.
    pub awaited: u8,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Host,
    /// The room at this link or code, with the run's own game.
    Join(String),
    /// The same, for a run that has no game but the room's.
    Download(String),
}

impl Start {
    pub fn request(&self) -> RoomRequest {
        match self {
            Self::Host => RoomRequest::Host,
            Self::Join(link) | Self::Download(link) => RoomRequest::Join(link.clone()),
        }
    }
}

/// A game that asks for a room in every step gets a try at one only once a second.
#[derive(Default)]
pub struct Tries {
    next_at: f64,
    /// The last request that came too soon.
    waiting: Option<RoomRequest>,
}

impl Tries {
    /// Those of `requests` to act on now, with any that has waited long enough.
    pub fn due(&mut self, requests: Vec<RoomRequest>, is_in_room: bool, now: f64) -> Vec<RoomRequest> {
        let mut due = Vec::new();
        self.waiting.take_if(|_| is_in_room);
        for request in requests {
            if matches!(request, RoomRequest::Leave(_)) {
                self.waiting = None;
                due.push(request);
            } else if !is_in_room || !due.is_empty() {
                self.waiting = Some(request);
            }
        }
        if let Some(request) = self.waiting.take_if(|_| now >= self.next_at) {
            self.next_at = now + 1.0;
            due.push(request);
        }
        due
    }
}

impl OnlineOptions {
    pub fn new(network: Rc<dyn Network>, languages: Languages) -> Self {
        let (start, relay, name, watches, awaited, conditions) = Default::default();
        Self { network, languages, start, relay, name, watches, awaited, conditions }
    }

    /// Whether the run has no game but a room's.
    pub fn only_visits(&self) -> bool {
        matches!(self.start, Some(Start::Download(_)))
    }
}
