//! `--control`.

use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::client::{Client, WALKER, faster};
use crate::support::{Outcome, Sandbox, project, wait_for};

fn with_clients(test: impl Fn(&mut Client, &Sandbox, &str)) {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        test(
            &mut Client::start(
                sandbox.write(main, source).command(&format!("run {main} --headless")).stderr(Stdio::null()),
            ),
            &sandbox,
            main,
        );
    }
}

#[test]
fn steps_seeks_and_captures() {
    with_clients(|client, sandbox, _| {
        assert_eq!(
            client.call("state", json!(null)),
            json!({ "tick": 0, "seconds": 0, "paused": true, "world": { "x": 0 } })
        );
        client.call("input", json!({ "event": "down right" }));
        client.call("step", json!({ "ticks": 20 }));
        client.call("input", json!({ "event": "press r" }));
        assert_eq!(
            client.call("step", json!({ "ticks": 10 })),
            json!({ "tick": 30, "seconds": 0.5, "paused": true, "world": { "x": 30 } })
        );
        assert_eq!(client.call("seek", json!({ "seconds": 0.25 }))["world"]["x"], 15);
        assert_eq!(client.call("seek", json!({ "tick": 40 }))["world"]["x"], 40);
        client.call("seek", json!({ "tick": 5 }));
        client.call("capture", json!({ "path": "a.png" }));
        assert_eq!(image::open(sandbox.path("a.png")).unwrap().into_rgb8()[(5, 0)].0, [255, 0, 0]);
        client.call("input", json!({ "event": "up right" }));
        assert_eq!(client.call("seek", json!({ "tick": 40 }))["world"]["x"], 5);
        assert_eq!(client.call("eval", json!({ "code": "world.x * 2" })), 10);
        assert_eq!(client.call("quit", json!({})), Json::Null);
        assert!(client.process.wait().unwrap().success());
    });
}

#[test]
fn resumes_pauses_and_quits_at_the_end_of_input() {
    with_clients(|client, _, _| {
        assert_eq!(client.call("resume", json!({}))["paused"], false);
        wait_for("steps", || (client.call("state", json!({}))["tick"].as_u64() > Some(10)).then_some(()));
        let paused = client.call("pause", json!({}));
        assert_eq!((&paused["paused"], &client.call("state", json!({}))), (&json!(true), &paused));
        drop(client.process.stdin.take());
        assert!(client.process.wait().unwrap().success());
    });
}

#[test]
fn a_script_error_is_a_response_and_a_reload_mends_it() {
    with_clients(|client, sandbox, main| {
        client.call("input", json!({ "event": "press e" }));
        let error = client.refused("step", json!({ "ticks": 5 }));
        assert_eq!((&error["code"], &error["message"]), (&json!(-32000), &json!(format!("{main}:2: boom"))));
        assert_eq!(client.call("state", json!({}))["tick"], 0);
        let source = sandbox.read(main);
        sandbox.write(main, "(");
        assert!(client.refused("reload", json!({}))["message"].as_str().unwrap().contains("syntax error"));
        sandbox.write(main, source.replace("'e'", "'q'").replace("\"e\"", "\"q\""));
        client.call("reload", json!({}));
        assert_eq!(client.call("step", json!({ "ticks": 5 }))["tick"], 5);

        let changing = if main == "main.lua" { "rand.float()" } else { "rand::float()" };
        assert!(
            client.refused("eval", json!({ "code": changing }))["message"]
                .as_str()
                .unwrap()
                .contains("in `eval`")
        );
    });
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    with_clients(|client, _, _| {
        let before = client.call("step", json!({ "ticks": 3 }));
        for (line, code) in [
            (b"{nope".to_vec(), -32700),
            (vec![0xFF, 0xFE], -32700),
            (b"3".to_vec(), -32600),
            (b"[]".to_vec(), -32600),
            (vec![b'['; 3 << 20], -32600),
        ] {
            assert_eq!(client.exchange(&line)["error"]["code"], code);
        }
        assert_eq!(client.refused("stpe", json!({}))["code"], -32601);
        for (method, params) in [
            ("seek", json!({ "tick": -1 })),
            ("seek", json!({ "seconds": -1 })),
            ("seek", json!({ "tick": 1e15 })),
            ("seek", json!({ "seconds": 1e300 })),
            ("seek", json!({})),
            ("step", json!({ "ticks": 1.5 })),
            ("step", json!({ "tick": 1 })),
            ("input", json!({ "event": "down nokey" })),
            ("capture", json!({ "path": "." })),
        ] {
            assert_eq!(client.refused(method, params)["code"], -32602);
        }
        assert_eq!(client.call("state", json!({})), before);
    });
}

