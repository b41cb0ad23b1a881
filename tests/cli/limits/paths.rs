//! A game stays inside its own folder and its save folder.

use serde_json::json;

use super::*;

#[test]
fn no_path_leaves_the_games_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.lua", "").write("outside.rhai", "").write("outside", "{}");
    let absolute = sandbox.path("outside").display().to_string();
    for path in ["../outside", "lib/../../outside", "..\\outside", &absolute].map(|path| json!(path)) {
        let calls = [
            ("lua", format!("require({path})")),
            ("lua", format!("assets.text({path})")),
            ("lua", format!("config = {{ icon = {path} }}")),
            ("rhai", format!("import {path} as other;")),
            ("rhai", format!("assets::json({path});")),
            ("rhai", format!("assets::map({path});")),
        ];
        for (language, top) in calls {
            starting(&top).run_in(&sandbox, language, UNTIMED).exits(1).says("is outside the game's folder");
        }
        let sound = format!("sound.play({path})");
        ticking(&sound).run_in(&sandbox, "lua", UNTIMED).exits(1).says("is outside the game's folder");
    }
}

#[test]
fn a_saves_name_stays_in_the_save_folder() {
    let sandbox = Sandbox::new();
    let game = Game { top: "config = { id = '../../id' }", ..ticking("save.write('../../name', 1)") };
    game.run_in(&sandbox, "lua", "--ticks 1 --save-dir a/b/saves").exits(0);
    let count = |folder| sandbox.path(folder).read_dir().unwrap().count();
    assert_eq!([count("."), count("a"), count("a/b"), count("a/b/saves")], [2, 1, 1, 1]);
}

#[cfg(unix)]
#[test]
fn an_authors_symlink_is_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("common/word.txt", "linked").write("game/.keep", "");
    std::os::unix::fs::symlink(sandbox.path("common"), sandbox.path("game/lib")).unwrap();
    let game = ticking("world = assets.text('lib/word.txt')");
    assert_eq!(game.run_in(&sandbox, "lua", "--ticks 1 --print-world").exits(0).world(), "linked");
}
