//! The user's display, and what kind of window it can have.

use gamehost_engine::game::config::Config;
use sdl2::video::Window as SdlWindow;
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
        let (width, height) = self.window_size(config);
        let mut builder = self.video.window(&config.title, width, height);
        builder.resizable().allow_highdpi().position_centered();
        if for_opengl {
            builder.opengl();
        }
        if config.fullscreen {
            builder.fullscreen_desktop();
        }
        builder.build().map_err(|error| error.to_string())
    }

    /// What `config` asks for, unless that is more than the desktop has.
    pub(super) fn window_size(&self, config: &Config) -> (u32, u32) {
        let (width, height) = (f64::from(config.width), f64::from(config.height));
        let room = self
            .video
            .display_usable_bounds(0)
            .map(|desktop| (f64::from(desktop.width()) / width).min(f64::from(desktop.height()) / height));
        let scale = room.map_or(config.scale, |room| config.scale.min(room));
        ((width * scale).round().max(1.0) as u32, (height * scale).round().max(1.0) as u32)
    }
}

fn has_linux_gpu() -> bool {
    let mut devices = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().to_string_lossy().starts_with("renderD"))
        || ["/dev/nvidia0", "/dev/dxg"].iter().any(|device| std::path::Path::new(device).exists())
}
