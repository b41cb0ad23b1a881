//! Which files `pack` takes, what it says of them, and what it refuses.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{LANGUAGES, Outcome, Sandbox, project};

/// With a stand-in for the web's runtime, which is far quicker to copy than a program.
fn studio(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    for name in ["lua", "lua_medium", "lua_full", "rhai", "rhai_medium", "rhai_full"] {
        let script = concat!("// gamehost build mark: ", env!("CARGO_PKG_VERSION"), " web;");
        sandbox.write(&format!("web/{name}.wasm.xz"), "").write(&format!("web/{name}.js"), script);
    }
    for name in ["index.html", "player.js", "player.css"] {
        sandbox.write(&format!("web/{name}"), "");
    }
    sandbox
}

fn pack(sandbox: &Sandbox, game: &str) -> Outcome {
    sandbox.run(&format!("pack {game} --target web --runtime web -o site"))
}

fn packed(sandbox: &Sandbox) -> String {
    let pack = zip::ZipArchive::new(fs::File::open(sandbox.path("site/game.pack")).unwrap()).unwrap();
    pack.file_names().collect::<Vec<_>>().join(" ")
}

fn touch(sandbox: &Sandbox, folder: &str, names: &str) {
    for name in names.split_whitespace() {
        sandbox.write(&format!("{folder}/{name}"), "private");
    }
}

/// A game with this top level, whose `later` runs only when a key is pressed.
fn game(language: &str, top: &str, later: &str) -> String {
    match language {
        "lua" => format!(
            "{top}\nfunction on_key(w, key) {later} return w end
             function init() return 1 end function tick(w) return w end function draw() end"
        ),
        _ => format!(
            "{top}\nfn on_key(w, key) {{ {later}; w }} fn init() {{ 1 }} fn tick(w) {{ w }} fn draw() {{}}"
        ),
    }
}

