//! Script tests: the games' own, the examples', and the host's in `tests/scenarios`.

use crate::support::{LANGUAGES, Sandbox};

/// On a copy, because a failing snapshot writes pictures beside itself.
fn passes(folder: &str) {
    let outcome = Sandbox::new().copy(folder, "copy").run("test copy").exits(0);
    assert!(outcome.stdout.ends_with(" passed, 0 failed\n"), "{outcome:?}");
}

#[test]
fn the_games_pass_their_tests() {
    passes("scripts");
}

#[test]
fn the_host_passes_its_scenarios() {
    passes("tests/scenarios");
}

#[test]
fn every_example_looks_the_same_in_both_languages_and_passes_its_test() {
    passes("examples");
    let sandbox = Sandbox::new();
    let files =
        sandbox.copy("examples", ".").path(".").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".lua")?.to_owned()));
    for name in names.filter(|name| !name.ends_with("_test")) {
        let [lua, rhai] = LANGUAGES.map(|language| {
            sandbox
                .run(&format!("run {name}.{language} --headless --verify --ticks 60 --screenshot a.png"))
                .exits(0);
            image::open(sandbox.path("a.png")).unwrap()
        });
        assert!(lua == rhai, "{name} looks different in Rhai");
    }
}

#[test]
fn no_game_or_example_gets_a_warning() {
    for (folder, projects) in [
        ("scripts", &["arena", "comets", "gems", "platformer", "slingshot", "survivors"][..]),
        ("examples", &[]),
    ] {
        let sandbox = Sandbox::new();
        let files = sandbox.copy(folder, ".").path(".").read_dir().unwrap();
        let files = files.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let games = files.filter(|file| {
            let is_script = LANGUAGES.iter().any(|language| file.ends_with(language));
            (is_script && !file.contains("_test.")) || projects.contains(&file.as_str())
        });
        for game in games {
            assert_eq!(sandbox.run(&format!("check {game}")).exits(0).stderr, "", "{game}");
        }
    }
}
