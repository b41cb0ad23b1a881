//! Replacements for Rhai's built-ins that could hang or panic, or allocate without bound within one operation.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gamehost_engine::base::limits::{self, SCRIPT_MEMORY};
use gamehost_engine::base::problem::Problem;
use rhai::{Array, Blob, Dynamic, FnPtr, FuncRegistration, ImmutableString, Module, NativeCallContext};

use super::convert;
use super::outcome::{Outcome, raise};
use super::view::View;

/// Rhai panics on some data races that it fails to detect. That must end the handler, and not the game.
pub fn contained<T>(run: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
        Err(raise(
            Problem::new("Rhai itself failed while running this code")
                .hint("look for a closure that uses a variable while a method runs on that variable"),
        ))
    })
}

/// Refuses `count` things of `bytes` each if they would not fit in a script's memory.
fn check_room(count: i64, bytes: usize) -> Outcome<usize> {
    let count = usize::try_from(count.max(0)).unwrap_or(usize::MAX);
    if count.saturating_mul(bytes) > SCRIPT_MEMORY {
        Err(raise(limits::out_of_script_memory()))
    } else {
        Ok(count)
    }
}

fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> Outcome<()> {
    let widest = padding.chars().map(char::len_utf8).max().unwrap_or(0);
    let missing = check_room(length, widest)?.saturating_sub(text.chars().count());
    let (times, extra) =
        (missing.checked_div(padding.chars().count()), missing.checked_rem(padding.chars().count()));
    let tail: String = padding.chars().take(extra.unwrap_or(0)).collect();
    *text = format!("{text}{}{tail}", padding.repeat(times.unwrap_or(0))).into();
    Ok(())
}

fn replace(text: &mut ImmutableString, find: &str, substitute: &str) -> Outcome<()> {
    check_room(text.matches(find).count() as i64, substitute.len())?;
    if !text.is_empty() {
        *text = text.replace(find, substitute).into();
    }
    Ok(())
}

fn blob(length: i64, byte: i64) -> Outcome<Blob> {
    Ok(vec![byte as u8; check_room(length, 1)?])
}

/// What a short string costs as an item of a list.
const PIECE_BYTES: usize = 64;

fn pieces<'a>(parts: impl Iterator<Item = &'a str> + Clone) -> Outcome<Array> {
    check_room(parts.clone().take(SCRIPT_MEMORY / PIECE_BYTES + 1).count() as i64, PIECE_BYTES)?;
    Ok(parts.map(Into::into).collect())
}

fn split(text: &str, at: &str, most: i64, from_end: bool) -> Outcome<Array> {
    let most = usize::try_from(most.max(1)).unwrap_or(usize::MAX);
    if from_end { pieces(text.rsplitn(most, at)) } else { pieces(text.splitn(most, at)) }
}

/// Each of these makes a list many times the size of its argument.
fn add_splitting(module: &mut Module) {
    let named = FuncRegistration::new;
    for (name, from_end) in [("split", false), ("split_rev", true)] {
        named(name)
            .set_into_module(module, move |text: &str, at: &str, most: i64| split(text, at, most, from_end));
        named(name).set_into_module(module, move |text: &str, at: &str| split(text, at, i64::MAX, from_end));
        named(name).set_into_module(module, move |text: &str, at: char, most: i64| {
            split(text, &at.to_string(), most, from_end)
        });
        named(name).set_into_module(module, move |text: &str, at: char| {
            split(text, &at.to_string(), i64::MAX, from_end)
        });
    }
    named("split").set_into_module(module, |text: &str| pieces(text.split_whitespace()));
    named("to_chars").set_into_module(module, |text: &str| -> Outcome<Array> {
        check_room(text.len() as i64, size_of::<Dynamic>())?;
        Ok(text.chars().map(Into::into).collect())
    });
    named("to_array").set_into_module(module, |bytes: &mut Blob| -> Outcome<Array> {
        check_room(bytes.len() as i64, size_of::<Dynamic>())?;
        Ok(bytes.iter().map(|byte| i64::from(*byte).into()).collect())
    });
}

