//! What a frame draws, in order, in device pixels. Colours are premultiplied `0xAARRGGBB`.

use std::ops::Range;
use std::rc::Rc;

use crate::assets::Image;
use crate::base::geometry::{Pixels, Point};

/// How new pixels combine with what is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Alpha,
    Add,
    Multiply,
}

/// An upright box, already clipped: a plain colour, or texels one to one times a colour.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
    /// The texel at its top-left.
    pub texel: [u16; 2],
    pub color: u32,
}

impl Quad {
    #[inline(always)]
    pub fn area(&self) -> Pixels {
        Pixels::sized(self.left.into(), self.top.into(), self.width.into(), self.height.into())
    }
}

/// Texels stretched over a parallelogram. Filtering never reads outside `source`.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// Where the corners of `source` land, clockwise from its top-left.
    pub corners: [Point; 4],
    pub source: Pixels,
    pub color: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [[f32; 2]; 3],
    /// How much of `color` each corner has.
    pub opacity: [u8; 3],
    pub color: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Quads,
    Patches,
    Triangles,
}

/// What a batch takes its texels from. Owned in a batch, and borrowed while recording.
#[derive(Clone, Copy)]
pub enum Texture<I = Rc<Image>> {
    Plain,
    /// A page of the atlas.
    Masks(usize),
    Image(I),
    /// What an earlier pass drew, by its `PassTarget::Layer`.
    Layer(usize),
}

/// A run of primitives that are drawn alike.
pub struct Batch {
    pub primitive: Primitive,
    pub texture: Texture,
    pub style: Style,
    pub range: Range<usize>,
}

/// How primitives reach their target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub blend: Blend,
    pub clip: Pixels,
    /// A shader with its uniforms, as a place in the frame's `shadings`.
    pub shading: Option<u16>,
}

#[derive(Default)]
pub struct List {
    /// `None` leaves what the target holds, which for a layer is transparent.
    pub background: Option<u32>,
    pub batches: Vec<Batch>,
    pub quads: Vec<Quad>,
    pub patches: Vec<Patch>,
    pub triangles: Vec<Triangle>,
}

impl List {
    pub fn restart(&mut self, background: Option<u32>) {
        self.background = background;
        self.batches.clear();
        self.quads.clear();
        self.patches.clear();
        self.triangles.clear();
    }

    /// Counts the next primitive of its kind into the last batch, or into a new one.
    #[inline(always)]
    pub fn extend_batch(&mut self, primitive: Primitive, texture: Texture<&Rc<Image>>, style: Style) {
        if let Some(last) = self.batches.last_mut()
            && (last.primitive, last.style) == (primitive, style)
            && match (&last.texture, texture) {
                (Texture::Plain, Texture::Plain) => true,
                (Texture::Masks(a), Texture::Masks(b)) | (Texture::Layer(a), Texture::Layer(b)) => *a == b,
                (Texture::Image(a), Texture::Image(b)) => Rc::ptr_eq(a, b),
                _ => false,
            }
        {
            last.range.end += 1;
        } else {
            self.start_batch(primitive, texture, style);
        }
    }

    fn start_batch(&mut self, primitive: Primitive, texture: Texture<&Rc<Image>>, style: Style) {
        let start = match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Patches => self.patches.len(),
            Primitive::Triangles => self.triangles.len(),
        };
        let texture = match texture {
            Texture::Plain => Texture::Plain,
            Texture::Masks(page) => Texture::Masks(page),
            Texture::Image(image) => Texture::Image(image.clone()),
            Texture::Layer(layer) => Texture::Layer(layer),
        };
        self.batches.push(Batch { primitive, texture, style, range: start..start + 1 });
    }
}
