//! Replacements for Rhai's built-ins that could hang the host, or allocate without bound within one operation.

use gamehost_host::limits::{self, SCRIPT_MEMORY};
use gamehost_host::problem::Problem;
use rhai::{Array, Blob, Dynamic, FuncRegistration, ImmutableString, Module};

use super::convert;
use super::library::{Outcome, raise};

/// Refuses `count` things of `bytes` each if they would not fit in a script's memory.
fn check_room(count: i64, bytes: usize) -> Outcome<usize> {
    let count = usize::try_from(count).unwrap_or(0);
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

pub fn module() -> Module {
    let mut guarded = Module::new();
    let module = &mut guarded;
    let changing = |name| FuncRegistration::new(name).with_purity(false);
    changing("pad").set_into_module(
        module,
        |items: &mut Array, length: i64, mut item: Dynamic| -> Outcome<()> {
            let bytes = size_of::<Dynamic>()
                + if item.is_string() { 0 } else { convert::seal(&mut item).unwrap_or(1024) };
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
    guarded
}
