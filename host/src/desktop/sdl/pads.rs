//! Gamepads, through SDL's controller API.
//!
//! Their state is read each frame rather than taken from events, because the sdl2 crate panics on an event for a
//! button that it does not know.

use gamehost_engine::sim::input::{Axis, Button, Event, PADS, PadMaker};
use sdl2::controller::{Axis as SdlAxis, Button as SdlButton, GameController};
use sdl2::{GameControllerSubsystem, Sdl};

use crate::screen::ScreenEvent;

const BUTTONS: [SdlButton; 15] = {
    use SdlButton::*;
    [
        A,
        B,
        X,
        Y,
        Back,
        Guide,
        Start,
        LeftStick,
        RightStick,
        LeftShoulder,
        RightShoulder,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};
const AXES: [SdlAxis; 6] = {
    use SdlAxis::*;
    [LeftX, LeftY, RightX, RightY, TriggerLeft, TriggerRight]
};
/// An axis is rounded to this many steps each way, so that a resting stick's noise does not fill replays.
const AXIS_STEPS: f32 = 64.0;

#[derive(Default)]
struct Slot {
    /// Dropping it closes it.
    controller: Option<GameController>,
    /// Kept after the pad has gone, so that it gets its number back.
    model: String,
    /// The SDL id of the pad that was last said to be connected here.
    announced: Option<u32>,
    buttons: [bool; BUTTONS.len()],
    axes: [f32; AXES.len()],
}

pub struct Pads {
    subsystem: GameControllerSubsystem,
    slots: [Slot; PADS as usize],
}

impl Pads {
    pub fn open(sdl: &Sdl) -> Option<Self> {
        let subsystem = sdl.game_controller().ok()?;
        subsystem.set_event_state(false);
        let mut pads = Self { subsystem, slots: Default::default() };
        pads.find_new();
        Some(pads)
    }

    /// Call when a device has come or gone.
    pub fn find_new(&mut self) {
        for index in (0..self.subsystem.num_joysticks().unwrap_or(0))
            .filter(|index| self.subsystem.is_game_controller(*index))
        {
            let Ok(controller) = self.subsystem.open(index) else { continue };
            let is_this = |open: &GameController| open.instance_id() == controller.instance_id();
            if self.slots.iter().any(|slot| slot.controller.as_ref().is_some_and(is_this)) {
                continue;
            }
            let model =
                format!("{:?} {:?} {}", controller.vendor_id(), controller.product_id(), controller.name());
            let free = self
                .slots
                .iter_mut()
                .filter(|slot| !slot.controller.as_ref().is_some_and(GameController::attached));
            if let Some(slot) = free.min_by_key(|slot| slot.model != model) {
                (slot.controller, slot.model) = (Some(controller), model);
            }
        }
    }

    pub fn rumble(&mut self, pad: u8, strength: f64, seconds: f64) {
        let slot = self.slots.get_mut(usize::from(pad).wrapping_sub(1));
        if let Some(controller) = slot.and_then(|slot| slot.controller.as_mut()) {
            let speed = (strength * f64::from(u16::MAX)) as u16;
            // To SDL, no time at all is for ever. Many pads cannot rumble, which is no error.
            _ = controller.set_rumble(speed, speed, ((seconds * 1000.0) as u32).max(1));
        }
    }

    /// What has changed since the last call.
    pub fn poll(&mut self) -> Vec<ScreenEvent> {
        let (mut connected, mut events) = (Vec::new(), Vec::new());
        for (number, slot) in (1..).zip(&mut self.slots) {
            slot.controller = slot.controller.take().filter(GameController::attached);
            let id = slot.controller.as_ref().map(GameController::instance_id);
            let before = std::mem::replace(&mut slot.announced, id);
            if before != id {
                (slot.buttons, slot.axes) = Default::default();
                connected.extend(before.map(|_| ScreenEvent::PadDisconnected(number)));
                let maker =
                    slot.controller.as_ref().map(|pad| PadMaker::of(pad.vendor_id().unwrap_or(0), false));
                connected.extend(maker.map(|maker| ScreenEvent::PadConnected(number, maker)));
            }
            for (place, button) in (0..).zip(BUTTONS) {
                let is_down = slot.controller.as_ref().is_some_and(|controller| controller.button(button));
                if std::mem::replace(&mut slot.buttons[usize::from(place)], is_down) != is_down {
                    events.extend(Button::from_pad(number, place).map(if is_down {
                        Event::Down
                    } else {
                        Event::Up
                    }));
                }
            }
            for (place, axis) in (0..).zip(AXES) {
                let raw = slot.controller.as_ref().map_or(0, |controller| controller.axis(axis));
                let value = (f32::from(raw) / f32::from(i16::MAX) * AXIS_STEPS).round() / AXIS_STEPS;
                if std::mem::replace(&mut slot.axes[usize::from(place)], value) != value {
                    events.extend(Axis::from_pad(number, place).map(|axis| Event::Axis(axis, value)));
                }
            }
        }
        connected.into_iter().chain(events.into_iter().map(ScreenEvent::Input)).collect()
    }
}
