//! A game's `config`.

use super::touch::Touch;
use crate::assets::{Assets, normalized};
use crate::base::color::Color;
use crate::base::limits::{self, ACTIONS, PLAYERS, WINDOW_SIDE};
use crate::base::math::{Vec2, vec2};
use crate::base::problem::{Problem, Result};
use crate::base::sort;
use crate::sim::clock::{RATES, USUAL_RATE};
use crate::sim::input::{Actions, Button, read_buttons};
use crate::ui::{Item, Kind, Menu};
use crate::value::{Arg, Value};

/// `bindings/reference/config.md` says what each does.
pub const KEYS: [&str; 24] = [
    "title",
    "id",
    "width",
    "height",
    "background",
    "fps",
    "tick_rate",
    "step",
    "max_steps_per_frame",
    "smooth",
    "pixel_art",
    "low_res",
    "scale",
    "fullscreen",
    "show_metrics",
    "icon",
    "files",
    "actions",
    "players",
    "relay",
    "keyboards",
    "theme",
    "pause_menu",
    "touch",
];

/// What `step` may be, each with whether that is variable.
pub const STEPS: [(&str, bool); 2] = [("fixed", false), ("variable", true)];
pub const MOST_FPS: i64 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub title: String,
    pub id: String,
    /// Whether the game chose its `id`, rather than take its name.
    pub has_id: bool,
    pub width: u32,
    pub height: u32,
    pub background: Color,
    pub fps: Option<u32>,
    pub tick_rate: f64,
    pub variable_step: bool,
    pub max_steps_per_frame: u32,
    pub smooth: bool,
    pub pixel_art: bool,
    pub low_res: bool,
    pub scale: f64,
    pub fullscreen: bool,
    pub show_metrics: bool,
    pub icon: Option<String>,
    /// Patterns of normalized paths. One that removes starts with `!`.
    pub files: Vec<String>,
    /// With the first of `keyboards`, which is what a player has unless an event gives them another.
    pub actions: Actions,
    pub players: Option<u8>,
    pub relay: Option<String>,
    pub keyboards: Vec<Actions>,
    /// As the game wrote it.
    pub theme: Value,
    /// The game's own items, as it wrote them.
    pub pause_menu: Option<Value>,
    pub touch: Touch,
    /// `actions` as the game wrote it.
    own_actions: Actions,
    /// As `actions`, with each of `keyboards` in turn.
    keyboard_actions: Vec<Actions>,
}

