//! SDL's renderer, called directly. The `sdl2` crate's canvas has no custom blend modes, its textures cannot be
//! stored, and making one does not link with an SDL older than 2.28.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::ptr::{NonNull, null, null_mut};
use std::rc::Rc;

use gamehost_engine::base::geometry::Pixels;
use gamehost_engine::draw::Blend;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::TextureAccess;
use sdl2::sys::{self, SDL_BlendFactor as Factor, SDL_BlendOperation as Operation};
use sdl2::video::Window;

use super::mesh::{Mesh, Vertex};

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

/// For premultiplied colours. Alpha is blended as they are, except that multiplying leaves it alone.
fn blend_mode(blend: Blend) -> u32 {
    use Factor::*;
    let (source, target) = match blend {
        Blend::Alpha => (SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA),
        Blend::Add => (SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE),
        Blend::Multiply => (SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA),
    };
    let add = Operation::SDL_BLENDOPERATION_ADD;
    let (source_alpha, target_alpha) =
        if blend == Blend::Multiply { (SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE) } else { (source, target) };
    SDL_ComposeCustomBlendMode(source, target, add, source_alpha, target_alpha, add)
}

struct Handle {
    raw: NonNull<sys::SDL_Renderer>,
    /// Keeps the window open until the renderer has gone.
    _window: Window,
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: we own the renderer, and each of its textures held this handle, so they have gone.
        unsafe { sys::SDL_DestroyRenderer(self.raw.as_ptr()) }
    }
}

pub struct GpuTexture {
    raw: NonNull<sys::SDL_Texture>,
    pub size: (usize, usize),
    pub smooth: bool,
    /// Keeps the renderer, which would free `raw` with itself.
    _renderer: Rc<Handle>,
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
    handle: Rc<Handle>,
    pub window: Window,
}

impl Renderer {
    pub fn new(window: Window, vsync: bool) -> Result<Self, String> {
        // SDL stops batching when a driver is named in the environment.
        sdl2::hint::set("SDL_RENDER_BATCHING", "1");
        use sys::SDL_RendererFlags::*;
        let flags = SDL_RENDERER_ACCELERATED as u32
            | SDL_RENDERER_TARGETTEXTURE as u32
            | if vsync { SDL_RENDERER_PRESENTVSYNC as u32 } else { 0 };
        // SAFETY: the window is alive, and the handle keeps it so.
        let raw = NonNull::new(unsafe { sys::SDL_CreateRenderer(window.raw(), -1, flags) })
            .ok_or_else(sdl2::get_error)?;
        let renderer = Self { handle: Rc::new(Handle { raw, _window: window.clone() }), window };
        for blend in [Blend::Alpha, Blend::Add, Blend::Multiply] {
            // SAFETY: the renderer is alive.
            if unsafe { SDL_SetRenderDrawBlendMode(renderer.raw(), blend_mode(blend)) } != 0 {
                return Err("the renderer has no custom blend modes".to_owned());
            }
        }
        Ok(renderer)
    }

    fn raw(&self) -> *mut sys::SDL_Renderer {
        self.handle.raw.as_ptr()
    }

    pub fn output_size(&self) -> (u32, u32) {
        let (mut width, mut height) = (0, 0);
        // SAFETY: the renderer is alive, and both pointers are to our own integers.
        unsafe { sys::SDL_GetRendererOutputSize(self.raw(), &mut width, &mut height) };
        (width as u32, height as u32)
    }

    pub fn present(&mut self) {
        // SAFETY: the renderer is alive.
        unsafe { sys::SDL_RenderPresent(self.raw()) }
    }

    pub fn read_back(&self) -> Result<image::RgbImage, String> {
        let (width, height) = self.output_size();
        let mut picture = image::RgbImage::new(width, height);
        let (area, format) =
            (sys::SDL_Rect { x: 0, y: 0, w: width as c_int, h: height as c_int }, PixelFormatEnum::RGB24);
        // SAFETY: the renderer is alive, and the picture has three bytes for each pixel of the area.
        let status = unsafe {
            sys::SDL_RenderReadPixels(
                self.raw(),
                &area,
                format as u32,
                picture.as_mut_ptr().cast(),
                area.w * 3,
            )
        };
        if status == 0 { Ok(picture) } else { Err(sdl2::get_error()) }
    }

    /// What the OpenGL driver calls itself, if that is what draws.
    pub fn opengl_name(&self) -> Option<String> {
        const GL_RENDERER: u32 = 0x1F01;
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        let video = self.window.subsystem();
        video.gl_get_current_window_id().ok().filter(|id| *id == self.window.id())?;
        let address = video.gl_get_proc_address("glGetString");
        // SAFETY: this is `glGetString`'s type, and the window's context is current on this thread.
        // The result is null, or a string that lives as long as the context.
        unsafe {
            let name = std::mem::transmute::<*const (), Option<GetString>>(address)?(GL_RENDERER);
            (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
        }
    }

    pub fn set_vsync(&mut self, on: bool) {
        // SAFETY: the renderer is alive.
        unsafe { sys::SDL_RenderSetVSync(self.raw(), on.into()) };
    }

    /// To black.
    pub fn clear(&mut self, alpha: u8) {
        // SAFETY: the renderer is alive.
        unsafe {
            sys::SDL_SetRenderDrawColor(self.raw(), 0, 0, 0, alpha);
            sys::SDL_RenderClear(self.raw());
        }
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
            sys::SDL_CreateTexture(self.raw(), format, access as c_int, width, height)
        })?;
        // SAFETY: the texture was just made.
        unsafe {
            sys::SDL_SetTextureScaleMode(
                raw.as_ptr(),
                if smooth { SDL_ScaleModeLinear } else { SDL_ScaleModeNearest },
            )
        };
        Some(GpuTexture { raw, size, smooth, _renderer: self.handle.clone() })
    }

    /// Draws into `target` from now on, or into the window. False if it cannot.
    pub fn set_target(&mut self, target: Option<&GpuTexture>) -> bool {
        // SAFETY: both are alive, and SDL goes back to the window if its target is destroyed.
        unsafe {
            sys::SDL_SetRenderTarget(self.raw(), target.map_or(null_mut(), |target| target.raw.as_ptr())) == 0
        }
    }

    /// Failures are ignored: a lost device costs a frame, and is then reset.
    pub fn draw(&mut self, mesh: &Mesh, texture: Option<&GpuTexture>, blend: Blend, clip: Pixels) {
        let (vertices, indices) = (mesh.vertices(), mesh.indices());
        if indices.is_empty() {
            return;
        }
        let (renderer, texture) = (self.raw(), texture.map_or(null_mut(), |texture| texture.raw.as_ptr()));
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
