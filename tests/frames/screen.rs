//! A window whose clock moves only when it is told to.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::assets::Assets;
use gamehost_engine::draw::{Frame, Rasterizer};
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Effect;
use gamehost_host::screen::{Screen, ScreenEvent, TextInput, Viewport};
use image::RgbImage;

#[derive(Default)]
pub struct Machine {
    pub now: f64,
    pub slept: f64,
    /// While this is set, sleeping takes no time.
    pub is_clock_held: bool,
    pub refresh_rate: Option<f64>,
    /// How long `present` blocks, if the window claims to have vsync.
    pub vsync_wait: Option<f64>,
    pub events: Vec<ScreenEvent>,
    pub size: (u32, u32),
    pub title: String,
    pub sounds: usize,
    /// Each with its pad, strength and seconds.
    pub rumbles: Vec<(u8, f64, f64)>,
    pub presents: usize,
    pub picture: Option<RgbImage>,
    pub view: Option<Viewport>,
    pub is_fullscreen: bool,
    pub has_overlay: bool,
    pub overlay: Option<RgbImage>,
    pub keeps_overlay: bool,
    pub reads_text: bool,
    pub composes: bool,
    /// 1 unless given.
    pub density: Option<f32>,
}

pub struct FakeScreen(pub Rc<RefCell<Machine>>);

impl Screen for FakeScreen {
    fn now(&self) -> f64 {
        self.0.borrow().now
    }

    fn sleep(&mut self, seconds: f64) {
        let mut machine = self.0.borrow_mut();
        machine.slept += seconds;
        machine.now += if machine.is_clock_held { 0.0 } else { seconds };
    }

    fn poll(&mut self) -> Vec<ScreenEvent> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    fn size(&self) -> (u32, u32) {
        self.0.borrow().size
    }

    fn density(&self) -> f32 {
        self.0.borrow().density.unwrap_or(1.0)
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.0.borrow().refresh_rate
    }

    fn has_vsync(&self) -> bool {
        self.0.borrow().vsync_wait.is_some()
    }

    fn configure(&mut self, _: &Config, new: &Config, _: &Assets) {
        self.0.borrow_mut().title.clone_from(&new.title);
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Sound(_) => self.0.borrow_mut().sounds += 1,
            Effect::SetFullscreen(on) => self.0.borrow_mut().is_fullscreen = on,
            _ => {}
        }
    }

    fn rumble(&mut self, pad: u8, strength: f64, seconds: f64) {
        self.0.borrow_mut().rumbles.push((pad, strength, seconds));
    }

    fn is_fullscreen(&self) -> bool {
        self.0.borrow().is_fullscreen
    }

    fn set_text_input(&mut self, input: TextInput) {
        let mut machine = self.0.borrow_mut();
        (machine.reads_text, machine.composes) = (input != TextInput::Off, input == TextInput::Composed);
    }

    fn set_silent(&mut self, _: bool) {}

    fn present(&mut self, game: Option<(&Frame<'_>, Viewport)>, overlay: Option<&Frame<'_>>) {
        let mut machine = self.0.borrow_mut();
        machine.picture = game.map(|(frame, _)| Rasterizer::default().picture(frame));
        machine.view = game.map(|(_, view)| view);
        machine.has_overlay = overlay.is_some();
        machine.overlay =
            overlay.filter(|_| machine.keeps_overlay).map(|frame| Rasterizer::default().picture(frame));
        machine.presents += 1;
        machine.now += machine.vsync_wait.unwrap_or(0.0);
    }
}
