//! Tests that link the internal crates. They stand apart from `tests/cli`, because linking Rhai makes every
//! `String + &String` in a crate fail to compile.

mod api;
mod determinism;
mod embedding;
mod files;
mod fuzzed;
mod hostile;
mod layers;
mod library;
mod motion;
mod online;
mod pictures;
mod properties;
mod reference;
mod scripted;
mod sprites;
#[path = "../support/mod.rs"]
mod support;
