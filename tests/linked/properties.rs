//! Seeded property tests of the two bindings.

use gamehost_engine::base::math::vec2;
use gamehost_engine::sim::input::Event;
use gamehost_engine::value::{Key, Value, exact};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::scripted::{start, written_in};
use crate::support::{LANGUAGES, Sandbox};

pub fn check<T: std::fmt::Debug>(cases: u32, values: impl Strategy<Value = T>, test: impl Fn(T)) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let test = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&values, test).unwrap();
}

fn nested(leaf: BoxedStrategy<Value>, key: BoxedStrategy<Key>) -> impl Strategy<Value = Value> {
    leaf.prop_recursive(4, 40, 5, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::list),
            btree_map(key.clone(), inner.clone(), 0..5).prop_map(Value::map),
            inner.prop_map(|shared| Value::list([shared.clone(), shared])),
        ]
    })
}

/// Anything that a world can hold. Only Lua has number keys, and strings that are not UTF-8.
fn worlds(language: &str) -> impl Strategy<Value = Value> + use<> {
    let common = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        (-1i64 << 53..1 << 53).prop_map(Value::Int),
        proptest::num::f64::ANY.prop_map(Value::Float),
        any::<(f32, f32)>().prop_map(|(x, y)| vec2(x, y).into()),
        ".{0,5}".prop_map(Value::from),
    ];
    let name = ".{0,3}".prop_map(|name| Key::from(name.as_str()));
    if language == "rhai" {
        return nested(common.boxed(), name.boxed());
    }
    let leaf = prop_oneof![9 => common, 1 => Just(Value::Bytes([0xff, 0].into()))];
    nested(leaf.boxed(), prop_oneof![name, (-2i64..9).prop_map(Key::Int)].boxed())
}

fn game(language: &str, lua_tick: &str, rhai_tick: &str) -> String {
    match language {
        "lua" => {
            format!("function init() return {{}} end function tick(world) {lua_tick} end function draw() end")
        }
        _ => format!("fn init() {{ [] }} fn tick(world) {{ {rhai_tick} }} fn draw() {{}}"),
    }
}

#[test]
fn a_world_comes_back_from_its_vm_a_save_and_a_file() {
    for language in LANGUAGES {
        let source = game(
            language,
            "save.write('world', thaw(world)) return save.read('world')",
            r#"save::write("world", world); save::read("world")"#,
        );
        let (game, first) = start(&Sandbox::new(), language, &source);
        check(200, worlds(language), |world| {
            let (next, _) =
                game.step(&game.resume(&world, first.sim.clone()).unwrap(), &[], &mut |_, _| {}).unwrap();
            let back = game.value(&next.world).unwrap();
            let stored: Value = exact::parse(&serde_json::to_vec(&back).unwrap()).unwrap();
            assert_eq!((&stored, stored.fingerprint()), (&world, world.fingerprint()));
            if language == "rhai" {
                assert_eq!(format!("{stored:?}"), format!("{world:?}"), "integers and floats stay apart");
            }
        });
    }
}

#[test]
fn every_table_of_a_lua_world_is_frozen_however_it_was_made() {
    // Some tables are new, some are kept from the last world, and some are frozen by the script, which is shallow.
    let tick = "
        local function rebuilt(old)
            if type(old) ~= 'table' then return old end
            assert(not pcall(rawset, old, 'written', true), 'a table is writable')
            local new = {}
            for key, item in old do new[key] = rebuilt(item) end
            return rand.pick({ old, new, table.freeze(table.clone(new)) })
        end
        return rebuilt(world)";
    let (game, first) = start(&Sandbox::new(), "lua", &game("lua", tick, ""));
    check(200, worlds("lua"), |world| {
        let mut now = game.resume(&world, first.sim.clone()).unwrap();
        for _ in 0..4 {
            now = game.step(&now, &[], &mut |_, _| {}).unwrap().0;
        }
        assert_eq!(game.value(&now.world).unwrap(), world);
    });
}

#[test]
fn lua_and_rhai_blend_alike() {
    let leaf = prop_oneof![
        3 => (0i64..3).prop_map(Value::Int),
        1 => (0u8..9).prop_map(|x| vec2(x.into(), 0.5).into()),
        1 => Just("1".into()),
    ];
    let entity = btree_map(select(&["x", "pos", "id", "hp"][..]), leaf, 1..5).prop_map(Value::map);
    let world = (vec(entity.clone(), 0..4), entity)
        .prop_map(|(all, one)| Value::map([("all", Value::list(all)), ("y", one)]));
    let (lua, rhai) = ("return blend(world[1], world[2], 0.25)", "blend(world[0], world[1], 0.25)");
    let games = LANGUAGES.map(|language| start(&Sandbox::new(), language, &game(language, lua, rhai)));
    check(500, vec(world, 2).prop_map(Value::list), |pair| {
        let [lua, rhai] = games.each_ref().map(|(game, first)| {
            let (next, _) =
                game.step(&game.resume(&pair, first.sim.clone()).unwrap(), &[], &mut |_, _| {}).unwrap();
            game.value(&next.world).unwrap()
        });
        assert_eq!(lua, rhai);
    });
}

