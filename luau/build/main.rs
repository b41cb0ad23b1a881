//! Compiles Luau: the sources of `luau0-src`, with the changes in `patches/` and the additions in `cpp/`.
//!
//! mlua could compile it, but takes flags only from the environment, which an embedder's build does not have.

mod folders;
mod layout;
mod patches;
mod sources;

use std::env;
use std::path::{Path, PathBuf};

use folders::{copy_folder, entries};

/// mlua refers to all of them, though to `CodeGen` only where we use native code.
const PARTS: [&str; 10] =
    ["Ast", "Bytecode", "CodeGen", "Common", "Compiler", "Config", "Custom", "Inliner", "Require", "VM"];

fn main() {
    sources::play_own_part();
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rerun-if-changed=patches");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let luau = out.join("luau");
    copy_folder(&sources::find(&out), &luau);
    let series: &[&str] =
        if cfg!(feature = "no-speed-patches") { &["determinism"] } else { &["determinism", "speed"] };
    for patch in series.iter().flat_map(|name| patches::in_series(&Path::new("patches").join(name))) {
        patches::apply(&patch, &luau).unwrap_or_else(|error| panic!("{error}"));
    }

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").warnings(false).include("cpp");
    for part in PARTS {
        build.include(luau.join(part).join("include"));
    }
    build.include(luau.join("VM/src")).include(luau.join("Bytecode/src"));
    // What mlua's declarations assume.
    build.define("LUAI_MAXCSTACK", "1000000").define("LUA_VECTOR_SIZE", "3");
    for api in ["LUA_API", "LUACODE_API", "LUACODEGEN_API", "LUAJITINLINER_API"] {
        build.define(api, "extern \"C\"");
    }
    // Tests run with Luau's assertions, which check our patches.
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    if is_release {
        build.define("NDEBUG", None);
    }
    if build.get_compiler().is_like_msvc() {
        build.flag("/fp:precise").flag("/EHs");
    } else {
        // Fusing `a - floor(a / b) * b` would change `%`. Without `errno`, a square root is one instruction.
        build.flag("-ffp-contract=off").flag("-fno-math-errno");
    }
    let sources = |part: &str| {
        let files = entries(&luau.join(part).join("src"));
        files.into_iter().filter(|file| file.extension().is_some_and(|kind| kind == "cpp"))
    };
    let is_cold = |part: &&str| *part != "VM" && (*part != "CodeGen" || target("ARCH") == "x86_64");
    let cold = PARTS.into_iter().filter(is_cold).flat_map(sources);
    let ours = |name: &str| PathBuf::from(format!("cpp/{name}.cpp"));
    let cold = cold.chain(["closures", "compile", "debug", "operands", "outline"].map(ours));
    if target("OS") == "emscripten" {
        // cc turns exceptions off there. Rust unwinds with these.
        build.flag("-fexceptions").flag("-fwasm-exceptions");
        // Players download it, so all but the VM is built for size.
        build.objects(build.clone().opt_level_str("z").files(cold).compile_intermediates());
    } else if is_release {
        build.files(cold);
    } else {
        // The compilers are most of the source, and run only as a script loads.
        build.objects(build.clone().opt_level(0).files(cold).compile_intermediates());
    }
    build.files(sources("VM")).files(["blend", "host", "thaw", "update"].map(ours)).file(layout::write(&out));
    // mlua does not depend on this crate, so a linker that reads libraries once may meet its calls too late.
    build.link_lib_modifier("+whole-archive").compile("luau");
}

fn target(what: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{what}")).expect("cargo describes the target")
}
