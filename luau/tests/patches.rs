//! The patches are ones that git takes, and the build applies them as git does.

#[path = "../build/folders.rs"]
mod folders;
#[path = "../build/patches.rs"]
mod patches;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

fn stock_luau() -> TempDir {
    let copy = TempDir::new().unwrap();
    folders::copy_folder(Path::new(include_str!(concat!(env!("OUT_DIR"), "/sources.txt"))), copy.path());
    copy
}

fn all_patches() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("patches");
    ["determinism", "speed"].iter().flat_map(|series| patches::in_series(&folder.join(series))).collect()
}

fn assert_same_files(one: &Path, other: &Path) {
    for entry in folders::entries(one) {
        let twin = other.join(entry.file_name().unwrap());
        if entry.is_dir() {
            assert_same_files(&entry, &twin);
        } else {
            assert!(fs::read(&entry).unwrap() == fs::read(twin).unwrap(), "{} differs", entry.display());
        }
    }
}

#[test]
fn git_makes_the_same_sources_of_them() {
    if Command::new("git").arg("--version").output().is_err() {
        return eprintln!("skipped, as git is not installed");
    }
    let (ours, gits) = (stock_luau(), stock_luau());
    for patch in all_patches() {
        patches::apply(&patch, ours.path()).unwrap();
        let applied = Command::new("git")
            .args(["-c", "core.autocrlf=false", "apply", "--whitespace=error"])
            .arg(&patch)
            .current_dir(&gits)
            // Inside a repository, git would pass over files that are not at its root.
            .env("GIT_CEILING_DIRECTORIES", gits.path().parent().unwrap())
            .output()
            .unwrap();
        assert!(applied.status.success(), "{patch:?}: {}", String::from_utf8_lossy(&applied.stderr));
    }
    assert_same_files(ours.path(), gits.path());
}

#[test]
fn each_begins_with_a_subject_and_a_reason() {
    for patch in all_patches() {
        let text = fs::read_to_string(&patch).unwrap();
        let (top, _) = text.split_once("diff --git").unwrap();
        let top: Vec<_> = top.trim_end().lines().collect();
        assert!(matches!(top[..], [subject, "", _, ..] if !subject.is_empty()), "{patch:?}");
    }
}

#[test]
fn crlf_in_a_patch_changes_nothing() {
    let (plain, converted, scratch) = (stock_luau(), stock_luau(), TempDir::new().unwrap());
    for patch in all_patches() {
        let copy = scratch.path().join("crlf.patch");
        let lines: String =
            fs::read_to_string(&patch).unwrap().lines().flat_map(|line| [line, "\r\n"]).collect();
        fs::write(&copy, lines).unwrap();
        patches::apply(&patch, plain.path()).unwrap();
        patches::apply(&copy, converted.path()).unwrap();
    }
    assert_same_files(plain.path(), converted.path());
}

#[test]
fn one_that_no_longer_matches_is_named_with_its_file() {
    let (luau, first) = (stock_luau(), all_patches().remove(0));
    // Only a line of context differs, which `patch` would let through.
    let source = luau.path().join("Bytecode/include/Luau/Sccp.h");
    let changed = fs::read_to_string(&source).unwrap().replace("return floor(a / b);", "return floor(b);");
    fs::write(source, changed).unwrap();
    let error = patches::apply(&first, luau.path()).unwrap_err();
    assert!(error.contains("01-maths.patch does not apply: Bytecode/include/Luau/Sccp.h"), "{error}");
}

#[test]
fn a_damaged_one_is_refused() {
    let (text, scratch) = (fs::read_to_string(&all_patches()[0]).unwrap(), TempDir::new().unwrap());
    let short_hunk = text.replacen("+#include \"numbers.h\"\n", "", 1);
    for damaged in ["Only a reason\n", &short_hunk] {
        let patch = scratch.path().join("damaged.patch");
        fs::write(&patch, damaged).unwrap();
        let error = patches::apply(&patch, stock_luau().path()).unwrap_err();
        assert!(error.contains("damaged.patch does not apply"), "{error}");
    }
}
