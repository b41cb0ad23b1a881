//! Script tests: running a test file, and the games that its tests play.

mod harness;
mod snapshot;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use harness::{Harness, LoadOptions};

use crate::context::Phase;
use crate::fault::Fault;
use crate::game::{HiddenState, Loader, Location, Recipe, Script, Setting};
use crate::problem::Problem;

#[derive(Clone)]
pub struct TestOptions {
    pub loader: Loader,
    pub timeout_ms: u64,
    /// Run only tests whose name or path holds this.
    pub filter: Option<String>,
    /// Write snapshots that are missing or differ.
    pub update: bool,
    /// Of the games that tests load.
    pub hidden_state: HiddenState,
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
    let load = || -> Result<(Setting, Box<dyn Script>), Fault> {
        let recipe =
            Recipe { timeout_ms: options.timeout_ms, ..Recipe::new(Location::find(path)?, options.loader) };
        let setting = recipe.setting(recipe.assets());
        let harness = Harness::new(path, options.clone(), setting.watchdog.clone());
        setting.context.borrow_mut().harness = Some(Box::new(harness));
        (options.loader)(&setting).map(|script| (setting, script))
    };
    let names = load().and_then(|(setting, script)| match script.tests() {
        tests if tests.is_empty() => {
            let problem = Problem::new("this file has no tests").hint("add one with `test(name, function)`");
            Err(setting.fault(None, problem))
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
            return vec![TestResult { failure: Some(fault), ..blank("loading the file".to_owned()) }];
        }
    };
    let is_wanted = |name: &str| {
        options
            .filter
            .as_deref()
            .is_none_or(|filter| name.contains(filter) || path.to_string_lossy().contains(filter))
    };
    let run = |(place, name): (usize, String)| {
        let started = Instant::now();
        let mut result = blank(name);
        // Each test gets a fresh VM, so that none can see what another left in a top-level variable.
        result.failure =
            load().and_then(|(setting, script)| run_test(&setting, &*script, place, &mut result)).err();
        TestResult { time: started.elapsed(), ..result }
    };
    let wanted = names.into_iter().enumerate().filter(|(_, name)| is_wanted(name));
    wanted.take_while(|_| !crate::interrupt::is_requested()).map(run).collect()
}

fn run_test(
    setting: &Setting,
    script: &dyn Script,
    place: usize,
    result: &mut TestResult,
) -> Result<(), Fault> {
    let gone =
        || setting.fault(None, Problem::new("the file changed while its tests ran").hint("run them again"));
    let test = script.tests().into_iter().nth(place).ok_or_else(gone)?;
    setting.context.borrow_mut().phase = Phase::Update;
    let outcome = {
        let _timing = setting.watchdog.time();
        script.call(&test, &[])
    };
    let mut context = setting.context.borrow_mut();
    result.output =
        context.take_outbox().iter().filter_map(|effect| effect.text().map(str::to_owned)).collect();
    if let Some(harness) = context.harness.take() {
        result.game_files = harness.game_files();
        result.updated = harness.updated;
    }
    outcome.map(drop)
}