#[test]
fn the_python_client_drives_the_ball() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("python3", "");
    command
        .args([project("examples/control_client.py"), project("scripts/bouncing_ball.lua")])
        .env("GAMEHOST", env!("CARGO_BIN_EXE_gamehost"));
    Outcome::of(&mut command).exits(0).says("at tick 180: {'dx': -220");
    assert!(sandbox.path("tick-60.png").exists());
}

#[test]
fn ticks_that_have_never_run_belong_to_the_newest_code() {
    let (sandbox, (main, source)) = (Sandbox::new(), WALKER[0]);
    let mut client = Client::start(&mut sandbox.write(main, source).command("run main.lua --headless"));
    client.call("step", json!({ "ticks": 10 }));
    sandbox.write(main, faster(source));
    client.call("reload", json!({}));
    client.call("seek", json!({ "tick": 5 }));
    client.call("input", json!({ "event": "down right" }));
    assert_eq!(client.call("seek", json!({ "tick": 15 }))["world"]["x"], 20);
}

#[test]
fn fields_choose_what_is_answered_and_until_ends_a_step_early() {
    with_clients(|client, _, _| {
        client.call("input", json!({ "event": "down right" }));
        assert_eq!(
            client.call("step", json!({ "until": "world.x >= 7", "fields": ["tick"] })),
            json!({ "tick": 7 })
        );
        assert_eq!(
            client.call("step", json!({ "ticks": 2, "until": "false", "fields": ["tick"] })),
            json!({ "tick": 9 })
        );
        let answer = client.call("eval", json!({ "code": "print(7)", "fields": ["printed", "stopped"] }));
        assert_eq!(answer, json!({ "printed": ["7"], "stopped": false, "value": null }));
        assert_eq!(client.call("state", json!({ "fields": ["printed"] })), json!({ "printed": [] }));
        assert_eq!(
            client.refused("step", json!({ "fields": ["tock"] }))["data"]["hint"],
            "did you mean \"tick\"?"
        );
        assert_eq!(client.refused("step", json!({ "until": "world.x +" }))["code"], -32000);
        let picture = client.call("capture", json!({ "fields": [] }));
        assert!(
            picture["png"].as_str().unwrap().starts_with("iVBORw0KGgoAAAANSUhEUgAAAEAAAAAI"),
            "{picture}"
        );
    });
}

#[test]
fn set_is_input_for_the_next_step() {
    with_clients(|client, _, _| {
        client.call("step", json!({ "ticks": 5 }));
        assert_eq!(client.call("set", json!({ "path": ["x"], "value": 40 }))["world"]["x"], 0);
        assert_eq!(client.call("step", json!({ "ticks": 20 }))["world"]["x"], 40);
        assert_eq!(client.call("seek", json!({ "tick": 5 }))["world"]["x"], 0);
        assert_eq!(client.call("seek", json!({ "tick": 6 }))["world"]["x"], 40);
        assert_eq!(
            client.refused("set", json!({ "path": ["xx", "y"], "value": 1 }))["message"],
            "`world` has no `xx`"
        );
    });
}

#[test]
fn stay_keeps_a_game_that_has_stopped() {
    let game = "local limit = 3 function init() return {} end function draw() end
        function tick(w) if clock.ticks() == limit then sound.tone(440, 1) app.quit() end return w end";
    let sandbox = Sandbox::with(&[("main.lua", game)]);
    let mut client = Client::start(&mut sandbox.command("run --headless"));
    let answer =
        client.call("step", json!({ "ticks": 9, "stay": true, "fields": ["tick", "stopped", "sounds"] }));
    assert_eq!(answer, json!({ "tick": 3, "stopped": true, "sounds": ["tone 440"] }));
    assert_eq!(client.call("eval", json!({ "code": "limit" })), 3);
    assert_eq!(client.call("seek", json!({ "tick": 1, "fields": ["stopped"] })), json!({ "stopped": false }));
    client.call("step", json!({ "ticks": 9 }));
    assert!(client.process.end().success());
}

#[test]
fn a_game_that_does_not_load_is_announced() {
    let sandbox = Sandbox::with(&[("main.lua", "\nlocal = 1")]);
    let notice = Client::start(sandbox.command("run --headless").stderr(Stdio::null())).receive();
    assert_eq!((&notice["method"], &notice["params"]["data"]["line"]), (&json!("error"), &json!(2)));
}
