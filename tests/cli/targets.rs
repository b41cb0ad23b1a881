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
    sandbox.write("runtimes/web/lua.js", runtime(b"// ", env!("CARGO_PKG_VERSION")));
    for name in ["lua.wasm.xz", "player.js", "player.css", "index.html"] {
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
    let small: [(&str, &[u8]); 9] = [
        ("notes.txt", b"On physics, a shader, a relay and tracks"),
        ("hero.png", b"\x89PNG\r\n\x1A\n"),
        ("level.json", br#"{"physics": true, "light": 1}"#),
        ("gray.lua", b"gfx.clear(colors.lightgray) -- physics.step and gfx.light\n--[[ app.host() ]]"),
        ("quiz.lua", b"gfx.text('physics or shader?') x = { physics = w.physics, sound = w.visible }"),
        ("beep.lua", b"sound.play({}) app.quit() level:load() local function load() end load()"),
        ("alias.lua", b"local g = gfx\ng.clear(0) local s = sound; s.play({})"),
        ("same.lua", b"local gfx = gfx\ngfx.clear(0)"),
        ("quiz.rhai", b"let sound = 1; f(sound, #{ physics: 1 }); /* physics::step(s) */"),
    ];
    let medium: [(&str, &[u8]); 17] = [
        ("rows.rhai", b"for row in 0..assets::csv(path).len() {}"),
        ("tune.lua", b"local volume = 1.\nsound.music(tune)"),
        ("heap.lua", b"physics.step(space)"),
        ("heap.rhai", b"`${physics::query(space, at)}`"),
        ("lamp.lua", b"gfx.light(0, 0, 9, 255)"),
        ("alias.lua", b"local g = gfx\nfunction lamp() g.light(0, 0, 9, 255) end"),
        ("jump.json", br#"{"p_base_freq": 0.3}"#),
        ("level.json", br#"{"layers": []}"#),
        ("guard.lua", b"local c = collide c.visible(at, 9, walls)"),
        ("guard.rhai", b"collide::visible(at, 9, walls)"),
        ("table.lua", b"assets.csv 'table.txt'"),
        ("song.lua", b"sound.music(assets.json('song.json'))"),
        ("level.tmx", b""),
        ("level.txt", b"<map width='1'>"),
        ("sheet.json", br#"{"frames": []}"#),
        ("jump.wav", b"RIFF"),
        ("jump.data", b"OggS\0\x02\xFF"),
    ];
    let full: [(&str, &[u8]); 24] = [
        ("fx.lua", b"gfx.shader('crt')"),
        ("fx.rhai", b"let options = #{ shader: \"crt\" };"),
        ("options.lua", b"options['shader'] = 'crt'"),
        ("options.json", br#"{"shader": "crt"}"#),
        ("hidden.lua", b"gfx['sha' .. 'der']('crt')"),
        ("alias.lua", b"local a = app\na.host()"),
        ("global.lua", b"g = gfx\ng.clear(0)"),
        ("returned.lua", b"local g = gfx\nreturn g"),
        ("indexed.lua", b"local g = gfx\ng[name]('crt')"),
        ("part.lua", b"local f = gfx\n[name]"),
        ("chained.lua", b"local g = gfx\nlocal h = g\nh.clear(0)"),
        ("crossed.lua", b"local gfx = app\nlocal g = gfx\ng.host()"),
        ("several.lua", b"local g, a = gfx, app\na.host()"),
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
            sandbox.write(&format!("runtimes/web/{name}.wasm.xz"), name);
            sandbox.write(&format!("runtimes/web/{name}.js"), name);
        }
        pack(sandbox, "--target web -o site").exits(0);
        let is =
            |name| ["js", "wasm.xz"].iter().all(|kind| sandbox.read(&format!("site/lua.{kind}")) == name);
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
    sandbox.write("runtimes/web/lua.js", runtime(b"// ", "0.0.1"));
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

#[test]
fn runtimes_are_found_where_a_wheel_puts_them_even_through_a_link() {
    let sandbox = studio();
    let program = sandbox.path(&format!("venv/bin/gamehost{}", std::env::consts::EXE_SUFFIX));
    sandbox.write("venv/bin/python", "").write("venv/share/gamehost/other", "");
    sandbox.install(&program);
    let installed = sandbox.path(concat!("venv/share/gamehost/runtimes-", env!("CARGO_PKG_VERSION")));
    fs::rename(sandbox.path("runtimes"), installed).unwrap();
    Outcome::of(&mut sandbox.program(&program, "pack game --target web -o site")).exits(0);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(program, sandbox.path("link")).unwrap();
        Outcome::of(&mut sandbox.program(sandbox.path("link"), "pack game --target web -o site")).exits(0);
    }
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
    pack_with_tools(&sandbox, "-o Drift").exits(0).says("Drift.app");
    let inside = sandbox.path("Drift.app/Contents/MacOS/game");
    assert_eq!(fs::read(&inside).unwrap(), program);
    let properties = sandbox.read("Drift.app/Contents/Info.plist");
    assert!(properties.contains(">gamehost.a-b<") && properties.contains(">&lt;i&gt;&amp;"), "{properties}");

    sandbox.install(&inside);
    assert_eq!(
        Outcome::of(&mut sandbox.program(inside, "--headless --ticks 1 --print-world")).world()["n"],
        4
    );

    pack_with_tools(&sandbox, "-o Drift.zip").exits(0);
    assert!(zip(&sandbox, "Drift.zip").by_name("Drift.app/Contents/Resources/game.pack").is_ok());
}

/// For macOS, with only the sandbox's `tools` on the path.
fn app_command(sandbox: &Sandbox, flags: &str) -> std::process::Command {
    let mut command = sandbox.command(&format!("pack game --target macos --runtime mac {flags}"));
    sandbox.write("mac", runtime(b"\xcf\xfa\xed\xfe", env!("CARGO_PKG_VERSION")));
    command.env("PATH", sandbox.path("tools"));
    command
}

fn pack_with_tools(sandbox: &Sandbox, flags: &str) -> Outcome {
    Outcome::of(&mut app_command(sandbox, flags))
}

/// A stand-in for a program that seals. `$app` is its last argument.
#[cfg(unix)]
fn add_tool(sandbox: &Sandbox, name: &str, script: &str) {
    sandbox.write("script", format!("#!/bin/sh\nPATH=/usr/bin:/bin\nfor app; do :; done\n{script}\n"));
    // Written by another process, so that no child of this one holds it open as it runs.
    let install = format!("mkdir -p tools && cp script tools/{name} && chmod +x tools/{name}");
    Outcome::of(sandbox.program("sh", "-c").arg(install)).exits(0);
}

#[cfg(unix)]
#[test]
fn an_app_is_sealed_when_it_is_whole_and_a_zip_holds_the_seal() {
    let script = r#"echo "$@" >arguments; cd "$app/Contents" && test -s Resources/game.pack -a -x MacOS/game &&
        mkdir -p _CodeSignature && echo seal >_CodeSignature/CodeResources && printf signed >>MacOS/game"#;
    for (tool, flags) in [("codesign", "--force --sign - /"), ("rcodesign", "--config-file /dev/null sign /")]
    {
        let sandbox = studio();
        add_tool(&sandbox, tool, script);
        for output in ["--output=-Drift", "-o Drift.zip"] {
            let outcome = pack_with_tools(&sandbox, output).exits(0).says(&format!("sealed by `{tool}`"));
            assert_eq!(outcome.stderr, "");
            assert!(sandbox.read("arguments").starts_with(flags));
        }
        assert_eq!(sandbox.read("-Drift.app/Contents/_CodeSignature/CodeResources"), "seal\n");
        let (mut zip, mut program) = (zip(&sandbox, "Drift.zip"), Vec::new());
        assert!(zip.by_name("Drift.app/Contents/_CodeSignature/CodeResources").is_ok());
        let mut entry = zip.by_name("Drift.app/Contents/MacOS/game").unwrap();
        entry.read_to_end(&mut program).unwrap();
        assert!(program.ends_with(b"signed") && entry.unix_mode().unwrap() & 0o777 == 0o755);
    }
}

#[test]
fn an_app_that_nothing_can_seal_gets_a_warning_of_what_to_run() {
    let sandbox = studio();
    for output in ["Drift", "Drift.zip"] {
        pack_with_tools(&sandbox, &format!("-o {output}"))
            .exits(0)
            .says("macOS will call it damaged")
            .says("`cargo install apple-codesign`")
            .says("`codesign --force --sign - Drift.app`");
    }
    let mode = zip(&sandbox, "Drift.zip").by_name("Drift.app/Contents/MacOS/game").unwrap().unix_mode();
    assert_eq!(mode.unwrap() & 0o777, 0o755);
}

#[cfg(unix)]
#[test]
fn a_tool_that_fails_is_quoted_and_one_that_hangs_can_be_interrupted() {
    use crate::support::{Running, wait_for};

    let sandbox = studio();
    add_tool(&sandbox, "codesign", "seq 99999; echo 'no room for it' >&2; exit 1");
    pack_with_tools(&sandbox, "-o Drift").exits(0).says("call it damaged. `codesign` failed: no room for it");
    add_tool(&sandbox, "rcodesign", "true");
    pack_with_tools(&sandbox, "-o Drift").exits(0).says("sealed by `rcodesign`");

    add_tool(&sandbox, "codesign", "touch started; exec sleep 600");
    let mut packing =
        Running::start(app_command(&sandbox, "-o Drift.zip").stderr(std::process::Stdio::null()));
    wait_for("the tool", || sandbox.path("started").exists().then_some(()));
    packing.signal("INT");
    assert!(!packing.end().success() && !sandbox.path("Drift.zip").exists());
}
