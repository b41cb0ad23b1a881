//! The same space gives the same next space, whatever else has happened.

use std::collections::BTreeSet;

use gamehost_engine::base::math::vec2;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::value::Value;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{COMPILED, load_options, start};
use crate::properties::check;
use crate::support::{LANGUAGES, Sandbox};

/// The mouse's x edits the space, and its y does something that must make no difference.
const LUA: &str = "
function init()
  local bodies = {
    { id = 'floor', kind = 'static', x = 0, y = 10, w = 900, h = 20 }, { id = 'bob', x = 30, y = -60, r = 6 },
    { id = 'cup', kind = 'static', sensor = true, x = 15, y = -40, w = 20, h = 6 },
  }
  for n = 1, 8 do table.insert(bodies, { id = n, x = n % 3 * 15, y = n * -17, w = 16, h = 16, bounce = n % 2 * 0.5 }) end
  return { gravity = 900, bodies = bodies, joints = { { id = 1, kind = 'rope', a = 'floor', b = 'bob' } } }
end
local function ahead(space, steps)
  for _ = 1, steps do space = physics.step(space) end
  return space
end
function tick(space)
  local edit, noise, last = input.mouse().x, input.mouse().y, #space.bodies
  if edit == 1 then space = with_in(space, { 'bodies', last }, physics.impulse(space.bodies[last], vec2(3000, -90000))) end
  if edit == 2 and last > 4 then space = with(space, { bodies = list.removed(space.bodies, 4) }) end
  if edit == 3 then space = with(space, { bodies = list.appended(space.bodies, { id = 100 + clock.ticks(), x = 15, y = -90, r = 7, vy = 900 }) }) end
  if noise == 1 then assert(#ahead(space, 30).bodies > 0) end
  if noise == 2 then assert(#ahead(with(space, { gravity = -900 }), 5).bodies > 0) end
  if noise == 3 then save.write('space', space) space = save.read('space') end
  if noise == 4 then space = thaw(space) end
  return physics.step(space)
end
function draw(space) gfx.physics(ahead(space, 10)) end";

const RHAI: &str = r#"
fn init() {
    let bodies = [
        #{ id: "floor", kind: "static", x: 0, y: 10, w: 900, h: 20 }, #{ id: "bob", x: 30, y: -60, r: 6 },
        #{ id: "cup", kind: "static", sensor: true, x: 15, y: -40, w: 20, h: 6 },
    ];
    for n in 1..=8 { bodies.push(#{ id: n, x: n % 3 * 15, y: n * -17, w: 16, h: 16, bounce: n % 2 * 0.5 }); }
    #{ gravity: 900, bodies: bodies, joints: [#{ id: 1, kind: "rope", a: "floor", b: "bob" }] }
}
fn ahead(space, steps) {
    for step in 0..steps { space = physics::step(space); }
    space
}
fn tick(space) {
    let edit = input::mouse().x.to_int();
    let noise = input::mouse().y.to_int();
    if edit == 1 { space.bodies[-1] = physics::impulse(space.bodies[-1], vec2(3000, -90000)); }
    if edit == 2 && space.bodies.len() > 4 { space.bodies.remove(3); }
    if edit == 3 { space.bodies.push(#{ id: 100 + clock::ticks(), x: 15, y: -90, r: 7, vy: 900 }); }
    if noise == 1 && ahead(space, 30).bodies.is_empty() { throw "no bodies"; }
    if noise == 2 && ahead(space + #{ gravity: -900 }, 5).bodies.is_empty() { throw "no bodies"; }
    if noise == 3 { save::write("space", space); space = save::read("space"); }
    physics::step(space)
}
fn draw(space) { gfx::physics(ahead(space, 10)); }"#;

const RELOAD: u8 = 5;
const DRAW: u8 = 6;
const SEEK: u8 = 7;
const ROLL_BACK: u8 = 8;

fn step(session: &mut Session, edit: u8, noise: u8) -> Value {
    session.input(Event::Mouse(vec2(edit.into(), noise.into())));
    session.step().unwrap();
    session.world().unwrap()
}

/// Whichever way round each is.
fn pairs(space: &Value, list: &str) -> Vec<BTreeSet<String>> {
    let pair = |(_, pair): (_, &Value)| ["a", "b"].map(|end| pair.get(end).unwrap().to_json()).into();
    space.get(list).unwrap().entries(0).map(pair).collect()
}

#[test]
fn discarded_steps_reloads_and_saves_change_no_world_and_contacts_alternate_with_separations() {
    let sometimes = |most: u8, weight| prop_oneof![weight => Just(0), 1 => 1..=most];
    check(10, vec((sometimes(3, 30), sometimes(ROLL_BACK, 4)), 60..240), |ticks| {
        let [lua, rhai] = [0, 1].map(|place| {
            let sandbox = Sandbox::new();
            let game = load_options(&sandbox, LANGUAGES[place], [LUA, RHAI][place], COMPILED);
            let (mut plain, mut busy, mut touching, mut count) =
                (start(&game), start(&game), BTreeSet::new(), 0);
            for &(edit, noise) in &ticks {
                let tick = busy.tick();
                match noise {
                    RELOAD => drop(busy.reload(game.assets()).unwrap()),
                    DRAW => drop(busy.game().picture(busy.now()).unwrap()),
                    SEEK => {
                        busy.seek(tick.saturating_sub(9).max(busy.reloads().last().unwrap_or(0))).unwrap();
                        busy.seek(tick).unwrap();
                    }
                    ROLL_BACK => {
                        (0..5).for_each(|_| drop(step(&mut busy, 1, 0)));
                        busy.seek(tick).unwrap();
                    }
                    _ => {}
                }
                let space = step(&mut busy, edit, noise);
                assert_eq!(space, step(&mut plain, edit, 0), "after tick {tick}");
                for pair in pairs(&space, "separations") {
                    assert!(touching.remove(&pair), "{pair:?} parted twice");
                }
                for pair in pairs(&space, "contacts") {
                    assert!(touching.insert(pair.clone()), "{pair:?} met twice");
                    count += 1;
                }
                assert_eq!(touching, pairs(&space, "touching").into_iter().collect());
            }
            assert!(count >= 5);
            busy.world().unwrap()
        });
        assert_eq!(lua, rhai);
    });
}
