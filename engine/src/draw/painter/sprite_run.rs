//! Most draw calls in a frame are one image again and again, with nothing between. A run works out once what they share.

use std::num::NonZeroUsize;

use super::{Painter, ROUND_UP};
use crate::assets::Image;
use crate::base::geometry::{Point, point};
use crate::base::math::Vec2;
use crate::base::problem::Result;
use crate::draw::list::{Primitive, Quad, Texture};

/// Sprites that are unchanged and all in view. They need no rounding of negative numbers and no clipping, which are most
/// of the work of `plain_sprite`.
#[derive(Clone, Copy)]
pub(super) struct SpriteRun {
    name: NonZeroUsize,
    /// The range of a sprite's top-left on the device.
    least: Point,
    most: Point,
    size: [u16; 2],
}

impl Painter {
    /// `plain_sprite`, if `path` is that of the image last asked for. If `name` will stand for that path all through the
    /// frame, this may begin a run, which the caller must end before any other use of the painter.
    pub fn repeated_sprite(
        &mut self,
        path: &[u8],
        name: Option<NonZeroUsize>,
        at: Vec2,
    ) -> Option<Result<()>> {
        self.end_sprite_run();
        let image = self.last_image.as_ref().filter(|_| self.last_path.as_bytes() == path)?;
        let run = self.run_of(image, name.unwrap_or(NonZeroUsize::MAX));
        let Some(quad) = run.and_then(|run| self.quad_in(&run, at)) else {
            return Some(self.plain_sprite(&image.clone(), at));
        };
        self.spent.add_primitive(quad.area().area());
        self.list.extend_batch(Primitive::Quads, Texture::Image(image), &self.state.style);
        self.list.quads.push(quad);
        let ended = self.end_call();
        self.sprite_run = name.and(run).filter(|_| ended.is_ok());
        Some(ended)
    }

    /// Adds a sprite to the run, if it belongs there. It cannot fail or allocate: that is left to `repeated_sprite`.
    #[inline(always)]
    pub fn extend_sprite_run(&mut self, name: usize, at: Vec2) -> Option<()> {
        let run = self.sprite_run.as_ref().filter(|run| run.name.get() == name)?;
        let quad = self.quad_in(run, at)?;
        let pixels = u64::from(quad.width) * u64::from(quad.height);
        (self.has_room_for_call(pixels) && self.list.quads.len() < self.list.quads.capacity())
            .then_some(())?;
        self.list.batches.last_mut()?.range.end += 1;
        self.list.quads.push(quad);
        self.spent.add_primitive(pixels);
        self.spent.calls += 1;
        Some(())
    }

    #[inline(always)]
    pub fn end_sprite_run(&mut self) {
        self.sprite_run = None;
    }

    #[inline(always)]
    fn run_of(&self, image: &Image, name: NonZeroUsize) -> Option<SpriteRun> {
        let (size, clip) = (point(image.width().into(), image.height().into()), self.state.style.clip);
        (self.only_moves() && self.palette.is_empty()).then(|| SpriteRun {
            name,
            least: clip.top_left(),
            most: clip.bottom_right() - size,
            size: [image.width() as u16, image.height() as u16],
        })
    }

    #[inline(always)]
    fn quad_in(&self, run: &SpriteRun, at: Vec2) -> Option<Quad> {
        let SpriteRun { least, most, size: [width, height], .. } = *run;
        let Point { x, y } = Point::from(at) + self.state.transform.origin + point(ROUND_UP, ROUND_UP);
        let is_in_view = (least.x..most.x).contains(&x) && (least.y..most.y).contains(&y);
        is_in_view.then_some(Quad {
            left: x as u16,
            top: y as u16,
            width,
            height,
            texel: [0, 0],
            color: u32::MAX,
        })
    }
}
