//! `gamehost pack`.

use std::path::PathBuf;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result, quoted};
use gamehost_engine::game::{GameCode, Location};
use gamehost_host::desktop::pack::Contents;
use gamehost_host::desktop::pack::runtimes::Target;
use gamehost_host::desktop::pack::targets::{Order, Packed};
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::system::{folder_of, reason};

use super::{Status, counted, load_options};
use crate::args::{self, PackFlags};

fn runtime(flags: &PackFlags, target: Option<Target>) -> Result<PathBuf> {
    match (&flags.runtime, target) {
        (Some(given), _) => Ok(given.clone()),
        (None, Some(other)) if other != Target::OWN => other.find_runtime(),
        // One that was made for players has SDL inside, which this program may not.
        (None, _) => target
            .and_then(|own| own.find_runtime().ok())
            .map_or_else(std::env::current_exe, Ok)
            .map_err(|error| {
                Problem::new(format!("gamehost cannot find itself: {}", reason(&error)))
                    .hint("name it with `--runtime`")
            }),
    }
}

pub fn pack(flags: &PackFlags, cancel: &Cancel) -> Status {
    let load_options = load_options(&flags.game, cancel)?;
    let (loaded, _) = GameCode::load(&load_options, load_options.assets())?;
    let target = flags.target.map(|target| match target {
        args::Target::Web => Target::Web,
        args::Target::Windows => Target::Windows,
        args::Target::Linux => Target::Linux,
        args::Target::Macos => Target::MacOs,
    });
    let runtime = &runtime(flags, target).map_err(Fault::usage)?;
    let Location { main, name, .. } = &load_options.location;
    let path = load_options.location.path();
    let contents = Contents { folder: folder_of(&path), main, name, languages: LANGUAGES };
    let order = Order { contents, game: &loaded, target, runtime, output: &flags.output, cancel };
    let Packed { output, files, build } =
        order.pack().map_err(|problem| cancel.check().err().unwrap_or(Fault::usage(problem)))?;
    if !loaded.config.has_id {
        let name = quoted(name);
        let problem = Problem::new(format!(
            "warning: `config` has no `id`, so on a player's machine this game shares its saves with any other called {name}"
        ));
        say(loaded.blame("", problem.hint(format!(
            "give it an `id` that no other game has. If players have saves already, keep them with the id {name}"
        ))));
    }
    if build.target != Target::Windows
        && output.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("exe"))
    {
        let problem =
            Problem::new(format!("warning: this is for {}, and Windows cannot run it", build.target.name()));
        say(Fault::in_file(&output, None, problem.hint("add `--target windows`")));
    }
    print(format_args!("Packed {} into {}.", counted(files as u64, "file"), output.display()))?;
    print(match build.target {
        Target::Web => "Upload it to any static server. On itch.io, give it as a zip that is played in the browser.",
        _ if build.needs_sdl => "It needs SDL2 installed where it runs. To need nothing, pack with a gamehost built with `--features bundled`.",
        _ => "It has SDL2 inside, and needs nothing else installed.",
    })
    .and(Ok(0))
}
