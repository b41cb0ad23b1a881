//! A machine's connection to its room, made again when it drops.

use crate::base::limits::{ROOM_MESSAGE_BYTES, ROOM_SEAT_SECONDS, ROOM_SILENT_SECONDS};
use crate::base::problem::{Problem, shortened};
use crate::online::protocol::{Hello, ToMachine, ToRelay, decode, encode};
use crate::online::socket::{Received, Socket};

const RETRY_SECONDS: f64 = 1.0;
/// What WebSocket adds to a short message.
const SENT_HEADER_BYTES: u64 = 6;
const RECEIVED_HEADER_BYTES: u64 = 2;

/// Opens a socket to the room.
pub type Dial = Box<dyn FnMut() -> Box<dyn Socket>>;

pub enum Arrival {
    Message(ToMachine),
    /// With the reason. Nothing more comes until `retry`.
    Lost(String),
    Ended(Problem),
}

enum State {
    /// It dials at that time.
    Due(f64),
    Dialling(Box<dyn Socket>),
    Open(Box<dyn Socket>),
    Down,
}

pub struct Connection {
    dial: Dial,
    hello: Hello,
    state: State,
    heard_at: f64,
    polled_at: f64,
    /// Those since it was last welcomed, or nothing if it never has been. Tries are counted rather than time, which a
    /// machine that is asleep cannot use.
    tries: Option<u32>,
    pub traffic: u64,
}

impl Connection {
    pub fn new(dial: Dial, hello: Hello) -> Self {
        let state = State::Due(f64::NEG_INFINITY);
        Self { dial, hello, state, heard_at: 0.0, polled_at: 0.0, tries: None, traffic: 0 }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open(_))
    }

    pub fn was_welcomed(&self) -> bool {
        self.tries.is_some()
    }

    /// It is dropped if there is no connection.
    pub fn send(&mut self, message: &ToRelay, now: f64) {
        if let State::Open(socket) = &mut self.state {
            let bytes = encode(message);
            self.traffic += bytes.len() as u64 + SENT_HEADER_BYTES;
            socket.send(bytes, now);
        }
    }

    pub fn wait(&mut self, seconds: f64) -> bool {
        let (State::Dialling(socket) | State::Open(socket)) = &mut self.state else { return false };
        socket.wait(seconds);
        true
    }

    pub fn retry(&mut self, now: f64) {
        self.state = State::Due(if self.tries == Some(1) { now } else { now + RETRY_SECONDS });
    }

    pub fn close(&mut self) {
        self.state = State::Down;
    }

    pub fn poll(&mut self, now: f64) -> Option<Arrival> {
        // A machine that was asleep cannot tell how long the relay has been silent.
        if now - std::mem::replace(&mut self.polled_at, now) > ROOM_SILENT_SECONDS / 2.0 {
            self.heard_at = now;
        }
        if matches!(self.state, State::Due(at) if at <= now) {
            (self.state, self.heard_at) = (State::Dialling((self.dial)()), now);
        }
        let (State::Dialling(socket) | State::Open(socket)) = &mut self.state else { return None };
        match socket.receive(now) {
            None if now - self.heard_at > ROOM_SILENT_SECONDS => Some(self.lose("it does not answer")),
            None => None,
            Some(Received::Opened) => {
                socket.send(self.hello.to_bytes(), now);
                if let State::Dialling(socket) = std::mem::replace(&mut self.state, State::Down) {
                    self.state = State::Open(socket);
                }
                self.poll(now)
            }
            Some(Received::Message(bytes)) => {
                self.heard_at = now;
                self.traffic += bytes.len() as u64 + RECEIVED_HEADER_BYTES;
                Some(self.read(&bytes))
            }
            Some(Received::Closed(why)) => Some(self.lose(&why)),
        }
    }

    fn read(&mut self, bytes: &[u8]) -> Arrival {
        let problem = match decode(bytes).filter(|_| bytes.len() <= ROOM_MESSAGE_BYTES) {
            Some(ToMachine::Refused(why)) => {
                let why = shortened(&why, 300).replace(char::is_control, " ");
                let (message, hint) = why.split_once(". ").unwrap_or((&why, ""));
                let lowered = |(place, c): (usize, char)| if place == 0 { c.to_ascii_lowercase() } else { c };
                match hint {
                    "" => Problem::new(message),
                    _ => Problem::new(message).hint(hint.char_indices().map(lowered).collect::<String>()),
                }
            }
            Some(message) => {
                if let ToMachine::Welcome = message {
                    (self.tries, self.hello.opens) = (Some(0), false);
                }
                return Arrival::Message(message);
            }
            None => Problem::new("the relay sent a malformed message")
                .hint("check that the link is to a gamehost relay"),
        };
        self.close();
        Arrival::Ended(problem)
    }

    fn lose(&mut self, why: &str) -> Arrival {
        let why = shortened(why, 300).replace(char::is_control, " ");
        self.close();
        match &mut self.tries {
            Some(tries) if f64::from(*tries) < ROOM_SEAT_SECONDS / RETRY_SECONDS => {
                *tries += 1;
                Arrival::Lost(why)
            }
            Some(_) => Arrival::Ended(
                Problem::new(format!("the connection to the relay is lost: {why}"))
                    .hint("check the network, and join again"),
            ),
            None => {
                Arrival::Ended(Problem::new(format!("cannot reach the relay: {why}")).hint(
                    "check its address, that it is running, and that this machine can reach its network",
                ))
            }
        }
    }
}
