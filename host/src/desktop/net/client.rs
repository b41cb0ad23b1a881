//! A machine's WebSocket. A thread opens it, since finding a name can block. From then on the caller's own calls move
//! the bytes, and none of them blocks but `wait`.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use gamehost_engine::base::limits::{MIB, ROOM_MESSAGE_BYTES};
use gamehost_engine::online::{Received, Socket};
use mio::{Events, Interest, Poll, Token};
use rustls::pki_types::ServerName;
use rustls::{CertificateError, ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::relay::limits::QUEUE_BYTES;
use crate::system::reason;

const OPENING: Duration = Duration::from_secs(10);
const GOODBYE: Duration = Duration::from_millis(300);
const NO_ANSWER: &str = "it did not answer in time";
const TOO_SLOW: &str = "the connection is too slow for what was sent";

/// Returns at once. The first thing received says whether it opened, and what is sent before then is kept.
pub fn connect(url: &str) -> Box<dyn Socket> {
    let (sender, opening) = channel();
    let url = url.to_owned();
    // If the thread cannot start, the sender is dropped, which is reported as any failure is.
    let _ = std::thread::Builder::new().name("connect".into()).spawn(move || sender.send(Link::open(&url)));
    Box::new(Client { state: State::Opening(opening, Vec::new()), news: VecDeque::new() })
}

struct Client {
    state: State,
    news: VecDeque<Received>,
}

enum State {
    /// With what was sent meanwhile.
    Opening(Receiver<Result<Box<Link>, String>>, Vec<Vec<u8>>),
    Open(Box<Link>),
    Closed,
}

impl Client {
    fn close(&mut self, why: String) {
        self.state = State::Closed;
        self.news.push_back(Received::Closed(why));
    }

    fn finish_opening(&mut self, patience: Duration) {
        let State::Opening(opening, early) = &mut self.state else { return };
        match opening.recv_timeout(patience) {
            Ok(Ok(link)) => {
                let early = std::mem::take(early);
                self.state = State::Open(link);
                self.news.push_back(Received::Opened);
                early.into_iter().for_each(|message| self.send(message, 0.0));
            }
            Ok(Err(why)) => self.close(why),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                self.close("this machine could not start a connection".into())
            }
        }
    }

    /// Sends what can be sent, and takes one message if there is one.
    fn exchange(&mut self) {
        let State::Open(link) = &mut self.state else { return };
        // A write fails once the relay has closed, and its last message, which says why, is still to be read.
        let _ = link.socket.flush();
        match link.socket.read() {
            Ok(Message::Binary(message)) => self.news.push_back(Received::Message(message.into())),
            Ok(Message::Close(_)) => {
                let _ = link.socket.flush();
                self.close(explain(&Error::ConnectionClosed));
            }
            Ok(Message::Text(_)) => self.close("it is not a gamehost relay".into()),
            Ok(_) => link.may_have_more = true,
            Err(error) if would_block(&error) => link.may_have_more = false,
            Err(error) => self.close(explain(&error)),
        }
    }
}

impl Socket for Client {
    fn send(&mut self, message: Vec<u8>, _: f64) {
        let is_full = match &mut self.state {
            State::Opening(_, early) => {
                early.push(message);
                early.iter().map(Vec::len).sum::<usize>() > QUEUE_BYTES
            }
            State::Open(link) => matches!(link.socket.send(message.into()), Err(Error::WriteBufferFull(_))),
            State::Closed => false,
        };
        if is_full {
            self.close(TOO_SLOW.into());
        }
    }

    fn receive(&mut self, _: f64) -> Option<Received> {
        self.finish_opening(Duration::ZERO);
        if self.news.is_empty() {
            self.exchange();
        }
        self.news.pop_front()
    }

    fn wait(&mut self, seconds: f64) {
        let patience = Duration::try_from_secs_f64(seconds.min(3600.0)).unwrap_or_default();
        // The system reports only what arrives after a read that found nothing.
        if self.news.is_empty() {
            self.exchange();
        }
        match &mut self.state {
            _ if !self.news.is_empty() => {}
            State::Opening(..) => self.finish_opening(patience),
            State::Open(link) if link.may_have_more => {}
            State::Open(link) => drop(link.readiness.wait_until(Instant::now() + patience)),
            State::Closed => std::thread::sleep(patience),
        }
    }
}

impl Drop for Client {
    /// It reads until the relay has closed too, since closing over unread bytes can discard those that were sent.
    fn drop(&mut self) {
        let State::Open(link) = &mut self.state else { return };
        let deadline = Instant::now() + GOODBYE;
        while Instant::now() < deadline {
            let _ = link.socket.close(None);
            match link.socket.read() {
                Ok(Message::Close(_)) => return,
                Ok(_) => {}
                Err(error) if would_block(&error) => drop(link.readiness.wait_until(deadline)),
                Err(_) => return,
            }
        }
    }
}

trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

struct Link {
    socket: WebSocket<Box<dyn Stream>>,
    readiness: Readiness,
    /// The last read gave a ping or a pong.
    may_have_more: bool,
}

struct Readiness(Poll, Events);

impl Readiness {
    fn of(stream: &mut mio::net::TcpStream) -> io::Result<Self> {
        let poll = Poll::new()?;
        poll.registry().register(stream, Token(0), Interest::READABLE | Interest::WRITABLE)?;
        Ok(Self(poll, Events::with_capacity(4)))
    }

