//! `gamehost pack --target`, with stand-ins for the runtimes. `web/tests` plays the real ones.

use std::fs;
use std::io::Read;

use crate::support::{Outcome, Sandbox};

const GAME: &str = "config = { id = 'a b', title = '<i>&\"{{bytes}}' }
    function init() return { n = 4 } end function tick(w) return w end function draw() end";

fn runtime(start: &[u8], release: &str) -> Vec<u8> {
    [start, format!("gamehost build mark: {release} bundled;").as_bytes()].concat()
}

/// With the web's runtime in `runtimes`.
fn studio() -> Sandbox {
    let sandbox = Sandbox::with(&[("game/main.lua", GAME)]);
    sandbox.write("runtimes/web/lua.wasm", runtime(b"\0asm", env!("CARGO_PKG_VERSION")));
    for name in ["lua.js", "player.js", "player.css", "index.html"] {
        sandbox.write(&format!("runtimes/web/{name}"), "{{title}} {{language}}");
    }
    sandbox
}

fn pack(sandbox: &Sandbox, flags: &str) -> Outcome {
    Outcome::of(
        sandbox.command(&format!("pack game {flags}")).env("GAMEHOST_RUNTIMES", sandbox.path("runtimes")),
    )
}

fn zip(sandbox: &Sandbox, name: &str) -> zip::ZipArchive<fs::File> {
    zip::ZipArchive::new(fs::File::open(sandbox.path(name)).unwrap()).unwrap()
}

#[test]
fn a_page_holds_its_game_and_its_title_as_text() {
    let sandbox = studio();
    pack(&sandbox, "--target web -o site").exits(0).says("Packed 1 file into site");
    assert_eq!(sandbox.read("site/index.html"), "&lt;i&gt;&amp;&quot;{{bytes}} lua");
    assert_eq!(image::open(sandbox.path("site/icon.png")).unwrap().width(), 192);
    assert_eq!(zip(&sandbox, "site/game.pack").file_names().collect::<Vec<_>>(), ["main.lua"]);

    pack(&sandbox, "--target web -o site.zip").exits(0);
    let mut page = String::new();
    zip(&sandbox, "site.zip").by_name("index.html").unwrap().read_to_string(&mut page).unwrap();
    assert_eq!(page, sandbox.read("site/index.html"));
}

