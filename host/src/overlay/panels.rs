//! The panels that only show something.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::math::vec2;
use gamehost_engine::base::playground::worded;
use gamehost_engine::base::problem::shortened;
use gamehost_engine::online::Statistics;

use super::canvas::{ACCENT, Canvas, DIM, ERROR, GOOD, LINE, MARGIN, PANEL, TEXT, TEXT_SIZE, WARNING, WELL};
use crate::metrics::{FRAMES_KEPT, Metrics};

fn keys() -> [(&'static str, &'static str); 10] {
    [
        ("F1", "This help"),
        ("F2", "Inspector and console, with why and pin"),
        ("F3", "Metrics"),
        ("F5", "Restart"),
        ("F6", "Pause. Drag the timeline, or click the picture"),
        ("F7, F8", "Step back, step forward"),
        (
            "F9",
            worded(
                "Save the last ten seconds as a GIF and a replay",
                "Download the last ten seconds as a GIF and a replay",
            ),
        ),
        ("F10", "Loop the last three seconds under the newest code"),
        ("F11", "Fullscreen"),
        ("F12", worded("Screenshot", "Download a screenshot")),
    ]
}

/// Its text keeps to `room` at the left.
pub fn error(canvas: &mut Canvas<'_>, room: f32, fault: &Fault, banner: Option<&str>, advice: &str) {
    let (left, width) = (3.0 * MARGIN, room - 6.0 * MARGIN);
    canvas.rect(0.0, 0.0, canvas.size.x, canvas.size.y, PANEL);
    let place = fault.line.map_or(fault.path.clone(), |line| format!("{}, line {line}", fault.path));
    let mut y = canvas.paragraph(&place, vec2(left, 3.0 * MARGIN), width, TEXT_SIZE, DIM) + 4.0;
    y = canvas.paragraph(&shortened(&fault.problem.message, 400), vec2(left, y), width, 20.0, ERROR) + MARGIN;
    if let Some(code) = &fault.source_line {
        let height = canvas.measure(code, 16.0, Some(width - 2.0 * MARGIN)).y + 2.0 * MARGIN;
        canvas.rect(left, y, width, height, WELL);
        canvas.paragraph(code, vec2(left + MARGIN, y + MARGIN), width - 2.0 * MARGIN, 16.0, TEXT);
        y += height + MARGIN;
    }
    if let Some(hint) = &fault.problem.hint {
        y = canvas.paragraph(&format!("Try: {hint}"), vec2(left, y), width, 16.0, GOOD) + MARGIN;
    }
    y = canvas.paragraph(
        &fault.stack[..fault.stack.len().min(6)].join("\n"),
        vec2(left, y),
        width,
        TEXT_SIZE,
        DIM,
    ) + MARGIN;
    if let Some(banner) = banner {
        y = canvas.paragraph(&shortened(banner, 400), vec2(left, y), width, TEXT_SIZE, WARNING) + MARGIN;
    }

    canvas.paragraph(advice, vec2(left, y), width, TEXT_SIZE, ACCENT);
}

/// Gives its height.
pub fn banner(canvas: &mut Canvas<'_>, text: &str) -> f32 {
    let (text, width) = (shortened(text, 600), canvas.size.x - 2.0 * MARGIN);
    let height = canvas.measure(&text, TEXT_SIZE, Some(width)).y + 2.0 * MARGIN;
    canvas.rect(0.0, 0.0, canvas.size.x, height, WARNING);
    canvas.paragraph(&text, vec2(MARGIN, MARGIN), width, TEXT_SIZE, Color::BLACK);
    height
}

/// Gives the y of its top.
pub fn toast(canvas: &mut Canvas<'_>, text: &str, bottom: f32) -> f32 {
    let width = canvas.size.x - 4.0 * MARGIN;
    let size = canvas.measure(text, TEXT_SIZE, Some(width));
    let top = bottom - size.y - 2.0 * MARGIN;
    canvas.rect(MARGIN, top, size.x + 2.0 * MARGIN, size.y + MARGIN, PANEL);
    canvas.paragraph(text, vec2(2.0 * MARGIN, top + MARGIN / 2.0), width, TEXT_SIZE, GOOD);
    top
}

/// In the middle of the window.
pub fn headline(canvas: &mut Canvas<'_>, text: &str) {
    const SIZE: f32 = 18.0;
    let room = canvas.size.x - 6.0 * MARGIN;
    let size = canvas.measure(text, SIZE, Some(room));
    let corner = (canvas.size - size) / 2.0;
    canvas.rect(
        corner.x - 2.0 * MARGIN,
        corner.y - MARGIN,
        size.x + 4.0 * MARGIN,
        size.y + 2.0 * MARGIN,
        PANEL,
    );
    canvas.paragraph(text, corner, room, SIZE, TEXT);
}

pub fn help(canvas: &mut Canvas<'_>) {
    let keys = keys();
    let size = vec2(470.0, keys.len() as f32 * (LINE + 4.0) + 4.0 * MARGIN);
    let corner = (canvas.size - size) / 2.0;
    canvas.rect(corner.x, corner.y, size.x, size.y, PANEL);
    for (row, (key, meaning)) in keys.iter().enumerate() {
        let y = corner.y + 2.0 * MARGIN + row as f32 * (LINE + 4.0);
        canvas.label(key, corner.x + 2.0 * MARGIN, y, ACCENT);
        canvas.label(meaning, corner.x + 8.5 * MARGIN, y, TEXT);
    }
}

pub fn metrics(
    canvas: &mut Canvas<'_>,
    metrics: &Metrics,
    script_bytes: usize,
    room: Option<Statistics>,
    top: f32,
) {
    const BAR: f32 = 1.5;
    const GRAPH_HEIGHT: f32 = 40.0;
    /// The frame time at the top of the graph. The line across it is half of this: 60 frames a second.
    const GRAPH_SECONDS: f64 = 1.0 / 30.0;
    let (mut rows, width) = (Vec::from(metrics.rows(script_bytes)), FRAMES_KEPT as f32 * BAR);
    if let Some(room) = room {
        rows.push(("round trip", format!("{:.0} ms", room.round_trip * 1000.0)));
        rows.push(("input delay", format!("{} ticks", room.delay)));
        rows.push(("rollbacks", room.rollbacks.to_string()));
    }
    let floor = top + 1.5 * MARGIN + rows.len() as f32 * LINE + GRAPH_HEIGHT;
    canvas.rect(0.0, top, width + 2.0 * MARGIN, floor + MARGIN - top, PANEL);
    for (row, (name, value)) in rows.iter().enumerate() {
        let y = top + MARGIN + row as f32 * LINE;
        canvas.label(name, MARGIN, y, DIM);
        canvas.label(value, MARGIN + width - canvas.measure(value, TEXT_SIZE, None).x, y, TEXT);
    }
    for (place, frame) in metrics.frames.iter().enumerate() {
        for (seconds, color) in
            [(frame.interval, DIM.with_alpha(0.35)), (frame.tick + frame.draw + frame.present, GOOD)]
        {
            let height = (seconds / GRAPH_SECONDS).min(1.0) as f32 * GRAPH_HEIGHT;
            canvas.rect(MARGIN + place as f32 * BAR, floor - height, BAR, height, color);
        }
    }
    canvas.rect(MARGIN, floor - GRAPH_HEIGHT / 2.0, width, 1.0, DIM);
}
