//! A bounded cache of anti-aliased masks: glyphs and small circles, drawn once and stamped many times.

use rustc_hash::FxHashMap;

use crate::base::geometry::Pixels;
use crate::base::id::unique_id;
use crate::base::limits::MASK_PAGES;

/// Up to here the atlas is never emptied.
const COMFORTABLE_PAGES: usize = 2;
/// Masks count as at least this many pixels, so that tiny ones cannot fill memory with their keys.
const LEAST_COST: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// Radii in sixteenths of a pixel, and the centre's place within its pixel.
    Disc { outer: u16, inner: u16, phase: [u8; 2] },
    /// One tile of a glyph, under the bits of a matrix, and widened by eighths of a pixel.
    Glyph { glyph: u64, matrix: [u32; 4], phase: [u8; 2], widened: u16, is_sharp: bool, tile: [i32; 2] },
    /// One tile of a polygon, by the hash of its points.
    Polygon { points: u64, tile: [i32; 2] },
}

/// Where a mask is in the atlas.
#[derive(Clone, Copy, Default)]
pub struct Mask {
    pub page: usize,
    pub texel: [u16; 2],
}

/// Coverage, a byte a pixel, filled shelf by shelf and never overwritten.
pub struct Page {
    pub id: u64,
    /// As many rows as are in use.
    pub coverage: Vec<u8>,
    /// Grows with each mask.
    pub revision: usize,
    /// Rows above this will not change again.
    pub shelf_top: usize,
    shelf_width: usize,
}

impl Page {
    pub const SIDE: usize = 1024;

    pub fn rows(&self) -> usize {
        self.coverage.len() / Self::SIDE
    }

    fn reserve(&mut self, width: usize, height: usize) -> Option<[usize; 2]> {
        let fits_shelf = self.shelf_width + width <= Self::SIDE;
        let [x, y] = if fits_shelf { [self.shelf_width, self.shelf_top] } else { [0, self.rows()] };
        if y + height > Self::SIDE {
            return None;
        }
        (self.shelf_width, self.shelf_top) = (x + width, y);
        self.coverage.resize(self.rows().max(y + height) * Self::SIDE, 0);
        self.revision += 1;
        Some([x, y])
    }
}

#[derive(Default)]
pub struct Atlas {
    pub pages: Vec<Page>,
    masks: FxHashMap<Key, Mask>,
    /// The load after the first frame since it was emptied, which is what one frame needs.
    needed: Option<usize>,
}

impl Atlas {
    /// In pages.
    fn load(&self) -> usize {
        self.pages.len().max(self.masks.len() * LEAST_COST / (Page::SIDE * Page::SIDE))
    }

    /// Between frames, forgets everything if most of it is likely stale.
    pub fn tidy(&mut self) {
        let load = self.load();
        let needed = *self.needed.get_or_insert(load);
        if load > (needed * 2).clamp(COMFORTABLE_PAGES, MASK_PAGES / 2) {
            *self = Self::default();
        }
    }

    /// The mask for `key`, the size of `area`. If it is new, `paint` gives its rows. `None` if the atlas is full.
    pub fn mask(&mut self, key: Key, area: Pixels, paint: impl FnOnce() -> Vec<u8>) -> Option<Mask> {
        if let Some(mask) = self.masks.get(&key) {
            return Some(*mask);
        }
        if self.load() > MASK_PAGES {
            return None;
        }
        let (width, height) = (area.width(), area.height());
        let [x, y] = self.pages.last_mut().and_then(|page| page.reserve(width, height)).or_else(|| {
            let page =
                Page { id: unique_id(), coverage: Vec::new(), revision: 0, shelf_top: 0, shelf_width: 0 };
            self.pages.push_mut(page).reserve(width, height)
        })?;
        let page = self.pages.len() - 1;
        let rows = self.pages[page].coverage.chunks_exact_mut(Page::SIDE).skip(y);
        for (row, painted) in rows.zip(paint().chunks_exact(width)) {
            row[x..x + width].copy_from_slice(painted);
        }
        let mask = Mask { page, texel: [x as u16, y as u16] };
        self.masks.insert(key, mask);
        Some(mask)
    }
}
