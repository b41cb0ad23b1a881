//! The script API, described once.

mod args;
mod assets;
mod collide;
mod ease;
mod function;
mod gfx;
mod gfx_images;
mod gfx_text;
mod grid;
mod save;
mod sound;
mod tiles;
mod values;

use std::sync::LazyLock;

pub use args::Args;
pub use function::{Access, Body, Function, Parameter};

/// A heading of the reference, with its functions.
pub struct Area {
    pub title: &'static str,
    /// Markdown: what the area's functions have in common.
    pub doc: &'static str,
    pub functions: Vec<Function>,
}

/// Everything that a game can call, in the reference's order.
pub static AREAS: LazyLock<Vec<Area>> = LazyLock::new(|| {
    vec![
        values::values(),
        values::colors(),
        // Drawing.
        gfx::shapes(),
        gfx_text::text(),
        gfx_images::images(),
        gfx::state(),
        // The loop.
        // Sound, files and saves.
        sound::sound(),
        assets::assets(),
        save::save(),
        // Collision, tiles, grids and easing.
        collide::collide(),
        tiles::tiles(),
        grid::grid(),
        ease::ease(),
    ]
});

pub fn functions() -> impl Iterator<Item = &'static Function> {
    AREAS.iter().flat_map(|area| &area.functions)
}
