//! A relay's process, and machines that speak its protocol and run no game.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gamehost_engine::online::protocol::{
    Entry, Manifest, Piece, RELEASE, Span, Start, ToMachine, ToRelay, decode, encode,
};
use gamehost_engine::online::{Code, Hello, Refusal};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{Running, Sandbox, wait_for};

pub struct Relay {
    pub process: Running,
    /// With its port.
    pub address: String,
    pub sandbox: Sandbox,
}

impl Relay {
    pub fn start(flags: &str) -> Self {
        Self::start_in(Sandbox::new(), flags)
    }

    /// Its runtimes are those in the sandbox's folder of that name.
    pub fn start_in(sandbox: Sandbox, flags: &str) -> Self {
        let port = if flags.contains("--port") { "" } else { "--port 0" };
        let mut command = sandbox.command(&format!("relay --bind 127.0.0.1 {port} {flags}"));
        command.env("GAMEHOST_RUNTIMES", sandbox.path("runtimes"));
        let process = Running::start(command.stderr(File::create(sandbox.path("log")).unwrap()));
        let address = wait_for("the relay to listen", || {
            Some(sandbox.read("log").strip_prefix("Listening: http://")?.split_once('\n')?.0.to_owned())
        });
        Self { process, address, sandbox }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> Answer {
        self.get_with(path, "")
    }

    /// Each of `headers` ends its line.
    pub fn get_with(&self, path: &str, headers: &str) -> Answer {
        self.ask(format!("GET {path} HTTP/1.1\r\nHost: relay\r\n{headers}\r\n").as_bytes())
    }

    pub fn ask(&self, request: &[u8]) -> Answer {
        let mut stream = self.connect();
        stream.write_all(request).unwrap();
        Answer::read(stream)
    }

    /// 0 if it is not there.
    pub fn metric(&self, name: &str) -> u64 {
        let (text, start) = (self.get_with("/metrics", &from(250)).text(), format!("gamehost_relay_{name} "));
        text.lines().find_map(|line| line.strip_prefix(&start)).map_or(0, |value| value.parse().unwrap())
    }

    pub fn refusals(&self, reason: &str) -> u64 {
        self.metric(&format!("refusals_total{{reason=\"{reason}\"}}"))
    }

    /// A WebSocket that has said nothing. A relay that trusts this machine takes it to be from address `number`.
    pub fn socket(&self, code: Code, number: u8) -> Machine {
        let mut request = format!("ws://{}/{code}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", format!("192.0.2.{number}").parse().unwrap());
        Machine(tungstenite::client(request, self.connect()).unwrap().0)
    }

    pub fn greet(&self, code: Code, number: u8, hello: &Hello) -> Machine {
        let mut machine = self.socket(code, number);
        machine.send_bytes(hello.to_bytes());
        machine
    }

    /// Opens a room, and starts its clock.
    pub fn host(&self, code: Code, number: u8, main: &str) -> Machine {
        let mut host = self.greet(code, number, &hello(true));
        host.is_welcomed();
        host.send(&ToRelay::Start(start(main)));
        host.send(&empty_file());
        host.hears(|message| matches!(message, ToMachine::Started { .. }).then_some(()));
        host
    }
}

pub fn from(number: u8) -> String {
    format!("X-Forwarded-For: 192.0.2.{number}\r\n")
}

pub fn code(number: u64) -> Code {
    Code::from_random(number.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// From a new machine.
pub fn hello(opens: bool) -> Hello {
    static TOKENS: AtomicU64 = AtomicU64::new(1);
    Hello { opens, release: RELEASE.into(), token: TOKENS.fetch_add(1, Ordering::Relaxed).into() }
}

/// Of a game whose one file is empty.
pub fn start(main: &str) -> Box<Start> {
    let manifest =
        Manifest { main: main.into(), name: "game".into(), files: [(main.into(), Entry::of(b""))].into() };
    let (input, snapshot) = Default::default();
    Box::new(Start { tick: 0, manifest, players: Some(4), awaited: 0, pace: 60.0, input, snapshot })
}

pub fn empty_file() -> ToRelay {
    ToRelay::Pieces(vec![Piece { span: Span { file: Entry::of(b""), from: 0 }, bytes: Vec::new() }])
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn read(mut stream: impl Read) -> Self {
        let mut bytes = Vec::new();
        // One that is turned away at the door may be reset once it has its answer.
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("an answer");
        let head = String::from_utf8(bytes[..end + 2].to_vec()).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn is(self, status: u16, text: &str) -> Self {
        assert!(self.status == status && self.text().contains(text), "{}\n{}", self.head, self.text());
        self
    }
}

pub struct Machine(pub WebSocket<TcpStream>);

impl Machine {
    pub fn send(&mut self, message: &ToRelay) {
        self.send_bytes(encode(message));
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) {
        self.0.send(bytes.into()).unwrap();
    }

    /// Passes over the messages before the one that `pick` wants.
    #[track_caller]
    pub fn hears<T>(&mut self, mut pick: impl FnMut(ToMachine) -> Option<T>) -> T {
        loop {
            match self.0.read().unwrap() {
                Message::Binary(bytes) => match pick(decode(&bytes).unwrap()) {
                    Some(found) => return found,
                    None => assert!(!matches!(decode(&bytes), Some(ToMachine::Refused(_))), "{bytes:?}"),
                },
                other => assert!(other.is_pong(), "{other:?}"),
            }
        }
    }

    #[track_caller]
    pub fn is_welcomed(&mut self) {
        self.hears(|message| matches!(message, ToMachine::Welcome).then_some(()));
    }

    #[track_caller]
    pub fn expect_refusal(mut self, refusal: Refusal) {
        let why = self.hears(|message| if let ToMachine::Refused(why) = message { Some(why) } else { None });
        assert_eq!(why, refusal.to_string());
        assert!(self.0.read().unwrap().is_close());
    }

    /// It is still answered, and its room still confirms ticks.
    #[track_caller]
    pub fn plays_on(&mut self) {
        self.send(&ToRelay::Ping { sent: 7, round_trip: 0 });
        self.hears(|message| matches!(message, ToMachine::Pong { sent: 7, .. }).then_some(()));
        self.hears(|message| matches!(message, ToMachine::Ticks { .. }).then_some(()));
    }
}
