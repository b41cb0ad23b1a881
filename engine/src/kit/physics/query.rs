//! Questions about a space or a body. They read the data as it is, and need no solver.

use rapier2d::parry::query::{Ray, intersection_test};
use rapier2d::prelude::{MassProperties, Pose, SharedShape, Vector};

use super::body::{Body, Kind, blame};
use super::ground::{self, TILES};
use super::joint::{Joint, in_world};
use super::pieces::{Piece, pieces, pose, vector};
use super::space;
use crate::assets::Assets;
use crate::base::limits::JOINTS;
use crate::base::math::{Rect, Vec2, sin_cos, vec2};
use crate::base::problem::Result;
use crate::kit::shapes::{Point, X, Y, distance};
use crate::value::{Arg, Key, Value};

/// Calls `each` for the pieces of what may reach into a box: with its body, or for a tile with none.
fn each_piece(
    space: Arg<'_>,
    [low, high]: [Point; 2],
    assets: &Assets,
    mut each: impl FnMut(Option<&Body>, Piece),
) -> Result<()> {
    space::each_body(space, |body| {
        let (reach, [x, y, angle, ..]) = (body.build.reach(), body.motion);
        if [X, Y]
            .into_iter()
            .all(|axis| (low[axis] - reach..=high[axis] + reach).contains(&body.motion[axis]))
        {
            for (own, shape) in pieces(&body.build.shapes)? {
                each(Some(&body), (pose([x, y], angle) * own, shape));
            }
        }
        Ok(())
    })?;
    if let Some(layer) = space::tiles(space, assets)? {
        for (piece, _) in
            ground::chunks_over(&layer, low, high).flat_map(|chunk| ground::pieces_of(&layer, chunk))
        {
            each(None, piece);
        }
    }
    Ok(())
}

fn id_of(body: Option<&Body>) -> Key {
    body.map_or_else(|| TILES.into(), |body| body.id.clone())
}

/// The first solid thing that the ray enters. One that it starts in is passed over, so that a body can look out.
pub fn raycast(space: Arg<'_>, from: Point, to: Point, assets: &Assets) -> Result<Value> {
    let ray = Ray::new(vector(from), vector([to[X] - from[X], to[Y] - from[Y]]));
    let (mut hits, mut around) = (Vec::new(), Vec::new());
    let bounds = [f64::min, f64::max].map(|pick| [X, Y].map(|axis| pick(from[axis], to[axis])));
    each_piece(space, bounds, assets, |body, (at, shape)| {
        if body.is_some() && shape.contains_point(&at, ray.origin) {
            around.push(id_of(body));
        } else if body.is_none_or(|body| !body.build.sensor) && ray.dir != Vector::ZERO {
            hits.extend(shape.cast_ray_and_get_normal(&at, &ray, 1.0, true).map(|hit| (id_of(body), hit)));
        }
    })?;
    let hits = hits
        .into_iter()
        .filter(|(id, hit)| !around.contains(id) && hit.time_of_impact.is_finite() && hit.normal.is_finite());
    let Some((id, hit)) = hits.min_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact)) else {
        return Ok(Value::Nil);
    };
    let point = [X, Y].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(hit.time_of_impact));
    Ok(Value::map([
        ("id", id.to_value()),
        ("x", point[X].into()),
        ("y", point[Y].into()),
        ("normal", vec2(hit.normal.x, hit.normal.y).into()),
        ("distance", distance(from, point).into()),
    ]))
}

/// The ids of what overlaps a box, which may have no size, in the order of the list.
pub fn query(space: Arg<'_>, Rect { x, y, w, h }: Rect, assets: &Assets) -> Result<Value> {
    let (middle, area) =
        (pose([x + w / 2.0, y + h / 2.0], 0.0), SharedShape::cuboid((w / 2.0) as f32, (h / 2.0) as f32));
    let mut ids = Vec::new();
    each_piece(space, [[x, y], [x + w, y + h]], assets, |body, (at, shape)| {
        let overlaps = || match w + h {
            0.0 => shape.contains_point(&at, middle.translation),
            _ => intersection_test(&at, &*shape, &middle, &*area).is_ok_and(|found| found.intersecting),
        };
        if ids.last() != Some(&id_of(body)) && overlaps() {
            ids.push(id_of(body));
        }
    })?;
    Ok(Value::list(ids.iter().map(Key::to_value)))
}

