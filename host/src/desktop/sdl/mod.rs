//! The only place that names SDL: window, events, renderer and audio device.

mod audio;
pub mod display;
mod events;
pub mod opengl;
pub mod pads;
mod software;
mod text;
pub mod window;
