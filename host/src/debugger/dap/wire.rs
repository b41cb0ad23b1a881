//! The Debug Adapter Protocol's three kinds of message.

use std::cell::Cell;
use std::fmt::Display;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::value::Value;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::log::Log;

pub struct Request {
    pub seq: i64,
    pub command: String,
    arguments: Json,
}

impl Request {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let given = if self.arguments.is_null() { &json!({}) } else { &self.arguments };
        Value::from_json(given).to_rust("arguments", 0).map_err(Fault::usage)
    }
}

pub struct Wire {
    write: Box<dyn Fn(&str)>,
    sent: Cell<i64>,
}

impl Wire {
    pub fn new(write: impl Fn(&str) + 'static) -> Self {
        Self { write: Box::new(write), sent: Cell::new(0) }
    }

    fn send(&self, mut message: Json) {
        self.sent.set(self.sent.get() + 1);
        message["seq"] = self.sent.get().into();
        let body = message.to_string();
        (self.write)(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    /// One that is no request is refused here.
    pub fn read(&self, body: Result<Vec<u8>, Problem>) -> Option<Request> {
        let not_json = |error| Problem::new(format!("the message is not JSON: {error}"));
        let json = body.and_then(|body| serde_json::from_slice::<Json>(&body).map_err(not_json));
        let mut message = json.clone().unwrap_or_default();
        let (seq, command) =
            (message["seq"].as_i64().unwrap_or(0), message["command"].as_str().map(str::to_owned));
        if let Some(command) = command.clone().filter(|_| message["type"] == "request") {
            return Some(Request { seq, command, arguments: message["arguments"].take() });
        }
        let problem =
            json.err().unwrap_or_else(|| Problem::new("the message is not a request with a `command`"));
        let request = Request { seq, command: command.unwrap_or_default(), arguments: Json::Null };
        self.respond(&request, Err(Fault::usage(problem)));
        None
    }

    pub fn respond(&self, request: &Request, outcome: Result<Json, Fault>) {
        let mut response = json!({ "type": "response", "request_seq": request.seq, "command": request.command, "success": outcome.is_ok() });
        match outcome {
            Ok(Json::Null) => {}
            Ok(body) => response["body"] = body,
            Err(fault) => {
                // As a variable, so that braces in it stay text.
                let (text, is_shown) = (fault.to_string(), request.command == "launch");
                let error = json!({ "id": 1, "format": "{_text}", "variables": { "_text": text }, "showUser": is_shown });
                (response["message"], response["body"]) = (text.into(), json!({ "error": error }));
            }
        }
        self.send(response);
    }

    pub fn event(&self, name: &str, body: Json) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    pub fn output(&self, category: &str, line: &dyn Display) {
        self.event("output", json!({ "category": category, "output": format!("{line}\n") }));
    }
}

impl Log for Wire {
    fn print(&self, line: &dyn Display) -> Result<(), Fault> {
        self.output("stdout", line);
        Ok(())
    }

    fn say(&self, line: &dyn Display) {
        self.output("stderr", line);
    }
}
