//! `--control`: JSON-RPC 2.0 on stdin and stdout, one message a line.

use std::io::{BufRead, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::Run;
use crate::capture::write_png;
use crate::fault::Fault;
use crate::limits::{self, CONTROL_LINE_BYTES};
use crate::problem::{Problem, Result};
use crate::sim::input::Event;
use crate::terminal;
use crate::timeline::{Session, check_step_count};
use crate::value::{Arg, Value};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const SCRIPT_ERROR: i32 = -32000;

/// Each method with its parameters.
const METHODS: [(&str, &[&str]); 10] = [
    ("state", &[]),
    ("pause", &[]),
    ("resume", &[]),
    ("reload", &[]),
    ("quit", &[]),
    ("step", &["ticks"]),
    ("seek", &["tick", "seconds"]),
    ("input", &["event"]),
    ("capture", &["path"]),
    ("eval", &["code"]),
];

pub struct Control {
    lines: Receiver<Vec<u8>>,
    has_announced_failure: bool,
}

impl Control {
    /// Starts reading stdin, and sends `ready`.
    pub fn open(run: &Run) -> Self {
        let (sender, lines) = sync_channel(16);
        std::thread::spawn(move || {
            let mut stdin = std::io::stdin().lock();
            loop {
                let mut line = Vec::new();
                let length = (&mut stdin)
                    .take(CONTROL_LINE_BYTES as u64 + 1)
                    .read_until(b'\n', &mut line)
                    .unwrap_or(0);
                if length > CONTROL_LINE_BYTES && !line.ends_with(b"\n") {
                    let _ = stdin.skip_until(b'\n');
                }
                if length == 0 || sender.send(line).is_err() {
                    return;
                }
            }
        });
        let state = state(run).unwrap_or_else(|_| "{}".to_owned());
        let _ = terminal::print(format_args!(r#"{{"jsonrpc":"2.0","method":"ready","params":{state}}}"#));
        Self { lines, has_announced_failure: false }
    }

    /// Answers the next request, waiting up to `patience` for one. False when it is time to quit.
    pub fn serve(&mut self, run: &mut Run, patience: Duration) -> bool {
        // An error while the game runs freely has no request to answer.
        if let Some(fault) = run.failure.as_ref().filter(|_| !self.has_announced_failure && !run.paused) {
            let _ = terminal::print(
                json!({ "jsonrpc": "2.0", "method": "error", "params": Failure::from(fault.clone()).0 }),
            );
            run.paused = true;
        }
        let mut patience = patience;
        loop {
            self.has_announced_failure = run.failure.is_some();
            let line = match self.lines.recv_timeout(std::mem::take(&mut patience)) {
                Ok(line) => line,
                Err(error) => return error == RecvTimeoutError::Timeout,
            };
            let (response, should_quit) = respond(run, &line);
            if response.is_some_and(|response| {
                terminal::print(response).inspect_err(|fault| terminal::say(fault)).is_err()
            }) || should_quit
            {
                return false;
            }
        }
    }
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
            let checked = params.as_arg().each_option("parameter", known, |_, _| Ok(()));
            checked.map_err(Failure::from).and_then(|()| perform(run, method, &params, should_quit))
        }
    };
    request.get("id").map(|id| reply(id, result))
}

fn session(run: &mut Run) -> Result<&mut Session, Failure> {
    let failure =
        || run.failure.clone().map_or_else(|| Problem::new("the game has not started").into(), Failure::from);
    run.session.as_mut().ok_or_else(failure)
}

fn state(run: &Run) -> Result<String, Failure> {
    let Some(session) = &run.session else { return Err(Problem::new("the game has not started").into()) };
    let (tick, seconds) = (session.tick(), Value::Float(session.now().sim.clock.run_seconds()));
    Ok(format!(
        r#"{{"tick":{tick},"seconds":{seconds},"paused":{},"world":{}}}"#,
        run.paused,
        session.world()?
    ))
}

fn param<'a, T>(params: &'a Value, name: &str, read: impl FnOnce(Arg<'a>) -> Result<T>) -> Result<T> {
    read(params.get(name).map(Value::as_arg).unwrap_or_default())
        .map_err(|problem| problem.within(format_args!("`{name}`")))
}

fn perform(run: &mut Run, method: &str, params: &Value, should_quit: &mut bool) -> Result<String, Failure> {
    match method {
        "quit" => {
            *should_quit = true;
            return Ok("null".to_owned());
        }
        "reload" => run.reload()?,
        "pause" => run.paused = true,
        "resume" => {
            session(run)?;
            run.clear_failure();
            run.paused = false;
        }
        "step" => {
            let ticks = param(params, "ticks", |ticks| if ticks.is_nil() { Ok(1) } else { ticks.count() })?;
            check_step_count(ticks)?;
            *should_quit |= step(run, ticks)?;
        }
        "seek" => seek(run, params)?,
        "input" => {
            let session = session(run)?;
            let events = Event::parse(param(params, "event", Arg::text)?, &session.newest().config.actions)?;
            events.into_iter().for_each(|event| session.input(event));
        }
        "capture" => {
            let (path, session) = (param(params, "path", Arg::text)?, session(run)?);
            write_png(Path::new(path), &session.game().picture(session.now())?)?;
        }
        "eval" => {
            let (code, session) = (param(params, "code", Arg::text)?, session(run)?);
            let (value, outbox) = session
                .game()
                .eval(session.now(), code)
                .map_err(|problem| Failure::new(SCRIPT_ERROR, &problem))?;
            run.deliver(outbox);
            return Ok(value.to_json());
        }
        _ => _ = session(run)?,
    }
    state(run)
}

/// Says whether the steps ended the run.
fn step(run: &mut Run, ticks: u64) -> Result<bool, Failure> {
    session(run)?;
    run.clear_failure();
    // `is_over` looks at the game's own end only while it is running.
    let was_paused = std::mem::replace(&mut run.paused, false);
    for _ in 0..ticks {
        let dt = 1.0 / session(run)?.now().sim.clock.rate();
        if run.is_over() || run.failure.is_some() {
            break;
        }
        run.step(dt);
        if run.failure.is_none() {
            run.draw(0.0, 1.0, true);
        }
    }
    let is_over = run.is_over();
    run.paused = was_paused || run.failure.is_some();
    run.failure.clone().map_or(Ok(is_over), |fault| Err(fault.into()))
}

fn seek(run: &mut Run, params: &Value) -> Result<(), Failure> {
    match (params.get("tick"), params.get("seconds")) {
        (Some(_), None) => session(run)?.seek(param(params, "tick", Arg::count)?)?,
        (None, Some(_)) => session(run)?.seek_seconds(param(params, "seconds", Arg::non_negative)?)?,
        _ => {
            return Err(Problem::new("`seek` takes either `tick` or `seconds`")
                .hint(r#"send "params":{"tick":60}"#)
                .into());
        }
    }
    run.paused = true;
    run.clear_failure();
    run.draw(0.0, 1.0, false);
    run.failure.clone().map_or(Ok(()), |fault| Err(fault.into()))
}
