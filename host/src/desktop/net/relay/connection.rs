//! One connection, from its request to its close.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, IoSlice, Write};
use std::net::{IpAddr, Shutdown};

use gamehost_engine::base::limits::ROOM_MESSAGE_BYTES;
use gamehost_engine::online::{Code, ConnectionId, Refusal};
use mio::net::TcpStream;
use tungstenite::Bytes;
use tungstenite::http::StatusCode;

use super::addresses::Address;
use super::frames::{self, Frames, Incoming};
use super::http::{Request, Response};
use super::limits::{EMPTY_FRAMES, HANDSHAKE_SECONDS, HELLO_BYTES, QUEUE_BYTES, STALL_SECONDS};
use super::rooms::Rooms;
use super::site::{Answer, Site};

/// Closing over unread bytes can discard those that were sent, so the other end is given this long to close first.
const LINGER_SECONDS: f64 = 2.0;
/// What a queued message costs beyond its bytes.
const OVERHEAD: usize = 64;

/// What every connection acts on.
pub struct Relay {
    pub rooms: Rooms,
    pub site: Site,
    pub proxies: Vec<IpAddr>,
}

enum Phase {
    Request(Vec<u8>),
    /// With its room's code, until it has said hello.
    Socket(Frames, Option<Code>),
    /// Sending the last of its queue.
    Closing,
    /// Since this time.
    Closed(f64),
}

pub struct Connection {
    pub stream: TcpStream,
    /// Once it has been counted against one.
    pub address: Option<Address>,
    /// Its part of `Rooms::buffered`.
    pub weight: usize,
    id: ConnectionId,
    peer: IpAddr,
    phase: Phase,
    opened_at: f64,
    empty_frames: u32,
    queue: VecDeque<Bytes>,
    queued: usize,
    /// Its queue holds a file that all share.
    is_download: bool,
    /// When the queue was last empty, or grew shorter.
    moved_at: f64,
}

impl Connection {
    pub fn new(
        id: ConnectionId,
        stream: TcpStream,
        peer: IpAddr,
        address: Option<Address>,
        now: f64,
    ) -> Self {
        let (phase, opened_at, moved_at) = (Phase::Request(Vec::new()), now, now);
        let (weight, empty_frames, queue, queued, is_download) = Default::default();
        Self {
            stream,
            address,
            weight,
            id,
            peer,
            phase,
            opened_at,
            empty_frames,
            queue,
            queued,
            is_download,
            moved_at,
        }
    }

    pub fn bytes(&self) -> usize {
        let arriving = match &self.phase {
            Phase::Request(bytes) => bytes.len(),
            Phase::Socket(frames, _) => frames.bytes(),
            Phase::Closing | Phase::Closed(_) => 0,
        };
        arriving + if self.is_download { 0 } else { self.queued + self.queue.len() * OVERHEAD }
    }

    pub fn has_queue(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_closing(&self) -> bool {
        matches!(self.phase, Phase::Closing | Phase::Closed(_))
    }

    pub fn has_lingered(&self, now: f64) -> bool {
        matches!(self.phase, Phase::Closed(since) if now - since > LINGER_SECONDS)
    }

    /// Why it should be cut off, if it should.
    pub fn overdue(&self, now: f64) -> Option<&'static str> {
        let is_greeting = matches!(self.phase, Phase::Request(_) | Phase::Socket(_, Some(_)));
        if is_greeting && now - self.opened_at > HANDSHAKE_SECONDS {
            return Some("slow_handshake");
        }
        let is_stalled = self.has_queue() && now - self.moved_at > STALL_SECONDS;
        (is_stalled || self.queued > QUEUE_BYTES).then_some("slow_reader")
    }

    pub fn receive(&mut self, mut input: &[u8], relay: &mut Relay, now: f64) {
        if let Phase::Request(bytes) = &mut self.phase {
            bytes.extend_from_slice(input);
            match Request::parse(bytes) {
                Ok(None) => {}
                Ok(Some((request, length))) => {
                    let rest = bytes.split_off(length);
                    self.answer(&request, relay, now);
                    self.receive(&rest, relay, now);
                }
                Err(status) => {
                    relay.rooms.counters.refused("bad_request");
                    self.respond(Response::plain(status), true, now);
                }
            }
            return;
        }
        while let Phase::Socket(frames, code) = &mut self.phase {
            let limit = if code.is_some() { HELLO_BYTES } else { ROOM_MESSAGE_BYTES };
            let outcome = match frames.next(&mut input, limit) {
                Ok(None) => return,
                Ok(Some(Incoming::Message(message))) => match code.take().zip(self.address) {
                    Some((code, address)) => relay.rooms.greet(self.id, &code, address, &message, now),
                    None => {
                        relay.rooms.receive(self.id, &message, now);
                        Ok(())
                    }
                },
                Ok(Some(Incoming::Ping(payload))) => {
                    self.push(frames::frame(frames::PONG, &payload).into(), now);
                    self.count_empty_frame(now)
                }
                Ok(Some(Incoming::Nothing)) => self.count_empty_frame(now),
                Ok(Some(Incoming::Close)) => return self.close(now),
                Err(refusal) => Err(refusal),
            };
            if let Err(refusal) = outcome {
                relay.rooms.count(&refusal);
                self.send(&refusal.to_bytes(), now);
                self.close(now);
            }
        }
    }

