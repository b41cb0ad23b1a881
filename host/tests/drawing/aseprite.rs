use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use gamehost_engine::assets::Aseprite;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::SpriteOptions;
use serde_json::{Value, json};

use super::*;

/// Loads `json` as `art/hero.json`, beside `art/hero.png`.
pub fn load(json: &str) -> Result<Rc<Aseprite>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("art/sheets")).unwrap();
    rgba("RGBW").save(folder.path().join("art/hero.png")).unwrap();
    rgba("WWWW").save(folder.path().join("art/sheets/hero.png")).unwrap();
    std::fs::write(folder.path().join("art/hero.json"), json).unwrap();
    assets_in(folder.path()).load("art/hero.json")
}

pub fn frame(x: u32) -> Value {
    json!({"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 100 + x * 100})
}

pub fn export(meta: Value) -> String {
    json!({"frames": [frame(0), frame(1), frame(2), frame(3)], "meta": meta}).to_string()
}

fn show(sheet: &Aseprite, frame: usize, mut options: SpriteOptions) -> RgbImage {
    options.select_frame(sheet, frame);
    let size = sheet.frame_size();
    paint(view(size.x, size.y), |painter| painter.sprite(&sheet.image, Vec2::ZERO, &options))
}

#[test]
fn tags_play_in_every_direction() {
    for (direction, to, wanted) in [
        ("forward", 3, vec![1, 2, 3]),
        ("reverse", 3, vec![3, 2, 1]),
        ("pingpong", 3, vec![1, 2, 3, 2]),
        ("pingpong_reverse", 3, vec![3, 2, 1, 2]),
        ("pingpong", 1, vec![1]),
    ] {
        let sheet =
            load(&export(json!({"frameTags": [{"name": "a", "from": 1, "to": to, "direction": direction}]})));
        assert_eq!(sheet.unwrap().sequence(Some("a")).unwrap().collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn time_picks_the_frame() {
    let sheet = load(&export(json!({"frameTags": [{"name": "walk", "from": 0, "to": 1}]}))).unwrap();
    assert_eq!((sheet.length(Some("walk")).unwrap(), sheet.length(None).unwrap()), (0.3, 1.0));
    let times = [0.0, 0.099, (0..6).map(|_| 1.0 / 60.0).sum(), 0.299, 0.3, -0.05];
    assert_eq!(times.map(|time| sheet.frame_at(Some("walk"), time, false).unwrap()), [0, 0, 1, 1, 0, 1]);
    assert_eq!([-1.0, 0.3, 1e308].map(|time| sheet.frame_at(Some("walk"), time, true).unwrap()), [0, 1, 1]);
    assert_eq!(sheet.length(Some("Walk")).unwrap_err().hint.as_deref(), Some("did you mean \"walk\"?"));
    assert!(sheet.nth_frame(Some("walk"), 2.0).is_err());
}

#[test]
fn the_hash_form_keeps_its_order_however_it_was_saved() {
    let json = format!("\u{FEFF}{{\"frames\": {{\"hero 9\": {},\r\n\"hero 10\": {}}}}}", frame(2), frame(0));
    let sheet = load(&json).unwrap();
    assert_eq!([0, 1].map(|frame| letters(&show(&sheet, frame, SpriteOptions::default()))), ["B", "R"]);
}

#[test]
fn a_trimmed_frame_sits_and_flips_in_its_whole_box() {
    let json = json!({"frames": [{
        "frame": {"x": 1, "y": 0, "w": 2, "h": 1},
        "spriteSourceSize": {"x": 0, "y": 1, "w": 2, "h": 1},
        "sourceSize": {"w": 4, "h": 2},
    }]});
    let (sheet, plain) = (load(&json.to_string()).unwrap(), SpriteOptions::default());
    assert_eq!(letters(&show(&sheet, 0, plain)), ".... GB..");
    assert_eq!(letters(&show(&sheet, 0, SpriteOptions { flip_x: true, flip_y: true, ..plain })), "..BG ....");
}

#[test]
fn the_image_is_found_whatever_machine_named_it() {
    let first =
        |image| letters(&show(&load(&export(json!({"image": image}))).unwrap(), 0, SpriteOptions::default()));
    for image in ["hero.png", "G:\\art\\hero.png", "/sheets/hero.png", "../../../x/hero.png", "out/hero.png"]
    {
        assert_eq!(first(image), "R", "{image}");
    }
    assert_eq!(first("sheets/hero.png"), "W");
}

#[test]
fn a_bad_sheet_says_what_is_wrong() {
    for (json, reason) in [
        ("{\"a\": 1}".to_owned(), "not an Aseprite sheet"),
        ("{\"frames\": []}".to_owned(), "no frames"),
        (json!({"frames": [frame(4)]}).to_string(), "outside the image"),
        (export(json!({"image": "gone.png"})), "art/gone.png"),
    ] {
        let message = load(&json).err().unwrap().message;
        assert!(message.contains("art/hero.json") && message.contains(reason), "{message}");
    }
}

#[test]
fn only_using_a_tag_past_the_last_frame_is_an_error() {
    let sheet = load(&export(
        json!({"frameTags": [{"name": "a", "from": 0, "to": 4}, {"name": "b", "from": 1, "to": 1}]}),
    ))
    .unwrap();
    assert!(sheet.length(Some("a")).unwrap_err().message.contains("the last frame is 3"));
    assert_eq!(sheet.length(Some("b")).unwrap(), 0.2);
}

/// A sheet whose frames have these names and pixels of `RGBW`, and these tags.
fn named(frames: &[(&str, u32)], tags: &[(&str, u32, u32)]) -> Rc<Aseprite> {
    let entry = |(name, x): &(&str, u32)| json!({"filename": format!("{name}.aseprite"), "frame": frame(*x)["frame"]});
    let tag = |(name, from, to): &(&str, u32, u32)| json!({"name": name, "from": from, "to": to});
    let (frames, tags): (Vec<_>, Vec<_>) =
        (frames.iter().map(entry).collect(), tags.iter().map(tag).collect());
    load(&json!({"frames": frames, "meta": {"frameTags": tags}}).to_string()).unwrap()
}

pub fn played(sheet: &Aseprite, tag: &str) -> String {
    sheet
        .sequence(Some(tag))
        .unwrap()
        .map(|frame| letters(&show(sheet, frame, SpriteOptions::default())))
        .collect()
}

#[test]
fn tags_hold_the_sprite_s_frame_numbers_whatever_was_exported() {
    let frames = [("h #idle 0", 0), ("h #idle 1", 1), ("h #blink 2", 1), ("h #run 0", 2), ("h #run 1", 3)];
    let split = named(&frames, &[("idle", 0, 1), ("blink 2", 1, 1), ("run", 2, 3), ("both", 1, 2)]);
    assert_eq!(["idle", "blink 2", "run", "both"].map(|tag| played(&split, tag)), ["RG", "G", "BW", "GB"]);
    assert_eq!(played(&named(&frames, &[]), "run"), "BW");
    let without_empty = named(&[("h 0", 0), ("h 2", 1), ("h 3", 2), ("h 4", 3)], &[("run", 2, 3)]);
    assert_eq!(played(&without_empty, "run"), "GB");
    let from_one = named(&[("h 1", 0), ("h 2", 1), ("h 3", 2)], &[("run", 1, 2)]);
    assert_eq!(played(&from_one, "run"), "GB");
}

#[test]
fn split_layers_are_drawn_over_one_another() {
    let entry = |name: &str, x, at| {
        let kept = json!({"x": at, "y": 0, "w": 1, "h": 1});
        json!({"filename": name, "frame": frame(x)["frame"], "spriteSourceSize": kept, "sourceSize": {"w": 2, "h": 1}})
    };
    let frames = [
        ("h (body) 0.ase", 0, 0),
        ("h (body) 1.ase", 1, 0),
        ("h (hat) 0.ase", 2, 1),
        ("h (hat) 1.ase", 3, 0),
    ];
    let meta = json!({"frameTags": [{"name": "a", "from": 0, "to": 1}]});
    let sheet =
        load(&json!({"frames": frames.map(|(name, x, at)| entry(name, x, at)), "meta": meta}).to_string())
            .unwrap();
    assert_eq!((played(&sheet, "a").as_str(), sheet.length(None).unwrap()), ("RBW.", 0.2));
}

/// Three frames of 2 by 1, with wide pixels, a colour profile, a reference layer, a reversed ping-pong and a slice.
pub const FLAG: &[u8] = include_bytes!("../fixtures/flag.aseprite");

pub fn from_file(bytes: &[u8]) -> Result<Rc<Aseprite>> {
    support::in_memory(&[("a.ASE", bytes)]).load("a.ASE")
}

#[test]
fn a_sprite_s_own_file_is_a_sheet_and_an_image() {
    let sheet = from_file(FLAG).unwrap();
    assert_eq!(played(&sheet, "run"), "BRGBRGGB");
    assert_eq!(
        sheet.slices(2.0).unwrap().to_json(),
        r#"{"hand":{"h":1,"pivot":{"x":0,"y":1},"w":1,"x":1,"y":0}}"#
    );
    let image: Rc<Image> = support::in_memory(&[("a.ase", FLAG)]).load("a.ase").unwrap();
    assert_eq!(image.to_rgba(), rgba("RG"));
}

#[test]
fn a_damaged_or_enormous_sprite_says_so() {
    assert!((0..FLAG.len()).all(|length| from_file(&FLAG[..length]).is_err()));
    let mut wide = FLAG.to_vec();
    wide[8..12].fill(0xFF);
    assert!(
        from_file(&wide).err().unwrap().message.contains("3 frames of 65535 by 65535, is over the limit")
    );
}

/// Two frames of one pixel, with a tileset of one red tile. The first shows `tile`, and the second has a cel that is linked to `link`.
fn with_tile_and_link(tile: u8, link: u8) -> Vec<u8> {
    let sized = |rest: Vec<u8>| [&(rest.len() as u32 + 4).to_le_bytes()[..], &rest].concat();
    let chunk = |kind: u8, parts: &[&[u8]]| sized([&[kind, 0x20][..], &parts.concat()].concat());
    let frame = |chunks: &[Vec<u8>]| {
        sized([&[0xFA, 0xF1, chunks.len() as u8, 0, 100, 0][..], &[0; 6], &chunks.concat()].concat())
    };
    let zlib = |bytes: [u8; 4]| {
        let mut packed = Vec::new();
        ZlibEncoder::new(&bytes[..], Compression::none()).read_to_end(&mut packed).unwrap();
        packed
    };
    let layer = |kind: u8| chunk(0x04, &[&[1, 0, kind], &[0; 9], &[255], &[0; 9]]);
    let cel =
        |layer: u8, kind: u8, data: &[u8]| chunk(0x05, &[&[layer, 0, 0, 0, 0, 0, 255, kind], &[0; 8], data]);
    let tileset = chunk(
        0x23,
        &[
            &[0, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0],
            &[0; 18],
            &[15, 0, 0, 0],
            &zlib([255, 0, 0, 255]),
        ],
    );
    let tiles = [&[1, 0, 1, 0, 32, 0, 255, 255, 255, 31][..], &[0; 22], &zlib([tile, 0, 0, 0])].concat();
    let first =
        frame(&[tileset, layer(2), layer(0), cel(0, 3, &tiles), cel(1, 0, &[1, 0, 1, 0, 0, 0, 0, 0])]);
    sized(
        [&[0xE0, 0xA5, 2, 0, 1, 0, 1, 0, 32][..], &[0; 115], &first, &frame(&[cel(1, 1, &[link, 0])])]
            .concat(),
    )
}

#[test]
fn a_cel_that_names_what_the_sprite_lacks_is_refused() {
    let whole = from_file(&with_tile_and_link(0, 0)).unwrap();
    assert_eq!(show(&whole, 0, SpriteOptions::default())[(0, 0)].0, [255, 0, 0]);
    for (tile, link, reason) in [(1, 0, "a tile that its tileset lacks"), (0, 2, "linked to no frame")] {
        let problem = from_file(&with_tile_and_link(tile, link)).err().unwrap();
        assert!(problem.message.contains(reason), "{}", problem.message);
    }
}

#[test]
fn slices_follow_their_keys() {
    let key = |frame, w| json!({"frame": frame, "bounds": {"x": 1, "y": 2, "w": w, "h": 4}, "pivot": {"x": 0, "y": 1}});
    let sheet = load(&export(json!({"slices": [{"name": "hit", "keys": [key(1, 3), key(3, 0)]}]}))).unwrap();
    let hit = r#"{"hit":{"h":4,"pivot":{"x":0,"y":1},"w":3,"x":1,"y":2}}"#;
    assert_eq!(
        [0.0, 1.0, 2.0, 3.0].map(|frame| sheet.slices(frame).unwrap().to_json()),
        ["{}", hit, hit, "{}"]
    );
    assert!(sheet.slices(4.0).is_err());
}

#[test]
#[ignore = "needs GAMEHOST_TEST_DATA"]
fn aseprite_s_own_files_show_what_it_exports() {
    let (assets, mut compared) = (assets_in(test_data("aseprite-files")), 0);
    for path in assets.source().list() {
        let Some((name, frame)) =
            path.strip_prefix("expected/").and_then(|name| name.strip_suffix(".png")?.rsplit_once('.'))
        else {
            continue;
        };
        let sheet = assets.load::<Aseprite>(&format!("{name}.aseprite")).unwrap();
        let expected = image::open(test_data(&format!("aseprite-files/{path}"))).unwrap().into_rgba8();
        for (x, y, got) in show(&sheet, frame.parse().unwrap(), SpriteOptions::default()).enumerate_pixels() {
            let [r, g, b, a] = expected[(x, y)].0.map(u32::from);
            assert_eq!(got.0, [r, g, b].map(|part| ((part * a + 127) / 255) as u8), "{path} at {x}, {y}");
        }
        compared += 1;
    }
    assert_eq!(compared, 17);
    let slices = assets.load::<Aseprite>("slice_advanced.aseprite").unwrap().slices(0.0).unwrap().to_json();
    assert!(slices.contains("\"pivot\"") && slices.contains("\"center\""), "{slices}");
}

#[test]
#[ignore = "needs GAMEHOST_TEST_DATA"]
fn real_exports_play() {
    let assets = assets_in(test_data("aseprite"));
    for (name, milliseconds) in [
        ("countAndColours", [&[500; 4][..], &[100; 7], &[500; 8]].concat()),
        ("faces", vec![100]),
        ("man", vec![100; 12]),
        ("sound", vec![20; 16]),
        ("spinner", vec![100; 9]),
    ] {
        let start = |number: u32| f64::from(milliseconds[..number as usize].iter().sum::<u32>()) / 1000.0;
        let count = milliseconds.len() as u32;
        let sheet = assets.load::<Aseprite>(&format!("{name}.json")).unwrap();
        let strip = image::open(test_data(&format!("aseprite/{name}.png"))).unwrap().into_rgba8();
        let width = strip.width() / count;
        assert_eq!(sheet.length(None).unwrap(), start(count));
        assert_eq!(sheet.frame_size(), vec2(width as f32, strip.height() as f32));
        for number in 0..count {
            let frame = sheet.frame_at(None, start(number), false).unwrap();
            for (x, y, got) in show(&sheet, frame, SpriteOptions::default()).enumerate_pixels() {
                let [r, g, b, a] = strip[(number * width + x, y)].0.map(u32::from);
                assert_eq!(got.0, [r, g, b].map(|part| ((part * a + 127) / 255) as u8), "{name} {number}");
            }
        }
    }
    let sheet = assets.load::<Aseprite>("countAndColours.json").unwrap();
    let play = |tag| {
        [0, 1, 2, 3, 4, 5, 6].map(|step| sheet.frame_at(Some(tag), f64::from(step) * 0.5, false).unwrap())
    };
    assert_eq!(play("Numbers"), [0, 1, 2, 3, 0, 1, 2]);
    assert_eq!(play("NumbersDown"), [14, 13, 12, 11, 14, 13, 12]);
    assert_eq!(play("PingPong"), [15, 16, 17, 18, 17, 16, 15]);
}
