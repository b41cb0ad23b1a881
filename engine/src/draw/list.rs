//! What a frame draws, in order, in device pixels. Colours are premultiplied `0xAARRGGBB`.

use std::ops::Range;
use std::rc::Rc;

use crate::assets::Image;
use crate::base::geometry::{Pixels, Point, point};
pub use crate::base::pixel::Blend;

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

/// A triangle whose corners each have a colour and a place in the texture. Its edges are not smoothed.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub corners: [[f32; 2]; 3],
    /// From 0 to 1 over the texture.
    pub places: [[f32; 2]; 3],
    pub colors: [u32; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Quads,
    Patches,
    Triangles,
    Faces,
}

/// What a batch takes its texels from.
#[derive(Clone)]
pub enum Texture {
    Plain,
    /// A page of the atlas.
    Masks(usize),
    Image(Rc<Image>),
    /// What an earlier pass drew, by its `PassTarget::Layer`.
    Layer(usize),
}

/// A run of primitives that are drawn alike.
pub struct Batch {
    pub primitive: Primitive,
    pub texture: Texture,
    pub style: Style,
    pub range: Range<usize>,
    /// The number of the call that drew it, in a frame whose calls are numbered, and otherwise 0.
    pub call: u32,
}

/// How primitives reach their target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub blend: Blend,
    pub clip: Pixels,
    /// A shader with its uniforms, as a place in the frame's `shadings`.
    pub shading: Option<u16>,
    /// Stretched images are filtered, rather than taking the nearest texel.
    pub smooth: bool,
    /// Takes the place of an image's own colours, as far as it is opaque.
    pub flash: u32,
}

#[derive(Default)]
pub struct List {
    /// `None` leaves what the target holds, which for a layer is transparent.
    pub background: Option<u32>,
    /// As a batch's.
    pub background_call: u32,
    pub batches: Vec<Batch>,
    pub quads: Vec<Quad>,
    pub patches: Vec<Patch>,
    pub triangles: Vec<Triangle>,
    pub faces: Vec<Face>,
    /// This many batches take no more primitives.
    closed: usize,
    /// For the next batch.
    pub(super) call: u32,
}

impl List {
    pub fn restart(&mut self, background: Option<u32>) {
        (self.background, self.background_call) = (background, self.call);
        self.batches.clear();
        self.quads.clear();
        self.patches.clear();
        self.triangles.clear();
        self.faces.clear();
        self.closed = 0;
    }

    /// Makes the next primitive start a batch, whose place this gives.
    pub fn close_batch(&mut self) -> usize {
        self.closed = self.batches.len();
        self.closed
    }

    pub(super) fn set_call(&mut self, call: u32) {
        if std::mem::replace(&mut self.call, call) != call {
            self.close_batch();
        }
    }

    fn count(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Patches => self.patches.len(),
            Primitive::Triangles => self.triangles.len(),
            Primitive::Faces => self.faces.len(),
        }
    }

    /// Puts the batches from `first` on in the order of `runs`, which cover them, and joins those that are alike.
    pub fn reorder(&mut self, first: usize, runs: impl Iterator<Item = Range<usize>>) {
        let moved = self.batches.split_off(first);
        let start_of = |primitive| {
            let earliest = moved.iter().find(|batch| batch.primitive == primitive);
            earliest.map_or(self.count(primitive), |batch| batch.range.start)
        };
        let starts =
            [Primitive::Quads, Primitive::Patches, Primitive::Triangles, Primitive::Faces].map(start_of);
        let (quads, patches) = (self.quads.split_off(starts[0]), self.patches.split_off(starts[1]));
        let (triangles, faces) = (self.triangles.split_off(starts[2]), self.faces.split_off(starts[3]));
        self.closed = first;
        let call = self.call;
        for batch in runs.flat_map(|run| &moved[run.start - first..run.end - first]) {
            let start = starts[batch.primitive as usize];
            let range = batch.range.start - start..batch.range.end - start;
            self.set_call(batch.call);
            self.extend_batch(batch.primitive, &batch.texture, &batch.style);
            if let Some(last) = self.batches.last_mut() {
                last.range.end += range.len() - 1;
            }
            match batch.primitive {
                Primitive::Quads => self.quads.extend(&quads[range]),
                Primitive::Patches => self.patches.extend(&patches[range]),
                Primitive::Triangles => self.triangles.extend(&triangles[range]),
                Primitive::Faces => self.faces.extend(&faces[range]),
            }
        }
        self.set_call(call);
    }

    /// Moves what it draws within `whole` to the top-left, and gives where that was.
    pub fn crop(&mut self, whole: Pixels) -> Pixels {
        let quads = self.quads.iter().flat_map(|quad| [quad.area().top_left(), quad.area().bottom_right()]);
        let flat =
            self.triangles.iter().map(|one| one.corners).chain(self.faces.iter().map(|one| one.corners));
        let corners = flat.flatten().map(|[x, y]| point(x.into(), y.into()));
        let corners: Vec<_> =
            quads.chain(corners).chain(self.patches.iter().flat_map(|patch| patch.corners)).collect();
        let area = Pixels::around(&corners).within(whole);
        if corners.is_empty() || area.is_empty() {
            self.restart(None);
            return Pixels::default();
        }
        for quad in &mut self.quads {
            (quad.left, quad.top) = (quad.left - area.left as u16, quad.top - area.top as u16);
        }
        for corner in self.patches.iter_mut().flat_map(|patch| &mut patch.corners) {
            *corner = *corner - area.top_left();
        }
        let flat = self
            .triangles
            .iter_mut()
            .map(|one| &mut one.corners)
            .chain(self.faces.iter_mut().map(|one| &mut one.corners));
        for [x, y] in flat.flatten() {
            (*x, *y) = (*x - area.left as f32, *y - area.top as f32);
        }
        for Batch { style: Style { clip, .. }, .. } in &mut self.batches {
            let seen = clip.within(area);
            *clip = Pixels::sized(
                seen.left - area.left,
                seen.top - area.top,
                seen.width() as i32,
                seen.height() as i32,
            );
        }
        area
    }

    /// Counts the next primitive of its kind into the last batch, or into a new one.
    #[inline(always)]
    pub fn extend_batch(&mut self, primitive: Primitive, texture: &Texture, style: &Style) {
        if let Some(last) = self.batches[self.closed..].last_mut()
            && last.primitive == primitive
            && last.style == *style
            && match (&last.texture, texture) {
                (Texture::Plain, Texture::Plain) => true,
                (Texture::Masks(a), Texture::Masks(b)) | (Texture::Layer(a), Texture::Layer(b)) => a == b,
                (Texture::Image(a), Texture::Image(b)) => Rc::ptr_eq(a, b),
                _ => false,
            }
        {
            last.range.end += 1;
        } else {
            self.start_batch(primitive, texture, *style);
        }
    }

    fn start_batch(&mut self, primitive: Primitive, texture: &Texture, style: Style) {
        let start = self.count(primitive);
        self.batches.push(Batch {
            primitive,
            texture: texture.clone(),
            style,
            range: start..start + 1,
            call: self.call,
        });
    }
}
