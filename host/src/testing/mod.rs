//! Script tests: running a test file, and the games that its tests play.

mod harness;
mod snapshot;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use gamehost_engine::base::budget::TimeLimit;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::Phase;
use gamehost_engine::game::{Languages, LoadOptions, Runtime, Script, Warnings};
use harness::TestGames;

use crate::system::System;

#[derive(Clone)]
pub struct TestOptions {
    pub system: &'static dyn System,
    pub languages: Languages,
    pub loader: fn(&Runtime) -> Result<Box<dyn Script>, Fault>,
    pub time_limit: TimeLimit,
    /// Run only tests whose name or path holds this.
    pub filter: Option<String>,
    /// Write snapshots that are missing or differ.
    pub update: bool,
    /// Loaded in place of whatever a test asks for.
    pub game: Option<PathBuf>,
    /// Of the games that tests load.
    pub warnings: Warnings,
}

impl TestOptions {
    fn load_options(&self, path: &Path) -> Result<LoadOptions, Fault> {
        let location = self.system.find_game(path, self.languages)?;
        Ok(LoadOptions::new(location, Rc::new(self.loader), self.time_limit.clone()))
    }
}

/// A test file in a fresh VM.
struct Loaded {
    runtime: Runtime,
    script: Box<dyn Script>,
    games: Rc<RefCell<TestGames>>,
}

pub struct TestResult {
    pub name: String,
    pub failure: Option<Fault>,
    /// What the test and its games printed.
    pub output: Vec<String>,
    pub updated: Vec<PathBuf>,
    /// The files of the games that it played.
    pub game_files: Vec<PathBuf>,
    pub time: Duration,
}

/// Runs each test of a file. A file that does not load, or has no tests, counts as one failed test.
pub fn run_file(path: &Path, options: &TestOptions) -> Vec<TestResult> {
    let mut results = Vec::new();
    run_each(path, options, &mut |result| results.push(result));
    results
}

/// As `run_file`, giving each result to `report` as its test ends.
pub fn run_each(path: &Path, options: &TestOptions, report: &mut dyn FnMut(TestResult)) {
    let load = || -> Result<Loaded, Fault> {
        let load_options = options.load_options(path)?;
        let runtime = load_options.runtime(load_options.assets());
        let games = Rc::new(RefCell::new(TestGames::new(path, options.clone(), &runtime)));
        runtime.context.borrow_mut().harness = Some(games.clone());
        (options.loader)(&runtime).map(|script| Loaded { runtime, script, games })
    };
    let names = load().and_then(|Loaded { runtime, script, .. }| match script.tests() {
        tests if tests.is_empty() => {
            let problem = Problem::new("this file has no tests").hint("add one with `test(name, function)`");
            Err(runtime.fault(None, problem))
        }
        tests => Ok(tests.into_iter().map(|test| test.name).collect::<Vec<_>>()),
    });
    let blank = |name: String| TestResult {
        name,
        failure: None,
        output: Vec::new(),
        updated: Vec::new(),
        game_files: Vec::new(),
        time: Duration::ZERO,
    };
    let names = match names {
        Ok(names) => names,
        Err(fault) => {
            return report(TestResult { failure: Some(fault), ..blank("loading the file".to_owned()) });
        }
    };
    let is_wanted = |name: &str| {
        options
            .filter
            .as_deref()
            .is_none_or(|filter| name.contains(filter) || path.to_string_lossy().contains(filter))
    };
    let run = |(place, name): (usize, String)| {
        let started = options.system.seconds();
        let mut result = blank(name);
        // Each test gets a fresh VM, so that none can see what another left in a top-level variable.
        result.failure = load().and_then(|loaded| run_test(loaded, place, &mut result)).err();
        TestResult { time: Duration::from_secs_f64(options.system.seconds() - started), ..result }
    };
    let wanted = names.into_iter().enumerate().filter(|(_, name)| is_wanted(name));
    wanted.take_while(|_| !options.time_limit.cancel.is_requested()).map(run).for_each(report);
}

fn run_test(
    Loaded { runtime, script, games }: Loaded,
    place: usize,
    result: &mut TestResult,
) -> Result<(), Fault> {
    let gone =
        || runtime.fault(None, Problem::new("the file changed while its tests ran").hint("run them again"));
    let test = script.tests().into_iter().nth(place).ok_or_else(gone)?;
    runtime.context.borrow_mut().phase = Phase::Update;
    let outcome = {
        let _timing = runtime.budget.time();
        script.call(&test, &[])
    };
    let mut context = runtime.context.borrow_mut();
    result.output =
        context.take_outbox().iter().filter_map(|effect| effect.text().map(str::to_owned)).collect();
    context.harness = None;
    result.game_files = games.borrow().game_files();
    result.updated = games.borrow().updated.clone();
    outcome.map(drop)
}
