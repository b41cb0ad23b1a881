//! Images that are scaled, flipped or rotated.

use rustc_hash::FxHashMap;

use super::Target;
use super::convex::spans;
use super::sampler::Sampler;
use crate::base::geometry::{Pixels, Point, point};
use crate::draw::list::{Patch, Style};
use crate::draw::shader::Texels;

/// Upright patches up to this many pixels are stretched once and kept, up to a total.
const LARGEST_KEPT: u64 = 256 * 256;
const MOST_KEPT: usize = 4 << 20;

#[derive(PartialEq, Eq, Hash)]
struct Stretch {
    image: u64,
    source: Pixels,
    /// Where the source's top and left edges point.
    edges: [i32; 4],
    smooth: bool,
}

#[derive(Default)]
pub struct Patches {
    /// Where each stretched copy starts in `kept`.
    starts: FxHashMap<Stretch, usize>,
    kept: Vec<u32>,
    row: Vec<u32>,
}

/// Whether `patch` is stretched once, and then copied.
fn is_kept(patch: &Patch) -> bool {
    let [origin, across, opposite, down] = patch.corners;
    let (across, down) = (across - origin, down - origin);
    let is_upright = (across.y == 0.0 && down.x == 0.0) || (across.x == 0.0 && down.y == 0.0);
    let is_whole = |at: Point| point((at.x as i32).into(), (at.y as i32).into()) == at;
    is_upright
        && is_whole(origin)
        && is_whole(opposite)
        && Pixels::between(origin, opposite).area() <= LARGEST_KEPT
}

impl Patches {
    pub fn draw(&mut self, target: &mut Target<'_>, patch: &Patch, texels: Texels<'_>, style: Style) {
        let Style { smooth, clip, .. } = style;
        let Some(image) = texels.id.filter(|_| is_kept(patch)) else {
            let Some(sampler) = Sampler::new(patch, Point::default(), texels, smooth) else { return };
            let mut filled = None;
            return spans(patch.corners, clip, |span| {
                self.row.resize(self.row.len().max(span.width() + 8), 0);
                // Enlarged pixel art repeats each row several times.
                let wanted = sampler.texel_row(span.top_left()).map(|row| (row, span.left, span.right));
                if wanted.is_none() || std::mem::replace(&mut filled, wanted) != wanted {
                    sampler.fill(span.top_left(), &mut self.row[..span.width()]);
                }
                target.paint_image(span, &self.row, 0, patch.color, style);
            });
        };
        let [origin, across, opposite, down] = patch.corners;
        let (across, down) = (across - origin, down - origin);
        let area = Pixels::between(origin, opposite);
        let seen = area.within(clip);
        if seen.is_empty() {
            return;
        }
        if self.kept.len() + self.starts.len() * 16 > MOST_KEPT {
            self.kept.clear();
            self.starts.clear();
        }
        let edges = [across.x, across.y, down.x, down.y].map(|part| part as i32);
        let start =
            *self.starts.entry(Stretch { image, source: patch.source, edges, smooth }).or_insert_with(|| {
                let start = self.kept.len();
                self.kept.resize(start + area.area() as usize + 8, 0);
                if let Some(sampler) = Sampler::new(patch, area.top_left(), texels, smooth) {
                    for (y, row) in
                        self.kept[start..].chunks_exact_mut(area.width()).take(area.height()).enumerate()
                    {
                        sampler.fill(point(0.0, y as f64), row);
                    }
                }
                start
            });
        let skipped = (seen.top - area.top) as usize * area.width() + (seen.left - area.left) as usize;
        target.paint_image(seen, &self.kept[start + skipped..], area.width(), patch.color, style);
    }
}
