//! One `gamehost relay`, which is one thread, with 500 rooms of four.
//!
//! The machines run no game. Each sends what a player at the keys does, and notes when each confirmed tick reaches it,
//! against when the room's clock made it due. They share this one thread, whose own delay is counted too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{BufRead, BufReader, ErrorKind};
use std::process::Stdio;
use std::time::{Duration, Instant};

use gamehost_engine::base::limits::ROOM_CHECKSUM_TICKS;
use gamehost_engine::online::protocol::{
    Clock, Entry, Hold, Manifest, Packed, Piece, RELEASE, Span, Start, ToMachine, ToRelay, decode, encode,
};
use gamehost_engine::online::{Code, Hello, PING_SECONDS};
use gamehost_engine::sim::input::{Button, Event};
use gamehost_engine::sim::random::Random;
use gamehost_host::desktop::net::Server;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::report::{MIB, MS, PERCENT, figure, median, percentile, ratio};
use crate::support::Running;
use crate::{Bench, peak_memory};

const MACHINES: usize = 4;
const TICK: f64 = 1.0 / 60.0;
/// Presses and releases, which is brisk play.
const KEYS_A_SECOND: f64 = 8.0;
const GAME_BYTES: usize = 64 * 1024;
const WORLD_BYTES: usize = 4 * 1024;
const STRETCHES: usize = 6;

