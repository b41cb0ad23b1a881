//! Sockets for online play: a machine's connection to a room, and the server that holds rooms.

mod client;
mod network;
mod relay;
mod server;

pub use client::connect;
pub use network::DesktopNetwork;
pub use relay::limits::{self, Limits};
pub use relay::web_runtime::has_web_runtime;
pub use server::{Server, ServerOptions, USUAL_PORT};
