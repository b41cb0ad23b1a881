//! `gamehost playtest`.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{HiddenState, LoadOptions};
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::playtest::{self, Finding, Plan};
use gamehost_host::replay_files;
use gamehost_host::shell::shell_word;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, counted, load_options, on_all_cores};
use crate::args::PlaytestFlags;

const EVENTS_LISTED: usize = 20;

pub fn playtest(flags: &PlaytestFlags, cancel: &Cancel) -> Status {
    let plan = Plan { runs: flags.runs, ticks: flags.ticks, seed: flags.seed };
    let (next_run, first_failure, load_failure) =
        (AtomicU64::new(0), AtomicU64::new(u64::MAX), OnceLock::new());
    // It hides itself when stderr is not a terminal.
    let progress = ProgressBar::new(plan.runs);
    progress.set_style(
        ProgressStyle::with_template("{bar:40} {pos}/{len} runs, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let hidden_state = HiddenState::default();
    let search = || {
        load_options(&flags.game, cancel).and_then(|load_options| {
            let load_options = LoadOptions { hidden_state: Some(hidden_state.clone()), ..load_options };
            playtest::search(&load_options, &plan, &next_run, &first_failure, &|| progress.inc(1))
        })
    };
    on_all_cores(|| search().unwrap_or_else(|fault| _ = load_failure.set(fault)), || ());
    progress.finish_and_clear();
    hidden_state.take_warnings().iter().for_each(say);

    match (load_failure.into_inner(), first_failure.into_inner()) {
        (Some(fault), _) => Err(fault),
        _ if let Err(cancelled) = cancel.check() => Err(cancelled),
        (None, u64::MAX) => print(format_args!(
            "Found nothing in {} of {}.",
            counted(plan.runs, "run"),
            counted(plan.ticks, "step")
        ))
        .and(Ok(0)),
        (None, run) => report(&playtest::explain(&load_options(&flags.game, cancel)?, &plan, run)?, flags),
    }
}

fn report(
    Finding { fault, run, events_before_shrinking, replay }: &Finding,
    flags: &PlaytestFlags,
) -> Status {
    say(fault);
    replay_files::write(&Desktop, &flags.out, replay).map_err(Fault::usage)?;
    let events = counted(replay.events.len() as u64, "event");
    print(format_args!(
        "Found in run {run}, and shrunk from {events_before_shrinking} to {events} in {}:",
        counted(replay.end, "step")
    ))?;
    for (tick, event) in replay.events.iter().take(EVENTS_LISTED) {
        print(format_args!("  {tick} {event}"))?;
    }
    if replay.events.len() > EVENTS_LISTED {
        print("  ...")?;
    }
    print(format_args!("To see it happen: gamehost replay {}", shell_word(&flags.out))).and(Ok(1))
}
