//! Gamepads, through SDL's virtual joystick. SDL allows one thread, so this is a test program of its own.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::rc::Rc;

use gamehost_engine::base::limits::HANDLER_MILLISECONDS;
use gamehost_engine::game::LoadOptions;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::sdl::display::Display;
use gamehost_host::desktop::sdl::window::{Renderer, Window};
use gamehost_host::desktop::terminal::Terminal;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::replay_files;
use gamehost_host::run::{Run, RunOptions};
use gamehost_host::system::System;
use sdl2::sys;

struct VirtualPad(*mut sys::SDL_Joystick);

impl VirtualPad {
    fn plug_in() -> Self {
        // SAFETY: the window has started SDL's joysticks on this thread.
        let joystick = unsafe {
            sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(
                sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                6,
                15,
                0,
            ))
        };
        assert!(!joystick.is_null());
        Self(joystick)
    }

    fn set_a(&self, is_down: bool) {
        // SAFETY: the joystick is open.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualButton(self.0, 0, is_down.into()) }, 0);
    }

    fn set_left_x(&self, value: i16) {
        // SAFETY: the joystick is open.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualAxis(self.0, 0, value) }, 0);
    }

    fn unplug(self) {
        // SAFETY: the joystick is open, and is not used again.
        unsafe {
            let id = sys::SDL_JoystickInstanceID(self.0);
            let index: c_int = (0..sys::SDL_NumJoysticks())
                .find(|index| sys::SDL_JoystickGetDeviceInstanceID(*index) == id)
                .unwrap();
            sys::SDL_JoystickClose(self.0);
            assert_eq!(sys::SDL_JoystickDetachVirtual(index), 0);
        }
    }
}

const GAME: &str = "config = { actions = { jump = { 'pad_a' }, left = { 'pad_stick_left' } } }
    function init() return { actions = '' } end function draw() end
    function on_action(w, name) return with(w, { actions = w.actions .. name .. ' ' }) end
    function tick(w) return with(w, { one = input.down('pad1_a'), two = input.down('pad2_a'), x = input.axis('pad2_left_x') }) end";

fn until(frames: &mut FrameLoop<'_>, world: &str) {
    let now = |frames: &FrameLoop<'_>| frames.run().session.as_ref().unwrap().world().unwrap().to_json();
    assert!((0..600).any(|_| frames.frame() && now(frames) == world), "wanted {world}, got {}", now(frames));
}

const PARTY: &str = "config = { players = 2 } function init() return '' end function draw() end
    function on_join(w, player) return w .. '+' .. player end
    function on_leave(w, player) return w .. '-' .. player end
    function tick(w) input.rumble(1, 0.1, 2) return w end";

#[test]
fn pads_come_and_go() {
    // SAFETY: this is the program's only test, so no other thread reads the environment.
    unsafe { std::env::set_var("SDL_VIDEODRIVER", "dummy") };
    is_recorded(GAME, they_keep_their_numbers);
    is_recorded(PARTY, a_second_one_is_a_player);
}

/// `play` gives the last world.
fn is_recorded(game: &str, play: fn(&mut FrameLoop<'_>) -> &'static str) {
    // SDL forgets it when the last window closes.
    sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let folder = tempfile::tempdir().unwrap();
    let (main, replay) = (folder.path().join("main.lua"), folder.path().join("a.replay"));
    std::fs::write(&main, game).unwrap();
    let load_options = LoadOptions::new(
        Desktop.find_game(&main, gamehost_bindings::LANGUAGES).unwrap(),
        Rc::new(gamehost_bindings::load),
        time_limit(HANDLER_MILLISECONDS),
    );
    let options = RunOptions {
        has_window: true,
        save_dir: Some(folder.path().into()),
        record: Some(replay.clone()),
        ..Default::default()
    };
    let mut run = Run::new(&Desktop, Rc::new(Terminal), load_options.clone(), options);
    let mut window =
        Window::open(Display::connect().unwrap(), &run.config(), run.assets(), Renderer::Software).unwrap();
    let last = play(&mut FrameLoop::new(&mut run, &mut window, None));

    assert_eq!(run.finish(), 0);
    let replay = replay_files::read(&Desktop, &replay).unwrap();
    let (mut played, _) = replay.begin(&load_options).unwrap();
    played.seek(replay.end).unwrap();
    assert_eq!(played.world().unwrap().to_json(), last);
}

fn they_keep_their_numbers(frames: &mut FrameLoop<'_>) -> &'static str {
    until(frames, r#"{"actions":"","one":false,"two":false,"x":0}"#);

    let (first, second) = (VirtualPad::plug_in(), VirtualPad::plug_in());
    first.set_a(true);
    second.set_left_x(i16::MIN);
    until(frames, r#"{"actions":"jump left ","one":true,"two":false,"x":-1}"#);
    first.unplug();
    until(frames, r#"{"actions":"jump left ","one":false,"two":false,"x":-1}"#);
    second.set_a(true);
    until(frames, r#"{"actions":"jump left jump ","one":false,"two":true,"x":-1}"#);
    let third = VirtualPad::plug_in();
    third.set_a(true);
    let last = r#"{"actions":"jump left jump ","one":true,"two":true,"x":-1}"#;
    until(frames, last);
    second.unplug();
    third.unplug();
    last
}

fn a_second_one_is_a_player(frames: &mut FrameLoop<'_>) -> &'static str {
    until(frames, r#""+1""#);
    let (first, second) = (VirtualPad::plug_in(), VirtualPad::plug_in());
    first.set_a(true);
    second.set_a(true);
    until(frames, r#""+1+2""#);
    // Within one frame, so that the same number has another pad.
    second.unplug();
    VirtualPad::plug_in().set_a(true);
    let last = r#""+1+2-2+2""#;
    until(frames, last);
    last
}
