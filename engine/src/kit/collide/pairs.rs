//! Which of many boxes and circles overlap.

use crate::base::limits::{self, OBSTACLE_BOXES, OVERLAPPING_PAIRS};
use crate::base::math::Rect;
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{self, BoxIndex, Point, read_box};
use crate::value::Arg;

/// Pairs whose bounds touch, for each that may overlap. Things of no size in one place touch, and never overlap.
const TRIED_FOR_EACH_PAIR: usize = 50;

#[derive(Clone, Copy)]
pub enum Item {
    Box(Rect),
    Circle(Point, f64),
}

impl Item {
    /// One with `w` and `h` is a box, whatever its `r` means.
    pub fn read_all(list: Arg<'_>) -> Result<Vec<Self>> {
        let mut items = Vec::new();
        list.each_item(|item| {
            limits::check_count("the number of items", items.len() as u64 + 1, OBSTACLE_BOXES)?;
            let Arg::Table(table) = item else { return Err(item.mismatch("a box or a circle")) };
            let mut numbers = [f64::NAN; 5];
            table.read_numbers(&["x", "y", "r", "w", "h"], &mut numbers);
            let is_size = |size: f64| (0.0..1e150).contains(&size);
            items.push(match numbers {
                [x, y, ..] if !is_size(x.abs()) || !is_size(y.abs()) => {
                    return Err(out_of_range(item.numbers(["x", "y"]).err()));
                }
                [x, y, _, w, h] if is_size(w) && is_size(h) => Self::Box(Rect { x, y, w, h }),
                [x, y, r, w, h] if is_size(r) && (w + h).is_nan() => Self::Circle([x, y], r),
                [_, _, r, ..] if !r.is_nan() => {
                    return Err(Arg::Float(r)
                        .between(0.0, 1e150)
                        .err()
                        .unwrap_or_else(|| out_of_range(read_box(item).err())));
                }
                _ => {
                    return Err(out_of_range(read_box(item).err())
                        .hint("give a box `x`, `y`, `w` and `h`, or a circle `x`, `y` and `r`"));
                }
            });
            Ok(())
        })?;
        Ok(items)
    }

    fn bounds(&self) -> [Point; 2] {
        match *self {
            Self::Box(Rect { x, y, w, h }) => [[x, y], [x + w, y + h]],
            Self::Circle([x, y], r) => [[x - r, y - r], [x + r, y + r]],
        }
    }

    fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Box(a), Self::Box(b)) => shapes::overlaps(a, b),
            (Self::Circle(a, a_radius), Self::Circle(b, b_radius)) => {
                shapes::circles(a, a_radius, b, b_radius)
            }
            (Self::Circle(centre, radius), Self::Box(rect))
            | (Self::Box(rect), Self::Circle(centre, radius)) => shapes::circle_box(centre, radius, rect),
        }
    }
}

fn out_of_range(known: Option<Problem>) -> Problem {
    known.unwrap_or_else(|| limits::exceeded("its place or its size", "1e150"))
}

/// Places from 0, in rising order. With no `others`, each pair once and its lower place first.
pub fn pairs(items: &[Item], others: Option<&[Item]>) -> Result<Vec<[u32; 2]>> {
    /// For this few, looking at every other is quicker than making an index of them.
    const FEW: usize = 12;
    let (targets, mut found, mut tried) = (others.unwrap_or(items), Vec::new(), 0);
    let index = (items.len() > FEW).then(|| BoxIndex::new(targets.iter().map(Item::bounds))).flatten();
    // A search is quicker after one nearby, which took nearly the same way through the index.
    let nearby = index.as_ref().filter(|_| others.is_none()).map(BoxIndex::places);
    for place in (0..items.len()).map(|turn| nearby.map_or(turn, |places| places[turn])) {
        let (item, least) = (items[place], if others.is_some() { 0 } else { place + 1 });
        let mut consider = |other: usize| {
            tried += 1;
            if other >= least && item.overlaps(targets[other]) {
                found.push([place as u32, other as u32]);
            }
            true
        };
        match &index {
            Some(index) => index.visit(item.bounds(), consider),
            None => (least..targets.len()).for_each(|other| _ = consider(other)),
        }
        limits::check_count(
            "the number of pairs",
            found.len().max(tried / TRIED_FOR_EACH_PAIR) as u64,
            OVERLAPPING_PAIRS,
        )
        .map_err(|problem| problem.hint("look for many things that are put in one place"))?;
    }
    found.sort_unstable_by_key(|&[item, other]| u64::from(item) << 32 | u64::from(other));
    Ok(found)
}
