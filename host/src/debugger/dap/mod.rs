//! `gamehost dap`: the Debug Adapter Protocol.

mod inspecting;
mod sources;
mod variables;
mod wire;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::written::plain_path;
use gamehost_engine::value::Path;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use sources::Sources;
use variables::Variables;
use wire::Request;

use super::{Debugger, Motion, News, Reason};
use crate::control::Driver;
use crate::run::Run;
use crate::system::FileWatcher;

pub use wire::Wire;

/// A game has one.
const THREAD: u32 = 1;
const ERRORS: &str = "errors";
/// How often a wait for the editor looks up, to see Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(100);

/// An editor adds fields of its own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    /// A game or a replay.
    pub program: PathBuf,
    /// What a replay is played on, if that has moved.
    pub game: Option<PathBuf>,
    pub headless: Option<bool>,
    pub seed: Option<i64>,
    pub input: Option<PathBuf>,
    pub ticks: Option<u64>,
    stop_on_entry: Option<bool>,
    no_debug: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Client {
    lines_start_at1: Option<bool>,
}

#[derive(Deserialize)]
struct Filters {
    filters: Vec<String>,
}

#[derive(Deserialize)]
struct DataBreakpoints {
    breakpoints: Vec<DataBreakpoint>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DataBreakpoint {
    data_id: String,
}

/// What the editor has asked for, which it may do before there is a game.
pub struct Adapter {
    wire: Rc<Wire>,
    requests: Receiver<Result<Vec<u8>>>,
    sources: Sources,
    watches: Vec<(u32, Path)>,
    stops_on_errors: bool,
    is_configured: bool,
    has_left: bool,
}

/// An adapter with its game.
pub struct Launched<'a> {
    adapter: &'a mut Adapter,
    debugger: Debugger,
    variables: Variables,
    watcher: Option<Box<dyn FileWatcher>>,
    /// Until it has begun.
    stops_on_entry: Option<bool>,
    is_debugging: bool,
}

impl Adapter {
    pub fn new(wire: Rc<Wire>, requests: Receiver<Result<Vec<u8>>>) -> Self {
        let (sources, watches, is_configured, has_left) = Default::default();
        Self { wire, requests, sources, watches, stops_on_errors: true, is_configured, has_left }
    }

    fn next_request(&mut self, mut patience: Duration) -> Option<Request> {
        while !self.has_left {
            match self.requests.recv_timeout(std::mem::take(&mut patience)) {
                Ok(body) if let Some(request) = self.wire.read(body.clone()) => return Some(request),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => self.has_left = true,
            }
        }
        None
    }

    /// Answers the editor until `start` has made something of a `launch`, or the editor has left.
    pub fn wait_for_launch<T>(
        &mut self,
        cancel: &Cancel,
        start: impl Fn(&Launch) -> Result<T, Fault>,
    ) -> Option<(Launch, T)> {
        while !self.has_left && !cancel.is_requested() {
            let Some(request) = self.next_request(PATIENCE) else { continue };
            if request.command != "launch" {
                self.answer(&request, None);
                continue;
            }
            let started =
                request.arguments().and_then(|launch| start(&launch).map(|started| (launch, started)));
            self.wire.respond(&request, started.as_ref().map(|_| Json::Null).map_err(Fault::clone));
            if started.is_ok() {
                return started.ok();
            }
        }
        None
    }

    pub fn attach<'a>(&'a mut self, run: &mut Run, launch: &Launch) -> Launched<'a> {
        let mut launched = Launched {
            debugger: Debugger::new(run),
            variables: Variables::default(),
            watcher: run.assets().source().folder().map(|folder| run.system.watch(folder)),
            stops_on_entry: Some(launch.stop_on_entry == Some(true)),
            is_debugging: launch.no_debug != Some(true),
            adapter: self,
        };
        launched.variables.first_index = run.language().first_index;
        launched.apply_breakpoints(run, true);
        launched
    }

    /// Once the run has ended.
    pub fn finish(&mut self, status: u8, cancel: &Cancel) {
        self.wire.event("exited", json!({ "exitCode": status }));
        self.wire.event("terminated", json!({}));
        let ended = |_: &Launch| Err::<(), _>(Fault::usage(Problem::new("the game has ended")));
        self.wait_for_launch(cancel, ended);
    }

    /// For a request that needs no game.
    fn answer(&mut self, request: &Request, run: Option<&Run>) {
        let outcome = self.configure(request, run);
        self.wire.respond(request, outcome);
        if request.command == "initialize" {
            self.wire.event("initialized", json!({}));
        }
    }

    fn configure(&mut self, request: &Request, run: Option<&Run>) -> Result<Json, Fault> {
        match request.command.as_str() {
            "initialize" => {
                self.sources.counts_from_zero = request.arguments::<Client>()?.lines_start_at1 == Some(false);
                return Ok(capabilities());
            }
            "setBreakpoints" => {
                return Ok(json!({ "breakpoints": self.sources.set(request.arguments()?, run) }));
            }
            "setDataBreakpoints" => {
                return Ok(json!({ "breakpoints": self.set_watches(request.arguments()?) }));
            }
            "setExceptionBreakpoints" => {
                self.stops_on_errors = !request.arguments::<Filters>()?.filters.is_empty()
            }
            "threads" => {
                return Ok(json!({ "threads": [{ "id": THREAD, "name": run.map_or("game", Run::name) }] }));
            }
            "configurationDone" => self.is_configured = true,
            "disconnect" => self.has_left = true,
            "terminate" => {}
            "launch" => return Err(Fault::usage(Problem::new("a game has been launched already"))),
            command if inspecting::COMMANDS.contains(&command) || MOVES.contains(&command) => {
                return Err(Fault::usage(Problem::new("no game is running").hint("send `launch` first")));
            }
            command => {
                return Err(Fault::usage(Problem::unknown(
                    "command",
                    command,
                    MOVES.iter().chain(&inspecting::COMMANDS),
                )));
            }
        }
        Ok(Json::Null)
    }

    fn set_watches(&mut self, wanted: DataBreakpoints) -> Vec<Json> {
        self.watches.clear();
        let add = |DataBreakpoint { data_id }| {
            let (id, path) = (self.sources.new_id(), plain_path(&data_id));
            self.watches.extend(path.clone().map(|path| (id, path)));
            json!({ "id": id, "verified": path.is_some(), "message": path.map_or(inspecting::NOT_IN_THE_WORLD, |_| "") })
        };
        wanted.breakpoints.into_iter().map(add).collect()
    }
}

