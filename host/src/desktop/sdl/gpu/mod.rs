//! Draws frames with SDL's accelerated renderer: Direct3D, Metal or OpenGL.

mod mesh;
mod renderer;

use std::rc::{Rc, Weak};

use gamehost_engine::assets::Image;
use gamehost_engine::base::geometry::Pixels;
use gamehost_engine::draw::atlas::Page;
use gamehost_engine::draw::list::{Batch, List, Primitive, Texture};
use gamehost_engine::draw::{Blend, Frame, PassTarget, Rasterizer};
use rustc_hash::FxHashMap;
use sdl2::video::Window;

use self::mesh::Mesh;
use self::renderer::{GpuTexture, Renderer};
use crate::desktop::terminal::say;

/// An atlas page that this many frames have not used is dropped.
const IDLE_FRAMES: u64 = 8;

struct ImageTexture {
    /// `None` if the GPU refused it, which is said once.
    texture: Option<GpuTexture>,
    image: Weak<Image>,
}

struct PageTexture {
    texture: GpuTexture,
    revision: usize,
    /// Rows above this are uploaded, and final.
    settled_rows: usize,
    last_used: u64,
}

pub struct Gpu {
    renderer: Renderer,
    /// By id, and whether they are filtered.
    images: FxHashMap<(u64, bool), ImageTexture>,
    pages: FxHashMap<u64, PageTexture>,
    layers: FxHashMap<usize, GpuTexture>,
    rasterizer: Rasterizer,
    mesh: Mesh,
    frames: u64,
}

impl Gpu {
    /// Fails, and closes the window, if there is no accelerated renderer that can blend as we need.
    pub fn new(window: Window, vsync: bool) -> Result<Self, String> {
        Ok(Self {
            renderer: Renderer::new(window, vsync)?,
            images: FxHashMap::default(),
            pages: FxHashMap::default(),
            layers: FxHashMap::default(),
            rasterizer: Rasterizer::default(),
            mesh: Mesh::default(),
            frames: 0,
        })
    }

    pub fn window(&self) -> &Window {
        &self.renderer.window
    }

    pub fn window_mut(&mut self) -> &mut Window {
        &mut self.renderer.window
    }

    /// The window's size in device pixels.
    pub fn output_size(&self) -> (u32, u32) {
        self.renderer.output_size()
    }

    /// Whether this is OpenGL running on the CPU, which our own rasteriser outruns.
    pub fn is_emulated(&self) -> bool {
        const EMULATORS: [&str; 5] = ["llvmpipe", "softpipe", "swrast", "SwiftShader", "GDI Generic"];
        self.renderer
            .opengl_name()
            .is_some_and(|name| EMULATORS.iter().any(|emulator| name.contains(emulator)))
    }

    pub fn set_vsync(&mut self, on: bool) {
        self.renderer.set_vsync(on);
    }

    /// Makes the whole window black.
    pub fn clear(&mut self) {
        self.renderer.clear(255);
    }

    /// Draws `frame` with its top-left at `offset`.
    pub fn render(&mut self, frame: &Frame<'_>, offset: (i32, i32)) {
        if !frame.shadings.is_empty() {
            return self.render_on_the_cpu(frame, offset);
        }
        for pass in &frame.passes {
            match pass.target {
                PassTarget::Screen => self.draw_list(frame, pass.list, offset),
                PassTarget::Layer(layer) => self.draw_layer(frame, pass.list, layer),
            }
        }
    }

    fn draw_layer(&mut self, frame: &Frame<'_>, list: &List, layer: usize) {
        let size = (frame.width, frame.height);
        let kept = self.layers.remove(&layer).filter(|kept| (kept.size, kept.smooth) == (size, frame.smooth));
        let Some(texture) = kept.or_else(|| self.renderer.target_texture(size, frame.smooth)) else { return };
        if self.renderer.set_target(Some(&texture)) {
            self.renderer.clear(0);
            self.draw_list(frame, list, (0, 0));
            self.renderer.set_target(None);
        }
        self.layers.insert(layer, texture);
    }

    /// SDL's renderer has no shaders.
    fn render_on_the_cpu(&mut self, frame: &Frame<'_>, offset: (i32, i32)) {
        let Some(texture) = self.renderer.texture((frame.width, frame.height), false) else { return };
        texture.upload(0, &self.rasterizer.pixels(frame, 0));
        let whole = Pixels::sized(0, 0, frame.width as i32, frame.height as i32);
        self.mesh.restart(offset, texture.size);
        self.mesh.upright(whole, [0, 0], u32::MAX);
        self.renderer.draw(&self.mesh, Some(&texture), Blend::Alpha, self.mesh.on_target(whole));
    }

