//! Names for things that are cached.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that no other image, font or atlas page has, for caches to know it by.
pub fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
