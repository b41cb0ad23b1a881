//! The camera.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::glide::Glide;
use super::part::{CopyOnWrite, Part, StepTime};
use super::random::Random;
use crate::base::geometry::Lens;
use crate::base::math::{Rect, Vec2, exp, lerp, vec2};

/// Coordinates are kept within this, so that no sum or difference of them overflows.
pub const FARTHEST: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pose {
    center: Vec2,
    zoom: f64,
    shake: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    /// Until a game moves the camera, it is at the middle of the view, whatever size that is.
    center: Option<Vec2>,
    target: Option<Vec2>,
    lag: f64,
    bounds: Option<Rect>,
    zoom: Glide,
    /// Its strength in pixels.
    shaking: Glide,
    shake: Vec2,
    /// Where it was a step ago, unless it has jumped since.
    before: Option<Pose>,
    target_before: Option<Vec2>,
}

impl Default for Camera {
    fn default() -> Self {
        let (zoom, shaking) = (Glide::at(1.0), Glide::at(0.0));
        Self {
            center: None,
            target: None,
            lag: 0.0,
            bounds: None,
            zoom,
            shaking,
            shake: Vec2::ZERO,
            before: None,
            target_before: None,
        }
    }
}

impl Camera {
    pub fn follow(&mut self, target: Vec2, lag: f64) {
        self.target = Some(target);
        self.lag = lag;
    }

    pub fn jump(&mut self, center: Vec2) {
        self.center = Some(center);
        self.target = None;
        self.before = None;
    }

    pub fn set_bounds(&mut self, bounds: Option<Rect>) {
        self.bounds = bounds;
    }

    pub fn zoom_to(&mut self, zoom: f64, seconds: f64) {
        self.zoom.head_for(zoom, seconds);
    }

    /// A weak shake does not cut a stronger one short.
    pub fn shake(&mut self, pixels: f64, seconds: f64) {
        if pixels >= self.shaking.value() {
            self.shaking = Glide::new(pixels, 0.0, seconds);
        }
    }

    /// Moves on by `dt`. With 0 it only catches up with a target that has no lag.
    pub fn move_on(&mut self, StepTime { tick, dt, view, .. }: StepTime) {
        self.zoom.advance(dt);
        self.shaking.advance(dt);
        if let Some(target) = self.target {
            let target = self.confined(target, view);
            let caught_up = if self.lag > 0.0 { 1.0 - exp(-dt / self.lag) } else { 1.0 };
            let from = self.position(view, 1.0);
            self.center = Some(if caught_up < 1.0 { from.lerp(target, caught_up as f32) } else { target });
        }
        self.shake = match self.shaking.value() {
            0.0 => Vec2::ZERO,
            strength => vec2(strength as f32, 0.0).rotated(Random::for_drawing(!tick).float() * TAU),
        };
    }

    /// A copy that stays where it is whatever the size of the view.
    pub(super) fn placed(&self, view: Vec2) -> Self {
        Self { center: self.center.or(Some(view / 2.0)), ..self.clone() }
    }

    /// A copy whose last pose is inside the bounds for a view of this size.
    pub(super) fn fitted(&self, view: Vec2) -> Self {
        let before = self.before.map(|pose| Pose { center: self.confined(pose.center, view), ..pose });
        Self { before, ..self.clone() }
    }

    /// Notes where it is, for drawing between steps.
    pub(super) fn remember(&mut self, view: Vec2) {
        (self.before, self.target_before) = (Some(self.pose(view, 1.0)), self.target);
    }

    fn confined(&self, center: Vec2, view: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return center };
        let axis = |center: f32, start: f64, length: f64, view: f32| {
            let margin = (f64::from(view) / self.zoom.value()).min(length) / 2.0;
            f64::from(center).min(start + length - margin).max(start + margin) as f32
        };
        vec2(axis(center.x, bounds.x, bounds.w, view.x), axis(center.y, bounds.y, bounds.h, view.y))
    }

    /// `alpha` runs from the last step's pose at 0 to this one's at 1.
    fn pose(&self, view: Vec2, alpha: f64) -> Pose {
        let center = self.confined(self.center.unwrap_or(view / 2.0), view);
        let now = Pose { center, zoom: self.zoom.value(), shake: self.shake };
        match self.before {
            Some(before) if alpha < 1.0 => Pose {
                center: before.center.lerp(now.center, alpha as f32),
                zoom: lerp(before.zoom, now.zoom, alpha),
                shake: before.shake.lerp(now.shake, alpha as f32),
            },
            _ => now,
        }
    }

    pub fn position(&self, view: Vec2, alpha: f64) -> Vec2 {
        self.pose(view, alpha).center
    }

    /// Leaves shake out, so that aiming with the mouse is steady.
    pub fn to_world(&self, point: Vec2, view: Vec2, alpha: f64) -> Vec2 {
        let pose = self.pose(view, alpha);
        pose.center + (point - view / 2.0) / pose.zoom as f32
    }

    pub fn to_screen(&self, point: Vec2, view: Vec2, alpha: f64) -> Vec2 {
        let pose = self.pose(view, alpha);
        view / 2.0 + (point - pose.center) * pose.zoom as f32
    }

    /// Where the target is, on each axis along which it is moving and the camera has settled to its speed. While the gap
    /// still changes, snapping by the target would make the scenery tremble instead.
    fn companion(&self, view: Vec2, alpha: f64) -> [Option<f32>; 2] {
        /// In pixels a step.
        const SETTLED: f32 = 0.02;
        let (Some(to), Some(from), Some(before)) = (self.target, self.target_before, self.before) else {
            return [None; 2];
        };
        let (from, to) = (self.confined(from, view), self.confined(to, view));
        let gained = (to - from - (self.position(view, 1.0) - before.center)) * self.zoom.value() as f32;
        let axis = |from: f32, to: f32, gained: f32| {
            let is_in_step = gained.abs() < SETTLED && gained.abs() < (to - from).abs() / 8.0;
            is_in_step.then(|| lerp(from.into(), to.into(), alpha) as f32)
        };
        [axis(from.x, to.x, gained.x), axis(from.y, to.y, gained.y)]
    }

    /// What to draw through.
    pub fn lens(&self, view: Vec2, alpha: f64) -> Lens {
        let pose = self.pose(view, alpha);
        let (center, companion) = (pose.center + pose.shake / pose.zoom as f32, self.companion(view, alpha));
        Lens { center, zoom: pose.zoom as f32, companion }
    }
}

impl Part for Camera {
    const DESCRIPTION: &str = "the camera";

    fn begin_step(camera: &mut CopyOnWrite<Self>, step: StepTime) {
        let now = Some(camera.pose(step.view, 1.0));
        if (camera.before, camera.target_before) != (now, camera.target) {
            camera.remember(step.view);
        }
    }

    fn advance(camera: &mut CopyOnWrite<Self>, step: StepTime) {
        let is_still = camera.target.is_none() && !camera.zoom.is_moving() && !camera.shaking.is_moving();
        if !is_still || camera.shake != Vec2::ZERO {
            camera.move_on(step);
        }
    }
}
