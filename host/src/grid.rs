//! Grids of cells, `{width, height, cells}` row by row, and paths across them. Cells count from 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::assets::Assets;
use crate::collide::read_point;
use crate::limits::{self, GRID_CELLS, GRID_WALL_KINDS};
use crate::math::vec2;
use crate::problem::{Problem, Result};
use crate::tilemap::TileLayer;
use crate::value::{Arg, Value};

/// A column and a row.
pub type Cell = [i64; 2];

/// Up, right, down and left, then the corners clockwise from the top right.
const STEPS: [Cell; 8] = [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]];

/// A grid's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: i64,
    height: i64,
}

impl Size {
    pub fn new(width: i64, height: i64) -> Result<Self> {
        if width < 0 || height < 0 {
            return Err(Problem::new(format!("a grid cannot be {width} by {height}")));
        }
        if width.max(1).saturating_mul(height.max(1)) > GRID_CELLS as i64 {
            return Err(limits::exceeded("the number of cells in a grid", GRID_CELLS));
        }
        Ok(Self { width, height })
    }

    pub fn read(grid: Arg<'_>) -> Result<Self> {
        let [width, height] = grid
            .numbers(["width", "height"])
            .and_then(both_whole)
            .map_err(|problem| problem.hint("make a grid with `grid.make` or `grid.parse`"))?;
        Self::new(width, height)
    }

    /// The place of `cell` in `cells`, from 0, if it is inside.
    pub fn index(self, [x, y]: Cell) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    pub fn neighbours(self, [x, y]: Cell, diagonal: bool) -> impl Iterator<Item = Cell> {
        let around =
            steps(diagonal).iter().map(move |[dx, dy]| [x.saturating_add(*dx), y.saturating_add(*dy)]);
        around.filter(move |cell| self.index(*cell).is_some())
    }

    fn count(self) -> usize {
        (self.width * self.height) as usize
    }

    fn holding(self, cells: Value) -> Value {
        Value::map([("width", self.width.into()), ("height", self.height.into()), ("cells", cells)])
    }
}

fn steps(diagonal: bool) -> &'static [Cell] {
    if diagonal { &STEPS } else { &STEPS[..4] }
}

fn both_whole(numbers: [f64; 2]) -> Result<[i64; 2]> {
    let [first, second] = numbers.map(|number| Arg::Float(number).integer());
    Ok([first?, second?])
}

fn read_cell(arg: Arg<'_>) -> Result<Cell> {
    both_whole(read_point(arg)?)
}

pub fn cell_value([x, y]: Cell) -> Value {
    Value::map([("x", x.into()), ("y", y.into())])
}

pub fn make(size: Size, fill: Value) -> Result<Value> {
    if matches!(fill, Value::Nil) {
        return Err(Problem::new("a cell cannot hold nothing").hint("fill the grid with 0, false or \".\""));
    }
    let is_small = fill.address().is_none() && fill.as_text().is_none_or(|text| text.len() < 16);
    let grid = size.holding(Value::list(vec![fill; size.count()]));
    // Copies of a large value are free here, but not in a script.
    if is_small { Ok(grid) } else { Value::read(grid.as_arg(), "the grid").map(|_| grid) }
}

/// A grid from a list of strings, a character a cell.
pub fn parse(rows: Arg<'_>) -> Result<Value> {
    let (mut cells, mut size) = (Vec::new(), Size { width: 0, height: 0 });
    let mut letters = FxHashMap::<char, Value>::default();
    rows.each_item(|row| {
        let row = row.text()?;
        let width = row.chars().count() as i64;
        if size.height > 0 && width != size.width {
            return Err(Problem::new(format!(
                "this row has {width} characters, but the first has {}",
                size.width
            ))
            .hint("make every row the same length"));
        }
        size = Size::new(width, size.height + 1)?;
        cells.extend(
            row.chars()
                .map(|letter| letters.entry(letter).or_insert_with(|| letter.to_string().into()).clone()),
        );
        Ok(())
    })?;
    Ok(size.holding(Value::list(cells)))
}

#[derive(Default)]
pub struct PathOptions {
    walls: Option<Vec<Value>>,
    diagonal: bool,
}

