//! The draw list, and turning it into pixels.

#[derive(Default)]
pub struct Painter;
