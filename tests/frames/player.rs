//! Playing a game in the fake window.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::base::limits::HANDLER_MILLISECONDS;
use gamehost_engine::game::LoadOptions;
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::timeline::Session;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::stack::on_deep_stack;
use gamehost_host::desktop::terminal::Terminal;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::run::{Run, RunOptions};
use gamehost_host::screen::ScreenEvent;
use gamehost_host::system::System;
use serde_json::Value as Json;

use crate::screen::{FakeScreen, Machine};
use crate::support::Sandbox;

pub fn load_options(folder: &Sandbox, main: &str) -> LoadOptions {
    LoadOptions::new(
        Desktop.find_game(&folder.path(main), gamehost_bindings::LANGUAGES).unwrap(),
        Rc::new(gamehost_bindings::load),
        time_limit(HANDLER_MILLISECONDS),
    )
}

pub struct Player<'a> {
    frames: FrameLoop<'a>,
    pub machine: Rc<RefCell<Machine>>,
}

/// Opens `main` in a fake window, shows its first frame, and hands it to `test`.
pub fn play<T>(
    folder: &Sandbox,
    main: &str,
    options: RunOptions,
    test: impl FnOnce(&mut Player<'_>) -> T,
) -> T {
    let options =
        RunOptions { has_window: true, seed: Some(1), save_dir: Some(folder.path("saves")), ..options };
    let mut run = Run::new(&Desktop, Rc::new(Terminal), load_options(folder, main), options);
    let size = (run.config().width, run.config().height);
    let machine = Rc::new(RefCell::new(Machine { size, ..Machine::default() }));
    let mut screen = FakeScreen(machine.clone());
    let mut player = Player { frames: FrameLoop::new(&mut run, &mut screen, None), machine };
    // As the program does, for scripts that call deeply.
    on_deep_stack(|| {
        player.frames(1);
        test(&mut player)
    })
}

impl Player<'_> {
    pub fn frame(&mut self) -> bool {
        self.frames.frame()
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| assert!(self.frame(), "the game ended"));
    }

    /// Holds the clock, so that no step runs and only a real file event can cause a reload.
    pub fn until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        self.machine.borrow_mut().is_clock_held = true;
        let started = std::time::Instant::now();
        while !condition(self) {
            assert!(started.elapsed().as_secs() < 60, "gave up waiting for {what}");
            self.frames(1);
            std::thread::yield_now();
        }
        self.machine.borrow_mut().is_clock_held = false;
    }

    pub fn send(&self, event: ScreenEvent) {
        self.machine.borrow_mut().events.push(event);
    }

    /// Events as in an input file, separated by commas.
    pub fn input(&self, lines: &str) {
        let events = lines.split(',').flat_map(|line| Event::parse(line, &Actions::new()).unwrap());
        events.for_each(|event| self.send(ScreenEvent::Input(event)));
    }

    pub fn run(&self) -> &Run {
        self.frames.run()
    }

    pub fn session(&self) -> &Session {
        self.run().session.as_ref().expect("the game has started")
    }

    pub fn tick(&self) -> u64 {
        self.session().tick()
    }

    pub fn world(&self) -> Json {
        serde_json::from_str(&self.session().world().unwrap().to_json()).unwrap()
    }

    pub fn shown_line(&self) -> Option<u32> {
        self.frames.shown_line()?.line
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.machine.borrow().picture.as_ref().expect("a frame was shown").get_pixel(x, y).0
    }
}
