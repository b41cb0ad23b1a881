//! `gamehost pack`.

use std::path::Path;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::PACK_BYTES;
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::{GameCode, Location};
use gamehost_host::desktop::disk;
use gamehost_host::desktop::pack::{Contents, write_pack};
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::system::{folder_of, reason};

use super::{Status, counted, load_options};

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

pub fn pack(game: &Path, output: &Path, runtime: Option<&Path>, cancel: &Cancel) -> Status {
    let load_options = load_options(game, cancel)?;
    let (loaded, _) = GameCode::load(&load_options, load_options.assets())?;
    let own = std::env::current_exe().map_err(|error| {
        Fault::usage(
            Problem::new(format!("gamehost cannot find itself: {}", reason(&error)))
                .hint("name it with `--runtime`"),
        )
    })?;
    let Location { main, name, .. } = &load_options.location;
    let runtime = runtime.unwrap_or(&own);
    let needs_sdl = needs_sdl(runtime).map_err(|problem| Fault::in_file(runtime, None, problem))?;
    let path = load_options.location.path();
    let contents = Contents { folder: folder_of(&path), main, name, languages: LANGUAGES };
    let files = write_pack(&contents, runtime, output, cancel)
        .map_err(|problem| cancel.check().err().unwrap_or(Fault::usage(problem)))?;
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
