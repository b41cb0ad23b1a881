//! A client of `--control`, and a small game for it to drive.

use crate::support::Running;
use serde_json::{Value as Json, json};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdout, Command, Stdio};

pub struct Client {
    pub process: Running,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Client {
    pub fn start(command: &mut Command) -> Self {
        let mut process =
            Running::start(command.arg("--control").stdin(Stdio::piped()).stdout(Stdio::piped()));
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut client = Self { process, lines };
        assert_eq!(client.receive()["method"], "ready");
        client
    }

    pub fn receive(&mut self) -> Json {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    pub fn exchange(&mut self, line: &[u8]) -> Json {
        self.process.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
        self.receive()
    }

    fn request(&mut self, method: &str, params: &Json) -> Json {
        let response = self.exchange(
            json!({ "jsonrpc": "2.0", "id": "x", "method": method, "params": params }).to_string().as_bytes(),
        );
        assert_eq!((&response["jsonrpc"], &response["id"]), (&json!("2.0"), &json!("x")));
        response
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Json) -> Json {
        let response = self.request(method, &params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    #[track_caller]
    pub fn refused(&mut self, method: &str, params: Json) -> Json {
        let response = self.request(method, &params);
        response.get("error").unwrap_or_else(|| panic!("{response}")).clone()
    }
}

pub const WALKER: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { width = 64, height = 8 } function init() return { x = 0 } end
         function on_key(w, key) if key == 'r' then clock.reset() elseif key == 'e' then error('boom') end return w end
         function tick(w) return with(w, { x = w.x + (input.down('right') and 1 or 0) }) end
         function draw(w) gfx.rect(w.x, 0, 1, 8, 0xff0000) end",
    ),
    (
        "main.rhai",
        r#"const config = #{ width: 64, height: 8 }; fn init() { #{ x: 0 } }
         fn on_key(w, key) { if key == "r" { clock::reset(); } else if key == "e" { throw "boom"; } w }
         fn tick(w) { w + #{ x: w.x + if input::down("right") { 1 } else { 0 } } }
         fn draw(w) { gfx::rect(w.x, 0, 1, 8, 0xff0000); }"#,
    ),
];

/// A walker that takes two pixels a step.
pub fn faster(source: &str) -> String {
    source.replace("and 1", "and 2").replace("{ 1 }", "{ 2 }")
}
