//! The real window.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use gamehost_engine::assets::Assets;
use gamehost_engine::draw::Frame;
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Effect;
use sdl2::EventPump;
use sdl2::event::Event as SdlEvent;
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::{FullscreenType, Window as SdlWindow};

use super::audio::Speaker;
use super::display::Display;
use super::opengl::{self, OpenGl};
use super::pads::Pads;
use super::text::Text;
use super::{events, software};
use crate::desktop::terminal::say;
use crate::icon::Icon;
use crate::screen::{Screen, ScreenEvent, TextInput, Viewport};
use crate::software::Software;

/// A driver that has been reset is back well within this, if at all.
const DRIVER_PATIENCE: Duration = Duration::from_secs(10);

/// What draws the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Renderer {
    /// The GPU, if there is a real one. Where OpenGL is itself software, gamehost's rasteriser is several times faster.
    #[default]
    Auto,
    /// The GPU, or the system's stand-in for one.
    Gpu,
    /// gamehost's own rasteriser.
    Software,
}

enum Backend {
    Gpu(Box<OpenGl>),
    /// The driver was reset. Each frame tries for a new context, for a while.
    Lost(Instant),
    Software(Box<Software>),
}

pub struct Window {
    backend: Backend,
    window: SdlWindow,
    has_vsync: bool,
    pump: EventPump,
    text: Text,
    /// Opened after the first frame, and the speaker at the first sound, because each can take a while.
    pads: OnceCell<Option<Pads>>,
    speaker: Option<Speaker>,
    is_silent: bool,
    has_presented: bool,
    opened: Instant,
    display: Display,
}

impl Window {
    pub fn open(
        display: Display,
        config: &Config,
        assets: &Assets,
        renderer: Renderer,
    ) -> Result<Self, String> {
        let has_vsync = config.fps != Some(0);
        let gpu = || {
            let window = display.build(config, true)?;
            let mut opengl = OpenGl::new(&window, has_vsync)?;
            if renderer == Renderer::Auto && opengl.gpu().is_emulated() {
                return Err("OpenGL is emulated".to_owned());
            }
            Ok((Backend::Gpu(Box::new(opengl)), window))
        };
        let software = || {
            // Otherwise SDL shows a window's pixels through OpenGL.
            if display.video.current_video_driver() == "x11" {
                sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
            }
            display.build(config, false).map(|window| (Backend::Software(Box::default()), window))
        };
        let (backend, window) = match renderer {
            Renderer::Gpu => gpu()?,
            Renderer::Auto if display.has_gpu() => gpu().or_else(|_| software())?,
            _ => software()?,
        };
        let pump = display.sdl.event_pump()?;
        let mut window = Self {
            backend,
            window,
            has_vsync,
            pump,
            text: Text::new(display.video.clone()),
            pads: OnceCell::new(),
            speaker: None,
            is_silent: false,
            has_presented: false,
            opened: Instant::now(),
            display,
        };
        window.set_icon(config, assets);
        Ok(window)
    }

    fn set_icon(&mut self, config: &Config, assets: &Assets) {
        let Icon(mut icon) = Icon::of(config, assets);
        // X11 refuses a very large icon by closing the connection.
        if icon.width().max(icon.height()) > 256 {
            icon = image::imageops::thumbnail(&icon, 256, 256);
        }
        let (width, height) = icon.dimensions();
        if let Ok(surface) = Surface::from_data(&mut icon, width, height, width * 4, PixelFormatEnum::RGBA32)
        {
            self.window.set_icon(surface);
        }
    }

    fn set_vsync(&mut self, has_vsync: bool) {
        if matches!(self.backend, Backend::Gpu(_)) && has_vsync != self.has_vsync {
            opengl::set_vsync(&self.window, has_vsync);
        }
        self.has_vsync = has_vsync;
    }

    fn speaker(&mut self) -> &mut Speaker {
        self.speaker.get_or_insert_with(|| Speaker::open(&self.display.sdl))
    }
}

