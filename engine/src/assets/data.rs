//! A game's own data files: text and JSON.

use super::{Asset, Assets};
use crate::base::limits::{self, DATA_FILE_BYTES};
use crate::base::problem::{Problem, Result};
use crate::value::Value;

/// A text file, as a string.
pub struct Text(pub Value);

/// A JSON file, as plain data.
pub struct Json(pub Value);

pub(super) fn bounded_text(path: &str, assets: &Assets) -> Result<String> {
    limits::check_bytes("the file's size", assets.bytes(path)?.len() as u64, DATA_FILE_BYTES)?;
    assets.text(path)
}

impl Asset for Text {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        Ok(Self(bounded_text(path, assets)?.into()))
    }
}

impl Asset for Json {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let json = serde_json::from_str(&bounded_text(path, assets)?).map_err(|error| {
            let message = error.to_string();
            let reason = message.split(" at line ").next().unwrap_or_default();
            Problem::new(format!("line {}, column {}: {reason}", error.line(), error.column()))
                .hint("JSON has double quotes around names, no comments, and no comma after the last item")
        })?;
        Ok(Self(Value::from_outside(json)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Memory;

    fn json(text: &str) -> Result<String> {
        let assets = Assets::new(std::rc::Rc::new(Memory::with([("a.json", text.as_bytes())])?));
        assets.load::<Json>("a.json").map(|json| json.0.to_json())
    }

    #[test]
    fn json_reads_as_editors_save_it() {
        assert_eq!(json("\u{FEFF}{\"a\": [1, 2.5],\r\n\t\"b\": null} ").unwrap(), r#"{"a":[1,2.5]}"#);
    }

    #[test]
    fn a_mistake_names_its_file_and_line() {
        let problem = json("{\n  \"a\": 1,\n}").unwrap_err();
        assert_eq!(&*problem.message, "\"a.json\": line 3, column 1: trailing comma");
        assert!(json(&"[".repeat(100_000)).unwrap_err().message.contains("recursion limit"));
    }
}
