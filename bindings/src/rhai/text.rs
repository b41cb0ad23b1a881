//! Lists and maps as text. Rhai's own way has no bound, and a list may hold one long string a million times.

use std::fmt::Write;

use gamehost_engine::base::limits::{self, PRINTED_BYTES_A_STEP, WORLD_DEPTH};
use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::Arg;
use rhai::{Array, Dynamic, FuncRegistration, Map, Module};

use super::closures;
use super::outcome::{Outcome, raise};

#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn value(&mut self, value: &Dynamic) -> Result<()> {
        if let Ok(items) = value.as_array_ref() {
            return self.list(&items);
        }
        if let Ok(fields) = value.as_map_ref() {
            return self.map(&fields);
        }
        let _ = match (value.read_lock::<Vec2>(), value.read_lock::<rhai::FnPtr>()) {
            (Some(point), _) => self.text.write_str(&Arg::Vec2(*point).describe()),
            (_, Some(function)) => self.text.write_str(&closures::describe(&function)),
            _ => write!(self.text, "{:?}", value.flatten_clone()),
        };
        Ok(())
    }

    fn list(&mut self, items: &Array) -> Result<()> {
        self.table(("[", "]"), items.iter().map(|item| (None, item)))
    }

    fn map(&mut self, fields: &Map) -> Result<()> {
        self.table(("#{", "}"), fields.iter().map(|(name, item)| (Some(name.as_str()), item)))
    }

    fn table<'a>(
        &mut self,
        (open, close): (&str, &str),
        entries: impl Iterator<Item = (Option<&'a str>, &'a Dynamic)>,
    ) -> Result<()> {
        if self.depth >= WORLD_DEPTH {
            return Err(limits::exceeded("the depth of this value", WORLD_DEPTH).hint("show a part of it"));
        }
        self.depth += 1;
        self.text += open;
        for (place, (name, item)) in entries.enumerate() {
            self.text += if place == 0 { "" } else { ", " };
            if let Some(name) = name {
                let _ = write!(self.text, "{name:?}: ");
            }
            self.value(item)?;
            limits::check_bytes("this value as text", self.text.len() as u64, PRINTED_BYTES_A_STEP)
                .map_err(|problem| problem.hint("show a part of it"))?;
        }
        self.text += close;
        self.depth -= 1;
        Ok(())
    }
}

fn written(write: impl FnOnce(&mut Writer) -> Result<()>) -> Outcome<String> {
    let mut writer = Writer::default();
    write(&mut writer).map(|()| writer.text).map_err(raise)
}

pub fn add_to(module: &mut Module) {
    for name in ["print", "debug", "to_string", "to_debug"] {
        FuncRegistration::new(name)
            .set_into_module(module, |items: &mut Array| written(|writer| writer.list(items)));
        FuncRegistration::new(name)
            .set_into_module(module, |fields: &mut Map| written(|writer| writer.map(fields)));
    }
    // Rhai's own asks every module whether the digits are the name of a type.
    FuncRegistration::new("to_string").set_into_module(module, |number: &mut i64| number.to_string());
    FuncRegistration::new("to_json").set_into_module(module, |fields: &mut Map| {
        written(|writer| writer.map(fields))
            .map(|_| closures::without_hashes(&rhai::format_map_as_json(fields)))
    });
}
