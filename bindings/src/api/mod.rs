//! The script API, described once. The words and examples for readers are in `bindings/reference/`.

mod animation;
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
mod gfx_images;
mod gfx_layers;
mod gfx_shapes;
mod gfx_state;
mod gfx_text;
mod grid;
mod input;
mod list;
mod noise;
mod pairs;
mod particles;
#[cfg(feature = "physics")]
mod physics;
mod players;
mod random;
mod registry;
mod save;
mod scene;
mod schedule;
mod signature;
mod sound;
mod testing;
mod tiles;
mod ui;
mod updating;
mod values;
pub mod vocabulary;

use std::rc::Rc;

pub use args::Args;
pub use function::{Access, ApiFunction, Body, Closure};
pub use registry::{Api, Area, METHODS, MOST_PARAMETERS};
pub use signature::{KINDS, Parameter, Signature};
pub use testing::check_failure;

/// One more than a function may take, so that "too many" can be seen.
pub const MOST_ARGUMENTS: usize = MOST_PARAMETERS + 1;

impl Api {
    /// Everything that every game can call.
    pub fn built_in() -> Rc<Self> {
        thread_local! {
            static BUILT_IN: Rc<Api> = Rc::new(Api::of(areas()).expect("our own functions pass the checks"));
        }
        BUILT_IN.with(Rc::clone)
    }
}

/// In the reference's order.
fn areas() -> Vec<Area> {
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
        gfx_layers::layers(),
        input::input(),
        players::players(),
        ui::ui(),
        scene::scene(),
        clock::clock(),
        random::rand(),
        noise::noise(),
        schedule::timer(),
        schedule::systems(),
        animation::tweens(),
        animation::sequences(),
        camera::camera(),
        fx::fx(),
        particles::particles(),
        app::app(),
        sound::sound(),
        assets::assets(),
        save::save(),
        collide::collide(),
        #[cfg(feature = "physics")]
        physics::physics(),
        tiles::tiles(),
        grid::grid(),
        ease::ease(),
        testing::testing(),
    ]
}
