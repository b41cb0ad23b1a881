//! What each fuzz target does with its bytes. The test suite runs the same code on `fuzz/inputs`.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::rc::Rc;

use gamehost_engine::assets::pack::Pack;
use gamehost_engine::assets::synth::Recipe;
use gamehost_engine::assets::{Aseprite, Assets, Clip, Csv, Memory, Music, Source};
use gamehost_engine::base::color::Color;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::math::vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::shader::Shading;
use gamehost_engine::draw::tilemap::Canvas;
use gamehost_engine::draw::{Painter, Rasterizer, SpriteOptions, TextStyle, View};
use gamehost_engine::game::{LoadOptions, Location, saves};
use gamehost_engine::kit::tilemap::TileMap;
use gamehost_engine::sim::input::{Actions, Button, script};
use gamehost_engine::timeline::replay::{Playback, Replay};
use gamehost_engine::value::{Arg, Value};
use gamehost_host::control::respond;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::stack::on_deep_stack;
use gamehost_host::desktop::terminal::Terminal;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::run::{Run, RunOptions};
use serde_json::Value as Json;

const REPLAY_STEPS: u32 = 8;
const CONTROL_STEPS: f64 = 20.0;
const CONTROL_LINES: usize = 20;
const CHANGING_METHODS: [&str; 5] = ["step", "seek", "input", "reload", "resume"];

/// Whatever parses comes back the same from its own text, which is how a replay keeps it.
pub fn input_file(bytes: &[u8]) {
    let actions = Actions::from([("jump".into(), [Button::Key("space")].into())]);
    let Ok(events) = script::parse(bytes, &actions) else { return };
    let text: String = events.iter().map(|(step, event)| format!("{step} {event}\n")).collect();
    assert_eq!(script::parse(text.as_bytes(), &actions).unwrap(), events);
}

/// Whatever parses can be played and drawn, or fails with an error.
pub fn replay(bytes: &[u8]) {
    let play = |replay: Replay| -> Result<(), Fault> {
        let (mut session, _) = replay.begin(&tiny_game(bytes))?;
        let playback = Playback::from(std::rc::Rc::new(replay));
        for _ in 0..REPLAY_STEPS {
            let _ = playback.check(&session);
            session.step()?;
        }
        session.game().picture(session.now()).map(drop)
    };
    on_deep_stack(|| _ = Replay::parse(bytes).map(play));
}

/// Whatever parses is saved and read again exactly.
pub fn save(bytes: &[u8]) {
    on_deep_stack(|| {
        let Ok((name, value)) = saves::parse(bytes) else { return };
        let Ok(written) = saves::encode(&name, &value) else { return };
        assert_eq!(saves::parse(&written), Ok((name, value)));
    });
}

/// Whatever opens has its main file, and no path that leaves the game.
pub fn pack(bytes: &[u8]) {
    let Ok(Some(pack)) = Pack::from_bytes(bytes.to_vec()) else { return };
    assert!(!matches!(pack.read(pack.main()), Ok(None)));
    for path in pack.list() {
        assert!(path.split(['/', '\\']).all(|part| !["", ".."].contains(&part)), "{path:?}");
        let _ = pack.read(&path);
    }
}

