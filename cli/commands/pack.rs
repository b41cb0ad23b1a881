//! `gamehost pack`.

use std::path::PathBuf;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::GameCode;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::pack::OnDisk;
use gamehost_host::desktop::pack::runtimes::Target;
use gamehost_host::desktop::pack::seal::Seal;
use gamehost_host::desktop::pack::targets::Order;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::pack::check::{check, refusals};
use gamehost_host::pack::choose::Choice;
use gamehost_host::pack::contents::Contents;
use gamehost_host::pack::listing::listing;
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
    let (game, _) = GameCode::load(&load_options, load_options.assets())?;
    let target = flags.target.map(|target| match target {
        args::Target::Web => Target::Web,
        args::Target::Windows => Target::Windows,
        args::Target::Linux => Target::Linux,
        args::Target::Macos => Target::MacOs,
    });
    let runtime = &runtime(flags, target).map_err(Fault::usage)?;
    let stopped = |problem| cancel.check().err().unwrap_or(Fault::usage(problem));
    let on_disk = OnDisk::new(folder_of(&load_options.location.path()));
    let choice = Choice::of(&game, &on_disk).map_err(stopped)?;
    let refusals = refusals(&Desktop, &game, &choice);
    choice.missing.warnings.iter().chain(&refusals).for_each(say);
    if !refusals.is_empty() {
        return Err(Fault::failure(Problem::new("Nothing was packed.")));
    }
    let (contents, folder) = (Contents::new(&game, &on_disk, &choice), &on_disk.folder);
    let order = Order { contents, folder, game: &game, target, runtime, output: &flags.output, cancel };
    let draft = order.draft().map_err(stopped)?;
    check(&Desktop, draft.open().map_err(stopped)?, &game, &on_disk, &choice)?;
    let (output, build, store_warning) = (draft.output.clone(), draft.build, draft.store_warning());
    let seal = draft.finish(cancel).map_err(stopped)?;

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
    let not_sealed = match seal {
        Some(Seal::By(tool)) => {
            print(format_args!(
                "It is sealed by `{tool}`. Players allow it once, under Privacy & Security in System Settings."
            ))?;
            None
        }
        Some(Seal::Missing(warning)) => Some(warning),
        None => None,
    };
    for warning in [not_for_windows, store_warning, not_sealed].into_iter().flatten() {
        say(Fault::in_file(&output, None, warning));
    }
    Ok(0)
}
