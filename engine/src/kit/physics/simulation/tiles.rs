//! Gives rapier a tile layer, a chunk at a time, as bodies come near.

use rapier2d::prelude::{Group, InteractionGroups};

use super::{Entry, Input, METRE, Simulation, TILES_NUMBER};
use crate::base::problem::Result;
use crate::kit::physics::body::{Build, Kind};
use crate::kit::physics::ground;
use crate::kit::shapes::Cell;
use crate::kit::tilemap::TileLayer;

impl Simulation {
    pub(super) fn set_tiles(&mut self, tiles: Option<TileLayer>) {
        let mut stale: Vec<Cell> = match (&self.tiles, &tiles) {
            (Some(old), Some(new)) if old.is_same_layer(new) => {
                let cells = old.changes.keys().chain(new.changes.keys());
                cells
                    .filter(|cell| old.changes.get(*cell) != new.changes.get(*cell))
                    .copied()
                    .map(ground::chunk_of)
                    .collect()
            }
            _ => self.chunks.keys().copied().collect(),
        };
        // The order of a hash map differs between systems.
        stale.sort_unstable();
        for collider in stale.iter().filter_map(|chunk| self.chunks.remove(chunk)).flatten() {
            self.world.0.remove_collider(collider);
        }
        self.entries.iter_mut().for_each(|entry| entry.is_asleep = false);
        (self.tiles, self.has_stale_seams) = (tiles, true);
    }

    /// Those that a body may reach in this step.
    pub(super) fn load_tiles(&mut self, Input { dt, gravity, .. }: &Input) -> Result<()> {
        let Some(layer) = self.tiles.clone() else { return Ok(()) };
        let mut wanted = Vec::new();
        for Entry { body, reach, .. } in
            self.entries.iter().filter(|entry| entry.body.build.kind != Kind::Static && !entry.is_asleep)
        {
            let [x, y, _, vx, vy, _] = body.motion;
            let reach = reach
                + f64::from(METRE)
                + (vx.abs() + vy.abs() + (gravity[0].abs() + gravity[1].abs()) * dt) * dt;
            for chunk in ground::chunks_over(&layer, [x - reach, y - reach], [x + reach, y + reach]) {
                self.chunks.entry(chunk).or_insert_with(|| {
                    wanted.push(chunk);
                    Vec::new()
                });
            }
        }
        let groups = InteractionGroups::all().with_memberships(Group::GROUP_1 | Group::GROUP_2);
        for chunk in wanted {
            let add = |(piece, one_way)| {
                self.add_collider(
                    &piece,
                    &Build { one_way, ..Build::of(Kind::Static) },
                    groups,
                    self.tile_body,
                    TILES_NUMBER,
                )
            };
            let colliders =
                ground::pieces_of(&layer, chunk).into_iter().map(add).collect::<Result<Vec<_>>>()?;
            self.has_stale_seams |= !colliders.is_empty();
            self.chunks.insert(chunk, colliders);
        }
        Ok(())
    }
}
