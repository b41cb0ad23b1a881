//! `gamehost relay`.

use std::time::{Duration, Instant};

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::MIB;
use gamehost_engine::base::problem::Problem;
use gamehost_host::desktop::net::{Limits, Server, ServerOptions, has_web_runtime};
use gamehost_host::desktop::pack::runtimes::Target;
use gamehost_host::desktop::terminal::say;

use super::{Status, counted};
use crate::args::RelayFlags;

/// Beyond its connections, for the listener and the standard streams.
const SPARE_SOCKETS: usize = 32;

pub fn relay(flags: RelayFlags, cancel: &Cancel) -> Status {
    let limits = Limits {
        rooms: flags.rooms,
        rooms_an_address: flags.rooms_per_address,
        memory: flags.memory_mib.saturating_mul(MIB),
    };
    let wanted = limits.connections().saturating_add(SPARE_SOCKETS);
    let allowed = Server::allow_sockets(wanted);
    let options =
        ServerOptions { bind: flags.bind, port: flags.port, only_room: None, proxies: flags.proxies, limits };
    let server = Server::start(options).map_err(Fault::usage)?;
    say(format_args!("Listening: {}", server.url()));
    if allowed < wanted {
        let problem =
            Problem::new(format!("warning: the system lets this relay open only {allowed} sockets"));
        say(problem.hint(format!("raise its limit on open files to {wanted}, or lower `--rooms`")));
    }
    if !has_web_runtime() {
        let problem = Problem::new("warning: there is no runtime for the web, so a browser cannot join here");
        say(problem.hint(Target::Web.advice()));
    }

    let wait_until = |is_time: &dyn Fn() -> bool| {
        while !is_time() && !server.has_stopped() {
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    wait_until(&|| cancel.check().is_err());
    if server.has_stopped() {
        return Err(Fault::failure(Problem::new("the relay has failed")));
    }
    server.drain();
    let rooms = || counted(server.rooms() as u64, "room");
    say(format_args!(
        "Draining: {} may play on for {} s. A second signal ends it now.",
        rooms(),
        flags.drain_seconds
    ));
    let began = Instant::now();
    wait_until(&|| began.elapsed().as_secs() >= flags.drain_seconds);
    say(format_args!("Stopped, with {} open.", rooms()));
    Ok(0)
}