/// Rhai's sort panics on a comparison that contradicts itself, hides the comparison's errors, and takes every
/// float result for a tie. A plain merge sort has none of those faults.
fn sorted(call: &NativeCallContext<'_>, items: &[Dynamic], compare: &FnPtr) -> Outcome<Array> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (front, back) = items.split_at(items.len() / 2);
    let mut back = sorted(call, back, compare)?.into_iter().peekable();
    let mut merged = Array::with_capacity(items.len());
    for item in sorted(call, front, compare)? {
        while let Some(later) = back.peek()
            && comes_first(compare.call_raw(call, None, [later.clone(), item.clone()])?)?
        {
            merged.extend(back.next());
        }
        merged.push(item);
    }
    merged.extend(back);
    Ok(merged)
}

fn comes_first(answer: Dynamic) -> Outcome<bool> {
    let view = View::of(&answer);
    view.arg().boolean().or_else(|_| view.arg().any_number().map(|order| order < 0.0)).map_err(|problem| {
        raise(
            problem
                .within("the result of a sort's comparison")
                .hint("write it as `|a, b| a.score - b.score`"),
        )
    })
}

fn add_sorting(module: &mut Module) {
    for name in ["sort", "sort_by"] {
        FuncRegistration::new(name).with_purity(false).set_into_module(
            module,
            |call: NativeCallContext<'_>, items: &mut Array, compare: FnPtr| {
                sorted(&call, items, &compare).map(|sorted| *items = sorted)
            },
        );
    }
    for name in ["order", "order_by"] {
        FuncRegistration::new(name)
            .set_into_module(module, |call: NativeCallContext<'_>, items: &mut Array, compare: FnPtr| {
                sorted(&call, items, &compare)
            });
    }
}

pub fn module() -> Module {
    let mut guarded = Module::new();
    let module = &mut guarded;
    let changing = |name| FuncRegistration::new(name).with_purity(false);
    changing("pad").set_into_module(
        module,
        |items: &mut Array, length: i64, mut item: Dynamic| -> Outcome<()> {
            let bytes = size_of::<Dynamic>()
                + if item.is_string() {
                    0
                } else {
                    convert::seal(&mut item, &Default::default()).unwrap_or(1024)
                };
            items.resize(check_room(length, bytes)?.max(items.len()), item);
            Ok(())
        },
    );
    changing("pad").set_into_module(module, |bytes: &mut Blob, length: i64, byte: i64| -> Outcome<()> {
        bytes.resize(check_room(length, 1)?.max(bytes.len()), byte as u8);
        Ok(())
    });
    changing("pad").set_into_module(module, pad_text);
    changing("pad").set_into_module(module, |text: &mut ImmutableString, length: i64, padding: char| {
        pad_text(text, length, &padding.to_string())
    });
    changing("replace").set_into_module(module, replace);
    changing("replace").set_into_module(
        module,
        |text: &mut ImmutableString, find: char, substitute: &str| {
            replace(text, &find.to_string(), substitute)
        },
    );
    FuncRegistration::new("blob").set_into_module(module, blob);
    FuncRegistration::new("blob").set_into_module(module, |length: i64| blob(length, 0));

    let no_sleep = || {
        Err::<(), _>(raise(
            Problem::new("a game cannot `sleep`").hint("use `timer::after` to do something later"),
        ))
    };
    FuncRegistration::new("sleep").set_into_module(module, move |_: i64| no_sleep());
    FuncRegistration::new("sleep").set_into_module(module, move |_: f64| no_sleep());
    // It would end only the handler, and make its argument the world.
    let no_exit = || Err::<(), _>(raise(Problem::new("a game cannot `exit`").hint("call `app::quit()`")));
    FuncRegistration::new("exit").set_into_module(module, no_exit);
    FuncRegistration::new("exit").set_into_module(module, move |_: Dynamic| no_exit());
    let no_list = || {
        let problem =
            Problem::new("a game cannot list its functions, since their order differs from run to run");
        Err::<(), _>(raise(problem.hint("ask for one with `is_def_fn(name, parameters)`")))
    };
    FuncRegistration::new("get_fn_metadata_list").set_into_module(module, no_list);
    FuncRegistration::new("get_fn_metadata_list").set_into_module(module, move |_: &str| no_list());
    FuncRegistration::new("get_fn_metadata_list").set_into_module(module, move |_: &str, _: i64| no_list());

    add_splitting(module);
    add_sorting(module);
    super::closures::add_to(module);
    super::each::add_to(module);
    super::comparisons::add_to(module);
    super::maths::add_to(module);
    super::rewrite::add_to(module);
    super::text::add_to(module);
    guarded
}
