//! The `id` that keeps a packed game's saves apart from any other's.

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::GameCode;

use crate::system::System;

/// The game's name, for people, and random digits, because many games are made in a folder called `game`.
pub fn new_id(system: &dyn System, name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "game".to_owned() } else { words.join("-") };
    format!("{name:.40}-{:08x}", system.random_number() as u32)
}

/// For a game that saves at `place`, and has no `id`.
pub(super) fn needs_id(system: &dyn System, game: &GameCode, place: &Place) -> Fault {
    let name = &game.options.location.name;
    let (keyword, opening) = game.language().hints.config_declaration;
    let (equals, end) = if keyword.is_empty() { (" =", "") } else { (":", ";") };
    let has_config = !game.script().is_nothing(&game.script().config());
    let line = |id: &str| {
        let field = format!("id{equals} \"{}\"", id.replace('\\', "\\\\").replace('"', "\\\""));
        let line =
            if has_config { field + "," } else { format!("{keyword} config = {opening} {field} }}{end}") };
        line.trim_start().to_owned()
    };
    let problem = Problem::new(format!(
        "this game saves and has no `id`, so on a player's machine it would share its saves with any other called {}",
        quoted(name)
    ));
    let hint = format!(
        "add this line to {}:\n    {}\n  Or, if players have saves from an earlier pack, this one keeps them:\n    {}",
        if has_config { "`config`" } else { "the top of the main file" },
        line(&new_id(system, name)),
        line(name)
    );
    game.assets().fault(place, problem.hint(hint))
}
