//! Tests that link the internal crates. They stand apart from `tests/cli`, because linking Rhai makes every
//! `String + &String` in a crate fail to compile.

mod api;
mod fuzzed;
mod hostile;
mod properties;
mod scripted;
#[allow(dead_code, reason = "tests/cli uses the rest")]
#[path = "../cli/support.rs"]
mod support;
