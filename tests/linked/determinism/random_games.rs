//! Small random games give the same worlds however they are run.

use std::rc::Rc;

use gamehost_bindings::{Collector, Native, load_tuned};
use gamehost_engine::game::{LoadOptions, Warnings};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::{Playback, Replay};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{INTERPRETED, Loader, load_options, start};
use crate::properties::check;
use crate::support::Sandbox;

const TICKS: u64 = 40;

const WAYS_TO_RUN: [Loader; 4] = [
    |runtime| load_tuned(runtime, Native::Never, Collector::Off),
    |runtime| load_tuned(runtime, Native::Never, Collector::Eager),
    |runtime| load_tuned(runtime, Native::AtOnce, Collector::Off),
    |runtime| load_tuned(runtime, Native::AtOnce, Collector::Eager),
];

// In a statement, each KEY, INDEX, NUMBER and POINT is an expression that draws a new one in every step.

const LISTS: &[&str] = &[
    "w.list[INDEX] = nil",
    "w.list[#w.list] = nil",
    "w.list[#w.list + 1] = NUMBER",
    "table.insert(w.list, INDEX) table.insert(w.list, INDEX)",
    "table.remove(w.list)",
    "w.list[math.min(INDEX, #w.list + 1)] = INDEX",
    "w.list = table.clone(frozen.list)",
    "w.list = table.clone(w.list)",
    "w.list = thaw(frozen.list)",
    "w.list = { unpack(w.list) }",
    "save.write('list', w.list) w.list = save.read('list')",
    "note(#w.list)",
    "note(#frozen.list)",
    "note(select('#', unpack(w.list)))",
    "w.at = POINT / POINT note(frozen.at == vec2(frozen.at.x, frozen.at.y))",
];

