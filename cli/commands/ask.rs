//! `why`, `history`, `when` and `pick`.

use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_host::capture::write_png;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::findings::Found;
use gamehost_host::log::Log;
use gamehost_host::overlay::plot;
use gamehost_host::run::{Answer, Question, RunOptions};

use super::Status;
use super::subject::Subject;
use crate::args::PastFlags;

/// For a game, unless `--ticks` or the question says. A minute, at the usual rate.
const TICKS: u64 = 3600;

/// Stdout is for the answer.
struct WithoutPrints;

impl Log for WithoutPrints {
    fn print(&self, _: &dyn Display) -> Result<(), Fault> {
        Ok(())
    }

    fn say(&self, line: &dyn Display) {
        say(line);
    }
}

/// `last` is the last tick that the question is about, if it says.
pub fn ask(
    flags: &PastFlags,
    question: Question,
    last: Option<u64>,
    plot: Option<&Path>,
    cancel: &Cancel,
) -> Status {
    let subject = Subject::find(&flags.program, flags.game.as_deref(), cancel)?;
    let options = RunOptions { seed: flags.seed, input: flags.input.clone(), ..RunOptions::default() };
    let mut run = subject.start(options, Rc::new(WithoutPrints));
    let Some(first) = run.session.as_ref().map(|session| session.first_tick()) else {
        return Ok(run.finish());
    };
    plot.iter().try_for_each(|path| run.check_output(path)).map_err(Fault::usage)?;
    let replay_end = run.options.replay.as_ref().map(|replay| replay.end);
    let end = flags.ticks.map(|ticks| first.saturating_add(ticks)).or(replay_end);
    if let Some((last, end)) = last.zip(end).filter(|(last, end)| last > end) {
        let problem = Problem::new(format!("tick {last} is past the end, which is tick {end}"));
        return Err(Fault::usage(problem.hint("ask about an earlier tick")));
    }
    run.hurry_to(last.or(end).unwrap_or(first + TICKS))?;
    let title =
        if let Question::History { expression, .. } = &question { expression.clone() } else { String::new() };
    let Answer::Found(finding) = run.perform(question.into())? else { return Ok(0) };
    if let (Found::History(series), Some(path)) = (&finding.found, plot) {
        plot::picture(series, &title)
            .and_then(|picture| write_png(&Desktop, path, &picture))
            .map_err(Fault::usage)?;
    }
    print(if flags.json { finding.json()?.to_string() } else { finding.text() }).and(Ok(0))
}
