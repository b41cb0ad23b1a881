//! Particles.

use std::f32::consts::TAU;

use gamehost_engine::assets::{Aseprite, Image};
use gamehost_engine::base::color::Color;
use gamehost_engine::base::limits::{self, PARTICLE_STAGES, PARTICLES};
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::particles::{Burst, Spread, scrambled};
use gamehost_engine::value::{Arg, Value};

use super::camera::{coordinate, within_reach};
use super::gfx_state::mode;
use super::pairs::{is_list, numbers};
use super::{ApiFunction, Area, Args};

pub const OPTIONS: [&str; 13] = [
    "count", "life", "speed", "angle", "spread", "gravity", "drag", "spin", "sizes", "colors", "sprite",
    "mode", "group",
];

pub fn particles() -> Area {
    Area {
        title: "Particles",
        functions: vec![
            ApiFunction::changes("fx.emit(x: number, y: number, options?: map)", emit),
            ApiFunction::draws("gfx.particles(group?: string)", |context, args| {
                draw(context, args.optional(0, Arg::text)?).map(Value::from)
            }),
        ],
    }
}

fn draw(context: &mut Context, group: Option<&str>) -> Result<()> {
    let camera_alpha = context.camera_alpha();
    let Context { painter, assets, sim, .. } = context;
    // They keep pace with what is drawn between two steps.
    let now = sim.clock.steady_seconds() - (1.0 - camera_alpha) * sim.clock.dt();
    let mut bursts = sim.particles.bursts().filter(|burst| burst.group.as_deref() == group);
    bursts.try_for_each(|burst| painter.particles(assets, burst, (now - burst.born).max(0.0) as f32))
}

fn emit(context: &mut Context, args: Args<'_>) -> Result<Value> {
    let seed = context.sim.particles.next_seed(context.sim.run.seed);
    let mut burst = Burst {
        at: vec2(coordinate(args, 0)? as f32, coordinate(args, 1)? as f32),
        born: context.sim.clock.steady_seconds(),
        seed: seed as u32,
        count: 10,
        life: [1.0; 2],
        speed: [50.0; 2],
        angle: [0.0; 2],
        spread: [TAU; 2],
        gravity: [Vec2::ZERO; 2],
        drag: [0.0; 2],
        spin: [0.0; 2],
        sizes: Vec::new(),
        colors: vec![Color::WHITE, Color::WHITE.with_alpha(0.0)],
        sprite: None,
        mode: None,
        group: None,
    };
    args.get(2, |options| read(&mut burst, options, scrambled(seed)))?;
    // A wrong path is reported here, where it was written.
    match burst.sprite.as_deref() {
        Some(path) if Aseprite::is_named_by(path) => drop(context.assets.load::<Aseprite>(path)?),
        Some(path) if !path.starts_with('@') => drop(context.assets.load::<Image>(path)?),
        _ => {}
    }
    context.sim.particles.emit(burst).map(Value::from)
}

fn read(burst: &mut Burst, options: Arg<'_>, random: u64) -> Result<()> {
    let (mut has_angle, mut has_spread) = (false, false);
    options.each_option("option", &OPTIONS, |name, value| {
        match name {
            "count" => {
                let [low, high] = at_least_zero(value)?.map(|count| count as u64);
                limits::check_count("the number of live particles", low.max(high), PARTICLES)?;
                burst.count = (low.min(high) + random % (low.abs_diff(high) + 1)) as u32;
            }
            "life" => burst.life = at_least_zero(value)?,
            "speed" => burst.speed = spread(value)?,
            "angle" => (burst.angle, has_angle) = (spread(value)?, true),
            "spread" => (burst.spread, has_spread) = (spread(value)?, true),
            "gravity" => burst.gravity = gravity(value)?,
            "drag" => burst.drag = at_least_zero(value)?,
            "spin" => burst.spin = spread(value)?,
            "sizes" => {
                burst.sizes = stages(value, |size| size.non_negative().map(|size| within_reach(size) as f32))?
            }
            "colors" => burst.colors = stages(value, |color| color.color())?,
            "sprite" => burst.sprite = Some(short_text(value)?.into()),
            "mode" => burst.mode = Some(mode(value)?),
            _ => burst.group = Some(short_text(value)?.into()),
        }
        Ok(())
    })?;
    if has_angle && !has_spread {
        burst.spread = [0.0; 2];
    }
    if burst.sizes.is_empty() {
        burst.sizes.push(if burst.sprite.is_some() { 1.0 } else { 4.0 });
    }
    Ok(())
}

fn short_text(arg: Arg<'_>) -> Result<&str> {
    let text = arg.text()?;
    limits::check_count("its length", text.len() as u64, limits::PATH_BYTES).map(|()| text)
}

fn spread(arg: Arg<'_>) -> Result<Spread> {
    let ends = match arg {
        Arg::Table(_) if is_list(arg) => numbers(arg, "a list of the lowest and the highest")?.map(f64::from),
        Arg::Table(_) => arg.numbers(["low", "high"])?,
        Arg::Int(_) | Arg::Float(_) | Arg::Number(_) => [arg.number()?; 2],
        _ => return Err(arg.mismatch("a number, or a list of the lowest and the highest")),
    };
    Ok(ends.map(|end| within_reach(end) as f32))
}

fn at_least_zero(arg: Arg<'_>) -> Result<Spread> {
    let ends = spread(arg)?;
    Arg::Float(ends[0].min(ends[1]).into()).non_negative().map(|_| ends)
}

fn gravity(arg: Arg<'_>) -> Result<[Vec2; 2]> {
    match arg.point() {
        Ok(Vec2 { x, y }) => Ok([vec2(within_reach(x.into()) as f32, within_reach(y.into()) as f32); 2]),
        Err(problem) if matches!(arg, Arg::Vec2(_)) => Err(problem),
        Err(_) => Ok(spread(arg)?.map(|down| vec2(0.0, down))),
    }
}

/// One, or a list.
fn stages<T>(arg: Arg<'_>, read: impl Fn(Arg<'_>) -> Result<T>) -> Result<Vec<T>> {
    let stages = if matches!(arg, Arg::Table(_)) { arg.items(read)? } else { vec![read(arg)?] };
    if stages.is_empty() {
        return Err(Problem::new("the list is empty").hint("give at least one"));
    }
    limits::check_count("the length of the list", stages.len() as u64, PARTICLE_STAGES).map(|()| stages)
}
