//! The objects of a map that are drawn: those that show a tile or a text.

use std::rc::Rc;

use super::tile::Tile;
use crate::base::color::Color;
use crate::base::math::Rect;
use crate::kit::shapes::Point;

pub struct ShownObject {
    pub look: Look,
    /// Before rotation, in its layer.
    pub bounds: Rect,
    /// The point that it turns around.
    pub anchor: Point,
    pub rotation: f64,
    pub opacity: f32,
}

pub enum Look {
    Tile { tile: Rc<Tile>, flip: [bool; 2] },
    Text(Label),
}

pub struct Label {
    pub text: String,
    /// The font's em.
    pub size: f32,
    pub color: Color,
    /// Across and down its box, from 0 to 1.
    pub alignment: Point,
    pub wraps: bool,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
}
