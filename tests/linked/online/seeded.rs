//! Rooms in which anything may happen, and every machine must still confirm the worlds of the offline replay.

use std::collections::BTreeMap;
use std::rc::Rc;

use gamehost_engine::online::simulation::Member;
use gamehost_engine::online::{Conditions, Hold, News};
use gamehost_engine::sim::random::Random;
use gamehost_engine::timeline::replay::Replay;

use super::{Room, load_options, member, party};

const FRAMES: u32 = 150;
/// A watcher on a good network, who is there throughout and records.
const ARCHIVIST: usize = 1;
const INPUT: [&str; 12] = [
    "down right",
    "up right",
    "down left",
    "up left",
    "press space",
    "axis pad_left_x 0.5",
    "axis pad_left_x 0",
    "mouse 3 7",
    "mouse 9 20",
    "join 2",
    "player 2 press pad2_a",
    "leave 2",
];

#[derive(Default)]
struct Tally {
    rollbacks: u64,
    late_joins: u32,
    reloads: u32,
    leaves: u32,
    drops: u32,
    compared: usize,
}

struct Trial {
    room: Room,
    random: Random,
    source: String,
    /// Each machine's fingerprint of each world that it has confirmed.
    confirmed: Vec<(usize, u64, u64)>,
    /// The same of the replays.
    offline: BTreeMap<u64, u64>,
    /// What is to be undone, and in which frame.
    troubles: Vec<(u32, usize)>,
}

fn network(random: &mut Random) -> Conditions {
    let lag = [0.0, 0.03, 0.08, 0.15, 0.3][random.index(5)];
    Conditions { lag, jitter: lag * random.float() / 2.0, loss: [0.0, 0.02, 0.1][random.index(3)] }
}

impl Trial {
    fn frame(&mut self) {
        self.room.simulation.observe_frame(&mut |place, machine, news| match (news, &machine.session) {
            (News::Stepped(_), Some(session)) => {
                self.confirmed.push((place, session.tick(), session.world().unwrap().fingerprint()))
            }
            (News::Failed(fault) | News::Difference(fault) | News::Ended(fault), _) => {
                panic!("{place}: {fault}")
            }
            (News::Parted, _) => panic!("machines have parted"),
            _ => {}
        });
    }

    fn until(&mut self, what: &str, is_done: impl Fn(&mut Room) -> bool) {
        let deadline = self.room.simulation.now() + 60.0;
        while !is_done(&mut self.room) {
            assert!(self.room.simulation.now() < deadline, "waiting for {what}");
            self.frame();
        }
    }

    /// Plays the archivist's recording, as a file, with no room.
    fn replay(&mut self) {
        let session = self.room.session(ARCHIVIST);
        let text = session.replay(session.tick()).unwrap().text(String::new());
        let replay = Replay::parse(text.as_bytes()).unwrap();
        let (mut session, _) = replay.begin(&load_options(self.room.language, &self.source).0).unwrap();
        while session.tick() < replay.end {
            session.step().unwrap();
            self.offline.insert(session.tick(), session.world().unwrap().fingerprint());
        }
    }

    fn reload(&mut self, speed: u32) {
        self.room.machine(0).peer.hold(Some(Hold::Loading));
        self.until("the room to hold", |room| {
            room.machine(0).peer.is_settled() && room.machine(0).tick() == room.machine(ARCHIVIST).tick()
        });
        self.replay();
        let old = self.room.session(ARCHIVIST).game().clone();
        self.source = party(self.room.language).replace("SPEED = 1", &format!("SPEED = {speed}"));
        self.room.reload(&self.source);
        self.until("the new code", |room| {
            !Rc::ptr_eq(room.session(ARCHIVIST).game(), &old) && room.machine(0).peer.held_for().is_none()
        });
    }

    fn happen(&mut self, frame: u32, tally: &mut Tally) {
        for (_, place) in self.troubles.extract_if(.., |(until, _)| *until <= frame) {
            self.room.machine(place).is_awake = true;
            self.room.machine(place).set_network(true);
        }
        let (place, now) =
            (self.random.index(self.room.simulation.machines.len()), self.room.simulation.now());
        let is_well = |place: usize, trial: &mut Self| {
            trial.room.machine(place).peer.is_playing()
                && trial.troubles.iter().all(|(_, troubled)| *troubled != place)
        };
        if place == ARCHIVIST || !is_well(place, self) {
            return;
        }
        match self.random.index(100) {
            0..=1 => {
                let watches = self.random.chance(0.2);
                self.room.simulation.join(Member { watches, ..member(network(&mut self.random)) });
                tally.late_joins += 1;
            }
            2 => {
                self.room.machine(place).peer.leave(now);
                tally.leaves += 1;
            }
            3 if is_well(0, self) => {
                self.reload(frame + 2);
                tally.reloads += 1;
            }
            kind @ 4..=5 => {
                self.room.machine(place).is_awake = kind != 4;
                self.room.machine(place).set_network(kind != 5);
                self.troubles.push((frame + self.random.index(90) as u32, place));
                tally.drops += 1;
            }
            _ => self.room.give(place, INPUT[self.random.index(INPUT.len())]),
        }
    }
}

fn play(seed: u64, tally: &mut Tally) {
    let (mut random, language) = (Random::new(seed), if seed.is_multiple_of(5) { "rhai" } else { "lua" });
    let mut members =
        vec![member(network(&mut random)), Member { watches: true, ..member(Conditions::default()) }];
    members.extend((0..1 + random.index(3)).map(|_| member(network(&mut random))));
    let (room, source) = (Room::of(language, party(language), members, seed), party(language).to_owned());
    let (confirmed, offline, troubles) = Default::default();
    let mut trial = Trial { room, random, source, confirmed, offline, troubles };
    trial.until("step 1", |room| room.machine(ARCHIVIST).tick() > 0);
    for frame in 0..FRAMES {
        trial.happen(frame, tally);
        trial.frame();
    }

    for machine in &mut trial.room.simulation.machines {
        machine.is_awake = true;
        machine.set_network(true);
    }
    let last = trial.room.machine(ARCHIVIST).tick() + 10;
    trial.until("everyone to be back", |room| {
        room.simulation.machines.iter().all(|machine| machine.peer.has_ended() || machine.tick() >= last)
    });
    let newest = trial.confirmed.iter().map(|(_, tick, _)| *tick).max().unwrap();
    let confirmed = std::mem::take(&mut trial.confirmed);
    trial.until("the archivist", |room| room.machine(ARCHIVIST).tick() >= newest);
    trial.replay();
    for (place, tick, hash) in &confirmed {
        assert_eq!(trial.offline.get(tick), Some(hash), "machine {place} at tick {tick}");
    }
    tally.compared += confirmed.len();
    tally.rollbacks +=
        trial.room.simulation.machines.iter().map(|it| it.peer.statistics().rollbacks).sum::<u64>();
}

fn rooms(seeds: std::ops::Range<u64>) {
    let mut tally = Tally::default();
    for seed in seeds {
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| play(seed, &mut tally)));
        assert!(played.is_ok(), "in the room with seed {seed}");
    }
    let Tally { rollbacks, late_joins, reloads, leaves, drops, compared } = tally;
    assert!(late_joins.min(reloads).min(leaves).min(drops) > 100, "{late_joins} {reloads} {leaves} {drops}");
    assert!(rollbacks > 10_000 && compared > 100_000, "{rollbacks} {compared}");
}

#[test]
fn the_first_500_rooms_confirm_their_replays_worlds() {
    rooms(0..500);
}

#[test]
fn the_next_500_rooms_confirm_their_replays_worlds() {
    rooms(500..1000);
}
