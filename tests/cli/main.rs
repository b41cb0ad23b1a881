//! End-to-end tests, through the real binary. They are one crate, so that they link once.

mod client;
mod closures;
mod control;
mod diff;
mod docs;
mod errors;
mod faults;
mod gif;
mod graphs;
mod hidden_state;
mod limits;
mod machines;
mod messages;
mod mistakes;
mod new;
mod objects;
mod online;
mod pack_contents;
mod packing;
mod physics;
mod playtest;
mod releases;
mod replays;
mod results;
mod running;
mod save_folders;
mod scenarios;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod testing;
mod text_files;
mod the_rule;
mod unread_saves;
mod warnings;
mod window;
