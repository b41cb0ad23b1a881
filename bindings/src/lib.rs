//! Lua and Rhai for gamehost: each converts its own values and calls the one API in `api`.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod api;
