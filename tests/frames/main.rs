//! The frame loop on a fake window and a fake clock, and the timeline under it.

mod development_keys;
mod fake;
mod reloading;
mod seeking;
mod timing;
