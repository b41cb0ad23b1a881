//! Most draw calls in a frame are one image again and again, unchanged and all in view. Such a sprite needs no search
//! for its image, no rounding of negative numbers and no clipping, which are most of the work of `plain_sprite`.

use super::{Painter, ROUND_UP};
use crate::assets::Image;
use crate::base::geometry::{Point, point};
use crate::base::math::Vec2;
use crate::base::problem::Result;
use crate::draw::list::{Primitive, Quad, Texture};

impl Painter {
    /// `plain_sprite`, if `path` is that of the image last asked for.
    #[inline(always)]
    pub fn repeated_sprite(&mut self, path: &[u8], at: Vec2) -> Option<Result<()>> {
        let image = self.last_image.as_ref().filter(|_| self.last_path.as_bytes() == path)?;
        let Some(quad) = self.quad_in_view(image, at) else {
            return Some(self.plain_sprite(&image.clone(), at));
        };
        self.spent.add_primitive(u64::from(quad.width) * u64::from(quad.height));
        self.list.extend_batch(Primitive::Quads, Texture::Image(image), &self.state.style);
        self.list.quads.push(quad);
        Some(self.end_call())
    }

    #[inline(always)]
    fn quad_in_view(&self, image: &Image, at: Vec2) -> Option<Quad> {
        let (size, clip) = (point(image.width().into(), image.height().into()), self.state.style.clip);
        let (least, most) = (clip.top_left(), clip.bottom_right() - size);
        let Point { x, y } = Point::from(at) + self.state.transform.origin + point(ROUND_UP, ROUND_UP);
        let is_in_view = (least.x..most.x).contains(&x) && (least.y..most.y).contains(&y);
        (is_in_view && self.only_moves() && self.palette.is_empty()).then_some(Quad {
            left: x as u16,
            top: y as u16,
            width: image.width() as u16,
            height: image.height() as u16,
            texel: [0, 0],
            color: u32::MAX,
        })
    }
}
