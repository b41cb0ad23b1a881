//! Whole-screen effects.

use gamehost_engine::value::Value;

use super::camera::{amount, coordinate};
use super::{ApiFunction, Area};

pub fn fx() -> Area {
    Area {
        title: "Effects",
        functions: vec![
            ApiFunction::changes("fx.flash(color: color, seconds: number)", |context, args| {
                context.sim.fx.flash(args.color(0)?, args.get(1, amount)?);
                Ok(Value::Nil)
            }),
            ApiFunction::changes(
                "fx.fade_to(color: color, amount: number, seconds: number)",
                |context, args| {
                    context.sim.fx.fade_to(
                        args.color(0)?,
                        args.number(1)?.clamp(0.0, 1.0),
                        args.get(2, amount)?,
                    );
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes("fx.swap(from: color, to: color)", |context, args| {
                context.sim.fx.swap(args.color(0)?, args.color(1)?).map(Value::from)
            }),
            ApiFunction::changes("fx.cycle(colors: list, steps_per_second: number)", |context, args| {
                let colors = args.get(0, |colors| colors.items(|color| color.color()))?;
                context.sim.fx.cycle(colors, coordinate(args, 1)?).map(Value::from)
            }),
            ApiFunction::changes("fx.clear()", |context, _| {
                context.sim.particles.clear();
                *context.sim.fx = Default::default();
                Ok(Value::Nil)
            }),
        ],
    }
}
