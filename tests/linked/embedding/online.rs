//! Rooms, in a loop of the program's own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::time::Duration;

use gamehost::{Builder, Game, Online, Relay};

use crate::support::wait_for;

const GAME: &str = "config = { players = 2 }
    function init() return { presses = '' } end function tick(w) return w end function draw() end
    function on_key(w, key, player) note(key) return { presses = w.presses .. player .. key } end";

fn advance_until(game: &mut Game, what: &str, is_done: impl Fn(&mut Game) -> bool) {
    wait_for(what, || {
        game.advance(Duration::from_millis(5)).unwrap();
        is_done(game).then_some(())
    });
}

#[test]
fn programs_host_join_and_reload_through_a_relay_of_their_own() {
    let relay = Relay::start("127.0.0.1:0".parse().unwrap()).unwrap();
    let mut online = Online::default();
    (online.host, online.players, online.relay) = (true, 2, Some(relay.url()));
    let (note, noted) = channel();
    let with_effect = |builder: Builder| {
        let note = note.clone();
        builder.effect("note(key)", "", move |key: String| note.send(key).map_err(|_| "gone")).unwrap()
    };
    let mut host = with_effect(Builder::from_memory([("main.lua", GAME)]).unwrap())
        .online(online)
        .unwrap()
        .load()
        .unwrap();
    let (link, is_over) = (host.room().unwrap().link.unwrap(), AtomicBool::new(false));
    assert_eq!(relay.rooms(), 1);
    assert!(host.step(1).unwrap_err().message().contains("the room's pace"));

    let presses = |game: &mut Game| game.world().unwrap()["presses"].as_str().unwrap().to_owned();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut guest = with_effect(Builder::from_link(&link).unwrap()).load().unwrap();
            assert!(guest.input("restart").unwrap_err().message().contains("only the host"));
            advance_until(&mut guest, "step 1", |guest| guest.tick() > 0);
            guest.device_input("press a").unwrap();
            advance_until(&mut guest, "the new code", |guest| presses(guest) == "2a1-b");
            assert_eq!((guest.room().unwrap().status, guest.frame(1.0).unwrap().width), ("playing", 640));
            guest.leave();
            is_over.store(true, Ordering::Relaxed);
        });
        advance_until(&mut host, "the guest's key", |host| presses(host) == "2a");
        host.write_file("main.lua", GAME.replace("player .. key", "player .. '-' .. key")).unwrap();
        host.reload().unwrap();
        host.input("press b").unwrap();
        advance_until(&mut host, "the guest to leave", |host| {
            is_over.load(Ordering::Relaxed) && host.eval::<Vec<u8>>("players.list()").unwrap() == [1]
        });
    });
    let mut keys: Vec<_> = noted.try_iter().collect();
    keys.sort();
    assert_eq!(keys, ["a", "a", "b", "b"]);
    host.leave();
    host.step(1).unwrap();
    assert_eq!(host.room(), None);
}

#[test]
fn a_game_opens_no_socket_unless_its_program_lets_it() {
    let game = "function init() return {} end function tick(w) app.host() return w end function draw() end";
    let mut game = Builder::from_memory([("main.lua", game)]).unwrap().load().unwrap();
    game.step(2).unwrap();
    let room = game.room().unwrap();
    assert_eq!((room.status, room.link), ("failed", None));
    assert!(room.error.unwrap().contains("offline"));
}

#[test]
fn a_game_that_hosts_again_and_again_keeps_no_server_for_its_empty_rooms() {
    let source = "function init() return {} end function tick(w) return w end function draw() end
        function on_key(w) app.host() return w end";
    let mut online = Online::default();
    (online.bind, online.port) = (Some([127, 0, 0, 1].into()), Some(0));
    let mut game =
        Builder::from_memory([("main.lua", source)]).unwrap().online(online).unwrap().load().unwrap();
    let mut host_and_leave = || {
        game.input("press h").unwrap();
        advance_until(&mut game, "the room", |game| game.room().is_some_and(|room| room.link.is_some()));
        let link = game.room().unwrap().link.unwrap();
        game.leave();
        link.split('/').nth(2).unwrap().to_owned()
    };
    let first = host_and_leave();
    wait_for("the first server to stop", || {
        host_and_leave();
        std::net::TcpStream::connect(&first).is_err().then_some(())
    });
}
