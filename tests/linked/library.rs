//! The public Rust API. Later releases must pass this as it is.

use gamehost::{Error, Game};
use serde_json::json;

use crate::support::Sandbox;

const GAMES: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { width = 4, height = 2 } function init() print('init') return { n = 0, luck = rand.int(1, 1e9) } end
         function on_key(w, key) if key == 'e' then error('boom') end print(key) return w end
         function tick(w) return with(w, { n = w.n + 1 }) end
         function stop_when(w) return w.n == 20 end function draw() gfx.clear(0xff0000) end",
    ),
    (
        "main.rhai",
        r#"const config = #{ width: 4, height: 2 }; fn init() { print("init"); #{ n: 0, luck: rand::int(1, 1e9) } }
         fn on_key(w, key) { if key == "e" { throw "boom"; } print(key); w }
         fn tick(w) { w.n += 1; w }
         fn stop_when(w) { w.n == 20 } fn draw() { gfx::clear(0xff0000); }"#,
    ),
];

#[test]
fn a_game_steps_seeks_prints_and_stops() -> Result<(), Error> {
    for (main, source) in GAMES {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut game = Game::load(sandbox.path(""))?;
        assert_eq!(game.world()?, Game::load_with_seed(sandbox.path(main), 0)?.world()?);
        assert_ne!(game.world()?, Game::load_with_seed(sandbox.path(main), 1)?.world()?);

        game.input("press a")?;
        game.step(5)?;
        assert_eq!((game.tick(), game.has_stopped()), (5, false));
        assert_eq!(game.take_printed(), ["init", "a"]);
        game.seek(0)?;
        game.step(100)?;
        assert_eq!((game.tick(), game.has_stopped(), &game.world()?["n"]), (20, true, &json!(20)));
        assert!(game.take_printed().is_empty());

        game.screenshot(sandbox.path("a.png"))?;
        let picture = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
        assert_eq!((picture.dimensions(), picture[(3, 1)].0), ((4, 2), [255, 0, 0]));
    }
    Ok(())
}

#[test]
fn an_error_has_its_place_and_leaves_the_game_at_its_last_good_step() -> Result<(), Error> {
    for (main, source) in GAMES {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut game = Game::load(sandbox.path(main))?;
        assert_eq!(game.input("press spcae").unwrap_err().path(), None);
        game.step(2)?;
        game.input("press e")?;
        let error = game.step(5).unwrap_err();
        assert_eq!(
            (error.message(), error.path(), error.line()),
            ("boom", Some(&*sandbox.path(main)), Some(2))
        );
        assert_eq!(game.tick(), 2);
        let sendable: Box<dyn std::error::Error + Send + Sync> = error.into();
        assert!(sendable.to_string().contains(":2: boom"));
    }
    Ok(())
}
