//! Rigid bodies. `physics.step` and `physics.impulse` give what to change, and each language makes the changed copy.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::extras;
use gamehost_engine::base::limits::{FARTHEST_BODY, SPACES};
use gamehost_engine::base::math::Rect;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::physics::{self, Outline};
use gamehost_engine::kit::shapes::{Point, read_box, read_point};
use gamehost_engine::value::{Arg, Value};

use super::function::Call;
use super::{ApiFunction, Area, Args};

pub fn physics() -> Area {
    Area {
        title: "Physics",
        doc: "A space is plain data: `{gravity, bodies, joints, tiles}`. To add, remove, move or push a body, change the \
              data. [Physics](physics.md) has the fields of bodies and joints.",
        functions: vec![
            ApiFunction::changes(
                "physics.step(space: map) -> map",
                "The space one `clock.dt()` later, with its bodies in the same order. Its `contacts` lists `{a, b, x, y, \
                 normal, impulse}` for the pairs that began to touch, and `separations` lists `{a, b}` for those that ceased.",
                linked(step),
            ),
            ApiFunction::reads(
                "physics.impulse(body: map, impulse: vec2, point?: vec2) -> map",
                "A new body, whose velocity has changed by `impulse` over its mass. Away from its centre, at `point` in the \
                 space, that also spins it.",
                linked(|_, args| {
                    physics::impulse(
                        args.get(0, Ok)?,
                        args.get(1, read_point)?,
                        args.optional(2, read_point)?,
                    )
                }),
            ),
            ApiFunction::reads(
                "physics.mass(body: map) -> number",
                "Its area in square pixels, times its `density`.",
                linked(|_, args| physics::mass(args.get(0, Ok)?).map(Value::from)),
            ),
            ApiFunction::reads(
                "physics.raycast(space: map, from: vec2, to: vec2) -> any",
                "The first hit between two points as `{id, x, y, normal, distance}`, or nothing. It passes through sensors, \
                 and through a body that it starts in.",
                linked(|context, args| {
                    physics::raycast(
                        args.get(0, Ok)?,
                        args.get(1, place)?,
                        args.get(2, place)?,
                        &context.assets,
                    )
                }),
            ),
            ApiFunction::reads(
                "physics.query(space: map, area: box|vec2) -> list",
                "The ids of the bodies that overlap a box or hold a point, in their order.",
                linked(|context, args| physics::query(args.get(0, Ok)?, args.get(1, area)?, &context.assets)),
            ),
            ApiFunction::reads(
                "physics.from_object(object: map) -> map",
                "A static body with the `id`, place, rotation and shape of one of a map's objects. It has the object's \
                 `name`, `class` and each of its properties as fields, so a property such as `kind` or `bounce` counts.",
                |_, args| args.get(0, physics::from_object),
            ),
            ApiFunction::draws(
                "gfx.physics(space: map)",
                "Draws the outline of every shape and joint.",
                linked(draw),
            ),
        ],
    }
}

/// The optimiser drops `call` from the web's smaller runtime.
#[inline(always)]
fn linked(call: Call) -> Call {
    if extras::are_linked() { call } else { |_, _| Err(extras::missing()) }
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

fn step(context: &mut Context, args: Args<'_>) -> Result<Value> {
    let (space, id, dt) = (args.get(0, Ok)?, args.get(0, physics::space_id)?, context.sim.clock.dt());
    let solvers = &mut context.sim.physics.0;
    let known = solvers.iter().position(|(other, _)| *other == id);
    let mut solver = known.map(|place| solvers[place].1.clone()).unwrap_or_default();
    let changes = solver.step(space, dt, &context.assets)?;
    // A solver that is dropped is only made again.
    if let Some(place) = known.or((solvers.len() >= SPACES).then_some(0)) {
        solvers.remove(place);
    }
    solvers.push((id, solver));
    Ok(changes)
}

fn draw(context: &mut Context, args: Args<'_>) -> Result<Value> {
    for (kind, points) in
        physics::outlines(args.get(0, Ok)?, context.painter.visible_area(), &context.assets)?
    {
        let color = match kind {
            Outline::Dynamic => 0xE8590C,
            Outline::Still => 0x2F9E44,
            Outline::Sensor => 0x9C36B5,
            Outline::Joint => 0x1C7ED6,
        };
        context.painter.polyline(&points, Color::from_number(color), 1.0)?;
    }
    Ok(Value::Nil)
}
