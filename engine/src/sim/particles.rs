//! The bursts of particles that are still alive.

use std::rc::Rc;

use super::part::{CopyOnWrite, Part, Step};
use super::stored::{Stored, forms, stored_as};
use crate::base::limits::{self, BURSTS, PARTICLE_STAGES, PARTICLES};
use crate::base::problem::{Problem, Result};
use crate::kit::particles::{Burst, scrambled};

/// Bursts are shared between copies of the state in runs of this many, so that one more copies next to nothing.
const RUN: usize = 64;

#[derive(Clone, Debug, PartialEq)]
struct Run {
    bursts: Vec<Rc<Burst>>,
    particles: usize,
    /// When the first of them ends.
    end: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Particles {
    runs: Vec<Rc<Run>>,
    /// Bursts since the run began, which seeds the next.
    emitted: u64,
}

impl Particles {
    /// Oldest first. Some may be dead.
    pub fn bursts(&self) -> impl Iterator<Item = &Burst> {
        self.runs.iter().flat_map(|run| &run.bursts).map(Rc::as_ref)
    }

    /// Random bits for the next burst.
    pub fn next_seed(&self, run_seed: u64) -> u64 {
        scrambled(scrambled(run_seed).wrapping_add(self.emitted).wrapping_add(1))
    }

    pub fn emit(&mut self, burst: Burst) -> Result<()> {
        let fits = |bursts: usize, particles: usize| {
            bursts < BURSTS && particles + burst.count as usize <= PARTICLES
        };
        if !fits(self.runs.len() * RUN, self.runs.iter().map(|run| run.particles).sum()) {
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
        if self.runs.last().is_none_or(|run| run.bursts.len() == RUN) {
            self.runs.push(Rc::new(Run { bursts: Vec::new(), particles: 0, end: f64::INFINITY }));
        }
        if let Some(run) = self.runs.last_mut().map(Rc::make_mut) {
            (run.particles, run.end) = (run.particles + burst.count as usize, run.end.min(burst.end()));
            run.bursts.push(burst);
        }
    }

    pub fn clear(&mut self) {
        self.runs.clear();
    }
}

impl Part for Particles {
    const DESCRIPTION: &str = "the particles";

    fn advance(particles: &mut CopyOnWrite<Self>, step: Step) {
        // A frame may show a time as early as the last step's.
        let shown = step.seconds - step.dt;
        if particles.runs.iter().all(|run| run.end > shown) {
            return;
        }
        for run in particles.runs.iter_mut().filter(|run| run.end <= shown).map(Rc::make_mut) {
            run.bursts.retain(|burst| burst.end() > shown);
            run.particles = run.bursts.iter().map(|burst| burst.count as usize).sum();
            run.end = run.bursts.iter().map(|burst| burst.end()).fold(f64::INFINITY, f64::min);
        }
        particles.runs.retain(|run| !run.bursts.is_empty());
    }

    fn restart(particles: &mut CopyOnWrite<Self>, _: f64) {
        particles.clear();
    }

    fn weigh(&self, kept: &Self) -> usize {
        let newer = self.emitted.saturating_sub(kept.emitted).min((self.runs.len() * RUN) as u64) as usize;
        newer * (size_of::<Burst>() + 64) + self.runs.len() * size_of::<usize>()
    }

    fn hash(&self) -> u64 {
        self.hash_stored()
    }
}

impl Stored for Particles {
    type Form = forms::Particles;

    fn store(&self) -> Self::Form {
        forms::Particles { emitted: self.emitted, bursts: self.bursts().map(Burst::store).collect() }
    }

    fn restore(form: Self::Form) -> Result<Self> {
        let mut particles = Self { emitted: form.emitted, ..Self::default() };
        for burst in Vec::<Burst>::restore(form.bursts)? {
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

stored_as!(
    Burst,
    Burst {
        at,
        born,
        seed,
        count,
        life,
        speed,
        angle,
        spread,
        gravity,
        drag,
        spin,
        sizes,
        colors,
        sprite,
        mode,
        group
    }
);
