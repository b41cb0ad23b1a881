//! `--control`: JSON-RPC 2.0 on stdin and stdout, one message a line.

mod fields;
mod methods;

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use fields::Fields;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{self, CONTROL_LINE_BYTES};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::Value;
use methods::{METHODS, perform};
use serde_json::{Value as Json, json};

use crate::run::Run;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const SCRIPT_ERROR: i32 = -32000;

pub struct Control {
    lines: Receiver<Vec<u8>>,
    has_announced_failure: bool,
}

impl Control {
    /// Sends `ready`, and `error` if the game did not start. Requests come from `lines`.
    pub fn open(run: &Run, lines: Receiver<Vec<u8>>) -> Self {
        let state = Fields::default().answer(run, None).unwrap_or_else(|_| "{}".to_owned());
        let _ = run.log.print(&format_args!(r#"{{"jsonrpc":"2.0","method":"ready","params":{state}}}"#));
        if let Some(fault) = run.status.fault() {
            announce(run, fault);
        }
        Self { lines, has_announced_failure: run.status.fault().is_some() }
    }

    /// Answers the next request, waiting up to `patience` for one. False when it is time to quit.
    pub fn serve(&mut self, run: &mut Run, patience: Duration) -> bool {
        run.pass_on_messages();
        // An error while the game runs freely has no request to answer.
        if let Some(fault) =
            run.status.fault().filter(|_| !self.has_announced_failure && !run.status.is_paused())
        {
            announce(run, fault);
            run.status.set_paused(true);
        }
        let mut patience = patience;
        loop {
            self.has_announced_failure = run.status.fault().is_some();
            let line = match self.lines.recv_timeout(std::mem::take(&mut patience)) {
                Ok(line) => line,
                Err(error) => return error == RecvTimeoutError::Timeout,
            };
            let (response, should_quit) = respond(run, &line);
            run.pass_on_messages();
            if response.is_some_and(|response| {
                run.log.print(&response).inspect_err(|fault| run.log.say(fault)).is_err()
            }) || should_quit
            {
                return false;
            }
        }
    }
}

fn announce(run: &Run, fault: &Fault) {
    let _ = run
        .log
        .print(&json!({ "jsonrpc": "2.0", "method": "error", "params": Failure::from(fault.clone()).0 }));
}

/// A JSON-RPC error object.
struct Failure(Json);

impl Failure {
    fn new(code: i32, problem: &Problem) -> Self {
        Self(json!({ "code": code, "message": problem.message, "data": { "hint": problem.hint } }))
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(INVALID_PARAMS, &problem)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let data = json!({ "path": fault.path, "line": fault.line, "hint": fault.problem.hint, "stack": fault.stack });
        Self(
            json!({ "code": if fault.is_usage { INVALID_PARAMS } else { SCRIPT_ERROR }, "message": fault.headline(), "data": data }),
        )
    }
}

/// The response to one line, if it needs one, and whether to quit after sending it.
pub fn respond(run: &mut Run, line: &[u8]) -> (Option<String>, bool) {
    let line = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line);
    let refuse =
        |code, problem: Problem| (Some(reply(&Json::Null, Err(Failure::new(code, &problem)))), false);
    if let Err(problem) =
        limits::check_bytes("the line's length", line.trim_ascii_end().len() as u64, CONTROL_LINE_BYTES)
    {
        return refuse(INVALID_REQUEST, problem);
    }
    let mut should_quit = false;
    let response = match serde_json::from_slice(line) {
        _ if line.trim_ascii().is_empty() => None,
        Ok(Json::Array(batch)) if !batch.is_empty() => {
            let responses: Vec<_> =
                batch.iter().filter_map(|request| answer(run, request, &mut should_quit)).collect();
            (!responses.is_empty()).then(|| format!("[{}]", responses.join(",")))
        }
        Ok(request) => answer(run, &request, &mut should_quit),
        Err(error) => {
            return refuse(
                PARSE_ERROR,
                Problem::new(format!("the line is not JSON: {error}")).hint("send one JSON object a line"),
            );
        }
    };
    (response, should_quit)
}

/// `result` is JSON already, because a world is written in its own way.
fn reply(id: &Json, result: Result<String, Failure>) -> String {
    match result {
        Ok(result) => format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#),
        Err(Failure(error)) => format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{error}}}"#),
    }
}

fn answer(run: &mut Run, request: &Json, should_quit: &mut bool) -> Option<String> {
    let Some(method) = request["method"].as_str() else {
        let problem = Problem::new("the request has no method")
            .hint(r#"send {"jsonrpc":"2.0","id":1,"method":"state"}"#);
        return Some(reply(&request["id"], Err(Failure::new(INVALID_REQUEST, &problem))));
    };
    let result = match METHODS.iter().find(|(name, _)| *name == method) {
        None => Err(Failure::new(
            METHOD_NOT_FOUND,
            &Problem::unknown("method", method, METHODS.map(|(name, _)| name)),
        )),
        Some((_, known)) => {
            let params = Value::from_json(&request["params"]);
            let checked =
                params.as_arg().each_option("parameter", &[known, &["fields"][..]].concat(), |_, _| Ok(()));
            checked.map_err(Failure::from).and_then(|()| perform(run, method, &params, should_quit))
        }
    };
    request.get("id").map(|id| reply(id, result))
}
