//! `gamehost new`.

use crate::support::{LANGUAGES, Outcome, Sandbox, project};

#[test]
fn a_new_game_passes_its_tests_and_the_check() {
    for language in LANGUAGES {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new games/demo --lang {language}")).exits(0).says("gamehost run games/demo");
        assert!(sandbox.path(&format!("games/demo/main.{language}")).is_file());
        sandbox.run("test games/demo").exits(0).says("2 passed, 0 failed");
        sandbox.run("check games/demo").exits(0).says("games/demo: ok");
    }
}

#[test]
fn its_tests_notice_a_broken_game() {
    for language in LANGUAGES {
        let (sandbox, main) = (Sandbox::new(), format!("demo/main.{language}"));
        sandbox.run(&format!("new demo --lang {language}")).exits(0);
        sandbox.write(&main, sandbox.read(&main).replace("THRUST = 2000", "THRUST = 0"));
        sandbox.run("test demo").exits(1).says("1 passed, 1 failed");
    }
}

#[test]
fn both_languages_get_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.write("keys.txt", "1 down right\n50 up right\n50 down up\n70 up up\n");
    let [lua, rhai] = LANGUAGES.map(|language| {
        sandbox.run(&format!("new {language} --lang {language}")).exits(0);
        sandbox
            .run(&format!("run {language} --headless --ticks 200 --input keys.txt --print-world"))
            .exits(0)
            .world()
    });
    assert!(lua["score"].as_i64() > Some(0), "{lua}");
    assert_eq!(lua, rhai);
}

/// Each has a name, a rule that its tests depend on, and the broken rule.
const TEMPLATES: [(&str, &str, &str); 3] = [
    ("platformer", "JUMP_SPEED = 720", "JUMP_SPEED = 72"),
    ("top-down", "REACH = 34", "REACH = 0"),
    ("party", "SPEED = 190", "SPEED = 0"),
];

#[test]
fn each_template_passes_its_tests_which_notice_a_broken_rule() {
    for (template, rule, broken) in TEMPLATES {
        for language in LANGUAGES {
            let (sandbox, main) = (Sandbox::new(), format!("main.{language}"));
            sandbox.run(&format!("new . --template {template} --lang {language}")).exits(0);
            assert!(!sandbox.read(&main).contains("template-"), "{template} has no id of its own");
            sandbox.run("test").exits(0).says("3 passed, 0 failed");
            let players = if template == "party" { 4 } else { 2 };
            let checked = sandbox.run(&format!("check --players {players} --lag 150")).exits(0);
            assert_eq!(checked.stderr, "");
            let advice = sandbox.read("AGENTS.md");
            let why = advice.split('`').find_map(|quoted| quoted.strip_prefix("gamehost why")).unwrap();
            sandbox.run(&format!("why {why}")).exits(0).says(&main);
            sandbox.edit(&main, rule, broken);
            sandbox.run("test").exits(1);
        }
    }
}

/// The world that both languages reach, with the same picture.
fn played(template: &str, keys: &str, ticks: u32) -> serde_json::Value {
    let sandbox = Sandbox::with(&[("keys.txt", keys)]);
    let [lua, rhai] = LANGUAGES.map(|language| {
        sandbox.run(&format!("new {language} --template {template} --lang {language}")).exits(0);
        let flags = format!("--headless --ticks {ticks} --input keys.txt --print-world --screenshot end.png");
        let world = sandbox.run(&format!("run {language} {flags}")).exits(0).world();
        (world, std::fs::read(sandbox.path("end.png")).unwrap())
    });
    assert_eq!(lua.0, rhai.0);
    assert!(lua.1 == rhai.1, "the pictures of {template} differ");
    lua.0
}

#[test]
fn the_platformer_can_be_won() {
    let jumps = [9, 45, 81, 134, 162, 198, 243, 296, 332];
    let keys = jumps.map(|tick| format!("{} up space\n{tick} down space\n", tick - 1)).concat();
    assert_eq!(played("platformer", &format!("1 down right\n{keys}"), 400)["won"], true);
}

#[test]
fn the_top_down_game_can_be_won() {
    let legs = [("down", 28), ("right", 82), ("down", 14), ("right", 70), ("up", 42), ("down", 42)];
    let last_legs = [("left", 36), ("down", 100), ("right", 80)];
    let (mut keys, mut tick) = (String::new(), 1);
    for (way, ticks) in legs.into_iter().chain(last_legs) {
        keys += &format!("{tick} down {way}\n");
        for swing in (tick..tick + ticks).step_by(4) {
            keys += &format!("{swing} press space\n");
        }
        tick += ticks;
        keys += &format!("{tick} up {way}\n");
    }
    assert_eq!(played("top-down", &keys, tick)["ending"], "You escaped!");
}

