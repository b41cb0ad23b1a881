//! `gamehost run`, which `replay` and packed games share.

use std::path::PathBuf;
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::CONTROL_LINE_BYTES;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::LoadOptions;
use gamehost_engine::timeline::replay::Replay;
use gamehost_host::control::Control;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::sdl::display::Display;
use gamehost_host::desktop::sdl::window::{Renderer, Window};
use gamehost_host::desktop::terminal::{Terminal, say, stdin_lines};
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::headless;
use gamehost_host::run::{Run, RunOptions};

use super::Status;
use crate::args::{self, RunFlags};

pub enum Kind {
    Game,
    Packed,
    Replay(Rc<Replay>, PathBuf),
}

pub fn run(mut load_options: LoadOptions, flags: RunFlags, kind: Kind) -> Status {
    let has_an_end = flags.auto_quit_ms.is_some()
        || flags.ticks.is_some()
        || flags.control
        || matches!(kind, Kind::Replay(..));
    let display = if flags.headless { None } else { Display::connect() };
    if display.is_none() && !flags.headless {
        if !has_an_end {
            let problem = Problem::new("there is no display to open a window on")
                .hint("add `--headless`, with a limit such as `--ticks 600` or `--auto-quit-ms 3000`");
            return Err(Fault::in_file(&load_options.location.path(), None, problem));
        }
        say("gamehost: there is no display, so this run is headless");
    }
    load_options.time_limit.milliseconds = flags.timeout_ms;
    load_options.profile = flags.profile.then(Rc::default);
    let renderer = match flags.renderer {
        args::Renderer::Auto => Renderer::Auto,
        args::Renderer::Gpu => Renderer::Gpu,
        args::Renderer::Software => Renderer::Software,
    };
    let mut run =
        Run::new(&Desktop, Rc::new(Terminal), load_options, options(flags, kind, display.is_some()));
    if run.has_fatal_error() {
        return Ok(run.finish());
    }
    let control = run.options.control.then(|| Control::open(&run, stdin_lines(CONTROL_LINE_BYTES)));
    let Some(display) = display else {
        headless::play(&mut run, control);
        return Ok(run.finish());
    };
    let mut window = Window::open(display, &run.config(), run.assets(), renderer).map_err(|why| {
        Fault::usage(
            Problem::new(format!("gamehost: cannot open a window: {why}"))
                .hint("add `--renderer software`, or `--headless`"),
        )
    })?;
    let mut frames = FrameLoop::new(&mut run, &mut window, control);
    while frames.frame() {}
    Ok(run.finish())
}

fn options(flags: RunFlags, kind: Kind, has_window: bool) -> RunOptions {
    let is_packed = matches!(kind, Kind::Packed);
    let (replay, replay_file) =
        if let Kind::Replay(replay, file) = kind { Some((replay, file)) } else { None }.unzip();
    RunOptions {
        has_window,
        auto_quit_ms: flags.auto_quit_ms,
        ticks: flags.ticks,
        seed: flags.seed,
        input: flags.input,
        print_world: flags.print_world,
        screenshot: flags.screenshot,
        gif: flags.gif,
        record: flags.record,
        control: flags.control,
        verify: flags.verify,
        save_dir: flags.save_dir,
        metrics: flags.metrics,
        no_reload: flags.no_reload,
        is_packed,
        replay,
        replay_file,
    }
}
