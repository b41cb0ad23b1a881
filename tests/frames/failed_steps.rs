//! A step that fails leaves the world as it was, though Rhai passes it from handler to handler without a copy.

use gamehost_engine::game::{GameCode, LoadOptions};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::watchdog::time_limit;

use crate::player::load_options;
use crate::support::Sandbox;

/// `THEN` runs in tick 17, after the world has been changed.
const GAME: &str = r#"fn init() { #{ n: 0, keys: 0, rolls: [] } }
fn on_key(w, key) { w.keys += 1; w }
fn tick(w) {
    w.n += 1;
    w.rolls.push(rand::int(1, 99));
    if clock::ticks() == 17 { THEN }
    w
}
fn draw(w) {}"#;

/// At tick 16, with a key pressed since the last keyframe.
fn played(source: &str, milliseconds: u64) -> Session {
    let folder = Sandbox::with(&[("main.rhai", source)]);
    let options = LoadOptions { time_limit: time_limit(milliseconds), ..load_options(&folder, "main.rhai") };
    let (game, _) = GameCode::load(&options, options.assets()).unwrap();
    let (mut session, _) =
        Session::start(game, &Origin::Init { seed: 3, saves: CopyOnWrite::default() }).unwrap();
    session.schedule(Event::parse("press a", &Actions::new()).unwrap().into_iter().map(|event| (14, event)));
    (0..16).for_each(|_| drop(session.step().unwrap()));
    session
}

#[test]
fn a_failed_step_or_seek_leaves_the_world() {
    for (then, milliseconds, message) in
        [("w.n = w.missing;", 0, "missing"), ("w.n = 0..3;", 0, "a range"), ("loop {}", 500, "time taken")]
    {
        for fail in
            [|session: &mut Session| session.step().map(drop), |session: &mut Session| session.seek(40)]
        {
            let mut session = played(&GAME.replace("THEN", then), milliseconds);
            let before = (session.world_json().unwrap(), session.now().sim.clone());
            for _ in 0..2 {
                let fault = fail(&mut session).unwrap_err();
                assert!(fault.problem.message.contains(message), "{fault}");
                assert_eq!((session.world_json().unwrap(), session.now().sim.clone()), before);
            }
        }
    }
}

#[test]
fn a_seek_names_the_step_that_failed() {
    let mut session = played(&GAME.replace("THEN", "throw 1;"), 0);
    session.seek(2).unwrap();
    let fault = session.seek(40).unwrap_err();
    assert_eq!((session.tick(), fault.line, fault.step), (2, Some(6), Some(17)));
}

/// The path is right in the world that `tick` was given.
#[test]
fn a_path_that_its_own_handler_takes_away_is_no_error() {
    let mut session = played(&GAME.replace("THEN", r#"tween::to(["keys"], 5, 1); w.remove("keys");"#), 0);
    session.step().unwrap();
    let world = session.world().unwrap();
    assert_eq!((world.get("n").unwrap().as_number(), world.get("keys")), (Some(17.0), None));
}

#[test]
fn a_game_with_hidden_state_keeps_its_world_too() {
    let counter = "let count = 0; const NEXT = || { count += 1; count };\n";
    let source = GAME.replace("THEN", "throw 1;").replace("rand::int(1, 99)", "call(NEXT)");
    let mut session = played(&[counter, &source].concat(), 0);
    let before = session.world_json().unwrap();
    assert!(session.step().is_err());
    assert_eq!(session.world_json().unwrap(), before);
}

#[test]
fn the_previous_world_is_there_after_each_step() {
    let mut session = played(&GAME.replace("THEN", ""), 0);
    for previous in [15.0, 16.0] {
        let world = session.game().value(&session.now().previous).unwrap();
        assert_eq!(world.get("n").unwrap().as_number(), Some(previous));
        session.step().unwrap();
    }
    let asking =
        GAME.replace("THEN", "").replace("draw(w) {}", "draw(w, alpha, was) { if was.n != 15 { throw 1; } }");
    let session = played(&asking, 0);
    session.game().picture(session.now()).unwrap();
}
