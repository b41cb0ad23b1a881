//! A game in a loop and a window of the caller's own: real time, pixels and samples.

use std::time::Duration;

use gamehost_engine::base::limits::{self, DEVICE_SIDE};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::outbox::Effect;

use super::error::Error;
use super::game::Game;
use super::on_deep_stack;

/// Of [`Game::mix`], in samples a second for each channel.
pub const SAMPLE_RATE: u32 = gamehost_host::mixer::SAMPLE_RATE;

/// A picture of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and alpha, row after row from the top. Alpha is always 255.
    pub rgba: Vec<u8>,
}

/// What a game asks of its window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowRequest {
    /// From `app.set_fps`. 0 is no cap.
    Fps(u32),
    /// From `app.set_fullscreen`.
    Fullscreen(bool),
    /// From `app.show_cursor`.
    Cursor(bool),
    /// From `input.rumble`. It replaces what that pad was doing.
    Rumble {
        /// As [`Game::device_input`] numbers them.
        pad: u8,
        /// From 0 to `u16::MAX`.
        strength: u16,
        /// For how long.
        duration: Duration,
    },
}

impl Game {
    /// `config.title`.
    pub fn title(&self) -> &str {
        &self.session.game().config.title
    }

    /// The logical width and height, in which the mouse is given too.
    pub fn size(&self) -> (u32, u32) {
        let config = &self.session.game().config;
        (config.width, config.height)
    }

    /// Runs the steps that are due after `elapsed` of real time, as gamehost's own window does in each frame. What is
    /// left of a step carries over, and smooths the next [`Game::frame`]. In a room, it runs the steps that are
    /// confirmed, and predicts those up to the present for that frame.
    ///
    /// # Errors
    /// As [`Game::step`], and once if the game's room ends.
    pub fn advance(&mut self, elapsed: Duration) -> Result<(), Error> {
        on_deep_stack(|| self.follow_room(elapsed))?;
        if self.visit().is_some() {
            return Ok(());
        }
        let variable_dt = elapsed.as_secs_f64() * self.session.now().sim.clock.scale;
        let due = self.accumulator.due(&self.session, elapsed.as_secs_f64());
        on_deep_stack(|| {
            for _ in 0..due.steps {
                if self.has_stopped() {
                    break;
                }
                self.session.offer_dt(variable_dt);
                self.step_once()?;
            }
            Ok(())
        })
    }

    /// Draws the game at `scale` pixels to a logical one. Shapes and text are sharp at any scale.
    ///
    /// # Errors
    /// On a script error in `draw`, or if `scale` is not above 0 or gives over 16,384 pixels a side.
    pub fn frame(&mut self, scale: f32) -> Result<Frame, Error> {
        let (width, height) = self.size();
        if scale.is_nan() || scale <= 0.0 {
            return Err(Error::usage(Problem::new(format!("expected a scale above 0, got {scale}"))));
        }
        if (width.max(height) as f32 * scale).round() > DEVICE_SIDE as f32 {
            let problem = limits::exceeded("the frame's size", format_args!("{DEVICE_SIDE} pixels a side"));
            return Err(Error::usage(problem.hint("use a smaller scale")));
        }
        on_deep_stack(|| {
            let code = self.session.game().clone();
            let outbox = code.draw(self.shown(), self.accumulator.alpha(), scale)?;
            self.deliver(outbox)?;
            let painter = code.painter();
            let frame = painter.frame();
            let pixels = self.rasterizer.pixels(&frame, 0);
            let rgba = pixels.into_iter().flat_map(|pixel| (pixel << 8 | 255).to_be_bytes()).collect();
            Ok(Frame { width: frame.width as u32, height: frame.height as u32, rgba })
        })
    }

    /// Fills `samples` with the game's next sound, left and right in turn, from -1 to 1 at [`SAMPLE_RATE`]. Sound moves
    /// on only by what is taken here. An odd sample at the end is 0.
    pub fn mix(&mut self, samples: &mut [f32]) {
        let (frames, odd) = samples.split_at_mut(samples.len() / 2 * 2);
        self.speaker.mixer().render(frames);
        odd.fill(0.0);
    }

    /// What the game has asked of its window since the last call: the newest of each kind.
    pub fn take_window_requests(&mut self) -> Vec<WindowRequest> {
        let requests = |effect| match effect {
            Effect::SetFps(fps) => vec![WindowRequest::Fps(fps)],
            Effect::SetFullscreen(on) => vec![WindowRequest::Fullscreen(on)],
            Effect::ShowCursor(on) => vec![WindowRequest::Cursor(on)],
            Effect::Rumble { player, strength, seconds } => {
                let (strength, duration) =
                    ((strength * f64::from(u16::MAX)) as u16, Duration::from_secs_f64(seconds));
                self.seats.pads(player).map(|pad| WindowRequest::Rumble { pad, strength, duration }).collect()
            }
            _ => Vec::new(),
        };
        self.requests.drain(..).flat_map(requests).collect()
    }
}
