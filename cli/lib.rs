//! Runs a gamehost game inside a Rust program, with no window.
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
//! This is all of gamehost's public Rust API, and later releases keep it working. The crates behind it are internal.
#![warn(missing_docs)]

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{HANDLER_MILLISECONDS, STACK_BYTES};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::game::{self, LoadOptions};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_engine::value::exact;
use gamehost_host::capture::write_png;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::system::System;

/// A running game. It plays no sound and writes no saves. It cannot move between threads, but each thread may have
/// any number of its own.
pub struct Game {
    session: Session,
    printed: Vec<String>,
}

/// Scripts may recurse deeply, and the caller's thread may have a small stack.
fn on_deep_stack<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work).map_err(Error)
}

impl Game {
    /// Loads a `.lua`, `.luau` or `.rhai` file, or a folder with a `main` one, and runs `init` with seed 0.
    ///
    /// # Errors
    /// If the game cannot be read, does not load, or fails in `init`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with_seed(path, 0)
    }

    /// As [`Game::load`], with a seed for the game's random numbers.
    ///
    /// # Errors
    /// As [`Game::load`].
    pub fn load_with_seed(path: impl AsRef<Path>, seed: u64) -> Result<Self, Error> {
        on_deep_stack(|| {
            let load_options = LoadOptions::new(
                Desktop.find_game(path.as_ref(), gamehost_bindings::LANGUAGES)?,
                Rc::new(gamehost_bindings::load),
                time_limit(HANDLER_MILLISECONDS),
            );
            let (code, loaded) = game::GameCode::load(&load_options, load_options.assets())?;
            let (session, started) =
                Session::start(code, &Origin::Init { seed, saves: CopyOnWrite::default() })?;
            let mut game = Self { session, printed: Vec::new() };
            game.keep_prints(&[loaded, started].concat());
            Ok(game)
        })
    }

    fn keep_prints(&mut self, outbox: &Outbox) {
        self.printed.extend(outbox.iter().filter_map(|effect| effect.text().map(str::to_owned)));
    }

    /// Gives the next step an event, such as `"down right"`, `"press space"` or `"mouse 320 200"`. After a seek into
    /// the past, this drops the input that came later.
    ///
    /// # Errors
    /// If the event is malformed, or names an unknown input.
    pub fn input(&mut self, event: &str) -> Result<(), Error> {
        let events = Event::parse(event, &self.session.game().config.actions)
            .map_err(|problem| Error(Fault::usage(problem)))?;
        events.into_iter().for_each(|event| self.session.input(event));
        Ok(())
    }

    /// Runs `ticks` steps, or fewer if the game stops.
    ///
    /// # Errors
    /// On a script error. The game stays at the last step that succeeded.
    pub fn step(&mut self, ticks: u64) -> Result<(), Error> {
        on_deep_stack(|| {
            for _ in 0..ticks {
                if self.has_stopped() {
                    break;
                }
                let outbox = self.session.step()?;
                self.keep_prints(&outbox);
            }
            Ok(())
        })
    }

    /// Goes back or forward to `tick`, on the input given so far. Nothing is printed on the way.
    ///
    /// # Errors
    /// On a script error, which leaves the game where it was.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        on_deep_stack(|| self.session.seek(tick))
    }

    /// Steps since the game was loaded.
    pub fn tick(&self) -> u64 {
        self.session.tick()
    }

    /// Whether `stop_when` or `app.quit` has ended the game.
    pub fn has_stopped(&self) -> bool {
        self.session.now().sim.run.stopped
    }

    /// The world, as `--print-world` gives it.
    ///
    /// # Errors
    /// If the world is too large to write out.
    pub fn world(&self) -> Result<serde_json::Value, Error> {
        on_deep_stack(|| {
            let json = self.session.world_json()?;
            exact::parse(json.as_bytes()).map_err(|error| Fault::usage(Problem::new(error.to_string())))
        })
    }

    /// The lines that the game has printed since the last call.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.printed)
    }

    /// Draws the present tick at the game's logical size, and saves it as a PNG.
    ///
    /// # Errors
    /// On a script error in `draw`, or if the file cannot be written.
    pub fn screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        on_deep_stack(|| {
            write_png(&Desktop, path.as_ref(), &self.session.game().picture(self.session.now())?)
                .map_err(Fault::usage)
        })
    }
}

/// What went wrong. It displays as the `gamehost` program would show it, with the line and what to try.
#[derive(Clone)]
pub struct Error(Fault);

impl Error {
    /// What happened, without the place or the hint. Its wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.problem.message
    }

    /// The file at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        (!self.0.path.is_empty()).then(|| Path::new(&self.0.path))
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The same as `Display`, because this is what an error from `main` shows.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;