impl Screen for Window {
    fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64()
    }

    fn sleep(&mut self, seconds: f64) {
        std::thread::sleep(Duration::from_secs_f64(seconds));
    }

    fn poll(&mut self) -> Vec<ScreenEvent> {
        let (size, density) = (self.size(), self.density());
        let mut events = Vec::new();
        if self.has_presented {
            self.pads.get_or_init(|| Pads::open(&self.display.sdl));
        } else {
            events.extend(events::key_labels());
        }
        let mut pads = self.pads.get_mut().and_then(Option::as_mut);
        for event in self.pump.poll_iter() {
            let event = self.text.follow(event);
            if let (SdlEvent::JoyDeviceAdded { .. }, Some(pads)) = (&event, &mut pads) {
                pads.find_new();
            }
            if let (SdlEvent::AudioDeviceAdded { .. }, Some(speaker)) = (&event, &mut self.speaker) {
                speaker.note_new_device();
            }
            if events::is_paste(&event) && self.text.is_wanted() {
                events.extend(
                    self.display
                        .video
                        .clipboard()
                        .clipboard_text()
                        .ok()
                        .and_then(|text| events::pasted(&text)),
                );
            }
            events::translate(event, density, size, &mut events);
        }
        if let Some(speaker) = &mut self.speaker {
            speaker.follow_device();
        }
        events.extend(pads.into_iter().flat_map(Pads::poll));
        events
    }

    fn size(&self) -> (u32, u32) {
        match &self.backend {
            Backend::Gpu(_) | Backend::Lost(_) => self.window.drawable_size(),
            Backend::Software(_) => {
                self.window.surface(&self.pump).map_or(self.window.size(), |surface| surface.size())
            }
        }
    }

    fn density(&self) -> f32 {
        self.size().0 as f32 / self.window.size().0.max(1) as f32
    }

    fn refresh_rate(&self) -> Option<f64> {
        let mode = self.display.video.current_display_mode(self.window.display_index().ok()?).ok()?;
        (mode.refresh_rate > 0).then_some(mode.refresh_rate.into())
    }

    fn has_vsync(&self) -> bool {
        self.has_vsync && matches!(self.backend, Backend::Gpu(_))
    }

    fn configure(&mut self, old: &Config, new: &Config, assets: &Assets) {
        if new.title != old.title {
            let _ = self.window.set_title(&new.title);
        }
        if (new.width, new.height, new.scale) != (old.width, old.height, old.scale) {
            self.display.place(&mut self.window, new);
        }
        if new.fullscreen != old.fullscreen {
            self.apply(Effect::SetFullscreen(new.fullscreen));
        }
        if new.fps != old.fps {
            self.set_vsync(new.fps != Some(0));
        }
        if let Some(speaker) = &mut self.speaker {
            speaker.refresh_music(assets);
        }
        if new.icon.is_some() || old.icon.is_some() {
            self.set_icon(new, assets);
        }
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Sound(command) => self.speaker().apply(command),
            Effect::Restarted => {
                if let Some(speaker) = &mut self.speaker {
                    speaker.stop_effects();
                }
            }
            Effect::SetFps(fps) => self.set_vsync(fps != 0),
            Effect::SetFullscreen(on) => {
                _ = self.window.set_fullscreen(if on { FullscreenType::Desktop } else { FullscreenType::Off })
            }
            Effect::ShowCursor(on) => self.display.sdl.mouse().show_cursor(on),
            Effect::Print(_)
            | Effect::Warning(_)
            | Effect::Save { .. }
            | Effect::Rumble { .. }
            | Effect::Message(_)
            | Effect::Room(_)
            | Effect::OpenPauseMenu
            | Effect::Call(_) => {}
        }
    }

    fn rumble(&mut self, pad: u8, strength: f64, seconds: f64) {
        if let Some(Some(pads)) = self.pads.get_mut() {
            pads.rumble(pad, strength, seconds);
        }
    }

    fn is_fullscreen(&self) -> bool {
        self.window.fullscreen_state() != FullscreenType::Off
    }

    fn set_text_input(&mut self, input: TextInput) {
        self.text.set(input);
    }

    fn set_silent(&mut self, is_silent: bool) {
        if std::mem::replace(&mut self.is_silent, is_silent) != is_silent
            && let Some(speaker) = &mut self.speaker
        {
            speaker.set_paused(is_silent);
        }
    }

    fn present(&mut self, game: Option<(&Frame<'_>, Viewport)>, overlay: Option<&Frame<'_>>) {
        if let Backend::Lost(since) = self.backend {
            match OpenGl::new(&self.window, self.has_vsync) {
                Ok(opengl) => self.backend = Backend::Gpu(Box::new(opengl)),
                Err(why) if since.elapsed() > DRIVER_PATIENCE => {
                    say(format_args!("gamehost: drawing without the GPU: {why}"));
                    self.backend = Backend::Software(Box::default());
                }
                Err(_) => {}
            }
        }
        match &mut self.backend {
            Backend::Gpu(opengl) => {
                opengl.gpu().draw(self.window.drawable_size(), game, overlay);
                self.window.gl_swap_window();
                if opengl.gpu().is_lost() {
                    self.backend = Backend::Lost(Instant::now());
                }
            }
            Backend::Lost(_) => {}
            // A window in the middle of a resize has no surface for a frame.
            Backend::Software(drawer) => {
                _ = software::present(drawer, &self.window, &self.pump, game, overlay)
            }
        }
        self.has_presented = true;
    }
}
