//! A body as a script writes it.

use super::foreign;
use crate::base::limits::{self, BODY_POINTS, BODY_SHAPES, FARTHEST_BODY, FASTEST_BODY, PHYSICS_GROUPS};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Point, distance, read_points};
use crate::value::{Arg, Key};

const SIZES: [f64; 2] = [0.01, 1e6];

/// Those that are ours. A game may keep any other in a body, so reading checks no list, and a test holds this one to it.
pub const BODY_FIELDS: [&str; 25] = [
    "id",
    "x",
    "y",
    "w",
    "h",
    "r",
    "length",
    "points",
    "shapes",
    "kind",
    "angle",
    "vx",
    "vy",
    "spin",
    "density",
    "friction",
    "bounce",
    "damping",
    "gravity_scale",
    "upright",
    "sensor",
    "bullet",
    "one_way",
    "group",
    "hits",
];
pub const BODY_KINDS: [(&str, Kind); 3] =
    [("dynamic", Kind::Dynamic), ("static", Kind::Static), ("kinematic", Kind::Kinematic)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dynamic,
    Static,
    Kinematic,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Box {
        w: f64,
        h: f64,
    },
    /// Upright, with `length` between the centres of its ends. With none it is a circle.
    Capsule {
        r: f64,
        length: f64,
    },
    Polygon(Vec<Point>),
}

/// One of a body's shapes, in the body's own coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub form: Form,
    pub at: Point,
    pub angle: f64,
}

/// All that a step leaves as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Build {
    pub kind: Kind,
    pub shapes: Vec<Shape>,
    pub density: f64,
    pub friction: f64,
    pub bounce: f64,
    pub damping: f64,
    pub gravity_scale: f64,
    pub upright: bool,
    pub sensor: bool,
    pub bullet: bool,
    pub one_way: bool,
    pub group: Option<Key>,
    pub hits: Option<Vec<Key>>,
}

/// `x`, `y`, `angle`, `vx`, `vy` and `spin`.
pub type Motion = [f64; 6];

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub id: Key,
    pub motion: Motion,
    /// Whether it has every field of `motion`, as it does after a step.
    pub is_complete: bool,
    pub build: Build,
}

impl Build {
    pub fn of(kind: Kind) -> Self {
        Self {
            kind,
            shapes: Vec::new(),
            density: 1.0,
            friction: 0.5,
            bounce: 0.0,
            damping: 0.0,
            gravity_scale: 1.0,
            upright: false,
            sensor: false,
            bullet: false,
            one_way: false,
            group: None,
            hits: None,
        }
    }

    /// No part of it is further than this from its centre.
    pub fn reach(&self) -> f64 {
        let reach = |Shape { form, at, .. }: &Shape| {
            distance(*at, [0.0; 2])
                + match form {
                    Form::Box { w, h } => distance([w / 2.0, h / 2.0], [0.0; 2]),
                    Form::Capsule { r, length } => r + length / 2.0,
                    Form::Polygon(points) => {
                        points.iter().map(|point| distance(*point, [0.0; 2])).fold(0.0, f64::max)
                    }
                }
        };
        self.shapes.iter().map(reach).fold(0.0, f64::max)
    }
}

/// Says which body or joint `problem` is with: by its id if it has one, or else by its `place` in its list.
#[cold]
pub fn blame(what: &str, item: Arg<'_>, place: Arg<'_>, problem: Problem) -> Problem {
    let mut name = format!("{what} number {}", place.describe());
    item.with_field(&"id".into(), &mut |id| {
        if let Ok(id) = Key::read(id) {
            name = named(what, &id);
        }
    });
    if place.is_nil() && name.contains(" number ") { problem } else { problem.within(name) }
}

pub fn named(what: &str, id: &Key) -> String {
    format!("the {what} {}", id.to_value().brief())
}

#[inline]
pub fn coordinate(arg: Arg<'_>) -> Result<f64> {
    arg.number().and_then(|_| arg.between(-FARTHEST_BODY, FARTHEST_BODY))
}

/// The fields that give a shape. A game may use one of the names for itself, if the shape does not need it.
#[derive(Default)]
struct Sizes {
    /// `w`, `h`, `r` and `length`.
    numbers: [Option<Result<f64>>; 4],
    points: Option<Vec<Point>>,
}

