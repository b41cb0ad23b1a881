//! Showing frames with no GPU: our rasteriser draws straight into the window's pixels.

use gamehost_engine::draw::{Frame, Target};
use sdl2::EventPump;
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::Window;

use crate::screen::Viewport;
use crate::software::Software;

pub fn present(
    software: &mut Software,
    window: &Window,
    pump: &EventPump,
    game: Option<(&Frame<'_>, Viewport)>,
    overlay: Option<&Frame<'_>>,
) -> Result<(), String> {
    let mut surface = window.surface(pump)?;
    let (width, height) = surface.size();
    let mut draw = |bytes: &mut [u8], pitch: u32| {
        if let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes) {
            software.draw(
                Target { pixels, width: width as usize, height: height as usize, stride: pitch as usize / 4 },
                game,
                overlay,
            );
        }
    };
    if surface.pixel_format_enum() == PixelFormatEnum::RGB888 {
        let pitch = surface.pitch();
        surface.with_lock_mut(|bytes| draw(bytes, pitch));
    } else {
        let mut ours = Surface::new(width, height, PixelFormatEnum::RGB888)?;
        let pitch = ours.pitch();
        ours.with_lock_mut(|bytes| draw(bytes, pitch));
        ours.blit(None, &mut surface, None)?;
    }
    surface.update_window()
}
