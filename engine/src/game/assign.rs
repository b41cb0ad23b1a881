//! Changes to the world from outside it, which are input like any other, and so rewind and replay.

use super::paths::Paths;
use super::{GameCode, Moment};
use crate::base::problem::{Problem, Result};
use crate::game::outbox::Outbox;
use crate::sim::input::Event;
use crate::value::{Key, Path, Value};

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
        let (mut rest, mut keys) = (line.trim_start().strip_prefix("world")?.trim_start(), Vec::new());
        // Each is a name, or the code between brackets.
        while let Some(opening) = rest.chars().next().filter(|first| ".[".contains(*first)) {
            let is_name = opening == '.';
            let end = if is_name {
                rest[1..].find(|c: char| !c.is_alphanumeric() && c != '_')? + 1
            } else {
                closing(rest)?
            };
            keys.push((&rest[1..end], is_name));
            rest = rest[end + usize::from(!is_name)..].trim_start();
        }
        let (operator, right) = rest.split_once('=').filter(|(_, right)| !right.starts_with('='))?;
        let left = &line[..line.len() - rest.len()];
        let code = match operator {
            "" => right.trim().to_owned(),
            "+" | "-" | "*" | "/" | "%" => {
                format!("{left} {operator} ({})", right.trim().trim_end_matches(';'))
            }
            _ => return None,
        };
        let key = |(code, is_name): (&str, bool)| {
            if is_name { Ok(code.into()) } else { Key::read(self.eval(at, code)?.0.as_arg()) }
        };
        let read = || {
            if code.is_empty() {
                return Err(Problem::new("there is nothing after the `=`"));
            }
            let (keys, (value, outbox)) =
                (keys.into_iter().map(key).collect::<Result<Vec<_>>>()?, self.eval(at, &code)?);
            Ok((self.assignment(at, Path::of(&keys), value)?, outbox))
        };
        Some(read())
    }
}

/// Where the bracket that `code` starts with is closed.
fn closing(code: &str) -> Option<usize> {
    let mut depth = 0;
    code.find(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    })
}
