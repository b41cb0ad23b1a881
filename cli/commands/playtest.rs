//! `gamehost playtest`.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{Coverage, LoadOptions, Warnings};
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::machines::Network;
use gamehost_host::playtest::{self, Finding, Plan};
use gamehost_host::replay_files;
use gamehost_host::shell::shell_word;
use gamehost_host::system::System;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, counted, load_options, on_all_cores};
use crate::args::PlaytestFlags;

const EVENTS_LISTED: usize = 20;

pub fn playtest(flags: &PlaytestFlags, cancel: &Cancel) -> Status {
    let game = match (&flags.game, &flags.from) {
        (Some(game), _) => game.clone(),
        (None, Some(recording)) => Some(replay_files::read(&Desktop, recording)?.game)
            .filter(|game| game.exists())
            .unwrap_or(".".into()),
        (None, None) => ".".into(),
    };
    let from = flags.from.as_deref().map(|path| (&Desktop as &dyn System, path));
    let network = flags.machines.round_trip().map(|lag| Network {
        players: flags.machines.players,
        lag: lag.as_secs_f64(),
        languages: LANGUAGES,
    });
    let plan = Plan { network, from, runs: flags.runs, ticks: flags.ticks, seed: flags.seed };
    let (next_run, first_failure, load_failure) =
        (AtomicU64::new(0), AtomicU64::new(u64::MAX), OnceLock::new());
    // It hides itself when stderr is not a terminal.
    let progress = ProgressBar::new(plan.runs);
    progress.set_style(
        ProgressStyle::with_template("{bar:40} {pos}/{len} runs, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let (warnings, coverage) = (Warnings::default(), Coverage::default());
    let search = || {
        load_options(&game, cancel).and_then(|load_options| {
            let load_options = LoadOptions {
                warnings: Some(warnings.clone()),
                coverage: Some(coverage.clone()),
                ..load_options
            };
            playtest::search(&load_options, &plan, &next_run, &first_failure, &|| progress.inc(1))
        })
    };
    on_all_cores(|| search().unwrap_or_else(|fault| _ = load_failure.set(fault)), || ());
    progress.finish_and_clear();
    warnings.take().iter().for_each(say);

    if let Some(fault) = load_failure.into_inner() {
        return Err(fault);
    }
    cancel.check()?;
    list_unreached(&coverage, &load_options(&game, cancel)?)?;
    match first_failure.into_inner() {
        u64::MAX => print(format_args!(
            "Found nothing in {} of {}.",
            counted(plan.runs, "run"),
            counted(plan.ticks, "step")
        ))
        .and(Ok(0)),
        run => report(&playtest::explain(&load_options(&game, cancel)?, &plan, run)?, flags),
    }
}

/// A playtest says nothing of the code that it did not reach.
fn list_unreached(coverage: &Coverage, options: &LoadOptions) -> Result<(), Fault> {
    let (unreached, assets) = (coverage.never_ran(), options.assets());
    if !unreached.is_empty() {
        print(format_args!("{} never ran:", counted(unreached.len() as u64, "function")))?;
    }
    unreached
        .iter()
        .try_for_each(|(place, name)| print(format!("  {} {name}", assets.show_place(place)).trim_end()))
}

fn report(
    Finding { fault, run, events_before_shrinking, replay, needs_machines }: &Finding,
    flags: &PlaytestFlags,
) -> Status {
    say(fault);
    replay_files::write(&Desktop, &flags.out, replay).map_err(Fault::usage)?;
    let events = counted(replay.events.len() as u64, "event");
    print(format_args!(
        "Found in run {run}, and shrunk from {events_before_shrinking} to {events} in {}:",
        counted(replay.end - replay.origin.tick(), "step")
    ))?;
    for (tick, event) in replay.events.iter().take(EVENTS_LISTED) {
        print(format_args!("  {tick} {event}"))?;
    }
    if replay.events.len() > EVENTS_LISTED {
        print("  ...")?;
    }
    let invitation = match needs_machines {
        true => {
            "It goes wrong only on several machines, so run this playtest again to try a fix. To watch the play"
        }
        false => "To see it happen",
    };
    print(format_args!("{invitation}: gamehost replay {}", shell_word(&flags.out))).and(Ok(1))
}
