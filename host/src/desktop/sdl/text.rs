//! Typed text, with or without the input method.
//!
//! SDL 2 has one switch for both, so text without the input method takes a way of its own on each system.
#![allow(unsafe_code, reason = "the sdl2 crate cannot switch text events alone, or watch raw events")]

use std::ffi::{c_int, c_uint, c_ulong, c_void};
use std::ptr::null_mut;

use sdl2::VideoSubsystem;
use sdl2::event::{Event as SdlEvent, EventType, WindowEvent};
use sdl2::sys;

use crate::screen::TextInput;

pub struct Text {
    video: VideoSubsystem,
    wanted: TextInput,
    is_gated: bool,
}

impl Text {
    pub fn new(video: VideoSubsystem) -> Self {
        Self { video, wanted: TextInput::Off, is_gated: false }
    }

    pub fn is_wanted(&self) -> bool {
        self.wanted != TextInput::Off
    }

    pub fn set(&mut self, wanted: TextInput) {
        self.wanted = wanted;
        self.set_gated(false);
        let input = self.video.text_input();
        match (wanted, self.video.current_video_driver()) {
            (TextInput::Off, _) => input.stop(),
            (TextInput::Plain, "windows" | "wayland") if !is_on_sdl3() => {
                input.stop();
                switch(EventType::TextInput as u32, true);
            }
            (TextInput::Plain, "x11") if !is_on_sdl3() => {
                input.stop();
                self.set_gated(true);
            }
            // macOS has text only through the input method, and tells of each key before the input method sees it.
            _ => input.start(),
        }
    }

    /// Each event must pass through this.
    pub fn follow(&mut self, event: SdlEvent) -> SdlEvent {
        match event {
            SdlEvent::TextEditing { timestamp, window_id, text, .. } if self.is_gated => {
                return SdlEvent::TextInput { timestamp, window_id, text };
            }
            // SDL starts the input method again with the focus, and on Windows cannot stop it without. On X11 that
            // starts nothing, and stopping would drop text that is still in the queue.
            SdlEvent::Window { win_event: WindowEvent::FocusGained, .. }
                if self.wanted != TextInput::Composed && !self.is_gated =>
            {
                self.set(self.wanted);
            }
            _ => {}
        }
        event
    }

    fn set_gated(&mut self, is_gated: bool) {
        if std::mem::replace(&mut self.is_gated, is_gated) == is_gated {
            return;
        }
        switch(X_EVENT, is_gated);
        let change = if is_gated { sys::SDL_AddEventWatch } else { sys::SDL_DelEventWatch };
        // SAFETY: `self.video` keeps SDL running, and `gate` reads no data of its own.
        unsafe { change(Some(gate), null_mut()) };
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        self.set_gated(false);
    }
}

/// sdl2-compat, whose releases are numbered from 50, has no text at all unless the input method is started.
fn is_on_sdl3() -> bool {
    sdl2::version::version().patch >= 50
}

fn switch(kind: u32, is_on: bool) {
    // SAFETY: it takes any numbers, and only sets a flag and empties the queue of that kind.
    unsafe { sys::SDL_EventState(kind, is_on.into()) };
}

const X_EVENT: u32 = sys::SDL_EventType::SDL_SYSWMEVENT as u32;
const X_KEY_PRESS: c_int = 2;

/// The start of an `SDL_SysWMmsg` that holds an `XKeyEvent`. The sdl2 crate gives only its size.
#[repr(C)]
struct XMessage {
    _version: [u8; 3],
    _subsystem: c_int,
    event: XKeyEvent,
}

#[repr(C)]
struct XKeyEvent {
    kind: c_int,
    _serial: c_ulong,
    _is_sent: c_int,
    _display_windows_and_time: [c_ulong; 5],
    _places_and_modifiers: [c_int; 5],
    keycode: c_uint,
}

/// For each key on X11, SDL tells of the raw event, offers the key to the input method if text events are on, tells of
/// the key, and tells of its text if text events are on. So they are on only between the last two.
unsafe extern "C" fn gate(_: *mut c_void, event: *mut sys::SDL_Event) -> c_int {
    const TEXT: u32 = EventType::TextInput as u32;
    // SAFETY: SDL lends a whole event, and each kind starts with its type.
    let kind = unsafe { (*event).type_ };
    if kind == X_EVENT {
        // SAFETY: on X11 this kind points to an `XEvent`, which is a union of plain numbers and at least this large.
        let raw = unsafe { &(*(*event).syswm.msg.cast::<XMessage>()).event };
        // What a dead key has composed comes as a press of no key.
        switch(TEXT, raw.kind == X_KEY_PRESS && raw.keycode == 0);
    } else if kind == EventType::KeyDown as u32 {
        switch(TEXT, true);
    } else if kind == TEXT {
        // Switching text events off drops those in the queue, so this one waits there as another kind.
        // SAFETY: that kind has its text in the same place, and is then two numbers longer.
        unsafe {
            ((*event).edit.start, (*event).edit.length) = (0, 0);
            (*event).type_ = EventType::TextEditing as u32;
        }
    }
    0
}
