//! The cameras that players have of their own.
//!
//! A step cannot know the size of the box that one will be drawn in. So each moves as if its view were a point, and is
//! fitted inside its bounds only when it is looked through.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::SimState;
use super::camera::Camera;
use super::part::{CopyOnWrite, Part, StepTime};
use crate::base::math::Vec2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cameras(pub BTreeMap<u8, Camera>);

fn as_a_point(step: StepTime) -> StepTime {
    StepTime { view: Vec2::ZERO, ..step }
}

impl SimState {
    /// A player's camera for a view of this size, or the common one if they have none.
    pub fn camera_of(&self, player: Option<u8>, view: Vec2) -> Cow<'_, Camera> {
        match player.and_then(|player| self.cameras.0.get(&player)) {
            Some(own) => Cow::Owned(own.fitted(view)),
            None => Cow::Borrowed(&self.camera),
        }
    }

    /// A player's own starts as a copy of the common one.
    pub fn camera_to_change(&mut self, player: Option<u8>, view: Vec2) -> &mut Camera {
        match player {
            Some(player) => self.cameras.0.entry(player).or_insert_with(|| self.camera.placed(view)),
            None => &mut self.camera,
        }
    }

    /// After `init`: each catches up with a target that has no lag.
    pub fn settle_cameras(&mut self, view: Vec2) {
        let step = StepTime { tick: self.tick, dt: 0.0, seconds: 0.0, view };
        self.camera.move_on(step);
        Part::advance(&mut self.cameras, step);
    }
}

impl Part for Cameras {
    const DESCRIPTION: &str = "the players' cameras";

    #[inline]
    fn begin_step(cameras: &mut CopyOnWrite<Self>, step: StepTime) {
        if !cameras.is_unused() {
            cameras.0.values_mut().for_each(|camera| camera.remember(as_a_point(step).view));
        }
    }

    #[inline]
    fn advance(cameras: &mut CopyOnWrite<Self>, step: StepTime) {
        if !cameras.is_unused() {
            cameras.0.values_mut().for_each(|camera| camera.move_on(as_a_point(step)));
        }
    }

    #[inline]
    fn is_unused(&self) -> bool {
        self.0.is_empty()
    }
}
