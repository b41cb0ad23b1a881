//! The draw list, and turning it into pixels.
//!
//! A `Painter` records a script's calls as a `Frame`: batches of primitives in device pixels, with premultiplied
//! alpha. The `Rasterizer` draws a frame on the CPU, the same on every machine; `platform::gpu` draws it with SDL.

pub(crate) mod atlas;
mod coverage;
pub(crate) mod geometry;
mod icon;
mod layout;

pub(crate) mod list;
mod mesh;
mod painter;
mod palette;
pub(crate) mod pixel;
mod raster;
mod shapes;
mod sprite;
mod text;

pub use icon::default_icon;
pub use layout::{Align, TextStyle};
pub use list::{Blend, Frame};
pub use painter::{Lens, Painter, View};
pub use raster::{Rasterizer, Target};
pub use sprite::{SpriteOptions, Trim};