impl Config {
    /// The defaults, for a game called `name`.
    pub fn new(name: &str) -> Self {
        Self {
            title: name.to_owned(),
            id: name.to_owned(),
            has_id: false,
            width: 640,
            height: 480,
            background: Color::RAYWHITE,
            fps: None,
            tick_rate: USUAL_RATE,
            variable_step: false,
            max_steps_per_frame: 5,
            smooth: false,
            pixel_art: false,
            low_res: false,
            scale: 1.0,
            fullscreen: false,
            show_metrics: false,
            icon: None,
            files: Vec::new(),
            actions: Actions::new(),
            players: None,
            relay: None,
            keyboards: Vec::new(),
            theme: Value::Nil,
            pause_menu: None,
            touch: Touch::default(),
            own_actions: Actions::new(),
            keyboard_actions: Vec::new(),
        }
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    pub fn shares_saves(&self, other: &Self) -> bool {
        (&self.id, self.has_id) == (&other.id, other.has_id)
    }

    /// Takes the keys that `table` has. Its actions add to those already here.
    pub fn apply(&mut self, table: Arg<'_>) -> Result<()> {
        table.each_option("key", &KEYS, |key, value| {
            match key {
                "title" => {
                    self.title =
                        crate::base::problem::shortened(value.text()?, 200).replace(char::is_control, " ")
                }
                "id" => (self.id, self.has_id) = (non_empty(value)?, true),
                "width" => self.width = side(value)?,
                "height" => self.height = side(value)?,
                "background" => self.background = value.color()?,
                "fps" => self.fps = Some(value.integer_between(0, MOST_FPS)? as u32),
                "tick_rate" => self.tick_rate = value.between(*RATES.start(), *RATES.end())?,
                "step" => self.variable_step = value.choice("step", &STEPS)?,
                "max_steps_per_frame" => self.max_steps_per_frame = value.integer_between(1, 1000)? as u32,
                "smooth" => self.smooth = value.boolean()?,
                "pixel_art" => self.pixel_art = value.boolean()?,
                "low_res" => self.low_res = value.boolean()?,
                "scale" => self.scale = value.between(0.1, 64.0)?,
                "fullscreen" => self.fullscreen = value.boolean()?,
                "show_metrics" => self.show_metrics = value.boolean()?,
                "icon" => self.icon = Some(non_empty(value)?),
                "files" => self.files = value.items(file_pattern)?,
                "players" => self.players = Some(value.integer_between(1, PLAYERS.into())? as u8),
                "relay" => self.relay = Some(non_empty(value)?),
                "keyboards" => self.keyboards = value.items(|map| with_actions(Actions::new(), map))?,
                "theme" => self.theme = Value::read(value, key)?,
                "pause_menu" => self.pause_menu = pause_menu(value)?,
                "touch" => self.touch = Touch::read(value)?,
                _ => self.own_actions = with_actions(std::mem::take(&mut self.own_actions), value)?,
            }
            Ok(())
        })?;
        self.check_keyboards().map_err(|problem| problem.within("`keyboards`"))?;
        self.keyboard_actions = self.keyboards.iter().map(|map| self.with_keyboard(map)).collect();
        self.actions = self.keyboard_actions.first().unwrap_or(&self.own_actions).clone();
        self.touch.check_names(&self.actions).map_err(|problem| problem.within("`touch`"))
    }

    /// The game's own items in the pause menu.
    pub fn pause_items(&self, assets: &Assets) -> Result<Vec<Item>> {
        let Some(list) = &self.pause_menu else { return Ok(Vec::new()) };
        let (items, mut problem) = (Menu::read_items(list.as_arg(), assets, &self.actions)?, None);
        let mut check = |item: &Item| match (&item.kind, &item.id) {
            (Kind::Binding(_), _) => {
                problem = Some(
                    Problem::new("it has a `binding`")
                        .hint("leave that out: Controls has every action already"),
                )
            }
            (_, Value::Int(id)) => {
                problem = Some(Problem::new(format!("the id {id} is a number")).hint("put it in quotes"))
            }
            _ => {}
        };
        items.iter().for_each(|item| item.visit(&mut check));
        problem.map_or(Ok(items), Err)
    }

    fn check_keyboards(&self) -> Result<()> {
        if !self.keyboards.is_empty() && self.players.is_none() {
            return Err(Problem::new("they are for several players, but the game has only one")
                .hint(format!("add `players = {}`", self.keyboards.len().clamp(2, PLAYERS.into()))));
        }
        limits::check_count("the number of maps", self.keyboards.len() as u64, PLAYERS.into())
    }

    /// Every player has every action, so that a game can ask about any, though some may have no inputs.
    fn with_keyboard(&self, map: &Actions) -> Actions {
        let inputs = |name| {
            let mut buttons = map.get(name).cloned().unwrap_or_default();
            let common = self.own_actions.get(name).into_iter().flatten();
            buttons.extend(common.filter(|button| map.get(name).is_none_or(|own| !own.contains(button))));
            buttons
        };
        let names = self.keyboards.iter().chain([&self.own_actions]).flat_map(Actions::keys);
        sort::tree(names.map(|name| (name.clone(), inputs(name))))
    }

    /// The actions of a player who uses this one of `keyboards`, counted from 1.
    pub fn actions_on(&self, keyboard: u8) -> &Actions {
        self.keyboard_actions.get(usize::from(keyboard).wrapping_sub(1)).unwrap_or(&self.actions)
    }

    /// The keys that can change a world, as `apply` takes them. A replay stores these.
    pub fn rules(&self) -> Value {
        let names = |buttons: &[Button]| Value::list(buttons.iter().map(Button::to_string));
        let map =
            |actions: &Actions| Value::map(actions.iter().map(|(name, buttons)| (&**name, names(buttons))));
        let mut rules = vec![
            ("width", self.width.into()),
            ("height", self.height.into()),
            ("tick_rate", self.tick_rate.into()),
            ("step", if self.variable_step { "variable" } else { "fixed" }.into()),
            ("actions", map(&self.own_actions)),
        ];
        if let Some(players) = self.players {
            rules.push(("players", Value::Int(players.into())));
            rules.push(("keyboards", Value::list(self.keyboards.iter().map(map))));
        }
        Value::map(rules)
    }
}

fn pause_menu(value: Arg<'_>) -> Result<Option<Value>> {
    match value {
        Arg::Bool(is_on) => Ok(is_on.then(|| Value::list(Vec::<Value>::new()))),
        Arg::Table(_) => Value::read(value, "pause_menu").map(Some),
        _ => Err(value.mismatch("true, or a list of further items")),
    }
}

fn with_actions(mut actions: Actions, map: Arg<'_>) -> Result<Actions> {
    map.each_field(|name, buttons| {
        let buttons = read_buttons(buttons).map_err(|problem| problem.within(format_args!("`{name}`")))?;
        actions.insert(name.into(), buttons);
        if actions.len() > ACTIONS {
            return Err(limits::exceeded("the number of actions", ACTIONS).hint("use fewer actions"));
        }
        Ok(())
    })?;
    Ok(actions)
}

fn side(value: Arg<'_>) -> Result<u32> {
    match value.number()? {
        side if side > f64::from(WINDOW_SIDE) => {
            Err(limits::exceeded("the window's size", format_args!("{WINDOW_SIDE} pixels"))
                .hint("this is the size of the view; move over a larger world with `camera`"))
        }
        _ => Ok(value.integer_between(1, WINDOW_SIDE.into())? as u32),
    }
}

fn file_pattern(value: Arg<'_>) -> Result<String> {
    match value.text()?.strip_prefix('!') {
        Some(removed) => Ok(format!("!{}", normalized(removed)?)),
        None => normalized(value.text()?),
    }
}

fn non_empty(value: Arg<'_>) -> Result<String> {
    match value.text()? {
        "" => Err(Problem::new("it cannot be empty").hint("leave the key out to get its default")),
        text => Ok(text.to_owned()),
    }
}
