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
