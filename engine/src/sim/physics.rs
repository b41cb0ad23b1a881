//! The solvers of a game's spaces. They are caches of what the world says, so none is stored: each epoch makes its own
//! from the bodies, live and in a replay alike.

use std::fmt;

use super::part::{CopyOnWrite, Part};
use super::stored::Stored;
use crate::base::extras;
use crate::base::problem::Result;

/// What a replay records. Another version gives other worlds.
pub const SOLVER: &str = "rapier2d 0.36.1";

#[cfg(feature = "physics")]
use crate::kit::physics::Solver;

/// Stands in where physics is left out.
#[cfg(not(feature = "physics"))]
#[derive(Clone)]
pub enum Solver {}

#[cfg(not(feature = "physics"))]
impl Solver {
    fn checksum(&self) -> u64 {
        match *self {}
    }
}

/// By the space's `id`, the last used last.
#[derive(Clone, Default)]
pub struct Solvers(pub Vec<(Option<crate::value::Key>, Solver)>);

impl PartialEq for Solvers {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for Solvers {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} solvers", self.0.len())
    }
}

impl Part for Solvers {
    const DESCRIPTION: &str = "the physics";

    fn restart(part: &mut CopyOnWrite<Self>, _: f64) {
        *part = CopyOnWrite::default();
    }

    #[cfg(feature = "physics")]
    fn weigh(&self, kept: &Self) -> usize {
        let weigh = |(id, solver): &(_, Solver)| {
            solver.weigh(kept.0.iter().find(|(other, _)| other == id).map(|(_, kept)| kept))
        };
        self.0.iter().map(weigh).sum()
    }

    fn hash(&self) -> u64 {
        // A checksum may step a solver, which would bring Rapier into a page that has no physics.
        if !extras::are_linked() {
            return 0;
        }
        self.0.iter().fold(0, |hash: u64, (_, solver)| hash.rotate_left(1) ^ solver.checksum())
    }
}

impl Stored for Solvers {
    type Form = ();

    fn store(&self) {}

    fn restore((): ()) -> Result<Self> {
        Ok(Self::default())
    }
}
