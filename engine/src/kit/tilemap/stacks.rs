//! What an LDtk layer has that a Tiled one does not: tiles that lie anywhere, many to a cell, and a frame that cuts them off.

use std::rc::Rc;

use crate::kit::shapes::{BoxIndex, Cell, Point};

/// The pictures of a layer, apart from the numbers in its cells.
pub struct Stacks {
    pub image: Rc<str>,
    /// Of each picture.
    pub side: f64,
    /// In drawing order.
    pub tiles: Vec<Stacked>,
    pub index: BoxIndex,
    /// How far the tile of a changed cell lies from where Tiled would put it.
    pub shift: Point,
}

#[derive(Clone, Copy)]
pub struct Stacked {
    pub at: Point,
    /// Its top-left in the image.
    pub source: Point,
    pub flip: [bool; 2],
    pub opacity: f32,
    /// It goes when this cell is changed.
    pub cell: Cell,
}

/// A layer is moved by its parallax, then scaled, and then cut off at `size`.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The share of the camera's movement that the layer goes along with.
    pub parallax: Point,
    /// Where the view's centre is when the layer has not moved.
    pub rest: Point,
    pub scale: Point,
    pub size: Option<Point>,
}
