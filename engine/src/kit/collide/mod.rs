//! Moving a box, or casting a ray, among obstacles, and finding what overlaps in a crowd.

mod obstacles;
mod pairs;
mod ray;
mod slide;

pub use obstacles::Obstacles;
pub use pairs::{Item, pairs};
pub use ray::{RayHit, raycast};
pub use slide::{Moved, move_box};
