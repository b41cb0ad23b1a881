//! The loop with no window. Time is simulated, so it runs flat out.

use std::time::Duration;

use crate::control::Control;
use crate::run::Run;

/// How often a paused game looks up from waiting for a command, to see Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

pub fn play(run: &mut Run, mut control: Option<Control>) {
    let mut seconds_left =
        run.options.auto_quit_ms.map_or(f64::INFINITY, |milliseconds| milliseconds as f64 / 1000.0);
    run.draw(0.0, 1.0, true);
    let started = run.system.seconds();
    while !run.is_over() {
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