    fn count_empty_frame(&mut self, now: f64) -> Result<(), Refusal> {
        self.empty_frames += 1;
        let is_flood = f64::from(self.empty_frames) > EMPTY_FRAMES + now - self.opened_at;
        if is_flood { Err(Refusal::Flooding) } else { Ok(()) }
    }

    fn answer(&mut self, request: &Request, relay: &mut Relay, now: f64) {
        let has_body = request.method != "HEAD";
        let address = match self.address {
            Some(address) => address,
            None => {
                let address = request.forwarded_for(&relay.proxies).unwrap_or(self.peer).into();
                if !relay.rooms.connect_from(address) {
                    relay.rooms.counters.refused("address_connections");
                    return self.respond(Response::plain(StatusCode::TOO_MANY_REQUESTS), has_body, now);
                }
                *self.address.insert(address)
            }
        };
        match relay.site.answer(request, address, &mut relay.rooms, now) {
            Answer::Response(response) => self.respond(response, has_body, now),
            Answer::Socket(code, head) => {
                self.push(head.into(), now);
                self.phase = Phase::Socket(Frames::default(), Some(code));
            }
        }
    }

    fn respond(&mut self, response: Response, has_body: bool, now: f64) {
        self.push(response.head().into(), now);
        if has_body && !response.body.is_empty() {
            self.push(response.body, now);
        }
        (self.phase, self.is_download) = (Phase::Closing, true);
    }

    pub fn send(&mut self, message: &[u8], now: f64) {
        if let Phase::Socket(..) = self.phase {
            // With no spare room, it becomes `Bytes` with no further allocation.
            self.push(frames::frame(frames::BINARY, message).into(), now);
        }
    }

    /// After all that was sent.
    pub fn close(&mut self, now: f64) {
        if let Phase::Socket(..) = self.phase {
            const NORMAL: u16 = 1000;
            self.push(frames::frame(frames::CLOSE, &NORMAL.to_be_bytes()).into(), now);
        }
        if !self.is_closing() {
            self.phase = Phase::Closing;
        }
    }

    fn push(&mut self, bytes: Bytes, now: f64) {
        if self.queue.is_empty() {
            self.moved_at = now;
        }
        self.queued += bytes.len();
        self.queue.push_back(bytes);
    }

    /// Writes up to about `budget` bytes, and says whether the socket would take more.
    pub fn flush(&mut self, mut budget: usize, now: f64) -> io::Result<bool> {
        while self.has_queue() && budget > 0 {
            let (mut pieces, mut count) = ([IoSlice::new(&[]); 16], 0);
            for (slice, piece) in pieces.iter_mut().zip(&self.queue) {
                *slice = IoSlice::new(&piece[..piece.len().min(budget)]);
                (budget, count) = (budget - slice.len(), count + 1);
            }
            // Most turns have one piece, which a plain write sends with less work.
            let written = match &pieces[..count] {
                [piece] => self.stream.write(piece),
                pieces => self.stream.write_vectored(pieces),
            };
            match written {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(written) => self.consume(written),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            self.moved_at = now;
        }
        if matches!(self.phase, Phase::Closing) && !self.has_queue() {
            self.phase = Phase::Closed(now);
            self.stream.shutdown(Shutdown::Write)?;
        }
        Ok(self.has_queue())
    }

    pub fn discard_queue(&mut self) {
        self.consume(self.queued);
    }

    fn consume(&mut self, mut written: usize) {
        self.queued -= written;
        while let Some(piece) = self.queue.pop_front_if(|piece| piece.len() <= written) {
            written -= piece.len();
        }
        match self.queue.front_mut() {
            Some(piece) => *piece = piece.slice(written..),
            None => self.queue.shrink_to(16),
        }
    }
}
