//! Worlds, messages and replays, as a program's own types.

use std::collections::BTreeMap;

use gamehost::{Builder, Error, Replay, Vec2};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{assert_says, both, completed, counters, refusal};
use crate::support::Sandbox;

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Title,
    Playing { level: u8 },
}

#[derive(Debug, Deserialize, PartialEq)]
struct World {
    at: Vec2,
    mode: Mode,
    next: Mode,
    enemies: Vec<u8>,
    scores: BTreeMap<String, f64>,
    boss: Option<String>,
}

#[test]
fn a_world_reads_into_a_program_s_types() -> Result<(), Error> {
    for builder in both(
        "function init()
           return { at = vec2(1, 2), mode = 'title', next = { playing = { level = 2 } }, enemies = {}, scores = {} }
         end",
        r#"fn init() { #{ at: vec2(1, 2), mode: "title", next: #{ playing: #{ level: 2 } }, enemies: [], scores: #{} } }"#,
    ) {
        let game = builder.load()?;
        let (at, mode, next) = (Vec2 { x: 1.0, y: 2.0 }, Mode::Title, Mode::Playing { level: 2 });
        let expected = World { at, mode, next, enemies: vec![], scores: BTreeMap::new(), boss: None };
        assert_eq!(game.world_as::<World>()?, expected);

        #[derive(Debug, Deserialize)]
        struct Wrong {
            #[serde(rename = "next")]
            _next: BTreeMap<String, BTreeMap<String, bool>>,
        }
        assert_says(&refusal(game.world_as::<Wrong>()), "`world.next.playing.level`");
    }
    Ok(())
}

#[test]
fn eval_reads_the_world_and_changes_nothing() -> Result<(), Error> {
    for builder in counters() {
        let mut game = builder.load()?;
        game.step(4)?;
        assert_eq!(game.eval::<u32>("world.n * 2")?, 8);
        assert!(game.eval::<String>("world.n").is_err());
        assert!(game.eval::<u32>("world.n +").is_err());
        assert_eq!(game.world()?, json!({ "n": 4, "gifts": 0 }));
    }
    Ok(())
}

#[test]
fn messages_rewind_and_replay() -> Result<(), Error> {
    for builder in counters() {
        let mut game = builder.load()?;
        for gift in [3, 4] {
            game.send(&json!({ "gift": gift }))?;
            game.step(10)?;
        }
        game.seek(5)?;
        assert_eq!(game.world()?["gifts"], 3);
        game.step(15)?;
        let thanks = [json!({ "thanks": 3 }), json!({ "thanks": 4 })];
        assert!(game.take_messages::<String>().is_err());
        assert_eq!(game.take_messages::<Json>()?, thanks);
        assert!(game.take_messages::<Json>()?.is_empty());

        let bytes = game.recording()?.to_bytes();
        let replay = Replay::from_bytes(&bytes)?;
        assert_eq!((replay.first_tick(), replay.last_tick()), (0, 20));
        let mut again = builder.clone().replay(&replay).load()?;
        again.step(20)?;
        assert_eq!(again.world()?, json!({ "n": 20, "gifts": 7 }));

        let text = String::from_utf8(bytes).unwrap();
        assert_says(&text, r#"gift\":4"#);
        let forged = Replay::from_bytes(text.replace(r#"gift\":4"#, r#"gift\":5"#).as_bytes())?;
        assert!(builder.replay(&forged).load()?.step(20).is_err());
    }
    Ok(())
}

#[test]
fn a_refused_message_changes_nothing() -> Result<(), Error> {
    for builder in counters() {
        let mut game = builder.load()?;
        game.send(&json!({ "gift": 1 }))?;
        game.step(5)?;
        game.seek(0)?;
        assert_says(&refusal(game.send(&"x".repeat(20 << 20))), "limit");
        assert_says(&refusal(game.send(&BTreeMap::from([((1, 2), 3)]))), "not JSON");
        assert!(game.send(&(0..500).fold(json!(1), |inner, _| json!([inner]))).is_err());
        assert!(game.input("message {gift").is_err());
        game.step(5)?;
        assert_eq!(game.world()?, json!({ "n": 5, "gifts": 1 }));
    }
    Ok(())
}

#[test]
fn the_program_plays_a_replay_that_the_library_wrote() -> Result<(), Error> {
    for (name, source) in [
        (
            "main.lua",
            "function init() return { n = 0 } end function on_key() return { n = rand.int(1, 1e9) } end",
        ),
        ("main.rhai", "fn init() { #{ n: 0 } } fn on_key(w, key) { #{ n: rand::int(1, 1e9) } }"),
    ] {
        let sandbox = Sandbox::with(&[(name, &completed(name, source))]);
        let mut game = Builder::from_path(sandbox.path(name))?.seed(9).load()?;
        game.input("press a")?;
        game.step(3)?;
        game.recording()?.write(sandbox.path("a.replay"))?;
        assert_eq!(sandbox.run("replay a.replay --headless --print-world").exits(0).world(), game.world()?);

        let mut again = Builder::from_replay(&Replay::read(sandbox.path("a.replay"))?)?.load()?;
        again.step(3)?;
        assert_eq!(again.world()?, game.world()?);
    }
    Ok(())
}

#[test]
fn a_world_with_cycles_reads_into_types_that_do_not_go_round_them() -> Result<(), Error> {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Unit {
        hp: u8,
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Army {
        leader: Unit,
        units: Vec<Unit>,
    }
    #[derive(Debug, Deserialize)]
    struct Endless {
        #[serde(rename = "leader")]
        _leader: BTreeMap<String, Option<Box<Endless>>>,
    }
    let game = Builder::from_memory([(
        "main.lua",
        "function init()
           local army = { units = setmetatable({}, { __mode = 'v' }) }
           for hp = 1, 2 do army.units[hp] = { hp = hp, army = army } end
           army.leader, army.units[army] = army.units[2], true
           return army
         end
         function tick(world) return world end function draw() end",
    )])?
    .load()?;
    assert_eq!(
        game.world_as::<Army>()?,
        Army { leader: Unit { hp: 2 }, units: vec![Unit { hp: 1 }, Unit { hp: 2 }] }
    );
    assert_eq!(game.world()?["units"]["2"], json!({ "@same": "world.leader" }));
    assert_says(&refusal(game.world_as::<Endless>()), "a cycle, written out in full");
    Ok(())
}
