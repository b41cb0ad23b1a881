//! `gamehost dap`.

use std::rc::Rc;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::CONTROL_LINE_BYTES;
use gamehost_engine::base::problem::Problem;
use gamehost_host::debugger::dap::{Adapter, Launch, Wire};
use gamehost_host::desktop::sdl::display::Display;
use gamehost_host::desktop::sdl::window::{Renderer, Window};
use gamehost_host::desktop::terminal::{stdin_messages, write};
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::headless;
use gamehost_host::run::{Run, RunOptions};

use super::Status;
use super::subject::Subject;

pub fn dap(cancel: &Cancel) -> Status {
    let wire = Rc::new(Wire::new(|message| drop(write(message))));
    let mut adapter = Adapter::new(wire.clone(), stdin_messages(CONTROL_LINE_BYTES));
    let Some((launch, (mut run, window))) =
        adapter.wait_for_launch(cancel, |launch| start(launch, &wire, cancel))
    else {
        return Ok(0);
    };
    let driver = Box::new(adapter.attach(&mut run, &launch));
    match window {
        Some(mut window) => {
            let mut frames = FrameLoop::new(&mut run, &mut window, Some(driver));
            while frames.frame() {}
        }
        None => headless::play(&mut run, Some(driver)),
    }
    adapter.finish(run.finish(), cancel);
    Ok(0)
}

fn start(launch: &Launch, wire: &Rc<Wire>, cancel: &Cancel) -> Result<(Run, Option<Window>), Fault> {
    let subject = Subject::find(&launch.program, launch.game.as_deref(), cancel)?;
    let no_window = |why: &str| {
        Fault::usage(
            Problem::new(format!("cannot open a window: {why}"))
                .hint("add `\"headless\": true` to the launch settings"),
        )
    };
    let display = (launch.headless != Some(true))
        .then(|| Display::connect().ok_or_else(|| no_window("there is no display")));
    let display = display.transpose()?;
    let options = RunOptions {
        has_window: display.is_some(),
        seed: launch.seed.map(i64::cast_unsigned),
        input: launch.input.clone(),
        ticks: launch.ticks,
        // The debugger reloads, since it must go back a step first.
        no_reload: true,
        ..RunOptions::default()
    };
    let mut run = subject.start(options, wire.clone());
    if let Some(fault) = run.take_fatal_error() {
        return Err(fault);
    }
    // An edit takes over from a replay, which would then never end.
    let replay = run.options.replay.as_ref().filter(|_| display.is_none());
    run.options.ticks = run.options.ticks.or(replay.map(|replay| replay.end - replay.origin.tick()));
    let window = display.map(|display| Window::open(display, &run.config(), run.assets(), Renderer::Auto));
    Ok((run, window.transpose().map_err(|why| no_window(&why.to_string()))?))
}
