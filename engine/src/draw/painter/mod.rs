//! The state of drawing, and the way from a script's coordinates into the draw list.

mod calls;
mod layers;
mod repeated_sprite;
mod scopes;

pub use self::layers::LayerOptions;
use self::layers::Layers;
use self::scopes::Scopes;
use super::atlas::{Atlas, Key, Mask};
use super::frame::{self, Frame};
use super::list::{Blend, List, Primitive, Quad, Style, Texture};
use super::palette::Palette;
use super::shader::Shading;
use super::sheet::Sheet;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Lens, Pixels, Point, extent, floor, point};
use crate::base::limits::{
    DEVICE_SIDE, DRAW_CALLS, LARGEST_SCREEN, MASK_PAGES, OVERDRAW, PRIMITIVES, SHADINGS, exceeded,
};
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::pixel::premultiplied;
use crate::base::problem::{Problem, Result};

/// Keeps a number that should be whole, or a half, from falling either way.
const NUDGE: f64 = 1.0 / 4096.0;
/// Added before a floor, to give the nearest pixel.
const ROUND_UP: f64 = 0.5 + NUDGE;

/// What a frame is drawn into.
#[derive(Clone, Debug)]
pub struct View {
    /// In logical pixels.
    pub size: Vec2,
    /// Device pixels to a logical pixel.
    pub scale: f32,
    pub pixel_art: bool,
    /// Draws at scale 1, and enlarges that in `finish`.
    pub low_res: bool,
    /// `None` draws over what the target holds.
    pub background: Option<Color>,
    pub lens: Option<Lens>,
    /// From, to. Matched on red, green and blue; the first match wins, and is not matched again.
    pub palette: Vec<(Color, Color)>,
}

impl Default for View {
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}

impl View {
    /// A view at scale 1 with no background, lens or palette.
    pub fn new(size: Vec2) -> Self {
        Self {
            size,
            scale: 1.0,
            pixel_art: false,
            low_res: false,
            background: None,
            lens: None,
            palette: Vec::new(),
        }
    }
}

/// What `push` saves.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// From drawing coordinates to device pixels.
    pub transform: Affine,
    pub style: Style,
    /// While a camera draws in a box of its own, the clip to go back to.
    pub outer_clip: Option<Pixels>,
}

impl State {
    /// For drawing on the whole of a target.
    pub fn covering(size: Vec2, scale: f32, smooth: bool) -> Self {
        let side = |logical: f32| ((logical * scale).round() as i32).clamp(1, DEVICE_SIDE);
        let style =
            Style { clip: Pixels::sized(0, 0, side(size.x), side(size.y)), smooth, ..Style::default() };
        Self { transform: Affine::scaling(scale.into(), scale.into()), style, outer_clip: None }
    }
}

impl Default for State {
    fn default() -> Self {
        Self { transform: Affine::scaling(1.0, 1.0), style: Style::default(), outer_clip: None }
    }
}

/// What the frame has used of its limits.
#[derive(Default)]
pub(super) struct Spent {
    pub calls: usize,
    pub primitives: usize,
    pub pixels: u64,
}

impl Spent {
    #[inline(always)]
    pub fn add_primitive(&mut self, pixels: u64) {
        self.primitives += 1;
        self.pixels += pixels;
    }
}

/// Records frames. Making one allocates nothing.
#[derive(Default)]
pub struct Painter {
    pub(super) view: View,
    /// The logical coordinates of what is being drawn on, with no lens and no clip.
    pub(super) screen: State,
    pub(super) state: State,
    scopes: Scopes,
    pub(super) list: List,
    pub(super) layers: Layers,
    shadings: Vec<Shading>,
    pub(super) spent: Spent,
    /// The number of the running call, in a frame whose calls are numbered.
    call: u32,
    most_screens: u64,
    most_pixels: u64,
    pub(super) atlas: Atlas,
    pub(super) palette: Palette,
    /// Space for an outline and its offsets, kept between calls.
    pub(super) loops: [Vec<Point>; 4],
    /// The image last asked for in this frame, and its path.
    pub(super) last_image: Option<Sheet>,
    pub(super) last_path: String,
}

