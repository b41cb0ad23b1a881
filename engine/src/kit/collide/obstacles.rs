//! What a box or a ray can run into: boxes and tile layers.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use crate::assets::Assets;
use crate::base::limits::{self, OBSTACLE_BOXES, OBSTACLE_LAYERS};
use crate::base::math::Rect;
use crate::base::problem::Result;
use crate::kit::shapes::{BoxIndex, Obstacle, Point, X, Y, read_box};
use crate::kit::tilemap::TileLayer;
use crate::value::{Arg, Stamped, Watch};

/// A shorter list is read again for each call.
const LONG_LIST: usize = 24;

#[derive(Default)]
pub struct Obstacles {
    boxes: Vec<Obstacle>,
    layers: Vec<TileLayer>,
    /// The list has been passed again, unchanged. An index would not repay a single use.
    is_lasting: Cell<bool>,
    index: OnceCell<Option<BoxIndex>>,
}

impl Obstacles {
    pub fn new(boxes: Vec<Obstacle>, layers: Vec<TileLayer>) -> Self {
        Self { boxes, layers, ..Self::default() }
    }

    /// A box, a tile layer, or a list of either.
    pub fn read(arg: Arg<'_>, assets: &Assets, known: &Stamped<Self>) -> Result<Rc<Self>> {
        let Arg::Table(table) = arg else { return Err(arg.mismatch("a list of boxes, or a tile layer")) };
        if let Some(obstacles) = known.get(table) {
            obstacles.is_lasting.set(true);
            return Ok(obstacles);
        }
        let (mut obstacles, mut is_single) = (Self::default(), false);
        table.visit(&mut |key, item| {
            if let Arg::Text(_) = key {
                is_single = true;
                return Ok(());
            }
            obstacles
                .add(item, assets)
                .map_err(|problem| problem.within(format_args!("item {}", key.describe())))
        })?;
        if is_single {
            obstacles.add(arg, assets)?;
        }
        let obstacles = Rc::new(obstacles);
        if obstacles.boxes.len() >= LONG_LIST
            && (table.is_frozen() || table.identity().is_none() || watch_inside(arg, 2).is_ok())
        {
            known.keep(table, obstacles.clone());
        }
        Ok(obstacles)
    }

    /// In their order, so that the index changes no result.
    fn boxes_along(&self, at: Point, size: Point, delta: Point, each: impl FnMut(Obstacle)) {
        let make = || BoxIndex::new(self.boxes.iter().map(|obstacle| [obstacle.low, obstacle.high]));
        let extent: f64 = [at, size, delta].as_flattened().iter().map(|part| part.abs()).sum();
        let Some(index) =
            (self.is_lasting.get() && extent < 1e12).then(|| self.index.get_or_init(make).as_ref()).flatten()
        else {
            return self.boxes.iter().copied().for_each(each);
        };
        // In parts, so that a long diagonal costs its length and not its square.
        let (parts, margin) =
            ((delta[X].abs().min(delta[Y].abs()) / 64.0).clamp(1.0, 256.0) as u32, 1e-4 + extent * 1e-5);
        let mut near = Vec::new();
        for part in 0..parts {
            let ends = |axis: usize| {
                [part, part + 1].map(|end| at[axis] + delta[axis] * f64::from(end) / f64::from(parts))
            };
            let low = [X, Y].map(|axis| ends(axis)[0].min(ends(axis)[1]) - margin);
            let high = [X, Y].map(|axis| ends(axis)[0].max(ends(axis)[1]) + size[axis] + margin);
            index.visit([low, high], |place| {
                near.push(place);
                true
            });
        }
        near.sort_unstable();
        near.dedup();
        near.into_iter().map(|place| self.boxes[place]).for_each(each);
    }

    fn add(&mut self, arg: Arg<'_>, assets: &Assets) -> Result<()> {
        if let Some(rect) = plain_box(arg).filter(|_| self.boxes.len() < OBSTACLE_BOXES) {
            self.boxes.push(Obstacle::new(rect, false));
            return Ok(());
        }
        match read_box(arg) {
            Ok(_) if self.boxes.len() >= OBSTACLE_BOXES => {
                return Err(limits::exceeded("the number of obstacles", OBSTACLE_BOXES));
            }
            Ok(rect) => self.boxes.push(Obstacle::new(rect, is_one_way(arg, true)?)),
            Err(problem) if !TileLayer::is_one(arg) => return Err(problem),
            Err(_) if self.layers.len() >= OBSTACLE_LAYERS => {
                return Err(limits::exceeded("the number of tile layers among obstacles", OBSTACLE_LAYERS));
            }
            Err(_) => self.layers.push(TileLayer::read_square(arg, assets)?),
        }
        Ok(())
    }

