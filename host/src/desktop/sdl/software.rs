//! Showing frames with no GPU: our rasteriser draws straight into the window's pixels.

use gamehost_engine::draw::{Frame, Rasterizer, Target};
use sdl2::EventPump;
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::Window;

use crate::screen::Viewport;

#[derive(Default)]
pub struct Software {
    game: Rasterizer,
    overlay: Rasterizer,
}

impl Software {
    pub fn present(
        &mut self,
        window: &Window,
        pump: &EventPump,
        game: Option<(&Frame<'_>, Viewport)>,
        overlay: Option<&Frame<'_>>,
    ) -> Result<(), String> {
        let mut surface = window.surface(pump)?;
        let (width, height) = surface.size();
        let mut draw = |bytes: &mut [u8], pitch: u32| {
            if let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes) {
                self.draw(
                    Target {
                        pixels,
                        width: width as usize,
                        height: height as usize,
                        stride: pitch as usize / 4,
                    },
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

    fn draw(
        &mut self,
        window: Target<'_>,
        game: Option<(&Frame<'_>, Viewport)>,
        overlay: Option<&Frame<'_>>,
    ) {
        let Target { pixels, width, height, stride } = window;
        // The window may have been resized since the viewport was worked out.
        let game = game.filter(|(_, view)| {
            (view.left + view.width) as usize <= width && (view.top + view.height) as usize <= height
        });
        if game.is_none_or(|(_, view)| (view.width as usize, view.height as usize) != (width, height)) {
            pixels.fill(0);
        }
        if let Some((frame, view)) = game.filter(|(_, view)| view.width > 0 && view.height > 0) {
            let pixels = &mut pixels[view.top as usize * stride + view.left as usize..];
            self.game.render(
                frame,
                Target { pixels, width: view.width as usize, height: view.height as usize, stride },
            );
        }
        if let Some(frame) = overlay {
            self.overlay.render(frame, Target { pixels, width, height, stride });
        }
    }
}