/// `@` is any number, and `$` a small whole one.
const CALLS: [&str; 36] = [
    "rand.float()",
    "rand.int(-$, $)",
    "rand.range(@, @)",
    "rand.chance(@ + 0)",
    "rand.pick([@, @, @])",
    "rand.shuffled([@, @, @, @])",
    "rand.seed($)",
    r#"timer.after(@, "note", [@])"#,
    r#"timer.every(@, "note", $)"#,
    "timer.cancel($)",
    "timer.remaining($)",
    r#"systems.attach("system", @)"#,
    "systems.detach($)",
    "clock.seconds()",
    "clock.set_rate(1 + @)",
    "clock.reset()",
    "clock.set_paused($ > 2)",
    "camera.follow(@, @, @)",
    "camera.zoom(1 + @, @)",
    "camera.shake(@, @)",
    "camera.to_world(@, @)",
    "fx.flash($, @)",
    "fx.cycle([1, 2, 3], @)",
    r#"save.write("a", #{ at: vec2(@, @) })"#,
    r#"save.read("a", @)"#,
    "vec.rotate(vec2(@, @) * @ - vec2(@, @) / 3, @)",
    "lerp(vec2(@, @), vec2(@, @), @)",
    "clamp(@, 1, 2 + @)",
    "list.sorted_by([@, @, @], CALLBACK)",
    "list.appended([@], @)",
    "colors.mix(rgb(@ + 0, @ + 0, @ + 0), $, @)",
    "grid.get(grid.set(grid.make(6, 6, 0), $, $, @), $, $)",
    "ease.elastic_out(@)",
    r#"input.down("space")"#,
    "collide.move(#{ x: @, y: 0, w: 1, h: 1 }, vec2(@, 9), [#{ x: 0, y: @, w: @, h: 1 }])",
    "sound.tone(1 + @, @)",
];

fn calls() -> impl Strategy<Value = String> {
    (select(&CALLS[..]), vec(0u8..24, 8)).prop_map(|(call, numbers)| {
        numbers.iter().fold(call.to_owned(), |call, n| {
            call.replacen('@', &(f64::from(*n) / 8.0).to_string(), 1).replacen('$', &(n / 4).to_string(), 1)
        })
    })
}

fn game_calling(language: &str, steps: &[Vec<String>]) -> String {
    let mut body = String::new();
    for (step, call) in
        steps.iter().enumerate().flat_map(|(step, calls)| calls.iter().map(move |call| (step, call)))
    {
        let call = written_in(language, call);
        body.push_str(&match language {
            "lua" => {
                format!("if input.mouse().x == {step} then world = note(world, ({call}) or false) end\n")
            }
            _ => format!("if input::mouse().x == {step} {{ world = note(world, ({call}) ?? false); }}\n"),
        });
    }
    let callbacks = match language {
        "lua" => {
            "function note(w, item) return list.appended(w, item) end function system(w, dt) return note(w, dt) end"
        }
        _ => "fn note(w, item) { list::appended(w, item) } fn system(w, dt) { note(w, dt) }",
    };
    format!("{} {callbacks}", game(language, &format!("{body} return world"), &format!("{body} world")))
}

#[test]
fn the_same_calls_give_the_same_worlds_and_state_in_lua_and_rhai() {
    let sandbox = Sandbox::new();
    check(60, vec(vec(calls(), 0..6), 8), |steps| {
        let [lua, rhai] = LANGUAGES.map(|language| {
            let (game, mut now) = start(&sandbox, language, &game_calling(language, &steps));
            for step in 0..40u8 {
                let mut events = Event::parse("press space", &game.config.actions).unwrap();
                events.truncate(usize::from(step % 3));
                events.push(Event::Mouse(vec2(f32::from(step) / 4.0, 0.0)));
                now = game.step(&now, &events, &mut |_, _| {}).unwrap_or_else(|fault| panic!("{fault}")).0;
            }
            (game.value(&now.world).unwrap(), now.sim)
        });
        assert_eq!(lua, rhai);
    });
}
