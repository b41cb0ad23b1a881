//! A seek gives what the live run gave.

use std::rc::Rc;

use gamehost_engine::game::GameCode;
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::Desktop;
use gamehost_host::replay_files;
use image::RgbImage;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::player::load_options;
use crate::support::Sandbox;

/// Every part of the state is in play, and shows in the pixels.
const BUSY: [(&str, &str); 2] = [
    (
        "main.lua",
        r#"config = { width = 48, height = 32, smooth = true }
function init() timer.every(0.2, "pulse") systems.attach("drift") fx.cycle({ 0xff0000, 0x0000ff }, 7) return { x = 0, y = 0, n = 0 } end
function pulse(w) fx.flash(0x00ff00, 0.1) print("pulse") return with(w, { n = w.n + rand.int(1, 9) }) end
function drift(w, dt) return with(w, { y = (w.y + 20 * dt) % 20 }) end
function on_key(w, key)
  if key == "a" then camera.shake(3, 0.3) camera.zoom(rand.range(0.8, 1.5), 0.2) timer.after(0.1, "pulse") end
  if key == "b" then clock.reset() fx.fade_to(0, rand.float() / 2, 0.3) end
  if key == "c" then clock.set_paused(not clock.paused()) clock.set_rate(rand.int(30, 90)) end
  if key == "d" then save.write("n", w.n) app.restart() end
  return w
end
function tick(w)
  camera.follow(w.x, w.y, 0.2)
  return with(w, { x = (w.x + (input.down("a") and 2 or 0.5)) % 30, seconds = clock.seconds(), saved = save.read("n", 0) })
end
function draw(w) gfx.circle(w.x, w.y, 6, 0xff0000) gfx.rect(rand.int(0, 20), clock.ticks() % 9, 3, 3, 0) end
"#,
    ),
    (
        "main.rhai",
        r#"const config = #{ width: 48, height: 32, smooth: true };
fn init() { timer::every(0.2, "pulse"); systems::attach("drift"); fx::cycle([0xff0000, 0x0000ff], 7); #{ x: 0.0, y: 0.0, n: 0 } }
fn pulse(w) { fx::flash(0x00ff00, 0.1); print("pulse"); w.n += rand::int(1, 9); w }
fn drift(w, dt) { w.y = (w.y + 20 * dt) % 20; w }
fn on_key(w, key) {
    if key == "a" { camera::shake(3, 0.3); camera::zoom(rand::range(0.8, 1.5), 0.2); timer::after(0.1, "pulse"); }
    if key == "b" { clock::reset(); fx::fade_to(0, rand::float() / 2, 0.3); }
    if key == "c" { clock::set_paused(!clock::paused()); clock::set_rate(rand::int(30, 90)); }
    if key == "d" { save::write("n", w.n); app::restart(); }
    w
}
fn tick(w) {
    camera::follow(w.x, w.y, 0.2);
    w + #{ x: (w.x + if input::down("a") { 2 } else { 0.5 }) % 30, seconds: clock::seconds(), saved: save::read("n", 0) }
}
fn draw(w) { gfx::circle(w.x, w.y, 6, 0xff0000); gfx::rect(rand::int(0, 20), clock::ticks() % 9, 3, 3, 0); }
"#,
    ),
];

const EVENTS: [&str; 6] = ["down a", "up a", "press a", "press b", "press c", "press d"];

fn start(folder: &Sandbox, main: &str) -> Session {
    let load_options = load_options(folder, main);
    let (game, _) = GameCode::load(&load_options, load_options.assets()).unwrap();
    Session::start(game, &Origin::Init { seed: 3, saves: CopyOnWrite::default() }).unwrap().0
}

fn events(line: &str) -> Vec<Event> {
    Event::parse(line, &Actions::new()).unwrap()
}

fn seen(session: &Session) -> (String, RgbImage) {
    (session.world().unwrap().to_json(), session.game().picture(session.now()).unwrap())
}

#[derive(Clone, Debug)]
enum Move {
    Step(u64),
    Input(&'static str),
    Seek(u64),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        (1..40u64).prop_map(Move::Step),
        prop::sample::select(&EVENTS[..]).prop_map(Move::Input),
        (0..150u64).prop_map(Move::Seek)
    ];
    prop::collection::vec(one, 1..30)
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_of_steps_input_and_seeks_ends_as_the_straight_run_does(moves in moves()) {
        let folder = Sandbox::with(&BUSY);
        let mut endings = Vec::new();
        for (main, _) in BUSY {
            let (mut mixed, mut kept, mut furthest) = (start(&folder, main), Vec::new(), 0);
            for next in &moves {
                match *next {
                    Move::Step(steps) => (0..steps).for_each(|_| drop(mixed.step().unwrap())),
                    Move::Seek(tick) => mixed.seek(tick).unwrap(),
                    Move::Input(line) => {
                        if mixed.tick() < furthest {
                            furthest = mixed.tick();
                            kept.retain(|(tick, _)| *tick <= furthest);
                        }
                        kept.extend(events(line).into_iter().map(|event| (mixed.tick() + 1, event)));
                        events(line).into_iter().for_each(|event| mixed.input(event));
                    }
                }
                furthest = furthest.max(mixed.tick());
            }
            let mut straight = start(&folder, main);
            straight.schedule(kept);
            (0..mixed.tick()).for_each(|_| drop(straight.step().unwrap()));
            prop_assert!(seen(&mixed) == seen(&straight), "{} != {}", seen(&mixed).0, seen(&straight).0);
            prop_assert_eq!(&mixed.now().sim, &straight.now().sim);
            endings.push(seen(&mixed));
        }
        prop_assert!(endings[0] == endings[1], "Lua {} != Rhai {}", endings[0].0, endings[1].0);
    }
}

/// Plays 120 ticks with edits at 40 and 80, and gives what was seen at each tick.
fn play_with_reloads(folder: &Sandbox, main: &str, session: &mut Session) -> Vec<(String, RgbImage)> {
    let mut live = vec![seen(session)];
    for tick in 1..=120 {
        events(["down a", "press b", "up a"][tick % 3])
            .into_iter()
            .filter(|_| tick % 7 == 0)
            .for_each(|event| session.input(event));
        session.step().unwrap();
        if tick % 40 == 0 && tick < 120 {
            folder.edit(main, "w.y, 6", "w.y, 6 + 1");
            folder.edit(main, "20 * dt", "3 * 20 * dt");
            session.reload(Rc::new(session.newest().assets().refreshed().0)).unwrap();
        }
        live.push(seen(session));
    }
    live
}

#[test]
fn the_past_is_seen_as_it_was_played_across_reloads() {
    for (main, source) in BUSY {
        let folder = Sandbox::with(&[(main, source)]);
        let mut session = start(&folder, main);
        let live = play_with_reloads(&folder, main, &mut session);
        for tick in (0..=120).rev().chain(0..=120) {
            session.seek(tick).unwrap();
            assert!(seen(&session) == live[tick as usize], "{main} at tick {tick}");
        }
        session.seek_seconds(80.0 / 60.0).unwrap();
        assert!(seen(&session) == live[80]);
    }
}

#[test]
fn a_replay_from_a_reload_holds_the_whole_state() {
    for (main, source) in BUSY {
        let folder = Sandbox::with(&[(main, source)]);
        let mut session = start(&folder, main);
        let live = play_with_reloads(&folder, main, &mut session);
        replay_files::write(&Desktop, &folder.path("a.replay"), &session.replay(120).unwrap()).unwrap();
        let (mut played, _) = replay_files::read(&Desktop, &folder.path("a.replay"))
            .unwrap()
            .begin(&load_options(&folder, main))
            .unwrap();
        assert_eq!(played.tick(), 80);
        for expected in &live[81..] {
            played.step().unwrap();
            assert!(seen(&played) == *expected, "{main} at tick {}", played.tick());
        }
    }
}

#[test]
fn a_steps_effects_happen_once_and_never_on_a_seek() {
    for (main, source) in BUSY {
        let mut session = start(&Sandbox::with(&[(main, source)]), main);
        let prints = |session: &mut Session, steps| (0..steps).flat_map(|_| session.step().unwrap()).count();
        assert_eq!(prints(&mut session, 60), 5);
        session.seek(120).unwrap();
        session.seek(0).unwrap();
        assert_eq!((prints(&mut session, 60), prints(&mut session, 60)), (0, 5));
    }
}

#[test]
fn a_long_run_can_still_reach_every_tick() {
    let source = "function init() return { n = 0 } end function draw() end
        function tick(w) return { n = w.n + 1, big = (w.n + 1) % 12 == 0 and string.rep('x', 400000) .. w.n } end";
    let mut session = start(&Sandbox::with(&[("main.lua", source)]), "main.lua");
    (0..6000).for_each(|_| drop(session.step().unwrap()));
    // Every twelfth world would be 200 MiB.
    assert!(session.game().script().memory() < 128 << 20);
    for tick in [5990, 1, 4321, 0, 6000] {
        session.seek(tick).unwrap();
        assert_eq!(session.world().unwrap().get("n").unwrap().as_number(), Some(tick as f64));
    }
}
