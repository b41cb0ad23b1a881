//! Fingers on a touch screen.

use serde::{Deserialize, Serialize};

use crate::base::limits::TOUCHES;
use crate::base::math::Vec2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Touches {
    /// Oldest first.
    held: Vec<(u32, Vec2)>,
    /// Those that landed in this step, so that the quickest tap is seen.
    landed: Vec<(u32, Vec2)>,
    /// Those that lifted in this step, where they were last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) lifted: Vec<(u32, Vec2)>,
    /// The one that landed when no other was down, while it stays down.
    mouse: Option<u32>,
}

impl Touches {
    pub fn is_settled(&self) -> bool {
        self.landed.is_empty() && self.lifted.is_empty()
    }

    pub fn begin_step(&mut self) {
        self.landed.clear();
        self.lifted.clear();
    }

    /// Says whether this finger is the mouse.
    pub fn touch(&mut self, id: u32, position: Vec2) -> bool {
        if let Some(finger) = self.held.iter_mut().find(|finger| finger.0 == id) {
            finger.1 = position;
        } else if self.held.len().max(self.landed.len()) < TOUCHES {
            if self.held.is_empty() {
                self.mouse = Some(id);
            }
            self.held.push((id, position));
            self.landed.retain(|finger| finger.0 != id);
            self.landed.push((id, position));
        }
        self.mouse == Some(id)
    }

    /// Says whether this finger was the mouse.
    pub fn lift(&mut self, id: u32) -> bool {
        if let Some(place) = self.held.iter().position(|finger| finger.0 == id) {
            self.lifted.retain(|finger| finger.0 != id);
            self.lifted.push(self.held.remove(place));
        }
        self.mouse.take_if(|mouse| *mouse == id).is_some()
    }

    pub fn held(&self) -> &[(u32, Vec2)] {
        &self.held
    }

    pub fn landed(&self) -> &[(u32, Vec2)] {
        &self.landed
    }

    pub fn lifted(&self) -> &[(u32, Vec2)] {
        &self.lifted
    }

    pub fn is_held(&self, id: u32) -> bool {
        self.held.iter().any(|finger| finger.0 == id)
    }

    /// With the taps that began and ended in this step.
    pub fn seen(&self) -> impl Iterator<Item = (u32, Vec2)> {
        self.held.iter().chain(self.landed.iter().filter(|finger| !self.is_held(finger.0))).copied()
    }
}
