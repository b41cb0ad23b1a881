//! SDL's events as the host's.

use gamehost_engine::base::limits::FIELD_LENGTH;
use gamehost_engine::base::math::vec2;
use gamehost_engine::sim::input::{Button, Event};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseWheelDirection;

use crate::screen::ScreenEvent;

/// The touch device that SDL gives for a mouse or a trackpad.
const NOT_A_SCREEN: i64 = -1;

/// The sdl2 crate has no name for this event.
const KEYMAP_CHANGED: u32 = 0x304;

pub fn key_labels() -> impl Iterator<Item = ScreenEvent> {
    (0..=u8::MAX.into()).filter_map(|scancode| {
        let key = Button::from_scancode(scancode)?;
        // A key that types nothing has a code above any character's.
        let typed = char::from_u32(Keycode::from_scancode(Scancode::from_i32(scancode)?)?.into_i32() as u32)?;
        Some(ScreenEvent::KeyLabel(key, typed))
    })
}

/// Ctrl-V or Cmd-V, by the letter and not its place, or Shift-Insert. AltGr is Ctrl and Alt on Windows.
pub fn is_paste(event: &SdlEvent) -> bool {
    let SdlEvent::KeyDown { keycode, keymod, .. } = event else { return false };
    let is_command = keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD);
    (*keycode == Some(Keycode::V) && is_command && !keymod.intersects(Mod::LALTMOD | Mod::RALTMOD))
        || (*keycode == Some(Keycode::INSERT) && keymod.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD))
}

/// As much as any field takes, on one line.
pub fn pasted(clipboard: &str) -> Option<ScreenEvent> {
    let text: String = clipboard.lines().collect::<Vec<_>>().join(" ").chars().take(FIELD_LENGTH).collect();
    (!text.is_empty()).then(|| ScreenEvent::Input(Event::Text(text.into())))
}

/// `density` is device pixels to one of the window's own units, and `size` is in device pixels.
pub fn translate(event: SdlEvent, density: f32, size: (u32, u32), events: &mut Vec<ScreenEvent>) {
    let key = |scancode: Option<Scancode>| Button::from_scancode(scancode? as i32);
    let pointer = |x: i32, y: i32| ScreenEvent::Input(Event::Mouse(vec2(x as f32, y as f32) * density));
    let input = |event: Option<Event>| event.map(ScreenEvent::Input);
    let translated = match event {
        SdlEvent::Quit { .. } => Some(ScreenEvent::Close),
        SdlEvent::KeyDown { scancode, repeat: true, .. } => key(scancode).map(ScreenEvent::KeyRepeat),
        SdlEvent::KeyDown { scancode, .. } => input(key(scancode).map(Event::Down)),
        SdlEvent::KeyUp { scancode, .. } => input(key(scancode).map(Event::Up)),
        SdlEvent::TextInput { text, .. } => input(Some(Event::Text(text.into()))),
        SdlEvent::MouseMotion { x, y, .. } => Some(pointer(x, y)),
        SdlEvent::MouseButtonDown { mouse_btn, x, y, .. } => {
            events.push(pointer(x, y));
            input(Button::from_mouse(mouse_btn as u8).map(Event::Down))
        }
        SdlEvent::MouseButtonUp { mouse_btn, .. } => {
            input(Button::from_mouse(mouse_btn as u8).map(Event::Up))
        }
        SdlEvent::MouseWheel { y, direction, .. } if y != 0 => {
            input(Some(Event::Wheel(if direction == MouseWheelDirection::Flipped { -y } else { y } as f32)))
        }
        SdlEvent::FingerDown { touch_id, finger_id, x, y, .. }
        | SdlEvent::FingerMotion { touch_id, finger_id, x, y, .. }
            if touch_id != NOT_A_SCREEN =>
        {
            input(Some(Event::Touch(finger_id as u32, vec2(x * size.0 as f32, y * size.1 as f32))))
        }
        SdlEvent::FingerUp { touch_id, finger_id, .. } if touch_id != NOT_A_SCREEN => {
            input(Some(Event::Lift(finger_id as u32)))
        }
        SdlEvent::Unknown { type_: KEYMAP_CHANGED, .. } => return events.extend(key_labels()),
        SdlEvent::Window { win_event, .. } => match win_event {
            WindowEvent::Hidden | WindowEvent::Minimized => Some(ScreenEvent::Visible(false)),
            WindowEvent::Shown | WindowEvent::Restored | WindowEvent::Maximized | WindowEvent::Exposed => {
                Some(ScreenEvent::Visible(true))
            }
            WindowEvent::FocusGained => Some(ScreenEvent::Focus(true)),
            WindowEvent::FocusLost => Some(ScreenEvent::Focus(false)),
            _ => None,
        },
        _ => None,
    };
    events.extend(translated);
}
