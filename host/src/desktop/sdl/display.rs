//! The user's display, and what kind of window it can have.

use gamehost_engine::game::config::Config;
use sdl2::rect::Rect;
use sdl2::video::{Window as SdlWindow, WindowPos};
use sdl2::{Sdl, VideoSubsystem};

/// A connection to the user's display.
pub struct Display {
    pub(super) sdl: Sdl,
    pub(super) video: VideoSubsystem,
}

impl Display {
    /// Nothing if there is no display.
    pub fn connect() -> Option<Self> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_chosen = is_set("SDL_VIDEODRIVER");
        if cfg!(target_os = "linux")
            && !(is_chosen || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || has_linux_gpu())
        {
            return None;
        }
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        // We draw no composition, so the input method must show its own.
        sdl2::hint::set("SDL_IME_INTERNAL_EDITING", "1");
        sdl2::hint::set("SDL_IME_SHOW_UI", "1");
        let sdl = sdl2::init().ok()?;
        let video = sdl.video().ok()?;
        // SDL starts with it on, and an input method would then swallow keys.
        video.text_input().stop();
        // With no display SDL picks one of these, and reports no error.
        (is_chosen || !matches!(video.current_video_driver(), "offscreen" | "dummy"))
            .then_some(Self { sdl, video })
    }

    /// Asking OpenGL itself would load it, which takes longer than all the rest of launching.
    pub(super) fn has_gpu(&self) -> bool {
        let is_forced_software =
            std::env::var("LIBGL_ALWAYS_SOFTWARE").is_ok_and(|value| matches!(&*value, "1" | "true"));
        !matches!(self.video.current_video_driver(), "offscreen" | "dummy")
            && (!cfg!(target_os = "linux") || (has_linux_gpu() && !is_forced_software))
    }

    pub(super) fn build(&self, config: &Config, for_opengl: bool) -> Result<SdlWindow, String> {
        let (width, height) = size_within(config, self.video.display_usable_bounds(0).ok());
        let mut builder = self.video.window(&config.title, width, height);
        builder.resizable().allow_highdpi().position_centered();
        if for_opengl {
            builder.opengl();
        }
        if config.fullscreen {
            builder.fullscreen_desktop();
        }
        let mut window = builder.build().map_err(|error| error.to_string())?;
        // Only a window that exists knows its frame.
        if !config.fullscreen
            && self.room_for(&window).is_some_and(|room| !room.contains_rect(area_of(&window)))
        {
            self.place(&mut window, config);
        }
        Ok(window)
    }

    /// In the middle of the desktop, clear of any taskbar.
    pub(super) fn place(&self, window: &mut SdlWindow, config: &Config) {
        let room = self.room_for(window);
        let (width, height) = size_within(config, room);
        let _ = window.set_size(width, height);
        match room.map(|room| Rect::from_center(room.center(), width, height)) {
            Some(area) => {
                window.set_position(WindowPos::Positioned(area.x()), WindowPos::Positioned(area.y()))
            }
            None => window.set_position(WindowPos::Centered, WindowPos::Centered),
        }
    }

    fn room_for(&self, window: &SdlWindow) -> Option<Rect> {
        let work_area = self.video.display_usable_bounds(0).ok()?;
        Some(inside_frame(work_area, window.border_size().unwrap_or_default()))
    }
}

fn area_of(window: &SdlWindow) -> Rect {
    let ((x, y), (width, height)) = (window.position(), window.size());
    Rect::new(x, y, width, height)
}

/// Where a window's own pixels may be, if its title bar and borders are to be in `area` too.
fn inside_frame(area: Rect, (top, left, bottom, right): (u16, u16, u16, u16)) -> Rect {
    let less = |length: u32, a: u16, b: u16| length.saturating_sub(u32::from(a) + u32::from(b));
    let (x, y) = (area.x() + i32::from(left), area.y() + i32::from(top));
    Rect::new(x, y, less(area.width(), left, right), less(area.height(), top, bottom))
}

/// What `config` asks for, unless that is more than there is room for.
fn size_within(config: &Config, room: Option<Rect>) -> (u32, u32) {
    let (width, height) = (f64::from(config.width), f64::from(config.height));
    let most = room.map(|room| (f64::from(room.width()) / width).min(f64::from(room.height()) / height));
    let scale = most.map_or(config.scale, |most| config.scale.min(most));
    ((width * scale).round().max(1.0) as u32, (height * scale).round().max(1.0) as u32)
}

fn has_linux_gpu() -> bool {
    let mut devices = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().to_string_lossy().starts_with("renderD"))
        || ["/dev/nvidia0", "/dev/dxg"].iter().any(|device| std::path::Path::new(device).exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_window_fits_above_a_taskbar_with_its_title_bar() {
        let room = inside_frame(Rect::new(0, 0, 1366, 720), (31, 8, 8, 8));
        let mut config = Config::new("large");
        assert_eq!(size_within(&config, Some(room)), (640, 480));
        (config.width, config.height) = (1920, 1080);
        let (width, height) = size_within(&config, Some(room));
        assert_eq!(Rect::from_center(room.center(), width, height), Rect::new(78, 31, 1211, 681));
    }
}
