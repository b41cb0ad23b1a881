//! The relay's thread. Each turn reads from the connections that are ready, wakes the rooms that are due, and writes.
//! Nothing blocks, and a connection moves only so many bytes in a turn, so none can hold up another.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gamehost_engine::online::{ConnectionId, Outgoing};
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};
use tungstenite::http::StatusCode;

use super::connection::{Connection, Relay};
use super::http::Response;
use super::rooms::Rooms;
use super::site::Site;
use super::web_runtime::WebRuntime;

const LISTENER: Token = Token(0);
const WAKER: Token = Token(1);
const BYTES_A_TURN: usize = 64 * 1024;
const ACCEPTS_A_TURN: usize = 32;
const SWEEP_SECONDS: f64 = 0.5;
const STOPPING_SECONDS: f64 = 0.5;

/// Between the relay's thread and its owner.
pub struct Shared {
    pub should_drain: AtomicBool,
    pub should_stop: AtomicBool,
    pub rooms: AtomicUsize,
    pub machines: AtomicUsize,
    waker: Waker,
}

impl Shared {
    pub fn ask(&self, flag: &AtomicBool) {
        flag.store(true, Ordering::Relaxed);
        let _ = self.waker.wake();
    }
}

pub struct EventLoop {
    poll: Poll,
    events: Events,
    listener: TcpListener,
    shared: Arc<Shared>,
    relay: Relay,
    connections: HashMap<ConnectionId, Connection>,
    last_id: ConnectionId,
    /// The system reports a socket once, so each stays here until it has nothing more.
    may_accept: bool,
    to_read: BTreeSet<ConnectionId>,
    to_write: BTreeSet<ConnectionId>,
    /// Those whose other end has closed, behind any bytes that are still to be read.
    ending: BTreeSet<ConnectionId>,
    buffer: Vec<u8>,
    started: Instant,
    sweep_at: f64,
}

impl EventLoop {
    pub fn new(
        mut listener: TcpListener,
        rooms: Rooms,
        proxies: Vec<IpAddr>,
    ) -> io::Result<(Self, Arc<Shared>)> {
        let poll = Poll::new()?;
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        let waker = Waker::new(poll.registry(), WAKER)?;
        let (should_drain, should_stop, open, machines) = Default::default();
        let shared = Arc::new(Shared { should_drain, should_stop, rooms: open, machines, waker });
        let proxies = proxies.iter().map(IpAddr::to_canonical).collect();
        let event_loop = Self {
            poll,
            events: Events::with_capacity(256),
            listener,
            shared: shared.clone(),
            relay: Relay { rooms, site: Site(WebRuntime::load()), proxies },
            connections: HashMap::new(),
            last_id: WAKER.0 as ConnectionId,
            may_accept: true,
            to_read: BTreeSet::new(),
            to_write: BTreeSet::new(),
            ending: BTreeSet::new(),
            buffer: vec![0; BYTES_A_TURN],
            started: Instant::now(),
            sweep_at: 0.0,
        };
        Ok((event_loop, shared))
    }

    pub fn run(mut self) {
        loop {
            // Read before the turn, so that what was sent before the request to stop is still passed on.
            let should_stop = self.shared.should_stop.load(Ordering::Relaxed);
            self.turn(if should_stop { 0.0 } else { self.sweep_at });
            let gauges = self.relay.rooms.gauges();
            self.shared.rooms.store(gauges.rooms, Ordering::Relaxed);
            self.shared.machines.store(gauges.machines, Ordering::Relaxed);
            if should_stop || (gauges.is_draining && gauges.rooms == 0) {
                break;
            }
        }
        let deadline = self.now() + STOPPING_SECONDS;
        while !self.connections.is_empty() && self.now() < deadline {
            let now = self.now();
            self.relay.rooms.close_all(now);
            self.deliver(now);
            for (id, connection) in self.connections.iter_mut().filter(|(_, it)| !it.is_closing()) {
                connection.close(now);
                self.to_write.insert(*id);
            }
            self.turn(deadline);
        }
    }

    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn turn(&mut self, until: f64) {
        self.wait(until);
        self.relay.rooms.is_draining = self.shared.should_drain.load(Ordering::Relaxed);
        self.accept();
        for id in std::mem::take(&mut self.to_read) {
            self.read(id);
        }
        let now = self.now();
        self.relay.rooms.advance(now);
        if now >= self.sweep_at {
            self.sweep(now);
        }
        self.deliver(now);
        for id in std::mem::take(&mut self.to_write) {
            self.write(id, now);
        }
        if self.relay.rooms.is_over_memory() {
            let holders = self.connections.iter().filter_map(|(id, it)| Some((*id, it.address?, it.weight)));
            if let Some(id) = self.relay.rooms.shed(holders) {
                self.remove(id, now);
            }
        }
        // What the rooms say of those that have just gone.
        self.deliver(now);
    }

    fn wait(&mut self, until: f64) {
        let is_busy = self.may_accept || !self.to_read.is_empty() || !self.to_write.is_empty();
        let seconds = if is_busy { 0.0 } else { until.min(self.relay.rooms.wake_at()) - self.now() };
        // It fails only when a signal interrupts it, and then has no events.
        let _ =
            self.poll.poll(&mut self.events, Some(Duration::try_from_secs_f64(seconds).unwrap_or_default()));
        for event in &self.events {
            let id = event.token().0 as ConnectionId;
            self.may_accept |= event.token() == LISTENER;
            let Some(connection) = self.connections.get(&id) else { continue };
            let is_ending = event.is_read_closed() || event.is_error();
            if is_ending {
                self.ending.insert(id);
            }
            if is_ending || event.is_readable() {
                self.to_read.insert(id);
            }
            if connection.has_queue() && (event.is_writable() || event.is_error()) {
                self.to_write.insert(id);
            }
        }
    }

