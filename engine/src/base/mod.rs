//! What everything else stands on: problems, limits, maths, colour and text.

pub mod budget;
pub mod cancel;
pub mod color;
pub mod coverage;
pub mod extras;
pub mod fault;
pub mod geometry;
pub mod id;
pub mod limits;
pub mod math;
pub mod panics;
pub mod pixel;
pub mod playground;
pub mod problem;
pub mod sort;
pub mod text;
pub mod vectors;
