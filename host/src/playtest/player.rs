//! A player who presses what the game listens to, and holds it as a person would.

use std::collections::{BTreeMap, BTreeSet};

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::game::GameCode;
use gamehost_engine::sim::input::{Axis, Button, Event, clean_name};
use gamehost_engine::sim::random::Random;

use crate::pause_menu;

const FINGERS: i64 = 3;
const MENU_KEYS: [&str; 7] = ["up", "down", "left", "right", "enter", "escape", "mouse_left"];
const TYPED: [&str; 8] = ["a", "Z", "7", " ", "é", "ж", "\"", "%"];

const NAMES: [&str; 4] = ["Ada", "x", "Zoë \"%s\" Жук", "Wolfgang Wilhelm Wunderwaldemar"];

/// A press and its release, a join and its leave, or a single event.
#[derive(Clone, Debug, PartialEq)]
pub struct Gesture {
    pub tick: u64,
    pub event: Event,
    pub held_for: Option<u64>,
}

impl Gesture {
    pub fn events(&self) -> impl Iterator<Item = (u64, Event)> + use<> {
        let (player, event) = self.event.split();
        let release = match *event {
            Event::Join(..) => Some(Event::Leave(player)),
            Event::Down(button) => Some(Event::Up(button)),
            Event::Axis(axis, _) => Some(Event::Axis(axis, 0.0)),
            Event::Touch(finger, _) => Some(Event::Lift(finger)),
            _ => None,
        };
        let release =
            self.held_for.map(|ticks| self.tick + ticks).zip(release.map(|event| Event::of(player, event)));
        [(self.tick, self.event.clone())].into_iter().chain(release)
    }
}

#[derive(Clone, Copy)]
enum Control {
    Button(Button),
    Axis(Axis),
    Mouse,
    Wheel,
    Touch,
    Text,
    PauseMenu,
}

pub struct Controls {
    /// What the game plainly reads.
    named: Vec<Control>,
    /// What it might: keys that appear only as bare words, as in `MOVES = { left = ... }`, or else any key.
    possible: Vec<Control>,
    /// What the game's own items in the pause menu can send.
    choices: Vec<Event>,
    size: Vec2,
    keyboards: usize,
}

impl Controls {
    /// `on_key` compares strings where the host cannot see, so the names are found by reading the scripts.
    pub fn of(game: &GameCode) -> Self {
        let source = game.sources().join("\n");
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        let words: BTreeSet<&str> = source.split(|c| !is_part(c)).collect();
        let is_quoted = |word: &str| {
            ['"', '\'', '`'].iter().any(|quote| source.contains(&format!("{quote}{word}{quote}")))
        };
        let (quoted, bare): (Vec<&str>, Vec<&str>) = words
            .iter()
            .filter(|word| Button::named(word).is_some() || Axis::named(word).is_ok())
            .partition(|word| is_quoted(word));

        let playable = |button: &Button| !button.is_development_key();
        let maps = [&game.config.actions].into_iter().chain(&game.config.keyboards);
        let bound = maps.flat_map(|actions| actions.values().flatten().copied());
        let has_menus = ["ui.update", "ui::update"].iter().any(|call| source.contains(call));
        let buttons: BTreeSet<_> = quoted
            .iter()
            .chain(MENU_KEYS.iter().filter(|_| has_menus))
            .filter_map(|word| Button::named(word))
            .chain(bound)
            .filter(playable)
            .map(Button::real)
            .collect();
        let mut named: Vec<_> = buttons.into_iter().map(Control::Button).collect();
        named.extend(
            quoted.iter().filter_map(|word| Axis::named(word).ok()).map(|axis| Control::Axis(axis.real())),
        );
        let is_touched = has_menus || words.iter().any(|word| word.starts_with("touches"));
        named.extend(
            (has_menus || words.contains("mouse")).then_some([Control::Mouse; 2]).into_iter().flatten(),
        );
        named.extend(is_touched.then_some([Control::Touch; 2]).into_iter().flatten());
        named.extend(words.contains("wheel").then_some(Control::Wheel));
        named.extend(
            (words.contains("on_text") || has_menus && words.contains("field")).then_some(Control::Text),
        );
        let choices = pause_menu::every_choice(&game.config.pause_items(game.assets()).unwrap_or_default());
        named.extend((!choices.is_empty()).then_some(Control::PauseMenu));

        let mut possible: Vec<_> = bare.iter().filter_map(|word| Button::named(word)).collect();
        if possible.is_empty() || named.is_empty() {
            possible.extend(Button::all().filter(|button| button.key_name().is_some()));
        }
        let reads_any_key = words.contains("on_key") || is_quoted("any") || words.contains("input");
        let possible = possible
            .into_iter()
            .filter(|button| reads_any_key && playable(button))
            .map(Control::Button)
            .collect();
        Self { named, possible, choices, size: game.config.size(), keyboards: game.config.keyboards.len() }
    }

