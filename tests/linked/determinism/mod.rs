//! The rule: the same files, seed and input give the same worlds.

mod built_ins;
mod known_answers;
mod random_games;

use std::sync::Arc;

use gamehost_bindings::{Collector, Native, load_tuned};
use gamehost_host::game::{Game, Loader, Location, Recipe};
use gamehost_host::timeline::Session;
use gamehost_host::timeline::replay::Origin;

use crate::support::Sandbox;

const INTERPRETED: Loader = |setting| load_tuned(setting, Native::Never, Collector::Usual);
const COMPILED: Loader = |setting| load_tuned(setting, Native::AtOnce, Collector::Usual);

fn recipe(sandbox: &Sandbox, language: &str, source: &str, loader: Loader) -> Recipe {
    let file = format!("game.{language}");
    let location = Location::find(&sandbox.write(&file, source).path(&file)).unwrap();
    Recipe { timeout_ms: 0, ..Recipe::new(location, loader) }
}

fn start(recipe: &Recipe) -> Session {
    let (game, _) = Game::load(recipe, recipe.assets()).unwrap_or_else(|fault| panic!("{fault}"));
    let origin = Origin::Init { seed: 1, saves: Arc::default() };
    Session::start(game, &origin).unwrap_or_else(|fault| panic!("{fault}")).0
}
