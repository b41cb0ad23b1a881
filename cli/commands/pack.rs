//! `gamehost pack`.

use std::path::PathBuf;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::{Problem, Result, quoted};
use gamehost_engine::game::{GameCode, Location};
use gamehost_host::desktop::pack::Contents;
use gamehost_host::desktop::pack::check::check;
use gamehost_host::desktop::pack::choose::Choice;
use gamehost_host::desktop::pack::listing::listing;
use gamehost_host::desktop::pack::runtimes::Target;
use gamehost_host::desktop::pack::targets::Order;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::system::{folder_of, reason};

use super::new::new_id;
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

/// For a game that saves at `place`, and has no `id`.
fn needs_id(game: &GameCode, place: &Place) -> Fault {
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
        line(&new_id(name)),
        line(name)
    );
    game.assets().fault(place, problem.hint(hint))
}

/// Says all that is wrong with `choice`, and whether any of it stops the pack.
fn is_refused(game: &GameCode, choice: &Choice) -> bool {
    let no_id = choice.saves_at.as_ref().filter(|_| !game.config.has_id).map(|place| needs_id(game, place));
    let errors: Vec<_> = choice.missing.errors.iter().chain(&no_id).collect();
    choice.missing.warnings.iter().chain(errors.iter().copied()).for_each(say);
    !errors.is_empty()
}

pub fn pack(flags: &PackFlags, cancel: &Cancel) -> Status {
    let load_options = load_options(&flags.game, cancel)?;
    let (game, _) = GameCode::load(&load_options, load_options.assets())?;
    let target = flags.target.map(|target| match target {
        args::Target::Web => Target::Web,
        args::Target::Windows => Target::Windows,
        args::Target::Linux => Target::Linux,
        args::Target::Macos => Target::MacOs,
    });
    let runtime = &runtime(flags, target).map_err(Fault::usage)?;
    let stopped = |problem| cancel.check().err().unwrap_or(Fault::usage(problem));
    let choice = Choice::of(&game).map_err(stopped)?;
    if is_refused(&game, &choice) {
        return Err(Fault::failure(Problem::new("Nothing was packed.")));
    }
    let Location { main, name, .. } = &load_options.location;
    let (path, files) = (load_options.location.path(), choice.files.keys().map(String::as_str).collect());
    let contents = Contents { folder: folder_of(&path), files, main, name };
    let order = Order { contents, game: &game, target, runtime, output: &flags.output, cancel };
    let draft = order.draft().map_err(stopped)?;
    check(draft.open().map_err(stopped)?, &game, &choice)?;
    let (output, build, store_warning) = (draft.output.clone(), draft.build, draft.store_warning());
    draft.finish().map_err(stopped)?;

    print(listing(&choice))?;
    print(format_args!("Packed {} into {}.", counted(choice.files.len() as u64, "file"), output.display()))?;
    let is_exe = output.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("exe"));
    let not_for_windows = (is_exe && build.target != Target::Windows).then(|| {
        Problem::new(format!("warning: this is for {}, and Windows cannot run it", build.target.name()))
            .hint("add `--target windows`")
    });
    print(match build.target {
        Target::Web if store_warning.is_some() => "Upload it to any static server.",
        Target::Web => {
            "Upload it to any static server. On itch.io, give it as a zip that is played in the browser."
        }
        _ if build.needs_sdl => {
            "It needs SDL2 installed where it runs. To need nothing, pack with a gamehost built with `--features bundled`."
        }
        _ => "It has SDL2 inside, and needs nothing else installed.",
    })?;
    for warning in not_for_windows.into_iter().chain(store_warning) {
        say(Fault::in_file(&output, None, warning));
    }
    Ok(0)
}
