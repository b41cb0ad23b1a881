//! `--control`: JSON-RPC 2.0 on stdin and stdout, one message a line.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{self, CONTROL_LINE_BYTES};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::Value;
use serde::Serialize;
use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};

use crate::run::{Answer, Command, Field, Run, raw};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const SCRIPT_ERROR: i32 = -32000;

/// A program that drives a run.
pub trait Driver {
    /// Answers its requests, waiting up to `patience` for one. False when it is time to quit.
    fn serve(&mut self, run: &mut Run, patience: Duration) -> bool;
}

pub struct Control {
    lines: Receiver<Vec<u8>>,
    has_announced_failure: bool,
}

impl Control {
    /// Sends `ready`, and `error` if the game did not start. Requests come from `lines`.
    pub fn open(run: &mut Run, lines: Receiver<Vec<u8>>) -> Box<dyn Driver> {
        // What `init` printed is for the first response.
        let transcript = run.outputs.transcript.take();
        let state = run.state(&Field::USUAL).unwrap_or_default();
        run.outputs.transcript = transcript;
        run.notify("ready", state);
        if let Some(fault) = run.status.fault() {
            run.notify("error", Failure::from(fault.clone()));
        }
        Box::new(Self { lines, has_announced_failure: run.status.fault().is_some() })
    }
}

impl Driver for Control {
    fn serve(&mut self, run: &mut Run, patience: Duration) -> bool {
        run.pass_on_messages();
        // An error while the game runs freely has no request to answer.
        if let Some(fault) =
            run.status.fault().filter(|_| !self.has_announced_failure && !run.status.is_paused())
        {
            run.notify("error", Failure::from(fault.clone()));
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

/// A JSON-RPC error object.
#[derive(Serialize)]
struct Failure {
    code: i32,
    message: String,
    data: FailureData,
}

#[derive(Serialize)]
struct FailureData {
    path: String,
    line: Option<u32>,
    hint: Option<Box<str>>,
    stack: Vec<String>,
}

impl Failure {
    fn new(code: i32, problem: Problem) -> Self {
        Self { code, ..Fault::usage(problem).into() }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let (path, hint, stack) = (fault.path.clone(), fault.problem.hint.clone(), fault.stack.clone());
        let code = if fault.is_usage { INVALID_PARAMS } else { SCRIPT_ERROR };
        Self { code, message: fault.headline(), data: FailureData { path, line: fault.line, hint, stack } }
    }
}

#[derive(Serialize)]
struct Response {
    jsonrpc: &'static str,
    id: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure>,
}

impl Response {
    fn new(id: &Json, outcome: Result<Box<RawValue>, Failure>) -> Self {
        let (result, error) =
            outcome.map_or_else(|failure| (None, Some(failure)), |result| (Some(result), None));
        Self { jsonrpc: "2.0", id: id.clone(), result, error }
    }
}

fn line_of(message: &impl Serialize) -> Option<String> {
    serde_json::to_string(message).ok()
}

/// The response to one line, if it needs one, and whether to quit after sending it.
pub fn respond(run: &mut Run, line: &[u8]) -> (Option<String>, bool) {
    let line = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line);
    let refuse = |code, problem: Problem| {
        (line_of(&Response::new(&Json::Null, Err(Failure::new(code, problem)))), false)
    };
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
            line_of(&responses).filter(|_| !responses.is_empty())
        }
        Ok(request) => answer(run, &request, &mut should_quit).and_then(|response| line_of(&response)),
        Err(error) => {
            return refuse(
                PARSE_ERROR,
                Problem::new(format!("the line is not JSON: {error}")).hint("send one JSON object a line"),
            );
        }
    };
    (response, should_quit)
}

fn answer(run: &mut Run, request: &Json, should_quit: &mut bool) -> Option<Response> {
    let outcome = match request["method"].as_str() {
        Some(method) if Command::NAMES.contains(&method) => {
            perform(run, method, request["params"].clone(), should_quit).map_err(Failure::from)
        }
        Some(method) => {
            Err(Failure::new(METHOD_NOT_FOUND, Problem::unknown("method", method, Command::NAMES)))
        }
        None => {
            let problem = Problem::new("the request has no method")
                .hint(r#"send {"jsonrpc":"2.0","id":1,"method":"state"}"#);
            return Some(Response::new(&request["id"], Err(Failure::new(INVALID_REQUEST, problem))));
        }
    };
    request.get("id").map(|id| Response::new(id, outcome))
}

fn perform(
    run: &mut Run,
    method: &str,
    mut params: Json,
    should_quit: &mut bool,
) -> Result<Box<RawValue>, Fault> {
    let fields = params.as_object_mut().and_then(|params| params.remove("fields")).unwrap_or_default();
    let fields: Option<Vec<Field>> = Value::from_json(&fields).to_rust("fields", 0).map_err(Fault::usage)?;
    let params = if params.is_null() { Value::Map(Default::default()) } else { Value::from_json(&params) };
    let command = Value::map([(method, params)]).to_rust("", 0).map_err(Fault::usage)?;
    let is_quit = matches!(command, Command::Quit {});
    let (mut value, mut png) = (None, None);
    match run.perform(command)? {
        Answer::Done => {}
        Answer::Ended => *should_quit = true,
        Answer::Value(result) => {
            value = Some(raw(result.to_json_within_limit("the result").map_err(Fault::failure)?)?)
        }
        Answer::Found(finding) => value = Some(finding.json()?),
        Answer::Png(bytes) => png = Some(BASE64_STANDARD.encode(bytes)),
    }
    if fields.is_none() && (is_quit || value.is_some()) {
        return Ok(value.unwrap_or_default());
    }
    let mut state = run.state(fields.as_deref().unwrap_or(&Field::USUAL))?;
    (state.value, state.png) = (value, png);
    to_raw_value(&state).map_err(|error| Fault::failure(Problem::new(error.to_string())))
}