    pub fn present(&mut self) {
        self.renderer.present();
        self.frames += 1;
        self.images.retain(|_, kept| kept.image.strong_count() > 0);
        self.pages.retain(|_, kept| self.frames - kept.last_used <= IDLE_FRAMES);
    }

    /// Call when the device was reset. Textures are uploaded again as they are needed.
    pub fn forget_textures(&mut self) {
        self.images.clear();
        self.pages.clear();
        self.layers.clear();
    }

    /// What has been drawn since the last `present`. Slow: for checking the GPU against the rasteriser.
    pub fn read_back(&self) -> Result<image::RgbImage, String> {
        self.renderer.read_back()
    }

    fn draw_list(&mut self, frame: &Frame<'_>, list: &List, offset: (i32, i32)) {
        if let Some(color) = list.background {
            let whole = Pixels::sized(0, 0, frame.width as i32, frame.height as i32);
            self.mesh.restart(offset, (1, 1));
            self.mesh.upright(whole, [0, 0], color);
            self.renderer.draw(&self.mesh, None, Blend::Alpha, self.mesh.on_target(whole));
        }
        for batch in &list.batches {
            self.draw_batch(frame, list, batch, offset);
        }
    }

    fn draw_batch(&mut self, frame: &Frame<'_>, list: &List, batch: &Batch, offset: (i32, i32)) {
        let texture = match &batch.texture {
            Texture::Plain => None,
            Texture::Masks(page) => {
                page_texture(&mut self.pages, &self.renderer, &frame.pages[*page], self.frames)
            }
            Texture::Image(image) => {
                let upload = || image_texture(&self.renderer, image, frame.smooth);
                self.images.entry((image.id(), frame.smooth)).or_insert_with(upload).texture.as_ref()
            }
            Texture::Layer(layer) => self.layers.get(layer),
        };
        if texture.is_none() && !matches!(batch.texture, Texture::Plain) {
            return;
        }
        // In pieces, so that the vertices of a huge batch are never all in our memory at once.
        const PIECE: usize = 4096;
        for start in batch.range.clone().step_by(PIECE) {
            let (mesh, range) = (&mut self.mesh, start..batch.range.end.min(start + PIECE));
            mesh.restart(offset, texture.map_or((1, 1), |texture| texture.size));
            match batch.primitive {
                Primitive::Quads => list.quads[range]
                    .iter()
                    .for_each(|quad| mesh.upright(quad.area(), quad.texel, quad.color)),
                Primitive::Patches => list.patches[range]
                    .iter()
                    .for_each(|patch| mesh.patch(patch, frame.smooth, batch.style.clip)),
                Primitive::Triangles => {
                    list.triangles[range].iter().for_each(|triangle| mesh.triangle(triangle))
                }
            }
            self.renderer.draw(mesh, texture, batch.style.blend, mesh.on_target(batch.style.clip));
        }
    }
}

fn image_texture(renderer: &Renderer, image: &Rc<Image>, smooth: bool) -> ImageTexture {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let texture = renderer.texture((width, height), smooth);
    match &texture {
        Some(texture) => texture.upload(0, &image.pixels()[..width * height]),
        None => {
            say(format_args!("warning: an image of {width} by {height} is not drawn: {}", sdl2::get_error()))
        }
    }
    ImageTexture { texture, image: Rc::downgrade(image) }
}

/// The texture of `page`, with any new masks uploaded.
fn page_texture<'a>(
    pages: &'a mut FxHashMap<u64, PageTexture>,
    renderer: &Renderer,
    page: &Page,
    now: u64,
) -> Option<&'a GpuTexture> {
    use std::collections::hash_map::Entry;
    let kept = match pages.entry(page.id) {
        Entry::Occupied(kept) => kept.into_mut(),
        Entry::Vacant(gap) => {
            let texture = renderer.texture((Page::SIDE, Page::SIDE), false)?;
            gap.insert(PageTexture { texture, revision: 0, settled_rows: 0, last_used: now })
        }
    };
    if kept.revision != page.revision {
        let fresh = &page.coverage[kept.settled_rows * Page::SIDE..];
        let white: Vec<u32> = fresh.iter().map(|&coverage| u32::from(coverage) * 0x0101_0101).collect();
        kept.texture.upload(kept.settled_rows, &white);
        (kept.revision, kept.settled_rows) = (page.revision, page.shelf_top);
    }
    kept.last_used = now;
    Some(&kept.texture)
}
