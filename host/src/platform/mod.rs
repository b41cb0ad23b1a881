//! The only place that names SDL: window, events, renderer and audio device.

pub mod audio;
pub mod gpu;
