//! Rigid bodies. A space is plain data that holds all that decides its next step, so `step` is a function of it.

mod body;
mod cache;
mod foreign;
mod from_object;
mod ground;
mod hash;
mod hull;
mod joint;
mod manifold;
mod memory;
mod pieces;
mod query;
mod rigid;
mod separation;
mod simulation;
mod space;
mod step;
mod touching;

pub use body::{BODY_FIELDS, BODY_KINDS};
pub use cache::{Cache, Work};
pub use from_object::from_object;
pub use joint::JOINT_FIELDS;
pub use query::{Outline, impulse, mass, outlines, query, raycast, shapecast};
pub use space::SPACE_FIELDS;
pub use step::step;
