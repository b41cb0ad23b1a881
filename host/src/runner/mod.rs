//! Running a game for a user: headless or in a window, with its flags, its files and its errors.

mod control;
mod crashes;
mod frame_loop;
pub mod headless;
pub mod metrics;
mod outputs;
mod run;
pub mod screen;

mod watcher;

pub use control::{Control, respond};
pub use frame_loop::FrameLoop;
pub use run::{Run, RunOptions};
