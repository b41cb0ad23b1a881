//! Rigid bodies. `physics.step` and `physics.impulse` give what to change, and each language makes the changed copy.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::extras;
use gamehost_engine::base::limits::FARTHEST_BODY;
use gamehost_engine::base::math::Rect;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::physics::{self, Outline, Work};
use gamehost_engine::kit::shapes::{Point, read_box, read_point};
use gamehost_engine::value::{Arg, Value};

use super::function::Call;
use super::{ApiFunction, Area, Args};

pub fn physics() -> Area {
    Area {
        title: "Physics",
        functions: vec![
            ApiFunction::reads("physics.step(space: map) -> map", linked(step)),
            ApiFunction::reads(
                "physics.impulse(body: map, impulse: vec2, point?: vec2) -> map",
                linked(|context, args| {
                    physics::impulse(
                        args.get(0, Ok)?,
                        args.get(1, read_point)?,
                        args.optional(2, read_point)?,
                        &work(context),
                    )
                }),
            ),
            ApiFunction::reads(
                "physics.mass(body: map) -> number",
                linked(|context, args| physics::mass(args.get(0, Ok)?, &work(context)).map(Value::from)),
            ),
            ApiFunction::reads(
                "physics.raycast(space: map, from: vec2, to: vec2) -> any",
                linked(|context, args| {
                    physics::raycast(
                        args.get(0, Ok)?,
                        args.get(1, place)?,
                        args.get(2, place)?,
                        &work(context),
                    )
                }),
            ),
            ApiFunction::reads(
                "physics.shapecast(space: map, shape: map, from: vec2, to: vec2) -> any",
                linked(|context, args| {
                    let (from, to) = (args.get(2, place)?, args.get(3, place)?);
                    physics::shapecast(args.get(0, Ok)?, args.get(1, Ok)?, from, to, &work(context))
                }),
            ),
            ApiFunction::reads(
                "physics.query(space: map, area: box|vec2) -> list",
                linked(|context, args| physics::query(args.get(0, Ok)?, args.get(1, area)?, &work(context))),
            ),
            ApiFunction::reads("physics.from_object(object: map) -> map", |_, args| {
                args.get(0, physics::from_object)
            }),
            ApiFunction::draws("gfx.physics(space: map)", linked(draw)),
        ],
    }
}

/// The optimiser drops `call` from the web's smallest runtime.
#[inline(always)]
fn linked(call: Call) -> Call {
    if extras::has_common() { call } else { |_, _| Err(extras::missing()) }
}

fn place(arg: Arg<'_>) -> Result<Point> {
    let [x, y] =
        read_point(arg)?.map(|part| Arg::Float(part).between(-10.0 * FARTHEST_BODY, 10.0 * FARTHEST_BODY));
    Ok([x?, y?])
}

fn area(arg: Arg<'_>) -> Result<Rect> {
    let ([x, y], mut has_size) = (place(arg)?, false);
    arg.with_field(&"w".into(), &mut |_| has_size = true);
    let Rect { w, h, .. } = if has_size { read_box(arg)? } else { Rect { x, y, w: 0.0, h: 0.0 } };
    Ok(Rect { x, y, w: w.min(20.0 * FARTHEST_BODY), h: h.min(20.0 * FARTHEST_BODY) })
}

fn work(context: &Context) -> Work<'_> {
    Work::new(&context.physics, &context.assets)
}

fn step(context: &mut Context, args: Args<'_>) -> Result<Value> {
    context.uses_physics = true;
    physics::step(args.get(0, Ok)?, context.sim.clock.dt(), &work(context))
}

fn draw(context: &mut Context, args: Args<'_>) -> Result<Value> {
    for (kind, points) in physics::outlines(args.get(0, Ok)?, context.painter.visible_area(), &work(context))?
    {
        let color = match kind {
            Outline::Dynamic => 0xE8590C,
            Outline::Still => 0x2F9E44,
            Outline::Sensor => 0x9C36B5,
            Outline::Joint => 0x1C7ED6,
        };
        // One pixel wide, an edge at a whole number would lie half in each of two, and be pale.
        context.painter.polyline(&points, Color::from_number(color), 2.0)?;
    }
    Ok(Value::Nil)
}
