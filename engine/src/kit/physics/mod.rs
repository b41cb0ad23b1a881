//! Rigid bodies. A space is plain data, and the solver's own copy of it is only a cache that `solver` keeps in step.

mod body;
mod contacts;
mod foreign;
mod from_object;
mod ground;
mod joint;
mod pieces;
mod plan;
mod query;
mod seams;
mod simulation;
mod solver;
mod space;

pub use from_object::from_object;
pub use query::{Outline, impulse, mass, outlines, query, raycast};
pub use solver::Solver;
pub use space::space_id;
