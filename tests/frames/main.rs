//! The frame loop on a fake window and a fake clock, and the timeline under it.

mod asking;
mod development_keys;
mod failed_steps;
mod pause_menu;
mod player;
mod releases;
mod reloading;
mod screen;
mod seats;
mod seeking;
#[path = "../support/mod.rs"]
mod support;
mod timing;
mod touch_pad;
mod witnesses;
