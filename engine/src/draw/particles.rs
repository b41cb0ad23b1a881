//! Drawing particles.

use super::{Painter, SpriteOptions};
use crate::assets::{Aseprite, Assets};
use crate::base::geometry::{Point, point};
use crate::base::math::vec2;
use crate::base::problem::Result;
use crate::kit::particles::{Burst, Particle};

impl Painter {
    /// `burst` as it is at `age`.
    pub fn particles(&mut self, assets: &Assets, burst: &Burst, age: f32) -> Result<()> {
        let blend = self.state.style.blend;
        self.state.style.blend = burst.mode.unwrap_or(blend);
        let drawn = match &burst.sprite {
            Some(path) => self.sprite_particles(assets, path, burst, age),
            None => self.plain_particles(burst, age),
        };
        self.state.style.blend = blend;
        drawn
    }

    /// Dots, or squares in pixel art.
    fn plain_particles(&mut self, burst: &Burst, age: f32) -> Result<()> {
        for number in 0..burst.count {
            let Some(Particle { at, size, color, .. }) = burst.particle(number, age) else { continue };
            let (at, size, color) = (Point::from(at), f64::from(size), self.ink(color));
            if self.view.pixel_art && self.state.transform.keeps_axes() {
                // Whole, so that it does not flicker between two sizes as it moves.
                let side = if size < 1.0 { size } else { (size + 0.5) as i32 as f64 };
                let (from, transform) = (at - point(side, side) * 0.5, self.state.transform);
                let to = from + point(side.max(1.0), side.max(1.0));
                self.upright_box(
                    transform.apply(from),
                    transform.apply(to),
                    crate::base::pixel::thinned(color, side),
                );
            } else {
                self.ring(at, size / 2.0, 0.0, color);
            }
            self.check_limits()?;
        }
        self.end_call()
    }

    fn sprite_particles(&mut self, assets: &Assets, path: &str, burst: &Burst, age: f32) -> Result<()> {
        let mut options = SpriteOptions::default();
        let sheet = if Aseprite::is_named_by(path) {
            let animation = assets.load::<Aseprite>(path)?;
            options.select_frame(&animation, animation.frame_at(None, age.into(), false)?);
            options.origin = animation.frame_size() / 2.0;
            self.sheet_of(animation.image.clone())
        } else {
            let sheet = self.sheet(assets, path)?;
            options.origin = sheet.size() / 2.0;
            sheet
        };
        for number in 0..burst.count {
            let Some(Particle { at, rotation, size, color }) = burst.particle(number, age) else { continue };
            (options.scale, options.rotation, options.tint) = (vec2(size, size), rotation.into(), color);
            self.sheet_sprite(&sheet, at, &options)?;
        }
        Ok(())
    }
}
