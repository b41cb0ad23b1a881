//! Games whose code a test generates, loaded in this process.

use std::rc::Rc;

use gamehost_bindings::api::Api;
use gamehost_engine::game::{GameCode, LoadOptions, Moment};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::system::System;

use crate::support::Sandbox;

pub fn start(sandbox: &Sandbox, language: &str, source: &str) -> (Rc<GameCode>, Moment) {
    let file = format!("game.{language}");
    let location =
        Desktop.find_game(&sandbox.write(&file, source).path(&file), gamehost_bindings::LANGUAGES).unwrap();
    let load_options = LoadOptions::new(location, Rc::new(gamehost_bindings::load), time_limit(0));
    let (game, _) =
        GameCode::load(&load_options, load_options.assets()).unwrap_or_else(|fault| panic!("{fault}"));
    let (first, _) =
        game.start(1, CopyOnWrite::default(), Default::default()).unwrap_or_else(|fault| panic!("{fault}"));
    (game, first)
}

/// `code` is an expression with Rhai's lists and maps, dots for `::`, and `CALLBACK` for a function.
pub fn written_in(language: &str, code: &str) -> String {
    if language == "lua" {
        let code = code.replace("#{", "{").replace('[', "{").replace(']', "}").replace(": ", " = ");
        return code.replace("CALLBACK", "function(item) return item end");
    }
    let callback = if code.starts_with("list.fold") { "|total, item| total" } else { "|item| item" };
    let with_colons = |code: String, table: &&str| code.replace(&format!("{table}."), &format!("{table}::"));
    Api::built_in().tables().iter().fold(code.replace("CALLBACK", callback), with_colons)
}
