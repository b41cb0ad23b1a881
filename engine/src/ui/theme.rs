//! How a menu looks and sounds. What a game leaves out follows from what it gives.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::assets::{Aseprite, Assets, Font, Image};
use crate::base::color::Color;
use crate::base::geometry::floor;
use crate::base::limits::{self, FALLBACK_FONTS, TEXT_SIZE};
use crate::base::math::{Vec2, vec2};
use crate::base::problem::Result;
use crate::draw::{Outline, SpriteOptions, TextStyle};
use crate::value::{Arg, Value};

const PANEL: Color = Color::from_number(0x0A_1B1F2E);
const ACCENT: Color = Color::from_number(0xFFB347);
const LIGHT: Color = Color::from_number(0xEEF1F6);
const DARK: Color = Color::from_number(0x14171F);

/// What a sound is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Choose,
    Back,
}

pub const THEME_FIELDS: [&str; 16] = [
    "font",
    "size",
    "smooth",
    "outline",
    "text",
    "accent",
    "focus_text",
    "item",
    "panel",
    "image",
    "border",
    "radius",
    "spacing",
    "padding",
    "row_height",
    "sounds",
];
const CUES: [&str; 3] = ["move", "choose", "back"];

/// An image, or one of its frames.
#[derive(Clone)]
pub struct Picture {
    pub image: Rc<Image>,
    pub options: SpriteOptions,
    pub size: Vec2,
}

impl Picture {
    pub fn load(assets: &Assets, path: &str, frame: f64, frame_size: Option<Vec2>) -> Result<Self> {
        let mut options = SpriteOptions::default();
        if Aseprite::is_named_by(path) {
            let sheet = assets.load::<Aseprite>(path)?;
            options.select_frame(&sheet, sheet.nth_frame(None, frame)?);
            return Ok(Self { image: sheet.image.clone(), options, size: sheet.frame_size() });
        }
        let image = assets.load::<Image>(path)?;
        let whole = vec2(image.width() as f32, image.height() as f32);
        options.select_cell(whole, frame_size.unwrap_or(whole), frame)?;
        Ok(Self { image, options, size: frame_size.unwrap_or(whole) })
    }
}

#[derive(Clone)]
pub struct Theme {
    pub size: f64,
    pub panel: Color,
    pub accent: Color,
    pub image: Option<Picture>,
    /// In the order of `Cue`: a path or a recipe, nothing for ours, or `false` for none.
    sounds: [Value; 3],
    /// Of short texts at `size`. A menu is as wide as its widest item, so all of them are measured in every call.
    pub(super) measured: Rc<RefCell<FxHashMap<Box<str>, Vec2>>>,
    fonts: Vec<Rc<Font>>,
    smooth: Option<bool>,
    outline: Option<Color>,
    text: Option<Color>,
    focus_text: Option<Color>,
    item: Option<Color>,
    border: Option<f64>,
    radius: Option<f64>,
    spacing: Option<f64>,
    padding: Option<f64>,
    row_height: Option<f64>,
}

/// What can be read on it.
fn ink_on(color: Color) -> Color {
    let brightness = 2 * u32::from(color.r) + 7 * u32::from(color.g) + u32::from(color.b);
    if brightness > 1400 && color.a > 127 { DARK } else { LIGHT }
}

/// `false` is none.
fn fill(arg: Arg<'_>) -> Result<Color> {
    if matches!(arg, Arg::Bool(false)) { Ok(Color::BLACK.with_alpha(0.0)) } else { arg.color() }
}

impl Theme {
    /// Ours, for a view of this size.
    pub fn new(view: Vec2) -> Self {
        Self {
            size: (f64::from(view.x.min(view.y)) / 22.0).round().max(8.0),
            panel: PANEL,
            accent: ACCENT,
            image: None,
            sounds: Default::default(),
            measured: Rc::default(),
            fonts: Vec::new(),
            smooth: None,
            outline: None,
            text: None,
            focus_text: None,
            item: None,
            border: None,
            radius: None,
            spacing: None,
            padding: None,
            row_height: None,
        }
    }

