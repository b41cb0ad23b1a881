//! The stack of scenes, and the changes that wait for the end of a step or the middle of a fade.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SimState;
use super::part::{BYTES_A_VALUE, Part};
use super::schedule::TOLERANCE;
use crate::base::color::Color;
use crate::base::limits::{self, SCENES};
use crate::base::problem::{Problem, Result};
use crate::value::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// What its timers, systems, tweens and sequences know it by.
    pub id: i64,
    pub name: Arc<str>,
    /// While it is covered or fading out, on the clock that timers go by.
    held_since: Option<f64>,
}

/// A push enters, a pop leaves, and a replacement does both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub leaves: bool,
    pub enters: Option<Arc<str>>,
    pub data: Value,
    /// In seconds, out and in together.
    pub fade: f64,
    pub color: Color,
}

/// On the run's clock, so that it ends in a game whose clock is paused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fade {
    color: Color,
    /// When the screen is all that colour.
    middle: f64,
    half: f64,
    /// Whether the first waiting change is its own.
    is_going_out: bool,
}

impl Fade {
    fn amount(self, now: f64) -> f64 {
        (1.0 - (now - self.middle).abs() / self.half).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenes {
    /// The lowest first.
    pub stack: Vec<Scene>,
    pub waiting: Vec<Change>,
    fade: Option<Fade>,
}

impl Scenes {
    /// The top one, unless it is fading out.
    pub fn running(&self) -> Option<&Scene> {
        self.stack.last().filter(|scene| scene.held_since.is_none())
    }

    /// Since when the things that this scene started have been holding.
    #[inline]
    pub fn held_since(&self, owner: Option<i64>) -> Option<f64> {
        let owner = owner?;
        self.stack.iter().find(|scene| scene.id == owner)?.held_since
    }

    #[inline]
    pub fn holds(&self, owner: Option<i64>) -> bool {
        self.held_since(owner).is_some()
    }

    #[inline]
    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty() && self.fade.is_none()
    }

    /// What a fade covers the screen with.
    pub fn cover(&self, run_seconds: f64) -> Option<Color> {
        let fade = self.fade?;
        Some(fade.color.with_alpha(fade.amount(run_seconds) * f64::from(fade.color.a) / 255.0))
    }

    /// One that is waiting already is not made twice, as when two bullets end a game in one step, or two keys close a
    /// dialogue. Only the handler call that asked for the last may mean two pops, or two pushes with different data.
    pub fn ask_for(&mut self, change: Change, is_same_call: bool) -> Result<()> {
        let is_fading_out = self.fade.is_some_and(|fade| fade.is_going_out);
        let is_repeat = |last: &Change| {
            let is_same = (last.leaves, &last.enters) == (change.leaves, &change.enters);
            let may_be_meant = change.enters.is_none() || (!change.leaves && last.data != change.data);
            is_same && (is_fading_out || !is_same_call || !may_be_meant)
        };
        if self.waiting.last().is_some_and(is_repeat) {
            return Ok(());
        }
        let after = |depth: usize, change: &Change| {
            depth.saturating_sub(change.leaves.into()) + usize::from(change.enters.is_some())
        };
        let depth = self.waiting.iter().fold(self.stack.len(), after);
        if depth == 0 && change.enters.is_none() {
            return Err(Problem::new("there is no scene to leave").hint("call it once for each `scene.push`"));
        }
        limits::check_count(
            "the number of scenes",
            after(depth, &change).max(self.waiting.len() + 1) as u64,
            SCENES,
        )
        .map_err(|problem| {
            problem.hint("go from one scene to the next with `scene.replace`, and only once")
        })?;
        self.waiting.push(change);
        Ok(())
    }
}

impl SimState {
    /// Takes the first waiting change, if its time has come. If it has a fade, that begins first.
    pub fn next_scene_change(&mut self) -> Option<Change> {
        let (now, scenes) = (self.clock.run_seconds(), &*self.scenes);
        let Some(&Change { fade: seconds, color, .. }) = scenes.waiting.first() else {
            if scenes.fade.is_some_and(|fade| now + TOLERANCE >= fade.middle + fade.half) {
                self.scenes.fade = None;
            }
            return None;
        };
        if seconds > 0.0 && scenes.fade.is_none_or(|fade| !fade.is_going_out) {
            // With no scene there is nothing to fade out, and a fade that has not ended is gone on from.
            let covered =
                if scenes.stack.is_empty() { 1.0 } else { scenes.fade.map_or(0.0, |fade| fade.amount(now)) };
            let half = seconds / 2.0;
            self.scenes.fade =
                Some(Fade { color, middle: now + half * (1.0 - covered), half, is_going_out: true });
            self.hold_top_scene();
        }
        match self.scenes.fade {
            Some(fade) if fade.is_going_out && now + TOLERANCE < fade.middle => return None,
            Some(fade) if fade.is_going_out => {
                self.scenes.fade = Some(Fade { middle: now, is_going_out: false, ..fade })
            }
            _ => {}
        }
        Some(self.scenes.waiting.remove(0))
    }

    pub fn push_scene(&mut self, name: Arc<str>) -> Scene {
        self.hold_top_scene();
        let scene = Scene { id: self.run.next_id(), name, held_since: None };
        self.scenes.stack.push(scene.clone());
        scene
    }

    /// With all that it started.
    pub fn drop_top_scene(&mut self) {
        let Some(Scene { id, .. }) = self.scenes.stack.pop() else { return };
        self.timers.retain(|timer| timer.scene != Some(id));
        self.systems.retain(|system| system.scene != Some(id));
        self.tweens.0.retain(|tween| tween.scene != Some(id));
        self.sequences.0.retain(|sequence| sequence.scene != Some(id));
    }

    /// With those that are waiting.
    pub fn drop_scenes(&mut self) {
        while !self.scenes.stack.is_empty() {
            self.drop_top_scene();
        }
        self.scenes = Default::default();
    }

    fn hold_top_scene(&mut self) {
        let now = self.clock.steady_seconds();
        if let Some(top) = self.scenes.stack.last_mut() {
            top.held_since.get_or_insert(now);
        }
    }

    /// All that it started goes on from where it was held.
    pub fn release_top_scene(&mut self) -> Option<Scene> {
        let top = self.scenes.stack.last_mut()?;
        let seconds = top.held_since.take().map_or(0.0, |since| self.clock.steady_seconds() - since);
        self.timers.delay(top.id, seconds);
        self.tweens.delay(top.id, seconds);
        self.sequences.delay(top.id, seconds);
        Some(top.clone())
    }
}

impl Part for Scenes {
    const DESCRIPTION: &str = "the scenes";

    fn weigh(&self, _: &Self) -> usize {
        self.waiting.iter().map(|change| change.data.size() as usize * BYTES_A_VALUE).sum()
    }

    fn is_unused(&self) -> bool {
        self.stack.is_empty() && self.is_settled()
    }
}
