//! Rewinding and replaying a game that edits its bodies.

use gamehost_engine::base::math::vec2;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::{Playback, Replay};
use gamehost_engine::value::Value;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{COMPILED, load_options, start};
use crate::properties::check;
use crate::support::{LANGUAGES, Sandbox};

/// The mouse's x picks an edit and its y a body. A step in which the wheel turns fails, after it has stepped the space.
const LUA: &str = "
function init()
  local bodies = { { id = 'floor', kind = 'static', x = 0, y = 10, w = 900, h = 20 }, { id = 'bob', x = 30, y = -60, r = 6 } }
  for n = 1, 12 do table.insert(bodies, { id = n, x = n % 3 * 15, y = n * -17, w = 16, h = 16 }) end
  return { gravity = vec2(0, 900), bodies = bodies, joints = { { id = 1, kind = 'rope', a = 'floor', b = 'bob' } } }
end
function tick(space)
  local edit, bodies = input.mouse().x, table.clone(space.bodies)
  local place = 3 + input.mouse().y % (#bodies - 2)
  if edit == 1 then bodies[place] = physics.impulse(bodies[place], vec2(30000, -60000), vec2(0, 0))
  elseif edit == 2 then bodies[place] = with(bodies[place], { y = -200, w = 24 })
  elseif edit == 3 and #bodies > 4 then table.remove(bodies, place)
  elseif edit == 4 then table.insert(bodies, place, { id = 100 + clock.ticks(), x = 5, y = -90, r = 7, bounce = 0.5 })
  elseif edit == 5 then bodies[place], bodies[3] = bodies[3], bodies[place] end
  space = physics.step(if edit == 0 then space else with(space, { bodies = bodies }))
  assert(input.wheel() == 0)
  return space
end
function draw() end";

const RHAI: &str = r#"
fn init() {
    let bodies = [#{ id: "floor", kind: "static", x: 0, y: 10, w: 900, h: 20 }, #{ id: "bob", x: 30, y: -60, r: 6 }];
    for n in 1..=12 { bodies.push(#{ id: n, x: n % 3 * 15, y: n * -17, w: 16, h: 16 }); }
    #{ gravity: vec2(0, 900), bodies: bodies, joints: [#{ id: 1, kind: "rope", a: "floor", b: "bob" }] }
}
fn tick(space) {
    let edit = input::mouse().x.to_int();
    let place = 2 + input::mouse().y.to_int() % (space.bodies.len() - 2);
    let body = space.bodies[place];
    if edit == 1 { space.bodies[place] = physics::impulse(body, vec2(30000, -60000), vec2(0, 0)); }
    if edit == 2 { space.bodies[place] += #{ y: -200, w: 24 }; }
    if edit == 3 && space.bodies.len() > 4 { space.bodies.remove(place); }
    if edit == 4 { space.bodies.insert(place, #{ id: 100 + clock::ticks(), x: 5, y: -90, r: 7, bounce: 0.5 }); }
    if edit == 5 { space.bodies[place] = space.bodies[2]; space.bodies[2] = body; }
    space = physics::step(space);
    if input::wheel() != 0 { throw "the wheel turned"; }
    space
}
fn draw() {}"#;

#[derive(Clone, Debug)]
struct Turn {
    edit: (u8, u8),
    steps: u64,
    /// How far back to go afterwards, before coming forward again.
    rewind: Option<u64>,
    fails_first: bool,
}

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    let turn = ((0..6u8, 0..12u8), 1..70u64, proptest::option::of(1..150u64), any::<bool>());
    vec(turn.prop_map(|(edit, steps, rewind, fails_first)| Turn { edit, steps, rewind, fails_first }), 2..8)
}

fn play(session: &mut Session, Turn { edit: (edit, body), steps, .. }: &Turn) -> Value {
    for event in [vec2((*edit).into(), (*body).into()), vec2(0.0, 0.0)] {
        session.input(Event::Mouse(event));
        session.step().unwrap();
    }
    (0..*steps).for_each(|_| drop(session.step().unwrap()));
    session.world().unwrap()
}

#[test]
fn seeks_and_failed_steps_end_in_the_straight_run_s_world() {
    let sandbox = Sandbox::new();
    let games = [("lua", LUA), ("rhai", RHAI)]
        .map(|(language, source)| load_options(&sandbox, language, source, COMPILED));
    check(24, turns(), |turns| {
        let [lua, rhai] = games.each_ref().map(|game| {
            let (mut straight, mut winding) = (start(game), start(game));
            for turn in &turns {
                if turn.fails_first {
                    let wheel = Event::parse("wheel 1", &winding.actions()).unwrap();
                    assert!(winding.game().step(winding.now(), &wheel, &mut |_, _| {}).is_err());
                }
                let expected = play(&mut straight, turn);
                assert_eq!(play(&mut winding, turn), expected);
                if let Some(back) = turn.rewind {
                    winding.seek(winding.tick().saturating_sub(back)).unwrap();
                    winding.seek(straight.tick()).unwrap();
                    assert_eq!(winding.world().unwrap(), expected, "after a seek");
                }
            }
            straight.world().unwrap()
        });
        assert_eq!(lua, rhai);
    });
}

#[test]
fn a_replay_that_starts_at_a_reload_matches() {
    check(8, turns(), |turns| {
        for (language, source) in LANGUAGES.into_iter().zip([LUA, RHAI]) {
            let sandbox = Sandbox::new();
            let game = load_options(&sandbox, language, source, COMPILED);
            let mut live = start(&game);
            play(&mut live, &turns[0]);
            sandbox.write(&format!("game.{language}"), format!("{source}\n"));
            live.reload(game.assets()).unwrap();
            turns[1..].iter().for_each(|turn| drop(play(&mut live, turn)));
            let replay =
                Replay::parse(live.replay(live.tick()).unwrap().body(String::new()).as_bytes()).unwrap();
            let (mut played, _) = replay.begin(&game).unwrap();
            let playback = Playback::from(std::rc::Rc::new(replay));
            assert_eq!(played.tick(), turns[0].steps + 2);
            while played.tick() < live.tick() {
                played.step().unwrap();
                assert_eq!(playback.check(&played), Ok(None));
            }
            assert_eq!(played.world().unwrap(), live.world().unwrap());
        }
    });
}
