//! The bar that F6 shows.

use gamehost_engine::base::math::Vec2;
use gamehost_engine::timeline::Session;

use super::canvas::{ACCENT, Canvas, DIM, ERROR, GOOD, MARGIN, PANEL, TEXT, TEXT_SIZE, WARNING, WELL};
use crate::metrics::Metrics;

pub const HEIGHT: f32 = 52.0;

pub fn x_of(session: &Session, size: Vec2, tick: u64) -> f32 {
    let (first, last) = session.recorded().into_inner();
    MARGIN
        + (size.x - 2.0 * MARGIN) * (tick.saturating_sub(first) as f64 / (last - first).max(1) as f64) as f32
}

pub fn tick_at(session: &Session, size: Vec2, point: Vec2) -> u64 {
    let (first, last) = session.recorded().into_inner();
    let share = f64::from((point.x - MARGIN) / (size.x - 2.0 * MARGIN)).clamp(0.0, 1.0);
    first + ((last - first) as f64 * share).round() as u64
}

/// Gives the y of its top.
pub fn paint(
    canvas: &mut Canvas<'_>,
    session: &Session,
    metrics: &Metrics,
    is_paused: bool,
    looped: Option<(u64, u64)>,
) -> f32 {
    let (top, width) = (canvas.size.y - HEIGHT, canvas.size.x - 2.0 * MARGIN);
    let (first, last) = session.recorded().into_inner();
    let (size, looped) = (canvas.size, looped.filter(|_| !is_paused));
    let x = |tick: u64| x_of(session, size, tick);
    canvas.rect(0.0, top, canvas.size.x, HEIGHT, PANEL);

    let (state, keys) = if looped.is_some() {
        ("Looping", "F10 ends the loop")
    } else if is_paused {
        ("Paused", "Drag, or F7 and F8. F6 goes on")
    } else {
        ("Playing", "F6 pauses")
    };
    let seconds = session.now().sim.clock.run_seconds();
    let end = canvas.label(
        &format!("{state} at tick {} of {last}, {seconds:.2} s", session.tick()),
        MARGIN,
        top + 6.0,
        TEXT,
    );
    if let Some((_, seconds)) = metrics.slow_frames.iter().find(|(tick, _)| *tick == session.tick()) {
        canvas.label(&format!("slow: {:.0} ms", seconds * 1000.0), end + MARGIN, top + 6.0, ERROR);
    }
    canvas.label(keys, MARGIN + width - canvas.measure(keys, TEXT_SIZE, None).x, top + 6.0, DIM);

    let bar = top + 33.0;
    canvas.rect(MARGIN, bar, width, 6.0, WELL);
    let (from, to, color) = looped.map_or((first, session.tick(), ACCENT), |(from, to)| (from, to, GOOD));
    canvas.rect(x(from), bar, x(to) - x(from), 6.0, color);
    for (tick, _) in metrics.slow_frames.iter().filter(|(tick, _)| (first..=last).contains(tick)) {
        canvas.rect(x(*tick) - 1.0, bar + 8.0, 2.0, 6.0, ERROR);
    }
    for tick in session.reloads() {
        canvas.rect(x(tick) - 1.0, bar - 3.0, 2.0, 12.0, WARNING);
    }
    canvas.rect(x(session.tick()) - 3.0, bar - 6.0, 6.0, 18.0, TEXT);
    top
}
