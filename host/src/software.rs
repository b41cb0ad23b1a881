//! Drawing a window with no GPU.

use gamehost_engine::draw::{Frame, Rasterizer, Target};

use crate::screen::Viewport;

#[derive(Default)]
pub struct Software {
    game: Rasterizer,
    overlay: Rasterizer,
}

impl Software {
    pub fn draw(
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
