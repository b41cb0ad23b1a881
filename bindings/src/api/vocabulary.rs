//! The names that an argument may have in it, from the lists that each call is checked against. Only an editor's
//! completions and the lints use this, so the smaller web runtimes hold none of it.

use std::collections::BTreeSet;

use gamehost_engine::assets::synth::{PRESETS, Recipe, Song, WAVES};
use gamehost_engine::draw::shader::BUILT_IN;
use gamehost_engine::game::SCENE_HANDLERS;
use gamehost_engine::game::config::{KEYS, STEPS};
use gamehost_engine::game::sound::{BUSES, Filter, MusicOptions, SoundOptions};
use gamehost_engine::kit::ease::Easing;
use gamehost_engine::kit::grid::PathOptions;
use gamehost_engine::kit::noise::Noise;
#[cfg(feature = "physics")]
use gamehost_engine::kit::physics::{BODY_FIELDS, BODY_KINDS, JOINT_FIELDS, SPACE_FIELDS};
use gamehost_engine::sim::input::{Axis, Button};
use gamehost_engine::sim::sequences;
use gamehost_engine::ui::{ITEM_FIELDS, ITEM_KINDS, MENU_FIELDS, THEME_FIELDS};

use super::{
    Api, animation, gfx_images, gfx_layers, gfx_shapes, gfx_state, gfx_text, grid, particles, scene, testing,
    tiles,
};

/// The keys of a map that is given as this parameter. `config` counts as a function, and its keys as parameters.
pub fn fields(function: &str, parameter: &str) -> Vec<&'static str> {
    match (function, parameter) {
        ("gfx.rect" | "gfx.rect_outline", "options") => gfx_shapes::RECT_OPTIONS.into(),
        ("gfx.text" | "gfx.text_size", "options") => gfx_text::OPTIONS.into(),
        ("gfx.sprite" | "gfx.sprites", "options") => gfx_images::OPTIONS.into(),
        ("gfx.layer", "options") => gfx_layers::OPTIONS.into(),
        ("gfx.map", "options") => tiles::MAP_OPTIONS.into(),
        ("scene.replace" | "scene.push" | "scene.pop", "options") => scene::OPTIONS.into(),
        ("noise.at", "y" | "z" | "options") => Noise::FIELDS.into(),
        ("tween.to", "options") => animation::TWEEN_OPTIONS.into(),
        ("sequence.start", "options") => animation::SEQUENCE_OPTIONS.into(),
        ("fx.emit", "options") => particles::OPTIONS.into(),
        ("sound.play" | "sound.set" | "sound.tone", "options") => SoundOptions::FIELDS.into(),
        ("sound.play", "sound") | ("sound.recipe", "recipe") => Recipe::fields(),
        ("sound.music", "music") => Song::FIELDS.into(),
        ("sound.music", "options") => MusicOptions::FIELDS.into(),
        ("sound.filter", "filter") => Filter::FIELDS.into(),
        ("grid.neighbors", "options") => grid::NEIGHBOR_OPTIONS.into(),
        ("grid.path", "options") => PathOptions::FIELDS.into(),
        ("sim.load", "options") => testing::LOAD_OPTIONS.into(),
        ("config", "theme") => THEME_FIELDS.into(),
        (_, "menu") => MENU_FIELDS.into(),
        #[cfg(feature = "physics")]
        (_, "body" | "shape") if function.starts_with("physics.") => BODY_FIELDS.into(),
        _ => Vec::new(),
    }
}

/// Every key that we read in a game's maps.
pub fn all_fields(api: &Api) -> BTreeSet<&'static str> {
    /// Those of a map's objects, of an edit to its tiles, and of what glides. No call checks them against a list.
    const UNLISTED: [&str; 6] = ["class", "pivot", "properties", "shape", "tile", "pos"];
    let mut all = BTreeSet::from(UNLISTED);
    for function in api.functions() {
        all.extend(function.parameters.iter().flat_map(|parameter| fields(function.name, parameter.name)));
    }
    for key in KEYS {
        all.insert(key);
        all.extend(fields("config", key));
    }
    for (kind, own) in ITEM_KINDS.into_iter().chain(sequences::KINDS) {
        all.insert(kind);
        all.extend(own);
    }
    all.extend(ITEM_FIELDS);
    all.extend(SCENE_HANDLERS.map(|(name, _)| name));
    #[cfg(feature = "physics")]
    all.extend(SPACE_FIELDS.into_iter().chain(JOINT_FIELDS));
    all
}

/// The strings that a parameter or a field of this name may be.
pub fn choices(function: &str, name: &str) -> Vec<String> {
    let table = function.split('.').next().unwrap_or_default();
    match (table, name) {
        ("input", "name") if function == "input.axis" => {
            Axis::all().filter(|axis| axis.0 == 0).map(String::from).collect()
        }
        ("input", "name" | "inputs" | "left" | "right" | "up" | "down") => {
            // One pad's buttons would be most of the list.
            Button::all().filter(|button| !matches!(button, Button::Pad(1.., _))).map(String::from).collect()
        }
        ("gfx" | "fx", "mode") => names(&gfx_state::MODES),
        ("gfx", "align") => names(&gfx_text::ALIGNS),
        ("gfx", "direction") => names(&gfx_shapes::DIRECTIONS),
        ("gfx", "shader") => names(&BUILT_IN),
        ("gfx", "path") if function == "gfx.shader" => names(&BUILT_IN),
        ("tween", "ease") => Easing::all().map(Easing::name).collect(),
        ("sound", "preset") => names(&PRESETS),
        ("sound", "wave") => names(&WAVES),
        ("sound", "bus") => names(&BUSES),
        ("config", "step") => names(&STEPS),
        #[cfg(feature = "physics")]
        ("physics", "kind") => names(&BODY_KINDS),
        _ => Vec::new(),
    }
}

fn names<T>(choices: &[(&str, T)]) -> Vec<String> {
    choices.iter().map(|(name, _)| (*name).to_owned()).collect()
}
