//! What a sprite is cut from.

use std::rc::Rc;

use super::list::Texture;
use crate::assets::Image;
use crate::base::geometry::Pixels;
use crate::base::math::{Vec2, vec2};

/// An image or a layer, as a script sees it.
#[derive(Clone)]
pub struct Sheet {
    pub texture: Texture,
    pub(super) texels: Pixels,
    /// Texels to one of the script's pixels.
    pub(super) density: f64,
}

impl Sheet {
    pub(super) fn of(image: Rc<Image>) -> Self {
        let texels = Pixels::sized(0, 0, image.width() as i32, image.height() as i32);
        Self { texture: Texture::Image(image), texels, density: 1.0 }
    }

    pub fn size(&self) -> Vec2 {
        let size = self.texels.bottom_right() * (1.0 / self.density);
        vec2(size.x.round() as f32, size.y.round() as f32)
    }
}
