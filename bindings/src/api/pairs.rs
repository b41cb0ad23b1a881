//! Arguments that may be written as short lists of numbers.

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::Arg;

/// A `vec2`, a map with `x` and `y`, or a list of two numbers.
pub fn pair(arg: Arg<'_>) -> Result<Vec2> {
    if is_list(arg) { numbers(arg, "a list of x and y").map(|[x, y]| vec2(x, y)) } else { arg.point() }
}

/// A pair, or one number for both of its parts.
pub fn one_or_pair(arg: Arg<'_>) -> Result<Vec2> {
    match arg {
        Arg::Vec2(_) | Arg::Table(_) => pair(arg),
        _ => arg.single().map(|both| vec2(both, both)),
    }
}

/// Whether `arg` is a table with items, rather than fields.
pub fn is_list(arg: Arg<'_>) -> bool {
    let mut is_list = false;
    if let Arg::Table(table) = arg {
        let _ = table.visit(&mut |key, _| {
            is_list = !matches!(key, Arg::Text(_));
            Ok(())
        });
    }
    is_list
}

/// A list of exactly `N` numbers, which errors call `expected`.
pub fn numbers<const N: usize>(list: Arg<'_>, expected: &str) -> Result<[f32; N]> {
    let (mut numbers, mut count) = ([0.0; N], 0);
    list.each_item(|item| {
        if let Some(number) = numbers.get_mut(count) {
            *number = item.single()?;
        }
        count += 1;
        Ok(())
    })?;
    if count != N {
        return Err(Problem::new(format!("expected {expected}, got a list of {count}")));
    }
    Ok(numbers)
}
