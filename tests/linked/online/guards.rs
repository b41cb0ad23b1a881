//! A machine that breaks a rule is told why, and the room goes on.

use gamehost_engine::base::limits::{ROOM_INPUT_BYTES, ROOM_MACHINES};
use gamehost_engine::online::protocol::{
    Manifest, Packed, RELEASE, Start, ToMachine, ToRelay, decode, encode,
};
use gamehost_engine::online::simulation::Member;
use gamehost_engine::online::{Conditions, Hello, Hold, Received, Refusal};
use gamehost_engine::sim::input::{Actions, Event};

use super::{BAD, Room, member, party};

fn hello(token: u128, release: &str) -> Vec<u8> {
    Hello { opens: false, release: release.to_owned(), token }.to_bytes()
}

fn input(line: &str) -> Vec<u8> {
    let events = Event::parse(line, &Actions::new()).unwrap().into_iter().map(Packed).collect();
    encode(&ToRelay::Input { generation: 0, tick: 0, events })
}

/// The reason that the room gives just before it closes the connection.
fn refusal(received: &[Received]) -> String {
    let [.., Received::Message(last), Received::Closed(_)] = received else { panic!("it is still open") };
    let Some(ToMachine::Refused(why)) = decode(last) else { panic!("no reason was given") };
    why
}

#[test]
fn each_bad_message_gets_its_refusal_and_changes_nothing() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 2]);
    room.pass(1.0);
    let mut manifest = Manifest { main: "a.lua".to_owned(), ..Manifest::default() };
    manifest.files.insert("a.lua".to_owned(), decode(&[1, 1]).unwrap());
    let start = Start {
        tick: 0,
        manifest,
        players: None,
        awaited: 0,
        pace: 60.0,
        input: Vec::new(),
        snapshot: Vec::new(),
    };
    let ping = encode(&ToRelay::Ping { sent: 0, round_trip: 0 });
    let cases = [
        (vec![input("set [\"shots\"] 9")], Refusal::HostOnly),
        (vec![input("restart")], Refusal::HostOnly),
        (vec![encode(&ToRelay::Hold(Some(Hold::Paused)))], Refusal::HostOnly),
        (vec![encode(&ToRelay::Step)], Refusal::HostOnly),
        (vec![encode(&ToRelay::Start(Box::new(start)))], Refusal::HostOnly),
        (vec![input("dt 0.1")], Refusal::Malformed),
        (vec![input("rebuild")], Refusal::Malformed),
        (vec![Vec::new()], Refusal::Malformed),
        (vec![vec![0xff; 40]], Refusal::Malformed),
        (vec![[ping.clone(), vec![0]].concat()], Refusal::Malformed),
        (vec![vec![0; ROOM_INPUT_BYTES + 1]], Refusal::TooLarge),
        (vec![ping; 20_000], Refusal::Flooding),
        (vec![input(&format!("text {}", "a".repeat(200_000))); 20], Refusal::Flooding),
    ];
    for (token, (messages, expected)) in (100..).zip(cases) {
        let received = room.simulation.send_raw([hello(token, RELEASE)].into_iter().chain(messages));
        assert_eq!(refusal(&received), expected.to_string());
    }
    let other = room.simulation.send_raw([hello(99, "9.9.9")]);
    assert_eq!(refusal(&other), Refusal::OtherRelease(RELEASE.to_owned()).to_string());
    assert_eq!(Hello::read(b"gamehost room 2\n").unwrap_err(), Refusal::OtherProtocol);

    let before = room.machine(1).tick();
    room.pass(2.0);
    room.agree();
    assert!(room.machine(1).tick() > before + 40);
    assert_eq!((&room.world(1)["joined"], &room.world(1)["shots"]), (&"+1+2".into(), &0.into()));
}

#[test]
fn a_guests_snapshot_and_pace_count_for_nothing_while_the_host_is_there() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 2]);
    room.pass(1.0);
    let late = room.simulation.join(member(BAD));
    for frame in 0..60 {
        let forged =
            (0..4).map(|request| encode(&ToRelay::Snapshot { request, snapshot: Some(vec![1, 2, 3]) }));
        let rest = [encode(&ToRelay::Pace(1000.0)), encode(&ToRelay::Bye)];
        room.simulation.send_raw([hello(100 + frame, RELEASE)].into_iter().chain(forged).chain(rest));
        room.pass(0.001);
    }
    room.pass(2.0);
    room.agree();
    assert!(room.machine(late).tick() < 200);
}

#[test]
fn a_room_holds_so_many_machines_and_says_so() {
    let mut room = Room::open("lua", party("lua"), &[Conditions::default()]);
    for _ in 1..ROOM_MACHINES {
        room.simulation.join(Member { watches: true, ..member(Conditions::default()) });
    }
    room.pass(1.0);
    assert_eq!(refusal(&room.simulation.send_raw([hello(99, RELEASE)])), Refusal::RoomFull.to_string());
    room.agree();
}

#[test]
fn an_installed_game_joins_no_room_that_plays_other_files() {
    let mut room = Room::open("lua", party("lua"), &[BAD]);
    room.pass(1.0);
    room.files.write("game.lua", party("lua").replace("SPEED = 1", "SPEED = 2").as_bytes()).unwrap();
    room.simulation.join(Member::default());
    let fault = room.simulation.run_until(|it| it.now() > 10.0).unwrap_err();
    assert!(fault.to_string().contains("other files than this game's: \"game.lua\" differs"), "{fault}");
}
