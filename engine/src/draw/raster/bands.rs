//! Shares a large batch of rotated or smoothly scaled images between cores, in bands of rows. A row's pixels do not
//! depend on its band.

use std::sync::Mutex;

use super::Target;
use super::patch::{Patches, is_kept};
use crate::base::geometry::{Pixels, extent};
use crate::draw::list::{Patch, Style};
use crate::draw::shader::Texels;

/// Runs the work on several threads at once, this one among them, and waits for them all.
pub type Cores = fn(&(dyn Fn() + Sync));

/// Fewer pixels than this take little longer than starting threads does.
const LEAST_SHARED: f64 = 200_000.0;
/// Enough that the threads end together, and few enough that most sprites lie in one.
const BANDS: usize = 8;

pub fn are_worthwhile(patches: &[Patch], texels: Texels<'_>) -> bool {
    let mut pixels = 0.0;
    patches.iter().filter(|patch| !is_kept(patch, texels)).any(|Patch { corners: [a, b, _, d], .. }| {
        pixels += (*b - *a).cross(*d - *a).abs();
        pixels > LEAST_SHARED
    })
}

/// The patches that touch each band. They are copies, because the painter would stall at each write to its own list
/// if another core had read that.
#[derive(Default)]
pub struct Bands([Vec<Patch>; BANDS]);

impl Bands {
    pub fn draw(
        &mut self,
        cores: Cores,
        target: &mut Target<'_>,
        patches: &[Patch],
        texels: Texels<'_>,
        style: Style,
    ) {
        let Target { width, height, stride, .. } = *target;
        let rows = height.div_ceil(BANDS);
        self.0.iter_mut().for_each(Vec::clear);
        for patch in patches {
            let (low, high) = extent(&patch.corners);
            let [first, last] =
                [low.y, high.y].map(|y| (y as u32 / rows as u32).min(BANDS as u32 - 1) as usize);
            self.0[first..=last].iter_mut().for_each(|band| band.push(*patch));
        }
        let bands = (0..height).step_by(rows).zip(target.pixels.chunks_mut(rows * stride)).zip(&self.0);
        let bands = Mutex::new(bands);
        let next_band = || bands.lock().ok()?.next();
        cores(&|| {
            let mut painter = if style.smooth { Patches::for_image(texels) } else { Patches::default() };
            while let Some(((top, pixels), patches)) = next_band() {
                let mut band = Target { pixels, width, height: rows.min(height - top), stride };
                let clip = style.clip.within(Pixels::sized(0, top as i32, width as i32, band.height as i32));
                for patch in patches {
                    painter.draw(&mut band, top as i32, patch, texels, Style { clip, ..style });
                }
            }
        });
    }
}
