//! What the frame loop needs from a window. Tests supply a fake one, with a fake clock.

use gamehost_engine::assets::Assets;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::playground;
use gamehost_engine::draw::Frame;
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::sim::input::{Button, Event, PadMaker};

#[derive(Clone, Debug, PartialEq)]
pub enum ScreenEvent {
    Close,
    /// A position in here is in device pixels.
    Input(Event),
    /// A finger has landed on the page around the game, as on its Play button.
    Finger,
    KeyRepeat(Button),
    /// What a key types in the player's layout.
    KeyLabel(Button, char),
    PadConnected(u8, PadMaker),
    PadDisconnected(u8),
    Focus(bool),
    Visible(bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextInput {
    #[default]
    Off,
    /// What each key types, for a game that also steers by letters, which an input method would swallow.
    Plain,
    /// Through any input method, or a phone's keyboard.
    Composed,
}

pub trait Screen {
    /// Seconds from any fixed moment.
    fn now(&self) -> f64;
    fn sleep(&mut self, seconds: f64);
    fn poll(&mut self) -> Vec<ScreenEvent>;

    /// In device pixels.
    fn size(&self) -> (u32, u32);
    /// Device pixels to one of the system's own, which are of much the same size on any screen.
    fn density(&self) -> f32;
    fn refresh_rate(&self) -> Option<f64>;
    /// Whether `present` is meant to wait for the display.
    fn has_vsync(&self) -> bool;

    /// Applies the keys that differ from `old`.
    fn configure(&mut self, old: &Config, new: &Config, assets: &Assets);
    /// Plays a sound, or changes the window.
    fn apply(&mut self, effect: Effect);
    /// Does nothing if there is no such pad, or it cannot.
    fn rumble(&mut self, pad: u8, strength: f64, seconds: f64);
    fn is_fullscreen(&self) -> bool;
    /// It starts off.
    fn set_text_input(&mut self, input: TextInput);
    /// Holds all sound while the game is paused or stopped by an error.
    fn set_silent(&mut self, is_silent: bool);

    /// Shows the game's frame, if there is one, and the overlay over the whole window.
    fn present(&mut self, game: Option<(&Frame<'_>, Viewport)>, overlay: Option<&Frame<'_>>);
}

/// Where the game's view lies in the window, in device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    pub scale: f32,
}

/// Above this, a device pixel is too small for one more or less in a game's pixel to show.
const DENSE: f32 = 1.5;
/// On such a screen, pixel art keeps a whole-number zoom only if that has this share of the size that fits.
const NEARLY_ALL: f32 = 0.95;
/// The same for the playground on any other screen, since its pane is small.
const MOST: f32 = 0.8;

impl Viewport {
    /// As large as fits, centred between black bars. `density` is the screen's.
    pub fn fit(config: &Config, (width, height): (u32, u32), density: f32) -> Self {
        let fitting =
            (width.max(1) as f32 / config.width as f32).min(height.max(1) as f32 / config.height as f32);
        let least_share = match density > DENSE {
            true => NEARLY_ALL,
            false if playground::is_linked() => MOST,
            false => 0.0,
        };
        let is_worth_it = fitting.floor() >= fitting * least_share;
        let scale = if config.pixel_art && fitting >= 1.0 && is_worth_it { fitting.floor() } else { fitting };
        let side = |logical: u32, room: u32| ((logical as f32 * scale).round() as u32).min(room);
        let (used_width, used_height) = (side(config.width, width), side(config.height, height));
        Self {
            left: (width - used_width) / 2,
            top: (height - used_height) / 2,
            width: used_width,
            height: used_height,
            scale,
        }
    }

    pub fn to_logical(self, device: Vec2) -> Vec2 {
        (device - vec2(self.left as f32, self.top as f32)) / self.scale
    }
}
