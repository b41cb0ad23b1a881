//! What each release wrote and ran, kept in `tests/releases`. A failure here is a break in compatibility: mend
//! gamehost, and leave the files as they are.

use std::fs::File;

use serde_json::Value as Json;

use crate::support::{LANGUAGES, Outcome, Sandbox, project};

/// Runs `test` on a copy of each release's folder.
fn with_releases(test: impl Fn(&Sandbox)) {
    let folders = project("tests/releases").read_dir().unwrap().map(Result::unwrap);
    let releases: Vec<_> = folders.filter(|entry| entry.path().is_dir()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let folder = format!("tests/releases/{}", release.file_name().display());
        println!("{folder}");
        test(Sandbox::new().copy(&folder, "."));
    }
}

fn with_games(test: impl Fn(&Sandbox, &str)) {
    for language in LANGUAGES {
        println!("{language}");
        with_releases(|sandbox| test(sandbox, language));
    }
}

#[track_caller]
fn succeeds_quietly(outcome: Outcome) -> Outcome {
    let outcome = outcome.exits(0);
    assert_eq!(outcome.stderr, "");
    outcome
}

fn json_lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An empty map is `[]` from Lua, so a release may keep a file for each language.
fn expected_text(sandbox: &Sandbox, name: &str, language: &str) -> String {
    let own = format!("expected/{}", name.replace('.', &format!("-{language}.")));
    sandbox.read(&if sandbox.path(&own).exists() { own } else { format!("expected/{name}") })
}

fn expected(sandbox: &Sandbox, name: &str, language: &str) -> Json {
    serde_json::from_str(&expected_text(sandbox, name, language)).unwrap()
}

/// Equal, except that an object may have gained fields.
fn holds(actual: &Json, expected: &Json) -> bool {
    match (actual, expected) {
        (Json::Object(actual), Json::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|found| holds(found, value)))
        }
        (Json::Array(actual), Json::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        _ => actual == expected,
    }
}

#[test]
fn script_tests_pass() {
    with_releases(|sandbox| _ = sandbox.run("test").exits(0));
}

#[test]
fn replays_give_the_recorded_worlds_unless_another_solver_recorded_them() {
    with_releases(|sandbox| {
        let replays: Vec<_> = sandbox.path("replays").read_dir().unwrap().map(Result::unwrap).collect();
        assert!(!replays.is_empty());
        for replay in replays {
            let outcome = Outcome::of(sandbox.command("replay --headless").arg(replay.path()));
            if replay.file_name().to_string_lossy().starts_with("physics") {
                outcome
                    .exits(0)
                    .says("its physics was recorded with \"rapier2d")
                    .says("All of its input still plays");
            } else {
                succeeds_quietly(outcome);
            }
        }
    });
}

#[test]
fn saves_come_back_as_they_were_written() {
    with_games(|sandbox, language| {
        let outcome = sandbox.run(&format!(
            "run game.{language} --headless --ticks 0 --print-world --save-dir saves/{language}"
        ));
        assert_eq!(succeeds_quietly(outcome).world(), expected(sandbox, "saves.json", language));
    });
}

#[test]
fn control_requests_get_the_same_responses() {
    with_games(|sandbox, language| {
        let mut command = sandbox.command(&format!("run game.{language} --headless --control"));
        let outcome = Outcome::of(command.stdin(File::open(sandbox.path("control.jsonl")).unwrap())).exits(0);
        let responses = json_lines(&outcome.stdout);
        let expected = json_lines(&expected_text(sandbox, "control.jsonl", language));
        assert_eq!(responses.len(), expected.len(), "{}", outcome.stdout);
        for (response, expected) in responses.iter().zip(&expected) {
            assert!(holds(response, expected), "expected {expected}\ngot {response}");
        }
        assert!(image::open(sandbox.path("capture.png")).is_ok());
    });
}

/// Every flag but `--control`, which has its own test.
#[test]
fn the_flags_of_run_are_taken_and_the_input_file_gives_the_same_world() {
    with_games(|sandbox, language| {
        let outcome = sandbox.run(&format!(
            "run game.{language} --headless --auto-quit-ms 60000 --ticks 1000 --seed 7 --input input.txt \
             --print-world --screenshot new.png --gif new.gif --record new.replay --verify --save-dir new \
             --metrics --profile --no-reload --timeout-ms 0 --renderer software"
        ));
        assert_eq!(outcome.exits(0).world(), expected(sandbox, "input.json", language));
        for written in ["new.png", "new.gif", "new.replay", "new/everything.save.json"] {
            assert!(sandbox.path(written).is_file(), "no {written}");
        }
    });
}

/// A field that was renamed would otherwise be dropped without a word, and these files would go on passing.
#[test]
fn an_unknown_field_in_a_stored_state_is_damage() {
    for language in LANGUAGES {
        for field in ["restart", "target", "flash"] {
            let (sandbox, file) = (Sandbox::new(), format!("replays/reload-{language}.replay"));
            sandbox.copy("tests/releases/0.1.0", ".");
            sandbox.edit(&file, &format!(r#""{field}":"#), r#""renamed":"#);
            sandbox.run(&format!("replay {file} --headless")).exits(2).says("unknown field `renamed`");
        }
    }
}
