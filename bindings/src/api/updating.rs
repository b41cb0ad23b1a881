//! Making new worlds from old ones.

use super::{ApiFunction, Area};

pub fn updating() -> Area {
    Area {
        title: "Updating",
        functions: vec![
            ApiFunction::lua_only("with(t: map|list|vec2, changes: map) -> any"),
            ApiFunction::lua_only("without(t: map, key: any) -> any"),
            ApiFunction::lua_only("with_in(t: map|list, path: list, value: any) -> any"),
            ApiFunction::lua_only("thaw(t: map|list, depth?: integer) -> any"),
        ],
    }
}

pub fn smoothing() -> Area {
    Area {
        title: "Smoothing",
        functions: vec![ApiFunction::reads(
            "blend(previous: any, world: any, alpha: number) -> any",
            |context, args| {
                Ok(args
                    .value(1, &context.loaded.names)?
                    .blended_from(&args.value(0, &context.loaded.names)?, args.number(2)?))
            },
        )],
    }
}
