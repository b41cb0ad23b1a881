//! What the GPU keeps of images, glyphs and layers from frame to frame.

use std::collections::hash_map::Entry;
use std::rc::{Rc, Weak};

use gamehost_engine::assets::Image;
use gamehost_engine::draw::Frame;
use gamehost_engine::draw::atlas::Page;
use gamehost_engine::draw::list::Texture;
use rustc_hash::FxHashMap;

use super::opengl::{GpuTexture, Renderer};

/// An atlas page that this many frames have not used is dropped.
const IDLE_FRAMES: u64 = 8;

struct ImageTexture {
    /// `None` if the GPU has been lost.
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

#[derive(Default)]
pub struct Textures {
    images: FxHashMap<u64, ImageTexture>,
    pages: FxHashMap<u64, PageTexture>,
    /// Each with the frame that last drew it.
    layers: FxHashMap<usize, (GpuTexture, u64)>,
    frames: u64,
}

impl Textures {
    pub fn end_frame(&mut self) {
        self.images.retain(|_, kept| kept.image.strong_count() > 0);
        self.pages.retain(|_, kept| self.frames - kept.last_used < IDLE_FRAMES);
        self.layers.retain(|_, (_, last_used)| *last_used == self.frames);
        self.frames += 1;
    }

    /// To draw into. Nothing if it is empty.
    pub fn layer(&mut self, renderer: &Renderer, layer: usize, size: (usize, usize)) -> Option<&GpuTexture> {
        let kept = self.layers.remove(&layer).map(|(kept, _)| kept).filter(|kept| kept.size == size);
        let texture = kept.or_else(|| renderer.texture(size))?;
        Some(&self.layers.entry(layer).or_insert((texture, self.frames)).0)
    }

    /// Uploads what the GPU does not yet have of `texture`.
    pub fn prepare(&mut self, renderer: &Renderer, frame: &Frame<'_>, texture: &Texture) {
        match texture {
            Texture::Plain | Texture::Layer(_) => {}
            Texture::Masks(page) => self.prepare_page(renderer, &frame.pages[*page]),
            Texture::Image(image) => {
                self.images.entry(image.id()).or_insert_with(|| uploaded(renderer, image));
            }
        }
    }

    /// After `prepare`.
    pub fn get(&self, frame: &Frame<'_>, texture: &Texture) -> Option<&GpuTexture> {
        match texture {
            Texture::Plain => None,
            Texture::Masks(page) => Some(&self.pages.get(&frame.pages[*page].id)?.texture),
            Texture::Image(image) => self.images.get(&image.id())?.texture.as_ref(),
            Texture::Layer(layer) => Some(&self.layers.get(layer)?.0),
        }
    }

    fn prepare_page(&mut self, renderer: &Renderer, page: &Page) {
        let kept = match self.pages.entry(page.id) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(gap) => {
                let Some(texture) = renderer.texture((Page::SIDE, Page::SIDE)) else { return };
                gap.insert(PageTexture { texture, revision: 0, settled_rows: 0, last_used: 0 })
            }
        };
        if kept.revision != page.revision {
            let fresh = &page.coverage[kept.settled_rows * Page::SIDE..];
            let white: Vec<u32> = fresh.iter().map(|&coverage| u32::from(coverage) * 0x0101_0101).collect();
            kept.texture.upload(kept.settled_rows, &white);
            (kept.revision, kept.settled_rows) = (page.revision, page.shelf_top);
        }
        kept.last_used = self.frames;
    }
}

fn uploaded(renderer: &Renderer, image: &Rc<Image>) -> ImageTexture {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let texture = renderer.texture((width, height));
    if let Some(texture) = &texture {
        texture.upload(0, &image.pixels()[..width * height]);
    }
    ImageTexture { texture, image: Rc::downgrade(image) }
}
