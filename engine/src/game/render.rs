//! From a moment to a draw list.

use std::cell::Ref;

use image::RgbImage;

use super::{GameCode, Moment, Param};
use crate::base::fault::Fault;
use crate::draw::{Painter, Rasterizer, View};
use crate::game::context::Phase;
use crate::game::outbox::Outbox;

impl GameCode {
    /// Runs `draw` and `post_draw` at `scale` device pixels to a logical one. `painter` then has the frame.
    pub fn draw(&self, at: &Moment, alpha: f64, scale: f32) -> Result<Outbox, Fault> {
        let _maths = self.options.maths.enter();
        let config = &self.config;
        let camera_alpha = if config.smooth || self.handlers.draw.parameters > 1 { alpha } else { 1.0 };
        {
            let mut context = self.context();
            context.enter(Phase::Draw, &at.sim);
            context.camera_alpha = camera_alpha;
            context.painter.begin(View {
                size: config.size(),
                scale,
                pixel_art: config.pixel_art,
                background: Some(config.background),
                lens: at.sim.camera.lens(config.size(), camera_alpha),
                palette: at.sim.fx.palette(),
            });
        }
        let world = if config.smooth {
            let _timing = self.runtime.budget.time();
            self.script.blend(&at.previous, &at.world, alpha)?
        } else {
            at.world.clone()
        };
        self.call(
            &self.handlers.draw,
            &[Param::ValueRef(&world), Param::Value(&alpha.into()), Param::ValueRef(&at.previous)],
        )?;
        for color in at.sim.fx.covers() {
            self.context().painter.cover(color);
        }
        if let Some(post_draw) = &self.handlers.post_draw {
            self.context().painter.begin_post();
            self.call(post_draw, &[Param::ValueRef(&world), Param::Value(&at.sim.clock.seconds().into())])?;
        }
        Ok(self.context().take_outbox())
    }

    pub fn painter(&self) -> Ref<'_, Painter> {
        Ref::map(self.runtime.context.borrow(), |context| &context.painter)
    }

    /// The moment at alpha 0 and logical size, as screenshots and snapshots show it.
    pub fn picture(&self, at: &Moment) -> Result<RgbImage, Fault> {
        self.draw(at, 0.0, 1.0)?;
        Ok(Rasterizer::default().picture(&self.painter().frame()))
    }
}
