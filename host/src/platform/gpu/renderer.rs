//! The parts of SDL's renderer that the `sdl2` crate lacks: custom blend modes, and textures that can be stored.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::ptr::{NonNull, null, null_mut};

use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::render::{TextureAccess, TextureCreator, WindowCanvas};
use sdl2::sys::{self, SDL_BlendFactor as Factor, SDL_BlendOperation as Operation};
use sdl2::video::{Window, WindowContext};

use super::mesh::{Mesh, Vertex};
use crate::draw::Blend;
use crate::draw::geometry::Pixels;

// `sdl2::sys` declares a blend mode as an enum, which cannot hold a custom one.
unsafe extern "C" {
    safe fn SDL_ComposeCustomBlendMode(
        source_color: Factor,
        target_color: Factor,
        color: Operation,
        source_alpha: Factor,
        target_alpha: Factor,
        alpha: Operation,
    ) -> u32;
    fn SDL_SetRenderDrawBlendMode(renderer: *mut sys::SDL_Renderer, mode: u32) -> c_int;
    fn SDL_SetTextureBlendMode(texture: *mut sys::SDL_Texture, mode: u32) -> c_int;
}

const _: () = assert!(size_of::<Vertex>() == size_of::<sys::SDL_Vertex>());

/// For premultiplied colours. The target stays as opaque as it was cleared.
fn blend_mode(blend: Blend) -> u32 {
    use Factor::*;
    let (source, target) = match blend {
        Blend::Alpha => (SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA),
        Blend::Add => (SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE),
        Blend::Multiply => (SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA),
    };
    let add = Operation::SDL_BLENDOPERATION_ADD;
    SDL_ComposeCustomBlendMode(source, target, add, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, add)
}

pub struct GpuTexture {
    raw: NonNull<sys::SDL_Texture>,
    pub size: (usize, usize),
    pub smooth: bool,
    /// Keeps the renderer, which would free `raw` with itself.
    _renderer: TextureCreator<WindowContext>,
}

impl GpuTexture {
    /// Replaces whole rows, from `top` down.
    pub fn upload(&self, top: usize, pixels: &[u32]) {
        let (width, rows) = (self.size.0, pixels.len() / self.size.0);
        assert!(top + rows <= self.size.1);
        let area = sys::SDL_Rect { x: 0, y: top as c_int, w: width as c_int, h: rows as c_int };
        // SAFETY: the texture is alive, the area is inside it, and `pixels` holds all of the area's rows.
        unsafe { sys::SDL_UpdateTexture(self.raw.as_ptr(), &area, pixels.as_ptr().cast(), area.w * 4) };
    }
}

impl Drop for GpuTexture {
    fn drop(&mut self) {
        // SAFETY: we own the texture, and its renderer lives until our fields drop.
        unsafe { sys::SDL_DestroyTexture(self.raw.as_ptr()) }
    }
}

pub struct Renderer {
    pub canvas: WindowCanvas,
}

impl Renderer {
    pub fn new(window: Window, vsync: bool) -> Result<Self, String> {
        // SDL stops batching when a driver is named in the environment.
        sdl2::hint::set("SDL_RENDER_BATCHING", "1");
        let builder = window.into_canvas().accelerated().target_texture();
        let builder = if vsync { builder.present_vsync() } else { builder };
        let canvas = builder.build().map_err(|error| error.to_string())?;
        for blend in [Blend::Alpha, Blend::Add, Blend::Multiply] {
            // SAFETY: the renderer is alive.
            if unsafe { SDL_SetRenderDrawBlendMode(canvas.raw(), blend_mode(blend)) } != 0 {
                return Err(format!("the {} renderer has no custom blend modes", canvas.info().name));
            }
        }
        Ok(Self { canvas })
    }

