//! Each of these is refused, and another room goes on.

use std::io::{Read, Write};

use gamehost_engine::base::limits::{MIB, ROOM_MESSAGE_BYTES};
use gamehost_engine::base::math::vec2;
use gamehost_engine::online::protocol::{Packed, ToMachine, ToRelay, encode};
use gamehost_engine::online::{Hello, Refusal};
use gamehost_engine::sim::input::Event;
use tungstenite::Message;

use super::rig::{Answer, Machine, Relay, code, from, hello, start};
use crate::support::wait_for;

const BEHIND_A_PROXY: &str = "--trust-proxy 127.0.0.1";

/// The header of a binary frame, with a mask that changes nothing.
fn claim(length: usize) -> Vec<u8> {
    [&[0x82, 0xff][..], &(length as u64).to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn bad_requests_are_refused() {
    let relay = Relay::start("");
    let mut host = relay.host(code(1), 1, "main.lua");
    relay.ask(b"\x16\x03\x01\x02\0 this is how TLS begins").is(400, "Bad Request");
    relay.ask(b"POST /health HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi").is(405, "Method Not Allowed");
    relay.get_with("/", &format!("Cookie: {}\r\n", "x".repeat(100_000))).is(431, "Too Large");
    relay.get_with("/", &"A: b\r\n".repeat(200)).is(431, "Too Large");
    host.plays_on();
}

#[test]
fn a_bad_first_message_is_refused() {
    let relay = Relay::start("");
    let mut host = relay.host(code(1), 1, "main.lua");
    let other_release = Hello { release: "0.0.1".into(), ..hello(false) };
    for (message, refusal) in [
        (Message::from("hello"), Refusal::Malformed),
        (b"hello"[..].into(), Refusal::Malformed),
        (b"gamehost room 99\n"[..].into(), Refusal::OtherProtocol),
        (vec![0; 5000].into(), Refusal::TooLarge),
        (hello(true).to_bytes().into(), Refusal::CodeInUse),
        (other_release.to_bytes().into(), Refusal::OtherRelease(hello(false).release)),
    ] {
        let mut machine = relay.socket(code(1), 1);
        machine.0.send(message).unwrap();
        machine.expect_refusal(refusal);
    }
    relay.greet(code(2), 1, &hello(false)).expect_refusal(Refusal::NoSuchRoom);
    host.plays_on();
}

#[test]
fn a_guest_that_sends_rubbish_or_floods_is_removed() {
    let relay = Relay::start("");
    let mut host = relay.host(code(1), 1, "main.lua");
    let ping = encode(&ToRelay::Ping { sent: 0, round_trip: 0 });
    let framed_ping = [&[0x82, 0x80 + ping.len() as u8, 0, 0, 0, 0][..], &ping].concat();
    for (bytes, refusal) in [
        (claim(ROOM_MESSAGE_BYTES + 1), Refusal::TooLarge),
        ([claim(8 * MIB), vec![0; 8 * MIB]].concat(), Refusal::TooLarge),
        ([claim(3), vec![0xff; 3]].concat(), Refusal::Malformed),
        (vec![0x82, 0x01, 0x09], Refusal::Malformed),
        ([0x89, 0x80, 0, 0, 0, 0].repeat(10_000), Refusal::Flooding),
        (framed_ping.repeat(50_000), Refusal::Flooding),
    ] {
        let mut guest = relay.greet(code(1), 1, &hello(false));
        guest.is_welcomed();
        guest.0.get_mut().write_all(&bytes).unwrap();
        guest.expect_refusal(refusal);
        host.plays_on();
    }
}

#[test]
fn a_host_cannot_keep_the_relay_reading() {
    let relay = Relay::start("");
    let mut host = relay.host(code(1), 1, "main.lua");
    let mut intricate = start("main.lua");
    intricate.input = vec![Packed(Event::Mouse(vec2(0.0, 0.0))); 300_000];
    host.send(&ToRelay::Start(intricate));
    host.expect_refusal(Refusal::TooLarge);
}

#[test]
fn a_connection_that_never_finishes_its_greeting_is_closed() {
    let relay = Relay::start("");
    let (mut silent, mut halfway, mut upgraded) =
        (relay.connect(), relay.connect(), relay.socket(code(1), 1));
    halfway.write_all(b"GET /health HTTP/1.1\r\nHost: rel").unwrap();
    relay.get("/health").is(200, "ok");
    for stream in [&mut silent, &mut halfway, upgraded.0.get_mut()] {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
    assert_eq!(relay.refusals("slow_handshake"), 3);
}

/// Gives how many it took, or nothing if it was never slowed.
fn guess_until_slowed(relay: &Relay, headers: impl Fn(u8) -> String) -> Option<u8> {
    (1..200).find(|guess| {
        relay.get_with(&format!("/{}", code(100 + u64::from(*guess))), &headers(*guess)).status == 429
    })
}

#[test]
fn guessing_is_slowed_by_page_and_socket_alike() {
    let relay = Relay::start(BEHIND_A_PROXY);
    let _rooms = [relay.host(code(1), 1, "main.lua"), relay.host(code(2), 2, "main.lua")];
    // What comes before the proxy's own word is the guesser's.
    let taken =
        guess_until_slowed(&relay, |guess| format!("X-Forwarded-For: 198.51.100.{guess}, 192.0.2.2\r\n"));
    assert!(taken.is_some_and(|count| count >= 60), "{taken:?}");
    // A try comes back each second, so each is spent on a wrong code first.
    let mut wrong = (1000..).map(code);
    wait_for("a right code to be refused", || {
        let answers = [wrong.next().unwrap(), code(1)].map(|code| {
            relay.greet(code, 2, &hello(false)).hears(|message| match message {
                ToMachine::Refused(why) => Some(why),
                _ => Some(String::new()),
            })
        });
        (answers[1] == Refusal::TooManyTries.to_string()).then_some(())
    });
    relay.greet(code(2), 2, &hello(false)).is_welcomed();
    relay.greet(code(1), 3, &hello(false)).is_welcomed();
    relay.get_with(&format!("/{}", code(3)), &from(3)).is(404, "no such room");
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_named_proxy() {
    assert_eq!(guess_until_slowed(&Relay::start(BEHIND_A_PROXY), from), None);
    assert!(guess_until_slowed(&Relay::start(""), from).is_some());
    let in_one_network = |guess| format!("X-Forwarded-For: 2001:db8::{guess}\r\n");
    assert!(guess_until_slowed(&Relay::start(BEHIND_A_PROXY), in_one_network).is_some());
}

#[test]
fn rooms_are_limited_for_an_address_and_for_all() {
    let relay = Relay::start(&format!("{BEHIND_A_PROXY} --rooms 3 --rooms-per-address 2"));
    let mut hosts = vec![relay.host(code(1), 1, "main.lua"), relay.host(code(2), 1, "main.lua")];
    relay.greet(code(3), 1, &hello(true)).expect_refusal(Refusal::RelayFull);
    hosts.push(relay.host(code(3), 2, "main.lua"));
    relay.greet(code(4), 3, &hello(true)).expect_refusal(Refusal::RelayFull);
    hosts[0].send(&ToRelay::Bye);
    wait_for("a room to end", || (relay.metric("rooms") == 2).then_some(()));
    relay.host(code(4), 1, "main.lua").plays_on();
}

#[test]
fn connections_are_limited_for_an_address_and_for_all() {
    let limits = "--rooms 1 --rooms-per-address 1";
    let sockets = |relay: &Relay, number| (0..64).map(|_| relay.socket(code(1), number)).collect::<Vec<_>>();
    let relay = Relay::start(limits);
    let held = sockets(&relay, 1);
    Answer::read(relay.connect()).is(429, "Too Many");
    drop(held);
    wait_for("a place", || (relay.get("/health").status == 200).then_some(()));

    let relay = Relay::start(&format!("{BEHIND_A_PROXY} {limits}"));
    let mut held = sockets(&relay, 1);
    let mut refused = relay.connect();
    refused.write_all(format!("GET / HTTP/1.1\r\n{}\r\n", from(1)).as_bytes()).unwrap();
    Answer::read(refused).is(429, "Too Many");
    wait_for("that one to go", || (relay.metric("connections") == 65).then_some(()));
    held.extend([2, 3, 4].into_iter().flat_map(|number| sockets(&relay, number)));
    Answer::read(relay.connect()).is(503, "Unavailable");
}

#[test]
fn past_its_memory_the_address_that_holds_most_loses_it() {
    let relay = Relay::start(&format!("{BEHIND_A_PROXY} --memory-mib 8"));
    let begin = |machine: &mut Machine, length: usize| {
        let _ = machine.0.get_mut().write_all(&[claim(ROOM_MESSAGE_BYTES), vec![0; length]].concat());
    };
    // This one message is the largest, and is on its way throughout.
    let mut honest = relay.host(code(1), 1, "main.lua");
    let world = encode(&ToRelay::Snapshot { request: 9, snapshot: Some(vec![0; 3 * MIB]) });
    honest.0.get_mut().write_all(&[&claim(world.len())[..], &world[..world.len() - 1]].concat()).unwrap();
    let mut greedy: Vec<_> = (2..8).map(|number| relay.host(code(number), 2, "main.lua")).collect();
    greedy.iter_mut().for_each(|machine| begin(machine, 2 * MIB));
    wait_for("memory to be given up", || (relay.refusals("memory") >= 4).then_some(()));
    assert!(relay.metric("memory_bytes") <= 8 * MIB as u64);
    honest.0.get_mut().write_all(&[0]).unwrap();
    honest.plays_on();
}

#[test]
fn one_that_does_not_read_is_cut_off() {
    let relay = Relay::start("");
    let mut host = relay.host(code(1), 1, "main.lua");
    let mut deaf = relay.greet(code(1), 1, &hello(false));
    deaf.send(&ToRelay::Ask { has: None });
    host.hears(|message| matches!(message, ToMachine::Share { .. }).then_some(()));
    let mut reload = start("main.lua");
    reload.snapshot = vec![0; 12 * MIB];
    let reload = encode(&ToRelay::Start(reload));
    wait_for("its queue to fill", || {
        deaf.0.get_mut().write_all(&[0x82, 0x83, 0, 0, 0, 0, 1, 0, 0]).unwrap();
        host.0.get_mut().write_all(&[&claim(reload.len())[..], &reload].concat()).unwrap();
        host.hears(|message| matches!(message, ToMachine::Started { .. }).then_some(()));
        (relay.refusals("slow_reader") == 1).then_some(())
    });
    host.plays_on();
    assert!(relay.metric("memory_bytes") < MIB as u64);
}
