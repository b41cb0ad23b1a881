//! `gamehost pack`.

use crate::support::{Outcome, Sandbox};

#[cfg(unix)]
#[test]
fn a_packed_game_runs_alone_with_its_symlinked_folders() {
    let lua = "local art = require('lib.art') function init() return { n = assets.json('lib/a.json').n } end
        function tick(w) return with(w, { n = w.n + 1 }) end function draw() gfx.text(art, 0, 0, 9, 0) end";
    let rhai = r#"import "lib/art" as art; fn init() { #{ n: assets::json("lib/a.json").n } }
        fn tick(w) { w.n += 1; w } fn draw() { gfx::text(art::name(), 0, 0, 9, 0); }"#;
    for (main, source) in [("game/main.lua", lua), ("game/main.rhai", rhai)] {
        let (studio, friend) = (Sandbox::new(), Sandbox::new());
        studio
            .write(main, source)
            .write("shared/a.json", r#"{"n": 5}"#)
            .write("shared/art.lua", "return 'x'")
            .write("shared/art.rhai", "fn name() { 1 }");
        std::os::unix::fs::symlink(studio.path("shared"), studio.path("game/lib")).unwrap();
        Outcome::of(studio.command("pack game -o").arg(friend.path("play")))
            .exits(0)
            .says("Packed 3 files")
            .says("SDL2");
        drop(studio);
        assert_eq!(
            Outcome::of(&mut friend.program(friend.path("play"), "--headless --ticks 3 --print-world"))
                .exits(0)
                .world()["n"],
            8
        );
        Outcome::of(friend.program(friend.path("play"), "--ticks 3").env("SDL_VIDEODRIVER", "dummy"))
            .exits(0);
    }
}

#[test]
fn a_packed_game_cannot_read_beside_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.txt", "x").write("game/main.lua", "function init() return { (pcall(assets.text, 'secret.txt')), (pcall(assets.text, '../secret.txt')) } end
        function tick(w) return w end function draw() end");
    sandbox.run("pack game -o play").exits(0);
    assert_eq!(
        Outcome::of(&mut sandbox.program(sandbox.path("play"), "--headless --ticks 0 --print-world")).stdout,
        "[false,false]\n"
    );
}

#[test]
fn a_broken_game_or_a_wrong_runtime_is_not_packed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("bad/main.lua", "(")
        .copy("scripts/bouncing_ball.lua", "good/main.lua")
        .write("other", b"\x7fELF and so on");
    sandbox.run("pack bad -o play").exits(1).says("bad/main.lua:1: syntax error");
    sandbox.run("pack good -o play --runtime other").exits(2).says("not a gamehost of this release");
    sandbox.run("pack good -o good").exits(2).says("not a regular file");
    assert!(!sandbox.path("play").exists());
}
