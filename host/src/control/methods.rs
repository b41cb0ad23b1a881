//! What each method of `--control` does.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::{Session, check_step_count};
use gamehost_engine::value::{Arg, Path as WorldPath, Value};

use super::fields::Fields;
use super::{Failure, SCRIPT_ERROR};
use crate::capture::{png, write_png};
use crate::run::{Heard, Run};

/// Each method with its parameters. All of them also take `fields`.
pub(super) const METHODS: [(&str, &[&str]); 11] = [
    ("state", &[]),
    ("pause", &[]),
    ("resume", &[]),
    ("reload", &[]),
    ("quit", &[]),
    ("step", &["ticks", "until", "stay"]),
    ("seek", &["tick", "seconds"]),
    ("input", &["event"]),
    ("set", &["path", "value"]),
    ("capture", &["path"]),
    ("eval", &["code"]),
];
/// The steps that `until` waits for, unless `ticks` says.
const STEPS_UNTIL: u64 = 36_000;

fn session(run: &mut Run) -> Result<&mut Session, Failure> {
    let failure = || {
        run.status
            .fault()
            .cloned()
            .map_or_else(|| Problem::new("the game has not started").into(), Failure::from)
    };
    run.session.as_mut().ok_or_else(failure)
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
    let (fields, mut extra) = (param(params, "fields", Fields::read)?, None);
    match method {
        "quit" => {
            *should_quit = true;
            if fields.is_none() {
                return Ok("null".to_owned());
            }
        }
        "reload" => run.reload()?,
        "pause" => run.status.set_paused(true),
        "resume" => {
            session(run)?;
            run.clear_failure();
            run.status.set_paused(false);
        }
        "step" => *should_quit |= step(run, params)?,
        "seek" => seek(run, params)?,
        "input" => {
            let session = session(run)?;
            let events = Event::parse(param(params, "event", Arg::text)?, &session.actions())?;
            for event in events {
                session.input(event);
            }
        }
        "set" => {
            let (session, value) =
                (session(run)?, params.get("value").map(Value::without_stand_ins).unwrap_or_default());
            let event =
                session.game().assignment(session.now(), param(params, "path", WorldPath::read)?, value)?;
            session.input(event);
        }
        "capture" if params.get("path").is_none_or(|path| path.as_arg().is_nil()) => {
            let session = session(run)?;
            extra = Some((
                "png",
                format!("\"{}\"", BASE64_STANDARD.encode(png(&session.game().picture(session.now())?)?)),
            ));
        }
        "capture" => {
            let path = Path::new(param(params, "path", Arg::text)?);
            run.check_output(path)?;
            let (system, session) = (run.system, session(run)?);
            write_png(system, path, &session.game().picture(session.now())?)?;
        }
        "eval" => {
            let value = eval(run, param(params, "code", Arg::text)?)?;
            let json = value
                .to_json_within_limit("the result")
                .map_err(|problem| Failure::new(SCRIPT_ERROR, &problem))?;
            if fields.is_none() {
                return Ok(json);
            }
            extra = Some(("value", json));
        }
        _ => _ = session(run)?,
    }
    let answer = fields.unwrap_or_default().answer(run, extra);
    run.outputs.for_driver = Some(Heard::default());
    answer
}

fn eval(run: &mut Run, code: &str) -> Result<Value, Failure> {
    let session = session(run)?;
    let (value, outbox) =
        session.game().eval(session.now(), code).map_err(|problem| Failure::new(SCRIPT_ERROR, &problem))?;
    run.deliver(outbox);
    Ok(value)
}

/// Says whether the steps ended the run.
fn step(run: &mut Run, params: &Value) -> Result<bool, Failure> {
    let until = param(params, "until", |code| if code.is_nil() { Ok(None) } else { code.text().map(Some) })?;
    let usual = if until.is_some() { STEPS_UNTIL } else { 1 };
    let ticks = param(params, "ticks", |ticks| if ticks.is_nil() { Ok(usual) } else { ticks.count() })?;
    let stays = param(params, "stay", |stay| if stay.is_nil() { Ok(false) } else { stay.boolean() })?;
    check_step_count(ticks)?;
    session(run)?;
    run.clear_failure();
    // `is_over` looks at the game's own end only while it is running.
    let was_paused = run.status.is_paused();
    run.status.set_paused(false);
    let mut has_arrived = Ok(false);
    for _ in 0..ticks {
        let dt = 1.0 / session(run)?.now().sim.clock.rate();
        if run.is_over() || run.status.fault().is_some() || !matches!(has_arrived, Ok(false)) {
            break;
        }
        run.step(dt);
        run.pass_on_messages();
        if run.status.fault().is_none() {
            run.draw(0.0, 1.0, true);
        }
        if let Some(code) = until {
            has_arrived = eval(run, code).map(|value| !matches!(value, Value::Nil | Value::Bool(false)));
        }
    }
    let has_ended = run.is_over();
    run.status.set_paused(was_paused || run.status.fault().is_some() || (has_ended && stays));
    // Once paused, it is over only for a reason that `stay` cannot help.
    let is_over = if stays { run.is_over() } else { has_ended };
    run.status.fault().cloned().map_or(has_arrived.and(Ok(is_over)), |fault| Err(fault.into()))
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
