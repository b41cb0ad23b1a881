//! `gamehost playtest`.

use crate::support::Sandbox;

#[test]
fn playtest_finds_three_keys_in_order_and_shrinks_them() {
    let lua =
        "local CODE = { 'j', 'up', '7' } config = { actions = { fire = { 'space', 'z', 'x', 'pad_a' } } }
        function init() return { at = 1 } end function tick(w) return w end function draw() end
        function on_key(w, key) return { at = key == CODE[w.at] and w.at + 1 or 1 } end
        function check_world(w) if w.at > 3 then return 'planted' end end";
    let rhai = r#"const CODE = ["j", "up", "7"]; const config = #{ actions: #{ fire: ["space", "z", "x", "pad_a"] } };
        fn init() { #{ at: 0 } } fn tick(w) { w } fn draw() {}
        fn on_key(w, key) { #{ at: if key == CODE[w.at] { w.at + 1 } else { 0 } } }
        fn check_world(w) { if w.at > 2 { "planted" } }"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::new();
        let found = sandbox
            .write(main, source)
            .run(&format!("playtest {main} --out bug.replay"))
            .exits(1)
            .says("planted")
            .says("to 3 events");
        let keys: Vec<_> =
            found.stdout.lines().filter_map(|line| Some(line.split_once(" down ")?.1)).collect();
        assert_eq!(keys, ["j", "up", "7"]);
        sandbox.run("replay bug.replay --headless").exits(1).says("planted");
        assert_eq!(sandbox.run(&format!("playtest {main} --out bug.replay")).stdout, found.stdout);
        let replay = sandbox.read("bug.replay");
        sandbox.run(&format!("playtest {main} --out bug.replay --seed 1")).exits(1);
        assert_ne!(sandbox.read("bug.replay"), replay);
    }
}

#[test]
fn playtest_finds_a_nan_that_needs_a_held_key_and_nothing_in_a_sound_game() {
    let sandbox = Sandbox::new();
    sandbox.write("nan.lua", "function init() return { held = 0 } end function draw() end
        function tick(w) return { held = input.down('left') and w.held + 1 or 0, deep = { math.sqrt(60 - w.held) } } end");
    sandbox
        .run("playtest nan.lua")
        .exits(1)
        .says("world.deep[1] became NaN at tick 62")
        .says("to 1 event in");
    sandbox.run("replay playtest.replay --headless").exits(1).says("became NaN at tick 62");
    sandbox
        .copy("scripts/following_eyes.rhai", "eyes.rhai")
        .run("playtest eyes.rhai --runs 4 --ticks 200")
        .exits(0)
        .says("Found nothing in 4 runs");
}

#[test]
fn it_goes_through_menus_and_scenes_and_uses_the_pause_menu() {
    let lua = "config = { pause_menu = { { id = 'pace', choice = 'Pace', options = { 'slow', 'fast' }, value = 'slow' } } }
        local MENU = { id = 'title', items = { { button = 'Nothing' }, { button = 'Play' } } }
        local play, title = {}, {}
        function play.on_text(w) assert(w ~= 'fast', 'planted') return w end
        function title.tick(w) if ui.update(MENU) == 'Play' then scene.replace(play) end return w end
        function init() scene.replace(title) return 'slow' end
        function on_menu(w, id, value) return value end";
    let sandbox = Sandbox::new();
    sandbox.write("main.lua", lua).run("playtest").exits(1).says("planted").says(r#"menu "pace" "fast""#);
}

#[test]
fn it_lists_what_never_ran_and_can_start_from_a_recording() {
    let lua = "function init() return { n = 0 } end function draw() end
        function tick(w) return { n = w.n + 1 } end
        local function boss() error('boss') end
        function on_key(w, key) if w.n > 500 and key == 'x' then boss() end return w end";
    let rhai = r#"fn init() { #{ n: 0 } } fn draw() {}
        fn tick(w) { w.n += 1; w }
        fn boss() { throw "boss"; }
        fn on_key(w, key) { if w.n > 500 && key == "x" { boss(); } w }"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        let outcome = sandbox.run("playtest --runs 5 --ticks 100").exits(0);
        assert!(
            outcome.stdout.contains(&format!("{main}:3 boss\n"))
                && outcome.stdout.starts_with("1 function never ran:"),
            "{outcome:?}"
        );
        sandbox.run(&format!("{main} --headless --ticks 500 --record late.replay")).exits(0);
        sandbox.run("playtest --runs 5 --ticks 100 --from late.replay").exits(1).says("  502 down x");
        sandbox.run("replay playtest.replay --headless").exits(1).says("boss");
    }
}
