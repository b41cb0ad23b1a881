//! Moving a box, casting a ray, or looking round among obstacles, and finding what overlaps in a crowd.

mod obstacles;
mod pairs;
mod ray;
mod sight;
mod slide;

pub use obstacles::Obstacles;
pub use pairs::{Item, pairs};
pub use ray::{RayHit, raycast};
pub use sight::{Sight, Spoke};
pub use slide::{Moved, move_box};
