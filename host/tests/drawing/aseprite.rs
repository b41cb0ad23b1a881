use gamehost_engine::assets::Aseprite;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::SpriteOptions;
use serde_json::{Value, json};

use super::*;

/// Loads `json` as `art/hero.json`, beside `art/hero.png`.
fn load(json: &str) -> Result<Rc<Aseprite>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("art/sheets")).unwrap();
    rgba("RGBW").save(folder.path().join("art/hero.png")).unwrap();
    rgba("WWWW").save(folder.path().join("art/sheets/hero.png")).unwrap();
    std::fs::write(folder.path().join("art/hero.json"), json).unwrap();
    assets_in(folder.path()).load("art/hero.json")
}

fn frame(x: u32) -> Value {
    json!({"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 100 + x * 100})
}

fn export(meta: Value) -> String {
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
        (export(json!({"frameTags": [{"name": "a", "from": 0, "to": 4}]})), "the last frame is 3"),
        (export(json!({"image": "gone.png"})), "art/gone.png"),
    ] {
        let message = load(&json).err().unwrap().message;
        assert!(message.contains("art/hero.json") && message.contains(reason), "{message}");
    }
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
