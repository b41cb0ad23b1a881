//! What each release wrote and ran, kept in `tests/releases`. A failure here is a break in compatibility: mend
//! gamehost, and leave the files as they are.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::support::{LANGUAGES, Outcome, Sandbox, releases};

/// Runs `test` on a copy of each release's folder.
fn with_releases(mut test: impl FnMut(&Sandbox)) {
    for folder in releases() {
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

/// Without those in its folders.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    assert!(!files.is_empty(), "{} is empty", folder.display());
    files
}

/// A save has one, and a replay many.
fn records(file: &Path) -> Vec<Json> {
    json_lines(&fs::read_to_string(file).unwrap())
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
    let solver_of = |replay: &Path| records(replay)[1]["start"]["solver"].clone();
    with_releases(|sandbox| {
        sandbox.run("run game.lua --headless --ticks 0 --record new.replay").exits(0);
        let ours = solver_of(&sandbox.path("new.replay"));
        for replay in files_in(&sandbox.path("replays")) {
            println!("{}", replay.display());
            let outcome = Outcome::of(sandbox.command("replay --headless").arg(&replay));
            let solver = solver_of(&replay);
            if solver != ours && replay.file_name().unwrap().to_string_lossy().starts_with("physics") {
                outcome
                    .exits(0)
                    .says(&format!("its physics was recorded with {solver}"))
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
        let command =
            format!("run game.{language} --headless --ticks 0 --print-world --save-dir saves/{language}");
        let world = || succeeds_quietly(sandbox.run(&command)).world();
        let mut last = world();
        assert_eq!(last, expected(sandbox, "saves.json", language));
        for save in files_in(&sandbox.path(&format!("saves/{language}"))) {
            fs::remove_file(&save).unwrap();
            let without = world();
            // One that is back is only ever written, by `on_quit`.
            assert!(
                without != last || save.exists(),
                "{} is not in the world that is compared",
                save.display()
            );
            last = without;
        }
    });
}

/// So that each version which a release wrote has files here.
#[test]
fn every_file_has_a_version_which_rises_by_at_most_one_a_release() {
    let newest = |folder: PathBuf, format: &str| {
        let version = |file: &PathBuf| {
            let first = &records(file)[0];
            assert_eq!(first["format"], format, "{}", file.display());
            first["version"].as_u64().unwrap()
        };
        files_in(&folder).iter().map(version).max().unwrap()
    };
    let versions = |sandbox: &Sandbox, saves: &str, replays: &str| {
        [newest(sandbox.path(saves), "gamehost-save"), newest(sandbox.path(replays), "gamehost-replay")]
    };
    for language in LANGUAGES {
        let (mut all, sandbox) = (Vec::new(), Sandbox::new());
        with_releases(|release| all.push(versions(release, &format!("saves/{language}"), "replays")));
        sandbox.copy(releases().last().unwrap(), ".");
        fs::create_dir(sandbox.path("recorded")).unwrap();
        let flags = "--headless --ticks 1000 --input input.txt --save-dir new --record recorded/new.replay";
        sandbox.run(&format!("run game.{language} {flags}")).exits(0);
        all.push(versions(&sandbox, "new", "recorded"));
        for (before, after) in all.iter().zip(&all[1..]) {
            let is_next = |(old, new): (&u64, &u64)| (*old..=old + 1).contains(new);
            assert!(before.iter().zip(after).all(is_next), "saves and replays in {language}: {all:?}");
        }
    }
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
