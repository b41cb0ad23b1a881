//! Lists.

use gamehost_engine::base::limits;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

const LONGEST_RANGE: u64 = 10_000_000;

pub fn list() -> Area {
    Area {
        title: "Lists",
        functions: vec![
            ApiFunction::lua_only("list.map(items: list, change: function) -> list"),
            ApiFunction::lua_only("list.filter(items: list, keep: function) -> list"),
            ApiFunction::lua_only("list.find(items: list, matches: function) -> any"),
            ApiFunction::lua_only("list.joined(items: list, more: list) -> list"),
            ApiFunction::per_language("list.fold(items: list, start: any, combine: function) -> any"),
            ApiFunction::reads(
                "list.range(first: integer, last?: integer, step?: integer) -> list",
                |_, args| range(args),
            ),
            ApiFunction::per_language("list.appended(items: list, item: any) -> list"),
            ApiFunction::per_language("list.removed(items: list, index: integer) -> list"),
            ApiFunction::per_language("list.sorted_by(items: list, key: function) -> list"),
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
