//! Shortest paths across a grid or a tile layer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Size, both_whole, cell_value, steps};
use crate::assets::Assets;
use crate::base::limits::{self, GRID_CELLS, GRID_WALL_KINDS};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Cell, read_point};
use crate::kit::tilemap::TileLayer;
use crate::value::{Arg, Value};

fn read_cell(arg: Arg<'_>) -> Result<Cell> {
    both_whole(read_point(arg)?)
}

#[derive(Default)]
pub struct PathOptions {
    walls: Option<Vec<Value>>,
    diagonal: bool,
}

impl PathOptions {
    pub const FIELDS: [&str; 2] = ["walls", "diagonal"];

    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut options = Self::default();
        arg.each_option("option", &Self::FIELDS, |name, value| {
            if name == "diagonal" {
                return value.boolean().map(|diagonal| options.diagonal = diagonal);
            }
            let walls = options.walls.insert(Vec::new());
            value.each_item(|wall| match wall {
                _ if walls.len() >= GRID_WALL_KINDS => Err(limits::exceeded("their number", GRID_WALL_KINDS)),
                Arg::Table(_) => Err(wall.mismatch("a number, a string or a boolean")),
                _ => Value::read(wall, "the wall").map(|wall| walls.push(wall)),
            })
        })?;
        Ok(options)
    }
}

fn is_among(cell: Arg<'_>, walls: &[Value]) -> bool {
    walls.iter().any(|wall| match (cell, wall) {
        (Arg::Text(cell), Value::Text(wall)) => cell == &**wall,
        (Arg::Bool(cell), Value::Bool(wall)) => cell == *wall,
        (Arg::Int(cell), _) => wall.as_number() == Some(cell as f64),
        (Arg::Float(cell) | Arg::Number(cell), _) => wall.as_number() == Some(cell),
        _ => false,
    })
}

/// `grid.path`: cells across a grid, or the centres of tiles across a tile layer. Nothing if there is no way.
pub fn path(
    ground: Arg<'_>,
    from: Arg<'_>,
    to: Arg<'_>,
    options: PathOptions,
    assets: &Assets,
) -> Result<Value> {
    let (in_from, in_to) = (|p: Problem| p.within("argument `from`"), |p: Problem| p.within("argument `to`"));
    let moves = Moves::Square { diagonal: options.diagonal };
    if TileLayer::is_one(ground) {
        let layer = TileLayer::read(ground, assets)?;
        let from = layer.cell_at(read_point(from).map_err(in_from)?);
        let to = layer.cell_at(read_point(to).map_err(in_to)?);
        let is_wall = |cell| match &options.walls {
            Some(walls) => is_among(Arg::Int(layer.tile(cell).into()), walls),
            None => layer.obstacle(cell).is_some(),
        };
        let lattice = layer.tiling().lattice;
        let moves = if lattice.is_hexagonal() { Moves::Hexagonal } else { moves };
        let cell = |axial| lattice.cell_of_axial(axial);
        let is_open = |axial| layer.has(cell(axial)) && !is_wall(cell(axial));
        let found = search(lattice.to_axial(from), lattice.to_axial(to), moves, is_open)?;
        return Ok(found
            .map(|found| Value::list(found.into_iter().map(|axial| layer.center_of(cell(axial)))))
            .into());
    }
    let size = Size::read(ground)?;
    let walls = options.walls.unwrap_or_else(|| vec!["#".into(), true.into(), Value::Int(1)]);
    let (from, to) = (read_cell(from).map_err(in_from)?, read_cell(to).map_err(in_to)?);
    let mut found = Err(ground.mismatch("a grid with a list of `cells`"));
    ground.each_field(|name, cells| {
        if name != "cells" {
            return Ok(());
        }
        let Arg::Table(list) = cells else { return Err(cells.mismatch("a list")) };
        let (Size { width, height }, count) = (size, list.length());
        if count != size.count() {
            return Err(Problem::new(format!("the grid is {width} by {height}, but has {count} cells")));
        }
        // Cells are read as the search meets them, so that a short path across a large grid is cheap.
        let is_open = |place: usize| {
            let mut is_open = false;
            list.with_item(place, &mut |cell| is_open = !is_among(cell, &walls));
            is_open
        };
        found = search(from, to, moves, |cell| size.index(cell).is_some_and(is_open));
        Ok(())
    })?;
    let cells = found?;
    Ok(cells.map(|cells| Value::list(cells.into_iter().map(cell_value))).into())
}

