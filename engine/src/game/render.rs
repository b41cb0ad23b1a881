//! From a moment to a draw list.

use std::cell::Ref;

use image::RgbImage;

use super::{GameCode, Moment, Param, ScriptFunction, ValueRef};
use crate::base::fault::Fault;
use crate::draw::{Painter, Rasterizer, View};
use crate::game::context::Phase;
use crate::game::outbox::Outbox;

impl GameCode {
    /// Runs `draw` and `post_draw` at `scale` device pixels to a logical one. `painter` then has the frame.
    pub fn draw(&self, at: &Moment, alpha: f64, scale: f32) -> Result<Outbox, Fault> {
        self.draw_calls(at, alpha, scale, u32::MAX)
    }

    /// Leaves out what is drawn by calls that a probe has numbered above `last`.
    pub(super) fn draw_calls(&self, at: &Moment, alpha: f64, scale: f32, last: u32) -> Result<Outbox, Fault> {
        let config = &self.config;
        let of_scenes: Vec<_> =
            at.sim.scenes.stack.iter().filter_map(|scene| self.scene_handler(&scene.name, "draw")).collect();
        let handlers = || self.handlers.draw.iter().chain(&of_scenes);
        let camera_alpha =
            if config.smooth || handlers().any(|draw| draw.parameters > 1) { alpha } else { 1.0 };
        {
            let mut context = self.context();
            context.enter(Phase::Draw, &at.sim);
            context.calls.camera_alpha = Some(camera_alpha);
            let (size, first_here) = (config.size(), context.first_here());
            context.painter.begin(View {
                size,
                scale,
                pixel_art: config.pixel_art,
                low_res: config.low_res,
                background: Some(config.background),
                lens: at.sim.camera_of(first_here, size).lens(size, camera_alpha).if_needed(size),
                palette: at.sim.fx.palette(),
            });
        }
        let world = if config.smooth {
            let _timing = self.runtime.budget.time();
            self.script.blend(&at.previous, &at.world, alpha)?
        } else {
            at.world.clone()
        };
        let drawn = self.run_drawing_handlers(handlers(), at, &world, alpha, last);
        let mut context = self.context();
        context.painter.forget_names();
        drawn?;
        context.painter.end_calls(last);
        context.painter.finish();
        Ok(context.take_outbox())
    }

    fn run_drawing_handlers<'a>(
        &self,
        handlers: impl Iterator<Item = &'a ScriptFunction>,
        at: &Moment,
        world: &ValueRef,
        alpha: f64,
        last: u32,
    ) -> Result<(), Fault> {
        let run = |handler: &ScriptFunction, params: &[Param<'_>]| {
            self.call(handler, params)?;
            let ended = self.context().painter.end_handler();
            ended.map_err(|problem| self.blame(&handler.name, problem))
        };
        for (place, draw) in handlers.enumerate() {
            if place > 0 {
                self.context().painter.begin_handler();
            }
            run(draw, &[Param::ValueRef(world), Param::Value(&alpha.into()), Param::ValueRef(&at.previous)])?;
            if self.context().painter.end_calls(last) {
                return Ok(());
            }
        }
        for color in at.sim.fx.covers().chain(at.sim.scenes.cover(at.sim.clock.run_seconds())) {
            self.context().painter.cover(color);
        }
        if let Some(post_draw) = &self.handlers.post_draw {
            self.context().painter.begin_post();
            run(post_draw, &[Param::ValueRef(world), Param::Value(&at.sim.clock.seconds().into())])?;
        }
        Ok(())
    }

    /// `world` with each position moved by `share` of the way from where it is in `from` to where it is in `to`.
    pub fn offset(
        &self,
        world: &ValueRef,
        from: &ValueRef,
        to: &ValueRef,
        share: f64,
    ) -> Result<ValueRef, Fault> {
        let _timing = self.runtime.budget.time();
        // Two blends come to `world + share * (to - from)`, and each takes all else from its second world.
        let between = self.script.blend(to, world, 1.0 / (1.0 + share))?;
        self.script.blend(from, &between, 1.0 + share)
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
