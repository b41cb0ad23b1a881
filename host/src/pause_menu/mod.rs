//! The pause menu. It belongs to the machine: it has the devices' input while it is open, and what the game needs to
//! know reaches it as events.

mod pages;
mod remap;
mod settings;

use std::rc::Rc;

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::base::sort;
use gamehost_engine::draw::Painter;
use gamehost_engine::game::outbox::RoomRequest;
use gamehost_engine::sim::input::{Actions, Button, Event, InputState, Labels, Message};
use gamehost_engine::sim::menus::{MenuState, Mode};
use gamehost_engine::ui::{self, Cue, Input, Item, Kind, Layout, Surroundings, Theme};
use gamehost_engine::value::Value;
use pages::{Ours, Page};
use serde_json::Value as Json;

pub use pages::{Situation, controls};
pub use settings::Settings;

/// In ems: the least room that the menu is given across and down, however large that makes it.
const LEAST_ROOM: Vec2 = vec2(21.0, 11.0);
/// In the units of the on-screen pad.
const FINGER: f64 = 42.0;

/// What the player has asked of the run or the window.
pub enum Wish {
    Close,
    /// The settings have changed.
    Keep,
    Restart,
    Quit,
    Room(RoomRequest),
    /// For the game's `on_menu`.
    Send(Event),
}

/// How the menu lies in the window.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Device pixels to one of the theme's.
    scale: f32,
    view: Vec2,
}

impl Fit {
    /// As large as the game's own menus, or with `touch_unit` as a finger needs.
    pub fn new(theme: &Theme, window: (u32, u32), picture_scale: f32, touch_unit: Option<f32>) -> Self {
        let (window, em) = (vec2(window.0 as f32, window.1 as f32), theme.size as f32);
        let wanted = touch_unit.map_or(picture_scale, |unit| unit * (FINGER / theme.row_height()) as f32);
        let scale = wanted.min(window.x / (LEAST_ROOM.x * em)).min(window.y / (LEAST_ROOM.y * em));
        let scale = if theme.is_pixelated() && scale > 1.0 { scale.floor() } else { scale };
        Self { scale, view: window / scale }
    }
}

pub struct PauseMenu {
    pub theme: Rc<Theme>,
    /// The game's own.
    pub items: Vec<Item>,
    page: Page,
    /// By page.
    states: [MenuState; 3],
    input: InputState,
    /// Since the last frame, in device pixels.
    events: Vec<Event>,
    link: String,
    last_update: Option<f64>,
}

fn message(id: &str, value: &Value) -> Option<Event> {
    Some(Event::Menu(id.into(), Message::parse(&json(value).to_string()).ok()?))
}

/// Unlike `to_json`, it keeps 3.0 apart from 3, as Rhai does.
fn json(value: &Value) -> Json {
    match value {
        Value::Float(number) => (*number).into(),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Map(map) => {
            Json::Object(sort::tree(map.iter().map(|(key, item)| (key.to_string(), json(item)))))
        }
        _ => serde_json::from_str(&value.to_json()).unwrap_or_default(),
    }
}

/// For a playtest: each value that a player could give the game's own items, and for a slider its two ends.
pub fn every_choice(items: &[Item]) -> Vec<Event> {
    let mut events = Vec::new();
    let mut add = |item: &Item| {
        let values = match &item.kind {
            _ if !item.is_usable() => Vec::new(),
            Kind::Button { value, .. } => vec![value.clone()],
            Kind::Toggle(_) => vec![true.into(), false.into()],
            Kind::Slider(slider) => [slider.min, slider.max].map(|end| slider.at(end).result()).into(),
            Kind::Choice { options, .. } => options.clone(),
            Kind::Field { .. } => vec!["".into(), "é".into()],
            _ => Vec::new(),
        };
        events.extend(values.iter().filter_map(|value| message(&ui::shown(&item.id), value)));
    };
    items.iter().for_each(|item| item.visit(&mut add));
    events
}

/// The events that tell a game what the player chose for its items in an earlier run.
pub fn kept_choices(mut items: Vec<Item>, settings: &Settings) -> Vec<Event> {
    let mut changed = Vec::new();
    items.iter_mut().for_each(|item| pages::restore(item, &settings.items, &mut changed));
    changed.iter().filter_map(|(id, value)| message(id, value)).collect()
}

impl PauseMenu {
    pub fn open(theme: Rc<Theme>, items: Vec<Item>) -> Self {
        let (page, states, input, events, link, last_update) = Default::default();
        Self { theme, items, page, states, input, events, link, last_update }
    }

    pub fn take(&mut self, event: Event) {
        self.events.push(event);
    }

    /// For when the window loses the focus.
    pub fn release_all(&mut self) {
        self.states.iter_mut().for_each(|state| state.grab = None);
        (self.input, self.events) = (self.input.idle(), Vec::new());
    }

    pub fn state(&self) -> &MenuState {
        &self.states[self.page as usize]
    }