impl Sizes {
    #[inline]
    fn note(&mut self, name: &str, value: Arg<'_>) -> Result<()> {
        let size = |least| {
            Some(value.between(least, SIZES[1]).map_err(|problem| problem.within(format_args!("`{name}`"))))
        };
        match name {
            "w" => self.numbers[0] = size(SIZES[0]),
            "h" => self.numbers[1] = size(SIZES[0]),
            "r" => self.numbers[2] = size(SIZES[0]),
            "length" => self.numbers[3] = size(0.0),
            // A number here is a score.
            "points" if matches!(value, Arg::Table(_)) => {
                let points = read_points(value, BODY_POINTS)?;
                points
                    .as_flattened()
                    .iter()
                    .try_for_each(|part| Arg::Float(*part).between(-SIZES[1], SIZES[1]).map(drop))?;
                self.points = Some(points);
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn form(self) -> Result<Form> {
        match (self.points, self.numbers) {
            (Some(points), _) => Ok(Form::Polygon(points)),
            (_, [Some(w), Some(h), ..]) => Ok(Form::Box { w: w?, h: h? }),
            (_, [.., Some(r), length]) => Ok(Form::Capsule { r: r?, length: length.unwrap_or(Ok(0.0))? }),
            _ => Err(Problem::new("it has no shape")
                .hint("give it `w` and `h`, `r`, `points`, or a list of `shapes`")),
        }
    }
}

pub fn each_field(table: Arg<'_>, mut each: impl FnMut(&str, Arg<'_>) -> Result<()>) -> Result<()> {
    let Arg::Table(fields) = table else { return Err(table.mismatch("a map")) };
    fields.visit(&mut |key, value| match (key, value) {
        (Arg::Text(name), value) if !value.is_nil() => {
            each(name, value).map_err(|problem| problem.within(format_args!("`{name}`")))
        }
        _ => Ok(()),
    })
}

impl Shape {
    fn read(arg: Arg<'_>) -> Result<Self> {
        let (mut sizes, mut at, mut angle) = (Sizes::default(), [0.0; 2], 0.0);
        each_field(arg, |name, value| match name {
            "x" | "y" => value.between(-SIZES[1], SIZES[1]).map(|part| at[usize::from(name == "y")] = part),
            "angle" => value.number().map(|number| angle = number),
            _ => sizes.note(name, value),
        })?;
        Ok(Self { form: sizes.form()?, at, angle })
    }
}

impl Body {
    pub fn read(arg: Arg<'_>) -> Result<Self> {
        Self::read_or_name(arg, None)
    }

    /// With `id`, if it has none of its own.
    pub fn read_or_name(arg: Arg<'_>, mut id: Option<Key>) -> Result<Self> {
        let (mut motion, mut given) = ([0.0; 6], 0);
        let mut misnamed = Vec::new();
        let (mut build, mut sizes) = (Build::of(Kind::Dynamic), Sizes::default());
        let speed = |value: Arg<'_>| value.number().map(|speed| speed.clamp(-FASTEST_BODY, FASTEST_BODY));
        each_field(arg, |name, value| {
            let mut moves = |place: usize, number: f64| (motion[place], given) = (number + 0.0, given + 1);
            match name {
                "x" => moves(0, coordinate(value)?),
                "y" => moves(1, coordinate(value)?),
                "angle" => moves(2, value.number()?),
                "vx" => moves(3, speed(value)?),
                "vy" => moves(4, speed(value)?),
                "spin" => moves(5, speed(value)?),
                "id" => id = Some(Key::read(value)?),
                "kind" => build.kind = value.choice("kind", &BODY_KINDS)?,
                "density" => build.density = value.between(1e-6, 1e6)?,
                "friction" => build.friction = value.between(0.0, 1e3)?,
                "bounce" => build.bounce = value.between(0.0, 10.0)?,
                "damping" => build.damping = value.between(0.0, 1e6)?,
                "gravity_scale" => build.gravity_scale = value.between(-1e3, 1e3)?,
                "upright" => build.upright = value.boolean()?,
                "sensor" => build.sensor = value.boolean()?,
                "bullet" => build.bullet = value.boolean()?,
                "one_way" => build.one_way = value.boolean()?,
                "group" => build.group = Some(Key::read(value)?),
                "hits" => {
                    let groups = if let Arg::Text(name) = value {
                        vec![name.into()]
                    } else {
                        value.items(Key::read)?
                    };
                    limits::check_count("the number of groups", groups.len() as u64, PHYSICS_GROUPS)?;
                    build.hits = Some(groups);
                }
                "shapes" => value.each_item(|shape| {
                    limits::check_count("the number of shapes", build.shapes.len() as u64 + 1, BODY_SHAPES)?;
                    Shape::read(shape).map(|shape| build.shapes.push(shape))
                })?,
                "w" | "h" | "r" | "length" | "points" => sizes.note(name, value)?,
                _ => misnamed.extend(foreign::meant(foreign::BODY, name, value)),
            }
            Ok(())
        })?;
        foreign::refuse(arg, misnamed, foreign::BODY)?;
        if build.shapes.is_empty() {
            build.shapes = vec![Shape { form: sizes.form()?, at: [0.0; 2], angle: 0.0 }];
        }
        let id = id.ok_or_else(|| {
            Problem::new("it has no `id`").hint("give each body a string or a whole number of its own")
        })?;
        Ok(Self { id, motion, is_complete: given == motion.len(), build })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::value::Value;

    #[test]
    fn the_listed_fields_are_just_those_that_are_read() {
        let is_read = |name: &&str| {
            let shape: &[&str] = if matches!(*name, "w" | "h") { &["id", "w", "h"] } else { &["id", "r"] };
            let others = shape.iter().filter(|other| *other != name).map(|other| (*other, Value::Int(1)));
            let wrong = Value::map([("nothing", Value::Int(1))]);
            Body::read(Value::map(others.chain([(*name, wrong)])).as_arg()).is_err()
        };
        let words = include_str!("body.rs").split('"').filter(|word| !word.contains(char::is_whitespace));
        assert_eq!(words.filter(is_read).collect::<BTreeSet<_>>(), BODY_FIELDS.into());
    }
}
