//! The calls to OpenGL 3.3 and WebGL 2. glow marks them all unsafe, since each needs its context to be current.
#![allow(unsafe_code)]

mod program;
mod texture;

use std::ffi::c_void;
use std::mem::offset_of;
use std::rc::Rc;

use gamehost_engine::base::geometry::Pixels;
use gamehost_engine::draw::Blend;
use gamehost_engine::draw::shader::{Leaf, Shader};
use glow::{Context, HasContext, PixelPackData};

use self::program::Placing;
pub use self::program::{MASK_UNIT, Program, Route};
pub use self::texture::GpuTexture;
use super::mesh::{Mesh, Vertex};

/// The functions of a context that is current whenever they are called.
pub struct Functions(Context);

impl Functions {
    /// # Safety
    /// `find` must give the functions of an OpenGL 3.3 or WebGL 2 context. That must be current on this thread until
    /// these, and the `Gpu` that they are given to, have been dropped.
    pub unsafe fn load(find: impl FnMut(&str) -> *const c_void) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { Context::from_loader_function(find) })
    }
}

/// Its buffers stay bound, and go with the context.
pub struct Renderer {
    gl: Rc<Context>,
    /// Without a flash, and with one.
    plain: [Program; 2],
    /// Taking the nearest texel, and filtering.
    samplers: [glow::Sampler; 2],
    layer_frame: glow::Framebuffer,
    /// What a plain colour is drawn with.
    white: GpuTexture,
    largest_side: usize,
    window: (u32, u32),
    is_on_window: bool,
    placing: Placing,
}

