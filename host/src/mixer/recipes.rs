//! The samples of recipes. The last ones used are kept, and a flood of new ones is thinned.

use std::collections::VecDeque;
use std::sync::Arc;

use gamehost_engine::assets::Clip;
use gamehost_engine::assets::synth::Recipe;
use gamehost_engine::base::limits::{RECIPE_BURST_SECONDS, RECIPE_FRAMES_KEPT, VOICES};
use gamehost_engine::game::sound::Playable;
use gamehost_engine::sim::random::Random;

const MOST_KEPT: usize = 256;

#[derive(Default)]
pub struct Recipes {
    /// Oldest first.
    kept: VecDeque<(Arc<Recipe>, Clip)>,
    /// When the voices, all playing together, would have got through what has been made so far.
    busy_until: f64,
    plays: u64,
}

impl Recipes {
    /// Nothing if far more new sound is asked for than the voices could play. `now` is in seconds.
    pub fn clip(&mut self, sound: Playable, now: f64) -> Option<Clip> {
        let recipe = match sound {
            Playable::Clip(clip) => return Some(clip),
            Playable::Recipe(recipe) => recipe,
        };
        let mut clip = match self.kept.iter().position(|(kept, _)| *kept == recipe) {
            Some(place) => self.kept.remove(place)?.1,
            None => self.make(&recipe, now)?,
        };
        self.plays += 1;
        let detune = recipe.randomness() * (2.0 * Random::new(self.plays).float() - 1.0);
        self.kept.push_back((recipe, clip.clone()));
        clip.rate = (f64::from(clip.rate) * (1.0 + detune).clamp(0.05, 4.0)) as u32;
        Some(clip)
    }

    fn make(&mut self, recipe: &Recipe, now: f64) -> Option<Clip> {
        if (self.busy_until - now) * VOICES as f64 > RECIPE_BURST_SECONDS {
            return None;
        }
        self.busy_until = self.busy_until.max(now) + recipe.seconds() / VOICES as f64;
        let clip = Clip::of(recipe);
        let mut frames =
            clip.frames.len() + self.kept.iter().map(|(_, clip)| clip.frames.len()).sum::<usize>();
        while frames > RECIPE_FRAMES_KEPT || self.kept.len() >= MOST_KEPT {
            frames -= self.kept.pop_front()?.1.frames.len();
        }
        Some(clip)
    }
}
