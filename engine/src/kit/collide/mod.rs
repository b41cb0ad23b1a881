//! Moving a box, or casting a ray, among obstacles.

mod obstacles;
mod ray;
mod slide;

pub use obstacles::Obstacles;
pub use ray::{RayHit, raycast};
pub use slide::{Moved, move_box};
