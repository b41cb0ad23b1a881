//! Grids of cells, and paths across them.

use gamehost_engine::base::problem::Result;
use gamehost_engine::kit::grid::{self, PathOptions, Size};
use gamehost_engine::kit::shapes::Cell;
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

pub const NEIGHBOR_OPTIONS: [&str; 1] = ["diagonal"];

pub fn grid() -> Area {
    Area {
        title: "Grids",
        functions: vec![
            ApiFunction::reads(
                "grid.make(width: integer, height: integer, fill: any) -> map",
                |context, args| {
                    grid::make(
                        Size::new(args.get(0, Arg::integer)?, args.get(1, Arg::integer)?)?,
                        args.value(2, &context.loaded.names)?,
                    )
                },
            ),
            ApiFunction::reads("grid.parse(rows: list) -> map", |_, args| args.get(0, grid::parse)),
            ApiFunction::per_language("grid.get(g: map, x: integer, y: integer) -> any"),
            ApiFunction::per_language("grid.set(g: map, x: integer, y: integer, value: any) -> map"),
            ApiFunction::reads("grid.inside(g: map, x: integer, y: integer) -> boolean", |_, args| {
                Ok(args.get(0, Size::read)?.index(cell(args)?).is_some().into())
            }),
            ApiFunction::reads(
                "grid.neighbors(g: map, x: integer, y: integer, options?: map) -> list",
                |_, args| {
                    let mut diagonal = false;
                    args.get(3, |options| {
                        options.each_option("option", &NEIGHBOR_OPTIONS, |_, value| {
                            value.boolean().map(|value| diagonal = value)
                        })
                    })?;
                    Ok(Value::list(
                        args.get(0, Size::read)?.neighbors(cell(args)?, diagonal).map(grid::cell_value),
                    ))
                },
            ),
            ApiFunction::reads(
                "grid.path(g: map, from: map|vec2, to: map|vec2, options?: map) -> any",
                |context, args| {
                    let options = args.get(3, PathOptions::read)?;
                    grid::path(args.get(0, Ok)?, args.get(1, Ok)?, args.get(2, Ok)?, options, &context.assets)
                },
            ),
        ],
    }
}

fn cell(args: Args<'_>) -> Result<Cell> {
    Ok([args.get(1, Arg::integer)?, args.get(2, Arg::integer)?])
}
