//! What a box or a ray can run into: boxes and tile layers.

use crate::assets::Assets;
use crate::base::limits::{self, OBSTACLE_BOXES, OBSTACLE_LAYERS};
use crate::base::problem::Result;
use crate::kit::shapes::{Obstacle, Point, X, Y, read_box};
use crate::kit::tilemap::TileLayer;
use crate::value::Arg;

#[derive(Default)]
pub struct Obstacles {
    pub boxes: Vec<Obstacle>,
    pub layers: Vec<TileLayer>,
}

impl Obstacles {
    /// A box, a tile layer, or a list of either.
    pub fn read(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        let Arg::Table(table) = arg else { return Err(arg.mismatch("a list of boxes, or a tile layer")) };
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
        Ok(obstacles)
    }

    fn add(&mut self, arg: Arg<'_>, assets: &Assets) -> Result<()> {
        match read_box(arg) {
            Ok(_) if self.boxes.len() >= OBSTACLE_BOXES => {
                return Err(limits::exceeded("the number of obstacles", OBSTACLE_BOXES));
            }
            Ok(rect) => self.boxes.push(Obstacle::new(rect, is_one_way(arg, true)?)),
            Err(problem) if !TileLayer::is_one(arg) => return Err(problem),
            Err(_) if self.layers.len() >= OBSTACLE_LAYERS => {
                return Err(limits::exceeded("the number of tile layers among obstacles", OBSTACLE_LAYERS));
            }
            Err(_) => self.layers.push(TileLayer::read(arg, assets)?),
        }
        Ok(())
    }

    /// Calls `each` for at least every obstacle that a box touches while it moves by `delta`.
    pub(super) fn along(&self, at: Point, size: Point, delta: Point, mut each: impl FnMut(Obstacle)) {
        self.boxes.iter().copied().for_each(&mut each);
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
