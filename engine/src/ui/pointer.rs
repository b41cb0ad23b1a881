//! The mouse and the fingers, as one pointer that goes down, moves and comes up.

use crate::base::math::Vec2;
use crate::sim::input::{Button, InputState};
use crate::sim::menus::Grab;

pub const CLICK: Button = Button::Mouse("mouse_left");

/// Each that went down in this step: a finger by its id, or else the mouse.
pub fn presses(input: &InputState) -> Vec<(Option<u32>, Vec2)> {
    let fingers: Vec<_> = input.touches.landed().iter().map(|(id, at)| (Some(*id), *at)).collect();
    if fingers.is_empty() && input.presses().contains(&CLICK) { vec![(None, input.mouse)] } else { fingers }
}

/// Where it is now, and whether it is still down.
pub fn follow(grab: Grab, input: &InputState) -> (Vec2, bool) {
    let Some(id) = grab.finger else { return (input.mouse, input.held().contains(&CLICK)) };
    let find = |fingers: &[(u32, Vec2)]| fingers.iter().find(|(own, _)| *own == id).map(|(_, at)| *at);
    match find(input.touches.held()) {
        Some(at) => (at, true),
        None => (find(input.touches.lifted()).unwrap_or(grab.last), false),
    }
}
