//! Where a game comes from, what it starts with, and reloading it.

use std::time::Duration;

use gamehost::{Builder, CancelToken, Error};
use serde_json::json;

use super::{assert_says, both, completed, counters, refusal};
use crate::support::Sandbox;

/// A main file, a module that gives the size of a step, and that module with another size.
const MODULAR: [(&str, &str, &str, [&str; 2]); 2] = [
    (
        "main.lua",
        "local lib = require('lib.size') function init() return { n = 0 } end
         function tick(w) return { n = w.n + lib.size() } end",
        "lib/size.lua",
        ["return { size = function() return 1 end }", "return { size = function() return 100 end }"],
    ),
    (
        "main.rhai",
        r#"import "lib/size" as lib; fn init() { #{ n: 0 } } fn tick(w) { #{ n: w.n + lib::size() } }"#,
        "lib/size.rhai",
        ["fn size() { 1 }", "fn size() { 100 }"],
    ),
];

#[test]
fn a_folder_a_pack_and_memory_give_one_game() -> Result<(), Error> {
    for (main, source, module, [small, _]) in MODULAR {
        let source = &*completed(main, source);
        let sandbox = Sandbox::with(&[(&format!("game/{main}"), source), (&format!("game/{module}"), small)]);
        sandbox.run("pack game -o packed").exits(0);
        for builder in [
            Builder::from_path(sandbox.path("game"))?,
            Builder::from_pack(sandbox.path("packed"))?,
            Builder::from_memory([(main, source), (module, small)])?,
        ] {
            let mut game = builder.load()?;
            game.step(3)?;
            assert_eq!(game.world()?, json!({ "n": 3 }));
        }
        assert_says(&refusal(Builder::from_pack(sandbox.path("game").join(main))), "no packed game");
    }
    assert_says(&refusal(Builder::from_memory([("", ""); 0])), "no files");
    assert_says(&refusal(Builder::from_memory([("notes.txt", "")])), "notes.txt");
    assert_says(&refusal(Builder::from_memory([("main.lua", ""), ("../x.lua", "")])), "../x.lua");
    Ok(())
}

#[test]
fn a_reload_keeps_the_world_and_a_bad_one_keeps_the_code() -> Result<(), Error> {
    for (main, source, module, [small, large]) in MODULAR {
        let source = &*completed(main, source);
        let sandbox = Sandbox::with(&[(main, source), (module, small)]);
        let in_memory = Builder::from_memory([(main, source), (module, small)])?;
        for builder in [&Builder::from_path(sandbox.path(main))?, &in_memory] {
            let mut game = builder.load()?;
            for (text, loads, n) in [("(", false, 1), (large, true, 101)] {
                if game.write_file(module, text).is_err() {
                    sandbox.write(module, text);
                }
                assert_eq!(game.reload().is_ok(), loads);
                game.step(1)?;
                assert_eq!(game.world()?["n"], n);
            }
        }
        let mut untouched = in_memory.load()?;
        untouched.step(1)?;
        assert_eq!(untouched.world()?["n"], 1);
    }
    Ok(())
}

#[test]
fn a_starting_world_rewinds_and_replays() -> Result<(), Error> {
    for builder in counters() {
        let mut game = builder.clone().world(&json!({ "n": 40, "gifts": 1 }))?.load()?;
        game.step(9)?;
        game.seek(2)?;
        assert_eq!(game.world()?, json!({ "n": 42, "gifts": 1 }));
        let mut again = builder.clone().replay(&game.recording()?).load()?;
        again.step(2)?;
        assert_eq!(again.world()?, game.world()?);
        assert_says(&refusal(builder.world(&())), "cannot be nothing");
    }
    Ok(())
}

#[test]
fn saves_come_from_the_builder_or_a_folder() -> Result<(), Error> {
    for builder in both(
        "function init() return {} end function on_quit() save.write('best', save.read('best', 0) + 1) end",
        r#"fn init() { #{} } fn on_quit(w) { save::write("best", save::read("best", 0) + 1); }"#,
    ) {
        let sandbox = Sandbox::new();
        let stored = builder.clone().save_folder(sandbox.path("saves"));
        assert_eq!(stored.load()?.saved::<u8>("best")?, None);
        stored.clone().save("best", &10)?.load()?.quit()?;
        stored.load()?.quit()?;
        assert_eq!(stored.load()?.saved::<u8>("best")?, Some(12));
        assert_eq!(builder.load()?.saved::<u8>("best")?, None);
    }
    Ok(())
}

fn endless() -> [Builder; 2] {
    both(
        "function init() return {} end function tick() while true do end end",
        "fn init() { #{} } fn tick(w) { loop {} }",
    )
}

#[test]
fn the_time_budget_ends_an_endless_handler() -> Result<(), Error> {
    for builder in endless() {
        let mut game = builder.time_budget(Duration::from_millis(300)).load()?;
        assert_says(&refusal(game.step(1)), "300 ms");
        assert_eq!(game.tick(), 0);
    }
    Ok(())
}

#[test]
fn a_token_cancels_its_own_games_and_no_others() -> Result<(), Error> {
    for builder in both(
        "function init() return { n = 0 } end function tick(w) report(w.n) return { n = w.n + 1 } end",
        "fn init() { #{ n: 0 } } fn tick(w) { report(w.n); w.n += 1; w }",
    ) {
        let token = CancelToken::new();
        let clone = token.clone();
        let builder = builder.effect("report(n)", "", move |n: u32| {
            if n == 4 {
                clone.cancel();
            }
        })?;
        let mut game = builder.clone().cancel_token(&token).load()?;
        assert!(game.step(u64::MAX).is_err() && token.is_cancelled());
        assert_eq!(game.tick(), 5);
        builder.load()?.step(10)?;
    }
    Ok(())
}
