//! Making new worlds from old ones.

use gamehost_host::limits;
use gamehost_host::problem::Result;
use gamehost_host::value::{Arg, Value};

use super::{Area, Args, Function};

const LONGEST_RANGE: u64 = 10_000_000;

pub fn updating() -> Area {
    Area {
        title: "Updating",
        doc: "A Lua world is frozen, so a handler returns a changed copy. Copies share what they do not change. \
              Rhai needs none of this: it changes its own copy, or writes `world + #{ x: 1 }`.",
        functions: vec![
            Function::lua_only(
                "with(t: map|list|vec2, changes: map) -> any",
                "A copy of `t` with the fields of `changes`.",
            ),
            Function::lua_only("without(t: map, key: any) -> any", "A copy of `t` without `key`."),
            Function::lua_only(
                "with_in(t: map|list, path: list, value: any) -> any",
                "A copy of `t` with `value` at a path such as `{\"enemies\", 3, \"hp\"}`. If `value` is a function, it is \
                 given the old value and returns the new.",
            ),
            Function::lua_only(
                "thaw(t: map|list, depth?: integer) -> any",
                "A writable copy, for ordinary imperative code: all the way down, or `depth` levels.",
            ),
        ],
    }
}

pub fn smoothing() -> Area {
    Area {
        title: "Smoothing",
        doc: "`config.smooth` calls this for you before each `draw`.",
        functions: vec![Function::reads(
            "blend(previous: any, world: any, alpha: number) -> any",
            "`world` with every field named `x`, `y` or `pos` interpolated. List items pair up by `id` where they have \
             one, else by place while the length is unchanged. A map whose `id` changed is not blended.",
            |_, args| Ok(args.data(1)?.blended_from(&args.data(0)?, args.number(2)?)),
        )],
    }
}

pub fn list() -> Area {
    Area {
        title: "Lists",
        doc: "None of these changes its argument. Rhai has `map`, `filter`, `find` and `+` of its own.",
        functions: vec![
            Function::lua_only(
                "list.map(items: list, change: function) -> list",
                "What `change(item, index)` gives for each item. A nil is left out.",
            ),
            Function::lua_only(
                "list.filter(items: list, keep: function) -> list",
                "The items for which `keep(item, index)` is true.",
            ),
            Function::lua_only(
                "list.find(items: list, matches: function) -> any",
                "The first item for which `matches(item, index)` is true, and its index.",
            ),
            Function::lua_only("list.joined(items: list, more: list) -> list", "One list after another."),
            Function::per_language(
                "list.fold(items: list, start: any, combine: function) -> any",
                "Runs `total = combine(total, item)` over the items, from `start`.",
            ),
            Function::reads(
                "list.range(first: integer, last?: integer, step?: integer) -> list",
                "Whole numbers from `first` to `last`, both included. With one argument, from 1 to it.",
                |_, args| range(args),
            ),
            Function::per_language(
                "list.appended(items: list, item: any) -> list",
                "With `item` added at the end.",
            ),
            Function::per_language(
                "list.removed(items: list, index: integer) -> list",
                "Without the item at `index`.",
            ),
            Function::per_language(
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
