//! The API functions that are written for Rhai, because they take a callback or any value, and `vec2`'s operators.

use std::cell::RefCell;
use std::cmp::Ordering;

use gamehost_engine::base::fault::Place;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::Phase;
use gamehost_engine::value::Arg;
use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Module, NativeCallContext};

use super::errors::{self, Known};
use super::outcome::{Outcome, context_of, raise};
use super::view::View;
use crate::api::{self, Api, ApiFunction};

/// A function written for Rhai, given exactly the arguments of its description, with `()` for those left out.
pub type Native = fn(&NativeCallContext<'_>, &ApiFunction, &[&mut Dynamic]) -> Outcome;

/// Tests as `test` declares them, while a file loads.
pub type Declared = Vec<(String, FnPtr, Place)>;

thread_local! {
    pub static DECLARED_TESTS: RefCell<Declared> = RefCell::default();
}

pub fn find(name: &str) -> Option<Native> {
    Some(match name {
        "list.fold" => fold,
        "list.appended" => appended,
        "list.removed" => removed,
        "list.sorted_by" => sorted_by,
        "rand.pick" => pick,
        "rand.shuffled" => shuffled,
        "grid.get" => grid_get,
        "grid.set" => grid_set,
        "test" => test,
        "expect.fails" => fails,
        _ => return None,
    })
}

fn read<T>(
    function: &ApiFunction,
    args: &[&mut Dynamic],
    place: usize,
    reader: impl FnOnce(Arg<'_>) -> Result<T>,
) -> Outcome<T> {
    reader(View::of(args[place]).arg())
        .map_err(|problem| raise(function.explain(function.blame(place, problem))))
}

fn cloned<T: Clone + 'static>(
    function: &ApiFunction,
    args: &[&mut Dynamic],
    place: usize,
    expected: &str,
) -> Outcome<T> {
    match args[place].read_lock::<T>() {
        Some(value) => Ok(value.clone()),
        None => read(function, args, place, |value| Err(value.mismatch(expected))),
    }
}

fn items(function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome<Array> {
    cloned(function, args, 0, "a list")
}

fn some_value(function: &ApiFunction, args: &[&mut Dynamic], place: usize) -> Outcome {
    read(
        function,
        args,
        place,
        |value| if value.is_nil() { Err(value.mismatch("a value")) } else { Ok(()) },
    )?;
    Ok(args[place].flatten_clone())
}

fn fail<T>(function: &ApiFunction, message: impl Into<String>, hint: &str) -> Outcome<T> {
    Err(raise(function.explain(Problem::new(message).hint(hint))))
}

fn fold(call: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let (items, combine) = (items(function, args)?, cloned::<FnPtr>(function, args, 2, "a function")?);
    items
        .into_iter()
        .try_fold(args[1].flatten_clone(), |total, item| combine.call_raw(call, None, [total, item]))
}

fn appended(_: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let mut items = items(function, args)?;
    items.push(some_value(function, args, 1)?);
    Ok(items.into())
}

fn removed(_: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let mut items = items(function, args)?;
    _ = items
        .remove(read(function, args, 1, |index| index.integer_between(0, items.len() as i64 - 1))? as usize);
    Ok(items.into())
}

fn sorted_by(call: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let (items, key_of) = (items(function, args)?, cloned::<FnPtr>(function, args, 1, "a function")?);
    let keyed = items.into_iter().map(|item| Ok((key_of.call_raw(call, None, [item.clone()])?, item)));
    let mut keyed = keyed.collect::<Outcome<Vec<_>>>()?;
    let compare = |a: &Dynamic, b: &Dynamic| match (View::of(a).arg(), View::of(b).arg()) {
        (Arg::Text(a), Arg::Text(b)) => Some(a.cmp(b)),
        (a, b) => a.any_number().ok()?.partial_cmp(&b.any_number().ok()?),
    };
    if keyed.iter().any(|(key, _)| compare(key, &keyed[0].0).is_none()) {
        return fail(
            function,
            "the keys must be all numbers or all strings",
            "return what to sort by, such as `item.score`",
        );
    }
    keyed.sort_by(|(a, _), (b, _)| compare(a, b).unwrap_or(Ordering::Equal));
    Ok(Dynamic::from_array(keyed.into_iter().map(|(_, item)| item).collect()))
}

fn pick(call: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let Ok(items) = args[0].as_array_ref() else { return items(function, args).map(Into::into) };
    if items.is_empty() {
        return fail(function, "the list is empty", "check its length first");
    }
    let context = context_of(call)?;
    let mut context = context.borrow_mut();
    function.check_phase(context.phase).map_err(raise)?;
    Ok(items[context.sim.random.index(items.len())].clone())
}

fn shuffled(call: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let mut items = items(function, args)?;
    let context = context_of(call)?;
    let mut context = context.borrow_mut();
    function.check_phase(context.phase).map_err(raise)?;
    context.sim.random.shuffle(&mut items);
    Ok(items.into())
}

/// The place in `cells` of the cell that the arguments name, and its coordinates.
fn cell_index(function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome<(Option<usize>, i64, i64)> {
    let has_cells = args[0].as_map_ref().is_ok_and(|grid| grid.get("cells").is_some_and(Dynamic::is_array));
    let size = |grid: Arg<'_>| {
        grid.numbers(["width", "height"]).ok().filter(|_| has_cells).ok_or_else(|| grid.mismatch("a grid"))
    };
    let [width, height] = read(function, args, 0, size)?;
    let (x, y) = (read(function, args, 1, |x| x.integer())?, read(function, args, 2, |y| y.integer())?);
    let is_inside = (0.0..width).contains(&(x as f64)) && (0.0..height).contains(&(y as f64));
    Ok((is_inside.then_some((y as f64 * width + x as f64) as usize), x, y))
}

fn grid_get(_: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let (index, ..) = cell_index(function, args)?;
    let cell = || args[0].as_map_ref().ok()?.get("cells")?.as_array_ref().ok()?.get(index?).cloned();
    Ok(cell().unwrap_or_default())
}

fn grid_set(_: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let mut copies: Vec<_> = args.iter().map(|arg| arg.flatten_clone()).collect();
    set_cell(function, &mut copies.iter_mut().collect::<Vec<_>>())?;
    Ok(copies.swap_remove(0))
}

/// `grid.set`, on the grid itself.
pub fn set_cell(function: &ApiFunction, args: &mut [&mut Dynamic]) -> Outcome<()> {
    let ((index, x, y), value) = (cell_index(function, args)?, some_value(function, args, 3)?);
    let set = || {
        args[0]
            .as_map_mut()
            .ok()?
            .get_mut("cells")?
            .as_array_mut()
            .ok()?
            .get_mut(index?)
            .map(|cell| *cell = value)
    };
    match set() {
        Some(()) => Ok(()),
        None => fail(
            function,
            format!("the cell {x}, {y} is outside the grid"),
            "cells count from 0; ask `grid.inside` first",
        ),
    }
}

fn test(call: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let name = read(function, args, 0, |name| name.text().map(str::to_owned))?;
    let body = cloned(function, args, 1, "a function")?;
    if context_of(call)?.borrow().phase != Phase::Load {
        return fail(
            function,
            "a test cannot be declared inside another",
            "move it to the top level of the file",
        );
    }
    let place = Place::new(
        call.call_source().unwrap_or_default(),
        call.call_position().line().map(|line| line as u32),
    );
    DECLARED_TESTS.with_borrow_mut(|tests| tests.push((name, body, place)));
    Ok(Dynamic::UNIT)
}

fn fails(call: &NativeCallContext<'_>, function: &ApiFunction, args: &[&mut Dynamic]) -> Outcome {
    let failure = match cloned::<FnPtr>(function, args, 0, "a function")?.call_raw(call, None, []) {
        Ok(_) => None,
        Err(error) if error.is_system_exception() => return Err(error),
        Err(error) => Some(
            errors::problem(
                error.unwrap_inner(),
                &Known { api: &Api::built_in(), names: Vec::new(), fields: Vec::new() },
            )
            .to_string(),
        ),
    };
    api::check_failure(function, failure.as_deref(), View::of(args[1]).arg()).map_err(raise)?;
    Ok(failure.unwrap_or_default().into())
}

pub fn add_vec2(module: &mut Module) {
    let named = FuncRegistration::new;
    module.set_getter_fn("x", |point: &mut Vec2| Ok(f64::from(point.x)));
    module.set_getter_fn("y", |point: &mut Vec2| Ok(f64::from(point.y)));
    named("+").set_into_module(module, |a: Vec2, b: Vec2| a + b);
    named("-").set_into_module(module, |a: Vec2, b: Vec2| a - b);
    named("-").set_into_module(module, |a: Vec2| -a);
    named("==").set_into_module(module, |a: Vec2, b: Vec2| a == b);
    named("!=").set_into_module(module, |a: Vec2, b: Vec2| a != b);
    named("*").set_into_module(module, |a: Vec2, by: f64| a * by as f32);
    named("*").set_into_module(module, |a: Vec2, by: i64| a * by as f32);
    named("*").set_into_module(module, |by: f64, a: Vec2| a * by as f32);
    named("*").set_into_module(module, |by: i64, a: Vec2| a * by as f32);
    named("/").set_into_module(module, |a: Vec2, by: f64| a / by as f32);
    named("/").set_into_module(module, |a: Vec2, by: i64| a / by as f32);
    named("*").set_into_module(module, |a: Vec2, b: Vec2| vec2(a.x * b.x, a.y * b.y));
    named("/").set_into_module(module, |a: Vec2, b: Vec2| vec2(a.x / b.x, a.y / b.y));
    named("/").set_into_module(module, |a: f64, b: Vec2| vec2(a as f32 / b.x, a as f32 / b.y));
    named("/").set_into_module(module, |a: i64, b: Vec2| vec2(a as f32 / b.x, a as f32 / b.y));
    for name in ["to_string", "to_debug"] {
        named(name).set_into_module(module, |point: &mut Vec2| Arg::Vec2(*point).describe());
    }
}
