//! Runs gamehost's games inside a Rust program: with no window, in a loop and window of your own, or in gamehost's.
//!
//! ```
//! # fn main() -> Result<(), gamehost::Error> {
//! let mut game = gamehost::Game::load("scripts/bouncing_ball.lua")?;
//! game.step(180)?;
//! assert_eq!(game.world()?["dx"], -220);
//! # Ok(())
//! # }
//! ```
//!
//! A [`Builder`] adds functions of your own, and chooses how a game starts. With `default-features = false` nothing
//! links SDL; the feature `window` adds `Builder::run`, and `online` adds `Builder::online`.
//!
//! This is all of gamehost's public Rust API, and later releases keep it working. The crates behind it are internal.
#![warn(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod library;

#[doc(inline)]
pub use gamehost_bindings::memory::CountingAllocator;
#[cfg(feature = "window")]
#[doc(inline)]
pub use gamehost_host::desktop::sdl::window::Renderer;
pub use library::builder::{Builder, Stubs};
pub use library::cancel::CancelToken;
pub use library::error::Error;
pub use library::functions::{Effect, Function, Parameters};
pub use library::game::Game;
#[cfg(feature = "online")]
pub use library::online::{Online, Relay};
pub use library::playing::{Frame, SAMPLE_RATE, WindowRequest};
pub use library::replay::Replay;
pub use library::room::Room;
#[cfg(feature = "window")]
pub use library::run::RunOptions;
pub use library::vec2::Vec2;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;
