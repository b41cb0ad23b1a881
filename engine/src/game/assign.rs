//! Changes to the world from outside it, which are input like any other, and so rewind and replay.

use super::paths::Paths;
use super::written::Written;
use super::{GameCode, Moment};
use crate::base::problem::{Problem, Result};
use crate::game::outbox::Outbox;
use crate::sim::input::Event;
use crate::value::{Path, Value};

impl GameCode {
    /// The event that puts `value` at `path`, if the world at `at` has such a place. JSON has no vec2, and nobody types
    /// `.0`, so a value takes the kind of the one that it replaces where it can.
    pub fn assignment(&self, at: &Moment, path: Path, value: Value) -> Result<Event> {
        self.check_names(&value, "the value")?;
        let (_, old) =
            Paths::new(self).place_for(&at.world, &path, &value).map_err(|dead_end| dead_end.problem)?;
        let value = match (old, value) {
            (Value::Float(_), Value::Int(number)) => Value::Float(number as f64),
            (Value::Vec2(_), Value::Map(map)) if map.len() == 2 && map.class.is_none() => {
                let value = Value::Map(map);
                value.as_arg().point().map_or(value.clone(), Value::Vec2)
            }
            (_, value) => value,
        };
        Ok(Event::Set(path, value))
    }

    /// For a line such as `world.enemies[2].hp -= 1`. Nothing if it is not an assignment to the world.
    pub fn read_assignment(&self, at: &Moment, line: &str) -> Option<Result<(Event, Outbox)>> {
        let written = Written::parse(line)?;
        let rest = written.rest.trim_start();
        let (operator, right) = rest.split_once('=').filter(|(_, right)| !right.starts_with('='))?;
        let left = &line[..line.len() - rest.len()];
        let code = match operator {
            "" => right.trim().to_owned(),
            "+" | "-" | "*" | "/" | "%" => {
                format!("{left} {operator} ({})", right.trim().trim_end_matches(';'))
            }
            _ => return None,
        };
        let read = || {
            if code.is_empty() {
                return Err(Problem::new("there is nothing after the `=`"));
            }
            let (path, (value, outbox)) = (self.path_of(at, &written)?, self.eval(at, &code)?);
            Ok((self.assignment(at, path, value)?, outbox))
        };
        Some(read())
    }
}