fn opaque(color: Color) -> u32 {
    premultiplied(Color { a: 255, ..color })
}

impl Painter {
    /// Starts a frame of `size * scale` device pixels, rounded.
    pub fn begin(&mut self, mut view: View) {
        self.screen =
            State::covering(view.size, if view.low_res { 1.0 } else { view.scale }, !view.pixel_art);
        self.begin_call(0);
        self.layers.restart(view.size);
        self.shadings.clear();
        self.palette.set(std::mem::take(&mut view.palette));
        self.list.restart(view.background.map(|color| opaque(self.palette.color(color))));
        self.reset_state();
        self.spent = Spent::default();
        self.most_screens =
            OVERDRAW * LARGEST_SCREEN / ((view.size.x * view.size.y) as u64).max(LARGEST_SCREEN);
        self.most_pixels = self.screen.style.clip.area().max(640 * 480) * self.most_screens;
        self.atlas.tidy();
        self.last_image = None;
        self.view = view;
        self.camera();
    }

    /// Makes what was drawn the image "@frame", and starts again on a cleared screen with no lens or palette.
    pub fn begin_post(&mut self) {
        self.keep_as_scene();
        self.list.restart(self.view.background.map(opaque));
        self.palette.set(Vec::new());
        self.reset_state();
    }

    /// Goes back to the state that the frame began with, as each scene's `draw` needs.
    pub fn begin_handler(&mut self) {
        self.reset_state();
        self.camera();
    }

    /// After the last handler of a frame.
    pub fn finish(&mut self) {
        if self.view.low_res && self.view.scale != 1.0 {
            self.enlarge();
        }
    }

    pub(super) fn reset_state(&mut self) {
        self.state = self.screen;
        self.scopes.clear();
    }

