//! Rollback, and whole rooms on simulated time.

use gamehost_bindings::LANGUAGES;
use gamehost_engine::online::simulation::{Member, Simulation};
use gamehost_engine::online::{Conditions, Prediction};
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::sim::random::Random;
use gamehost_engine::timeline::Session;
use gamehost_host::desktop::Desktop;
use gamehost_host::system::System;

use crate::report::{MS, PERCENT, Unit, figure, percentile, ratio};
use crate::{Bench, seconds, session};

const LARGER_GAMES: [&str; 5] = ["platformer", "survivors", "slingshot", "gems", "arena"];
const PLAY: [&str; 8] = [
    "press enter",
    "press space",
    "down left",
    "up left",
    "down right",
    "up right",
    "press up",
    "press down",
];
const BAD: Conditions = Conditions { lag: 0.15, jitter: 0.03, loss: 0.02 };

fn events(line: &str) -> Vec<Event> {
    Event::parse(line, &Actions::new()).unwrap()
}

/// With a key every eighth tick.
fn play(session: &mut Session, ticks: u64, random: &mut Random) {
    for _ in 0..ticks {
        if session.tick().is_multiple_of(8) {
            events(PLAY[random.index(PLAY.len())]).into_iter().for_each(|event| session.input(event));
        }
        session.step().unwrap();
    }
}

pub fn online(bench: &Bench) {
    for game in LARGER_GAMES {
        rollback(bench, game);
    }
    for device in ["keys", "a pad"] {
        bad_network(bench, device);
    }
    joining(bench);
}

/// Each round has other input 8 ticks ago, as when another player's has just arrived.
fn rollback(bench: &Bench, game: &str) {
    let (mut session, mut random) = (session(bench.files.path(&format!("scripts/{game}"))), Random::new(1));
    play(&mut session, bench.size(1800, 2), &mut random);
    let (mut steps, mut rollbacks) = (Vec::new(), Vec::new());
    for _ in 0..bench.size(200, 1) {
        let (mut prediction, first) = (Prediction::default(), session.tick() + 1);
        prediction.run_to(session.game(), session.now(), first + 7, |_| Vec::new());
        let late = events("mouse 1 1");
        let late = |tick| if tick == first { late.clone() } else { Vec::new() };
        rollbacks.push(seconds(|| prediction.run_to(session.game(), session.now(), first + 7, late)));
        assert_eq!(prediction.steps, 16);
        steps.push(seconds(|| play(&mut session, 8, &mut random)) / 8.0);
    }
    ratio(&format!("back 8 ticks and on 8 in {game}, against one step"), &rollbacks, &steps, MS, 10.0);
}

fn room(session: Session, awaited: u8, conditions: Conditions) -> Simulation {
    let (host, files) =
        (Member { conditions, ..Member::default() }, Box::new(|game: &_| Desktop.files_to_share(game)));
    Simulation::host_sharing(session, LANGUAGES, awaited, host, 1, files)
}

/// Four in the arena. With keys, each changes one ten times a second. With a pad, each moves a stick in every tick.
fn bad_network(bench: &Bench, device: &str) {
    let (mut room, mut random) = (room(session(bench.files.path("scripts/arena")), 4, BAD), Random::new(1));
    for _ in 1..4 {
        room.join(Member { conditions: BAD, ..Member::default() });
    }
    room.run_until(|room| room.machines.iter().all(|machine| machine.tick() > bench.size(120, 1))).unwrap();
    let statistics =
        |room: &Simulation| room.machines.iter().map(|it| it.peer.statistics()).collect::<Vec<_>>();
    let (before, frames) = (statistics(&room), bench.size(18_000, 10));
    // For each machine, the frame in which it moved its pointer, until that is in what it shows.
    let (mut probes, mut delays) = ([None; 4], Vec::new());
    for frame in 0..frames {
        for (machine, probe) in room.machines.iter_mut().zip(&mut probes) {
            let mut lines = match device {
                "keys" if frame % 6 == 0 => vec![format!(
                    "{} {}",
                    ["down", "up"][random.index(2)],
                    ["w", "a", "s", "d"][random.index(4)]
                )],
                "keys" => Vec::new(),
                _ => ["x", "y"]
                    .map(|axis| format!("axis pad_left_{axis} {}", random.float() * 2.0 - 1.0))
                    .to_vec(),
            };
            if frame % 30 == 0 && probe.is_none() {
                lines.push(format!("mouse {frame} 1"));
                *probe = Some(frame);
            }
            lines.iter().flat_map(|line| events(line)).for_each(|event| machine.peer.give_from_device(event));
        }
        room.frame().unwrap();
        for (machine, probe) in room.machines.iter_mut().zip(&mut probes) {
            let (shown, player) =
                (machine.peer.shown(machine.session.as_ref().unwrap()), machine.peer.seats().0[&1]);
            let is_shown = |given: &mut u32| shown.sim.input_of(player).mouse.x == *given as f32;
            delays.extend(probe.take_if(is_shown).map(|given| f64::from(frame - given + 1)));
            machine.outbox.clear();
        }
    }
    let (after, elapsed) = (statistics(&room), f64::from(frames) / 60.0);
    let each = |measure: fn(&gamehost_engine::online::Statistics) -> u64, per: f64| {
        before
            .iter()
            .zip(&after)
            .map(|(before, after)| (measure(after) - measure(before)) as f64 / per)
            .collect::<Vec<_>>()
    };
    println!("  four players with {device}, at 150 ms with 30 of jitter and 2% loss");
    let [middle, high] =
        [0.5, 0.99].map(|share| if delays.is_empty() { 0.0 } else { percentile(&delays, share) });
    println!("    own input shows in {middle} ticks, and in {high} at the 99th percentile (target 3)");
    figure("  frames that stall (target 1)", &each(|it| it.stalls, frames.into()), PERCENT);
    figure(
        "  steps that are run, for each tick",
        &each(|it| it.predicted_steps, frames.into()),
        Unit("steps", 1.0),
    );
    figure(
        "  traffic for each player, both ways (target 4)",
        &each(|it| it.traffic, elapsed),
        Unit("kB/s", 1e3),
    );
}

/// The real time of all that host, relay and guest do, from the link to the guest's first confirmed tick.
fn joining(bench: &Bench) {
    let [mut old, mut young] = [bench.size(216_000, 4), bench.size(3600, 2)].map(|ticks| {
        let mut session = session(bench.files.path("scripts/arena"));
        session.input(Event::Join(2, None));
        play(&mut session, ticks, &mut Random::new(1));
        room(session, 0, Conditions::default())
    });
    let join = |room: &mut Simulation| {
        let place = room.join(Member { downloads: true, ..Member::default() });
        let has_stepped = |it: &Session| it.tick() > it.first_tick();
        let time = seconds(|| {
            room.run_until(|it| it.machines[place].session.as_ref().is_some_and(has_stepped)).unwrap()
        });
        let now = room.now();
        room.machines.pop().unwrap().peer.leave(now);
        time
    };
    let (old, young): (Vec<_>, Vec<_>) =
        (0..bench.size(21, 1)).map(|_| (join(&mut old), join(&mut young))).unzip();
    ratio("joining the arena after an hour, against after a minute", &old, &young, MS, 1.5);
}
