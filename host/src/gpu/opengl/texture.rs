//! Textures.

use std::rc::Rc;

use glow::{Context, HasContext, PixelUnpackData};

pub struct GpuTexture {
    gl: Rc<Context>,
    pub(super) name: glow::Texture,
    pub size: (usize, usize),
}

impl GpuTexture {
    pub(super) fn new(gl: Rc<Context>, size: (usize, usize)) -> Option<Self> {
        let (width, height, nothing) = (size.0 as i32, size.1 as i32, PixelUnpackData::Slice(None));
        let (kind, format) = (glow::TEXTURE_2D, glow::RGBA8 as i32);
        // SAFETY: the context is current, and no pixels are read.
        unsafe {
            let name = gl.create_texture().ok()?;
            gl.bind_texture(kind, Some(name));
            gl.tex_image_2d(kind, 0, format, width, height, 0, glow::RGBA, glow::UNSIGNED_BYTE, nothing);
            gl.tex_parameter_i32(kind, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            Some(Self { gl, name, size })
        }
    }

    /// Replaces whole rows, from `top` down.
    pub fn upload(&self, top: usize, pixels: &[u32]) {
        let (width, rows) = (self.size.0, pixels.len() / self.size.0);
        // WebGL takes no other order.
        let rgba: Vec<_> = pixels.iter().map(|pixel| pixel.rotate_left(8).to_be_bytes()).collect();
        let data = PixelUnpackData::Slice(Some(rgba.as_flattened()));
        // SAFETY: the context is current, and `rgba` holds all of the rows.
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.name));
            self.gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                0,
                top as i32,
                width as i32,
                rows as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                data,
            );
        }
    }
}

impl Drop for GpuTexture {
    fn drop(&mut self) {
        // SAFETY: the context is current, and the texture is ours.
        unsafe { self.gl.delete_texture(self.name) }
    }
}
