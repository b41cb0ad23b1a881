//! Asking the past of a long game, and what the means to do so cost a run that does not use them.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Stdio};

use gamehost_engine::sim::random::Random;
use serde_json::{Value as Json, json};

use crate::report::{MS, figure, ratio};
use crate::support::Running;
use crate::{Bench, rows, seconds};

pub const GAMEHOST: &str = env!("CARGO_BIN_EXE_gamehost");
const PLAY: [&str; 5] = ["press space", "down left", "up left", "down right", "up right"];

/// The checkout to compare with, and its release build.
pub fn baseline() -> Option<(String, String)> {
    let checkout = std::env::var("GAMEHOST_BASELINE").ok()?;
    let program = format!("{checkout}/target/release/gamehost");
    Some((checkout, program))
}

/// Random play, in `input.txt`.
pub fn write_keys(bench: &Bench, ticks: u32) {
    let mut random = Random::new(1);
    let line = |tick| format!("{tick} {}\n", PLAY[random.index(PLAY.len())]);
    bench.files.write("input.txt", (1..ticks).step_by(8).map(line).collect::<String>());
}

pub fn asking(bench: &Bench) {
    let ticks = bench.size(36_000, 20);
    write_keys(bench, ticks);
    let time = |program: &str, args: &str| seconds(|| drop(rows(&mut bench.command(program, args))));
    let in_turns = |rounds, [one, other]: [(&str, &str); 2]| -> (Vec<_>, Vec<_>) {
        (0..bench.size(rounds, 1)).map(|_| (time(one.0, one.1), time(other.0, other.1))).unzip()
    };
    let play = |game, ticks| format!("run scripts/{game} --headless --ticks {ticks} --input input.txt");
    time(GAMEHOST, &(play("platformer", ticks) + " --record long.replay"));

    for (what, path) in [("that changed lately", "world.hero.x"), ("that never changed", "world.hero.w")] {
        let why = format!("why long.replay {path}");
        let (whys, replays) = in_turns(3, [(GAMEHOST, &why), (GAMEHOST, "replay long.replay --headless")]);
        let row = format!("`why` of a value {what}, against a headless replay of those ten minutes");
        ratio(&row, &whys, &replays, MS, 1.5);
    }
    figure("a step back at their end (target 100)", &steps_back(bench, ticks.into()), MS);

    let Some((checkout, baseline)) = baseline() else { return };
    for (game, ticks) in [("platformer", 6000), ("slingshot", 600), ("tetris.rhai", 3000)] {
        // Its own games, which both can play.
        let args = play(game, ticks).replace("scripts/", &format!("{checkout}/scripts/"));
        let (ours, theirs) = in_turns(9, [(GAMEHOST, &args), (&baseline, &args)]);
        ratio(&format!("{game} with no debugger, against the baseline"), &ours, &theirs, MS, 1.02);
    }
}

/// Enough of them to cross several ticks.
fn steps_back(bench: &Bench, ticks: u64) -> Vec<f64> {
    let mut process = Running::start(bench.command(GAMEHOST, "dap").stdin(Stdio::piped()));
    let mut output = BufReader::new(process.stdout.take().unwrap());
    let mut request = |command: &str, arguments: Json, event: Option<&str>| {
        let body =
            json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments }).to_string();
        write!(process.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        loop {
            let message = receive(&mut output);
            assert!(message["success"] != false && message["event"] != "terminated", "{message}");
            if event.map_or(message["command"] == command, |event| message["event"] == event) {
                break;
            }
        }
    };
    let main = bench.files.path("scripts/platformer/main.lua");
    let line =
        bench.files.read("scripts/platformer/main.lua").lines().position(|it| it.contains("view.draw"));
    let breakpoint =
        json!({ "line": line.unwrap() + 1, "condition": format!("clock.ticks() == {}", ticks - 1) });
    request("initialize", json!({ "adapterID": "gamehost" }), None);
    request("launch", json!({ "program": bench.files.path("long.replay"), "headless": true }), None);
    request("setBreakpoints", json!({ "source": { "path": main }, "breakpoints": [breakpoint] }), None);
    request("configurationDone", json!({}), Some("stopped"));
    let step_back = |_| seconds(|| request("stepBack", json!({ "threadId": 1 }), Some("stopped")));
    (0..bench.size(60, 2)).map(step_back).collect()
}

fn receive(output: &mut BufReader<ChildStdout>) -> Json {
    let headers: Vec<_> = output.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let mut body = vec![0; headers[0].trim_start_matches("Content-Length: ").parse().unwrap()];
    output.read_exact(&mut body).unwrap();
    serde_json::from_slice(&body).unwrap()
}
