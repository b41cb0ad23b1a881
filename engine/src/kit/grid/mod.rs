//! Grids of cells, `{width, height, cells}` row by row. Cells count from 0.

mod path;

use rustc_hash::FxHashMap;

use crate::base::limits::{self, GRID_CELLS};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::Cell;
use crate::value::{Arg, Value, check_size};

pub use path::{PathOptions, path};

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

    pub fn neighbors(self, [x, y]: Cell, diagonal: bool) -> impl Iterator<Item = Cell> {
        let around =
            steps(diagonal).iter().map(move |[dx, dy]| [x.saturating_add(*dx), y.saturating_add(*dy)]);
        around.filter(move |cell| self.index(*cell).is_some())
    }

    pub fn sides(self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    pub fn count(self) -> usize {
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

pub fn cell_value([x, y]: Cell) -> Value {
    Value::map([("x", x.into()), ("y", y.into())])
}

pub fn make(size: Size, fill: Value) -> Result<Value> {
    if matches!(fill, Value::Nil) {
        return Err(Problem::new("a cell cannot hold nothing").hint("fill the grid with 0, false or \".\""));
    }
    // Copies of a large value are free here, but not in a script.
    check_size(fill.unshared_size().saturating_mul(size.count() as u64), "the grid")?;
    // A class stays itself, and any other table is copied for each cell.
    Ok(size.holding(Value::list(vec![fill.detached(); size.count()])))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(rows: &[&str]) -> Result<Value> {
        parse(Value::list(rows.iter().copied()).as_arg())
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
        let million = Size::new(1000, 1000).unwrap();
        assert!(make(million, "a".repeat(1000).into()).is_err());
        assert!(make(million, Value::list([true; 1000])).is_err(), "each cell has its own");
    }

    #[test]
    fn neighbors_stay_inside() {
        let around = |cell, diagonal| Size::new(3, 2).unwrap().neighbors(cell, diagonal).collect::<Vec<_>>();
        assert_eq!(around([0, 0], false), [[1, 0], [0, 1]]);
        assert_eq!(around([1, 1], true), [[1, 0], [2, 1], [0, 1], [2, 0], [0, 0]]);
        assert!(around([i64::MAX, i64::MIN], true).is_empty());
    }
}
