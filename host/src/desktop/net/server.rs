//! Starting and stopping a relay, which runs on a thread of its own.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;

use gamehost_engine::base::limits::MIB;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::online::Code;
use mio::net::TcpListener;

use super::relay::event_loop::{EventLoop, Shared};
use super::relay::limits::Limits;
use super::relay::rooms::Rooms;
use crate::system::reason;

pub const USUAL_PORT: u16 = 7460;
/// Reading an event recurses as deeply as a world may nest.
const STACK_BYTES: usize = 32 * MIB;

#[derive(Clone, Default)]
pub struct ServerOptions {
    /// With none, it listens on every interface.
    pub bind: Option<IpAddr>,
    /// 0 is any free one. With none it is the usual one, or for `only_room` a free one if that is taken.
    pub port: Option<u16>,
    /// No other room may be opened.
    pub only_room: Option<Code>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    pub limits: Limits,
}

/// Dropping it sends what is waiting, and closes every connection.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(options: ServerOptions) -> Result<Self> {
        let listener = listen(&options)?;
        let start = || -> io::Result<Self> {
            let address = listener.local_addr()?;
            let rooms = Rooms::new(options.limits, options.only_room);
            let (event_loop, shared) = EventLoop::new(listener, rooms, options.proxies)?;
            let thread = std::thread::Builder::new()
                .name("relay".into())
                .stack_size(STACK_BYTES)
                .spawn(|| event_loop.run())?;
            Ok(Self { address, shared, thread: Some(thread) })
        };
        start().map_err(|error| Problem::new(format!("the relay cannot start: {}", reason(&error))))
    }

    /// As other machines reach it.
    pub fn url(&self) -> String {
        match self.address.ip().is_unspecified().then(address_on_network).flatten() {
            Some(ip) => format!("http://{}", SocketAddr::new(ip, self.address.port())),
            None => self.local_url(),
        }
    }

    /// As this process reaches it.
    pub fn local_url(&self) -> String {
        let ip = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    /// Those that are connected to a room.
    pub fn machines(&self) -> usize {
        self.shared.machines.load(Ordering::Relaxed)
    }

    pub fn rooms(&self) -> usize {
        self.shared.rooms.load(Ordering::Relaxed)
    }

    /// It opens no more rooms, and stops when the last has ended.
    pub fn drain(&self) {
        self.shared.ask(&self.shared.should_drain);
    }

    pub fn has_stopped(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Most systems start a process with leave to open only 256 or 1,024 sockets. Gives how many it may now open.
    #[cfg(unix)]
    #[allow(unsafe_code)]
    pub fn allow_sockets(wanted: usize) -> usize {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: each call reads or fills in only `limit`.
        unsafe {
            libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit);
            limit.rlim_cur = limit.rlim_cur.max(wanted as libc::rlim_t).min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
            libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit);
        }
        usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
    }

    #[cfg(not(unix))]
    pub fn allow_sockets(wanted: usize) -> usize {
        wanted
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.ask(&self.shared.should_stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn listen(options: &ServerOptions) -> Result<TcpListener> {
    let ip = options.bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    let address = SocketAddr::new(ip, options.port.unwrap_or(USUAL_PORT));
    let may_move = options.port.is_none() && options.only_room.is_some();
    match TcpListener::bind(address) {
        Err(_) if may_move => TcpListener::bind(SocketAddr::new(ip, 0)),
        outcome => outcome,
    }
    .map_err(|error| {
        Problem::new(format!("cannot listen on {address}: {}", reason(&error))).hint(match error.kind() {
            ErrorKind::AddrNotAvailable => "give `--bind` one of this machine's own addresses",
            _ => "choose another port with `--port`, where 0 is any free one",
        })
    })
}

/// The address that this machine would send from. Connecting a UDP socket only picks a route, and sends nothing.
fn address_on_network() -> Option<IpAddr> {
    // The first is reserved for examples, and so takes the default route. The rest are for a network that has none.
    [[192, 0, 2, 1], [192, 168, 0, 1], [192, 168, 1, 1], [10, 0, 0, 1], [169, 254, 0, 1]]
        .into_iter()
        .find_map(|far| {
            let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
            socket.connect((Ipv4Addr::from(far), 9)).ok()?;
            Some(socket.local_addr().ok()?.ip()).filter(|ip| !ip.is_unspecified())
        })
}
