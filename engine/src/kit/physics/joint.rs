//! A joint as a script writes it. What that leaves out is worked out from where the bodies are, once, and written into it.

use super::body::{Motion, coordinate};
use super::foreign;
use super::hash::Hash;
use crate::base::limits::FASTEST_BODY;
use crate::base::math::vec2;
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Point, distance, read_point, turned};
use crate::value::{Arg, Key, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Hinge,
    Slider,
    Weld,
    Rope,
    Spring,
    Wheel,
}

/// Those that `Joint::read` reads. A game may keep any other in a joint.
pub const JOINT_FIELDS: [&str; 16] = [
    "id",
    "kind",
    "a",
    "b",
    "anchor",
    "anchor_a",
    "anchor_b",
    "length",
    "rest_angle",
    "axis",
    "limits",
    "motor",
    "force",
    "frequency",
    "damping",
    "collide",
];

const KINDS: [(&str, Kind); 6] = [
    ("hinge", Kind::Hinge),
    ("slider", Kind::Slider),
    ("weld", Kind::Weld),
    ("rope", Kind::Rope),
    ("spring", Kind::Spring),
    ("wheel", Kind::Wheel),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub id: Key,
    pub bodies: [Key; 2],
    /// In each body's own coordinates.
    pub anchors: [Point; 2],
    pub kind: Kind,
    /// `b`'s angle less `a`'s, when the joint is at rest.
    pub rest_angle: f64,
    pub length: f64,
    pub axis: Point,
    pub limits: Option<[f64; 2]>,
    pub motor: Option<f64>,
    pub force: Option<f64>,
    pub frequency: f64,
    pub damping: f64,
    pub collide: bool,
}

fn field<T>(joint: Arg<'_>, name: &str, read: impl Fn(Arg<'_>) -> Result<T>) -> Result<Option<T>> {
    let mut found = None;
    joint.with_field(&name.into(), &mut |value| found = (!value.is_nil()).then(|| read(value)));
    found.transpose().map_err(|problem| problem.within(format_args!("`{name}`")))
}

fn place(arg: Arg<'_>) -> Result<Point> {
    let [x, y] = read_point(arg)?.map(|part| coordinate(Arg::Float(part)));
    Ok([x?, y?])
}

fn limits(arg: Arg<'_>) -> Result<[f64; 2]> {
    match arg.items(coordinate)?[..] {
        [low, high] if low <= high => Ok([low, high]),
        _ => Err(Problem::new("expected a list of the lowest and then the highest")),
    }
}

impl Joint {
    /// Also gives the fields to add to it. `find` gives a body's motion.
    pub fn read(
        arg: Arg<'_>,
        find: &dyn Fn(&Key) -> Option<Motion>,
    ) -> Result<(Self, Vec<(&'static str, Value)>)> {
        let Arg::Table(_) = arg else { return Err(arg.mismatch("a map")) };
        let mut misnamed = Vec::new();
        super::body::each_field(arg, |name, value| {
            misnamed.extend(foreign::meant(foreign::JOINT, name, value));
            Ok(())
        })?;
        foreign::refuse(arg, misnamed, foreign::JOINT)?;
        let missing = |name: &str| {
            Problem::new(format!("it has no `{name}`"))
                .hint("a joint has an `id`, a `kind`, and the ids of the bodies `a` and `b`")
        };
        let key = |name| field(arg, name, Key::read)?.ok_or_else(|| missing(name));
        let (id, bodies) = (key("id")?, [key("a")?, key("b")?]);
        let kind = field(arg, "kind", |kind| kind.choice("kind", &KINDS))?.ok_or_else(|| missing("kind"))?;
        let [a, b] = bodies.each_ref().map(|id| {
            let gone = || {
                Problem::new(format!("there is no body {}", id.to_value().brief()))
                    .hint("when you remove a body, remove its joints too")
            };
            find(id).ok_or_else(gone)
        });
        let (a, b) = (a?, b?);
        if bodies[0] == bodies[1] {
            return Err(
                Problem::new("it joins a body to itself").hint("give it two bodies. One may be static")
            );
        }

        let (mut added, is_line) = (Vec::new(), matches!(kind, Kind::Rope | Kind::Spring));
        let pivot = field(arg, "anchor", place)?;
        let mut anchors = [[0.0; 2]; 2];
        for (side, name, body) in [(0, "anchor_a", a), (1, "anchor_b", b)] {
            anchors[side] = match field(arg, name, place)? {
                Some(anchor) => anchor,
                None if is_line => [0.0; 2],
                None => {
                    let other = if side == 0 {
                        field(arg, "anchor_b", place)?.map(|own| in_world(b, own))
                    } else {
                        Some(in_world(a, anchors[0]))
                    };
                    let [x, y] = pivot.or(other).unwrap_or([b[0], b[1]]);
                    let [x, y] = turned([x - body[0], y - body[1]], -body[2]).map(|part| part as f32 + 0.0);
                    added.push((name, vec2(x, y).into()));
                    [x.into(), y.into()]
                }
            };
        }
        let mut measured = |name, is_used: bool, now: f64, read: fn(Arg<'_>) -> Result<f64>| {
            let given = if is_used { field(arg, name, read)? } else { Some(0.0) };
            added.extend(given.is_none().then(|| (name, now.into())));
            Ok::<_, Problem>(given.unwrap_or(now))
        };
        let apart = distance(in_world(a, anchors[0]), in_world(b, anchors[1])).min(1e6);
        let length = measured("length", is_line, apart, |length| length.between(0.0, 1e6))?;
        let rest_angle = measured(
            "rest_angle",
            !is_line && kind != Kind::Wheel,
            (b[2] - a[2]).clamp(-1e300, 1e300),
            |angle| angle.number(),
        )?;
        let joint = Self {
            id,
            bodies,
            anchors,
            kind,
            rest_angle,
            length,
            axis: field(arg, "axis", place)?.unwrap_or(if kind == Kind::Wheel {
                [0.0, 1.0]
            } else {
                [1.0, 0.0]
            }),
            limits: field(arg, "limits", limits)?,
            motor: field(arg, "motor", |speed| {
                if let Arg::Bool(false) = speed {
                    Ok(None)
                } else {
                    speed.between(-FASTEST_BODY, FASTEST_BODY).map(Some)
                }
            })?
            .flatten(),
            force: field(arg, "force", |force| force.between(0.0, 1e30))?,
            frequency: field(arg, "frequency", |hertz| hertz.between(0.001, 1000.0))?.unwrap_or(4.0),
            damping: field(arg, "damping", |share| share.between(0.0, 1000.0))?.unwrap_or(0.5),
            collide: field(arg, "collide", |on| on.boolean())?.unwrap_or(is_line),
        };
        Ok((joint, added))
    }

    /// Of all that it says. The next step tells by this whether the game has changed it.
    pub fn state(&self) -> u32 {
        let optional =
            [self.limits.map(|both| both[0]), self.limits.map(|both| both[1]), self.motor, self.force];
        (self.bodies.iter().fold(Hash::default(), Hash::key))
            .word((self.kind as u64) << 1 | u64::from(self.collide))
            .numbers(self.anchors.as_flattened())
            .numbers(&[
                self.rest_angle,
                self.length,
                self.axis[0],
                self.axis[1],
                self.frequency,
                self.damping,
            ])
            .numbers(&optional.map(|number| number.unwrap_or(f64::INFINITY)))
            .short()
    }
}

pub fn in_world([x, y, angle, ..]: Motion, own: Point) -> Point {
    let [dx, dy] = turned(own, angle);
    [x + dx, y + dy]
}
