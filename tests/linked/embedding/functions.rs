//! A program's own functions.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost::{Builder, Error, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{assert_says, both, counters, refusal};
use crate::scripted::written_in;
use crate::support::LANGUAGES;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Item {
    name: String,
    prices: Vec<u8>,
}

fn with_shop(builder: Builder) -> Result<Builder, Error> {
    builder
        .function(
            "shop.total(item, times) -> integer",
            "What it costs.",
            |item: Item, times: Option<u32>| {
                item.prices.iter().map(|price| u32::from(*price)).sum::<u32>() * times.unwrap_or(1)
            },
        )?
        .function("shop.stock() -> map", "What there is.", || Item {
            name: "hat".into(),
            prices: vec![3, 4],
        })?
        .function("shop.find(name)", "Fails for all but hats.", |name: String| {
            if name == "hat" { Ok(7) } else { Err(format!("we have no {name}")) }
        })?
        .function("mirrored(point) -> vec2", "Swaps x and y.", |point: Vec2| Vec2 { x: point.y, y: point.x })
}

fn call(language: &str, code: &str) -> String {
    let code = written_in(language, code);
    if language == "rhai" { code.replace("shop.", "shop::") } else { code }
}

#[test]
fn a_function_takes_and_gives_typed_values() -> Result<(), Error> {
    for (language, builder) in LANGUAGES.into_iter().zip(counters()) {
        let mut game = with_shop(builder)?.load()?;
        for (code, expected) in [
            (r#"shop.total(#{ name: "hat", prices: [1, 2] }, 10)"#, json!(30)),
            (r#"shop.total(#{ name: "hat", prices: [] })"#, json!(0)),
            ("shop.total(shop.stock())", json!(7)),
            (r#"shop.find("hat")"#, json!(7)),
            ("(mirrored(vec2(1, 2)) * 2).x == 4", json!(true)),
        ] {
            assert_eq!(
                game.eval::<serde_json::Value>(&call(language, code))?,
                expected,
                "{language}: {code}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_wrong_call_gets_our_messages() -> Result<(), Error> {
    for (language, builder) in LANGUAGES.into_iter().zip(counters()) {
        let mut game = with_shop(builder)?.load()?;
        let second = if language == "lua" { "prices[2]" } else { "prices[1]" };
        for (code, words) in [
            (r#"shop.total(#{ name: "hat", prices: [1, 256] })"#, second),
            (r#"shop.total(#{ name: "hat", prices: [1, 256] })"#, "255"),
            (r#"shop.total(#{ name: "hat", prises: [] })"#, "did you mean \"prices\""),
            (r#"shop.total(#{ name: "hat" })"#, "it has no `prices`"),
            (r#"shop.total(shop.stock(), "two")"#, "times"),
            (r#"shop.find("cat")"#, "we have no cat"),
            (r#"shop.fnid("hat")"#, "find"),
            ("shop.find()", "name"),
        ] {
            assert_says(&refusal(game.eval::<()>(&call(language, code))), words);
        }
    }
    Ok(())
}

#[test]
fn one_builder_s_functions_are_not_another_s() -> Result<(), Error> {
    for builder in counters() {
        let mut with = with_shop(builder.clone())?.load()?;
        assert!(builder.load()?.eval::<Vec2>("mirrored(vec2(1, 2))").is_err());
        assert_eq!(with.eval::<Vec2>("mirrored(vec2(1, 2))")?, Vec2 { x: 2.0, y: 1.0 });
    }
    Ok(())
}

#[test]
fn a_panic_is_a_script_error_and_the_game_goes_on() -> Result<(), Error> {
    for builder in both(
        "function init() return { n = 0 } end
         function on_key(w, key) return { n = list.map({ key }, function(key) return risky(key) end)[1] } end",
        "fn init() { #{ n: 0 } }
         fn on_key(w, key) { #{ n: [key].map(|key| risky(key))[0] } }",
    ) {
        let risky = |key: String| if key == "p" { panic!("no {key} here") } else { 5 };
        let mut game = builder.function("risky(key)", "Panics for p.", risky)?.load()?;
        game.step(1)?;
        game.input("press p")?;
        let error = game.step(1).unwrap_err();
        assert_says(error.message(), "no p here");
        assert_eq!((error.line(), game.tick()), (Some(2), 1));

        game.drop_input();
        game.input("press a")?;
        game.step(3)?;
        assert_eq!(game.world()?, json!({ "n": 5 }));
    }
    Ok(())
}

#[test]
fn a_bad_registration_is_refused() {
    let builder = || counters().into_iter().next().unwrap();
    for (signature, words) in [
        ("gfx.rect(a)", "gamehost has the name `gfx`"),
        ("gfx.mine(a)", "gamehost has the name `gfx`"),
        ("vec2(a)", "`vec2`"),
        ("tick(a)", "gamehost has the name `tick`"),
        ("string.mine(a)", "Lua has the name `string`"),
        ("pairs(a)", "Lua has the name `pairs`"),
        ("mine.end(a)", "Lua has the name `end`"),
        ("mine.switch(a)", "Rhai has the name `switch`"),
        ("to_upper(a)", "Rhai has the name `to_upper`"),
        ("shop.total(a)", "shop.total"),
        ("shop(a)", "shop"),
        ("mirrored.twice(a)", "mirrored"),
        ("mine.two(a, b)", "the closure takes 1 parameters, and this names 2"),
        ("mine", "not a signature"),
        ("my function(a)", "my function"),
    ] {
        assert_says(&refusal(with_shop(builder()).unwrap().function(signature, "", |a: u8| a)), words);
    }
    let eight = |_: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8| ();
    assert_says(&refusal(builder().function("many(a, b, c, d, e, f, g, h)", "", eight)), "parameters");
    assert_says(&refusal(builder().effect("ask() -> number", "", || ())), "cannot return anything");
}

#[test]
fn the_most_parameters_all_arrive() -> Result<(), Error> {
    for builder in counters() {
        let seven = |a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8| [a, b, c, d, e, f, g];
        let mut game = builder.function("seven(a, b, c, d, e, f, g)", "", seven)?.load()?;
        assert_eq!(game.eval::<[u8; 7]>("seven(1, 2, 3, 4, 5, 6, 7)")?, [1, 2, 3, 4, 5, 6, 7]);
    }
    Ok(())
}

fn ringers() -> [Builder; 2] {
    both(
        "function init() return { n = 0 } end
         function tick(w) if w.n % 10 == 9 then bell.ring(w.n) end return { n = w.n + 1 } end
         function on_key(w, key) bell.ring(-1) error('boom') end
         function draw() bell.ring(0) end",
        r#"fn init() { #{ n: 0 } }
         fn tick(w) { if w.n % 10 == 9 { bell::ring(w.n); } w.n += 1; w }
         fn on_key(w, key) { bell::ring(-1); throw "boom"; }
         fn draw() { bell::ring(0); }"#,
    )
}

#[test]
fn an_effect_runs_once_however_often_the_game_is_rewound() -> Result<(), Error> {
    for builder in ringers() {
        let rung = Rc::new(RefCell::new(Vec::new()));
        let bell = rung.clone();
        let mut game = builder.effect("bell.ring(n)", "", move |n: i32| bell.borrow_mut().push(n))?.load()?;
        game.step(25)?;
        for tick in [0, 15, 9, 24, 3] {
            game.seek(tick)?;
            game.step(25 - tick)?;
        }
        assert_eq!(*rung.borrow(), [9, 19]);
        game.seek(5)?;
        game.step(25)?;
        assert_eq!(*rung.borrow(), [9, 19, 29]);

        // Neither a step that fails nor `draw` rings it.
        game.input("press a")?;
        assert_says(&refusal(game.step(1)), "boom");
        assert_says(&refusal(game.frame(1.0)), "draw");
        assert_eq!(*rung.borrow(), [9, 19, 29]);
    }
    Ok(())
}

#[test]
fn a_panic_in_an_effect_is_reported_after_its_step() -> Result<(), Error> {
    for builder in ringers() {
        let mut game = builder.effect("bell.ring(n)", "", |n: i32| assert!(n != 9, "it cracked"))?.load()?;
        let error = refusal(game.step(30));
        assert_says(&error, "`bell.ring`");
        assert_says(&error, "it cracked");
        assert_eq!(game.tick(), 10);
        game.step(20)?;
        assert_eq!(game.world()?["n"], 30);
    }
    Ok(())
}

#[test]
fn stubs_describe_added_functions_beside_ours() -> Result<(), Error> {
    let stubs = with_shop(counters().into_iter().next().unwrap())?.stubs();
    assert_says(&stubs.lua, "What it costs.");
    assert_says(&stubs.lua, "---@param times? number");
    assert_says(&stubs.lua, "function shop.total(item, times) end");
    assert_says(&stubs.lua, "function gfx.rect(");
    assert_says(&stubs.rhai, "fn total(");
    assert_says(&stubs.selene, "shop.total:");
    assert_says(&stubs.reference, "shop.total(");
    Ok(())
}