    /// Calls `each` for at least every obstacle that a box touches while it moves by `delta`.
    pub(super) fn along(&self, at: Point, size: Point, delta: Point, mut each: impl FnMut(Obstacle)) {
        self.boxes_along(at, size, delta, &mut each);
        for layer in &self.layers {
            let ends = |axis: usize, from: f64, to: f64| {
                let (from, to) = (at[axis] + delta[axis] * from, at[axis] + delta[axis] * to);
                layer.span(axis, from.min(to), from.max(to) + size[axis], 1)
            };
            // Row by row, so that a long diagonal costs its length and not its square.
            for row in ends(Y, 0.0, 1.0) {
                let band = layer.bounds_of([0, row]);
                let time = |y: f64| ((y - at[Y]) / delta[Y]).clamp(0.0, 1.0);
                let columns = if delta[Y] == 0.0 {
                    ends(X, 0.0, 1.0)
                } else {
                    ends(X, time(band.y - size[Y] - band.h), time(band.y + 2.0 * band.h))
                };
                columns.filter_map(|column| layer.obstacle([column, row])).for_each(&mut each);
            }
        }
    }

    /// Calls `each` for what touches the box with these corners. Tiles that follow one another in a row come as one.
    pub(super) fn within(
        &self,
        [low, high]: [Point; 2],
        each: &mut dyn FnMut(Obstacle) -> Result<()>,
    ) -> Result<()> {
        let mut near = Vec::new();
        self.boxes_along(low, [X, Y].map(|axis| high[axis] - low[axis]), [0.0; 2], |obstacle| {
            if [X, Y].iter().all(|&axis| obstacle.low[axis] <= high[axis] && obstacle.high[axis] >= low[axis])
            {
                near.push(obstacle);
            }
        });
        near.into_iter().try_for_each(&mut *each)?;
        for layer in &self.layers {
            let [columns, rows] = [X, Y].map(|axis| layer.span(axis, low[axis], high[axis], 0));
            for row in rows.take_while(|_| !columns.is_empty()) {
                let mut run = None::<Obstacle>;
                for tile in columns.clone().filter_map(|column| layer.obstacle([column, row])) {
                    match &mut run {
                        Some(run) if run.high[X] == tile.low[X] && run.one_way == tile.one_way => {
                            run.high = tile.high
                        }
                        _ => run.replace(tile).map_or(Ok(()), &mut *each)?,
                    }
                }
                run.map_or(Ok(()), &mut *each)?;
            }
        }
        Ok(())
    }
}

/// A sound box that cannot be one-way, in a single pass. Rhai reads a list in its world again for every light.
fn plain_box(arg: Arg<'_>) -> Option<Rect> {
    let Arg::Table(table) = arg else { return None };
    let ([mut x, mut y, mut w, mut h], mut is_plain) = ([f64::NAN; 4], true);
    let visited = table.visit(&mut |key, value| {
        match key {
            Arg::Text("x") => x = value.number()?,
            Arg::Text("y") => y = value.number()?,
            Arg::Text("w") => w = value.number()?,
            Arg::Text("h") => h = value.number()?,
            Arg::Text("one_way" | "properties") => is_plain = false,
            _ => {}
        }
        Ok(())
    });
    (visited.is_ok() && is_plain && !x.is_nan() && !y.is_nan() && w >= 0.0 && h >= 0.0).then_some(Rect {
        x,
        y,
        w,
        h,
    })
}

/// A list's items, and what is read inside those: a box's `properties`, and a layer's `changes`.
fn watch_inside(arg: Arg<'_>, levels: u8) -> Result<()> {
    let Arg::Table(table) = arg else { return Ok(()) };
    table.visit(&mut |key, item| match (key, item) {
        (Arg::Int(_) | Arg::Text("properties" | "changes"), Arg::Table(inner)) if levels > 0 => {
            inner.watch(Watch::Obstacles);
            watch_inside(item, levels - 1)
        }
        _ => Ok(()),
    })
}

/// A box says so itself or, as an object from a map does, among its `properties`.
fn is_one_way(arg: Arg<'_>, look_inside: bool) -> Result<bool> {
    let Arg::Table(table) = arg else { return Ok(false) };
    let mut one_way = false;
    table.visit(&mut |key, value| {
        one_way |= match key {
            Arg::Text("one_way") if !value.is_nil() => {
                value.boolean().map_err(|problem| problem.within("`one_way`"))?
            }
            Arg::Text("properties") if look_inside => is_one_way(value, false)?,
            _ => false,
        };
        Ok(())
    })?;
    Ok(one_way)
}
