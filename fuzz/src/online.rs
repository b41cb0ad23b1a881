//! A room and its machines, with a script that tampers with what passes between them. Each line is a word, a machine
//! from 0 to 3, and the rest. Machine 0 is the host.
//!
//! | Line | |
//! | --- | --- |
//! | `raw M` | Connects it, with no peer behind it |
//! | `peer M [players]` | Connects a real peer, which plays a tiny game |
//! | `give M EVENT` | That peer's own input |
//! | `up M MESSAGE`, `down M MESSAGE` | Forges a message to the room, or to the peer. It is JSON, or else the bytes themselves |
//! | `bend-up M SKIP AT BYTE`, `bend-down M SKIP AT BYTE` | Changes a byte of a real message, after that many others |
//! | `cut M` | Ends its connection |
//! | `wait M FRAMES`, `sleep M SECONDS` | Passes time, with the peers awake or not |

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use gamehost_engine::assets::Memory;
use gamehost_engine::game::{GameCode, LoadOptions, Location};
use gamehost_engine::online::protocol::{RELEASE, ToMachine, ToRelay, decode, encode};
use gamehost_engine::online::{
    ConnectionId, Hello, News, Outgoing, Peer, PeerOptions, Received, Room, Socket,
};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::stack::on_deep_stack;
use gamehost_host::desktop::watchdog::time_limit;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MACHINES: usize = 4;
const LINES: usize = 80;
const FRAMES: u64 = 300;
/// As a run does, a machine leaves what it has no time for to the next frame.
const NEWS_A_FRAME: usize = 20;

/// The room sends only what can be read, and holds no more than its messages account for.
pub fn room(bytes: &[u8]) {
    on_deep_stack(|| drop(play(bytes, false)));
}

/// Whatever one guest does, the room does not end for a peer that nobody tampered with. Gives the peers' last ticks.
pub fn peer(bytes: &[u8]) -> Vec<u64> {
    let mut ticks = Vec::new();
    on_deep_stack(|| ticks = play(bytes, true));
    ticks
}

/// One way of a connection.
#[derive(Default)]
struct Pipe {
    messages: VecDeque<Vec<u8>>,
    /// The messages to let by, and then the place and the byte.
    bend: Option<[u64; 3]>,
}

impl Pipe {
    fn push(&mut self, mut message: Vec<u8>) {
        match self.bend.take() {
            Some([0, at, byte]) if !message.is_empty() => {
                let at = at as usize % message.len();
                message[at] = byte as u8;
            }
            other => self.bend = other.map(|[skip, at, byte]| [skip.saturating_sub(1), at, byte]),
        }
        self.messages.push_back(message);
    }
}

#[derive(Default)]
struct Line {
    up: Pipe,
    down: Pipe,
    has_dialled: bool,
    is_closed: bool,
}

/// It says whether it has opened.
struct End(Rc<RefCell<Line>>, bool);

impl Socket for End {
    fn send(&mut self, message: Vec<u8>, _: f64) {
        self.0.borrow_mut().up.push(message);
    }

    fn receive(&mut self, _: f64) -> Option<Received> {
        if !std::mem::replace(&mut self.1, true) {
            return Some(Received::Opened);
        }
        let mut line = self.0.borrow_mut();
        let closed = line.is_closed.then(|| Received::Closed("it was cut".into()));
        line.down.messages.pop_front().map(Received::Message).or(closed)
    }
}

#[derive(Default)]
struct Machine {
    line: Rc<RefCell<Line>>,
    connection: Option<ConnectionId>,
    peer: Option<Peer>,
    session: Option<Session>,
    is_tampered_with: bool,
    has_ended: bool,
}

struct Rig {
    room: Room,
    machines: [Machine; MACHINES],
    connections: ConnectionId,
    now: f64,
    frames_left: u64,
}

fn play(script: &[u8], has_peers: bool) -> Vec<u64> {
    let mut rig = Rig {
        room: Room::new(0.0),
        machines: Default::default(),
        connections: 0,
        now: 0.0,
        frames_left: FRAMES,
    };
    for line in script.split(|byte| *byte == b'\n').take(LINES) {
        let mut words = line.splitn(3, |byte| *byte == b' ');
        let (Some(verb), Some([digit])) = (words.next(), words.next()) else { continue };
        if has_peers || verb != b"peer" {
            rig.perform(verb, usize::from(*digit) % MACHINES, words.next().unwrap_or_default());
        }
        rig.exchange();
        assert!(
            rig.room.bytes() < (1 << 20) + 100 * script.len(),
            "the room holds {} bytes",
            rig.room.bytes()
        );
    }
    let is_host_honest = rig.machines[0].peer.is_some() && !rig.machines[0].is_tampered_with;
    assert!(!(is_host_honest && rig.machines[0].has_ended), "a guest has ended the room for its host");
    rig.machines.iter().filter_map(|machine| Some(machine.session.as_ref()?.tick())).collect()
}

fn forged<T: Serialize + DeserializeOwned>(text: &[u8]) -> Vec<u8> {
    serde_json::from_slice::<T>(text).map_or_else(|_| text.to_vec(), |message| encode(&message))
}

