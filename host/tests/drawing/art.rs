//! Aseprite's options that change what is shown: Repeat, colour profiles, and the ways to export.

use gamehost_engine::assets::Aseprite;
use image::ImageEncoder;
use serde_json::{Value, json};

use super::aseprite::{FLAG, export, frame, from_file, load, played};
use super::*;

/// Frame 0 lasts 100 ms, frame 1 lasts 200, and so on.
fn tagged(tags: Value) -> Rc<Aseprite> {
    load(&export(json!({"frameTags": tags}))).unwrap()
}

/// The frames that the tag "a" shows in a minute, each once for as long as it stays.
fn changes(sheet: &Aseprite, once: bool) -> Vec<usize> {
    let mut frames: Vec<_> =
        (0..1200).map(|step| sheet.frame_at(Some("a"), f64::from(step) * 0.05, once).unwrap()).collect();
    frames.dedup();
    frames
}

#[test]
fn a_tag_plays_as_often_as_its_repeat_says() {
    for (direction, repeat, wanted) in [
        ("forward", json!("1"), vec![1, 2, 3]),
        ("forward", json!(2), vec![1, 2, 3, 1, 2, 3]),
        ("reverse", json!("2"), vec![3, 2, 1, 3, 2, 1]),
        ("pingpong", json!("1"), vec![1, 2, 3]),
        ("pingpong", json!("2"), vec![1, 2, 3, 2, 1]),
        ("pingpong", json!("3"), vec![1, 2, 3, 2, 1, 2, 3]),
        ("pingpong_reverse", json!("2"), vec![3, 2, 1, 2, 3]),
    ] {
        let sheet =
            tagged(json!([{"name": "a", "from": 1, "to": 3, "direction": direction, "repeat": repeat}]));
        assert_eq!([changes(&sheet, false), changes(&sheet, true)], [&wanted[..]; 2], "{direction} {repeat}");
        let milliseconds: usize = wanted.iter().map(|frame| 100 + frame * 100).sum();
        assert_eq!(sheet.length(Some("a")).unwrap(), milliseconds as f64 / 1000.0);
        assert_eq!(sheet.frame_at(Some("a"), -0.1, false).unwrap(), wanted[0]);
    }
    let still =
        tagged(json!([{"name": "a", "from": 1, "to": 1, "direction": "pingpong", "repeat": "65535"}]));
    assert_eq!((changes(&still, false), still.length(Some("a")).unwrap()), (vec![1], 13107.0));
}

#[test]
fn once_takes_a_ping_pong_there_and_back() {
    for (direction, wanted) in [
        ("pingpong", vec![0, 1, 2, 1, 0]),
        ("pingpong_reverse", vec![2, 1, 0, 1, 2]),
        ("reverse", vec![2, 1, 0]),
    ] {
        let sheet = tagged(json!([{"name": "a", "from": 0, "to": 2, "direction": direction}]));
        assert_eq!(changes(&sheet, true), wanted);
        assert!(changes(&sheet, false).len() > 100);
    }
}

#[test]
fn a_tag_plays_the_repeats_of_the_tags_inside_it() {
    let sheet = tagged(json!([
        {"name": "a", "from": 0, "to": 3},
        {"name": "shake", "from": 1, "to": 2, "repeat": "2"},
        {"name": "same frames", "from": 0, "to": 3, "repeat": "5"},
    ]));
    assert_eq!(changes(&sheet, true), [0, 1, 2, 1, 2, 3]);
    let long = tagged(
        json!([{"name": "a", "from": 0, "to": 3}, {"name": "b", "from": 1, "to": 2, "repeat": "9999"}]),
    );
    assert!(long.length(Some("a")).unwrap_err().message.contains("over the limit"));
}

