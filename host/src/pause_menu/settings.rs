//! What a player has set in the pause menu, as the one save that keeps it.

use std::collections::BTreeMap;

use gamehost_engine::base::sort;
use gamehost_engine::game::sound::PlayerVolumes;
use gamehost_engine::sim::input::Button;
use gamehost_engine::value::Value;

use super::remap::Remap;

#[derive(Default)]
pub struct Settings {
    pub volumes: PlayerVolumes,
    /// Nothing until the player has chosen.
    pub fullscreen: Option<bool>,
    pub remap: Remap,
    /// The values of the game's own items, by id.
    pub items: BTreeMap<String, Value>,
}

impl Settings {
    /// A field that makes no sense keeps its default.
    pub fn from_value(value: &Value) -> Self {
        let volume = |name| {
            value.get(name).and_then(Value::as_number).filter(|it| (0.0..=1.0).contains(it)).unwrap_or(1.0)
        };
        let fields = |name| value.get(name).into_iter().flat_map(|map| map.entries(0));
        let mut remap = Remap::default();
        // Swap by swap, so that whatever the file says, no input is lost.
        for (meant, pressed) in fields("controls") {
            if let Some((meant, pressed)) =
                Button::named(&meant.to_string()).zip(pressed.as_text().and_then(Button::named))
            {
                remap.swap(remap.pressed_for(meant), pressed);
            }
        }
        Self {
            volumes: PlayerVolumes { music: volume("music"), effects: volume("effects") },
            fullscreen: value.get("fullscreen").and_then(|on| on.as_arg().boolean().ok()),
            remap,
            items: sort::tree(fields("items").map(|(id, value)| (id.to_string(), value.clone()))),
        }
    }

    pub fn to_value(&self) -> Value {
        let controls: Vec<_> = self
            .remap
            .moved
            .iter()
            .map(|(meant, pressed)| (meant.to_string(), pressed.to_string()))
            .collect();
        let always = [
            ("music", self.volumes.music.into()),
            ("effects", self.volumes.effects.into()),
            (
                "controls",
                Value::map(controls.iter().map(|(meant, pressed)| (meant.as_str(), pressed.as_str().into()))),
            ),
            ("items", Value::map(self.items.iter().map(|(id, value)| (id.as_str(), value.clone())))),
        ];
        Value::map(always.into_iter().chain(self.fullscreen.map(|on| ("fullscreen", on.into()))))
    }
}
