//! End-to-end tests, through the real binary. They are one crate, so that they link once.

mod control;
mod docs;
mod errors;
mod limits;
mod new;
mod packing;
mod releases;
mod replays;
mod running;
mod scenarios;
mod support;
mod testing;
mod text_files;
mod window;