/// `FLAG` with one more chunk, at the start of a frame.
fn with_chunk(frame: usize, kind: u16, data: &[u8]) -> Vec<u8> {
    let length_at = |at: usize| u32::from_le_bytes(*FLAG[at..].first_chunk().unwrap());
    let start = (0..frame).fold(128, |at, _| at + length_at(at) as usize);
    let (mut file, size) = (FLAG.to_vec(), data.len() as u32 + 6);
    file[start..start + 4].copy_from_slice(&(length_at(start) + size).to_le_bytes());
    file.splice(start + 16..start + 16, [&size.to_le_bytes()[..], &kind.to_le_bytes(), data].concat());
    file
}

#[test]
fn a_sprite_s_own_file_has_its_repeat() {
    let mut file = FLAG.to_vec();
    let tag = file.windows(7).position(|bytes| bytes == [0, 0, 2, 0, 3, 0, 0]).unwrap();
    file[tag + 5] = 1;
    let (looping, ending) = (from_file(FLAG).unwrap(), from_file(&file).unwrap());
    assert_eq!([1.0, 1.1, 9.0].map(|time| ending.frame_at(Some("run"), time, false).unwrap()), [0; 3]);
    assert!(ending.length(Some("run")).unwrap() < looping.length(Some("run")).unwrap());
}

const SRGB: [[f64; 3]; 3] =
    [[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.71410]];
const DISPLAY_P3: [[f64; 3]; 3] =
    [[0.51512, 0.24120, -0.00105], [0.29198, 0.69225, 0.04189], [0.15710, 0.06657, 0.78407]];

/// An ICC profile with sRGB's curve.
fn icc(primaries: [[f64; 3]; 3]) -> Vec<u8> {
    let fixed = |numbers: &[f64]| {
        numbers.iter().flat_map(|x| ((x * 65536.0) as i32).to_be_bytes()).collect::<Vec<_>>()
    };
    let curve =
        [b"para\0\0\0\0\0\x03\0\0".to_vec(), fixed(&[2.4, 0.94787, 0.05213, 0.07739, 0.04045])].concat();
    let (mut file, mut bodies) =
        ([&[0; 36][..], b"acsp", &[0; 88], &6u32.to_be_bytes()].concat(), Vec::new());
    for (channel, primary) in b"rgb".iter().zip(primaries) {
        for (name, body) in
            [(b"XYZ", [b"XYZ \0\0\0\0".to_vec(), fixed(&primary)].concat()), (b"TRC", curve.clone())]
        {
            let place = [204 + bodies.len() as u32, body.len() as u32].map(u32::to_be_bytes).concat();
            file.extend([&[*channel][..], name, &place].concat());
            bodies.extend(body);
        }
    }
    [file, bodies].concat()
}

#[test]
fn a_colour_profile_is_converted_unless_it_is_srgb() {
    let exported = |profile: Vec<u8>| {
        let mut png = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
        encoder.set_icc_profile(profile).unwrap();
        encoder.write_image(&[200, 100, 50, 255], 1, 1, image::ExtendedColorType::Rgba8).unwrap();
        let json = json!({"frames": [frame(0)]}).to_string();
        let sheet = in_memory(&[("a.json", json.as_bytes()), ("a.png", &png)]).load::<Aseprite>("a.json");
        sheet.map(|sheet| sheet.image.to_rgba()[(0, 0)].0)
    };
    assert_eq!(exported(icc(SRGB)), Ok([200, 100, 50, 255]));
    // As CSS's `color(display-p3 ...)` converts it.
    assert_eq!(exported(icc(DISPLAY_P3)), Ok([215, 93, 31, 255]));
    assert!(exported(icc(SRGB)[..150].to_vec()).unwrap_err().message.contains("colour profile"));

    let [red, green, blue] = SRGB;
    let swapped = icc([green, red, blue]);
    let chunk = [&[2, 0][..], &[0; 14], &(swapped.len() as u32).to_le_bytes(), &swapped].concat();
    assert_eq!(played(&from_file(&with_chunk(0, 0x2007, &chunk)).unwrap(), "run"), "BGRBGRRB");
}

