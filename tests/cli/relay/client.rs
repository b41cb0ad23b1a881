//! The desktop's socket, and the server that a host runs for its own room.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener};

use gamehost_engine::base::limits::MIB;
use gamehost_engine::online::protocol::{ToMachine, ToRelay, decode, encode};
use gamehost_engine::online::{Invite, Received, Refusal, Socket};
use gamehost_host::desktop::net::{Server, ServerOptions, connect};

use super::rig::{code, empty_file, hello, start};
use crate::support::wait_for;

fn serve() -> Server {
    let options = ServerOptions {
        bind: Some(Ipv4Addr::LOCALHOST.into()),
        only_room: Some(code(1)),
        ..Default::default()
    };
    Server::start(options).unwrap()
}

/// It speaks before the socket has opened.
fn greet(server: &Server, number: u64, opens: bool) -> Box<dyn Socket> {
    let mut socket = connect(&Invite::new(&server.url(), code(number)).unwrap().socket_url());
    socket.send(hello(opens).to_bytes(), 0.0);
    socket
}

/// A socket that closes first gives its reason.
fn hear<T>(socket: &mut dyn Socket, mut pick: impl FnMut(ToMachine) -> Option<T>) -> Result<T, String> {
    wait_for("a message", || {
        socket.wait(1.0);
        match socket.receive(0.0)? {
            Received::Opened => None,
            Received::Message(bytes) => pick(decode(&bytes).unwrap()).map(Ok),
            Received::Closed(why) => Some(Err(why)),
        }
    })
}

fn refusal(socket: &mut dyn Socket) -> Result<String, String> {
    hear(socket, |message| if let ToMachine::Refused(why) = message { Some(why) } else { None })
}

#[test]
fn a_large_world_and_a_last_goodbye_both_arrive() {
    let server = serve();
    let mut host = greet(&server, 1, true);
    host.send(encode(&ToRelay::Start(start("main.lua"))), 0.0);
    host.send(encode(&empty_file()), 0.0);
    hear(&mut *host, |message| matches!(message, ToMachine::Started { .. }).then_some(())).unwrap();
    let mut guest = greet(&server, 1, false);
    guest.send(encode(&ToRelay::Ask { has: None }), 0.0);
    hear(&mut *guest, Some).unwrap();
    let request =
        hear(&mut *host, |it| if let ToMachine::Share { request } = it { Some(request) } else { None });
    wait_for("both to be counted", || (server.machines() == 2).then_some(()));

    let world: Vec<u8> = (0..10 * MIB).map(|index| (index % 251) as u8).collect();
    host.send(encode(&ToRelay::Snapshot { request: request.unwrap(), snapshot: Some(world.clone()) }), 0.0);
    let arrived = wait_for("the world", || {
        while host.receive(0.0).is_some() {}
        let Received::Message(bytes) = guest.receive(0.0)? else { panic!("it closed") };
        if let ToMachine::World { snapshot, .. } = decode(&bytes)? { Some(snapshot) } else { None }
    });
    assert!(arrived == world);

    host.send(encode(&ToRelay::Bye), 0.0);
    drop((host, server));
    hear(&mut *guest, |message| matches!(message, ToMachine::HostLeft).then_some(())).unwrap();
    assert_eq!(refusal(&mut *guest), Ok(Refusal::Closed.to_string()));
    assert_eq!(refusal(&mut *guest), Err("it closed the connection".into()));
}

#[test]
fn a_hosts_own_server_takes_no_other_room_and_finds_a_free_port() {
    let (first, second) = (serve(), serve());
    assert_ne!(first.url(), second.url());
    assert_eq!(refusal(&mut *greet(&second, 2, true)), Ok(Refusal::RelayFull.to_string()));
}

#[test]
fn a_socket_that_cannot_open_says_why() {
    let why = |url: &str| refusal(&mut *connect(url)).unwrap_err();
    assert_eq!(why("not a link"), "its address is not a link");

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let answers = [
        ("HTTP/1.1 503 Service Unavailable\r\n\r\n", "it is down or full (HTTP 503)"),
        ("HTTP/1.1 200 OK\r\n\r\n<html>", "it does not answer as a gamehost relay does (HTTP 200)"),
        ("SSH-2.0-\x1b[31m\r\n", "it does not answer as a gamehost relay does"),
    ];
    for (answer, reason) in answers {
        let mut socket = connect(&format!("ws://{address}/room"));
        let (mut stream, _) = listener.accept().unwrap();
        assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
        stream.write_all(answer.as_bytes()).unwrap();
        assert_eq!(refusal(&mut *socket), Err(reason.into()));
    }
    drop(listener);
    assert_eq!(why(&format!("ws://{address}/room")), "nothing is listening there");
}