/// Every response is one line of JSON.
pub fn control(bytes: &[u8]) {
    thread_local! {
        /// Loading takes far longer than answering, so a run that was only looked at serves the next input too.
        /// It is never dropped, because the thread's other values may be gone by then.
        static UNCHANGED: ManuallyDrop<[Cell<Option<Run>>; 2]> = ManuallyDrop::default();
    }
    let (folder, language) = (tempfile::tempdir().unwrap(), bytes.len() % 2);
    on_deep_stack(|| {
        let load = || {
            Run::new(
                &Desktop,
                Rc::new(Terminal),
                tiny_game(bytes),
                RunOptions { control: true, ..RunOptions::default() },
            )
        };
        let mut run = UNCHANGED.with(|runs| runs[language].take()).unwrap_or_else(load);
        assert!(run.session.is_some(), "the tiny game loads");
        let mut is_changed = false;
        for line in bytes.split(|byte| *byte == b'\n').take(CONTROL_LINES) {
            let mut line = line.to_vec();
            let json = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&line);
            if let Ok(mut request) = serde_json::from_slice(json) {
                tame(&mut request, folder.path());
                let text = request.to_string();
                is_changed |=
                    CHANGING_METHODS.iter().any(|name| text.contains(&format!(r#""method":"{name}""#)));
                line = text.into_bytes();
            }
            if let (Some(response), _) = respond(&mut run, &line) {
                assert!(!response.contains('\n'), "{response}");
                // serde_json gives up on deep nesting, which is still good JSON.
                let error = serde_json::from_str::<Json>(&response).err();
                assert!(error.is_none_or(|error| error.to_string().contains("recursion")), "{response}");
            }
        }
        UNCHANGED.with(|runs| runs[language].set((!is_changed).then_some(run)));
    });
}

/// Keeps `capture` inside `folder`, and long runs short. Counts too large to be accepted stay as they are.
fn tame(json: &mut Json, folder: &Path) {
    match json {
        Json::Array(batch) => batch.iter_mut().for_each(|request| tame(request, folder)),
        Json::Object(fields) => {
            for (key, value) in fields {
                match (key.as_str(), value.as_f64()) {
                    ("path", _) if value.is_string() => *value = folder.join("capture.png").to_str().into(),
                    ("tick" | "ticks", Some(CONTROL_STEPS..1e12)) => *value = CONTROL_STEPS.into(),
                    ("seconds", Some(1.0..1e12)) => *value = 0.5.into(),
                    _ => tame(value, folder),
                }
            }
        }
        _ => {}
    }
}

/// The input's length picks the language, so that the input stays a file of its real format.
fn tiny_game(bytes: &[u8]) -> LoadOptions {
    let games: [(_, &[u8]); 2] =
        [("tiny.lua", include_bytes!("../tiny.lua")), ("tiny.rhai", include_bytes!("../tiny.rhai"))];
    let (source, (main, _)) = (Rc::new(Memory::with(games).unwrap()), games[bytes.len() % 2]);
    let location = Location::new(source, main, "tiny", gamehost_bindings::LANGUAGES).unwrap();
    LoadOptions::new(location, Rc::new(gamehost_bindings::load), time_limit(1000))
}

/// Draws with `bytes` as the file `name`, beside an image.
fn draw_with(name: &str, bytes: &[u8], draw: impl FnOnce(&mut Painter, &Assets) -> Option<()>) {
    let page: &[u8] = include_bytes!("../../examples/assets/arcade.png");
    let assets = Assets::new(Rc::new(Memory::with([(name, bytes), ("arcade.png", page)]).unwrap()));
    let mut painter = Painter::default();
    painter.begin(View::new(vec2(24.0, 8.0)));
    if draw(&mut painter, &assets).is_some() {
        Rasterizer::default().picture(&painter.frame());
    }
}

pub fn shader(bytes: &[u8]) {
    draw_with("a.glsl", bytes, |painter, assets| {
        let shading = Shading::new(assets.load("a.glsl").ok()?, Arg::Nil, 1.0, &mut |_| unreachable!());
        painter.set_shading(Some(shading.ok()?)).ok()?;
        painter.sprite(&assets.load("arcade.png").ok()?, vec2(0.0, 0.0), &SpriteOptions::default()).ok()
    });
}

pub fn font(bytes: &[u8]) {
    draw_with("a.fnt", bytes, |painter, assets| {
        let style =
            TextStyle { fonts: vec![assets.load("a.fnt").ok()?], wrap: Some(20.0), ..TextStyle::default() };
        painter.text("ABC 1\tfi\u{301} سلام", vec2(0.0, 0.0), 8.0, Color::WHITE, &style).ok()
    });
}

/// A module, or as JSON a recipe, a song or a file from jsfxr. Whatever is accepted plays within full scale.
pub fn sound(bytes: &[u8]) {
    let assets = Assets::new(Rc::new(Memory::with([("a.mod", bytes), ("a.json", bytes)]).unwrap()));
    let data = serde_json::from_slice(bytes).map_or(Value::Nil, Value::from_outside);
    let mut frames = Vec::new();
    frames.extend(Recipe::read(data.as_arg()).iter().flat_map(|recipe| Clip::of(recipe).frames.to_vec()));
    frames.extend(assets.load::<Clip>("a.json").iter().flat_map(|clip| clip.frames.to_vec()));
    for music in
        [Arg::Text("a.mod"), data.as_arg()].into_iter().flat_map(|arg| Music::read(arg, None, &assets))
    {
        let mut looping = music.looping();
        frames.extend((0..200).flat_map(|_| looping.decode()));
    }
    assert!(frames.iter().all(|frame| frame.left.abs() <= 1.0 && frame.right.abs() <= 1.0));
}

pub fn map(bytes: &[u8]) {
    draw_with("a.tmx", bytes, |painter, assets| {
        assets
            .load::<TileMap>("a.tmx")
            .ok()?
            .draw(None, Canvas { painter, assets, at: [0.0; 2], seconds: 1.0 })
            .ok()
    });
}

/// With each layer by itself too, since some are drawn only when asked for.
pub fn ldtk(bytes: &[u8]) {
    draw_with("a.ldtk", bytes, |painter, assets| {
        TileMap::check("a.ldtk", assets).ok()?;
        let map = assets.load::<TileMap>("a.ldtk").ok()?;
        let names: Vec<_> = map.data().get("layers")?.entries(0).map(|(name, _)| name.to_string()).collect();
        let mut choices = [None].into_iter().chain(names.iter().map(|name| Some(name.as_str())));
        choices
            .try_for_each(|only| map.draw(only, Canvas { painter, assets, at: [0.0; 2], seconds: 1.0 }))
            .ok()
    });
}

pub fn csv(bytes: &[u8]) {
    let _ = Assets::new(Rc::new(Memory::with([("a.csv", bytes)]).unwrap())).load::<Csv>("a.csv");
}

/// An Aseprite file, or an export.
pub fn sprite(bytes: &[u8]) {
    let name = if bytes.starts_with(b"{") { "arcade.json" } else { "a.aseprite" };
    draw_with(name, bytes, |painter, assets| {
        let (sheet, mut options) = (assets.load::<Aseprite>(name).ok()?, SpriteOptions::default());
        sheet.slices(0.0).expect("every sheet has a first frame");
        options.select_frame(&sheet, sheet.frame_at(Some("run"), 0.25, false).unwrap_or(0));
        painter.sprite(&sheet.image, vec2(0.0, 0.0), &options).ok()
    });
}
