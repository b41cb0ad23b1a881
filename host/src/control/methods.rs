//! What each method of `--control` does.

use std::path::Path;

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::{Session, check_step_count};
use gamehost_engine::value::{Arg, Value};

use super::{Failure, SCRIPT_ERROR};
use crate::capture::write_png;
use crate::run::Run;

/// Each method with its parameters.
pub(super) const METHODS: [(&str, &[&str]); 10] = [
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

fn session(run: &mut Run) -> Result<&mut Session, Failure> {
    let failure = || {
        run.status
            .fault()
            .cloned()
            .map_or_else(|| Problem::new("the game has not started").into(), Failure::from)
    };
    run.session.as_mut().ok_or_else(failure)
}

pub(super) fn state(run: &Run) -> Result<String, Failure> {
    let Some(session) = &run.session else { return Err(Problem::new("the game has not started").into()) };
    let (tick, seconds) = (session.tick(), Value::Float(session.now().sim.clock.run_seconds()));
    Ok(format!(
        r#"{{"tick":{tick},"seconds":{seconds},"paused":{},"world":{}}}"#,
        run.status.is_paused(),
        session.world_json()?
    ))
}

fn param<'a, T>(params: &'a Value, name: &str, read: impl FnOnce(Arg<'a>) -> Result<T>) -> Result<T> {
    read(params.get(name).map(Value::as_arg).unwrap_or_default())
        .map_err(|problem| problem.within(format_args!("`{name}`")))
}

pub(super) fn perform(
    run: &mut Run,
    method: &str,
    params: &Value,
    should_quit: &mut bool,
) -> Result<String, Failure> {
    match method {
        "quit" => {
            *should_quit = true;
            return Ok("null".to_owned());
        }
        "reload" => run.reload()?,
        "pause" => run.status.set_paused(true),
        "resume" => {
            session(run)?;
            run.clear_failure();
            run.status.set_paused(false);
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
            for event in events {
                session.input(event);
            }
        }
        "capture" => {
            let path = Path::new(param(params, "path", Arg::text)?);
            run.check_output(path)?;
            let (system, session) = (run.system, session(run)?);
            write_png(system, path, &session.game().picture(session.now())?)?;
        }
        "eval" => {
            let (code, session) = (param(params, "code", Arg::text)?, session(run)?);
            let (value, outbox) = session
                .game()
                .eval(session.now(), code)
                .map_err(|problem| Failure::new(SCRIPT_ERROR, &problem))?;
            run.deliver(outbox);
            return value
                .to_json_within_limit("the result")
                .map_err(|problem| Failure::new(SCRIPT_ERROR, &problem));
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
    let was_paused = run.status.is_paused();
    run.status.set_paused(false);
    for _ in 0..ticks {
        let dt = 1.0 / session(run)?.now().sim.clock.rate();
        if run.is_over() || run.status.fault().is_some() {
            break;
        }
        run.step(dt);
        run.pass_on_messages();
        if run.status.fault().is_none() {
            run.draw(0.0, 1.0, true);
        }
    }
    let is_over = run.is_over();
    run.status.set_paused(was_paused || run.status.fault().is_some());
    run.status.fault().cloned().map_or(Ok(is_over), |fault| Err(fault.into()))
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
    run.status.set_paused(true);
    run.clear_failure();
    run.draw(0.0, 1.0, false);
    run.status.fault().cloned().map_or(Ok(()), |fault| Err(fault.into()))
}
