//! An expression's value at tick after tick, for `history`, `when` and plots.

use std::ops::{ControlFlow, RangeInclusive};
use std::rc::{Rc, Weak};

use super::Session;
use super::past::{Past, Point};
use crate::base::fault::Fault;
use crate::base::problem::{Problem, Result};
use crate::game::written::{paths_in, plain_path};
use crate::game::{GameCode, ValueRef};
use crate::value::{Arg, Path, Value, check_size};

/// Reads one place in world after world.
pub struct Reading {
    pub path: Path,
    /// A table that was there, with the world that keeps its address from being used again. While it stays, it is not read.
    last: Option<(usize, Value, ValueRef)>,
}

impl Reading {
    pub fn new(path: Path) -> Self {
        Self { path, last: None }
    }

    /// The inner problem is why the path leads nowhere.
    pub fn read(&mut self, game: &GameCode, world: &ValueRef) -> Result<Value> {
        let (names, last) = (game.names(), &mut self.last);
        let mut read = |_: &[_], found: Arg<'_>| {
            let address = if let Arg::Table(table) = found { table.identity() } else { None };
            if let Some((_, value, _)) = last.as_ref().filter(|(known, ..)| Some(*known) == address) {
                return Ok(value.clone());
            }
            let value = Value::read_shown(found, "it", &names)?;
            *last = address.map(|address| (address, value.clone(), world.clone()));
            Ok(value)
        };
        game.follow(world, &self.path, &mut read).map_err(|dead_end| dead_end.problem)
    }
}

/// An expression that fails at some ticks, as `world.boss.hp` does with no boss, is nothing at those.
pub struct Expression {
    code: String,
    /// If it is only a path, which needs no script.
    plain: Option<Reading>,
    compiled: Option<(Weak<GameCode>, String, ValueRef)>,
    /// Its paths that have led nowhere so far, and why.
    unseen: Vec<(Path, Option<Problem>)>,
    /// Until it has had a value.
    failure: Option<Option<Problem>>,
}

impl Expression {
    pub fn new(code: &str) -> Self {
        let (plain, unseen) =
            (plain_path(code).map(Reading::new), paths_in(code).into_iter().map(|path| (path, None)));
        Self { code: code.to_owned(), plain, compiled: None, unseen: unseen.collect(), failure: Some(None) }
    }

    /// Fails only for what no other tick would mend: a mistake in its syntax, or the end of its budget.
    pub fn at(&mut self, point: &Point) -> Result<Value> {
        let Point { game, moment, .. } = point;
        self.unseen.retain_mut(|(path, why)| {
            let dead_end = game.follow(&moment.world, path, &mut |_, _| Ok(())).err();
            // A list that is empty now may have shown a slip in its items' field before.
            let is_unseen = dead_end.is_some();
            *why = dead_end.map(|dead_end| dead_end.problem).filter(is_slip).or(why.take());
            is_unseen
        });
        match self.evaluate(point)? {
            Ok(value) => {
                self.failure = None;
                Ok(value)
            }
            Err(problem) if problem == game.out_of_time() => Err(problem),
            Err(problem) => {
                self.failure.iter_mut().for_each(|failure| *failure = Some(problem.clone()));
                Ok(Value::Nil)
            }
        }
    }

    fn evaluate(&mut self, Point { game, moment, .. }: &Point) -> Result<Result<Value>> {
        if let Some(Ok(value)) = self.plain.as_mut().map(|plain| plain.read(game, &moment.world)) {
            return Ok(Ok(value));
        }
        let code = match game.with_indexes(moment, &self.code) {
            Ok(code) => code,
            Err(problem) => return Ok(Err(problem)),
        };
        self.compiled.take_if(|(known, text, _)| known.as_ptr() != Rc::as_ptr(game) || *text != code);
        let (.., compiled) = match &mut self.compiled {
            Some(known) => known,
            none => none.insert((Rc::downgrade(game), code.to_string(), game.script().compile(&code)?)),
        };
        Ok(game.eval_compiled(moment, compiled).map(|(value, _)| value.shown().clone()))
    }

    /// What is wrong with it, going by all the ticks so far.
    pub fn mistake(&self) -> Option<Problem> {
        self.unseen.iter().find_map(|(_, why)| why.clone()).or_else(|| self.failure.clone().flatten())
    }
}

fn is_slip(problem: &Problem) -> bool {
    problem.hint.as_ref().is_some_and(|hint| hint.starts_with("did you mean"))
}

pub fn is_true(value: &Value) -> bool {
    !matches!(value, Value::Nil | Value::Bool(false))
}

pub struct Series {
    /// It may end before the ticks that were asked for, where the game stops or fails.
    pub ticks: RangeInclusive<u64>,
    /// At the first of them.
    pub first: Value,
    /// Each tick on which it differs from the tick before. Before the history's first, it was nothing.
    pub changes: Vec<(u64, Value)>,
}

impl Session {
    fn sweep(
        &self,
        expression: &mut Expression,
        ticks: RangeInclusive<u64>,
        each: &mut dyn FnMut(u64, Value) -> Result<ControlFlow<()>>,
    ) -> Result<(), Fault> {
        self.check_seek(*ticks.start()).and_then(|()| self.check_seek(*ticks.end())).map_err(Fault::usage)?;
        let mut past = Past::default();
        for tick in ticks.clone() {
            let point = match past.point(self, tick) {
                Ok(point) => point,
                Err(fault) if tick == *ticks.start() || self.game.cancel().is_requested() => {
                    return Err(fault);
                }
                Err(_) => break,
            };
            let value = expression.at(&point).map_err(Fault::failure)?;
            if each(tick, value).map_err(Fault::usage)?.is_break() {
                return Ok(());
            }
        }
        expression.mistake().map_or(Ok(()), |problem| Err(Fault::failure(problem)))
    }

    pub fn series(&self, code: &str, ticks: RangeInclusive<u64>) -> Result<Series, Fault> {
        let (from, to) = ticks.into_inner();
        if from > to {
            let problem = Problem::new(format!("`from` is tick {from}, which is after `to`, tick {to}"));
            return Err(Fault::usage(problem.hint("give the earlier tick as `from`")));
        }
        let mut series = Series { ticks: from..=from, first: Value::Nil, changes: Vec::new() };
        let (mut last, mut size) = (Value::Nil, 0);
        let before = from - u64::from(from > *self.recorded().start());
        self.sweep(&mut Expression::new(code), before..=to, &mut |tick, value| {
            if tick == from {
                series.first = value.clone();
            }
            if tick >= from && value != last {
                size += value.size();
                check_size(size, "this history").map_err(|problem| {
                    problem.hint("ask about a smaller part, or fewer ticks with `from` and `to`")
                })?;
                series.changes.push((tick, value.clone()));
            }
            (series.ticks, last) = (from..=tick.max(from), value);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(series)
    }

    /// The first tick up to `last` on which an expression is true.
    pub fn when(&self, code: &str, last: u64) -> Result<Option<u64>, Fault> {
        let mut found = None;
        self.sweep(&mut Expression::new(code), *self.recorded().start()..=last, &mut |tick, value| {
            found = is_true(&value).then_some(tick);
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }
}
