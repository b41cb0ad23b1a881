//! The page's canvas, as the frame loop's screen.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::limits::DEVICE_SIDE;
use gamehost_engine::draw::{Frame, Target};
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::sim::input::{Actions, Button, Event, PadMaker};
use gamehost_host::gpu::Gpu;
use gamehost_host::log::Log;
use gamehost_host::screen::{Screen, ScreenEvent, TextInput, Viewport};
use gamehost_host::software::Software;
use gamehost_host::system::System;

use crate::page::{self, Console, send, send_with};
use crate::protocol::Notice;
use crate::speaker::Speaker;
use crate::storage::Browser;

/// The browser sets the pace, and does not say what it is. This is above any display's.
const REFRESH_RATE: f64 = 1000.0;
/// A frame that is this early still counts for a cap on the frame rate, or jitter would halve that.
const EARLY: f64 = 0.004;

#[derive(Default)]
pub struct Canvas {
    pub speaker: Speaker,
    size: (u32, u32),
    pub density: f32,
    events: Vec<ScreenEvent>,
    is_fullscreen: bool,
    is_silent: bool,
    is_hidden: bool,
    next_frame: f64,
    gpu: Option<Gpu>,
    software: Software,
    pixels: Vec<u32>,
}

impl Canvas {
    pub fn set_context(&mut self, is_there: bool) {
        self.gpu = None;
        if is_there {
            let say = |why: &String| Console.say(&format_args!("gamehost: drawing without the GPU: {why}"));
            let gpu = page::webgl().and_then(|functions| Gpu::new(functions, Rc::new(Console)));
            self.gpu = gpu.inspect_err(say).ok();
        }
    }

    /// In a room, frames go on while it is, with no drawing.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        self.events.push(ScreenEvent::Visible(!is_hidden));
    }

    /// Says whether a frame is due.
    pub fn begin_frame(&mut self, size: (u32, u32), lines: &[String], is_fullscreen: bool) -> bool {
        self.size = (size.0.clamp(1, DEVICE_SIDE as u32), size.1.clamp(1, DEVICE_SIDE as u32));
        self.is_fullscreen = is_fullscreen;
        for line in lines {
            match line.split_once(' ') {
                Some(("focus", state)) => self.events.push(ScreenEvent::Focus(state == "on")),
                Some(("finger", _)) => self.events.push(ScreenEvent::Finger),
                Some(("repeat", key)) => self.events.extend(Button::named(key).map(ScreenEvent::KeyRepeat)),
                Some(("label", rest)) if let Some((key, typed)) = rest.split_once(' ') => {
                    let label = Button::named(key).zip(typed.parse().ok());
                    self.events.extend(label.map(|(key, typed)| ScreenEvent::KeyLabel(key, typed)));
                }
                Some(("pad", rest)) if let Some((number, vendor)) = rest.split_once(' ') => {
                    let maker = PadMaker::of(u16::from_str_radix(vendor, 16).unwrap_or(0), true);
                    self.events.extend(number.parse().map(|number| ScreenEvent::PadConnected(number, maker)));
                }
                Some(("unplug", number)) => {
                    self.events.extend(number.parse().map(ScreenEvent::PadDisconnected))
                }
                // A key that we have no name for is no event.
                _ => self.events.extend(
                    Event::parse(line, &Actions::new()).into_iter().flatten().map(ScreenEvent::Input),
                ),
            }
        }
        Browser.seconds() + EARLY >= self.next_frame
    }
}

/// The frame loop borrows its screen for good, and requests must still reach it.
#[derive(Clone, Default)]
pub struct SharedCanvas(pub Rc<RefCell<Canvas>>);

impl Screen for SharedCanvas {
    fn now(&self) -> f64 {
        Browser.seconds()
    }

    fn sleep(&mut self, seconds: f64) {
        self.0.borrow_mut().next_frame = self.now() + seconds;
    }

    fn poll(&mut self) -> Vec<ScreenEvent> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    fn size(&self) -> (u32, u32) {
        self.0.borrow().size
    }

    fn density(&self) -> f32 {
        self.0.borrow().density.max(0.25)
    }

    fn refresh_rate(&self) -> Option<f64> {
        Some(REFRESH_RATE)
    }

    fn has_vsync(&self) -> bool {
        false
    }

    fn configure(&mut self, _: &Config, _: &Config, assets: &Assets) {
        self.0.borrow_mut().speaker.refresh_music(assets);
    }

    fn apply(&mut self, effect: Effect) {
        let mut canvas = self.0.borrow_mut();
        match effect {
            // The effects of steps taken one by one would all burst out when the pause ends.
            Effect::Sound(command) if !((canvas.is_silent || canvas.is_hidden) && command.is_brief()) => {
                canvas.speaker.queue(command)
            }
            Effect::Restarted => {
                canvas.speaker.flush();
                send(Notice::StopEffects);
            }
            Effect::SetFullscreen(on) => send(Notice::Fullscreen { on }),
            Effect::ShowCursor(on) => send(Notice::Cursor { on }),
            _ => {}
        }
    }

    fn rumble(&mut self, pad: u8, strength: f64, seconds: f64) {
        send(Notice::Rumble { pad, strength, seconds });
    }

    fn is_fullscreen(&self) -> bool {
        self.0.borrow().is_fullscreen
    }

    fn set_text_input(&mut self, input: TextInput) {
        send(Notice::TextInput { on: input != TextInput::Off, composes: input == TextInput::Composed });
    }

    fn set_silent(&mut self, on: bool) {
        if std::mem::replace(&mut self.0.borrow_mut().is_silent, on) != on {
            send(Notice::Silent { on });
        }
    }

    fn present(&mut self, game: Option<(&Frame<'_>, Viewport)>, overlay: Option<&Frame<'_>>) {
        let Canvas { size, gpu, software, pixels, .. } = &mut *self.0.borrow_mut();
        if let Some(gpu) = gpu {
            return gpu.draw(*size, game, overlay);
        }
        let (width, height) = (size.0 as usize, size.1 as usize);
        pixels.resize(width * height, 0);
        software.draw(Target { pixels, width, height, stride: width }, game, overlay);
        for pixel in pixels.iter_mut() {
            *pixel = (*pixel << 8 | 255).to_be();
        }
        send_with(Notice::Pixels { width: size.0, height: size.1 }, bytemuck::cast_slice(pixels));
    }
}
