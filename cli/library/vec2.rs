//! A script's `vec2`, for a program's own types.

use serde::{Deserialize, Serialize};

/// A script gets this as a `vec2`. It reads from one, or from any map with `x` and `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "gamehost::Vec2")]
pub struct Vec2 {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}
