//! The loop with no window. Time is simulated, so it runs flat out, unless it is in a room.

use std::time::Duration;

use gamehost_engine::timeline::Session;

use crate::control::Driver;
use crate::run::Run;

/// How often a paused game looks up from waiting for a command, to see Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

pub fn play(run: &mut Run, mut control: Option<Box<dyn Driver + '_>>) {
    let mut seconds_left =
        run.options.auto_quit_ms.map_or(f64::INFINITY, |milliseconds| milliseconds as f64 / 1000.0);
    run.draw(0.0, 1.0, true);
    let started = run.system.seconds();
    while !run.is_over() {
        if run.visit().is_some() {
            return play_in_room(run, control, seconds_left);
        }
        let is_halted = !run.status.is_playing();
        // No simulated time passes while it waits for a command, so real time counts.
        if is_halted
            && run
                .options
                .auto_quit_ms
                .is_some_and(|limit| (run.system.seconds() - started) * 1000.0 >= limit as f64)
        {
            return;
        }
        let patience = if is_halted { PATIENCE } else { Duration::ZERO };
        if !control.as_mut().map_or(!is_halted, |control| control.serve(run, patience)) {
            return;
        }
        let Some(session) = run.session.as_ref().filter(|_| run.status.is_playing() && !run.is_over()) else {
            continue;
        };
        let dt = session.next_dt().unwrap_or(1.0 / session.now().sim.clock.rate());
        seconds_left -= dt / session.now().sim.clock.scale;
        // A microsecond absorbs the rounding of the subtractions, so that 3000 ms is exactly 180 steps.
        if seconds_left < -1e-6 {
            return;
        }
        run.step(dt);
        if run.status.fault().is_none() {
            run.draw(0.0, 1.0, true);
        }
    }
}

/// In real time, from then on.
fn play_in_room(run: &mut Run, mut control: Option<Box<dyn Driver + '_>>, seconds: f64) {
    let (mut drawn, mut last_step) = (None, run.system.seconds());
    let deadline = last_step + seconds;
    while !run.is_over() && run.system.seconds() < deadline {
        if !control.as_mut().map_or(run.status.is_playing(), |control| control.serve(run, Duration::ZERO)) {
            return;
        }
        run.follow_room(0);
        let dt = run.session.as_ref().map_or(0.0, |session| 1.0 / session.now().sim.clock.rate());
        if !run.is_online() && run.status.is_playing() && run.system.seconds() - last_step >= dt {
            last_step = (last_step + dt).max(run.system.seconds() - dt);
            run.step(dt);
        }
        let tick = run.session.as_ref().map(Session::tick);
        if std::mem::replace(&mut drawn, tick) != tick && run.status.fault().is_none() {
            run.draw(0.0, 1.0, true);
        }
        run.wait_for_room();
    }
}
