//! The calls to OpenGL 3.3 and WebGL 2. glow marks them all unsafe, since each needs its context to be current.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::offset_of;
use std::rc::Rc;

use gamehost_engine::base::geometry::Pixels;
use gamehost_engine::draw::Blend;
use glow::{Context, HasContext, PixelPackData, PixelUnpackData};

use super::mesh::{Mesh, Vertex};

const VERTEX_SHADER: &str = "
uniform vec4 view;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 rgba;
layout(location = 2) in vec2 uv;
out vec4 tint;
out vec2 place;
void main() {
    tint = rgba;
    place = uv;
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
}";

const FRAGMENT_SHADER: &str = "
uniform sampler2D image;
in vec4 tint;
in vec2 place;
out vec4 color;
void main() {
    color = texture(image, place) * tint;
}";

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

pub struct GpuTexture {
    gl: Rc<Context>,
    name: glow::Texture,
    pub size: (usize, usize),
    pub smooth: bool,
}

impl GpuTexture {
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

/// Its program and buffers stay bound, and go with the context.
pub struct Renderer {
    gl: Rc<Context>,
    view: Option<glow::UniformLocation>,
    layer_frame: glow::Framebuffer,
    /// What a plain colour is drawn with.
    white: Option<GpuTexture>,
    largest_side: usize,
    window: (u32, u32),
    is_on_window: bool,
}

impl Renderer {
    pub fn new(Functions(gl): Functions) -> Result<Self, String> {
        if gl.version().major < 3 {
            return Err("OpenGL 3.3 is needed".to_owned());
        }
        let version = if gl.version().is_embedded {
            "#version 300 es\nprecision highp float;"
        } else {
            "#version 330 core"
        };
        // SAFETY: the context is current, and each attribute lies inside a `Vertex`.
        let mut renderer = unsafe {
            let program = gl.create_program()?;
            for (kind, source) in
                [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)]
            {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &format!("{version}{source}"));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            gl.use_program(Some(program));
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
            Self {
                view: gl.get_uniform_location(program, "view"),
                layer_frame: gl.create_framebuffer()?,
                white: None,
                largest_side: gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as usize,
                window: (1, 1),
                is_on_window: true,
                gl: Rc::new(gl),
            }
        };
        renderer.white = renderer.texture((1, 1), false).inspect(|white| white.upload(0, &[u32::MAX]));
        Ok(renderer)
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

    /// Nothing if it is too large for this GPU.
    pub fn texture(&self, size: (usize, usize), smooth: bool) -> Option<GpuTexture> {
        if size.0.min(size.1) == 0 || size.0.max(size.1) > self.largest_side {
            return None;
        }
        let (gl, filter) = (self.gl.clone(), if smooth { glow::LINEAR } else { glow::NEAREST });
        // SAFETY: the context is current, and no pixels are read.
        unsafe {
            let name = gl.create_texture().ok()?;
            gl.bind_texture(glow::TEXTURE_2D, Some(name));
            let (width, height, nothing) = (size.0 as i32, size.1 as i32, PixelUnpackData::Slice(None));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                width,
                height,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                nothing,
            );
            for (parameter, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
            }
            Some(GpuTexture { gl, name, size, smooth })
        }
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
            self.gl.uniform_4_f32(
                self.view.as_ref(),
                2.0 / width as f32,
                down * 2.0 / height as f32,
                -1.0,
                -down,
            );
        }
    }

    pub fn draw(&mut self, mesh: &Mesh, texture: Option<&GpuTexture>, blend: Blend, clip: Pixels) {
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
            gl.bind_texture(glow::TEXTURE_2D, texture.or(self.white.as_ref()).map(|texture| texture.name));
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
