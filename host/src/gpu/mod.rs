//! Draws frames with OpenGL 3.3 or WebGL 2. When its context is lost, drop it and make another.

mod mesh;
mod opengl;

use std::rc::{Rc, Weak};

use gamehost_engine::assets::Image;
use gamehost_engine::base::geometry::Pixels;
use gamehost_engine::draw::atlas::Page;
use gamehost_engine::draw::list::{Batch, List, Primitive, Texture};
use gamehost_engine::draw::{Blend, Frame, PassTarget, Rasterizer};
use rustc_hash::FxHashMap;

use self::mesh::Mesh;
use self::opengl::{GpuTexture, Renderer};
use crate::log::Log;
use crate::screen::Viewport;

pub use self::opengl::Functions;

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
    log: Rc<dyn Log>,
}

impl Gpu {
    pub fn new(functions: Functions, log: Rc<dyn Log>) -> Result<Self, String> {
        let (images, pages, layers, rasterizer, mesh) = Default::default();
        Ok(Self {
            renderer: Renderer::new(functions)?,
            images,
            pages,
            layers,
            rasterizer,
            mesh,
            frames: 0,
            log,
        })
    }

    /// Whether this is OpenGL running on the CPU, which our own rasteriser outruns.
    pub fn is_emulated(&self) -> bool {
        const EMULATORS: [&str; 5] = ["llvmpipe", "softpipe", "swrast", "SwiftShader", "GDI Generic"];
        let name = self.renderer.name();
        EMULATORS.iter().any(|emulator| name.contains(emulator))
    }

    /// Whether the driver has been reset. A browser says so with an event instead.
    pub fn is_lost(&self) -> bool {
        self.renderer.is_lost()
    }

    /// Draws the game and the overlay on a black window of `size` device pixels.
    pub fn draw(
        &mut self,
        size: (u32, u32),
        game: Option<(&Frame<'_>, Viewport)>,
        overlay: Option<&Frame<'_>>,
    ) {
        self.renderer.resize(size);
        self.renderer.clear(1.0);
        if let Some((frame, view)) = game {
            self.render(frame, (view.left as i32, view.top as i32));
        }
        if let Some(frame) = overlay {
            self.render(frame, (0, 0));
        }
        self.frames += 1;
        self.images.retain(|_, kept| kept.image.strong_count() > 0);
        self.pages.retain(|_, kept| self.frames - kept.last_used <= IDLE_FRAMES);
    }

    /// Draws `frame` with its top-left at `offset`.
    fn render(&mut self, frame: &Frame<'_>, offset: (i32, i32)) {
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
        let Some(texture) = kept.or_else(|| self.renderer.texture(size, frame.smooth)) else { return };
        self.renderer.set_target(Some(&texture));
        self.renderer.clear(0.0);
        self.draw_list(frame, list, (0, 0));
        self.renderer.set_target(None);
        self.layers.insert(layer, texture);
    }

    /// A shader has no form that the GPU can run.
    fn render_on_the_cpu(&mut self, frame: &Frame<'_>, offset: (i32, i32)) {
        let Some(texture) = self.renderer.texture((frame.width, frame.height), false) else { return };
        texture.upload(0, &self.rasterizer.pixels(frame, 0));
        let whole = Pixels::sized(0, 0, frame.width as i32, frame.height as i32);
        self.mesh.restart(offset, texture.size);
        self.mesh.upright(whole, [0, 0], u32::MAX);
        self.renderer.draw(&self.mesh, Some(&texture), Blend::Alpha, self.mesh.on_target(whole));
    }

    /// What has just been drawn. Slow: for checking the GPU against the rasteriser.
    pub fn read_back(&self) -> image::RgbImage {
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
                let upload = || image_texture(&self.renderer, image, frame.smooth, &*self.log);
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

fn image_texture(renderer: &Renderer, image: &Rc<Image>, smooth: bool, log: &dyn Log) -> ImageTexture {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let texture = renderer.texture((width, height), smooth);
    match &texture {
        Some(texture) => texture.upload(0, &image.pixels()[..width * height]),
        None => log.say(&format_args!(
            "warning: an image of {width} by {height} is too large for this GPU, and is not drawn"
        )),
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
