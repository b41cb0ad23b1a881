//! Tile layers, auto-layers and integer grids.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::format::{Layer, LayerDefinition, LayerKind, damaged};
use super::tilesets::{Budget, Tileset, grid_values};
use crate::base::math::Rect;
use crate::base::problem::Result;
use crate::kit::shapes::{BoxIndex, X, Y};
use crate::kit::tilemap::stacks::{Stacked, Stacks};
use crate::kit::tilemap::tile::Picture;
use crate::kit::tilemap::{NUMBER, Tiling};

/// A cell has the value of an integer grid, or else its top tile's number.
pub fn read(
    layer: &Layer,
    definition: &LayerDefinition,
    tileset: Option<&Tileset>,
    budget: &mut Budget,
) -> Result<(Tiling, Vec<u32>, Option<Stacks>)> {
    let count = u64::from(layer.columns) * u64::from(layer.rows);
    budget.add_cells(count.max(layer.columns.max(layer.rows).into()))?;
    let mut tiling = Tiling::square(layer.grid, [layer.columns, layer.rows]);
    let side = tileset.map_or(layer.grid.into(), |tileset| tileset.side);
    let (tiles, shift) = stacked(layer, definition, side);
    let image = tileset.and_then(|tileset| tileset.image.clone());
    let mut cells = layer.int_grid_csv.clone();
    if layer.kind == LayerKind::IntGrid {
        if cells.len() as u64 != count || cells.iter().any(|value| *value > NUMBER) {
            return Err(damaged(format_args!("the integer grid does not hold its {count} values")));
        }
        let picture = |(value, [x, y]): (u32, [i32; 2])| {
            let source = Rect { x: x.into(), y: y.into(), w: side, h: side };
            Some((value, Picture { path: image.clone()?, keyed: None, source }))
        };
        let looks = commonest_sources(&tiles, &tiling, &cells).into_iter().filter_map(picture).collect();
        tiling.tiles = Rc::new(grid_values(definition, &looks, budget)?);
    } else {
        cells = vec![0; count as usize];
        for (tile, own) in tiles.iter().zip(layer.auto_layer_tiles.iter().chain(&layer.grid_tiles)) {
            if let Some(index) = tiling.index(tile.cell) {
                cells[index] = own.id.saturating_add(1).min(NUMBER);
            }
        }
        tiling.tiles = tileset.map(|tileset| tileset.tiles.clone()).unwrap_or_default();
        tiling.overhang = (side - f64::from(layer.grid)).abs();
    }
    let index = BoxIndex::new(tiles.iter().map(|tile| [tile.at, tile.at.map(|part| part + side)]));
    let stacks = image.zip(index).map(|(image, index)| Stacks { image, side, tiles, index, shift });
    Ok((tiling, cells, stacks))
}

/// The layer's tiles, and its `Stacks::shift`.
fn stacked(layer: &Layer, definition: &LayerDefinition, side: f64) -> (Vec<Stacked>, [f64; 2]) {
    let grid = f64::from(layer.grid);
    let pivot = match layer.kind {
        LayerKind::Tiles => {
            [definition.tile_pivot_x, definition.tile_pivot_y].map(|part| part.clamp(0.0, 1.0))
        }
        _ => [0.0; 2],
    };
    let tiles = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).map(|tile| {
        let (corner, flip) = (tile.px.map(f64::from), [1, 2].map(|bit| tile.flips & bit != 0));
        // A tile of another size than its cell is flipped about the cell's middle.
        let share = |axis: usize| if flip[axis] { 1.0 - pivot[axis] } else { pivot[axis] };
        Stacked {
            at: [X, Y].map(|axis| corner[axis] + share(axis) * (grid - side)),
            source: tile.src.map(f64::from),
            flip,
            opacity: tile.opacity.clamp(0.0, 1.0),
            // A rule may shift a tile, which then belongs to the cell that has most of it.
            cell: corner.map(|part| (part / grid + 0.5).floor() as i64),
        }
    });
    let shift = [pivot[X], pivot[Y] - 1.0].map(|share| share * (grid - side));
    (tiles.collect(), if layer.kind == LayerKind::IntGrid { [0.0; 2] } else { shift })
}

/// For each value of a grid, the tile that its cells most often have lowest. That is what `tiles.set` paints with.
fn commonest_sources(tiles: &[Stacked], tiling: &Tiling, cells: &[u32]) -> BTreeMap<u32, [i32; 2]> {
    let (mut is_covered, mut counts) = (vec![false; cells.len()], BTreeMap::<_, usize>::new());
    for tile in tiles {
        if let Some(index) = tiling.index(tile.cell).filter(|index| !is_covered[*index]) {
            is_covered[index] = true;
            *counts.entry((cells[index], tile.source.map(|part| part as i32))).or_default() += 1;
        }
    }
    let mut best = BTreeMap::<u32, (usize, [i32; 2])>::new();
    for ((value, source), count) in counts {
        let known = best.entry(value).or_default();
        *known = (count, source).max(*known);
    }
    best.into_iter().map(|(value, (_, source))| (value, source)).collect()
}
