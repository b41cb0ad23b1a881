//! The overlay's colours, and the few things that it draws with.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::draw::{Painter, TextStyle, View};

pub const PANEL: Color = Color::from_number(0x14_171A21);
pub const WELL: Color = Color::from_number(0x2B303B);
pub const TEXT: Color = Color::from_number(0xECEFF4);
pub const DIM: Color = Color::from_number(0x9AA3B2);
pub const ACCENT: Color = Color::from_number(0x66BFFF);
pub const WARNING: Color = Color::from_number(0xFFCB6B);
pub const ERROR: Color = Color::from_number(0xFF8A8A);
pub const GOOD: Color = Color::from_number(0x9BE08A);

pub const TEXT_SIZE: f32 = 14.0;
pub const LINE: f32 = 18.0;
pub const MARGIN: f32 = 10.0;

/// Drawing here cannot fail: text is shortened before it comes, and the calls are few.
pub struct Canvas<'a> {
    painter: &'a mut Painter,
    pub size: Vec2,
    draws: bool,
}

impl<'a> Canvas<'a> {
    pub fn begin(painter: &'a mut Painter, size: Vec2, scale: f32) -> Self {
        painter.begin(View { scale, ..View::new(size) });
        Self { painter, size, draws: true }
    }

    pub fn in_device_pixels(&mut self, scale: f32, draw: &dyn Fn(&mut Painter)) {
        self.painter.scale(vec2(1.0, 1.0) / scale);
        draw(self.painter);
        self.painter.begin_handler();
    }

    /// One that draws nothing, to find how much room something needs.
    pub fn measuring(&mut self) -> Canvas<'_> {
        Canvas { painter: self.painter, size: self.size, draws: false }
    }

    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        self.draws.then(|| self.painter.rect(vec2(x, y), vec2(width, height), color));
    }

    /// One line. Gives the x at which it ends.
    pub fn label(&mut self, text: &str, x: f32, y: f32, color: Color) -> f32 {
        self.draws.then(|| self.painter.text(text, vec2(x, y), TEXT_SIZE, color, &TextStyle::default()));
        x + self.measure(text, TEXT_SIZE, None).x
    }

    /// Wrapped text. Gives the y at which it ends.
    pub fn paragraph(&mut self, text: &str, at: Vec2, width: f32, size: f32, color: Color) -> f32 {
        let style = TextStyle { wrap: Some(width), ..TextStyle::default() };
        self.draws.then(|| self.painter.text(text, at, size, color, &style));
        at.y + self.measure(text, size, Some(width)).y
    }

    pub fn measure(&self, text: &str, size: f32, wrap: Option<f32>) -> Vec2 {
        TextStyle { wrap, ..TextStyle::default() }.measure(text, size).unwrap_or_default()
    }
}
