//! What each page of the pause menu holds.

use std::collections::BTreeMap;

use gamehost_engine::game::RoomInfo;
use gamehost_engine::game::config::Config;
use gamehost_engine::sim::input::{Actions, titled};
use gamehost_engine::ui::{Item, Kind, Menu, Slider, Theme, can_swap};
use gamehost_engine::value::Value;

use super::remap::Remap;
use super::settings::Settings;

/// Our items' ids are numbers, and a game's own are strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ours {
    Resume,
    Music,
    Effects,
    Controls,
    Fullscreen,
    Online,
    Restart,
    Quit,
    Back,
    Reset,
    Host,
    Link,
    Join,
    Leave,
}

impl Ours {
    const ALL: [Self; 14] = {
        use Ours::*;
        [
            Resume, Music, Effects, Controls, Fullscreen, Online, Restart, Quit, Back, Reset, Host, Link,
            Join, Leave,
        ]
    };

    pub fn of(id: &Value) -> Option<Self> {
        Self::ALL.into_iter().find(|ours| *id == ours.id())
    }

    fn id(self) -> Value {
        Value::Int(self as i64)
    }

    fn item(self, text: &str, kind: Kind) -> Item {
        Item { id: self.id(), ..Item::new("", text, kind) }
    }

    fn button(self, text: &str) -> Item {
        Item { id: self.id(), ..Item::button("", text) }
    }

    fn volume(self, text: &str, value: f64) -> Item {
        self.item(text, Kind::Slider(Slider { value, min: 0.0, max: 1.0, step: 0.1, is_integer: false }))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Main,
    Controls,
    Online,
}

/// What the menu shows of the machine and the run.
#[derive(Clone, Default)]
pub struct Situation {
    pub is_fullscreen: bool,
    pub can_go_online: bool,
    pub is_online: bool,
    pub is_guest: bool,
    pub room: Option<RoomInfo>,
    /// As the player presses them, by the name that the page shows.
    pub controls: Actions,
}

/// `in_force` gives the actions of the player on each of `config.keyboards`, counted from 1.
pub fn controls(config: &Config, remap: &Remap, in_force: impl Fn(u8) -> Actions) -> Actions {
    let (keyboards, mut all) = (config.keyboards.len().max(1) as u8, Actions::new());
    for keyboard in 1..=keyboards {
        for (name, buttons) in in_force(keyboard) {
            // The later players' pads are the first one's, and are listed there.
            let is_listed = |button: &&_| {
                can_swap(**button)
                    && (keyboard == 1
                        || config.keyboards[usize::from(keyboard) - 1]
                            .get(&name)
                            .is_some_and(|own| own.contains(button)))
            };
            let buttons: Vec<_> =
                buttons.iter().filter(is_listed).map(|button| remap.pressed_for(*button)).collect();
            let name =
                if keyboards > 1 { format!("Player {keyboard}: {}", titled(&name)) } else { titled(&name) };
            all.extend((!buttons.is_empty()).then(|| (name.into(), buttons)));
        }
    }
    all
}

/// Gives an item the value that the player chose, if it could still have that, and adds it to `changed`.
pub fn restore(item: &mut Item, kept: &BTreeMap<String, Value>, changed: &mut Vec<(String, Value)>) {
    if let Kind::Grid { items, .. } = &mut item.kind {
        return items.iter_mut().for_each(|item| restore(item, kept, changed));
    }
    let Some((id, value)) = item.id.as_text().and_then(|id| kept.get_key_value(id)) else { return };
    let value = match (&mut item.kind, value) {
        (Kind::Toggle(is_on), Value::Bool(on)) => {
            *is_on = *on;
            value.clone()
        }
        (Kind::Slider(slider), _) if let Some(number) = value.as_number().filter(|it| it.is_finite()) => {
            *slider = slider.at(number);
            slider.result()
        }
        (Kind::Choice { options, chosen }, _)
            if let Some(place) = options.iter().position(|it| it == value) =>
        {
            *chosen = place;
            options[place].clone()
        }
        (Kind::Field { value: text, max_length, .. }, Value::Text(kept))
            if kept.chars().count() <= *max_length =>
        {
            text.clone_from(kept);
            value.clone()
        }
        _ => return,
    };
    changed.push((id.clone(), value));
}

impl Page {
    /// `own` are the game's items, and `link` is what has been typed of a room's.
    pub fn menu<'a>(
        self,
        theme: &'a Theme,
        settings: &Settings,
        own: &[Item],
        now: &Situation,
        link: &str,
    ) -> Menu<'a> {
        let (title, items, back) = match self {
            Self::Main => {
                (if now.is_online { "Menu" } else { "Paused" }, main(settings, own, now), Ours::Resume)
            }
            Self::Controls => {
                let bindings =
                    now.controls.keys().map(|name| Item::new(name, name, Kind::Binding(name.clone())));
                let reset =
                    Item { is_disabled: settings.remap.moved.is_empty(), ..Ours::Reset.button("Reset") };
                (
                    "Controls",
                    bindings.chain([Item::row(vec![Ours::Back.button("Back"), reset])]).collect(),
                    Ours::Back,
                )
            }
            Self::Online => ("Online", online(now, link), Ours::Back),
        };
        Menu {
            title: Some(title.into()),
            back: Some(back.id()),
            only_swaps: true,
            ..Menu::new(title, theme, items)
        }
    }
}

fn main(settings: &Settings, own: &[Item], now: &Situation) -> Vec<Item> {
    let mut items = vec![Ours::Resume.button("Resume")];
    items.extend_from_slice(own);
    items.push(Ours::Music.volume("Music", settings.volumes.music));
    items.push(Ours::Effects.volume("Effects", settings.volumes.effects));
    items.push(Ours::Fullscreen.item("Fullscreen", Kind::Toggle(now.is_fullscreen)));
    let pages =
        [(!now.controls.is_empty(), Ours::Controls, "Controls"), (now.can_go_online, Ours::Online, "Online")];
    let ends = [(!now.is_guest, Ours::Restart, "Restart"), (true, Ours::Quit, "Quit")];
    for row in [pages, ends] {
        let row: Vec<_> = row
            .into_iter()
            .filter(|(is_there, ..)| *is_there)
            .map(|(_, ours, text)| ours.button(text))
            .collect();
        items.extend((!row.is_empty()).then(|| Item::row(row)));
    }
    items
}

fn online(now: &Situation, link: &str) -> Vec<Item> {
    let room = now.room.clone().unwrap_or_default();
    let mut items: Vec<_> = room.error.iter().map(|error| Item::label(error)).collect();
    if now.room.is_some() && room.error.is_none() {
        let invitation = room.link.map(|link| format!("Friends can join at\n{link}"));
        items.push(Item::label(invitation.as_deref().unwrap_or("Connecting…")));
        items.push(Item::row(vec![Ours::Back.button("Back"), Ours::Leave.button("Leave")]));
        return items;
    }
    let field = Kind::Field {
        value: link.into(),
        max_length: 300,
        placeholder: "A link or a code".into(),
        submit: Some(Ours::Join.id()),
    };
    items.push(Ours::Host.button("Host a room"));
    items.push(Ours::Link.item("", field));
    items.push(Item { is_disabled: link.trim().is_empty(), ..Ours::Join.button("Join that room") });
    items.push(Ours::Back.button("Back"));
    items
}
