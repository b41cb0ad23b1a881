//! Code that colours a batch's pixels, in place of its texture times its colour.

use std::rc::Rc;

use crate::base::geometry::{Pixels, Point};

pub trait Shader {
    /// Fills `out`, a premultiplied pixel for each of `span`'s.
    fn shade(&self, uniforms: &[f32], span: &Span<'_>, out: &mut [u32]);
}

#[derive(Clone)]
pub struct Shading {
    pub shader: Rc<dyn Shader>,
    pub uniforms: Vec<f32>,
}

/// Pixels of one row of one primitive. A shader gets many at once, so that its own overhead is shared.
pub struct Span<'a> {
    /// On the device.
    pub area: Pixels,
    /// Premultiplied.
    pub color: u32,
    /// Nothing for a shape or text.
    pub image: Option<Texels<'a>>,
    /// Where in the image the first pixel's centre is, in texels, and how far on each next one's is.
    pub texel: Point,
    pub step: Point,
}

/// Premultiplied pixels, row after row.
#[derive(Clone, Copy)]
pub struct Texels<'a> {
    pub pixels: &'a [u32],
    pub width: usize,
    pub height: usize,
    /// `None` if they may change from frame to frame.
    pub id: Option<u64>,
}