    fn wait_until(&mut self, deadline: Instant) -> io::Result<()> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        match self.0.poll(&mut self.1, Some(left)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            outcome => outcome,
        }
    }
}

impl Link {
    fn open(url: &str) -> Result<Box<Self>, String> {
        let deadline = Instant::now() + OPENING;
        let not_a_link = || "its address is not a link".to_owned();
        let uri: Uri = url.parse().map_err(|_| not_a_link())?;
        let (is_secure, host) = match (uri.scheme_str(), uri.host()) {
            (Some(scheme @ ("ws" | "wss")), Some(host)) => (scheme == "wss", host.trim_matches(['[', ']'])),
            _ => return Err(not_a_link()),
        };
        let port = uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
        let addresses =
            (host, port).to_socket_addrs().map_err(|_| format!("the name {host} was not found"))?;
        let failed = |error| explain(&Error::Io(error));
        let mut stream = reach(addresses.collect(), deadline).map_err(failed)?;
        let mut readiness = Readiness::of(&mut stream).map_err(failed)?;
        let stream: Box<dyn Stream> =
            if is_secure { Box::new(StreamOwned::new(secure(host)?, stream)) } else { Box::new(stream) };
        let config = WebSocketConfig::default()
            .read_buffer_size(16 * 1024)
            .max_write_buffer_size(QUEUE_BYTES)
            // The relay wraps what it passes on.
            .max_message_size(Some(ROOM_MESSAGE_BYTES + MIB))
            .max_frame_size(Some(ROOM_MESSAGE_BYTES + MIB));
        let mut attempt = tungstenite::client::client_with_config(uri.clone(), stream, Some(config));
        loop {
            attempt = match attempt {
                Ok((socket, _)) => return Ok(Box::new(Self { socket, readiness, may_have_more: true })),
                Err(HandshakeError::Failure(
                    Error::Protocol(_) | Error::HttpFormat(_) | Error::AttackAttempt,
                )) => {
                    return Err("it does not answer as a gamehost relay does".into());
                }
                Err(HandshakeError::Failure(error)) => return Err(explain(&error)),
                Err(HandshakeError::Interrupted(handshake)) => {
                    readiness.wait_until(deadline).map_err(failed)?;
                    handshake.handshake()
                }
            };
        }
    }
}

/// Each address gets a share of the time, so that one on a broken network leaves some for the rest.
fn reach(addresses: Vec<SocketAddr>, deadline: Instant) -> io::Result<mio::net::TcpStream> {
    let mut failure = ErrorKind::AddrNotAvailable.into();
    for (index, address) in addresses.iter().enumerate() {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        let shares = (addresses.len() - index).min(4) as u32;
        match std::net::TcpStream::connect_timeout(address, left / shares) {
            Ok(stream) => {
                stream.set_nodelay(true)?;
                stream.set_nonblocking(true)?;
                return Ok(mio::net::TcpStream::from_std(stream));
            }
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds quickly for every system")]
fn secure(host: &str) -> Result<ClientConnection, String> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        return Err("this machine has no trusted certificates to check it with".into());
    }
    let name = ServerName::try_from(host.to_owned()).map_err(|_| format!("{host} is not a server's name"))?;
    ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .map(|builder| builder.with_root_certificates(roots).with_no_client_auth())
        .and_then(|config| ClientConnection::new(Arc::new(config), name))
        .map_err(|error| explain_tls(&error))
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted))
}

/// "It" is the relay. None of these holds text that the other end chose.
fn explain(error: &Error) -> String {
    use ErrorKind::*;
    const LOST: &str = "the connection was lost";
    match error {
        Error::Io(error) => match (error.get_ref().and_then(|inner| inner.downcast_ref()), error.kind()) {
            (Some(tls), _) => explain_tls(tls),
            (_, ConnectionRefused) => "nothing is listening there".into(),
            (_, TimedOut) => NO_ANSWER.into(),
            (_, ConnectionReset | ConnectionAborted | BrokenPipe | UnexpectedEof) => LOST.into(),
            _ => reason(error).to_string(),
        },
        Error::Http(response) => match response.status().as_u16() {
            429 => "it has too many connections from this address".into(),
            502..=504 => format!("it is down or full (HTTP {})", response.status().as_u16()),
            300..=399 => "it has moved, perhaps from http:// to https://".into(),
            status => format!("it does not answer as a gamehost relay does (HTTP {status})"),
        },
        Error::ConnectionClosed | Error::AlreadyClosed => "it closed the connection".into(),
        Error::Capacity(_) => "it sent a message that is too large".into(),
        _ => LOST.into(),
    }
}

fn explain_tls(error: &rustls::Error) -> String {
    use CertificateError::*;
    match error {
        rustls::Error::InvalidCertificate(Expired | ExpiredContext { .. }) => "its certificate has expired",
        rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => {
            "its certificate is for another name"
        }
        rustls::Error::InvalidCertificate(_) => "this machine does not trust its certificate",
        rustls::Error::InvalidMessage(_) => "it does not speak TLS, so its link may start with http://",
        _ => "a secure connection could not be agreed with it",
    }
    .into()
}
