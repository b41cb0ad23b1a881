//! The bursts of particles that are still alive.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::part::{CopyOnWrite, Part, StepTime};
use super::stored::Stored;
use crate::base::limits::{self, BURSTS, PARTICLE_STAGES, PARTICLES};
use crate::base::problem::{Problem, Result};
use crate::kit::particles::{Burst, scrambled};

/// Bursts are shared between copies of the state in chunks of this many, so that one more copies next to nothing.
const CHUNK: usize = 64;

#[derive(Clone, Debug, PartialEq)]
struct Chunk {
    bursts: Vec<Rc<Burst>>,
    particles: usize,
    /// When the first of them ends.
    end: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Particles {
    chunks: Vec<Rc<Chunk>>,
    /// Bursts since the chunk began, which seeds the next.
    emitted: u64,
}

impl Particles {
    /// Oldest first. Some may be dead.
    pub fn bursts(&self) -> impl Iterator<Item = &Burst> {
        self.chunks.iter().flat_map(|chunk| &chunk.bursts).map(Rc::as_ref)
    }

    /// Random bits for the next burst.
    pub fn next_seed(&self, run_seed: u64) -> u64 {
        scrambled(scrambled(run_seed).wrapping_add(self.emitted).wrapping_add(1))
    }

    pub fn emit(&mut self, burst: Burst) -> Result<()> {
        let fits = |bursts: usize, particles: usize| {
            bursts < BURSTS && particles + burst.count as usize <= PARTICLES
        };
        if !fits(self.chunks.len() * CHUNK, self.chunks.iter().map(|chunk| chunk.particles).sum()) {
            let living = || self.bursts().filter(|other| other.end() > burst.born);
            let hint = |problem: Problem| problem.hint("emit fewer, or give them a shorter `life`");
            limits::check_count(
                "the number of calls whose particles are alive",
                living().count() as u64 + 1,
                BURSTS,
            )
            .map_err(hint)?;
            let particles = living().chain([&burst]).map(|burst| u64::from(burst.count)).sum();
            limits::check_count("the number of live particles", particles, PARTICLES).map_err(hint)?;
        }
        self.emitted = self.emitted.wrapping_add(1);
        self.add(Rc::new(burst));
        Ok(())
    }

    fn add(&mut self, burst: Rc<Burst>) {
        if self.chunks.last().is_none_or(|chunk| chunk.bursts.len() == CHUNK) {
            self.chunks.push(Rc::new(Chunk { bursts: Vec::new(), particles: 0, end: f64::INFINITY }));
        }
        if let Some(chunk) = self.chunks.last_mut().map(Rc::make_mut) {
            (chunk.particles, chunk.end) =
                (chunk.particles + burst.count as usize, chunk.end.min(burst.end()));
            chunk.bursts.push(burst);
        }
    }

    pub fn clear(&mut self) {
        self.chunks.clear();
    }
}

impl Part for Particles {
    const DESCRIPTION: &str = "the particles";

    fn advance(particles: &mut CopyOnWrite<Self>, step: StepTime) {
        // A frame may show a time as early as the last step's.
        let shown = step.seconds - step.dt;
        if particles.chunks.iter().all(|chunk| chunk.end > shown) {
            return;
        }
        for chunk in particles.chunks.iter_mut().filter(|chunk| chunk.end <= shown).map(Rc::make_mut) {
            chunk.bursts.retain(|burst| burst.end() > shown);
            chunk.particles = chunk.bursts.iter().map(|burst| burst.count as usize).sum();
            chunk.end = chunk.bursts.iter().map(|burst| burst.end()).fold(f64::INFINITY, f64::min);
        }
        particles.chunks.retain(|chunk| !chunk.bursts.is_empty());
    }

    fn restart(particles: &mut CopyOnWrite<Self>, _: f64) {
        particles.clear();
    }

    fn weigh(&self, kept: &Self) -> usize {
        let newer =
            self.emitted.saturating_sub(kept.emitted).min((self.chunks.len() * CHUNK) as u64) as usize;
        newer * (size_of::<Burst>() + 64) + self.chunks.len() * size_of::<usize>()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParticlesForm {
    emitted: u64,
    bursts: Vec<Burst>,
}

impl Stored for Particles {
    type Form = ParticlesForm;

    fn store(&self) -> Self::Form {
        ParticlesForm { emitted: self.emitted, bursts: self.bursts().cloned().collect() }
    }

    fn restore(form: Self::Form) -> Result<Self> {
        let mut particles = Self { emitted: form.emitted, ..Self::default() };
        for burst in form.bursts {
            let has_stages = [burst.sizes.len(), burst.colors.len()]
                .iter()
                .all(|count| (1..=PARTICLE_STAGES).contains(count));
            if !has_stages || burst.count as usize > PARTICLES {
                return Err(Problem::new("it has particles that no game could have made"));
            }
            particles.add(Rc::new(burst));
        }
        Ok(particles)
    }
}
