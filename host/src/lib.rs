//! The engine of gamehost. It knows no script language.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod assets;
pub mod audio;
pub mod collide;
pub mod color;
pub mod context;
pub mod disk;
pub mod draw;
pub mod ease;
pub mod grid;
pub mod limits;
pub mod math;
pub mod outbox;
pub mod platform;
pub mod problem;
pub mod saves;
pub mod sim;
pub mod text;
pub mod tilemap;
pub mod value;
