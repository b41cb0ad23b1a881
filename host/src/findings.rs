//! What a question about the past has found, for a program and for a person.

use std::fmt::Write;
use std::rc::Rc;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::fault::{Call, Fault};
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::game::DrawCall;
use gamehost_engine::timeline::series::Series;
use gamehost_engine::timeline::why::{Cause, Why};
use gamehost_engine::value::{Path, Value};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

pub struct Finding {
    pub found: Found,
    /// Those of the tick that it is about.
    pub files: Rc<Assets>,
    pub first_index: i64,
}

pub enum Found {
    Why(Path, Box<Why>),
    History(Series),
    When(Option<u64>),
    Pick(Vec<DrawCall>),
}

#[derive(Serialize)]
struct Code {
    file: Option<String>,
    line: Option<u32>,
    stack: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Why {
        tick: u64,
        before: Box<RawValue>,
        after: Box<RawValue>,
        file: Option<String>,
        line: Option<u32>,
        stack: Vec<String>,
        cause: &'static str,
        started: Option<Started>,
    },
    History {
        changes: Vec<Change>,
    },
    When {
        tick: Option<u64>,
    },
    Pick {
        calls: Vec<Drawing>,
    },
}

#[derive(Serialize)]
struct Started {
    tick: u64,
    #[serde(flatten)]
    code: Code,
}

#[derive(Serialize)]
struct Change {
    tick: u64,
    value: Box<RawValue>,
}

#[derive(Serialize)]
struct Drawing {
    function: &'static str,
    #[serde(flatten)]
    code: Code,
}

fn unwritable(error: serde_json::Error) -> Fault {
    Fault::failure(Problem::new(error.to_string()))
}

fn raw(value: &Value) -> Result<Box<RawValue>, Fault> {
    RawValue::from_string(value.to_json_within_limit("the value").map_err(Fault::failure)?)
        .map_err(unwritable)
}

impl Finding {
    fn code(&self, calls: &[Call]) -> Code {
        let place = calls.first().map(|call| &call.place);
        Code {
            file: place.map(|place| self.files.source().display(&place.file)),
            line: place.and_then(|place| place.line),
            stack: self.files.stack(calls),
        }
    }

    pub fn json(&self) -> Result<Box<RawValue>, Fault> {
        let json = match &self.found {
            Found::Why(_, why) => {
                let Code { file, line, mut stack } = self.code(&why.calls);
                stack.extend(self.start_of(why));
                let started = why
                    .start
                    .as_ref()
                    .map(|start| Started { tick: start.tick, code: self.code(&start.calls) });
                let (tick, before, after, cause) =
                    (why.tick, raw(&why.before)?, raw(&why.after)?, why.cause.name());
                Json::Why { tick, before, after, file, line, stack, cause, started }
            }
            Found::History(series) => {
                let change = |(tick, value): &(u64, Value)| Ok(Change { tick: *tick, value: raw(value)? });
                Json::History { changes: series.changes.iter().map(change).collect::<Result<_, Fault>>()? }
            }
            Found::When(tick) => Json::When { tick: *tick },
            Found::Pick(calls) => {
                let drawing =
                    |call: &DrawCall| Drawing { function: call.function, code: self.code(&call.calls) };
                Json::Pick { calls: calls.iter().map(drawing).collect() }
            }
        };
        to_raw_value(&json).map_err(unwritable)
    }

    /// What changed, and when.
    pub fn headline(&self, path: &Path, why: &Why) -> String {
        let (tick, path) = (why.tick, shortened(&path.to_string(), 120));
        let is_table = |value: &Value| value.address().is_some();
        if let (Value::List(before), Value::List(after)) = (&why.before, &why.after)
            && before.len() != after.len()
        {
            return format!(
                "the length of {path} went from {} to {} at tick {tick}",
                before.len(),
                after.len()
            );
        }
        match why.before.difference(&why.after, &path, self.first_index) {
            _ if why.cause == Cause::Unknown => {
                format!("{path} has been {} since tick {tick}, where the history begins", why.after.brief())
            }
            _ if tick == 0 => format!("{path} has been {} since the start", why.after.brief()),
            Some(inner) if is_table(&why.before) && is_table(&why.after) => {
                format!(
                    "{} went from {} to {} at tick {tick}",
                    inner.path,
                    inner.left.brief(),
                    inner.right.brief()
                )
            }
            _ => format!("{path} went from {} to {} at tick {tick}", why.before.brief(), why.after.brief()),
        }
    }

    /// What the line was run by, where that is no ordinary handler.
    pub fn start_of(&self, why: &Why) -> Option<String> {
        let start = why.start.as_ref().and_then(|start| Some((start.tick, &start.calls.first()?.place)));
        let start = start.map(|(tick, place)| format!("at {} in tick {tick}", self.files.show_place(place)));
        Some(match (why.cause, start) {
            (Cause::Handler | Cause::Unknown, _) => return None,
            (Cause::Input, _) => "by a `set`, from the console or a program".to_owned(),
            (Cause::Reload, _) => "by a reload".to_owned(),
            (Cause::Physics, Some(start)) => {
                format!("by physics, on a body that was last placed or pushed {start}")
            }
            (Cause::Physics, None) => "by physics".to_owned(),
            (cause, Some(start)) => format!("by a {} that was started {start}", cause.name()),
            (cause, None) => {
                format!("by a {} that was started in a reload, or before the history begins", cause.name())
            }
        })
    }

    /// Such as `game/main.lua:12`, with that line's code.
    pub fn line_of(&self, calls: &[Call]) -> (String, String) {
        let Some(Call { place, .. }) = calls.first() else { return Default::default() };
        (
            self.files.show_place(place),
            shortened(self.files.source_line(place).unwrap_or_default().trim(), 160),
        )
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        match &self.found {
            Found::Why(path, why) => {
                text += &self.headline(path, why);
                if let ((place, code), Some(line)) = (self.line_of(&why.calls), self.code(&why.calls).line) {
                    let _ = write!(text, "\n{place}\n{line:>5} | {code}");
                }
                for line in self.files.stack(&why.calls).into_iter().chain(self.start_of(why)) {
                    let _ = write!(text, "\n  {line}");
                }
            }
            Found::History(Series { changes, first, ticks }) if changes.is_empty() => {
                text = format!("It is {} from tick {} to tick {}.", first.brief(), ticks.start(), ticks.end())
            }
            Found::History(series) => {
                let lines =
                    series.changes.iter().map(|(tick, value)| format!("{tick:>6}  {}", value.brief()));
                text = lines.collect::<Vec<_>>().join("\n");
            }
            Found::When(Some(tick)) => text = format!("It is first true at tick {tick}."),
            Found::When(None) => text += "It is never true.",
            Found::Pick(calls) if calls.is_empty() => text += "No call drew there.",
            Found::Pick(calls) => {
                let line = |call: &DrawCall| {
                    let (place, code) = self.line_of(&call.calls);
                    format!("{}  {place}  {code}", call.function)
                };
                text = calls.iter().map(line).collect::<Vec<_>>().join("\n");
            }
        }
        text
    }
}
