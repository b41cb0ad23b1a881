//! The script API, described once.

mod app;
mod args;
mod assets;
mod camera;
mod clock;
mod collide;
mod colors;
mod ease;
mod function;
mod fx;
pub mod generate;
mod gfx_images;
mod gfx_shapes;
mod gfx_state;
mod gfx_text;
mod grid;
mod input;
mod list;
mod pairs;
mod random;
mod save;
mod schedule;
mod sound;
mod testing;
mod tiles;
mod updating;
mod values;

use std::collections::HashMap;
use std::sync::LazyLock;

use gamehost_engine::base::color::NAMED;
use gamehost_engine::base::problem::{Problem, nearest, shortened};

pub use args::Args;
pub use function::{Access, ApiFunction, Body, Parameter};
pub use testing::{METHODS, check_failure};

/// One more than the longest signature has, so that "too many" can be seen.
pub const MOST_ARGUMENTS: usize = 7;

/// A heading of the reference, with its functions.
pub struct Area {
    pub title: &'static str,
    /// Markdown: what the area's functions have in common.
    pub doc: &'static str,
    pub functions: Vec<ApiFunction>,
}

/// Everything that a game can call, in the reference's order.
pub static AREAS: LazyLock<Vec<Area>> = LazyLock::new(|| {
    vec![
        values::values(),
        colors::colors(),
        updating::updating(),
        updating::smoothing(),
        list::list(),
        gfx_shapes::shapes(),
        gfx_text::text(),
        gfx_images::images(),
        gfx_state::state(),
        input::input(),
        clock::clock(),
        random::rand(),
        schedule::timer(),
        schedule::systems(),
        camera::camera(),
        fx::fx(),
        app::app(),
        sound::sound(),
        assets::assets(),
        save::save(),
        collide::collide(),
        tiles::tiles(),
        grid::grid(),
        ease::ease(),
        testing::testing(),
    ]
});

pub fn functions() -> impl Iterator<Item = &'static ApiFunction> {
    AREAS.iter().flat_map(|area| &area.functions)
}

/// What a game has, or a test file.
pub fn available(is_test: bool) -> impl Iterator<Item = &'static ApiFunction> {
    functions().filter(move |function| is_test || function.access != Access::Tests)
}

/// The description of a function that the bindings themselves name.
pub fn function(name: &str) -> &'static ApiFunction {
    static BY_NAME: LazyLock<HashMap<&str, &ApiFunction>> =
        LazyLock::new(|| functions().map(|function| (function.name, function)).collect());
    BY_NAME[name]
}

/// `gfx`, `input` and the rest.
pub fn table_names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let names =
            functions().map(|function| function.split_name().0).filter(|name| !["", METHODS].contains(name));
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    });
    &NAMES
}

/// The problem with `gfx.cirlce`.
pub fn unknown_member(table: &str, member: &str) -> Problem {
    let colors = NAMED.iter().map(|(name, _)| *name).filter(|_| table == "colors");
    let own =
        functions().map(ApiFunction::split_name).filter(|(owner, _)| *owner == table).map(|(_, name)| name);
    let members: Vec<_> = own.chain(colors).collect();
    let problem = Problem::new(format!("`{table}` has no `{}`", shortened(member, 80)));
    match nearest(member, members.iter().copied()) {
        Some(near) => problem.hint(format!("did you mean `{near}`?")),
        None => problem.hint(format!("it has {}", members.join(", "))),
    }
}
