//! Most draw calls in a frame are one image again and again, unchanged and all in view. Such a sprite needs no search
//! for its image, no rounding of negative numbers and no clipping, which are most of the work of `sprite`.

use super::{Painter, ROUND_UP};
use crate::base::geometry::{Affine, Pixels, Point, point};
use crate::base::math::Vec2;
use crate::base::problem::Result;
use crate::draw::list::{Primitive, Quad, Texture};

impl Painter {
    /// `sprite` with no options, if `path` is that of the image last asked for.
    #[inline(always)]
    pub fn repeated_sprite(&mut self, path: &[u8], at: Vec2) -> Option<Result<()>> {
        let sheet = self.last_image.as_ref().filter(|_| self.last_path.as_bytes() == path)?;
        let Some(quad) = self.quad_in_view(sheet.texels, at) else {
            let Texture::Image(image) = sheet.texture.clone() else { return None };
            return Some(self.sprite(&image, at, &Default::default()));
        };
        self.spent.add_primitive(u64::from(quad.width) * u64::from(quad.height));
        self.list.extend_batch(Primitive::Quads, &sheet.texture, &self.state.style);
        self.list.quads.push(quad);
        Some(self.end_call())
    }

    #[inline(always)]
    fn quad_in_view(&self, texels: Pixels, at: Vec2) -> Option<Quad> {
        let (size, clip) = (texels.bottom_right(), self.state.style.clip);
        let (least, most) = (clip.top_left(), clip.bottom_right() - size);
        let Affine { x: across, y: down, origin } = self.state.transform;
        let only_moves = across == point(1.0, 0.0) && down == point(0.0, 1.0) && !self.view.pixel_art;
        let Point { x, y } = Point::from(at) + origin + point(ROUND_UP, ROUND_UP);
        let is_in_view = (least.x..most.x).contains(&x) && (least.y..most.y).contains(&y);
        (is_in_view && only_moves && self.palette.is_empty()).then_some(Quad {
            left: x as u16,
            top: y as u16,
            width: texels.right as u16,
            height: texels.bottom as u16,
            texel: [0, 0],
            color: u32::MAX,
        })
    }
}
