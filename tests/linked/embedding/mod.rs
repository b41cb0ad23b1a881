//! The builder, and what a program does with its games. Later releases must pass this as it is.

mod data;
mod functions;
mod online;
mod players;
mod playing;
mod starting;

use gamehost::Builder;

/// The same game in each language, as `main.lua` and `main.rhai`.
fn both(lua: &str, rhai: &str) -> [Builder; 2] {
    [("main.lua", lua), ("main.rhai", rhai)]
        .map(|file| Builder::from_memory([(file.0, completed(file.0, file.1))]).unwrap())
}

/// With a `tick` and a `draw` that do nothing, where it has none.
fn completed(main: &str, source: &str) -> String {
    let idle = if main.ends_with("lua") {
        [("function tick", "(w) return w end"), ("function draw", "() end")]
    } else {
        [("fn tick", "(w) { w }"), ("fn draw", "() {}")]
    };
    let missing = idle.into_iter().filter(|(start, _)| !source.contains(start));
    missing.fold(source.to_owned(), |source, (start, rest)| format!("{source}\n{start}{rest}"))
}

/// Counts its ticks, and adds up the `gift` of each message.
fn counters() -> [Builder; 2] {
    both(
        "function init() return { n = 0, gifts = 0 } end
         function tick(w) return with(w, { n = w.n + 1 }) end
         function on_message(w, m) app.send({ thanks = m.gift }) return with(w, { gifts = w.gifts + m.gift }) end",
        "fn init() { #{ n: 0, gifts: 0 } }
         fn tick(w) { w.n += 1; w }
         fn on_message(w, m) { app::send(#{ thanks: m.gift }); w.gifts += m.gift; w }",
    )
}

#[track_caller]
fn refusal<T>(outcome: Result<T, gamehost::Error>) -> String {
    outcome.err().expect("an error").to_string()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}
