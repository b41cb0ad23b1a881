//! A body with all that follows from it alone: its pieces, its mass and its hashes.

use std::rc::Rc;

use super::body::{Body, Build, Motion};
use super::hash::{self, Hash};
use super::pieces::Figure;

#[derive(Clone)]
pub struct Rigid {
    pub body: Body,
    pub figure: Rc<Figure>,
    pub id_hash: u64,
    build_hash: Hash,
}

impl Rigid {
    #[inline]
    pub fn new(body: Body, figure: Rc<Figure>) -> Self {
        Self { id_hash: hash::of_key(&body.id), build_hash: hash_of(&body.build, &figure), body, figure }
    }

    /// Of all that the solver reads in it, if it moved so. The next step tells by this whether the game has changed it.
    pub fn state(&self, motion: &Motion) -> u32 {
        self.build_hash.numbers(motion).short()
    }
}

fn hash_of(build: &Build, figure: &Figure) -> Hash {
    let Build { kind, density, friction, bounce, damping, gravity_scale, .. } = build;
    let Build { upright, sensor, bullet, one_way, group, hits, .. } = build;
    let flags = [*upright, *sensor, *bullet, *one_way, group.is_some(), hits.is_some()];
    let hash = figure
        .hash
        .word(flags.into_iter().fold(*kind as u64, |bits, flag| bits << 1 | u64::from(flag)))
        .numbers(&[*density, *friction, *bounce, *damping, *gravity_scale]);
    group.iter().chain(hits.iter().flatten()).fold(hash, Hash::key)
}