pub fn relay(bench: &Bench) {
    let (rooms, seconds) = bench.size((500, 10.0), (3, 0.2));
    assert!(Server::allow_sockets(rooms * MACHINES + 64) >= rooms * MACHINES + 64, "raise `ulimit -n`");
    let flags = "relay --bind 127.0.0.1 --port 0 --trust-proxy 127.0.0.1";
    let mut relay =
        Running::start(bench.command(env!("CARGO_BIN_EXE_gamehost"), flags).stderr(Stdio::piped()));
    let listening = BufReader::new(relay.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = listening.strip_prefix("Listening: http://").unwrap();

    let mut crowd = Crowd::new();
    for place in 0..rooms * MACHINES {
        crowd.connect(address, place);
        // Until it plays, so that its room is there for the next.
        while crowd.machines[place].tick.is_none() {
            assert!(crowd.now() < 300.0, "the rooms did not fill");
            crowd.turn();
        }
    }
    crowd.is_playing = true;
    for host in (0..rooms).map(|room| room * MACHINES) {
        crowd.machines[host].send(&ToRelay::Hold(None));
        // So that the rooms' ticks fall at different moments, as real ones do.
        std::thread::sleep(Duration::from_micros(300));
    }
    // A room counts down to its first tick, and its clock is learnt from pings.
    crowd.play(bench.size(3.0, 0.7));
    let (mut worst, mut usual, mut memory, mut load) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let before_all = processor_seconds(std::process::id());
    for _ in 0..STRETCHES {
        let before = processor_seconds(relay.id());
        let delays = crowd.play(seconds);
        worst.push(percentile(&delays, 0.99));
        usual.push(median(&delays));
        memory.push(peak_memory(relay.id()));
        load.push((processor_seconds(relay.id()) - before) / seconds);
    }
    let against = |figures: &[f64]| bench.size(figures.to_vec(), Vec::new());
    let what = format!("{rooms} rooms of four, delay added at the 99th percentile against a tick");
    ratio(&what, &worst, &against(&[TICK]), MS, 1.0);
    figure("at the median", &usual, MS);
    ratio(
        "peak memory, at the end against the start",
        &memory[STRETCHES - 1..],
        &against(&memory[..1]),
        MIB,
        1.1,
    );
    figure("of one core", &load, PERCENT);
    let own = (processor_seconds(std::process::id()) - before_all) / (seconds * STRETCHES as f64);
    figure("of another, for the machines, which near 100% are the delay", &[own], PERCENT);
}

/// Linux only, where it is counted in hundredths.
fn processor_seconds(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    status.split(' ').skip(13).take(2).filter_map(|field| field.parse::<f64>().ok()).sum::<f64>() / 100.0
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Chore {
    Ping,
    Key,
}

struct Crowd {
    machines: Vec<Machine>,
    poll: Poll,
    events: Events,
    /// By the microsecond when each is due.
    chores: BinaryHeap<Reverse<(u64, usize, Chore)>>,
    random: Random,
    started: Instant,
    /// The relay's clock less ours, at least: no pong arrives before it was sent.
    offset: f64,
    delays: Vec<f64>,
    /// Until every room is full they are all paused, so that filling them is quick.
    is_playing: bool,
}

impl Crowd {
    fn new() -> Self {
        let (poll, events, random) = (Poll::new().unwrap(), Events::with_capacity(256), Random::new(1));
        let (machines, chores, delays, is_playing) = Default::default();
        Self {
            machines,
            poll,
            events,
            chores,
            random,
            started: Instant::now(),
            offset: f64::NEG_INFINITY,
            delays,
            is_playing,
        }
    }

    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn connect(&mut self, address: &str, place: usize) {
        let (code, is_host) =
            (Code::from_random((place / MACHINES) as u64 * 16), place.is_multiple_of(MACHINES));
        let mut request = format!("ws://{address}/{code}").into_client_request().unwrap();
        let from = format!("198.18.{}.{}", place / 256, place % 256);
        request.headers_mut().insert("x-forwarded-for", from.parse().unwrap());
        let stream = std::net::TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        // The relay says nothing before it is greeted, so none of its bytes are left behind.
        let stream = tungstenite::client(request, stream).unwrap().0.into_inner();
        stream.set_nonblocking(true).unwrap();
        let mut stream = TcpStream::from_std(stream);
        self.poll
            .registry()
            .register(&mut stream, Token(place), Interest::READABLE | Interest::WRITABLE)
            .unwrap();
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let socket = WebSocket::from_raw_socket(stream, Role::Client, Some(config));
        let mut machine = Machine { socket, tick: None, generation: 0, clock: None, is_down: false };
        machine
            .send_bytes(Hello { opens: is_host, release: RELEASE.into(), token: place as u128 }.to_bytes());
        if is_host {
            machine.send(&ToRelay::Hold(Some(Hold::Paused)));
        }
        machine.send(&if is_host { ToRelay::Start(start()) } else { ToRelay::Ask { has: None } });
        machine.press(Event::Join(1, None));
        self.machines.push(machine);
        self.plan(place, Chore::Ping);
        self.plan(place, Chore::Key);
    }

    fn plan(&mut self, place: usize, chore: Chore) {
        let mean = match chore {
            _ if !self.is_playing => 1.0,
            Chore::Ping => PING_SECONDS,
            Chore::Key => 1.0 / KEYS_A_SECOND,
        };
        let at = self.now() + mean * 2.0 * self.random.float();
        self.chores.push(Reverse(((at * 1e6) as u64, place, chore)));
    }

    /// Gives the delay of each message of ticks.
    fn play(&mut self, seconds: f64) -> Vec<f64> {
        self.delays.clear();
        let end = self.now() + seconds;
        while self.now() < end || self.delays.is_empty() {
            self.turn();
        }
        std::mem::take(&mut self.delays)
    }

    fn turn(&mut self) {
        let _ = self.poll.poll(&mut self.events, Some(Duration::from_millis(1)));
        for place in self.events.iter().map(|event| event.token().0).collect::<Vec<_>>() {
            while let Some(message) = self.machines[place].receive() {
                let now = self.now();
                if let ToMachine::Pong { at, .. } = message {
                    self.offset = self.offset.max(at - now);
                }
                self.delays.extend(self.machines[place].hear(message).map(|due| now + self.offset - due));
            }
        }
        let now = (self.now() * 1e6) as u64;
        while let Some(&Reverse((_, place, chore))) = self.chores.peek().filter(|next| next.0.0 <= now) {
            self.chores.pop();
            let machine = &mut self.machines[place];
            match chore {
                Chore::Ping => machine.send(&ToRelay::Ping { sent: 0, round_trip: 20 }),
                Chore::Key if !self.is_playing => {}
                Chore::Key => {
                    machine.is_down ^= true;
                    machine.press(if machine.is_down { Event::Down } else { Event::Up }(Button::Key("left")));
                }
            }
            self.plan(place, chore);
        }
    }
}

fn start() -> Box<Start> {
    let files = [("main.lua".into(), Entry::of(&[0; GAME_BYTES]))].into();
    let manifest = Manifest { main: "main.lua".into(), name: "game".into(), files };
    let (input, snapshot) = (Vec::new(), vec![0; WORLD_BYTES]);
    Box::new(Start {
        tick: 0,
        manifest,
        players: Some(MACHINES as u8),
        awaited: 0,
        pace: 1.0 / TICK,
        input,
        snapshot,
    })
}

struct Machine {
    socket: WebSocket<TcpStream>,
    /// The last that was confirmed, once it has a world.
    tick: Option<u64>,
    generation: u16,
    /// A tick, and when it was due.
    clock: Option<(u64, f64)>,
    is_down: bool,
}

impl Machine {
    fn send_bytes(&mut self, bytes: Vec<u8>) {
        unless_blocked(self.socket.send(bytes.into()));
    }

    fn send(&mut self, message: &ToRelay) {
        self.send_bytes(encode(message));
    }

    fn press(&mut self, event: Event) {
        let (generation, tick) = (self.generation, self.tick.map_or(0, |tick| tick + 4));
        self.send(&ToRelay::Input { generation, tick, events: vec![Packed(event)] });
    }

    fn receive(&mut self) -> Option<ToMachine> {
        unless_blocked(self.socket.flush());
        let Message::Binary(bytes) = unless_blocked(self.socket.read())? else {
            panic!("the relay has closed")
        };
        Some(decode(&bytes).unwrap())
    }

    /// If it confirms ticks, gives when the last was due, by the relay's clock.
    fn hear(&mut self, message: ToMachine) -> Option<f64> {
        match message {
            ToMachine::Refused(why) => panic!("{why}"),
            ToMachine::Fetch(spans) => {
                let piece = |span: Span| Piece { span, bytes: vec![0; GAME_BYTES] };
                self.send(&ToRelay::Pieces(spans.into_iter().map(piece).collect()));
            }
            ToMachine::Share { request } => {
                let tick = self.tick.unwrap_or(0).to_le_bytes();
                self.send(&ToRelay::Snapshot { request, snapshot: Some(tick.repeat(WORLD_BYTES / 8)) });
            }
            ToMachine::Started { generation } => (self.generation, self.tick) = (generation, Some(0)),
            ToMachine::World { generation, snapshot, .. } => {
                (self.generation, self.tick) =
                    (generation, snapshot.first_chunk().copied().map(u64::from_le_bytes));
            }
            ToMachine::Clock(Clock::Running { tick, at, .. }) => self.clock = Some((tick, at)),
            ToMachine::Ticks { quiet, .. } => {
                let before = self.tick?;
                let tick = *self.tick.insert(before + u64::from(quiet) + 1);
                let checked = tick - tick % ROOM_CHECKSUM_TICKS;
                if checked > before {
                    self.send(&ToRelay::Checksum {
                        generation: self.generation,
                        tick: checked,
                        hash: checked,
                    });
                }
                return self.clock.map(|(first, at)| at + (tick - first) as f64 * TICK);
            }
            _ => {}
        }
        None
    }
}

fn unless_blocked<T>(outcome: Result<T, Error>) -> Option<T> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => None,
        outcome => Some(outcome.unwrap()),
    }
}
