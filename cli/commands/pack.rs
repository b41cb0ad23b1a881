//! `gamehost pack`, and playing the game that a packed executable holds.

use std::path::Path;
use std::rc::Rc;

use clap::Parser;
use gamehost_host::assets::pack::{Pack, write_pack};
use gamehost_host::disk;
use gamehost_host::fault::Fault;
use gamehost_host::game::{Game, Location, Recipe};
use gamehost_host::interrupt;
use gamehost_host::limits::PACK_BYTES;
use gamehost_host::problem::{Problem, quoted};
use gamehost_host::terminal::{print, say};

use super::run::{Kind, run};
use super::{Status, counted, recipe};
use crate::args::PackedArguments;

/// Every build holds this text, so that `pack` can tell what a runtime for another system is.
static BUILD_MARK: &str = if cfg!(feature = "bundled") {
    concat!("gamehost build mark: ", env!("CARGO_PKG_VERSION"), " bundled;")
} else {
    concat!("gamehost build mark: ", env!("CARGO_PKG_VERSION"), " system;")
};

/// Also refuses a runtime that is not this release's gamehost.
fn needs_sdl(runtime: &Path) -> Result<bool, Problem> {
    // Cut from the mark as the program runs, so that the executable holds these words only once.
    let (release, _) = std::hint::black_box(BUILD_MARK).rsplit_once(' ').unwrap_or_default();
    let hint =
        format!("give the executable of gamehost {} for the system that you want", env!("CARGO_PKG_VERSION"));
    let bytes = disk::read(runtime, PACK_BYTES).map_err(|problem| problem.hint(&hint))?;
    let start =
        bytes.windows(release.len() + 1).position(|text| text.strip_suffix(b" ") == Some(release.as_bytes()));
    let start = start.ok_or_else(|| Problem::new("this is not a gamehost of this release").hint(hint))?;
    Ok(!bytes[start + release.len()..].starts_with(b" bundled"))
}

/// Nothing if this executable is plain gamehost.
pub fn play_own_game() -> Option<Status> {
    let own = std::env::current_exe().ok()?;
    let pack = Pack::open(&own).map_err(Fault::usage).transpose()?;
    Some(pack.and_then(|pack| {
        let location =
            Location { main: pack.main().to_owned(), name: pack.name().to_owned(), source: Rc::new(pack) };
        run(Recipe::new(location, gamehost_bindings::load), PackedArguments::parse().flags, Kind::Packed)
    }))
}

pub fn pack(game: &Path, output: &Path, runtime: Option<&Path>) -> Status {
    let recipe = recipe(game)?;
    let (loaded, _) = Game::load(&recipe, recipe.assets())?;
    let own = std::env::current_exe().map_err(|error| {
        Fault::usage(
            Problem::new(format!("gamehost cannot find itself: {}", disk::reason(&error)))
                .hint("name it with `--runtime`"),
        )
    })?;
    let Location { main, name, .. } = &recipe.location;
    let runtime = runtime.unwrap_or(&own);
    let needs_sdl = needs_sdl(runtime).map_err(|problem| Fault::in_file(runtime, None, problem))?;
    let files = write_pack(disk::folder_of(&recipe.location.path()), main, name, runtime, output).map_err(
        |problem| if interrupt::is_requested() { interrupt::fault() } else { Fault::usage(problem) },
    )?;
    if !loaded.config.has_id {
        let name = quoted(name);
        let problem = Problem::new(format!(
            "warning: `config` has no `id`, so on a player's machine this game shares its saves with any other called {name}"
        ));
        say(loaded.blame("", problem.hint(format!(
            "give it an `id` that no other game has. If players have saves already, keep them with the id {name}"
        ))));
    }
    print(format_args!("Packed {} into {}.", counted(files as u64, "file"), output.display()))?;
    print(if needs_sdl {
        "It needs SDL2 installed where it runs. To need nothing, pack with a gamehost built with `--features bundled`."
    } else {
        "It has SDL2 inside, and needs nothing else installed."
    })
    .and(Ok(0))
}