    pub fn frame(&self) -> Frame<'_> {
        let (width, height) = (self.screen.style.clip.width(), self.screen.style.clip.height());
        let screen = frame::Pass::on_screen(&self.list, width, height, self.density());
        let passes = frame::passes(&self.layers.finished, &self.shadings, screen);
        Frame { width, height, passes, shadings: &self.shadings, pages: &self.atlas.pages }
    }

    /// Device pixels to a logical pixel of what is being drawn on.
    #[inline(always)]
    pub(super) fn density(&self) -> f64 {
        self.screen.transform.x.x
    }

    /// Blends `color` over the whole view, whatever the state and the palette.
    pub fn cover(&mut self, color: Color) {
        self.flood(self.screen.style.clip, premultiplied(color));
    }

    /// Fills the view, or the clip if there is one, whatever the transform and the blend mode.
    pub fn clear(&mut self, color: Color) -> Result<()> {
        let pixel = self.ink(color);
        if pixel >> 24 == 255 && self.state.style.clip == self.screen.style.clip && !self.scopes.has_depths()
        {
            self.list.restart(Some(pixel));
        } else {
            self.flood(self.state.style.clip, pixel);
        }
        self.end_call()
    }

    fn flood(&mut self, clip: Pixels, pixel: u32) {
        let state = std::mem::replace(&mut self.state, self.screen);
        self.quad(clip, &Texture::Plain, [0, 0], pixel);
        self.state = state;
    }

    pub fn translate(&mut self, by: Vec2) {
        self.state.transform = self.state.transform.translated(by.into());
    }

    pub fn rotate(&mut self, angle: f64) {
        self.state.transform = self.state.transform.rotated(angle);
    }

    pub fn scale(&mut self, by: Vec2) {
        self.state.transform = self.state.transform.scaled(by.into());
    }

    /// Goes back to the screen's own coordinates: no lens, and no transform.
    pub fn screen(&mut self) {
        self.scopes.note_screen(self.state);
        self.leave_camera();
    }

    fn leave_camera(&mut self) {
        self.state.transform = self.screen.transform;
        self.state.style.clip = self.state.outer_clip.take().unwrap_or(self.state.style.clip);
    }

    /// Goes back to the frame's lens, with no other transform.
    pub fn camera(&mut self) {
        self.look_through(self.view.lens, None);
    }

    /// As `camera`, with any lens. With an `area` of the screen, it is centred there and draws nowhere else.
    pub fn look_through(&mut self, lens: Option<Lens>, area: Option<Rect>) {
        self.leave_camera();
        let mut middle = Point::from(self.view.size) * 0.5;
        if let Some(Rect { x, y, w, h }) = area {
            self.state.outer_clip = Some(self.state.style.clip);
            self.clip(vec2(x as f32, y as f32), vec2(w as f32, h as f32));
            middle = point(x + w / 2.0, y + h / 2.0);
        }
        let Some(Lens { center, zoom, companion }) = lens else { return };
        let (scale, center) = (f64::from(zoom) * self.density(), Point::from(center));
        // On whole pixels, so that things which stand still in the world move together on the screen. What the camera
        // keeps pace with is snapped as it will be drawn, or the two roundings would make it tremble.
        let pacer = point(companion[0].map_or(center.x, f64::from), companion[1].map_or(center.y, f64::from));
        let pixel = if self.view.pixel_art { self.density() } else { 1.0 };
        let lead = |ahead: f64| floor(floor(ahead * scale / pixel + 0.5) * pixel + 0.5);
        let corner = self.snapped(pacer * scale) - point(lead(pacer.x - center.x), lead(pacer.y - center.y));
        let origin = self.snapped(middle * self.density()) - corner;
        self.state.transform = Affine { origin, ..Affine::scaling(scale, scale) };
    }

    /// Whether later images are filtered.
    pub fn set_smooth(&mut self, smooth: bool) {
        self.state.style.smooth = smooth;
    }

    pub fn set_blend(&mut self, blend: Blend) {
        self.state.style.blend = blend;
    }

    /// Later drawing goes through this, until the next `pop`.
    pub fn set_shading(&mut self, shading: Option<Shading>) -> Result<()> {
        self.state.style.shading = shading.map(|shading| self.add_shading(shading)).transpose()?;
        Ok(())
    }

    pub(super) fn add_shading(&mut self, shading: Shading) -> Result<u16> {
        if self.shadings.len() >= SHADINGS {
            return Err(exceeded("the number of changes of shader in one frame", SHADINGS)
                .hint("draw the things that share a shader one after another"));
        }
        self.shadings.push(shading);
        Ok(self.shadings.len() as u16 - 1)
    }

    /// Narrows the clip to a box, or if that is rotated to the upright box round it.
    pub fn clip(&mut self, at: Vec2, size: Vec2) {
        let (low, high) = extent(&self.state.transform.corners(at.into(), Point::from(at) + size.into()));
        self.state.style.clip =
            Pixels::between(self.snapped(low), self.snapped(high)).within(self.state.style.clip);
    }

    /// The box, in drawing coordinates, outside which nothing can be seen. It has no size if nothing can.
    pub fn visible_area(&self) -> Rect {
        let State { transform, style: Style { clip, .. }, .. } = self.state;
        let Some(inverse) = transform.inverse().filter(|_| !clip.is_empty()) else { return Rect::default() };
        // Snapping can pull in what lies just outside.
        let slack = if self.view.pixel_art { self.density() } else { 0.5 };
        let (low, high) =
            extent(&inverse.corners(clip.top_left(), clip.bottom_right() + point(slack, slack)));
        Rect { x: low.x, y: low.y, w: high.x - low.x, h: high.y - low.y }
    }

    /// The nearest corner of a device pixel. In pixel art, the corner of the logical pixel that `at` is in.
    #[inline(always)]
    pub(super) fn snapped(&self, at: Point) -> Point {
        let scale = self.density();
        let snap = |device: f64| {
            let device = if self.view.pixel_art { floor(device / scale + NUDGE) * scale } else { device };
            floor(device + ROUND_UP)
        };
        point(snap(at.x), snap(at.y))
    }

    /// Where `at` lands on the device: exactly, unless pixel art floors it.
    #[inline(always)]
    pub(super) fn placed(&self, at: Point) -> Point {
        let device = self.state.transform.apply(at);
        if self.view.pixel_art && self.state.transform.keeps_axes() { self.snapped(device) } else { device }
    }

    /// The pixel that a shape or text of this colour is drawn with.
    #[inline(always)]
    pub(super) fn ink(&self, color: Color) -> u32 {
        premultiplied(self.palette.color(color))
    }

    /// Records what is in view of `area`, whose top-left shows `texel`.
    #[inline(always)]
    pub(super) fn quad(&mut self, area: Pixels, texture: &Texture, texel: [u16; 2], color: u32) {
        let seen = area.within(self.state.style.clip);
        if seen.is_empty() || color == 0 {
            return;
        }
        self.record(Primitive::Quads, texture, seen.area());
        let skip = |texel: u16, from: i32, to: i32| texel.wrapping_add(to.wrapping_sub(from) as u16);
        self.list.quads.push(Quad {
            left: seen.left as u16,
            top: seen.top as u16,
            width: (seen.right - seen.left) as u16,
            height: (seen.bottom - seen.top) as u16,
            texel: [skip(texel[0], area.left, seen.left), skip(texel[1], area.top, seen.top)],
            color,
        });
    }

    /// Call before adding a primitive that paints about `pixels` to the list.
    #[inline(always)]
    pub(super) fn record(&mut self, primitive: Primitive, texture: &Texture, pixels: u64) {
        self.spent.add_primitive(pixels);
        self.list.extend_batch(primitive, texture, &self.state.style);
    }

    /// Stamps a mask that covers `area`, measured from the device pixel `origin`. A large one is cut into
    /// tiles, and only those in view are painted.
    pub(super) fn stamp(
        &mut self,
        origin: Point,
        area: Pixels,
        color: u32,
        key: impl Fn([i32; 2]) -> Key,
        paint: impl Fn(Pixels) -> Vec<u8>,
    ) -> Result<()> {
        const TILE: i32 = 256;
        let clip = self.state.style.clip;
        let seen = area.within(Pixels::between(clip.top_left() - origin, clip.bottom_right() - origin));
        if seen.is_empty() || clip.is_empty() {
            return Ok(());
        }
        let first =
            |seen: i32, edge: i32| seen - (i64::from(seen) - i64::from(edge)).rem_euclid(TILE.into()) as i32;
        for top in (first(seen.top, area.top)..seen.bottom).step_by(TILE as usize) {
            for left in (first(seen.left, area.left)..seen.right).step_by(TILE as usize) {
                let tile = Pixels::sized(left, top, TILE, TILE).within(area);
                let Mask { page, texel } =
                    self.atlas.mask(key([left, top]), tile, || paint(tile)).ok_or_else(|| {
                        let limit = format_args!("{MASK_PAGES} million pixels");
                        exceeded("the lettering in one frame", limit)
                            .hint("use fewer sizes and angles of text at once")
                    })?;
                let place = Pixels::between(origin + tile.top_left(), origin + tile.bottom_right());
                self.quad(place, &Texture::Masks(page), texel, color);
            }
        }
        self.check_limits()
    }

    /// Counts a call that draws.
    #[inline(always)]
    pub(super) fn end_call(&mut self) -> Result<()> {
        self.spent.calls += 1;
        self.check_limits()
    }

    #[inline(always)]
    pub(super) fn check_limits(&mut self) -> Result<()> {
        let Spent { calls, primitives, pixels } = self.spent;
        if calls > DRAW_CALLS || primitives > PRIMITIVES || pixels > self.most_pixels {
            return Err(self.refuse_frame());
        }
        Ok(())
    }

    /// Drops the frame, so that neither showing it nor a script that catches the error costs more.
    #[cold]
    fn refuse_frame(&mut self) -> Problem {
        self.list.restart(self.list.background);
        if self.spent.calls > DRAW_CALLS {
            exceeded("the number of draw calls in one frame", DRAW_CALLS)
        } else if self.spent.primitives > PRIMITIVES {
            exceeded("the number of triangles, glyphs and sprites in one frame", PRIMITIVES)
        } else {
            exceeded("the area painted in one frame", format_args!("{} screens", self.most_screens))
        }
        .hint("look for a loop in `draw` that runs more often than you meant")
    }
}