    fn accept(&mut self) {
        for _ in 0..ACCEPTS_A_TURN {
            match self.may_accept.then(|| self.listener.accept()) {
                Some(Ok((stream, peer))) => self.add(stream, peer.ip().to_canonical()),
                Some(Err(error)) if error.kind() == ErrorKind::ConnectionAborted => {}
                // If the process has run out of sockets, the next sweep tries again.
                _ => return self.may_accept = false,
            }
        }
    }

    fn add(&mut self, mut stream: TcpStream, peer: IpAddr) {
        let (now, rooms) = (self.now(), &mut self.relay.rooms);
        let address = (!self.relay.proxies.contains(&peer)).then(|| peer.into());
        if !rooms.connect() {
            rooms.counters.refused("connections");
            return turn_away(stream, StatusCode::SERVICE_UNAVAILABLE);
        }
        if address.is_some_and(|address| !rooms.connect_from(address)) {
            rooms.disconnect(None);
            rooms.counters.refused("address_connections");
            return turn_away(stream, StatusCode::TOO_MANY_REQUESTS);
        }
        self.last_id += 1;
        let id = self.last_id;
        let _ = stream.set_nodelay(true);
        match self.poll.registry().register(
            &mut stream,
            Token(id as usize),
            Interest::READABLE | Interest::WRITABLE,
        ) {
            Ok(()) => drop(self.connections.insert(id, Connection::new(id, stream, peer, address, now))),
            Err(_) => rooms.disconnect(address),
        }
    }

    fn read(&mut self, id: ConnectionId) {
        let now = self.now();
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let length = match connection.stream.read(&mut self.buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return,
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                self.to_read.insert(id);
                return;
            }
            // It has said all that it will, and still waits for the rest of its answer.
            Ok(0) if connection.is_closing() && connection.has_queue() => return,
            Ok(0) | Err(_) => return self.remove(id, now),
            Ok(length) => length,
        };
        // On Linux a short read shows that nothing is left, which saves a third of all calls to the system.
        if !cfg!(target_os = "linux") || length == self.buffer.len() || self.ending.contains(&id) {
            self.to_read.insert(id);
        }
        connection.receive(&self.buffer[..length], &mut self.relay, now);
        if connection.has_queue() {
            self.to_write.insert(id);
        }
        self.settle(id, now);
    }

    fn deliver(&mut self, now: f64) {
        for (id, outgoing) in self.relay.rooms.take_outgoing() {
            let Some(connection) = self.connections.get_mut(&id) else { continue };
            match outgoing {
                Outgoing::Message(message) => {
                    self.relay.rooms.counters.messages_sent += 1;
                    self.relay.rooms.counters.bytes_sent += message.len() as u64;
                    connection.send(&message, now);
                }
                Outgoing::Close => connection.close(now),
            }
            self.to_write.insert(id);
        }
    }

    fn write(&mut self, id: ConnectionId, now: f64) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        match connection.flush(BYTES_A_TURN, now) {
            Ok(true) => _ = self.to_write.insert(id),
            Ok(false) => {}
            // Its goodbye may not have been read yet, and the read that finds the end removes it.
            Err(_) => {
                connection.discard_queue();
                self.ending.insert(id);
                self.to_read.insert(id);
            }
        }
        self.settle(id, now);
    }

    /// Brings the rooms up to date with a connection.
    fn settle(&mut self, id: ConnectionId, now: f64) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let (rooms, bytes) = (&mut self.relay.rooms, connection.bytes());
        rooms.buffered = rooms.buffered + bytes - std::mem::replace(&mut connection.weight, bytes);
        if connection.is_closing() {
            rooms.leave(id, now);
        }
        if let Some(reason) = connection.overdue(now) {
            rooms.counters.refused(reason);
            self.remove(id, now);
        } else if connection.has_lingered(now) {
            self.remove(id, now);
        }
    }

    fn sweep(&mut self, now: f64) {
        (self.sweep_at, self.may_accept) = (now + SWEEP_SECONDS, true);
        self.relay.rooms.forget_idle(now);
        let expired =
            self.connections.iter().filter(|(_, it)| it.overdue(now).is_some() || it.has_lingered(now));
        for id in expired.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.settle(id, now);
        }
    }

    fn remove(&mut self, id: ConnectionId, now: f64) {
        let Some(mut connection) = self.connections.remove(&id) else { return };
        let _ = self.poll.registry().deregister(&mut connection.stream);
        self.ending.remove(&id);
        let rooms = &mut self.relay.rooms;
        rooms.buffered -= connection.weight;
        rooms.leave(id, now);
        rooms.disconnect(connection.address);
    }
}

/// It is given no place, so it gets one try at an answer.
fn turn_away(mut stream: TcpStream, status: StatusCode) {
    let response = Response::plain(status);
    let _ = stream.read(&mut [0; 4096]);
    let _ = stream.write(&[response.head().as_bytes(), &response.body].concat());
}
