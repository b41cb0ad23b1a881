//! Which controls a game needs, from its actions and from the keys that its code names.

use gamehost_engine::base::sort;
use gamehost_engine::game::touch::{OwnControl, Sends};
use gamehost_engine::sim::input::{Actions, Button, Labels, titled};

/// Each is left, right, up and down.
const ARROWS: [&str; 4] = ["left", "right", "up", "down"];
const WASD: [&str; 4] = ["a", "d", "w", "s"];
const STICK: [&str; 4] = ["stick_left", "stick_right", "stick_up", "stick_down"];
/// What games start, pause and mute with. These get small buttons, away from the thumbs.
const MINOR_KEYS: [&str; 7] = ["enter", "escape", "tab", "backspace", "p", "r", "m"];
pub const MOST_ROUND_BUTTONS: usize = 6;
const MOST_SMALL_BUTTONS: usize = 12;
const CLICK: Button = Button::Mouse("mouse_left");

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Key {
        button: Button,
        label: String,
    },
    /// Left, right, up and down, of which a game may have only some.
    Cross([Option<Button>; 4]),
    /// With the names of its two axes.
    Stick([&'static str; 2]),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// For the left thumb, and in a game for two for the right one.
    pub movers: Vec<Control>,
    pub round: Vec<Control>,
    pub small: Vec<Control>,
}

/// What is known of how a game takes its input.
pub struct Needs<'a> {
    /// Its scripts, one after another.
    pub source: &'a str,
    pub actions: &'a Actions,
    /// What its calls of `input` have asked about.
    pub asked: &'a [Button],
    pub has_pause_menu: bool,
}

/// A thing that the player can do, with the inputs that do it.
struct Wish {
    label: String,
    buttons: Vec<Button>,
}

fn way_of(button: Button) -> Option<usize> {
    let place = |names: [&str; 4], name: &str| names.iter().position(|own| *own == name);
    match button {
        Button::Key(key) => place(ARROWS, key).or(place(WASD, key)),
        Button::Pad(_, name) => place(ARROWS, name).or(place(STICK, name)),
        Button::Mouse(_) => None,
    }
}

fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Each word of a line, with what comes before and after it.
fn words(line: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let starts = line
        .char_indices()
        .filter(|(at, letter)| is_word_part(*letter) && !line[..*at].ends_with(is_word_part));
    starts.map(|(start, _)| {
        let end =
            line[start..].find(|letter| !is_word_part(letter)).map_or(line.len(), |length| start + length);
        (&line[..start], &line[start..end], &line[end..])
    })
}