    /// Takes in a frame's events. `seconds` is the real time.
    pub fn update(
        &mut self,
        settings: &mut Settings,
        now: &Situation,
        fit: Fit,
        seconds: f64,
    ) -> (Vec<Wish>, Option<Cue>) {
        let scaled = |event| match event {
            Event::Mouse(at) => Event::Mouse(at / fit.scale),
            Event::Touch(id, at) => Event::Touch(id, at / fit.scale),
            other => other,
        };
        let events: Vec<_> = std::mem::take(&mut self.events).into_iter().map(scaled).collect();
        self.input.latch(&events, &Actions::new());
        self.input.note_times(seconds);
        let is_start = |button: &Button| matches!(button, Button::Pad(_, "start"));
        if self.state().mode == Mode::Browsing && self.input.presses().iter().any(is_start) {
            return (vec![Wish::Close], Some(Cue::Back));
        }
        self.items.iter_mut().for_each(|item| pages::restore(item, &settings.items, &mut Vec::new()));
        let theme = self.theme.clone();
        let menu = self.page.menu(&theme, settings, &self.items, now, &self.link);
        let dt = seconds - self.last_update.replace(seconds).unwrap_or(seconds);
        let input = Input { player: 1, state: &self.input, actions: &now.controls, now: seconds, dt };
        let outcome = ui::update(&Layout::of(&menu, fit.view), &mut self.states[self.page as usize], input);
        let wishes = match (outcome.rebinding, outcome.used) {
            (Some(rebinding), _) => {
                rebinding.old.into_iter().for_each(|old| settings.remap.swap(old, rebinding.new));
                vec![Wish::Keep]
            }
            (None, Some((id, value))) => match Ours::of(&id) {
                Some(ours) => self.use_ours(ours, &value, settings),
                None => self.use_own(&id, value, settings),
            },
            (None, None) => Vec::new(),
        };
        (wishes, outcome.cue)
    }

    fn use_ours(&mut self, ours: Ours, value: &Value, settings: &mut Settings) -> Vec<Wish> {
        let number = value.as_number().unwrap_or(1.0);
        match ours {
            Ours::Resume => return vec![Wish::Close],
            Ours::Restart => return vec![Wish::Close, Wish::Restart],
            Ours::Quit => return vec![Wish::Quit],
            Ours::Host => return vec![Wish::Room(RoomRequest::Host)],
            Ours::Join => {
                return vec![Wish::Room(RoomRequest::Join(
                    value.as_text().unwrap_or(&self.link).trim().to_owned(),
                ))];
            }
            Ours::Leave => return vec![Wish::Room(RoomRequest::Leave(None))],
            Ours::Controls => self.page = Page::Controls,
            Ours::Online => self.page = Page::Online,
            Ours::Back => self.page = Page::Main,
            Ours::Link => value.as_text().unwrap_or_default().clone_into(&mut self.link),
            Ours::Music => settings.volumes.music = number,
            Ours::Effects => settings.volumes.effects = number,
            Ours::Fullscreen => settings.fullscreen = value.as_arg().boolean().ok(),
            Ours::Reset => settings.remap.moved.clear(),
        }
        let is_kept = matches!(ours, Ours::Music | Ours::Effects | Ours::Fullscreen | Ours::Reset);
        is_kept.then_some(Wish::Keep).into_iter().collect()
    }

    /// A button closes the menu, so that the player sees what it did. The rest are settings.
    fn use_own(&self, id: &Value, value: Value, settings: &mut Settings) -> Vec<Wish> {
        let mut is_setting = false;
        let mut check =
            |item: &Item| is_setting |= item.id == *id && !matches!(item.kind, ui::Kind::Button { .. });
        self.items.iter().for_each(|item| item.visit(&mut check));
        let id = id.as_text().unwrap_or_default();
        let sent = message(id, &value).map(Wish::Send);
        settings.items.extend(is_setting.then(|| (id.to_owned(), value)));
        [if is_setting { Wish::Keep } else { Wish::Close }].into_iter().chain(sent).collect()
    }

    /// Over the whole window, in device pixels.
    pub fn paint(
        &self,
        painter: &mut Painter,
        settings: &Settings,
        now: &Situation,
        fit: Fit,
        labels: &Labels,
    ) -> Result<()> {
        let menu = self.page.menu(&self.theme, settings, &self.items, now, &self.link);
        // The controls are listed as they are pressed already.
        let labels = &Labels { moved: Default::default(), ..labels.clone() };
        let around =
            Surroundings { actions: &now.controls, labels, seconds: self.last_update.unwrap_or(0.0) };
        painter.scale(vec2(fit.scale, fit.scale));
        painter.set_smooth(!self.theme.is_pixelated());
        painter.rect(Vec2::ZERO, fit.view, Color::BLACK.with_alpha(0.55))?;
        ui::paint(painter, &Layout::of(&menu, fit.view), self.state(), around)
    }
}
