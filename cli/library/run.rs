//! A game in gamehost's own window and loop.

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::CONTROL_LINE_BYTES;
use gamehost_engine::base::problem::Problem;
use gamehost_host::control::Control;
use gamehost_host::desktop::sdl::display::Display;
use gamehost_host::desktop::sdl::window::{Renderer, Window};
use gamehost_host::desktop::terminal::{say, stdin_lines};
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::{headless, run};

use super::builder::Builder;
use super::error::Error;
use super::on_deep_stack;

/// For [`Builder::run_with`]. Start from the default, and set what you need. Most are flags of `gamehost run`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// No display, GPU or sound. Time is simulated, and runs flat out.
    pub headless: bool,
    /// Quit this long after the first frame.
    pub auto_quit: Option<Duration>,
    /// Quit after this many steps.
    pub ticks: Option<u64>,
    /// A file of scripted input.
    pub input: Option<PathBuf>,
    /// Print the last world as JSON.
    pub print_world: bool,
    /// Save the last tick as a PNG.
    pub screenshot: Option<PathBuf>,
    /// Save the whole run as a GIF.
    pub gif: Option<PathBuf>,
    /// Save the whole run's sound as a WAV file, headless too.
    pub wav: Option<PathBuf>,
    /// Write a replay.
    pub record: Option<PathBuf>,
    /// Be driven by JSON-RPC on stdin and stdout. A thread then reads stdin until that ends.
    pub control: bool,
    /// Run every step twice, to find state outside the world.
    pub verify: bool,
    /// Start with the metrics overlay on.
    pub metrics: bool,
    /// At the end, show where the script spent its time.
    pub profile: bool,
    /// Do not watch the game's files.
    pub no_reload: bool,
    /// Behave as a packed game does: F11 is the only key that the game does not get.
    pub for_players: bool,
    /// What draws the window.
    pub renderer: Renderer,
    /// Messages for `on_message`, from any thread. One that is too large is dropped, with a warning.
    pub inbox: Option<Receiver<serde_json::Value>>,
    /// Gets what the game sends with `app.send`.
    pub outbox: Option<Sender<serde_json::Value>>,
}

impl Builder {
    /// Plays the game in gamehost's window until that is closed, with sound, hot reload and the development keys. Call
    /// it on the main thread. Prints go to stdout, and the game's errors to the window and stderr. Gives the status that
    /// `gamehost run` would end with.
    ///
    /// # Errors
    /// If there is no display, or no window can be opened.
    pub fn run(&self) -> Result<ExitCode, Error> {
        self.run_with(RunOptions::default())
    }

    /// As [`Builder::run`], with options. With no display, a run that has an end goes headless, and says so.
    ///
    /// # Errors
    /// If a window is needed and cannot be opened.
    pub fn run_with(&self, options: RunOptions) -> Result<ExitCode, Error> {
        on_deep_stack(|| self.play(options)).map(ExitCode::from)
    }

    fn play(&self, options: RunOptions) -> Result<u8, Fault> {
        let display = self.display(&options)?;
        let mut load_options = self.load_options();
        load_options.profile = options.profile.then(Rc::default);
        let renderer = options.renderer;
        let mut online = self.online.clone().filter(|_| self.replay.is_none());
        if let (None, Some(online), Some(network)) = (&display, &mut online, &self.headless_network) {
            online.network = network.clone();
        }
        let mut run = self
            .start_run(load_options, run::RunOptions { online, ..for_the_host(options, display.is_some()) });
        if run.options.control || display.is_none() {
            run.wait_until_in_room();
        }
        let status = Self::play_to_the_end(&mut run, display, renderer);
        run.serve_remaining_guests();
        status
    }

    fn play_to_the_end(
        run: &mut run::Run,
        display: Option<Display>,
        renderer: Renderer,
    ) -> Result<u8, Fault> {
        if run.has_fatal_error() {
            return Ok(run.finish());
        }
        let control = run.options.control.then(|| Control::open(run, stdin_lines(CONTROL_LINE_BYTES)));
        let Some(display) = display else {
            headless::play(run, control);
            return Ok(run.finish());
        };
        let mut window = Window::open(display, &run.config(), run.assets(), renderer).map_err(|why| {
            let problem = Problem::new(format!("gamehost: cannot open a window: {why}"));
            Fault::usage(problem.hint("add `--renderer software`, or `--headless`"))
        })?;
        let mut frames = FrameLoop::new(run, &mut window, control);
        while frames.frame() {}
        drop(frames);
        Ok(run.finish())
    }

    /// Nothing for a run that is headless.
    fn display(&self, options: &RunOptions) -> Result<Option<Display>, Fault> {
        if options.headless {
            return Ok(None);
        }
        let display = Display::connect();
        if display.is_none() {
            if options.auto_quit.is_none()
                && options.ticks.is_none()
                && !options.control
                && self.replay.is_none()
            {
                let problem = Problem::new("there is no display to open a window on")
                    .hint("add `--headless`, with a limit such as `--ticks 600` or `--auto-quit-ms 3000`");
                return Err(Fault::usage(problem.within("gamehost")));
            }
            say("gamehost: there is no display, so this run is headless");
        }
        Ok(display)
    }
}

fn for_the_host(options: RunOptions, has_window: bool) -> run::RunOptions {
    run::RunOptions {
        has_window,
        auto_quit_ms: options.auto_quit.map(|time| time.as_millis().try_into().unwrap_or(u64::MAX)),
        ticks: options.ticks,
        input: options.input,
        print_world: options.print_world,
        screenshot: options.screenshot,
        gif: options.gif,
        wav: options.wav,
        record: options.record,
        control: options.control,
        verify: options.verify,
        metrics: options.metrics,
        no_reload: options.no_reload,
        is_packed: options.for_players,
        inbox: options.inbox,
        outbox: options.outbox,
        ..run::RunOptions::default()
    }
}