impl Rig {
    fn perform(&mut self, verb: &[u8], place: usize, rest: &[u8]) {
        let text = String::from_utf8_lossy(rest);
        let mut numbers = text.split(' ').map(|word| word.parse::<u64>().unwrap_or(1));
        let numbers = [(); 3].map(|()| numbers.next().unwrap_or(0));
        // The host is the first to come.
        let may_come = place == 0 || self.connections > 0;
        let machine = &mut self.machines[place];
        machine.is_tampered_with |= !matches!(verb, b"peer" | b"give" | b"wait" | b"cut");
        match verb {
            b"raw" if may_come && machine.peer.is_none() => {
                let hello = Hello { opens: place == 0, release: RELEASE.into(), token: place as u128 };
                dial(&machine.line).send(hello.to_bytes(), self.now);
            }
            b"peer" if may_come && machine.peer.is_none() => machine.start_peer(place, text == "players"),
            b"give" => {
                let events = Event::parse(&text, &Actions::new()).unwrap_or_default();
                machine
                    .peer
                    .iter_mut()
                    .for_each(|peer| events.iter().for_each(|event| drop(peer.give(event.clone()))));
            }
            b"up" => machine.line.borrow_mut().up.push(forged::<ToRelay>(rest)),
            b"down" => machine.line.borrow_mut().down.push(forged::<ToMachine>(rest)),
            b"bend-up" => machine.line.borrow_mut().up.bend = Some(numbers),
            b"bend-down" => machine.line.borrow_mut().down.bend = Some(numbers),
            b"cut" => {
                machine.line.borrow_mut().is_closed = true;
                machine.connection.take().into_iter().for_each(|id| self.room.disconnect(id, self.now));
            }
            b"wait" => (0..numbers[0].min(self.frames_left)).for_each(|_| self.frame()),
            b"sleep" => {
                self.machines[0].is_tampered_with = true;
                for _ in 0..numbers[0].min(200) {
                    self.now += 1.0;
                    self.room.advance(self.now);
                }
            }
            _ => {}
        }
    }

    fn frame(&mut self) {
        self.frames_left -= 1;
        self.now += 1.0 / 60.0;
        self.room.advance(self.now);
        assert!(self.room.wake_at() >= self.now, "the relay would never sleep");
        for Machine { peer, session, has_ended, .. } in &mut self.machines {
            let Some(peer) = peer else { continue };
            peer.poll(self.now);
            for news in std::iter::from_fn(|| peer.next(session, self.now)).take(NEWS_A_FRAME) {
                *has_ended |= matches!(news, News::Ended(_));
            }
            if let Some(session) = session {
                peer.predict(session, 1, self.now);
                let _ = (peer.shown(session), peer.here(), peer.download(), peer.statistics());
            }
        }
        self.exchange();
    }

    fn exchange(&mut self) {
        for machine in &mut self.machines {
            let line = &mut *machine.line.borrow_mut();
            while let Some(message) = line.up.messages.pop_front().filter(|_| !line.is_closed) {
                if std::mem::take(&mut line.has_dialled) {
                    machine.connection.take().into_iter().for_each(|old| self.room.disconnect(old, self.now));
                    let Ok(hello) = Hello::read(&message) else { continue };
                    self.connections += 1;
                    self.room.admit(*machine.connection.insert(self.connections), hello, self.now);
                } else if let Some(id) = machine.connection {
                    self.room.receive(id, &message, self.now);
                }
            }
        }
        for (id, outgoing) in self.room.take_outgoing() {
            let Some(machine) = self.machines.iter_mut().find(|it| it.connection == Some(id)) else {
                continue;
            };
            match outgoing {
                Outgoing::Message(message) => {
                    assert!(decode::<ToMachine>(&message).is_some(), "no machine can read {message:?}");
                    machine.line.borrow_mut().down.push(message);
                }
                Outgoing::Close => machine.line.borrow_mut().is_closed = true,
            }
        }
    }
}

fn dial(line: &Rc<RefCell<Line>>) -> Box<dyn Socket> {
    let mut fresh = line.borrow_mut();
    fresh.up.messages.clear();
    fresh.down.messages.clear();
    (fresh.has_dialled, fresh.is_closed) = (true, false);
    Box::new(End(line.clone(), false))
}

impl Machine {
    fn start_peer(&mut self, place: usize, has_players: bool) {
        let source =
            [include_str!("../tiny.lua"), if has_players { "config.players = 3" } else { "" }].concat();
        let files = Rc::new(Memory::with([("tiny.lua", source.as_bytes())]).unwrap());
        let location = Location::new(files, "tiny.lua", "tiny", gamehost_bindings::LANGUAGES).unwrap();
        let load = LoadOptions::new(location, Rc::new(gamehost_bindings::load), time_limit(1000));
        self.session = (place == 0).then(|| {
            let (game, _) = GameCode::load(&load, load.assets()).unwrap();
            Session::start(game, &Origin::Init { seed: 1, saves: CopyOnWrite::default() }).unwrap().0
        });
        let options = PeerOptions {
            token: place as u128,
            name: None,
            watches: place == 3,
            load,
            languages: gamehost_bindings::LANGUAGES,
            has_own_copy: false,
            files: (place == 0).then(|| Box::new(|_: &GameCode| Ok(BTreeSet::new())) as _),
            awaited: 0,
            last_tick: None,
        };
        let line = self.line.clone();
        self.peer = Some(Peer::new(Box::new(move || dial(&line)), options));
    }
}