    /// Takes the fields that `map` has.
    pub fn apply(&mut self, map: Arg<'_>, assets: &Assets) -> Result<()> {
        self.measured = Rc::default();
        let length = |value: Arg<'_>| value.between(0.0, 4096.0).map(Some);
        map.each_option("field", &THEME_FIELDS, |name, value| {
            match name {
                "font" if matches!(value, Arg::Text(_)) => self.fonts = vec![assets.load(value.text()?)?],
                "font" => {
                    self.fonts = value.items(|path| assets.load(path.text()?))?;
                    limits::check_count("the number of fonts", self.fonts.len() as u64, FALLBACK_FONTS)?;
                }
                "size" => self.size = value.between(1.0, f64::from(TEXT_SIZE) / 2.0)?,
                "smooth" => self.smooth = Some(value.boolean()?),
                "outline" => self.outline = Some(fill(value)?).filter(|color| color.a > 0),
                "text" => self.text = Some(value.color()?),
                "accent" => self.accent = value.color()?,
                "focus_text" => self.focus_text = Some(value.color()?),
                "item" => self.item = Some(fill(value)?),
                "panel" => (self.panel, self.image) = (fill(value)?, None),
                "border" => self.border = length(value)?,
                "radius" => self.radius = length(value)?,
                "spacing" => self.spacing = length(value)?,
                "padding" => self.padding = length(value)?,
                "row_height" => self.row_height = Some(value.between(1.0, 4096.0)?),
                "sounds" => self.read_sounds(value)?,
                _ => {}
            }
            Ok(())
        })?;
        // Last, so that `panel` beside it does not take it away.
        map.each_option("field", &THEME_FIELDS, |name, value| {
            if name == "image" {
                self.image = Some(Picture::load(assets, value.text()?, 0.0, None)?);
            }
            Ok(())
        })
    }

    fn read_sounds(&mut self, map: Arg<'_>) -> Result<()> {
        match map {
            Arg::Bool(false) => self.sounds = [false.into(), false.into(), false.into()],
            Arg::Table(_) => map.each_option("sound", &CUES, |name, sound| {
                let place = CUES.iter().position(|cue| *cue == name).unwrap_or(0);
                Value::read(sound, name).map(|sound| self.sounds[place] = sound)
            })?,
            _ => {
                return Err(map
                    .mismatch("a map, or false")
                    .hint("name a sound for `move`, `choose` or `back`"));
            }
        }
        Ok(())
    }

    pub fn has_own_sound(&self, cue: Cue) -> bool {
        !matches!(self.sounds[cue as usize], Value::Nil)
    }

    /// A path or a recipe.
    pub fn sound(&self, cue: Cue) -> Option<Value> {
        match &self.sounds[cue as usize] {
            Value::Bool(false) => None,
            Value::Nil => Some(own_sound(cue)),
            given => Some(given.clone()),
        }
    }

    pub fn text(&self) -> Color {
        self.text.unwrap_or_else(|| ink_on(self.panel))
    }

    pub fn focus_text(&self) -> Color {
        self.focus_text.unwrap_or_else(|| ink_on(self.accent))
    }

    pub fn item(&self) -> Color {
        self.item.unwrap_or_else(|| self.text().with_alpha(0.09))
    }

    /// A third of the panel's image, unless it is given.
    pub fn border(&self, image: &Picture) -> f32 {
        self.border.map_or((image.size.x.min(image.size.y) / 3.0).floor(), |border| border as f32)
    }

    /// Whole pixels, so that pixel art stays even.
    pub fn ems(&self, ems: f64) -> f64 {
        floor(self.size * ems + 0.5).max(1.0)
    }

    pub fn radius(&self) -> f64 {
        self.radius.unwrap_or_else(|| self.ems(0.3))
    }

    pub fn spacing(&self) -> f64 {
        self.spacing.unwrap_or_else(|| self.ems(0.27))
    }

    pub fn padding(&self) -> f64 {
        self.padding.unwrap_or_else(|| self.ems(0.7))
    }

    pub fn row_height(&self) -> f64 {
        self.row_height.unwrap_or_else(|| self.ems(1.8))
    }

    /// A pixel font is sharp only at whole multiples of its size.
    pub fn is_pixelated(&self) -> bool {
        self.smooth == Some(false)
    }

    pub fn title_size(&self) -> f64 {
        if self.is_pixelated() { self.size * 2.0 } else { self.ems(1.5) }
    }

    pub fn text_style(&self) -> TextStyle {
        let outline = self.outline.map(|color| Outline { color, thickness: self.ems(1.0 / 16.0) as f32 });
        TextStyle { fonts: self.fonts.clone(), smooth: self.smooth, outline, ..TextStyle::default() }
    }
}

fn own_sound(cue: Cue) -> Value {
    let (hz, jump, volume) = [(660.0, 0.0, 0.12), (660.0, 7.0, 0.25), (520.0, -5.0, 0.2)][cue as usize];
    let numbers = [
        ("hz", hz),
        ("jump", jump),
        ("jump_time", 0.04),
        ("hold", 0.02),
        ("release", 0.08),
        ("volume", volume),
    ];
    let words = [("name", format!("menu {}", CUES[cue as usize]).into()), ("wave", "triangle".into())];
    Value::map(numbers.into_iter().map(|(name, number)| (name, Value::Float(number))).chain(words))
}