/// The same, in each language.
fn each_game(lua: [&str; 2], rhai: [&str; 2]) -> [(&'static str, String); 2] {
    [("lua", game("lua", lua[0], lua[1])), ("rhai", game("rhai", rhai[0], rhai[1]))]
}

#[test]
fn a_lone_script_takes_only_what_it_names_however_deeply() {
    let lua =
        "assets.json('world.json') gfx.sprite('assets/hero.json', 0, 0) gfx.shader('assets/rainbow.glsl')
        gfx.text('a', 0, 0, 8, 0, { font = 'assets/arcade.fnt' })";
    let rhai = r#"assets::json("world.json"); gfx::sprite("assets/hero.json", 0, 0); gfx::shader("assets/rainbow.glsl");
        gfx::text("a", 0, 0, 8, 0, #{ font: "assets/arcade.fnt" })"#;
    for (language, source) in each_game(
        ["require('lib.maps') -- see taxes.txt", lua],
        [r#"import "lib/maps" as maps; // see "taxes.txt""#, rhai],
    ) {
        let sandbox = studio(&[
            (&format!("Desktop/drift.{language}"), &source),
            ("Desktop/lib/maps.lua", "return { first = 'assets/level.tmx' }"),
            ("Desktop/lib/maps.rhai", r#"const FIRST = "assets/level.tmx";"#),
            ("Desktop/world.json", r#"{"story": "text/one.txt"}"#),
            ("Desktop/text/one.txt", "Once.\nnext two.txt"),
            ("Desktop/text/two.txt", "The end."),
            ("Desktop/assets/a.tiled-project", "{}"),
        ]);
        sandbox.copy("examples/assets", "Desktop/assets");
        touch(&sandbox, "Desktop", "taxes.txt passport.png other.lua Documents/cv.pdf text/diary.txt");
        pack(&sandbox, &format!("Desktop/drift.{language}"))
            .exits(0)
            .says("passport.png")
            .says("Documents/\n");
        assert_eq!(
            packed(&sandbox),
            format!(
                "assets/a.tiled-project assets/arcade.fnt assets/arcade.png assets/hero.json assets/hero.png assets/level.tmx \
                 assets/rainbow.glsl assets/tiles.png assets/tiles.tsx drift.{language} lib/maps.{language} text/one.txt \
                 text/two.txt world.json"
            )
        );
    }
}

#[test]
fn a_name_that_is_built_is_a_pattern_and_a_bare_extension_is_not() {
    let strays = "level1.txt level12.txt level1.doc hero.png holiday.png key.pfx notes.txt data/a.txt data/b.csv \
        data/more/c.txt data/.secret data/a.txt~ data/node_modules/x.txt";
    let (levels, texts) = ("level1.txt level12.txt", "data/a.txt data/more/c.txt");
    let data = "data/a.txt data/b.csv data/more/c.txt";
    for (lua, rhai, expected) in [
        ("'level' .. w + 1 .. '.txt'", r#""level" + (w + 1) + ".txt""#, levels),
        ("`level{w}.txt`", "`level${w}.txt`", levels),
        ("('level%d.txt'):format(w)", r#"fill("level{}.txt", w)"#, levels),
        ("table.concat({ 'level', w, '.txt' })", r#"join(["level", w, ".txt"])"#, levels),
        ("'data/' .. key .. '.txt'", r#""data/" + key + ".txt""#, texts),
        ("DIR .. '/' .. key", r#"DIR + "/" + key"#, data),
        ("find('data/')", r#"find("data/")"#, data),
        ("({ 'hero' })[w] .. '.png'", r#"["hero"][w] + ".png""#, "hero.png"),
        ("key .. '.txt', 'key' .. w", r#"key + ".txt" + ("key" + w)"#, ""),
    ] {
        for (language, source) in each_game(
            ["local DIR = 'data'", &format!("print({lua})")],
            [r#"const DIR = "data";"#, &format!("print({rhai})")],
        ) {
            let sandbox = studio(&[(&format!("d/z.{language}"), &source)]);
            touch(&sandbox, "d", strays);
            pack(&sandbox, &format!("d/z.{language}")).exits(0);
            assert_eq!(packed(&sandbox), format!("{expected} z.{language}").trim(), "{source}");
        }
    }
}

#[test]
fn a_data_file_can_name_a_picture_and_a_dictionary_does_not() {
    let later = "assets.text('words.txt') gfx.sprite(assets.json('cast.json')[w] .. '.png', 0, 0)";
    let words: String = (0..3000).map(|number| format!("word{number}\n")).collect();
    let sandbox = studio(&[("d/z.lua", &game("lua", "", later)), ("d/cast.json", r#"["hero"]"#)]);
    sandbox.write("d/words.txt", words + "passport");
    touch(&sandbox, "d", "hero.png passport.png");
    pack(&sandbox, "d/z.lua").exits(0);
    assert_eq!(packed(&sandbox), "cast.json hero.png words.txt z.lua");
}

#[test]
fn a_folder_ships_its_game_and_no_stray() {
    for (language, source) in
        each_game(["", "assets.text('tests/level1.txt')"], ["", r#"assets::text("tests/level1.txt")"#])
    {
        let sandbox =
            studio(&[(&format!("game/main.{language}"), &source), ("game/tool.lua", "read('secrets.env')")]);
        touch(
            &sandbox,
            "game",
            "secrets.env key.pfx notes.txt main.lua~ main.old.lua backup/main.lua node_modules/x/logo.png .git/config .env \
             package.json credentials.json App.tsx main_test.lua tests/level1.txt tests/b.png snapshots/a.png game-1.png \
             game-1.gif game-1.replay art/герой.png sounds/win.ogg",
        );
        touch(&sandbox, "elsewhere", "photo.png");
        sandbox
            .run(&format!("run game/main.{language} --headless --ticks 0 --screenshot game/renamed-2.png"))
            .exits(0);
        for name in ["hero.json", "hero.png"] {
            sandbox.copy(&format!("examples/assets/{name}"), &format!("game/art/{name}"));
        }
        for (target, link) in [
            ("elsewhere", "pictures"),
            ("elsewhere/photo.png", "me.png"),
            ("game", "art/loop"),
            ("gone", "x.png"),
        ] {
            symlink(sandbox.path(target), sandbox.path("game").join(link)).unwrap();
        }
        sandbox.run(&format!("pack game/main.{language} --target web --runtime web -o game/site")).exits(0);
        let outcome = pack(&sandbox, &format!("game/main.{language}")).exits(0);
        assert_eq!(
            packed(&sandbox),
            format!(
                "art/hero.json art/hero.png art/герой.png main.{language} sounds/win.ogg tests/level1.txt tool.lua"
            )
        );
        let (went_in, left_out) = outcome.stdout.split_once("Left out").unwrap();
        assert!(went_in.contains("7 B  sounds/win.ogg\n"), "{went_in}");
        for name in [
            "secrets.env",
            "key.pfx",
            "main.lua~",
            "node_modules/",
            "game-1.png",
            "pictures/",
            "site/",
            "tests/b.png",
        ] {
            assert!(left_out.contains(&format!("  {name}\n")), "no {name} in {left_out}");
        }
    }
}

#[test]
fn modules_and_jsfxr_files_ship_and_a_recipe_names_no_file() {
    let lua = "sound.play({ preset = 'coin' }) sound.music({ tracks = { 'c4.d' } })";
    let rhai = r#"sound::play(#{ preset: "coin" }); sound::music(#{ tracks: ["c4.d"] })"#;
    for (language, source) in each_game(["", lua], ["", rhai]) {
        let sandbox = studio(&[(&format!("game/main.{language}"), &source), ("game/go.mod", "module tool")]);
        sandbox.copy("fuzz/inputs/sound", "game");
        pack(&sandbox, "game").exits(0);
        assert_eq!(packed(&sandbox), format!("jsfxr.json main.{language} two_notes.mod two_notes.xm"));
    }
}

#[test]
fn the_list_stays_short_among_many_strays() {
    let sandbox = studio(&[("game/main.lua", &game("lua", "", ""))]);
    for number in 0..1000 {
        touch(&sandbox, "game", &format!("{number}.log {number}.x{number} art/{number}.png"));
    }
    let outcome =
        pack(&sandbox, "game").exits(0).says("7.0 kB  art/*.png (1000 files)").says("*.log (1000 files)");
    assert!(outcome.says("and 981 more").stdout.lines().count() < 40);
}

#[test]
fn config_files_adds_and_removes() {
    let list = r#""*.md", "art/*.txt", "docs", ".data/*", "!*.png", "art/keep.png", "!docs/**/b.*", "!raw""#;
    for (language, source) in each_game(
        [&format!("config = {{ files = {{ {list} }} }}"), ""],
        [&format!("const config = #{{ files: [{list}] }};"), ""],
    ) {
        let main = &format!("game/main.{language}");
        let sandbox = studio(&[(main, &source)]);
        touch(
            &sandbox,
            "game",
            "a.md .b.md art/c.md art/a.txt art/x/b.txt docs/x/a.pdf docs/x/b.pdf .data/n art/keep.png art/drop.png raw/a.wav",
        );
        pack(&sandbox, "game").exits(0).says("Removed by `config.files`");
        assert_eq!(
            packed(&sandbox),
            format!(".data/n a.md art/a.txt art/keep.png docs/x/a.pdf main.{language}")
        );
        sandbox.edit(main, "*.md", "*.nd");
        pack(&sandbox, "game").exits(1).says(r#"`config.files` has "*.nd", which matches no file"#);
        sandbox.edit(main, "*.nd", "../*");
        pack(&sandbox, "game").exits(1).says("outside the game's folder");
    }
}

#[test]
fn a_file_that_is_named_and_missing_stops_the_pack() {
    for (lua, rhai) in [
        (["", "sound.play('win.wav')"], ["", r#"sound::play("win.wav")"#]),
        (["local WIN = 'win.wav'", "sound.play(WIN)"], [r#"const WIN = "win.wav";"#, "sound::play(WIN)"]),
        (
            ["local S = { a = 'win.wav' }", "sound.play(S.a)"],
            [r#"const S = #{ a: "win.wav" };"#, "sound::play(S.a)"],
        ),
        (["local S = { 'win.wav' }", "sound.play(S[w])"], [r#"const S = ["win.wav"];"#, "sound::play(S[w])"]),
        (
            ["", "sound.play(w and 'Win.wav' or 'win.wav')"],
            ["", r#"sound::play(if w { "Win.wav" } else { "win.wav" })"#],
        ),
        (
            ["local function sfx(name) sound.play(name) end", "sfx('win.wav')"],
            ["fn sfx(name) { sound::play(name) }", r#"sfx("win.wav")"#],
        ),
    ] {
        for (language, source) in each_game(lua, rhai) {
            let sandbox = studio(&[(&format!("game/main.{language}"), &source), ("game/Win.wav", "")]);
            pack(&sandbox, "game")
                .exits(1)
                .says(&format!("game/main.{language}:"))
                .says(r#""win.wav": there is no such file"#)
                .says("letter case matters");
            assert!(!sandbox.path("site").exists());
        }
    }
    let sandbox =
        studio(&[("game/main.lua", &game("lua", "", "assets.map('level.tmx') assets.text('text/' .. key)"))]);
    sandbox.copy("examples/assets/level.tmx", "game/level.tmx");
    pack(&sandbox, "game").exits(1).says("tiles.tsx").says(r#"no file matches "text/*""#);
}

#[test]
fn an_ldtk_project_takes_its_levels_and_what_they_name() {
    let level = |name: &str, rest: &str| {
        format!(
            r##"{{"identifier": "{name}", "uid": 0, "pxWid": 8, "pxHei": 8, "__bgColor": "#000000", {rest}}}"##
        )
    };
    let project = format!(
        r#"{{"jsonVersion": "1.5.3", "levels": [{}, {}], "defs": {{"layers": [], "entities": [],
        "tilesets": [{{"uid": 1, "relPath": "../tiles.png", "pxWid": 8, "pxHei": 8, "tileGridSize": 8}}]}}}}"#,
        level("A", r#""layerInstances": []"#),
        level("B", r#""externalRelPath": "w/B.ldtkl""#)
    );
    let own = r#""layerInstances": [], "fieldInstances": [{"__identifier": "f", "__type": "FilePath", "__value": "b.csv"}]"#;
    for (language, source) in
        each_game(["", "gfx.map('maps/w.ldtk#B')"], ["", r#"assets::map("maps/w.ldtk", key)"#])
    {
        let main = format!("home/game.{language}");
        let sandbox = studio(&[(&main, &source), ("home/maps/w.ldtk", &project)]);
        touch(&sandbox, "home", "tiles.png other.png maps/b.csv");
        pack(&sandbox, &main).exits(1).says("maps/w/B.ldtkl");
        sandbox.write("home/maps/w/B.ldtkl", level("B", own));
        pack(&sandbox, &main).exits(0);
        assert!(
            packed(&sandbox).contains("maps/b.csv maps/w.ldtk maps/w/B.ldtkl tiles.png"),
            "{}",
            packed(&sandbox)
        );
        assert!(!packed(&sandbox).contains("other.png"));
    }
}

#[test]
fn a_correct_game_is_not_stopped() {
    for (lua, rhai) in [
        (
            ["", "pcall(function() assets.text('mod.txt') end)"],
            ["", r#"try { assets::text("mod.txt") } catch {}"#],
        ),
        (
            ["local function read() return assets.text('mod.txt') end", "pcall(read)"],
            [r#"fn read() { assets::text("mod.txt") }"#, "try { read() } catch {}"],
        ),
        (
            ["local function sfx(name) sound.play('sfx/' .. name) end", "sfx('win.wav')"],
            [r#"fn sfx(name) { sound::play("sfx/" + name) }"#, r#"sfx("win.wav")"#],
        ),
        (
            ["-- sound.play('old.wav')", "gfx.shader('crt')"],
            [r#"// sound::play("old.wav")"#, r#"gfx::shader("crt")"#],
        ),
        (
            ["", "gfx.sprite('@frame', 0, 0) print('a/b', '.png')"],
            ["", r#"gfx::sprite("@frame", 0, 0); print("a/b")"#],
        ),
        (
            ["local sound = { play = print }", "sound.play('jump')"],
            [r#"import "own" as sound;"#, r#"sound::play("jump")"#],
        ),
    ] {
        for (language, source) in each_game(lua, rhai) {
            let main = format!("game/main.{language}");
            let sandbox =
                studio(&[(&main, &source), ("game/sfx/win.wav", ""), ("game/own.rhai", "fn play(a) {}")]);
            let outcome = pack(&sandbox, "game").exits(0);
            assert_eq!(outcome.stderr, "", "{source}");
        }
    }
    let sandbox = studio(&[("game/main.lua", &game("lua", "", "print('virus.png')"))]);
    pack(&sandbox, "game").exits(0).says(r#"warning: there is no file "virus.png""#);
}

#[test]
fn a_file_that_pack_cannot_foresee_is_warned_of_and_fails_the_check() {
    let lua = "function init() return assets.text(('txt.yrots'):reverse()) end function tick(w) return w end function draw() end";
    let rhai = r#"fn init() { let name = "sto ry.t xt"; name.remove(' '); assets::text(name) } fn tick(w) { w } fn draw() {}"#;
    let caught = &lua.replace("assets.text(", "pcall(assets.text, ");
    for (main, source, config) in [
        ("game/main.lua", lua, "config = { files = { '*.txt' } }"),
        ("game/main.lua", caught, "config = { files = { '*.txt' } }"),
        ("game/main.rhai", rhai, r#"const config = #{ files: ["*.txt"] };"#),
    ] {
        let sandbox = studio(&[(main, source), ("game/story.txt", "Once.")]);
        let run = || sandbox.run("run game --headless --ticks 9").exits(0).stderr;
        assert_eq!(
            run().matches(r#"warning: the game reads "story.txt", which `pack` would leave out"#).count(),
            1
        );
        sandbox
            .run("pack game -o play")
            .exits(1)
            .says(r#"the game reads "story.txt""#)
            .says("`config.files`");
        assert!(!sandbox.path("play").exists());
        sandbox.write(main, format!("{config} {source}"));
        assert_eq!([run(), pack(&sandbox, "game").exits(0).stderr], ["", ""]);
    }
    let sandbox = studio(&[("game/main.lua", &game("lua", "", "").replace("return 1", "error('boom')"))]);
    pack(&sandbox, "game").exits(1).says("fails in its first second").says("boom");
}

#[test]
fn a_game_that_saves_needs_an_id_and_is_given_both_lines() {
    for (language, source) in each_game(["", "save.write('n', 1)"], ["", r#"save::write("n", 1)"#]) {
        let main = &format!("My_Game/main.{language}");
        let sandbox = studio(&[(main, &source)]);
        let refusal = pack(&sandbox, "My_Game").exits(1).says(&format!("{main}:2: this game saves")).stderr;
        let lines: Vec<_> = refusal.lines().filter(|line| line.contains("config =")).collect();
        assert!(lines[0].contains("\"my-game-") && lines[1].contains("\"My_Game\""), "{refusal}");
        for line in lines {
            sandbox.write(main, format!("{line}\n{source}"));
            assert_eq!(pack(&sandbox, "My_Game").exits(0).stderr, "");
        }
    }
}

#[test]
fn every_target_carries_the_licences() {
    let sandbox = studio(&[("game/main.lua", &game("lua", "", ""))]);
    let has = |text: &str, own: &str| {
        for name in ["Luau", "Roblox", "SIL OPEN FONT LICENSE", "serde_json", "standard library", own] {
            assert!(text.contains(name), "no {name}");
        }
    };
    pack(&sandbox, "game").exits(0);
    has(&sandbox.read("site/THIRD-PARTY-LICENSES.txt"), "Emscripten");
    sandbox.run("pack game -o play").exits(0);
    has(
        &Outcome::of(&mut sandbox.program(sandbox.path("play"), "--licences")).exits(0).stdout,
        "Sam Lantinga",
    );
    for (start, flags, inside) in
        [(&b"\x7fELF"[..], "", ""), (b"\xcf\xfa\xed\xfe", "--target macos", "a.app/Contents/Resources/")]
    {
        sandbox.write(
            "runtime",
            [start, concat!("gamehost build mark: ", env!("CARGO_PKG_VERSION"), " bundled;").as_bytes()]
                .concat(),
        );
        sandbox.run(&format!("pack game --runtime runtime {flags} -o a.zip")).exits(0);
        let mut zip = zip::ZipArchive::new(fs::File::open(sandbox.path("a.zip")).unwrap()).unwrap();
        let file = zip.by_name(&format!("{inside}THIRD-PARTY-LICENSES.txt")).unwrap();
        has(&std::io::read_to_string(file).unwrap(), "Sam Lantinga");
    }
}

/// `pack` itself plays the start of each.
#[test]
fn our_own_games_pack_with_no_warning() {
    let sandbox = studio(&[]);
    for folder in ["scripts", "examples"] {
        sandbox.copy(folder, folder);
        for name in fs::read_dir(project(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        {
            let game = format!("{folder}/{name}");
            let is_game = |language: &&str| {
                name.ends_with(&format!(".{language}"))
                    || project(&format!("{game}/main.{language}")).exists()
            };
            if LANGUAGES.iter().any(is_game) && !name.contains("_test.") {
                assert_eq!(pack(&sandbox, &game).exits(0).stderr, "", "{game}");
            }
        }
    }
    pack(&sandbox, "scripts/tetris.rhai").says("Packed 1 file ");
}