const MAPS: &[&str] = &[
    "w.map[KEY] = INDEX",
    "w.map[KEY] = nil",
    "for _ = 1, 8 do w.map[KEY] = nil w.map[KEY] = 1 end",
    "for key in w.map do if rand.chance(0.3) then w.map[key] = nil end end",
    "w.map[INDEX] = rand.chance(0.5) or nil",
    "w.list[INDEX + 3] = 1",
    "w.list[KEY] = rand.chance(0.5) or nil",
    "w.map = table.clone(frozen.map)",
    "w.map = table.clone(with(frozen.map, { [KEY] = 2 }))",
    "w.map = table.clone(without(w.map, KEY))",
    "w.map = thaw(w.map)",
    "if rand.chance(0.1) then table.clear(w.map) end",
    "garbage(INDEX * 40)",
    "note(order(w.map))",
    "note(order(w.list))",
    "note((next(w.map)))",
    "note(#w.map)",
    "local keys = {} for key in w.map do table.insert(keys, tostring(key)) end
     table.sort(keys, function(a, b) return #a < #b end) note(table.concat(keys))",
    "note(list.sorted_by({ NUMBER, NUMBER, NUMBER }, math.floor))",
    "local set = { name = 0 } for i = 1, INDEX * 3 do set[{}] = i end
     for _, thing in { frozen.map, tick, KINDS[1], coroutine.create(tick), buffer.create(1), function() return w end } do
       set[thing] = type(thing)
     end
     for thing in set do if rand.chance(0.3) then set[thing] = nil end end
     garbage(99) set[KINDS[2]], set[KEY] = 1, 2
     for _, value in table.clone(set) do note(value) end",
    "note(`{ {} } {frozen.map} {KINDS[1]} {tick} {coroutine.create(tick)} {buffer.create(1)}`)",
    "if rand.chance(0.2) then note(tostring(assets.json('data.json'))) end",
    "local weak = setmetatable({ {}, [{}] = 1, key = {} }, { __mode = 'kv' }) garbage(200) note(order(weak))",
    "note(order(WEAK))",
    "note({ os.clock(), collectgarbage('count') })",
];

const ARITHMETIC: &[&str] = &[
    "note({ NUMBER + NUMBER * NUMBER, NUMBER - NUMBER / NUMBER, NUMBER // NUMBER, NUMBER % NUMBER, -NUMBER })",
    "note({ NUMBER ^ NUMBER, NUMBER ^ 2, NUMBER ^ 3, NUMBER ^ 0.5, math.pow(NUMBER, NUMBER), (math.sqrt(NUMBER)) })",
    "note({ math.sin(NUMBER), math.cos(NUMBER), math.tan(NUMBER), math.asin(NUMBER / 9), (math.acos(NUMBER / 9)) })",
    "note({ math.atan(NUMBER), math.atan2(NUMBER, NUMBER), math.sinh(NUMBER), math.cosh(NUMBER), (math.tanh(NUMBER)) })",
    "note({ math.exp(NUMBER), math.log(NUMBER), math.log(NUMBER, 2), math.log(NUMBER, 7), (math.log10(NUMBER)) })",
    "note({ math.floor(NUMBER), math.ceil(NUMBER), math.round(NUMBER), math.abs(NUMBER), (math.sign(NUMBER)) })",
    "note({ math.min(NUMBER, NUMBER), math.max(NUMBER, NUMBER), math.clamp(NUMBER, -1, 1), (math.fmod(NUMBER, NUMBER)) })",
    "note({ math.lerp(NUMBER, NUMBER, NUMBER), math.map(NUMBER, 0, 3, 1, NUMBER), (math.noise(NUMBER, NUMBER)) })",
    "note({ math.deg(NUMBER), math.rad(NUMBER), math.ldexp(NUMBER, INDEX), math.frexp(NUMBER), math.modf(NUMBER) })",
    "note({ bit32.bxor(NUMBER * 1e19, NUMBER), string.format('%f %d %x', 0 * (NUMBER / 0), NUMBER * 1e19, NUMBER) })",
    "note({ POINT + POINT, POINT - POINT, POINT * POINT, POINT / POINT, POINT * NUMBER, NUMBER / POINT, -POINT })",
    "note({ vec2(INDEX, INDEX) // 0.1, INDEX // vec2(0.1, 0.2), POINT // POINT })",
    "note({ vec.rotate(POINT, NUMBER), vec.angle(POINT), vec.normalize(POINT), vec.length(POINT), vec.dot(POINT, POINT) })",
    "note({ lerp(POINT, POINT, NUMBER), ease.elastic_in(NUMBER / 9), ease.sine_out(NUMBER / 9), ease.expo_in(NUMBER / 9) })",
    "camera.follow(NUMBER, NUMBER, 0.3) camera.shake(INDEX, 1) note(camera.position())",
];

const LUA: &str = r#"
local KINDS = { {}, function() end }
local WEAK = setmetatable({ {}, [{}] = true }, { __mode = "kv" })
local function garbage(count) for i = 1, count do local _ = table.create(16, i) end end
local function order(t) local text = "" for key in t do text ..= `{key} ` end return text end
function init()
  local map = {}
  for i = 1, 20 do map["k" .. i] = i end
  return { map = map, list = { 1, 2, 3, 4, 5, 6, 7, 8, 9 }, at = vec2(0, 0) }
end
function tick(frozen)
  local w = COPY
  w.notes = { input.down("space") }
  local function note(value) table.insert(w.notes, value or false) end
  STATEMENTS
  return w
end
function draw(w) garbage(20) return #w.list, #w.map, order(w.map), tostring({}), assets.json("data.json") end
"#;

const COPIES: [&str; 3] = [
    "thaw(frozen)",
    "{ map = table.clone(frozen.map), list = table.clone(frozen.list), at = frozen.at }",
    "with(frozen, { map = with(frozen.map, {}), list = with(frozen.list, {}) })",
];

const RHAI_STATEMENTS: &[&str] = &[
    "w.map[KEY] = INDEX;",
    "w.map.remove(KEY);",
    "w.notes += w.map.keys();",
    "w.list.push(NUMBER); w.list.sort(|a, b| a.floor() - b.floor());",
    "w.list.remove(INDEX);",
    "w.notes += [sin(NUMBER), cos(NUMBER), tan(NUMBER), asin(NUMBER / 9), acos(NUMBER / 9), atan(NUMBER, NUMBER)];",
    "w.notes += [exp(NUMBER), ln(NUMBER), log(NUMBER), log(NUMBER, 3.0), NUMBER ** NUMBER, NUMBER ** 3, NUMBER % NUMBER];",
    "w.notes += [sinh(NUMBER), cosh(NUMBER), tanh(NUMBER), asinh(NUMBER), hypot(NUMBER, NUMBER), sqrt(NUMBER)];",
    "w.notes += [POINT + POINT * NUMBER, vec::rotate(POINT, NUMBER), vec::angle(POINT), `${|x| x}`];",
];

const RHAI: &str = "fn init() { #{ map: #{}, list: [] } } fn tick(w) { w.notes = [input::down(`space`)]; STATEMENTS w } fn draw() {}";

fn lua_games(statements: Vec<&'static str>) -> impl Strategy<Value = String> {
    (select(&COPIES[..]), vec(select(statements), 4..14)).prop_map(|(copy, statements)| {
        let body: String = statements.iter().map(|statement| format!("do {statement} end\n")).collect();
        (LUA.replace("COPY", copy).replace("STATEMENTS", &body))
            .replace("KEY", "('k' .. rand.int(1, 40))")
            .replace("INDEX", "rand.int(1, 12)")
            .replace("POINT", "vec2(NUMBER, NUMBER)")
            .replace("NUMBER", "(rand.range(-9, 9))")
    })
}

fn rhai_games() -> impl Strategy<Value = String> {
    vec(select(RHAI_STATEMENTS), 4..14).prop_map(|statements| {
        (RHAI.replace("STATEMENTS", &statements.join("\n")))
            .replace("KEY", "`k${rand::int(1, 40)}`")
            .replace("INDEX", "rand::int(0, 12)")
            .replace("POINT", "vec2(NUMBER, NUMBER)")
            .replace("NUMBER", "rand::range(-9, 9)")
    })
}

/// Every bit of it, and each table's length.
fn world(session: &Session) -> String {
    serde_json::to_string(&session.world().unwrap()).unwrap()
}

fn step(session: &mut Session) -> String {
    session.step().unwrap_or_else(|fault| panic!("{fault}"));
    world(session)
}

fn with_input(mut session: Session) -> Session {
    let press = Event::parse("press space", &session.game().config.actions).unwrap();
    session.schedule([(7, press[0].clone()), (23, press[1].clone())]);
    session
}

fn straight(load_options: &LoadOptions) -> Vec<String> {
    let mut session = with_input(start(load_options));
    [world(&session)].into_iter().chain((0..TICKS).map(|_| step(&mut session))).collect()
}

fn same_every_way(language: &str, source: &str, seeks: &[u64], loaders: &[Loader]) {
    let sandbox = Sandbox::with(&[("data.json", "[[1], [2]]")]);
    let expected = straight(&load_options(&sandbox, language, source, loaders[0]));
    for (way, loader) in loaders.iter().enumerate() {
        let plain = load_options(&sandbox, language, source, *loader);
        assert_eq!(straight(&plain), expected, "straight, way {way}");

        let hidden_state = Warnings::default();
        let mut live =
            with_input(start(&LoadOptions { warnings: Some(hidden_state.clone()), ..plain.clone() }));
        for expected in &expected[1..] {
            live.game().draw(live.now(), 0.0, 1.0).unwrap();
            assert_eq!(step(&mut live), *expected, "live, way {way}");
        }
        let recording = live.replay(TICKS).unwrap().body(String::new());
        for tick in seeks {
            live.seek(*tick).unwrap();
            assert_eq!(world(&live), expected[*tick as usize], "after a seek to {tick}, way {way}");
        }
        assert_eq!(hidden_state.take(), []);

        let replay = Replay::parse(recording.as_bytes()).unwrap();
        let other_way = loaders[(way + 1) % loaders.len()];
        let (mut played, _) = replay.begin(&LoadOptions { loader: Rc::new(other_way), ..plain }).unwrap();
        let playback = Playback::from(std::rc::Rc::new(replay));
        for expected in &expected[1..] {
            assert_eq!(step(&mut played), *expected, "in a replay of way {way}");
            assert_eq!(playback.check(&played), Ok(None));
        }
    }
}

#[test]
fn lua_games_give_the_same_worlds_every_way() {
    let games = lua_games([LISTS, MAPS, MAPS, ARITHMETIC].concat());
    check(100, (games, vec(0..=TICKS, 4)), |(source, seeks)| {
        same_every_way("lua", &source, &seeks, &WAYS_TO_RUN)
    });
}

#[test]
fn rhai_games_give_the_same_worlds_every_way() {
    check(30, (rhai_games(), vec(0..=TICKS, 4)), |(source, seeks)| {
        same_every_way("rhai", &source, &seeks, &[INTERPRETED])
    });
}

#[test]
fn a_reload_changes_nothing_but_the_order_of_maps() {
    check(400, (lua_games(LISTS.to_vec()), vec(0..TICKS, 1..6)), |(source, reloads)| {
        let sandbox = Sandbox::new();
        let load_options = load_options(&sandbox, "lua", &source, INTERPRETED);
        let (expected, mut session) = (straight(&load_options), with_input(start(&load_options)));
        for (tick, expected) in (0..).zip(&expected[1..]) {
            if reloads.contains(&tick) {
                session.reload(load_options.assets()).unwrap();
            }
            assert_eq!(step(&mut session), *expected, "in the step after tick {tick}");
        }

        let replay = Replay::parse(session.replay(TICKS).unwrap().body(String::new()).as_bytes()).unwrap();
        let (mut played, _) = replay.begin(&load_options).unwrap();
        played.seek(TICKS).unwrap();
        assert_eq!(world(&played), expected[TICKS as usize]);
    });
}

/// Keys that are objects have a table of their own making, so it is checked against a plain list.
#[test]
fn a_table_finds_its_object_keys_whatever_is_done_to_it() {
    let source = "
        function init() return 0 end
        function tick(world)
          local things, values, t = {}, {}, {}
          for i = 1, rand.int(1, 90) do
            things[i] = rand.pick({ {}, function() return i end, coroutine.create(tick), buffer.create(1), `k{i}`, i, i + 0.5 })
          end
          for change = 1, 400 do
            local place, roll = rand.int(1, #things), rand.float()
            values[place] = if roll < 0.6 then change else nil
            t[things[place]] = values[place]
            if roll > 0.995 then table.clear(t) table.clear(values) elseif roll > 0.95 then t = table.clone(t) end
            local count, key = 0, next(t)
            while key ~= nil do count, key = count + 1, next(t, key) end
            for i, thing in things do
              assert(t[thing] == values[i])
              count -= if values[i] then 1 else 0
            end
            assert(count == 0 and t[{}] == nil)
          end
          return world + 1
        end
        function draw() end";
    for loader in WAYS_TO_RUN {
        assert_eq!(
            straight(&load_options(&Sandbox::new(), "lua", source, loader)).last(),
            Some(&TICKS.to_string())
        );
    }
}
