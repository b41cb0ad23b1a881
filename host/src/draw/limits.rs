//! The limits on drawing. `docs/limits.md` states each one.

/// Calls that draw, in one frame, whether or not they are in view.
pub const DRAW_CALLS: usize = 2_000_000;
/// Rectangles, glyphs, sprites and triangles in view, in one frame.
pub const PRIMITIVES: usize = 4_000_000;
/// How many times over one frame may paint the view, which counts as at least 640 by 480.
pub const OVERDRAW: u64 = 2000;
pub const PUSH_DEPTH: usize = 1024;
pub const POLYGON_POINTS: usize = 4096;
pub const TEXT_BYTES: usize = 100_000;
pub const TEXT_SIZE: f32 = 4096.0;
/// Pages of a million pixels for the glyphs and small circles of one frame.
pub const MASK_PAGES: usize = 64;
/// An image's width or height.
pub const IMAGE_SIDE: u32 = 8192;
/// The view's width or height, in device pixels.
pub const DEVICE_SIDE: i32 = 16384;
