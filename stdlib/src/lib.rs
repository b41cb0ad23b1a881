//! The parts of gamehost's Lua API that are written in Luau, because they take callbacks or must keep the VM's own
//! tables. Each file is a function that gets the host's helpers and returns functions by their API names.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

/// What every script gets.
pub const LIBRARY: [&str; 7] = [
    include_str!("../luau/update.luau"),
    include_str!("../luau/list.luau"),
    include_str!("../luau/print.luau"),
    include_str!("../luau/sandbox.luau"),
    include_str!("../luau/bit.luau"),
    include_str!("../luau/changes.luau"),
    include_str!("../luau/forms.luau"),
];

/// What test files get as well.
pub const TESTING: &str = include_str!("../luau/testing.luau");