#[derive(Clone, Copy)]
enum Moves {
    Square {
        diagonal: bool,
    },
    /// In axial coordinates, where two of a square's corners are sides.
    Hexagonal,
}

/// A*: the cells after `from`, ending with `to`. Costs are whole and ties are ordered, so every run agrees.
fn search(from: Cell, to: Cell, moves: Moves, is_open: impl Fn(Cell) -> bool) -> Result<Option<Vec<Cell>>> {
    const STRAIGHT: i64 = 70;
    const CORNER: i64 = 99;
    let (steps, diagonal) = match moves {
        Moves::Square { diagonal } => (steps(diagonal), diagonal),
        Moves::Hexagonal => (&[[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]][..], false),
    };
    // Whoever stands in a wall may still walk out of it.
    let can_start = || steps.iter().any(|[dx, dy]| is_open([from[0] + dx, from[1] + dy]));
    if from != to && !(is_open(to) && can_start()) {
        return Ok(None);
    }
    let least_cost = |[x, y]: Cell| {
        let (dx, dy) = ((x - to[0]).abs(), (y - to[1]).abs());
        if let Moves::Hexagonal = moves {
            return dx.max(dy).max((x - to[0] + y - to[1]).abs()) * STRAIGHT;
        }
        let corners = if diagonal { dx.min(dy) } else { 0 };
        corners * CORNER + (dx + dy - 2 * corners) * STRAIGHT
    };
    let mut best = FxHashMap::from_iter([(from, (0, from))]);
    let mut frontier = BinaryHeap::from([(Reverse(least_cost(from)), 0, from)]);
    while let Some((_, cost, cell @ [x, y])) = frontier.pop() {
        if cell == to {
            let back = std::iter::successors(Some(to), |cell| Some(best[cell].1));
            let mut cells: Vec<Cell> = back.take_while(|cell| *cell != from).collect();
            cells.reverse();
            return Ok(Some(cells));
        }
        if cost > best[&cell].0 {
            continue;
        }
        for &[dx, dy] in steps {
            let (next, is_corner) = ([x + dx, y + dy], diagonal && dx != 0 && dy != 0);
            let cost = cost + if is_corner { CORNER } else { STRAIGHT };
            let is_free = is_open(next) && (!is_corner || is_open([x + dx, y]) && is_open([x, y + dy]));
            if is_free && best.get(&next).is_none_or(|(known, _)| cost < *known) {
                best.insert(next, (cost, cell));
                frontier.push((Reverse(cost + least_cost(next)), cost, next));
            }
        }
        if best.len() > GRID_CELLS + 1 {
            return Err(limits::exceeded("the number of cells searched for a path", GRID_CELLS));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Memory;
    use crate::kit::grid::parse;

    /// The path as "x,y x,y".
    fn route(rows: &[&str], from: Cell, to: Cell, options: &[(&str, Value)]) -> Option<String> {
        let options = PathOptions::read(Value::map(options.iter().cloned()).as_arg()).unwrap();
        let assets = Assets::new(std::rc::Rc::new(Memory::default()));
        let (grid, from, to) =
            (parse(Value::list(rows.iter().copied()).as_arg()).unwrap(), cell_value(from), cell_value(to));
        let found = path(grid.as_arg(), from.as_arg(), to.as_arg(), options, &assets).unwrap();
        let cells = found.as_arg().items(read_cell).ok()?;
        Some(cells.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn paths_are_shortest_and_cut_no_corner() {
        let maze = [".#.", ".#.", "..."];
        let diagonal = [("diagonal", true.into())];
        assert_eq!(route(&maze, [0, 0], [2, 0], &[]).unwrap(), "0,1 0,2 1,2 2,2 2,1 2,0");
        assert_eq!(route(&maze, [0, 0], [2, 0], &diagonal), route(&maze, [0, 0], [2, 0], &[]));
        assert_eq!(route(&["..."; 3], [0, 0], [2, 2], &diagonal).unwrap(), "1,1 2,2");
        assert_eq!(route(&maze, [0, 0], [2, 0], &[("walls", Value::list(["~"]))]).unwrap(), "1,0 2,0");
        assert_eq!(route(&maze, [0, 0], [0, 0], &[]).unwrap(), "");
        assert_eq!(route(&[".#", "#."], [0, 0], [1, 1], &diagonal), None);
        assert_eq!(route(&maze, [0, 0], [1, 0], &[]), None);
        assert_eq!(route(&maze, [1 << 52, 0], [0, 0], &[]), None);
    }
}
