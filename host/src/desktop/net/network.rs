//! A desktop's sockets, as a run is handed them.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::time::Duration;

use gamehost_engine::base::problem::Result;
use gamehost_engine::online::{Code, Socket};

use super::client::connect;
use super::relay::web_runtime::has_web_runtime;
use super::server::{Server, ServerOptions};
use crate::online::{Network, OwnRelay};

/// With where a host serves its own room.
pub struct DesktopNetwork {
    pub bind: Option<IpAddr>,
    pub port: Option<u16>,
}

impl Network for DesktopNetwork {
    fn connect(&self, url: &str) -> Box<dyn Socket> {
        connect(url)
    }

    /// A keyed hash, whose key the standard library takes from the system's secure source.
    fn secret(&self) -> u128 {
        let keyed = RandomState::new();
        u128::from(keyed.hash_one(0)) << 64 | u128::from(keyed.hash_one(1))
    }

    fn serve(&self, code: Code) -> Result<Box<dyn OwnRelay>> {
        let options = ServerOptions {
            bind: self.bind,
            port: self.port,
            only_room: Some(code),
            ..ServerOptions::default()
        };
        Ok(Box::new(Server::start(options)?))
    }
}

impl OwnRelay for Server {
    fn urls(&self) -> (String, String) {
        (self.url(), self.local_url())
    }

    fn has_page(&self) -> bool {
        has_web_runtime()
    }

    fn wait(&self) -> usize {
        std::thread::sleep(Duration::from_millis(20));
        self.machines()
    }
}
