//! Questions about a space or a body. They read the data as it is, and need no solver.

use super::body::{Body, Build, Kind, blame};
use super::cache::Work;
use super::ground::TILES;
use super::hull::{Convex, Hull, Rotation, Vector, ZERO, lone, of_point, vector};
use super::joint::{Joint, in_world};
use super::manifold::Manifold;
use super::rigid::Rigid;
use super::separation::{Separation, cast, cost, overlaps, separation};
use super::simulation::ONE_WAY_SLOPE;
use super::space;
use crate::base::limits::JOINTS;
use crate::base::math::{Rect, Vec2, sin_cos, vec2};
use crate::base::problem::Result;
use crate::kit::shapes::{Point, X, Y};
use crate::value::{Arg, Key, Value};

/// A body at rest sinks less than this into what it stands on. A cast passes what it would only graze so deep.
const SKIN: f64 = 0.05;

/// A convex piece, where it is in the space.
struct Piece<'a> {
    /// Nothing for a tile.
    body: Option<&'a Body>,
    hull: &'a Hull,
    one_way: bool,
}

/// Calls `each` for the pieces of what may reach into a box.
fn each_piece(
    space: Arg<'_>,
    [low, high]: [Point; 2],
    work: &Work<'_>,
    mut each: impl FnMut(Piece<'_>) -> Result<()>,
) -> Result<()> {
    space::each_body(space, |body| {
        work.spend(8 * body.build.shapes.len())?;
        let (reach, [x, y, angle, ..]) = (body.build.reach(), body.motion);
        if [X, Y]
            .into_iter()
            .all(|axis| (low[axis] - reach..=high[axis] + reach).contains(&body.motion[axis]))
        {
            for hull in &work.figure(&body.build.shapes)?.hulls {
                let hull = hull.clone().placed(vector(x, y), Rotation::of(angle));
                each(Piece { body: Some(&body), hull: &hull, one_way: body.build.one_way })?;
            }
        }
        Ok(())
    })?;
    if let Some(ground) = space::ground(space, work)? {
        for chunk in ground.chunks_over([low, high]) {
            for (hull, one_way) in ground.chunk(chunk, work)?.iter() {
                each(Piece { body: None, hull, one_way: *one_way })?;
            }
        }
    }
    Ok(())
}

fn id_of(body: Option<&Body>) -> Key {
    body.map_or_else(|| TILES.into(), |body| body.id.clone())
}

fn narrowed(Vector { x, y }: Vector) -> Vec2 {
    vec2(x as f32 + 0.0, y as f32 + 0.0)
}

struct Hit {
    id: Key,
    /// Of the way.
    share: f64,
    at: Vector,
    normal: Vector,
}

impl Hit {
    fn fields(&self, way: Vector) -> [(&'static str, Value); 5] {
        [
            ("id", self.id.to_value()),
            ("x", (self.at.x + 0.0).into()),
            ("y", (self.at.y + 0.0).into()),
            ("normal", narrowed(self.normal).into()),
            ("distance", (way.length() * self.share).into()),
        ]
    }

    fn first(hits: impl Iterator<Item = Self>) -> Option<Self> {
        hits.reduce(|first, hit| if hit.share < first.share { hit } else { first })
    }
}

fn bounds_of_way(from: Point, to: Point, reach: f64) -> [Point; 2] {
    [[X, Y].map(|axis| from[axis].min(to[axis]) - reach), [X, Y].map(|axis| from[axis].max(to[axis]) + reach)]
}

/// The first solid thing that the ray enters. One that it starts in is passed over, so that a body can look out.
pub fn raycast(space: Arg<'_>, from: Point, to: Point, work: &Work<'_>) -> Result<Value> {
    let (start, way) = (lone(of_point(from)), of_point(to) - of_point(from));
    let (mut hits, mut around) = (Vec::new(), rustc_hash::FxHashSet::default());
    each_piece(space, bounds_of_way(from, to, 0.0), work, |Piece { body, hull, .. }| {
        let Some((share, Separation { normal, distance, .. })) =
            cast(hull.convex(), Convex::point(&start), way, 0.0)
        else {
            return Ok(());
        };
        if body.is_some() && share == 0.0 {
            around.insert(id_of(body));
        } else if body.is_none_or(|body| !body.build.sensor) && way != ZERO {
            let normal = if share == 0.0 && distance < 0.0 { ZERO } else { normal };
            hits.push(Hit { id: id_of(body), share, at: of_point(from) + way * share, normal });
        }
        Ok(())
    })?;
    let hit = Hit::first(hits.into_iter().filter(|hit| !around.contains(&hit.id)));
    Ok(hit.map(|hit| Value::map(hit.fields(way))).into())
}

/// The first thing that would stop `shape`, if it were a body that went straight from one point to another.
pub fn shapecast(space: Arg<'_>, shape: Arg<'_>, from: Point, to: Point, work: &Work<'_>) -> Result<Value> {
    // No body has this id, since an empty string is text.
    let nameless = Key::Bytes([].into());
    let read = || work.rigid(Body::read_or_name(shape, Some(nameless))?);
    let Rigid { body: own, figure, .. } = read().map_err(|problem| problem.within("the shape"))?;
    let (way, rotation) = (of_point(to) - of_point(from), Rotation::of(own.motion[2]));
    let hulls: Vec<_> =
        figure.hulls.iter().map(|hull| hull.clone().placed(of_point(from), rotation)).collect();
    let mut first = None;
    each_piece(space, bounds_of_way(from, to, own.build.reach()), work, |piece| {
        if !stops(&own, piece.body) {
            return Ok(());
        }
        for hull in &hulls {
            work.spend(8 * cost(piece.hull.convex(), hull.convex()))?;
            first = Hit::first(first.take().into_iter().chain(hit_of(&piece, hull, way)));
        }
        Ok(())
    })?;
    let fields = |hit: Hit| {
        let center = narrowed(of_point(from) + way * hit.share);
        Value::map(hit.fields(way).into_iter().chain([("center", center.into())]))
    };
    Ok(first.map(fields).into())
}

/// By the rules of a step. `other` is nothing for the tiles.
fn stops(own: &Body, other: Option<&Body>) -> bool {
    let is_default = |group: &Key| matches!(group, Key::Text(name) if &**name == "default");
    let hits = |one: &Build, other: &Build| {
        let is_other =
            |group: &Key| other.group.as_ref().map_or_else(|| is_default(group), |own| own == group);
        one.hits.as_ref().is_none_or(|groups| groups.iter().any(is_other))
    };
    match other {
        Some(Body { id, build, .. }) => {
            *id != own.id && !build.sensor && hits(&own.build, build) && hits(build, &own.build)
        }
        None => (own.build.hits.as_ref())
            .is_none_or(|groups| groups.iter().any(|group| is_default(group) || *group == TILES.into())),
    }
}

fn hit_of(piece: &Piece<'_>, hull: &Hull, way: Vector) -> Option<Hit> {
    let (solid, moved) = (piece.hull.convex(), hull.convex());
    let skin = SKIN.min(hull.depth / 2.0);
    let (sunk_at, sunk) = cast(solid, moved, way, -skin).or_else(|| {
        // It may end its way less deep than that.
        let end = separation(solid, moved, way, 0.0);
        (end.distance <= 0.0 && end.normal.dot(way) < -skin).then_some((1.0, end))
    })?;
    let closing = -sunk.normal.dot(way);
    // It may slide along what it starts in, or leave it.
    if closing <= 1e-6 * way.length() {
        return None;
    }
    // A shape that slides on a floor has been touching it all the way, and is stopped by what it then sinks into.
    let (touch_at, touch) = cast(solid, moved, way, 0.0)?;
    let (share, apart) =
        if -touch.normal.dot(way) > 1e-6 * way.length() { (touch_at, touch) } else { (sunk_at, sunk) };
    let up = Rotation::of(piece.body.map_or(0.0, |body| body.motion[2])).apply(vector(0.0, -1.0));
    if piece.one_way && (apart.normal.dot(up) < ONE_WAY_SLOPE || apart.distance < -hull.depth.min(2.0)) {
        return None;
    }
    let at = Manifold::new(solid, moved, way * share, apart, apart.distance + skin).middle().at;
    Some(Hit { id: id_of(piece.body), share, at, normal: apart.normal })
}

/// The ids of what overlaps a box, which may have no size, in the order of the list.
pub fn query(space: Arg<'_>, Rect { x, y, w, h }: Rect, work: &Work<'_>) -> Result<Value> {
    let area = Hull::rectangle(w, h).placed(vector(x + w / 2.0, y + h / 2.0), Rotation::of(0.0));
    let mut ids = Vec::new();
    each_piece(space, [[x, y], [x + w, y + h]], work, |Piece { body, hull, .. }| {
        if ids.last() != Some(&id_of(body)) && overlaps(hull.convex(), area.convex()) {
            ids.push(id_of(body));
        }
        Ok(())
    })?;
    Ok(Value::list(ids.iter().map(Key::to_value)))
}

fn weighed(arg: Arg<'_>, work: &Work<'_>) -> Result<Rigid> {
    let read = || work.rigid(Body::read(arg)?);
    read().map_err(|problem| blame("body", arg, Arg::Nil, problem))
}

pub fn mass(body: Arg<'_>, work: &Work<'_>) -> Result<f64> {
    weighed(body, work).map(|rigid| rigid.figure.mass.area * rigid.body.build.density)
}

/// The fields that an impulse changes. Only a dynamic body has any.
pub fn impulse(body: Arg<'_>, push: Point, at: Option<Point>, work: &Work<'_>) -> Result<Value> {
    let Rigid { body: Body { motion, build, .. }, figure, .. } = weighed(body, work)?;
    let properties = figure.mass;
    let mut fields = Vec::new();
    if build.kind == Kind::Dynamic {
        let mass = properties.area * build.density;
        fields.extend([("vx", motion[3] + push[X] / mass), ("vy", motion[4] + push[Y] / mass)]);
        if let Some(at) = at.filter(|_| !build.upright) {
            let centre = in_world(motion, [properties.centre.x, properties.centre.y]);
            let torque = (at[X] - centre[X]) * push[Y] - (at[Y] - centre[Y]) * push[X];
            fields.push(("spin", motion[5] + torque / (properties.inertia * build.density)));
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
    work: &Work<'_>,
) -> Result<Vec<(Outline, Vec<Vec2>)>> {
    let mut outlines = Vec::new();
    each_piece(space, [[x, y], [x + w, y + h]], work, |Piece { body, hull, .. }| {
        let kind = match body.map(|body| &body.build) {
            Some(build) if build.sensor => Outline::Sensor,
            Some(build) if build.kind == Kind::Dynamic => Outline::Dynamic,
            _ => Outline::Still,
        };
        outlines.push((kind, edge(hull, body.map_or(0.0, |body| body.motion[2]))));
        Ok(())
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
fn edge(hull: &Hull, angle: f64) -> Vec<Vec2> {
    let half_circle = |centre: Vector, from: Vector| {
        (0..=12).map(move |step| {
            let (sin, cos) = sin_cos(f64::from(step) * std::f64::consts::PI / 12.0);
            centre + (from * cos + vector(-from.y, from.x) * sin) * hull.radius
        })
    };
    let points: Vec<_> = match hull.corners[..] {
        [only] => {
            let right = Rotation::of(angle).apply(vector(1.0, 0.0));
            [only.at]
                .into_iter()
                .chain(half_circle(only.at, right))
                .chain(half_circle(only.at, right * -1.0))
                .collect()
        }
        [first, last] => (half_circle(last.at, first.normal).chain(half_circle(first.at, last.normal)))
            .chain([last.at + first.normal * hull.radius])
            .collect(),
        _ => hull.corners.iter().chain(&hull.corners[..1]).map(|corner| corner.at).collect(),
    };
    points.into_iter().map(narrowed).collect()
}
