//! Lists.

use gamehost_engine::base::limits;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

const LONGEST_RANGE: u64 = 10_000_000;

pub fn list() -> Area {
    Area {
        title: "Lists",
        doc: "None of these changes its argument. Rhai has `map`, `filter`, `find` and `+` of its own.",
        functions: vec![
            ApiFunction::lua_only(
                "list.map(items: list, change: function) -> list",
                "What `change(item, index)` gives for each item. A nil is left out.",
            ),
            ApiFunction::lua_only(
                "list.filter(items: list, keep: function) -> list",
                "The items for which `keep(item, index)` is true.",
            ),
            ApiFunction::lua_only(
                "list.find(items: list, matches: function) -> any",
                "The first item for which `matches(item, index)` is true, and its index.",
            ),
            ApiFunction::lua_only("list.joined(items: list, more: list) -> list", "One list after another."),
            ApiFunction::per_language(
                "list.fold(items: list, start: any, combine: function) -> any",
                "Runs `total = combine(total, item)` over the items, from `start`.",
            ),
            ApiFunction::reads(
                "list.range(first: integer, last?: integer, step?: integer) -> list",
                "Whole numbers from `first` to `last`, both included. With one argument, from 1 to it.",
                |_, args| range(args),
            ),
            ApiFunction::per_language(
                "list.appended(items: list, item: any) -> list",
                "With `item` added at the end.",
            ),
            ApiFunction::per_language(
                "list.removed(items: list, index: integer) -> list",
                "Without the item at `index`.",
            ),
            ApiFunction::per_language(
                "list.sorted_by(items: list, key: function) -> list",
                "In rising order of `key(item)`, a number or a string. Ties keep their order.",
            ),
        ],
    }
}

fn range(args: Args<'_>) -> Result<Value> {
    let only = args.get(0, Arg::integer)?;
    let (first, last) = args.optional(1, Arg::integer)?.map_or((1, only), |last| (only, last));
    let not_zero = |step: Arg<'_>| {
        if step.integer()? == 0 { Err(step.mismatch("a step other than 0")) } else { step.integer() }
    };
    let step = args.optional(2, not_zero)?.unwrap_or(1);
    let steps = (i128::from(last) - i128::from(first)) * i128::from(step.signum());
    let count = (steps.div_euclid(i128::from(step).abs()) + 1).max(0);
    if count > LONGEST_RANGE.into() {
        return Err(limits::exceeded("the list's length", LONGEST_RANGE).hint("use a `for` loop"));
    }
    Ok(Value::list((0..count).map(|place| (i128::from(first) + place * i128::from(step)) as i64)))
}
