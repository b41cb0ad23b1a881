//! Colours, their names, and their form as script numbers.

use serde::{Deserialize, Serialize};

use crate::base::math::lerp;
use crate::base::problem::{Problem, Result, nearest, quoted};

/// Straight (not premultiplied) 8-bit RGBA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

/// raylib's palette, as script numbers.
pub const NAMED: [(&str, u32); 26] = [
    ("lightgray", 0xC8C8C8),
    ("gray", 0x828282),
    ("darkgray", 0x505050),
    ("yellow", 0xFDF900),
    ("gold", 0xFFCB00),
    ("orange", 0xFFA100),
    ("pink", 0xFF6DC2),
    ("red", 0xE62937),
    ("maroon", 0xBE2137),
    ("green", 0x00E430),
    ("lime", 0x009E2F),
    ("darkgreen", 0x00752C),
    ("skyblue", 0x66BFFF),
    ("blue", 0x0079F1),
    ("darkblue", 0x0052AC),
    ("purple", 0xC87AFF),
    ("violet", 0x873CBE),
    ("darkpurple", 0x701F7E),
    ("beige", 0xD3B083),
    ("brown", 0x7F6A4F),
    ("darkbrown", 0x4C3F2F),
    ("white", 0xFFFFFF),
    ("black", 0x000000),
    ("blank", 0xFF00_0000),
    ("magenta", 0xFF00FF),
    ("raywhite", 0xF5F5F5),
];

impl Color {
    pub const WHITE: Self = Self::from_number(0xFFFFFF);
    pub const BLACK: Self = Self::from_number(0);
    pub const RAYWHITE: Self = Self::from_number(0xF5F5F5);

    /// The top byte is transparency rather than alpha, so that a plain `0xRRGGBB` is opaque.
    pub const fn from_number(number: u32) -> Self {
        let [transparency, r, g, b] = number.to_be_bytes();
        Self { r, g, b, a: 255 - transparency }
    }

    pub const fn to_number(self) -> u32 {
        u32::from_be_bytes([255 - self.a, self.r, self.g, self.b])
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let parsed = digits.and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?)));
        match parsed {
            Some((3, n)) => Ok(Self::from_number(((n & 0xF00) << 8 | (n & 0xF0) << 4 | n & 0xF) * 0x11)),
            Some((6, n)) => Ok(Self::from_number(n)),
            Some((8, n)) => Ok(Self { a: n as u8, ..Self::from_number(n >> 8) }),
            _ => Err(Problem::new(format!("unknown colour {}", quoted(text))).hint(
                match nearest(text, NAMED.map(|(name, _)| name)) {
                    Some(name) => format!("did you mean `colors.{name}`, without quotes?"),
                    None => "write \"#rrggbb\", `rgb(r, g, b)` or a name such as `colors.maroon`".to_owned(),
                },
            )),
        }
    }

    /// The same colour with its opacity set to `amount`, in 0..1.
    pub fn with_alpha(self, amount: f64) -> Self {
        Self { a: (amount * 255.0).round() as u8, ..self }
    }

    pub fn mix(self, other: Self, t: f64) -> Self {
        let channel = |from: u8, to: u8| lerp(from.into(), to.into(), t.clamp(0.0, 1.0)).round() as u8;
        Self {
            r: channel(self.r, other.r),
            g: channel(self.g, other.g),
            b: channel(self.b, other.b),
            a: channel(self.a, other.a),
        }
    }
}

impl From<u32> for Color {
    fn from(number: u32) -> Self {
        Self::from_number(number)
    }
}

impl From<Color> for u32 {
    fn from(color: Color) -> Self {
        color.to_number()
    }
}