    /// For up to `most` players, who come and go. Those up to `seated` are there from the start.
    pub fn improvise_together(&self, seed: u64, ticks: u64, seated: u8, most: u8) -> Vec<Gesture> {
        if most == 1 {
            return self.improvise(seed, ticks);
        }
        let (mut random, mut gestures) = (Random::new(seed), Vec::new());
        let count = random.integer(seated.into(), most.into()).max(random.integer(1, most.into())) as u8;
        let restlessness = [0.0, 0.4, 0.8][random.index(3)];
        for player in 1..=count {
            let mut own = self.visits(player <= seated, ticks, restlessness, &mut random);
            own.extend(self.improvise(random.bits(), ticks));
            gestures.extend(own.into_iter().map(|it| Gesture { event: Event::of(player, it.event), ..it }));
        }
        gestures.sort_by_key(|gesture| gesture.tick);
        gestures
    }

    /// One player's joining and leaving.
    fn visits(&self, is_seated: bool, ticks: u64, restlessness: f64, random: &mut Random) -> Vec<Gesture> {
        let a_while = |random: &mut Random| {
            let longest = [5, ticks / 10, ticks / 2][random.index(3)];
            random.integer(1, longest.max(1) as i64) as u64
        };
        let mut tick = if is_seated || random.chance(0.5) { 1 } else { a_while(random) };
        let mut gestures = Vec::new();
        while tick <= ticks {
            let name = NAMES.get(random.index(2 * NAMES.len())).and_then(|name| clean_name(name));
            let held_for = random.chance(restlessness).then(|| a_while(random));
            gestures.push(Gesture { tick, event: Event::Join(1, name), held_for });
            if self.keyboards > 1 && random.chance(0.5) {
                let keyboard = Event::Keyboard(1 + random.index(self.keyboards) as u8);
                gestures.push(Gesture { tick, event: keyboard, held_for: None });
            }
            let Some(stay) = held_for else { break };
            tick += stay + a_while(random);
        }
        gestures
    }

    /// Some runs are frantic and some calm, and some leave out controls: a bug may need a key not to be pressed.
    fn improvise(&self, seed: u64, ticks: u64) -> Vec<Gesture> {
        let mut random = Random::new(!seed);
        let longest_gap = [4, 12, 30, 90][random.index(4)];
        let (kept_share, stray_share) = ([1.0, 1.0, 0.6][random.index(3)], [0.0, 0.1, 0.5][random.index(3)]);
        let named: Vec<_> = self.named.iter().filter(|_| random.chance(kept_share)).copied().collect();
        let (mut gestures, mut free_at, mut tick) = (Vec::new(), BTreeMap::new(), 0);
        loop {
            tick += random.integer(0, longest_gap) as u64;
            let pool = if named.is_empty() || (random.chance(stray_share) && !self.possible.is_empty()) {
                &self.possible
            } else {
                &named
            };
            if tick >= ticks || pool.is_empty() {
                return gestures;
            }
            let event = self.event(pool[random.index(pool.len())], &mut random);
            let longest_hold = [6, 6, 30, 120][random.index(4)];
            let held_for = random.integer(1, longest_hold) as u64;
            if let Event::Down(button) = event {
                let free_at = free_at.entry(button).or_insert(0);
                if tick < *free_at {
                    continue;
                }
                *free_at = tick + held_for + 1;
            }
            gestures.push(Gesture { tick: tick + 1, event, held_for: Some(held_for) });
        }
    }

    fn point(&self, random: &mut Random) -> Vec2 {
        vec2(random.index(self.size.x as usize) as f32, random.index(self.size.y as usize) as f32)
    }

    fn event(&self, control: Control, random: &mut Random) -> Event {
        match control {
            Control::Button(button) => Event::Down(button),
            Control::Axis(axis) => Event::Axis(axis, random.integer(-10, 10) as f32 / 10.0),
            Control::Mouse => Event::Mouse(self.point(random)),
            // A finger that is down already moves, which makes a drag.
            Control::Touch => Event::Touch(random.integer(1, FINGERS) as u32, self.point(random)),
            Control::Wheel => Event::Wheel(if random.chance(0.5) { 1.0 } else { -1.0 }),
            Control::PauseMenu => self.choices[random.index(self.choices.len())].clone(),
            Control::Text => Event::Text(TYPED[random.index(TYPED.len())].into()),
        }
    }
}