impl Renderer {
    pub fn new(Functions(gl): Functions) -> Result<Self, String> {
        if gl.version().major < 3 {
            return Err("OpenGL 3.3 is needed".to_owned());
        }
        let gl = Rc::new(gl);
        let plain = [Program::plain(&gl, false)?, Program::plain(&gl, true)?];
        let white = GpuTexture::new(gl.clone(), (1, 1)).ok_or("no texture could be made")?;
        white.upload(0, &[u32::MAX]);
        // SAFETY: the context is current, and each attribute lies inside a `Vertex`.
        unsafe {
            let samplers = [gl.create_sampler()?, gl.create_sampler()?];
            for (sampler, filter) in samplers.into_iter().zip([glow::NEAREST, glow::LINEAR]) {
                for (parameter, value) in [
                    (glow::TEXTURE_MIN_FILTER, filter),
                    (glow::TEXTURE_MAG_FILTER, filter),
                    (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                    (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
                ] {
                    gl.sampler_parameter_i32(sampler, parameter, value as i32);
                }
            }
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            for (place, parts, kind, offset) in [
                (0, 2, glow::FLOAT, offset_of!(Vertex, position)),
                (1, 4, glow::UNSIGNED_BYTE, offset_of!(Vertex, rgba)),
                (2, 2, glow::FLOAT, offset_of!(Vertex, uv)),
            ] {
                gl.vertex_attrib_pointer_f32(
                    place,
                    parts,
                    kind,
                    kind != glow::FLOAT,
                    size_of::<Vertex>() as i32,
                    offset as i32,
                );
                gl.enable_vertex_attrib_array(place);
            }
            gl.enable(glow::BLEND);
            gl.disable(glow::DITHER);
            Ok(Self {
                plain,
                samplers,
                layer_frame: gl.create_framebuffer()?,
                white,
                largest_side: gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as usize,
                window: (1, 1),
                is_on_window: true,
                placing: Placing::default(),
                gl,
            })
        }
    }

    /// What the driver calls itself.
    pub fn name(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    pub fn is_lost(&self) -> bool {
        // SAFETY: the context is current.
        unsafe { self.gl.get_error() == glow::CONTEXT_LOST }
    }

    pub fn resize(&mut self, window: (u32, u32)) {
        self.window = window;
        self.set_target(None);
    }

    pub fn read_back(&self) -> image::RgbImage {
        let (width, height) = self.window;
        let mut picture = image::RgbaImage::new(width, height);
        let data = PixelPackData::Slice(Some(&mut picture));
        // SAFETY: the context is current, and the picture has four bytes for each pixel of the area.
        unsafe {
            self.gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, data)
        };
        image::DynamicImage::from(image::imageops::flip_vertical(&picture)).into_rgb8()
    }

    /// To black.
    pub fn clear(&mut self, alpha: f32) {
        // SAFETY: the context is current.
        unsafe {
            self.gl.disable(glow::SCISSOR_TEST);
            self.gl.clear_color(0.0, 0.0, 0.0, alpha);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    pub fn can_hold(&self, size: (usize, usize)) -> bool {
        size.0.max(size.1) <= self.largest_side
    }

    /// Nothing if it is empty, or too large for this GPU.
    pub fn texture(&self, size: (usize, usize)) -> Option<GpuTexture> {
        (size.0.min(size.1) > 0 && self.can_hold(size)).then(|| GpuTexture::new(self.gl.clone(), size))?
    }

    /// The error is the driver's.
    pub fn compile(&self, shader: &Shader) -> Result<Program, String> {
        Program::of(&self.gl, shader)
    }

    /// Draws into `layer` from now on, or into the window.
    pub fn set_target(&mut self, layer: Option<&GpuTexture>) {
        self.is_on_window = layer.is_none();
        let (width, height) = layer.map_or(self.window, |layer| (layer.size.0 as u32, layer.size.1 as u32));
        // A window's rows count from the bottom, and a texture's from its top.
        let down = if self.is_on_window { -1.0 } else { 1.0 };
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, layer.map(|_| self.layer_frame));
            if let Some(layer) = layer {
                self.gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    Some(layer.name),
                    0,
                );
            }
            self.gl.viewport(0, 0, width as i32, height as i32);
        }
        self.placing.view = [2.0 / width as f32, down * 2.0 / height as f32, -1.0, -down];
    }

    /// Where on the target a shader's `screen` starts, and how many of its pixels make one of the script's.
    pub fn set_screen(&mut self, (left, top): (i32, i32), density: f64) {
        self.placing.to_screen = [left as f32, top as f32, 1.0 / density as f32];
    }

    pub fn use_plain(&mut self, flash: u32) {
        self.plain[usize::from(flash != 0)].enter(self.placing, Route::Place, flash);
    }

    pub fn use_program(&self, program: &mut Program, route: Route, leaves: &[Leaf], words: Vec<u32>) {
        program.enter(self.placing, route, 0);
        program.set_uniforms(leaves, words);
    }

    /// No texture is white.
    pub fn bind(&self, unit: usize, texture: Option<&GpuTexture>, smooth: bool) {
        // SAFETY: the context is current, and has at least sixteen units.
        unsafe {
            self.gl.active_texture(glow::TEXTURE0 + unit as u32);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(texture.unwrap_or(&self.white).name));
            self.gl.bind_sampler(unit as u32, Some(self.samplers[usize::from(smooth)]));
        }
    }

    pub fn draw(&self, mesh: &Mesh, blend: Blend, clip: Pixels) {
        if mesh.indices().is_empty() {
            return;
        }
        // Colours are premultiplied. Alpha is blended as they are, except that multiplying leaves it alone.
        let (color, alpha) = match blend {
            Blend::Alpha => ((glow::ONE, glow::ONE_MINUS_SRC_ALPHA), (glow::ONE, glow::ONE_MINUS_SRC_ALPHA)),
            Blend::Add => ((glow::ONE, glow::ONE), (glow::ONE, glow::ONE)),
            Blend::Multiply => ((glow::DST_COLOR, glow::ONE_MINUS_SRC_ALPHA), (glow::ZERO, glow::ONE)),
        };
        let first_row = if self.is_on_window { self.window.1 as i32 - clip.bottom } else { clip.top };
        let gl = &self.gl;
        // SAFETY: the context is current, the data is copied, and a mesh's indices are all of its own vertices.
        unsafe {
            gl.blend_func_separate(color.0, color.1, alpha.0, alpha.1);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(clip.left, first_row, clip.width() as i32, clip.height() as i32);
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(mesh.vertices()),
                glow::STREAM_DRAW,
            );
            gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(mesh.indices()),
                glow::STREAM_DRAW,
            );
            gl.draw_elements(glow::TRIANGLES, mesh.indices().len() as i32, glow::UNSIGNED_INT, 0);
        }
    }
}