impl PathOptions {
    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut options = Self::default();
        arg.each_option("option", &["walls", "diagonal"], |name, value| {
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
    if TileLayer::is_one(ground) {
        let layer = TileLayer::read(ground, assets)?;
        let from = layer.cell_at(read_point(from).map_err(in_from)?);
        let to = layer.cell_at(read_point(to).map_err(in_to)?);
        let is_wall = |cell| match &options.walls {
            Some(walls) => is_among(Arg::Int(layer.tile(cell).into()), walls),
            None => layer.obstacle(cell).is_some(),
        };
        let cells = search(from, to, options.diagonal, |cell| layer.has(cell) && !is_wall(cell))?;
        let centre = |cell| {
            let tile = layer.bounds_of(cell);
            vec2((tile.x + tile.w / 2.0) as f32, (tile.y + tile.h / 2.0) as f32)
        };
        return Ok(cells.map(|cells| Value::list(cells.into_iter().map(centre))).into());
    }
    let size = Size::read(ground)?;
    let walls = options.walls.unwrap_or_else(|| vec!["#".into(), true.into(), Value::Int(1)]);
    let mut blocked = Vec::new();
    ground.each_field(|name, cells| match name {
        "cells" => cells.items(|cell| Ok(is_among(cell, &walls))).map(|cells| blocked = cells),
        _ => Ok(()),
    })?;
    if blocked.len() != size.count() {
        let Size { width, height } = size;
        return Err(Problem::new(format!(
            "the grid is {width} by {height}, but has {} cells",
            blocked.len()
        )));
    }
    let (from, to) = (read_cell(from).map_err(in_from)?, read_cell(to).map_err(in_to)?);
    let cells =
        search(from, to, options.diagonal, |cell| size.index(cell).is_some_and(|place| !blocked[place]))?;
    Ok(cells.map(|cells| Value::list(cells.into_iter().map(cell_value))).into())
}

/// A*: the cells after `from`, ending with `to`. Costs are whole and ties are ordered, so every run agrees.
fn search(from: Cell, to: Cell, diagonal: bool, is_open: impl Fn(Cell) -> bool) -> Result<Option<Vec<Cell>>> {
    const STRAIGHT: i64 = 70;
    const CORNER: i64 = 99;
    // Whoever stands in a wall may still walk out of it.
    let can_start = || steps(diagonal).iter().any(|[dx, dy]| is_open([from[0] + dx, from[1] + dy]));
    if from != to && !(is_open(to) && can_start()) {
        return Ok(None);
    }
    let least_cost = |[x, y]: Cell| {
        let (dx, dy) = ((x - to[0]).abs(), (y - to[1]).abs());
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
        for &[dx, dy] in steps(diagonal) {
            let (next, is_corner) = ([x + dx, y + dy], dx != 0 && dy != 0);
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
    use crate::assets::Folder;

    fn parsed(rows: &[&str]) -> Result<Value> {
        parse(Value::list(rows.iter().copied()).as_arg())
    }

    /// The path as "x,y x,y".
    fn route(rows: &[&str], from: Cell, to: Cell, options: &[(&str, Value)]) -> Option<String> {
        let options = PathOptions::read(Value::map(options.iter().cloned()).as_arg()).unwrap();
        let assets = Assets::new(std::rc::Rc::new(Folder::new("")));
        let (grid, from, to) = (parsed(rows).unwrap(), cell_value(from), cell_value(to));
        let found = path(grid.as_arg(), from.as_arg(), to.as_arg(), options, &assets).unwrap();
        let cells = found.as_arg().items(read_cell).ok()?;
        Some(cells.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn grids_are_plain_data() {
        assert_eq!(
            parsed(&["#é", ".#"]).unwrap().to_json(),
            r##"{"cells":["#","é",".","#"],"height":2,"width":2}"##
        );
        assert!(parsed(&["##", "#"]).unwrap_err().message.contains("this row has 1 characters"));
        let size = Size::new(3, 1).unwrap();
        assert_eq!(make(size, Value::Int(0)).unwrap().to_json(), r#"{"cells":[0,0,0],"height":1,"width":3}"#);
        assert!(Size::new(i64::MAX, 2).is_err() && Size::new(-1, 2).is_err());
        assert!(make(Size::new(1000, 1000).unwrap(), Value::list([true; 1000])).is_err());
    }

    #[test]
    fn neighbours_stay_inside() {
        let around = |cell, diagonal| Size::new(3, 2).unwrap().neighbours(cell, diagonal).collect::<Vec<_>>();
        assert_eq!(around([0, 0], false), [[1, 0], [0, 1]]);
        assert_eq!(around([1, 1], true), [[1, 0], [2, 1], [0, 1], [2, 0], [0, 0]]);
        assert!(around([i64::MAX, i64::MIN], true).is_empty());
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
