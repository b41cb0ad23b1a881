//! Runs a game in a browser, with no threads. The page, in `web/page`, sends requests and gets notices; `protocol.rs`
//! and `protocol.ts` each list them.
//!
//! This crate is internal and may change in any release.

mod canvas;
mod clock;
mod network;
mod page;
mod player;
pub mod playground;
mod protocol;
mod speaker;
mod storage;

use std::cell::RefCell;

use gamehost_bindings::memory::CountingAllocator;
use player::{Load, Player};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

/// Each program names one language, so that the linker leaves the other out.
pub fn use_language(load: Load) {
    PLAYER.set(Some(Player::new(load)));
    page::listen(|json, bytes| {
        let request = serde_json::from_slice(json)?;
        PLAYER.with_borrow_mut(|player| {
            player.as_mut().map(|player| player.handle(request, bytes, &mut |_| {}))
        });
        Ok(())
    });
}
