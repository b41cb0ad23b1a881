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
        doc: "A grid is plain data: `{width, height, cells}`, with `cells` row by row. `x` and `y` count from 0 \
              in both languages, and a cell's place is a map `{x, y}` of integers.",
        functions: vec![
            ApiFunction::reads(
                "grid.make(width: integer, height: integer, fill: any) -> map",
                "A grid with `fill` in every cell. If that is a table, each has its own copy, unless it is a class or another top-level table with functions.",
                |context, args| {
                    grid::make(
                        Size::new(args.get(0, Arg::integer)?, args.get(1, Arg::integer)?)?,
                        args.value(2, &context.loaded.names)?,
                    )
                },
            ),
            ApiFunction::reads(
                "grid.parse(rows: list) -> map",
                "A grid from a list of strings of one length, with a character in each cell.",
                |_, args| args.get(0, grid::parse),
            ),
            ApiFunction::per_language(
                "grid.get(g: map, x: integer, y: integer) -> any",
                "What a cell holds, or nothing outside the grid.",
            ),
            ApiFunction::per_language(
                "grid.set(g: map, x: integer, y: integer, value: any) -> map",
                "A new grid with one cell changed.",
            ),
            ApiFunction::reads(
                "grid.inside(g: map, x: integer, y: integer) -> boolean",
                "Whether the grid has that cell.",
                |_, args| Ok(args.get(0, Size::read)?.index(cell(args)?).is_some().into()),
            ),
            ApiFunction::reads(
                "grid.neighbors(g: map, x: integer, y: integer, options?: map) -> list",
                "The places above, right of, below and left of a cell, without those outside the grid. The \
                 option `diagonal` adds its corners.",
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
                "A shortest path, as the places after `from` up to `to`, or nothing if there is none. The options \
                 are `walls`, a list of cell values (by default `\"#\"`, `true` and 1), and `diagonal`, which cuts \
                 no corners. On a tile layer it takes points, avoids solid tiles and gives the tiles' centres.",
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
