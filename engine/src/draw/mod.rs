//! The draw list, and turning it into pixels.
//!
//! A `Painter` records a script's calls as a `Frame`: passes of batches of primitives in device pixels, with premultiplied
//! alpha. The `Rasterizer` draws a frame on the CPU, the same on every machine; the host may use a GPU.

pub mod atlas;
mod curves;
mod faces;
mod frame;
mod icon;
mod label;
mod layout;
mod light;
pub mod list;
mod mesh;
mod painter;
mod palette;
mod particles;
mod pixels;
mod raster;
pub mod shader;
mod shapes;
mod sheet;
mod sprite;
mod stroke;
mod text;
pub mod tilemap;

pub use faces::{Direction, Vertex};
pub use frame::{Frame, Pass, PassTarget};
pub use icon::default_icon;
pub use list::Blend;
pub use painter::{LayerOptions, Painter, View};
pub use raster::{Rasterizer, Target};
pub use sheet::Sheet;
pub use sprite::{Outline, SpriteOptions};
pub use text::{Align, Shadow, Text, TextStyle};
