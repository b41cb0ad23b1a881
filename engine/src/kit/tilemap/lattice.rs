//! Where a map's cells are, in each of Tiled's orientations.

use std::ops::Range;

use crate::base::math::Rect;
use crate::kit::shapes::{Cell, Point, X, Y};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orientation {
    Orthogonal,
    /// `origin` is the x of the first cell's top corner.
    Isometric {
        origin: f64,
    },
    /// Lines of diamonds or hexagons follow one another along `axis`, and every other one is shifted by half a cell.
    Staggered {
        axis: usize,
        even: bool,
        side: f64,
        is_hexagonal: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub orientation: Orientation,
    /// Of the box around a cell.
    pub size: Point,
}

/// Through 32 bits, so that arithmetic on a cell cannot overflow.
fn whole(place: f64) -> i64 {
    (place.floor() as i32).into()
}

fn shift(line: i64, even: bool) -> i64 {
    (line + i64::from(even)).rem_euclid(2)
}

/// A pair from its part along `axis` and its other part.
fn pair<T>(axis: usize, along: T, across: T) -> [T; 2] {
    if axis == X { [along, across] } else { [across, along] }
}

fn within(wanted: Range<i64>, all: &Range<i64>) -> Range<i64> {
    wanted.start.max(all.start)..wanted.end.min(all.end)
}

impl Lattice {
    pub fn name(&self) -> &'static str {
        match self.orientation {
            Orientation::Orthogonal => "orthogonal",
            Orientation::Isometric { .. } => "isometric",
            Orientation::Staggered { is_hexagonal: false, .. } => "staggered",
            Orientation::Staggered { .. } => "hexagonal",
        }
    }

    pub fn is_isometric(&self) -> bool {
        matches!(self.orientation, Orientation::Isometric { .. })
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered { is_hexagonal: true, .. })
    }

    /// The top-left of the box around `cell`.
    pub fn corner(&self, cell: Cell) -> Point {
        let ([x, y], [w, h]) = (cell.map(|place| place as f64), self.size);
        match self.orientation {
            Orientation::Orthogonal => [x * w, y * h],
            Orientation::Isometric { origin } => [origin + (x - y - 1.0) * w / 2.0, (x + y) * h / 2.0],
            Orientation::Staggered { axis, even, side, .. } => {
                let across =
                    (cell[1 - axis] as f64 + shift(cell[axis], even) as f64 / 2.0) * self.size[1 - axis];
                pair(axis, cell[axis] as f64 * (self.size[axis] + side) / 2.0, across)
            }
        }
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        let [w, h] = self.size;
        match self.orientation {
            Orientation::Orthogonal => [whole(point[X] / w), whole(point[Y] / h)],
            Orientation::Isometric { origin } => {
                let (across, down) = ((point[X] - origin) / w, point[Y] / h);
                [whole(down + across), whole(down - across)]
            }
            Orientation::Staggered { axis, even, side, .. } => {
                let step = (self.size[axis] + side) / 2.0;
                let place = |line| point[1 - axis] / self.size[1 - axis] - shift(line, even) as f64 / 2.0;
                let mut line = whole(point[axis] / step);
                // The corners of a cell's box belong to the line before.
                let from_middle = (place(line).rem_euclid(1.0) * 2.0 - 1.0).abs();
                if point[axis] - line as f64 * step < (step - side) * from_middle {
                    line -= 1;
                }
                pair(axis, line, whole(place(line)))
            }
        }
    }

    /// Tiled measures an isometric map's objects along its axes, in cell heights.
    pub fn slanted(&self, [x, y]: Point) -> Point {
        if self.is_isometric() {
            [(x - y) * self.size[X] / self.size[Y] / 2.0, (x + y) / 2.0]
        } else {
            [x, y]
        }
    }

    pub fn object_position(&self, point: Point) -> Point {
        let Orientation::Isometric { origin } = self.orientation else { return point };
        let [x, y] = self.slanted(point);
        [origin + x, y]
    }

    /// Coordinates in which every cell has its neighbours at the same steps.
    pub fn to_axial(self, cell: Cell) -> Cell {
        let Orientation::Staggered { axis, even, .. } = self.orientation else { return cell };
        let halves = 2 * cell[1 - axis] + shift(cell[axis], even) - i64::from(even);
        [(cell[axis] + halves) / 2, (cell[axis] - halves) / 2]
    }

    pub fn cell_of_axial(&self, [a, b]: Cell) -> Cell {
        let Orientation::Staggered { axis, even, .. } = self.orientation else { return [a, b] };
        pair(axis, a + b, (a - b + i64::from(even)).div_euclid(2))
    }

    /// The columns and rows of an orthogonal map's `area` that `view` touches.
    pub fn box_of_cells(&self, view: Rect, area: &[Range<i64>; 2]) -> [Range<i64>; 2] {
        [(X, view.x, view.w), (Y, view.y, view.h)].map(|(axis, low, length)| {
            let size = self.size[axis];
            within(whole((low - size) / size) + 1..whole((low + length) / size) + 1, &area[axis])
        })
    }

    /// At least the cells of `area` whose boxes overlap `view`, in the order that Tiled draws them. `backwards` is an
    /// orthogonal map's render order.
    pub fn cells_in(
        &self,
        view: Rect,
        area: &[Range<i64>; 2],
        backwards: [bool; 2],
    ) -> Box<dyn Iterator<Item = Cell>> {
        let (low, high, size) = ([view.x, view.y], [view.x + view.w, view.y + view.h], self.size);
        // Of boxes that start every `step` from `start`.
        let lines = |axis: usize, start: f64, step: f64| {
            whole((low[axis] - start - size[axis]) / step) + 1..whole((high[axis] - start) / step) + 1
        };
        let [columns, rows] = area.clone();
        if columns.is_empty() || rows.is_empty() {
            return Box::new(std::iter::empty());
        }
        match self.orientation {
            Orientation::Orthogonal => {
                let spans = self.box_of_cells(view, area);
                let [columns, rows] = [X, Y].map(|axis| {
                    let span = spans[axis].clone();
                    let mirror = span.start + span.end - 1;
                    span.map(move |place| if backwards[axis] { mirror - place } else { place })
                });
                Box::new(rows.flat_map(move |row| columns.clone().map(move |column| [column, row])))
            }
            Orientation::Isometric { origin } => {
                let sums = within(
                    lines(Y, 0.0, size[Y] / 2.0),
                    &(columns.start + rows.start..columns.end + rows.end),
                );
                let gaps = lines(X, origin - size[X] / 2.0, size[X] / 2.0);
                Box::new(sums.flat_map(move |sum| {
                    let seen = (sum + gaps.start).div_euclid(2)..(sum + gaps.end).div_euclid(2) + 1;
                    within(within(seen, &columns), &(sum - rows.end + 1..sum - rows.start + 1))
                        .map(move |x| [x, sum - x])
                }))
            }
            Orientation::Staggered { axis, even, side, .. } => {
                let across = lines(1 - axis, 0.0, size[1 - axis]);
                let [seen_columns, seen_rows] =
                    pair(axis, lines(axis, 0.0, (size[axis] + side) / 2.0), across.start - 1..across.end);
                let columns = within(seen_columns, &columns);
                // Where columns are staggered, a row's higher cells come before its lower ones.
                let is_lower = move |column| axis == X && shift(column, even) == 1;
                let halves = within(seen_rows, &rows).flat_map(|row| [(row, false), (row, true)]);
                Box::new(halves.flat_map(move |(row, lower)| {
                    columns
                        .clone()
                        .filter(move |column| is_lower(*column) == lower)
                        .map(move |column| [column, row])
                }))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn lattices() -> impl Strategy<Value = Lattice> {
        let staggered = (0..2usize, any::<bool>(), 0..4).prop_map(|(axis, even, half)| {
            Orientation::Staggered { axis, even, side: f64::from(half * 2), is_hexagonal: half > 0 }
        });
        let orientations = prop_oneof![
            Just(Orientation::Orthogonal),
            Just(Orientation::Isometric { origin: 40.0 }),
            staggered
        ];
        (orientations, 4..20, 4..20)
            .prop_map(|(orientation, w, h)| Lattice { orientation, size: [w * 2, h * 2].map(f64::from) })
    }

    proptest! {
        #[test]
        fn a_point_is_in_a_cell_that_is_drawn_there(lattice in lattices(), x in -200.0..200.0, y in -200.0..200.0) {
            let cell = lattice.cell_at([x, y]);
            let ([left, top], [w, h]) = (lattice.corner(cell), lattice.size);
            prop_assert!((left..=left + w).contains(&x) && (top..=top + h).contains(&y));
            prop_assert_eq!(lattice.cell_at([left + w / 2.0, top + h / 2.0]), cell);
            prop_assert_eq!(lattice.cell_of_axial(lattice.to_axial(cell)), cell);
            let drawn: Vec<_> = lattice.cells_in(Rect { x, y, w: 0.0, h: 0.0 }, &[-999..999, -999..999], [false; 2]).collect();
            prop_assert!(drawn.contains(&cell) && drawn.len() <= 6, "{:?} in {:?}", cell, drawn);
        }
    }
}
