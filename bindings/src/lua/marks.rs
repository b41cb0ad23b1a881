//! What the host notes on a table, a closure or a captured variable. `luau/cpp/graph.h` reads these too.
//!
//! A table has them in its `safeenv` byte, which Luau reads only on function environments, and where it writes only 0 or
//! 1. The others have them in the high bits of the collector's byte.

use gamehost_luau::layout as luau;

/// Frozen, with all that it holds. "Read-only" cannot mean that: `table.freeze` is shallow.
pub const SEALED: u8 = luau::MARK_SEALED as u8;
/// Some world has had more than one way to it, or has taken it over from the world before.
pub const SHARED: u8 = luau::MARK_SHARED as u8;
/// A sealed table that holds nothing which `thaw` would copy.
pub const FLAT: u8 = luau::MARK_FLAT as u8;
/// The game's top level made it or holds it, and the VM keeps it.
pub const CONSTANT: u8 = luau::MARK_CONSTANT as u8;
/// A constant that is never frozen, and never copied as a part of another.
pub const CLASS: u8 = luau::MARK_CLASS as u8;
/// A table that was sealed as a world, so that it is not `SHARED` for being one again.
pub const ROOT: u8 = 64;
/// One whose own parts pointed back to it then.
pub const POINTED_TO: u8 = 128;