const MOVES: [&str; 7] = ["continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue", "pause"];

fn capabilities() -> Json {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsStepBack": true,
        "supportsDataBreakpoints": true,
        "supportsExceptionInfoRequest": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [{ "filter": ERRORS, "label": "Script errors", "default": true }],
    })
}

impl Launched<'_> {
    /// With `tells`, the editor hears where each now is.
    fn apply_breakpoints(&mut self, run: &Run, tells: bool) {
        let (adapter, debugger) = (&*self.adapter, &mut self.debugger);
        let (breakpoints, told): (Vec<_>, Vec<_>) = adapter.sources.all(run).into_iter().unzip();
        for breakpoint in told.into_iter().filter(|_| tells) {
            adapter.wire.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
        }
        debugger.stops_on_errors = self.is_debugging && adapter.stops_on_errors;
        if self.is_debugging {
            debugger.set_breakpoints(
                run,
                breakpoints.into_iter().flatten().collect(),
                self.stops_on_entry.is_none(),
            );
            debugger.set_watches(adapter.watches.clone());
        }
    }

    fn perform(&mut self, run: &mut Run, request: &Request) -> Result<Json, Fault> {
        match request.command.as_str() {
            "continue" => self.debugger.go_on(run, Motion::Continue)?,
            "next" => self.debugger.go_on(run, Motion::Over)?,
            "stepIn" => self.debugger.go_on(run, Motion::Into)?,
            "stepOut" => self.debugger.go_on(run, Motion::Out)?,
            "stepBack" => self.debugger.go_back(run, true)?,
            "reverseContinue" => self.debugger.go_back(run, false)?,
            "pause" => self.debugger.pause(run),
            _ => return self.inspect(run, request),
        }
        Ok(json!({ "allThreadsContinued": true }))
    }

    /// Says whether the run goes on.
    fn tell_news(&mut self) -> bool {
        let wire = &self.adapter.wire;
        for news in std::mem::take(&mut self.debugger.news) {
            match (news, self.debugger.stop()) {
                (News::Print(line), _) => wire.output("stdout", &line),
                (News::Message(line), _) => wire.output("console", &line),
                (News::Continued, _) => {
                    wire.event("continued", json!({ "threadId": THREAD, "allThreadsContinued": true }))
                }
                (News::Ended, _) => return false,
                (News::Stopped, None) => {}
                (News::Stopped, Some(stop)) => {
                    let reason = match stop.reason {
                        Reason::Entry => "entry",
                        Reason::Step => "step",
                        Reason::Pause => "pause",
                        Reason::Breakpoint => "breakpoint",
                        Reason::Data => "data breakpoint",
                        Reason::Error => "exception",
                    };
                    let mut body = json!({ "reason": reason, "threadId": THREAD, "allThreadsStopped": true });
                    body["hitBreakpointIds"] = stop.breakpoints.clone().into();
                    body["description"] =
                        format!("Paused on {reason} in tick {}", stop.episode.tick()).into();
                    if let Some(text) = &stop.text {
                        body["text"] = text.as_str().into();
                        if stop.reason != Reason::Error {
                            wire.output("console", text);
                        }
                    }
                    self.variables.clear();
                    wire.event("stopped", body);
                }
            }
        }
        true
    }

    fn reload_if_changed(&mut self, run: &mut Run) {
        let Some(watcher) = &mut self.watcher else { return };
        watcher.include(run.assets());
        if watcher.has_changes(run.system.seconds()) {
            self.debugger.reload(run);
            watcher.include(&run.attempted);
            self.apply_breakpoints(run, true);
        }
    }
}

impl Driver for Launched<'_> {
    fn serve(&mut self, run: &mut Run, mut patience: Duration) -> bool {
        loop {
            if let Some(stops_on_entry) = self.stops_on_entry.take_if(|_| self.adapter.is_configured) {
                self.debugger.begin(run, stops_on_entry && self.is_debugging);
            }
            if self.stops_on_entry.is_none() {
                self.debugger.follow(run);
                self.reload_if_changed(run);
            }
            if !self.tell_news() {
                return false;
            }
            let waits = !run.status.is_playing() && !self.debugger.is_busy();
            let request =
                self.adapter.next_request(if waits { std::mem::take(&mut patience) } else { Duration::ZERO });
            let Some(request) = request else { return !self.adapter.has_left };
            if inspecting::COMMANDS.iter().chain(&MOVES).any(|command| *command == request.command) {
                let outcome = self.perform(run, &request);
                self.adapter.wire.respond(&request, outcome);
            } else {
                self.adapter.answer(&request, Some(run));
                self.apply_breakpoints(run, false);
            }
            if request.command == "terminate" {
                return false;
            }
        }
    }
}
