//! Hosting and joining rooms.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::limits::PLAYERS;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::online::Conditions;
use gamehost_engine::sim::input::clean_name;
use gamehost_host::desktop::net::{DesktopNetwork, Server, ServerOptions};
use gamehost_host::online::{OnlineOptions, Start};

use super::builder::{Builder, Files};
use super::error::Error;

/// For [`Builder::online`]. Start from the default, and set what you need. Each is a flag of `gamehost run`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Online {
    /// Open a room at the start.
    pub host: bool,
    /// Join the room with this link or code at the start. It must play just the files that this game has.
    pub join: Option<String>,
    /// The relay's URL, in place of `config.relay`. With neither, a host serves its room itself.
    pub relay: Option<String>,
    /// The interface on which it does that. By default it is all of them, but only loopback for a headless run that
    /// lacks `host`.
    pub bind: Option<IpAddr>,
    /// The port on which it does. 0 picks a free one.
    pub port: Option<u16>,
    /// Of this machine's first player.
    pub name: Option<String>,
    /// Take no seat.
    pub watch: bool,
    /// A host's step 1 waits for this many players.
    pub players: u8,
    /// A round trip that is added to this machine's connection.
    pub lag: Duration,
    /// How much longer or shorter that may be.
    pub jitter: Duration,
    /// The share of its messages that are lost and sent again, from 0 to under 1.
    pub loss: f64,
}

impl Builder {
    /// The game of the room with this link, which is downloaded when it is run or loaded. It keeps its saves apart from
    /// any other game's. [`Builder::online`] can give it a name, or have it watch.
    ///
    /// # Errors
    /// None yet: the link is read when the game starts.
    pub fn from_link(link: &str) -> Result<Self, Error> {
        let waiting = Self::from_memory([("gamehost.lua", "")])?;
        Self { files: Files::Room(link.to_owned()), ..waiting }.online(Online::default())
    }

    /// Lets the game go online, at its start or by `app.host` and `app.join`. Without this, a game opens no socket.
    ///
    /// # Errors
    /// If an option is out of range, or it is to both host and join.
    pub fn online(mut self, online: Online) -> Result<Self, Error> {
        let refusal = |message: &str| Err(Error::usage(Problem::new(message)));
        let start = match (&self.files, online.host, online.join) {
            (Files::Room(link), false, None) => Some(Start::Download(link.clone())),
            (Files::Room(_), ..) | (_, true, Some(_)) => {
                return refusal("a game can be in only one room at a time");
            }
            (_, true, None) => Some(Start::Host),
            (_, false, link) => link.map(Start::Join),
        };
        if !(0.0..1.0).contains(&online.loss) || online.players > PLAYERS {
            return refusal("the loss must be from 0 to under 1, and a room has at most 8 players");
        }
        let network = Rc::new(DesktopNetwork { bind: online.bind, port: online.port });
        let bind = headless_interface(online.bind, online.host);
        self.headless_network = Some(Rc::new(DesktopNetwork { bind, port: online.port }));
        self.online = Some(OnlineOptions {
            start,
            relay: online.relay.filter(|relay| !relay.trim().is_empty()),
            name: online.name.as_deref().and_then(clean_name),
            watches: online.watch,
            awaited: online.players,
            conditions: Conditions {
                lag: online.lag.as_secs_f64(),
                jitter: online.jitter.as_secs_f64(),
                loss: online.loss,
            },
            ..OnlineOptions::new(network, LANGUAGES)
        });
        Ok(self)
    }
}

/// With no window, no player chose a game's own `app.host`, so only whoever started the run can open it to a network.
fn headless_interface(bind: Option<IpAddr>, is_told_to_host: bool) -> Option<IpAddr> {
    bind.or((!is_told_to_host).then_some(Ipv4Addr::LOCALHOST.into()))
}

/// A server for many rooms, as `gamehost relay` is, on a thread of its own. Dropping it closes them.
pub struct Relay(Server);

impl Relay {
    /// Listens on `address`. Port 0 picks a free one.
    ///
    /// # Errors
    /// If it cannot listen there.
    pub fn start(address: SocketAddr) -> Result<Self, Error> {
        let options = ServerOptions {
            bind: Some(address.ip()),
            port: Some(address.port()),
            ..ServerOptions::default()
        };
        Server::start(options).map(Self).map_err(Error::usage)
    }

    /// For [`Online::relay`].
    pub fn url(&self) -> String {
        self.0.url()
    }

    /// How many are open.
    pub fn rooms(&self) -> usize {
        self.0.rooms()
    }

    /// Opens no more rooms. Those that are open play on.
    pub fn drain(&self) {
        self.0.drain();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_headless_run_serves_a_network_only_when_it_is_told_to() {
        let all = Some(Ipv4Addr::UNSPECIFIED.into());
        assert_eq!(headless_interface(None, false), Some(Ipv4Addr::LOCALHOST.into()));
        assert_eq!(headless_interface(None, true), None);
        assert_eq!(headless_interface(all, false), all);
    }
}
