//! `gamehost relay`: its command, its counters and how it stops.

mod bad_input;
mod client;
mod pages;
#[cfg(target_os = "linux")]
mod proxy;
mod rig;

use gamehost_engine::online::Refusal;
use gamehost_engine::online::protocol::ToRelay;
use rig::{Relay, code, hello};

use crate::support::wait_for;

#[test]
fn it_is_healthy_and_counts_and_names_no_room() {
    let relay = Relay::start("");
    relay.get("/health").is(200, "ok");
    let mut host = relay.host(code(1), 1, "main.lua");
    let mut guest = relay.greet(code(1), 1, &hello(false));
    guest.is_welcomed();
    relay.get(&format!("/{}", code(2))).is(404, "no such room");
    assert_eq!(["rooms", "machines", "rooms_opened_total"].map(|name| relay.metric(name)), [1, 2, 1]);
    assert_eq!(relay.refusals("no_such_room"), 1);
    let metrics = relay.get("/metrics").is(200, "# TYPE gamehost_relay_rooms gauge");
    let told = [metrics.text(), relay.sandbox.read("log")].concat();
    assert!([1, 2].iter().all(|number| !told.contains(&code(*number).to_string())), "{told}");

    guest.send(&ToRelay::Bye);
    host.send(&ToRelay::Bye);
    drop((host, guest));
    // The one connection is the one that asks.
    let held = || ["rooms", "machines", "memory_bytes", "connections"].map(|name| relay.metric(name));
    wait_for("all to be let go", || (held() == [0, 0, 0, 1]).then_some(()));
}

#[test]
fn a_port_that_is_taken_is_said_to_be() {
    let relay = Relay::start("");
    let port = relay.address.rsplit(':').next().unwrap();
    let second = relay.sandbox.run(&format!("relay --bind 127.0.0.1 --port {port}"));
    second.exits(2).says(&format!("cannot listen on {}", relay.address)).says("--port");
}

#[cfg(unix)]
fn drain(relay: &Relay) {
    relay.process.signal("TERM");
    wait_for("it to drain", || (relay.get("/health").status == 503).then_some(()));
}

#[cfg(unix)]
#[test]
fn draining_lets_rooms_play_on_and_ends_with_the_last() {
    let mut relay = Relay::start("");
    let (mut host, guest) = (relay.host(code(1), 1, "main.lua"), hello(false));
    relay.greet(code(1), 1, &guest).is_welcomed();
    drain(&relay);
    relay.greet(code(2), 1, &hello(true)).expect_refusal(Refusal::Draining);
    let mut back = relay.greet(code(1), 1, &guest);
    back.is_welcomed();
    host.plays_on();
    back.send(&ToRelay::Bye);
    host.send(&ToRelay::Bye);
    assert!(relay.process.end().success());
    let log = relay.sandbox.read("log");
    assert!(log.contains("Draining: 1 room") && log.contains("with 0 rooms open"), "{log}");
}

#[cfg(unix)]
#[test]
fn draining_ends_at_its_limit_and_tells_the_players() {
    let mut relay = Relay::start("--drain-seconds 1");
    let host = relay.host(code(1), 1, "main.lua");
    relay.process.signal("TERM");
    host.expect_refusal(Refusal::Closed);
    assert!(relay.process.end().success());
}

#[cfg(unix)]
#[test]
fn a_second_signal_ends_it_at_once() {
    let mut relay = Relay::start("");
    let _host = relay.host(code(1), 1, "main.lua");
    drain(&relay);
    relay.process.signal("TERM");
    assert_eq!(relay.process.end().code(), Some(143));
}
