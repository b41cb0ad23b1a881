//! The fuzzers' starting inputs, and every input that once broke something.

#[path = "../../fuzz/src/checks.rs"]
mod checks;
#[path = "../../fuzz/src/online.rs"]
mod online;

use crate::support::project;

fn survives(target: &str, check: fn(&[u8])) {
    let inputs = project("fuzz/inputs").join(target).read_dir().unwrap();
    let paths: Vec<_> = inputs.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        println!("{}", path.display());
        check(&std::fs::read(path).unwrap());
    }
}

#[test]
fn input_files() {
    survives("input_file", checks::input_file);
}

#[test]
fn replays() {
    survives("replay", checks::replay);
}

#[test]
fn saves() {
    survives("save", checks::save);
}

#[test]
fn packs() {
    survives("pack", checks::pack);
}

#[test]
fn control_lines() {
    survives("control", checks::control);
}

#[test]
fn shaders() {
    survives("shader", checks::shader);
}

#[test]
fn fonts() {
    survives("font", checks::font);
}

#[test]
fn maps() {
    survives("map", checks::map);
}

#[test]
fn ldtk_projects() {
    survives("ldtk", checks::ldtk);
}

#[test]
fn csv_files() {
    survives("csv", checks::csv);
}

#[test]
fn sprites() {
    survives("sprite", checks::sprite);
}

#[test]
fn sounds() {
    survives("sound", checks::sound);
}

#[test]
fn rooms() {
    survives("room", online::room);
}

#[test]
fn peers() {
    survives("peer", |bytes| drop(online::peer(bytes)));
    // So the fuzzer starts from a room that works.
    let ticks = online::peer(include_bytes!("../../fuzz/inputs/peer/honest"));
    assert!(ticks.len() == 3 && ticks.iter().all(|tick| *tick > 30), "{ticks:?}");
}
