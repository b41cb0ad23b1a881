//! Making new worlds from old ones.

use super::{ApiFunction, Area};

pub fn updating() -> Area {
    Area {
        title: "Updating",
        doc: "A Lua world is frozen, so a handler returns a changed copy. Copies share what they do not change, and keep their metatables. \
              Rhai needs none of this: it changes its own copy, or writes `world + #{ x: 1 }`.",
        functions: vec![
            ApiFunction::lua_only(
                "with(t: map|list|vec2, changes: map) -> any",
                "A copy of `t` with the fields of `changes`. A field that is nil in the braces is removed, as by an assignment.",
            ),
            ApiFunction::lua_only("without(t: map, key: any) -> any", "A copy of `t` without `key`."),
            ApiFunction::lua_only(
                "with_in(t: map|list, path: list, value: any) -> any",
                "A copy of `t` with `value` at a path such as `{\"enemies\", 3, \"hp\"}`. If `value` is a function, it is \
                 given the old value and returns the new.",
            ),
            ApiFunction::lua_only(
                "thaw(t: map|list, depth?: integer) -> any",
                "A writable copy, for ordinary imperative code: all the way down, or `depth` levels. Shared tables stay shared, cycles stay cycles, and closures are copied with what they captured. Classes and top-level constants inside it stay themselves.",
            ),
        ],
    }
}

pub fn smoothing() -> Area {
    Area {
        title: "Smoothing",
        doc: "`config.smooth` calls this for you before each `draw`.",
        functions: vec![ApiFunction::reads(
            "blend(previous: any, world: any, alpha: number) -> any",
            "`world` with every field named `x`, `y` or `pos` interpolated. List items pair up by `id` where they have \
             one, else by place while the length is unchanged. A map whose `id` changed is not blended.",
            |context, args| {
                Ok(args
                    .value(1, &context.loaded.names)?
                    .blended_from(&args.value(0, &context.loaded.names)?, args.number(2)?))
            },
        )],
    }
}