#[test]
fn a_palette_for_each_frame_is_refused_by_name() {
    let mut file = with_chunk(1, 0x0004, &[1, 0, 0, 1, 9, 9, 9]);
    assert!(from_file(&file).is_ok());
    let first_frame = u32::from_le_bytes(*file[128..].first_chunk().unwrap()) as usize;
    // As an indexed sprite, whose first frame is empty.
    file.drain(128 + 16..128 + first_frame);
    file[128..132].copy_from_slice(&16u32.to_le_bytes());
    file[12] = 8;
    assert!(from_file(&file).err().unwrap().message.contains("a palette that changes from frame to frame"));
}

/// Its frames are the pixels of `RGBW`, and its tags `idle` from 0 to 1 and `run` from 2 to 3.
fn named(frames: &[(&str, u32)], layers: Value) -> Result<Rc<Aseprite>> {
    let frames: Vec<_> =
        frames.iter().map(|(name, x)| json!({"filename": name, "frame": frame(*x)["frame"]})).collect();
    let tags = json!([{"name": "idle", "from": 0, "to": 1}, {"name": "run", "from": 2, "to": 3}]);
    let meta = json!({"app": "https://www.aseprite.org/", "frameTags": tags, "layers": layers});
    load(&json!({"frames": frames, "meta": meta}).to_string())
}

#[test]
fn other_item_filenames_give_each_tag_its_own_frames() {
    for frames in [
        [("0", 0), ("1", 1), ("2", 2), ("3", 3)],
        [("0", 0), ("1", 1), ("0", 2), ("1", 3)],
        [("run_001.png", 0), ("run_002.png", 1), ("run_003.png", 2), ("run_004.png", 3)],
        [("idle/0", 0), ("idle/1", 1), ("run/2", 2), ("run/3", 3)],
        [("h 0.ase", 0), ("h 1.ase", 1), ("h 0.ase", 2), ("h 1.ase", 3)],
        [("a1 0.ase", 0), ("a2 0.ase", 1), ("a2 1.ase", 2), ("a2 2.ase", 3)],
        [("h.ase", 0), ("h.ase", 1), ("h.ase", 2), ("h.ase", 3)],
        [("hero_run_0", 2), ("hero_run_1", 3), ("hero_idle_0", 0), ("hero_idle_1", 1)],
        [("run 1", 2), ("run 2", 3), ("idle 1", 0), ("idle 2", 1)],
    ] {
        let sheet = named(&frames, json!([])).unwrap();
        assert_eq!(["idle", "run"].map(|tag| played(&sheet, tag)), ["RG", "BW"], "{frames:?}");
    }
    let layers = json!([{"name": "body"}, {"name": "hat"}]);
    let sheet = named(&[("body-0", 0), ("body-1", 0), ("hat-0", 2), ("hat-1", 3)], layers).unwrap();
    assert_eq!(played(&sheet, "idle"), "BW");
}

#[test]
fn an_export_that_would_play_wrongly_is_an_error() {
    for frames in [[("h 0.ase", 0), ("h 1.ase", 1), ("h 3.ase", 3)], [("0", 0), ("1", 1), ("3", 3)]] {
        let without_empty = named(&frames, json!([])).unwrap();
        assert_eq!(played(&without_empty, "idle"), "RG");
        let problem = without_empty.length(Some("run")).unwrap_err().to_string();
        assert!(problem.contains("has only 1 of them") && problem.contains("Ignore Empty"), "{problem}");
    }
    let cut = named(&[("h 0.ase", 0), ("h 0.ase", 1), ("h 1.ase", 2), ("h 1.ase", 3)], json!([])).unwrap();
    assert!(cut.length(Some("idle")).unwrap_err().to_string().contains("Split Grid"));
    assert_eq!(cut.nth_frame(None, 3.0), Ok(3));
    let layers = json!([{"name": "body", "blendMode": "normal"}, {"name": "shade", "blendMode": "multiply"}]);
    let problem = named(&[("h (body) 0.ase", 0), ("h (shade) 0.ase", 1)], layers).err().unwrap();
    assert!(problem.message.contains("the layer \"shade\" has the blend mode \"multiply\""), "{problem}");
}