#[test]
fn a_page_gets_the_smallest_runtime_that_its_game_cannot_outreach() {
    let small: [(&str, &[u8]); 7] = [
        ("notes.txt", b"On physics, a shader, a relay and tracks"),
        ("hero.png", b"\x89PNG\r\n\x1A\n"),
        ("level.json", br#"{"physics": true, "light": 1}"#),
        ("gray.lua", b"gfx.clear(colors.lightgray) -- physics.step and gfx.light\n--[[ app.host() ]]"),
        ("quiz.lua", b"gfx.text('physics or shader?') x = { physics = w.physics, sound = w.visible }"),
        ("beep.lua", b"sound.play({}) app.quit() level:load() local function load() end load()"),
        ("quiz.rhai", b"let sound = 1; f(sound, #{ physics: 1 }); /* physics::step(s) */"),
    ];
    let medium: [(&str, &[u8]); 12] = [
        ("heap.lua", b"physics.step(space)"),
        ("heap.rhai", b"`${physics::query(space, at)}`"),
        ("lamp.lua", b"local g = gfx g.light(0, 0, 9, 255)"),
        ("hidden.lua", b"gfx['li' .. 'ght'](0, 0, 9, 255)"),
        ("guard.rhai", b"collide::visible(at, 9, walls)"),
        ("table.lua", b"assets.csv 'table.txt'"),
        ("song.lua", b"sound.music(assets.json('song.json'))"),
        ("level.tmx", b""),
        ("level.txt", b"<map width='1'>"),
        ("sheet.json", br#"{"frames": []}"#),
        ("jump.wav", b"RIFF"),
        ("jump.data", b"OggS\0\x02\xFF"),
    ];
    let full: [(&str, &[u8]); 11] = [
        ("crt.glsl", b""),
        ("crt.txt", b"vec4 effect(vec4 color) { return color; }"),
        ("type.data", b"OTTO"),
        ("type.FNT", b""),
        ("photo.data", b"\xFF\xD8\xFF\xE0"),
        ("world.json", b"{ \"jsonVersion\": \"1.5.3\" }"),
        ("level.tmx", b"<data compression='zstd'>"),
        ("menu.rhai", b"app::join(code)"),
        ("menu.lua", b"for _, action in app do action() end"),
        ("any.lua", b"_G[name].step(space)"),
        ("console.lua", b"loadstring(typed)()"),
    ];
    let packed = |sandbox: &Sandbox| {
        for name in ["lua_medium", "lua_full"] {
            sandbox.write(&format!("runtimes/web/{name}.wasm"), name);
            sandbox.write(&format!("runtimes/web/{name}.js"), name);
        }
        pack(sandbox, "--target web -o site").exits(0);
        let is = |name| ["js", "wasm"].iter().all(|kind| sandbox.read(&format!("site/lua.{kind}")) == name);
        ["lua_medium", "lua_full"].into_iter().find(|name| is(*name))
    };
    for (files, runtime) in [(&small[..], None), (&medium, Some("lua_medium")), (&full, Some("lua_full"))] {
        for (name, contents) in files {
            let sandbox = studio();
            sandbox.write(&format!("game/{name}"), contents);
            sandbox.edit("game/main.lua", "id =", "files = { '*' }, id =");
            assert_eq!(packed(&sandbox), runtime, "{name}");
        }
    }
    let sandbox = studio();
    sandbox.edit("game/main.lua", "id =", "relay = 'https://relay.example', id =");
    assert_eq!(packed(&sandbox), Some("lua_full"));
}

#[test]
fn earlier_outputs_are_not_packed_and_other_files_are_not_replaced() {
    let sandbox = studio();
    for flags in ["--target web -o game/site", "--target web -o game/site.zip", "-o game/own.zip"].repeat(2) {
        pack(&sandbox, flags).exits(0).says("Packed 1 file ");
    }
    sandbox.write("blog/index.html", "mine").write("game/levels.zip", "mine");
    for output in ["blog", "game", "blog/index.html", "game/levels.zip"] {
        pack(&sandbox, &format!("--target web -o {output}")).exits(2).says("would replace");
    }
    assert_eq!([sandbox.read("blog/index.html"), sandbox.read("game/levels.zip")], ["mine"; 2]);
}

#[test]
fn a_missing_or_mismatched_runtime_names_the_command_that_makes_it() {
    let sandbox = studio();
    if !cfg!(windows) {
        pack(&sandbox, "--target windows -o out")
            .exits(2)
            .says("no runtime for windows")
            .says("`make runtimes`");
    }
    sandbox.write("runtimes/windows/gamehost.exe", runtime(b"\x7fELF", env!("CARGO_PKG_VERSION")));
    pack(&sandbox, "--target windows -o out")
        .exits(2)
        .says("is for linux, not windows")
        .says("`make runtimes`");
    sandbox.write("runtimes/windows/gamehost.exe", runtime(b"MZ", env!("CARGO_PKG_VERSION")));
    pack(&sandbox, "--target windows -o out").exits(2).says("damaged").says("`make runtimes`");
    fs::remove_file(sandbox.path("runtimes/web/player.js")).unwrap();
    pack(&sandbox, "--target web -o out").exits(2).says("player.js").says("`make runtimes`");
    sandbox.write("runtimes/web/lua.wasm", runtime(b"\0asm", "0.0.1"));
    pack(&sandbox, "--target web -o out")
        .exits(2)
        .says("not a gamehost of this release")
        .says("`make runtimes`");
    assert!(!sandbox.path("out").exists() && !sandbox.path("out.exe").exists());
}

#[test]
fn runtimes_are_found_among_the_user_s_data() {
    let sandbox = studio();
    fs::create_dir_all(sandbox.path("data/gamehost")).unwrap();
    fs::rename(
        sandbox.path("runtimes"),
        sandbox.path(concat!("data/gamehost/runtimes-", env!("CARGO_PKG_VERSION"))),
    )
    .unwrap();
    pack(&sandbox, "--target web -o site").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_exe_that_is_for_linux_gets_a_warning() {
    let sandbox = studio();
    pack(&sandbox, "-o game.exe").exits(0).says("Windows cannot run it").says("--target windows");
    assert_eq!(pack(&sandbox, "--target linux -o mine.zip").exits(0).stderr, "");
    assert_eq!(zip(&sandbox, "mine.zip").by_name("mine").unwrap().unix_mode().unwrap() & 0o777, 0o755);
}

#[cfg(unix)]
#[test]
fn an_app_has_its_program_untouched_and_finds_its_game_among_its_resources() {
    let sandbox = studio();
    let program = runtime(b"\xcf\xfa\xed\xfe", env!("CARGO_PKG_VERSION"));
    sandbox.write("runtimes/macos/gamehost", &program);
    pack(&sandbox, "--target macos -o Drift").exits(0).says("Drift.app");
    let inside = sandbox.path("Drift.app/Contents/MacOS/game");
    assert_eq!(fs::read(&inside).unwrap(), program);
    let properties = sandbox.read("Drift.app/Contents/Info.plist");
    assert!(properties.contains(">gamehost.a-b<") && properties.contains(">&lt;i&gt;&amp;"), "{properties}");

    Outcome::of(sandbox.program("cp", "").arg(env!("CARGO_BIN_EXE_gamehost")).arg(&inside)).exits(0);
    assert_eq!(
        Outcome::of(&mut sandbox.program(inside, "--headless --ticks 1 --print-world")).world()["n"],
        4
    );

    pack(&sandbox, "--target macos -o Drift.zip").exits(0);
    assert!(zip(&sandbox, "Drift.zip").by_name("Drift.app/Contents/Resources/game.pack").is_ok());
}
