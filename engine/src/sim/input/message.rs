//! Data for `on_message`, from the program, page or driver around a game.

use std::fmt;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::limits::{self, MESSAGE_BYTES};
use crate::base::problem::{Problem, Result};
use crate::value::Value;

/// One line of JSON. It is kept as text, so that a replay gives the game just what the live run did.
#[derive(Clone, Debug, PartialEq)]
pub struct Message(Arc<str>);

impl Message {
    /// A comment may follow it, as after any event.
    pub fn parse(text: &str) -> Result<Self> {
        check_size(text)?;
        let malformed = |why: String| {
            Problem::new(format!("the message is not JSON: {why}"))
                .hint(r#"write it as in `message {"gift": 3}`"#)
        };
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Json>();
        let json = match values.next() {
            Some(Ok(json)) => json,
            Some(Err(error)) => return Err(malformed(error.to_string().replace(" at line 1 ", " at its "))),
            None => return Err(malformed("it is empty".to_owned())),
        };
        let rest = text[values.byte_offset()..].trim_start();
        if !rest.is_empty() && !rest.starts_with('#') {
            return Err(malformed("more follows its end".to_owned()));
        }
        // Written again, `1e9` is longer.
        let line = json.to_string();
        check_size(&line)?;
        Ok(Self(line.into()))
    }

    pub fn value(&self) -> Value {
        Value::from_outside(serde_json::from_str(&self.0).unwrap_or_default())
    }
}

fn check_size(text: &str) -> Result<()> {
    if text.len() > MESSAGE_BYTES { Err(limits::message_too_large()) } else { Ok(()) }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
