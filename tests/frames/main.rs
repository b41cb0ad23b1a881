//! The frame loop on a fake window and a fake clock, and the timeline under it.

mod development_keys;
mod player;
mod reloading;
mod screen;
mod seeking;
#[path = "../support/mod.rs"]
mod support;
mod timing;
mod undoing;
mod witnesses;
