//! `math.randomseed`, and the clock that Lua programs give it.
//!
//! `math.randomseed(os.time())` asks for a game that differs each time. Our clock starts at 0 in every run, and the
//! run's own seed differs already, so a seed that comes from the clock leaves the stream as it is.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::base::problem::Result;
use gamehost_engine::game::Runtime;
use gamehost_engine::game::context::Phase;
use gamehost_engine::sim::random::Random;
use gamehost_engine::value::whole;
use mlua::{Lua, Table, Value};

use super::helper::helper;
use super::{LIBRARY_CHUNK, slots};
use crate::api::Api;

/// How the running handler has last read the clock.
#[derive(Default)]
pub struct Readings {
    line: Option<usize>,
    whole_seconds: Option<f64>,
}

/// Adds `os_clock`, `os_time` and `randomseed` to `host`. The readings must be cleared before each handler.
pub fn add_to(lua: &Lua, host: &Table, runtime: &Rc<Runtime>) -> mlua::Result<Rc<RefCell<Readings>>> {
    let readings = Rc::new(RefCell::new(Readings::default()));
    for (name, is_whole) in [("os_clock", false), ("os_time", true)] {
        let (context, readings) = (runtime.context.clone(), readings.clone());
        let read = move |lua: &Lua, ()| {
            let (seconds, mut readings) = (context.borrow().sim.clock.seconds(), readings.borrow_mut());
            let seconds = if is_whole { seconds.floor() } else { seconds };
            readings.line = calling_line(lua);
            if is_whole || seconds == 0.0 {
                readings.whole_seconds = Some(seconds);
            }
            Ok(seconds)
        };
        host.raw_set(name, lua.create_function(read)?)?;
    }
    let (runtime, known) = (runtime.clone(), readings.clone());
    // The compiler passes `true` after a seed that is written as a number.
    let randomseed = move |lua: &Lua, (seed, mark): (Value, Value)| {
        let Some(seed) = read_seed(lua, seed)? else { return Ok(()) };
        let Readings { line, whole_seconds } = *known.borrow();
        let is_from_clock = line.is_some_and(|line| Some(line) == calling_line(lua))
            || whole_seconds == Some(seed)
            || (seed == 0.0 && names_the_time(&runtime));
        if is_from_clock && mark != Value::Boolean(true) { Ok(()) } else { start_stream(&runtime, seed) }
    };
    host.raw_set("randomseed", helper(lua, randomseed)?)?;
    Ok(readings)
}

fn read_seed(lua: &Lua, seed: Value) -> Result<Option<f64>> {
    match lua.coerce_number(seed.clone()) {
        Ok(None) if !seed.is_nil() => slots::inspect(lua, &seed, |seed| Err(seed.mismatch("a number")))
            .map_err(|problem| problem.within("`math.randomseed`").hint("give it a whole number")),
        number => Ok(number.ok().flatten()),
    }
}

fn start_stream(runtime: &Runtime, seed: f64) -> Result<()> {
    let seed =
        whole(seed).map_or(gamehost_engine::base::math::with_one_nan(seed).to_bits(), |seed| seed as u64);
    let mut context = runtime.context.borrow_mut();
    if context.phase == Phase::Load {
        context.loaded.first_seed = Some(seed);
        return Ok(());
    }
    Api::built_in().function("rand.seed").check_phase(context.phase)?;
    *context.sim.random = Random::new(seed);
    Ok(())
}

/// Such a game may have kept the time from its start, which is 0, to seed with later.
fn names_the_time(Runtime { assets, language, .. }: &Runtime) -> bool {
    let mut scripts = assets.hashes().into_iter().filter(|(file, _)| language.has_file(file));
    scripts.any(|(file, _)| assets.text(&file).is_ok_and(|text| text.contains("os.time")))
}

fn calling_line(lua: &Lua) -> Option<usize> {
    let games_line = |call: &mlua::debug::Debug<'_>| {
        call.current_line().filter(|_| call.source().source.as_deref() != Some(LIBRARY_CHUNK))
    };
    (1..4).find_map(|level| lua.inspect_stack(level, games_line)?)
}
