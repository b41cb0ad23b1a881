//! Each game in a folder of `tests/errors` is a bad one. Its exit status and stderr are kept beside it.
//! `GAMEHOST_UPDATE_ERRORS=1 cargo test errors` rewrites them.

use std::fs;

use crate::support::{Sandbox, project};

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(project(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn messages_are_as_kept(kind: &str) {
    let folder = format!("tests/errors/{kind}");
    let sandbox = Sandbox::new();
    sandbox.copy(&folder, ".");
    let mut changed = Vec::new();
    for game in names_in(&folder).iter().filter(|name| name.contains('.') && !name.ends_with(".stderr")) {
        let limit = if game.starts_with("endless_loop") { 100 } else { 0 };
        let outcome = sandbox.run(&format!("run {game} --headless --ticks 3 --timeout-ms {limit}"));
        let found = format!("status {}\n{}", outcome.status.expect("no signal ended it"), outcome.stderr);
        assert!(outcome.stderr.starts_with(game) || outcome.stderr.starts_with("lib/"), "{game}: {found}");
        assert!(game.starts_with("raised") || found.contains("\n  Try: "), "{game} has no hint: {found}");

        let snapshot = project(&format!("{folder}/{game}.stderr"));
        if std::env::var_os("GAMEHOST_UPDATE_ERRORS").is_some() {
            fs::write(&snapshot, &found).unwrap();
        }
        let kept = fs::read_to_string(&snapshot).unwrap_or_default();
        changed
            .extend((kept != found).then(|| format!("--- {folder}/{game} was\n{kept}--- and is\n{found}")));
    }
    assert!(changed.is_empty(), "{}\nIf these are better, set GAMEHOST_UPDATE_ERRORS=1", changed.join("\n"));
}

macro_rules! kinds {
    ($($kind:ident),*) => {
        $(#[test]
        fn $kind() {
            messages_are_as_kept(stringify!($kind));
        })*

        #[test]
        fn every_folder_is_run() {
            let mut folders = names_in("tests/errors");
            folders.sort();
            assert_eq!(folders, [$(stringify!($kind)),*]);
        }
    };
}

kinds!(assets, calls, inside, load, menus, modules, names, syntax, world);

#[test]
fn a_missing_game_is_a_wrong_call_that_names_the_nearest() {
    let outcome = Sandbox::new().write("ball.lua", "").run("run bal.lua --headless").exits(2);
    assert_eq!(outcome.stderr, "bal.lua: there is no such file or folder\n  Try: did you mean ball.lua?\n");
}