#[test]
fn the_party_games_round_ends_with_most_of_the_floor_painted() {
    let world = played("party", "1 join 2\n2 down right\n2 player 2 down up\n20 press space\n", 1900);
    let cells = world["floor"]["cells"].as_array().unwrap();
    assert!(world["time"].as_f64() < Some(0.0));
    assert!((1..=4).all(|player| cells.iter().any(|cell| cell == player)), "{world}");
    assert!(cells.iter().filter(|cell| **cell != 0).count() > cells.len() / 2, "{world}");
}

#[test]
fn an_unknown_template_lists_the_known_ones() {
    let sandbox = Sandbox::new();
    sandbox.run("new demo --template racer").exits(2).says("coins, platformer, top-down, party");
    assert!(!sandbox.path("demo").exists());
}

#[test]
fn it_has_the_stubs_where_its_settings_say() {
    let sandbox = Sandbox::new();
    let stubs = |name: &str| std::fs::read_to_string(project(name)).unwrap();
    sandbox.run("new lua").exits(0);
    let settings: serde_json::Value = serde_json::from_str(&sandbox.read("lua/.luarc.json")).unwrap();
    let library = settings["workspace.library"][0].as_str().unwrap();
    assert_eq!(sandbox.read(&format!("lua/{library}/gamehost.lua")), stubs("stubs/gamehost.lua"));
    sandbox.run("new rhai --lang rhai").exits(0);
    assert_eq!(sandbox.read("rhai/.rhai/definitions/gamehost.d.rhai"), stubs("stubs/gamehost.d.rhai"));
}

#[test]
fn its_editor_settings_name_our_debugger_and_our_server() {
    let json = |text: String| serde_json::from_str::<serde_json::Value>(&text).unwrap();
    let extension = json(std::fs::read_to_string(project("editors/vscode/package.json")).unwrap());
    assert_eq!(extension["version"], env!("CARGO_PKG_VERSION"));
    let sandbox = Sandbox::new();
    sandbox.run("new .").exits(0);
    let launch = json(sandbox.read(".vscode/launch.json"));
    assert_eq!(launch["configurations"], extension["contributes"]["debuggers"][0]["initialConfigurations"]);
    for (file, key) in [(".mcp.json", "mcpServers"), (".vscode/mcp.json", "servers")] {
        let server = &json(sandbox.read(file))[key]["gamehost"];
        assert_eq!(server["command"], "gamehost");
        assert_eq!(server["args"], serde_json::json!(["mcp"]));
    }
}

#[test]
fn its_advice_for_agents_names_its_own_files_and_a_command_that_works() {
    for language in LANGUAGES {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new . --lang {language}")).exits(0);
        let advice = sandbox.read("AGENTS.md");
        let quoted: Vec<_> = advice.split('`').skip(1).step_by(2).collect();
        let files: Vec<_> = quoted.iter().filter(|name| name.ends_with(&format!(".{language}"))).collect();
        assert_eq!(files.len(), 2, "{advice}");
        assert!(files.iter().all(|name| sandbox.path(name).is_file()), "{advice}");
        let why = quoted.iter().find(|command| command.starts_with("gamehost why")).unwrap();
        sandbox.run(&why["gamehost ".len()..]).exits(0).says("world.score");
    }
}

#[test]
fn a_script_in_the_way_stops_it_before_it_writes_anything() {
    for name in ["demo/main.lua", "demo/main_test.lua", "demo/main.rhai", "demo/Main.luau"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "mine").run("new demo").exits(2).says("is there already");
        assert_eq!(sandbox.read(name), "mine");
        assert_eq!(sandbox.path("demo").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn settings_that_are_there_already_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "mine").run("new .").exits(0).says("Kept");
    assert_eq!(sandbox.read(".gitignore"), "mine");
    sandbox.run("check .").exits(0);
}

#[test]
fn a_failed_write_leaves_no_half_of_a_game() {
    let sandbox = Sandbox::new();
    sandbox.write("demo/.vscode", "a file where a folder should go");
    sandbox.run("new demo").exits(2).says("cannot write the file");
    assert!(!sandbox.path("demo/main.lua").exists());
    sandbox.write("file", "mine").run("new file").exits(2).says("cannot write the file");
    assert_eq!(sandbox.read("file"), "mine");
}

#[cfg(unix)]
#[test]
fn the_commands_that_it_suggests_can_be_pasted() {
    Outcome::of(Sandbox::new().command("new").arg("my game")).exits(0).says("gamehost run 'my game'");
}
