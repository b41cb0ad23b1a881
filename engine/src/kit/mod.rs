//! Functions of plain data, for games to call.

pub mod collide;
pub mod ease;
pub mod grid;
pub mod noise;
pub mod particles;
#[cfg(feature = "physics")]
pub mod physics;
pub mod shapes;
pub mod tilemap;
