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
