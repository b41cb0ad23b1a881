//! Shapes as the convex pieces that the solver takes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::body::{Form, Shape};
use super::hash::Hash;
use super::hull::{Hull, Mass, Rotation, Vector, ZERO, of_point, vector};
use crate::base::geometry::crosses_itself;
use crate::base::limits::{self, PHYSICS_PIECES};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::Point;

/// The pieces of some tiles, each with whether it is solid only from above.
pub type Chunk = Rc<[(Hull, bool)]>;

/// All that follows from a body's shapes, which many bodies may have in common.
pub struct Figure {
    pub shapes: Vec<Shape>,
    pub hash: Hash,
    pub hulls: Vec<Hull>,
    /// Of all its hulls.
    pub corner_count: usize,
    /// At a density of 1.
    pub mass: Mass,
}

impl Figure {
    /// `spend` is told of long work before it is done, and may refuse it.
    pub fn new(shapes: &[Shape], spend: &dyn Fn(usize) -> Result<()>) -> Result<Self> {
        let hulls = pieces(shapes, spend)?;
        let mass = Mass::sum(hulls.iter().map(|hull| hull.mass));
        let corner_count = hulls.iter().map(|hull| hull.corners.len()).sum();
        Ok(Self { shapes: shapes.to_vec(), hash: Self::hash_of(shapes), hulls, corner_count, mass })
    }

    pub fn hash_of(shapes: &[Shape]) -> Hash {
        let add = |hash: Hash, Shape { form, at, angle }: &Shape| {
            let hash = hash.numbers(&[at[0], at[1], *angle]);
            match form {
                Form::Box { w, h } => hash.word(0).numbers(&[*w, *h]),
                Form::Capsule { r, length } => hash.word(1).numbers(&[*r, *length]),
                Form::Polygon(points) => hash.word(2).numbers(points.as_flattened()),
            }
        };
        shapes.iter().fold(Hash::default(), add)
    }
}

fn pieces(shapes: &[Shape], spend: &dyn Fn(usize) -> Result<()>) -> Result<Vec<Hull>> {
    let mut pieces = Vec::with_capacity(shapes.len());
    for Shape { form, at, angle } in shapes {
        let is_moved = *at != [0.0; 2] || *angle != 0.0;
        let mut add = |hull: Hull| {
            pieces.push(if is_moved { hull.placed(of_point(*at), Rotation::of(*angle)) } else { hull });
        };
        match *form {
            Form::Box { w, h } => add(Hull::rectangle(w, h)),
            Form::Capsule { r, length } if length < 1e-3 => add(Hull::new(&[ZERO], r)),
            Form::Capsule { r, length } => {
                add(Hull::new(&[-0.5, 0.5].map(|end| vector(0.0, end * length)), r))
            }
            Form::Polygon(ref points) => {
                spend(points.len() * points.len())?;
                convex_parts(points)?.into_iter().for_each(add);
            }
        }
        check_piece_count(pieces.len())?;
    }
    Ok(pieces)
}

pub fn check_piece_count(count: usize) -> Result<()> {
    limits::check_count("the number of convex pieces", count as u64, PHYSICS_PIECES)
}

/// Hertel and Mehlhorn's method: cut it into triangles, and take out each cut that leaves both its ends convex.
pub fn convex_parts(points: &[Point]) -> Result<Vec<Hull>> {
    let corners: Vec<_> = points.iter().copied().map(of_point).collect();
    if crosses_itself(&corners) {
        return Err(
            Problem::new("its polygon crosses itself").hint("list the points in order round its edge")
        );
    }
    let bend = |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).cross(corners[c] - corners[b]);
    let indices = earcutr::earcut(points.as_flattened(), &[], 2).unwrap_or_default();
    let mut parts: Vec<Vec<usize>> = (indices.chunks_exact(3).map(|three| [three[0], three[1], three[2]]))
        .filter(|triangle| bend(*triangle).abs() > 1e-9)
        .map(|[a, b, c]| if bend([a, b, c]) > 0.0 { vec![a, b, c] } else { vec![a, c, b] })
        .collect();
    let edges = |part: &[usize]| {
        (0..part.len()).map(|at| [part[at], part[(at + 1) % part.len()]]).collect::<Vec<_>>()
    };
    let cuts: Vec<_> = (parts.iter().enumerate())
        .flat_map(|(place, part)| edges(part).into_iter().map(move |edge| (edge, place)))
        .collect();
    let mut owners: FxHashMap<_, _> = cuts.iter().copied().collect();
    for ([from, to], _) in cuts {
        let (Some(&own), Some(&other)) = (owners.get(&[from, to]), owners.get(&[to, from])) else { continue };
        // Each part's corners, from the end of the cut round to its start.
        let opened = |part: &[usize], first: usize| {
            let start = part.iter().position(|corner| *corner == first)?;
            Some([&part[start..], &part[..start]].concat())
        };
        let (Some(left), Some(right)) = (opened(&parts[own], to), opened(&parts[other], from)) else {
            continue;
        };
        if own != other
            && bend([left[left.len() - 2], from, right[1]]) >= 0.0
            && bend([right[right.len() - 2], to, left[1]]) >= 0.0
        {
            owners.extend(edges(&std::mem::take(&mut parts[other])).into_iter().map(|edge| (edge, own)));
            parts[own] = [&left[..], &right[1..right.len() - 1]].concat();
        }
    }
    let hull = |part: &Vec<usize>| {
        let around = |at: usize| [at + part.len() - 1, at, at + 1].map(|at| part[at % part.len()]);
        // A face in two halves would hold a box at only one of them.
        let kept: Vec<Vector> =
            (0..part.len()).filter(|at| bend(around(*at)) > 1e-9).map(|at| corners[part[at]]).collect();
        (kept.len() > 2).then(|| Hull::new(&kept, 0.0))
    };
    let hulls: Vec<_> = parts.iter().filter_map(hull).collect();
    if hulls.is_empty() {
        return Err(
            Problem::new("its polygon has no area").hint("give three points or more, not all on one line")
        );
    }
    Ok(hulls)
}
