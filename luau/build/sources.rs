//! Finding the Luau sources inside `luau0-src`.
//!
//! That crate compiles them, and has no way to say where they are. So this program starts itself to ask for a build,
//! with itself as the C++ compiler, and notes the first file that it is given. That works from any registry, mirror
//! or vendored folder.

use std::path::{Path, PathBuf};
use std::process::{Command, exit};
use std::{env, fs};

/// Set for the helper processes: the file in which to note the folder.
const NOTE: &str = "GAMEHOST_LUAU_NOTE";

pub fn find(out: &Path) -> PathBuf {
    let this = env::current_exe().expect("the build script can find itself");
    let target = env::var("TARGET").expect("cargo sets TARGET");
    let note = out.join("sources.txt");
    let _ = fs::remove_file(&note);
    let asked = Command::new(&this)
        .env(NOTE, &note)
        .env(format!("CXX_{target}"), &this)
        .env_remove("RUSTC_WRAPPER")
        .output()
        .expect("the build script can start itself");
    match fs::read_to_string(&note) {
        Ok(folder) => folder.into(),
        Err(_) => panic!("luau0-src named no source file:\n{}", String::from_utf8_lossy(&asked.stderr)),
    }
}

/// In a helper process, does that helper's work and exits.
pub fn play_own_part() {
    let Some(note) = env::var_os(NOTE) else { return };
    if env::args_os().len() == 1 {
        luau0_src::Build::new().build();
    }
    for argument in env::args_os().map(PathBuf::from) {
        if argument.parent().is_some_and(|folder| folder.ends_with("luau/Ast/src")) {
            let luau = argument.ancestors().nth(3).and_then(Path::to_str).expect("the path is Unicode");
            fs::write(&note, luau).expect("OUT_DIR is writable");
        }
    }
    // A compiler that fails ends the build that was only started to ask.
    exit(1)
}
