//! Scripts, input files and JSON as people type them and editors save them.

use serde_json::json;

use crate::support::{LANGUAGES, Sandbox};

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let plain = [text, text.trim_end(), &crlf, &text.replace('\n', "\r"), &marked];
    plain.map(Vec::from).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]).collect()
}

/// It has a string that spans lines, and fails on line 5 in its second step.
fn game(language: &str, first_line: &str) -> String {
    let code = match language {
        "lua" => {
            "function init() return { [[é\nü]] } end\nfunction tick(world)\n\
             assert(clock.ticks() < 2, 'late') return world end\nfunction draw() end\n"
        }
        _ => {
            "fn init() { [`é\nü`] }\nfn tick(world) {\n\
             if clock::ticks() > 1 { throw \"late\"; } world }\nfn draw() {}\n"
        }
    };
    format!("{first_line}\n{code}")
}

#[test]
fn every_form_of_a_script_gives_the_same_world_and_the_same_error() {
    for language in LANGUAGES {
        let (sandbox, file) = (Sandbox::new(), format!("game.{language}"));
        let run = |ticks| sandbox.run(&format!("run {file} --headless --print-world --ticks {ticks}"));
        sandbox.write(&file, game(language, ""));
        let clean = run(2).exits(1).says(&format!("{file}:5: late")).stderr;
        for bytes in
            ["", "#!/usr/bin/env gamehost"].iter().flat_map(|line| saved_forms(&game(language, line)))
        {
            sandbox.write(&file, bytes);
            assert_eq!(run(1).exits(0).world(), json!(["é\nü"]));
            assert_eq!(run(2).exits(1).stderr, clean);
        }
    }
}

#[test]
fn a_script_in_another_encoding_is_refused_at_its_line() {
    for file in ["game.lua", "game.rhai"] {
        let outcome =
            Sandbox::new().write(file, b"\nprint(\"caf\xE9\");").run(&format!("run {file} --headless"));
        outcome.exits(1).says(&format!("{file}:2: the file is not UTF-8")).says("save it as UTF-8");
    }
}

#[test]
fn a_nul_does_not_cut_a_lua_script_short_in_silence() {
    let outcome = Sandbox::new().write("game.lua", game("lua", "-- \0")).run("run game.lua --headless");
    outcome.exits(1).says("game.lua:1: this line has a NUL character");
}

const LOGGER: &str = "
    function init() return {} end
    function tick(world) return world end
    function draw() end
    function on_key(world, key) return list.appended(world, clock.ticks() .. key) end
    function on_text(world, text) return list.appended(world, text .. input.mouse().y) end";

#[test]
fn every_form_of_an_input_file_gives_the_same_world() {
    let sandbox = Sandbox::new();
    let clean = saved_forms("1 down right\n2 mouse 3 4.5\n2 text é\n3 press space\n");
    let typed =
        "# out of order\n\n 3\tPRESS  Space  # jump\n01 Down RIGHT \n2 mouse\t+3 4.50\n2 text  é  \n\t\n";
    for bytes in clean.into_iter().chain(saved_forms(typed)) {
        sandbox.write("game.lua", LOGGER).write("keys.txt", bytes);
        let outcome =
            sandbox.run("run game.lua --headless --ticks 3 --input keys.txt --print-world").exits(0);
        assert_eq!(outcome.world(), json!(["1right", "é4.5", "3space"]));
    }
}

#[test]
fn an_ambiguous_input_line_is_refused_at_its_line() {
    for (line, cause) in
        [("2 mouse 3 4,5", "with a point"), ("1,000 press a", "step number"), ("2 press spcae", "\"space\"")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("game.lua", LOGGER).write("keys.txt", format!("\u{FEFF}# keys\r\n{line}\r\n"));
        sandbox
            .run("run game.lua --headless --ticks 3 --input keys.txt")
            .exits(2)
            .says("keys.txt:2: ")
            .says(cause);
    }
}

#[test]
fn every_form_of_a_json_asset_gives_the_same_world() {
    let sandbox = Sandbox::new();
    sandbox.write("game.lua", "function init() return assets.json('a.json') end tick, draw = init, init");
    sandbox.write("game.rhai", r#"fn init() { assets::json("a.json") } fn tick() { init() } fn draw() {}"#);
    for bytes in saved_forms("\n{\n\t\"name\" : \"é\",\n\t\"sizes\": [ 1, 2.50, 1E2 ]\n}\n\n") {
        for language in LANGUAGES {
            let outcome = sandbox
                .write("a.json", &bytes)
                .run(&format!("run game.{language} --headless --ticks 0 --print-world"));
            assert_eq!(outcome.exits(0).world(), json!({ "name": "é", "sizes": [1, 2.5, 100] }));
        }
    }
}
