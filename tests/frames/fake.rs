//! A window whose clock moves only when it is told to.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use gamehost_host::assets::Assets;
use gamehost_host::config::Config;
use gamehost_host::draw::{Frame, Rasterizer};
use gamehost_host::game::{Location, Recipe};
use gamehost_host::outbox::Effect;
use gamehost_host::runner::screen::{Screen, ScreenEvent, Viewport};
use gamehost_host::runner::{FrameLoop, Run, RunOptions};
use gamehost_host::sim::input::{Actions, Event};
use gamehost_host::timeline::Session;
use image::RgbImage;
use serde_json::Value as Json;

#[derive(Default)]
pub struct Machine {
    pub now: f64,
    pub slept: f64,
    /// While this is set, sleeping takes no time.
    pub is_clock_held: bool,
    pub refresh_rate: Option<f64>,
    /// How long `present` blocks, if the window claims to have vsync.
    pub vsync_wait: Option<f64>,
    pub events: Vec<ScreenEvent>,
    pub size: (u32, u32),
    pub title: String,
    pub sounds: usize,
    pub presents: usize,
    pub picture: Option<RgbImage>,
    pub has_overlay: bool,
}

struct FakeScreen(Rc<RefCell<Machine>>);

impl Screen for FakeScreen {
    fn now(&self) -> f64 {
        self.0.borrow().now
    }

    fn sleep(&mut self, seconds: f64) {
        let mut machine = self.0.borrow_mut();
        machine.slept += seconds;
        machine.now += if machine.is_clock_held { 0.0 } else { seconds };
    }

    fn poll(&mut self) -> Vec<ScreenEvent> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    fn size(&self) -> (u32, u32) {
        self.0.borrow().size
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.0.borrow().refresh_rate
    }

    fn has_vsync(&self) -> bool {
        self.0.borrow().vsync_wait.is_some()
    }

    fn configure(&mut self, _: &Config, new: &Config, _: &Assets) {
        self.0.borrow_mut().title.clone_from(&new.title);
    }

    fn apply(&mut self, effect: Effect) {
        self.0.borrow_mut().sounds += usize::from(matches!(effect, Effect::Sound(_)));
    }

    fn is_fullscreen(&self) -> bool {
        false
    }

    fn set_silent(&mut self, _: bool) {}

    fn present(&mut self, game: Option<(&Frame<'_>, Viewport)>, overlay: Option<&Frame<'_>>) {
        let mut machine = self.0.borrow_mut();
        machine.picture = game.map(|(frame, _)| Rasterizer::default().picture(frame));
        machine.has_overlay = overlay.is_some();
        machine.presents += 1;
        machine.now += machine.vsync_wait.unwrap_or(0.0);
    }
}

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "no {from:?} in {name}");
        self.write(name, text.replace(from, to));
    }

    pub fn recipe(&self, main: &str) -> Recipe {
        Recipe::new(Location::find(&self.path(main)).unwrap(), gamehost_bindings::load)
    }
}

pub struct Player<'a> {
    frames: FrameLoop<'a>,
    pub machine: Rc<RefCell<Machine>>,
}

/// Opens `main` in a fake window, shows its first frame, and hands it to `test`.
pub fn play<T>(
    folder: &Folder,
    main: &str,
    options: RunOptions,
    test: impl FnOnce(&mut Player<'_>) -> T,
) -> T {
    let options =
        RunOptions { has_window: true, seed: Some(1), save_dir: Some(folder.path("saves")), ..options };
    let mut run = Run::new(folder.recipe(main), options);
    let size = (run.config().width, run.config().height);
    let machine = Rc::new(RefCell::new(Machine { size, ..Machine::default() }));
    let mut screen = FakeScreen(machine.clone());
    let mut player = Player { frames: FrameLoop::new(&mut run, &mut screen, None), machine };
    player.frames(1);
    test(&mut player)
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

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.machine.borrow().picture.as_ref().expect("a frame was shown").get_pixel(x, y).0
    }
}

/// A game in each language that notes what happens to it.
pub const WITNESSES: [(&str, &str); 2] = [
    (
        "main.lua",
        r#"config = { title = "One", width = 64, height = 48 }
function init() return { x = 0, keys = "", typed = "", presses = 0, held = 0, luck = 0, reloads = 0, pointer = vec2(0, 0) } end
function on_key(w, key) sound.tone(440, 0.1) return with(w, { keys = w.keys .. key }) end
function on_text(w, text) return with(w, { typed = w.typed .. text }) end
function on_reload(w) return with(w, { reloads = w.reloads + 1 }) end
function tick(w)
  return with(w, {
    x = w.x + 1,
    presses = w.presses + (input.pressed("a") and 1 or 0),
    held = w.held + (input.down("a") and 1 or 0),
    luck = w.luck + rand.int(1, 9),
    pointer = input.mouse(),
  })
end
function draw(w) gfx.rect(rand.int(20, 40), 20, 4, 4, 0) gfx.rect(0, 0, 8, 8, 0xff0000) end
"#,
    ),
    (
        "main.rhai",
        r#"const config = #{ title: "One", width: 64, height: 48 };
fn init() { #{ x: 0, keys: "", typed: "", presses: 0, held: 0, luck: 0, reloads: 0, pointer: vec2(0, 0) } }
fn on_key(w, key) { sound::tone(440, 0.1); w.keys += key; w }
fn on_text(w, text) { w.typed += text; w }
fn on_reload(w) { w.reloads += 1; w }
fn tick(w) {
    w + #{
        x: w.x + 1,
        presses: w.presses + if input::pressed("a") { 1 } else { 0 },
        held: w.held + if input::down("a") { 1 } else { 0 },
        luck: w.luck + rand::int(1, 9),
        pointer: input::mouse(),
    }
}
fn draw(w) { gfx::rect(rand::int(20, 40), 20, 4, 4, 0); gfx::rect(0, 0, 8, 8, 0xff0000); }
"#,
    ),
];

/// Runs `test` on each witness, with its folder and file name.
pub fn with_witnesses(test: impl Fn(&mut Player<'_>, &Folder, &str)) {
    for (main, source) in WITNESSES {
        let folder = Folder::with(&[(main, source)]);
        play(&folder, main, RunOptions::default(), |player| test(player, &folder, main));
    }
}

/// The one of two texts that is in `main`'s language.
pub fn either<'a>(main: &str, lua: &'a str, rhai: &'a str) -> &'a str {
    if main.ends_with(".rhai") { rhai } else { lua }
}
