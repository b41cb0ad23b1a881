//! The rule: the same files, seed and input give the same worlds.

mod built_ins;
mod compiled_rhai;
mod graphs;
mod known_answers;
mod native_code;
mod physics;
mod random_games;
mod records;
mod spaces;
mod vectors;

use std::rc::Rc;

use gamehost_bindings::{Collector, Native, load_tuned};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{GameCode, LoadOptions, Runtime, Script};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::system::System;

use crate::support::Sandbox;

type Loader = fn(&Runtime) -> Result<Box<dyn Script>, Fault>;

const INTERPRETED: Loader = |runtime| load_tuned(runtime, Native::Never, Collector::Usual);
const COMPILED: Loader = |runtime| load_tuned(runtime, Native::AtOnce, Collector::Usual);

fn load_options(sandbox: &Sandbox, language: &str, source: &str, loader: Loader) -> LoadOptions {
    let file = format!("game.{language}");
    let location =
        Desktop.find_game(&sandbox.write(&file, source).path(&file), gamehost_bindings::LANGUAGES).unwrap();
    LoadOptions::new(location, Rc::new(loader), time_limit(0))
}

fn start(load_options: &LoadOptions) -> Session {
    let (game, _) =
        GameCode::load(load_options, load_options.assets()).unwrap_or_else(|fault| panic!("{fault}"));
    let origin = Origin::Init { seed: 1, saves: CopyOnWrite::default() };
    Session::start(game, &origin).unwrap_or_else(|fault| panic!("{fault}")).0
}
