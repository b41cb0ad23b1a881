//! The rule: the same files, seed and input give the same worlds.

mod built_ins;
mod known_answers;
mod random_games;

use std::rc::Rc;
use std::sync::Arc;

use gamehost_bindings::{Collector, Native, load_tuned};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{Game, Recipe, Script, Setting};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::system::System;

use crate::support::Sandbox;

type Loader = fn(&Setting) -> Result<Box<dyn Script>, Fault>;

const INTERPRETED: Loader = |setting| load_tuned(setting, Native::Never, Collector::Usual);
const COMPILED: Loader = |setting| load_tuned(setting, Native::AtOnce, Collector::Usual);

fn recipe(sandbox: &Sandbox, language: &str, source: &str, loader: Loader) -> Recipe {
    let file = format!("game.{language}");
    let location =
        Desktop.find_game(&sandbox.write(&file, source).path(&file), gamehost_bindings::LANGUAGES).unwrap();
    Recipe::new(location, Rc::new(loader), time_limit(0))
}

fn start(recipe: &Recipe) -> Session {
    let (game, _) = Game::load(recipe, recipe.assets()).unwrap_or_else(|fault| panic!("{fault}"));
    let origin = Origin::Init { seed: 1, saves: Arc::default() };
    Session::start(game, &origin).unwrap_or_else(|fault| panic!("{fault}")).0
}
