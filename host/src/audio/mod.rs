//! Sound.

#[derive(Clone)]
pub enum SoundCommand {}