impl Needs<'_> {
    /// `on_key` compares strings where the host cannot see, so its keys are found by reading the code. A single letter
    /// is as likely to be something else, and counts only beside a sign of keys.
    fn keys_in_source(&self) -> Vec<Button> {
        let (has_handler, mut found) = (self.source.contains("on_key"), Vec::new());
        let lines = self
            .source
            .lines()
            .map(str::trim_start)
            .filter(|line| !line.starts_with("--") && !line.starts_with("//"));
        for line in lines.filter(|line| line.len() < 1000 && !line.contains("align")) {
            let asks = ["input.", "input::"].iter().any(|call| line.contains(call));
            let is_about_keys = asks || (has_handler && line.to_lowercase().contains("key"));
            let is_wasd = has_handler && WASD.iter().all(|key| words(line).any(|(_, word, _)| word == *key));
            for (before, word, after) in words(line).filter(|(_, word, _)| !self.actions.contains_key(*word))
            {
                let is_quoted = before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']);
                let next = after.trim_start_matches(['"', '\'', ']']).trim_start();
                let is_field =
                    next.starts_with([':', '=']) && !next.starts_with("==") && !before.ends_with(['.', ':']);
                let is_arrow = has_handler && ARROWS.contains(&word);
                let counts = match is_quoted {
                    true => {
                        is_about_keys
                            || is_wasd
                            || (has_handler && (next.starts_with("=>") || word == "space"))
                            || is_arrow
                    }
                    false => {
                        is_field
                            && !before.trim_end().ends_with("local")
                            && (is_arrow || (is_wasd && word.len() == 1))
                    }
                };
                found.extend(Button::named(word).filter(|_| counts));
            }
        }
        found
    }

    /// In the order in which the game names them.
    fn wishes(&self) -> Vec<Wish> {
        let place = |name: &str| {
            let is_key = |(_, word, after): (&str, &str, &str)| {
                word == name && after.trim_start().starts_with([':', '='])
            };
            let start = self.source.find("actions").unwrap_or(0);
            self.source[start..]
                .lines()
                .take(200)
                .enumerate()
                .find_map(|(row, line)| Some((row, words(line).position(is_key)?)))
        };
        let mut actions: Vec<_> =
            self.actions.iter().map(|action| (place(action.0).unwrap_or((usize::MAX, 0)), action)).collect();
        sort::by_key(&mut actions, |(place, _)| *place);
        let mut wishes: Vec<_> = actions
            .into_iter()
            .map(|(_, action)| action)
            .map(|(name, buttons)| Wish { label: titled(name), buttons: buttons.clone() })
            .collect();
        let mut loose = self.keys_in_source();
        loose.extend(self.asked.iter().filter(|button| !self.actions.contains_key(&*button.to_string())));
        // A game that takes any key needs one.
        if (self.source.contains("on_key") || self.source.contains("\"any\""))
            && loose.is_empty()
            && wishes.is_empty()
        {
            loose.push(Button::Key("space"));
        }
        // A game that names a pad's buttons beside keys has no use for both.
        let has_keys = loose.iter().any(|button| button.key_name().is_some());
        for button in loose.into_iter().filter(|button| !(has_keys && matches!(button, Button::Pad(..)))) {
            if !wishes.iter().any(|wish| wish.buttons.contains(&button)) {
                wishes.push(Wish { label: Labels::default().of_button(button), buttons: vec![button] });
            }
        }
        let opens_menu = |button: &Button| matches!(button, Button::Key("escape") | Button::Pad(_, "start"));
        for wish in &mut wishes {
            wish.buttons.retain(|it| {
                *it != CLICK && !it.is_development_key() && !(self.has_pause_menu && opens_menu(it))
            });
        }
        wishes
    }

    /// The crosses, and for each wish whether one of them has it.
    fn movers(&self, wishes: &[Wish]) -> (Vec<Control>, Vec<bool>) {
        let mut crosses = [[None; 4]; 2];
        let is_on = |names: [&str; 4], wish: &Wish| {
            wish.buttons.iter().any(|it| it.key_name().is_some_and(|key| names.contains(&key)))
        };
        // Alone, A or S is a button like any other.
        let letters: Vec<_> = wishes.iter().filter_map(|wish| wish.buttons.first()?.key_name()).collect();
        let has_wasd = WASD.chunks(2).any(|pair| pair.iter().all(|key| letters.contains(key)));
        let mut place = |wish: &Wish| {
            let button = *wish.buttons.first()?;
            let is_letter = button.key_name().is_some_and(|key| WASD.contains(&key));
            let way = way_of(button).filter(|_| !is_letter || has_wasd || is_on(ARROWS, wish))?;
            let order = if is_on(ARROWS, wish) && !is_on(WASD, wish) { [1, 0] } else { [0, 1] };
            let cross = order.into_iter().find(|cross| crosses[*cross][way].is_none())?;
            crosses[cross][way] = Some(button.real());
            Some(())
        };
        let is_placed: Vec<_> = wishes.iter().map(|wish| place(wish).is_some()).collect();
        // Two crosses are for two players, or for moving and aiming. Otherwise one will do.
        let overlap = (0..4).any(|way| crosses[0][way].is_some() && crosses[1][way].is_some());
        let is_same = |way: usize| {
            let names = [ARROWS[way], WASD[way]];
            self.source.lines().any(|line| {
                names.iter().all(|name| words(line).any(|(_, word, _)| word == *name))
                    && line.contains(" or ") | line.contains("||")
            })
        };
        if overlap && !(0..4).any(is_same) {
            return (crosses.map(Control::Cross).into(), is_placed);
        }
        let cross: [_; 4] = std::array::from_fn(|way| crosses[1][way].or(crosses[0][way]));
        let is_on_stick = |way: usize| {
            let has = |wish: &Wish| {
                wish.buttons.iter().any(|it| matches!(it, Button::Pad(0 | 1, name) if *name == STICK[way]))
            };
            wishes.iter().any(|wish| has(wish) && wish.buttons.first().copied().and_then(way_of) == Some(way))
        };
        let mentions = |calls: [&str; 2]| calls.iter().any(|call| self.source.contains(call));
        let is_analogue = mentions(["input.vector", "input::vector"]) && (0..4).all(is_on_stick);
        let mut movers = match cross {
            _ if is_analogue || (cross == [None; 4] && mentions(["pad_left_x", "pad_left_y"])) => {
                vec![Control::Stick(["left_x", "left_y"])]
            }
            [None, None, None, None] => Vec::new(),
            _ => vec![Control::Cross(cross)],
        };
        movers.extend(
            (!movers.is_empty() && mentions(["pad_right_x", "pad_right_stick_"]))
                .then_some(Control::Stick(["right_x", "right_y"])),
        );
        (movers, is_placed)
    }

    pub fn controls(&self) -> Controls {
        let wishes = self.wishes();
        let ((movers, is_placed), mut sent) = (self.movers(&wishes), Vec::new());
        let most_round = if movers.len() > 1 { 2 } else { MOST_ROUND_BUTTONS };
        let mut controls = Controls { movers, ..Controls::default() };
        for (Wish { label, buttons }, is_placed) in wishes.into_iter().zip(is_placed) {
            // A jump that is also on Up is better under the other thumb.
            let is_for_thumb = |button: &Button| {
                matches!(button, Button::Key("space" | "z" | "x") | Button::Pad(_, "a" | "b" | "x" | "y"))
            };
            let is_on_a_stick =
                |button: &Button| matches!(button, Button::Pad(_, name) if name.contains("stick_"));
            let mut usable = buttons
                .iter()
                .filter(|it| !sent.contains(*it) && !is_on_a_stick(it) && (!is_placed || is_for_thumb(it)));
            let Some(&button) =
                usable.clone().find(|button| way_of(**button).is_none()).or_else(|| usable.next())
            else {
                continue;
            };
            // All of them, so that `confirm` beside `jump` gets a button only if it has an input of its own.
            sent.extend(buttons);
            let is_minor = match button {
                Button::Key(key) => MINOR_KEYS.contains(&key),
                other => matches!(other, Button::Pad(_, "start" | "back")),
            };
            let has_room = !is_minor && controls.round.len() < most_round;
            if has_room { &mut controls.round } else { &mut controls.small }
                .push(Control::Key { button: button.real(), label });
        }
        controls.small.truncate(MOST_SMALL_BUTTONS);
        controls
    }

    /// One of `config.touch`. Nothing if its action has no input.
    pub fn own(&self, control: &OwnControl) -> Option<Control> {
        let button = |name: &str| match self.actions.get(name) {
            Some(buttons) => buttons
                .iter()
                .copied()
                .find(|button| *button != CLICK)
                .or(buttons.first().copied())
                .map(Button::real),
            None => Button::named(name).map(Button::real),
        };
        Some(match &control.sends {
            Sends::Action(name) => Control::Key {
                button: button(name)?,
                label: control.label.as_ref().map_or_else(|| titled(name), ToString::to_string),
            },
            Sends::Directions(names) => Control::Cross(names.each_ref().map(|name| button(name))),
            Sends::LeftStick => {
                self.controls().movers.into_iter().next().unwrap_or(Control::Stick(["left_x", "left_y"]))
            }
            Sends::RightStick => Control::Stick(["right_x", "right_y"]),
        })
    }
}

impl Controls {
    pub fn is_empty(&self) -> bool {
        self.movers.is_empty() && self.round.is_empty() && self.small.is_empty()
    }
}