    /// What the OpenGL driver calls itself, if that is what draws.
    pub fn opengl_name(&self) -> Option<String> {
        const GL_RENDERER: u32 = 0x1F01;
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        if !self.canvas.info().name.starts_with("opengl") {
            return None;
        }
        let address = self.canvas.window().subsystem().gl_get_proc_address("glGetString");
        // SAFETY: this is `glGetString`'s type, and the renderer has made its context current on this thread.
        // The result is null, or a string that lives as long as the context.
        unsafe {
            let name = std::mem::transmute::<*const (), Option<GetString>>(address)?(GL_RENDERER);
            (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
        }
    }

    pub fn set_vsync(&mut self, on: bool) {
        // SAFETY: the renderer is alive.
        unsafe { sys::SDL_RenderSetVSync(self.canvas.raw(), on.into()) };
    }

    pub fn clear(&mut self) {
        self.canvas.set_draw_color(Color::BLACK);
        // SAFETY: the renderer is alive. The crate's own `clear` panics if the device is lost.
        unsafe { sys::SDL_RenderClear(self.canvas.raw()) };
    }

    pub fn texture(&self, size: (usize, usize), smooth: bool) -> Option<GpuTexture> {
        self.create(TextureAccess::Static, size, smooth)
    }

    /// A texture that can be drawn into.
    pub fn target_texture(&self, size: (usize, usize), smooth: bool) -> Option<GpuTexture> {
        self.create(TextureAccess::Target, size, smooth)
    }

    fn create(&self, access: TextureAccess, size: (usize, usize), smooth: bool) -> Option<GpuTexture> {
        use sys::SDL_ScaleMode::{SDL_ScaleModeLinear, SDL_ScaleModeNearest};
        let (format, width, height) = (PixelFormatEnum::ARGB8888 as u32, size.0 as c_int, size.1 as c_int);
        // SAFETY: the renderer is alive, and SDL checks the size.
        let raw = NonNull::new(unsafe {
            sys::SDL_CreateTexture(self.canvas.raw(), format, access as c_int, width, height)
        })?;
        // SAFETY: the texture was just made.
        unsafe {
            sys::SDL_SetTextureScaleMode(
                raw.as_ptr(),
                if smooth { SDL_ScaleModeLinear } else { SDL_ScaleModeNearest },
            )
        };
        Some(GpuTexture { raw, size, smooth, _renderer: self.canvas.texture_creator() })
    }

    /// Draws into `target` from now on, or into the window. False if it cannot.
    pub fn set_target(&mut self, target: Option<&GpuTexture>) -> bool {
        // SAFETY: both are alive, and SDL goes back to the window if its target is destroyed.
        unsafe {
            sys::SDL_SetRenderTarget(
                self.canvas.raw(),
                target.map_or(null_mut(), |target| target.raw.as_ptr()),
            ) == 0
        }
    }

    /// Failures are ignored: a lost device costs a frame, and is then reset.
    pub fn draw(&mut self, mesh: &Mesh, texture: Option<&GpuTexture>, blend: Blend, clip: Pixels) {
        let (vertices, indices) = (mesh.vertices(), mesh.indices());
        if indices.is_empty() {
            return;
        }
        let (renderer, texture) =
            (self.canvas.raw(), texture.map_or(null_mut(), |texture| texture.raw.as_ptr()));
        let clip =
            sys::SDL_Rect { x: clip.left, y: clip.top, w: clip.width() as c_int, h: clip.height() as c_int };
        // SAFETY: the renderer and any texture are alive. `Vertex` is laid out as `SDL_Vertex`, the counts are
        // the slices' own, and SDL checks each index and copies the data before it returns.
        unsafe {
            if texture.is_null() {
                SDL_SetRenderDrawBlendMode(renderer, blend_mode(blend));
            } else {
                SDL_SetTextureBlendMode(texture, blend_mode(blend));
            }
            sys::SDL_RenderSetClipRect(renderer, &clip);
            let (vertex_count, index_count) = (vertices.len() as c_int, indices.len() as c_int);
            sys::SDL_RenderGeometry(
                renderer,
                texture,
                vertices.as_ptr().cast(),
                vertex_count,
                indices.as_ptr(),
                index_count,
            );
            sys::SDL_RenderSetClipRect(renderer, null());
        }
    }
}