fn weighed(arg: Arg<'_>) -> Result<(Body, MassProperties)> {
    let read = || {
        let body = Body::read(arg)?;
        let weigh = |(at, shape): Piece| shape.mass_properties(body.build.density as f32).transform_by(&at);
        let properties = pieces(&body.build.shapes)?.into_iter().map(weigh).sum();
        Ok((body, properties))
    };
    read().map_err(|problem| blame("body", arg, Arg::Nil, problem))
}

pub fn mass(body: Arg<'_>) -> Result<f64> {
    weighed(body).map(|(_, properties)| properties.mass().into())
}

/// The fields that an impulse changes. Only a dynamic body has any.
pub fn impulse(body: Arg<'_>, push: Point, at: Option<Point>) -> Result<Value> {
    let (Body { motion, build, .. }, properties) = weighed(body)?;
    let mut fields = Vec::new();
    if build.kind == Kind::Dynamic {
        let mass = f64::from(properties.mass());
        fields.extend([("vx", motion[3] + push[X] / mass), ("vy", motion[4] + push[Y] / mass)]);
        if let Some(at) = at.filter(|_| !build.upright) {
            let centre = in_world(motion, [properties.local_com.x.into(), properties.local_com.y.into()]);
            let torque = (at[X] - centre[X]) * push[Y] - (at[Y] - centre[Y]) * push[X];
            fields.push(("spin", motion[5] + torque * f64::from(properties.inv_principal_inertia)));
        }
    }
    Ok(Value::map(fields.into_iter().map(|(name, number)| (name, number.into()))))
}

/// What `gfx.physics` draws.
pub enum Outline {
    Dynamic,
    Still,
    Sensor,
    Joint,
}

pub fn outlines(
    space: Arg<'_>,
    Rect { x, y, w, h }: Rect,
    assets: &Assets,
) -> Result<Vec<(Outline, Vec<Vec2>)>> {
    let mut outlines = Vec::new();
    each_piece(space, [[x, y], [x + w, y + h]], assets, |body, (at, shape)| {
        let kind = match body.map(|body| &body.build) {
            Some(build) if build.sensor => Outline::Sensor,
            Some(build) if build.kind == Kind::Dynamic => Outline::Dynamic,
            _ => Outline::Still,
        };
        outlines.push((kind, edge(&at, &shape)));
    })?;
    let mut motions = rustc_hash::FxHashMap::default();
    space::each_body(space, |body| Ok(_ = motions.insert(body.id, body.motion)))?;
    space::each_of(space, ["joints", "joint"], JOINTS, |joint| {
        let (joint, _) = Joint::read(joint, &|id| motions.get(id).copied())?;
        let [a, b] = joint.bodies.each_ref().map(|id| motions[id]);
        let points = [
            in_world(a, [0.0; 2]),
            in_world(a, joint.anchors[0]),
            in_world(b, joint.anchors[1]),
            in_world(b, [0.0; 2]),
        ];
        outlines.push((Outline::Joint, points.map(|[x, y]| vec2(x as f32, y as f32)).to_vec()));
        Ok(())
    })?;
    Ok(outlines)
}

/// Closed. A circle's starts at its centre, to show how it is turned.
fn edge(at: &Pose, shape: &SharedShape) -> Vec<Vec2> {
    let round = |radius: f32, half_length: f32| {
        let point = move |step: u8| {
            let (sin, cos) = sin_cos(f64::from(step - step / 13) * std::f64::consts::PI / 12.0);
            Vector::new(
                cos as f32 * radius,
                sin as f32 * radius + if step < 13 { half_length } else { -half_length },
            )
        };
        (0..26).map(point).collect::<Vec<_>>()
    };
    let mut points = match (shape.as_ball(), shape.as_capsule(), shape.as_cuboid()) {
        (Some(ball), ..) => [vec![Vector::ZERO], round(ball.radius, 0.0)].concat(),
        (_, Some(capsule), _) => round(capsule.radius, capsule.half_height()),
        (.., Some(cuboid)) => cuboid.to_polyline(),
        _ => shape.as_convex_polygon().map(|polygon| polygon.points().to_vec()).unwrap_or_default(),
    };
    points.extend(points.first().copied().filter(|_| shape.as_ball().is_none()));
    points.into_iter().map(|point| at * point).map(|point| vec2(point.x, point.y)).collect()
}
