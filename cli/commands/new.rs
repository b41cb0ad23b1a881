//! `gamehost new`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use gamehost_bindings::api::Api;
use gamehost_bindings::{LANGUAGES, generate};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::location::main_files_in;
use gamehost_host::desktop::terminal::print;
use gamehost_host::pack::id::new_id;
use gamehost_host::shell::shell_word;
use gamehost_host::system::{folder_of, joined, write_failed};

use super::Status;
use crate::args::{Language, Template};

macro_rules! template {
    ($($part:literal),+) => {
        include_str!(concat!("../templates/", $($part),+)).to_owned()
    };
}

/// The main file and its test.
macro_rules! scripts {
    ($folder:literal, $language:expr) => {
        match $language {
            Language::Lua => [template!($folder, "/main.lua"), template!($folder, "/main_test.lua")],
            Language::Rhai => [template!($folder, "/main.rhai"), template!($folder, "/main_test.rhai")],
        }
    };
}

const TEMPLATE_ID: &str = "template-00000000";

/// Each file's path and text. The stubs go in hidden folders, which `pack` leaves out.
fn files(language: Language, template: Template, id: &str) -> Vec<(&'static str, String)> {
    let [main, test] = match template {
        Template::Coins => scripts!("coins", language),
        Template::Platformer => scripts!("platformer", language),
        Template::TopDown => scripts!("top-down", language),
        Template::Party => scripts!("party", language),
    };
    let main = main.replace(TEMPLATE_ID, id);
    let field = match template {
        Template::Coins | Template::Platformer => "score",
        Template::TopDown => "hero.hearts",
        Template::Party => "time",
    };
    let (mut files, rule) = match language {
        Language::Lua => (
            vec![
                ("main.lua", main),
                ("main_test.lua", test),
                (".stubs/gamehost.lua", generate::lua_stubs(&Api::built_in())),
                (".luarc.json", template!("luarc.json")),
                (".vscode/extensions.json", template!("lua_extensions.json")),
            ],
            "The world is frozen. Change a copy, with `with(world, { x = 1 })` or `thaw(world)`.",
        ),
        Language::Rhai => (
            vec![
                ("main.rhai", main),
                ("main_test.rhai", test),
                (".rhai/definitions/gamehost.d.rhai", generate::rhai_definitions(&Api::built_in())),
                (".vscode/extensions.json", template!("rhai_extensions.json")),
            ],
            "A handler gets a copy of the world. Assign to it, and end with `world`.",
        ),
    };
    let advice = template!("agents.md")
        .replace("MAIN", files[0].0)
        .replace("STUBS", files[2].0)
        .replace("RULE", rule)
        .replace("FIELD", field);
    files.extend([
        (".gitignore", template!("gitignore")),
        (".vscode/launch.json", template!("launch.json")),
        (".vscode/mcp.json", template!("vscode_mcp.json")),
        (".mcp.json", template!("mcp.json")),
        ("AGENTS.md", advice),
    ]);
    files
}

pub fn new(folder: &Path, language: Language, template: Template) -> Status {
    let exists = |name: &str| fs::symlink_metadata(folder.join(name)).is_ok();
    let path = std::path::absolute(folder).unwrap_or_default();
    let id = new_id(&Desktop, &path.file_name().unwrap_or_default().to_string_lossy());
    // A project may have settings already, and keeps them. Scripts that are in the way stop everything.
    let (kept, to_write): (Vec<_>, Vec<_>) =
        files(language, template, &id).into_iter().partition(|(name, _)| exists(name));
    let scripts = kept.iter().map(|(name, _)| *name).filter(|name| name.starts_with("main"));
    // A second main file, in any language, would leave `gamehost run` unable to choose.
    if let Some(name) = scripts.map(str::to_owned).chain(main_files_in(folder, LANGUAGES)).next() {
        let problem = Problem::new("this file is there already, so nothing was written")
            .hint("give a new folder, or one with no game in it");
        return Err(Fault::in_file(&joined(folder, name), None, problem));
    }
    for (done, (name, text)) in to_write.iter().enumerate() {
        create(&folder.join(name), text).map_err(|error| {
            // Half a game would be in the way of the next attempt.
            for (name, _) in to_write[..done].iter() {
                let _ = fs::remove_file(folder.join(name));
            }
            Fault::usage(write_failed(&joined(folder, name), &error))
        })?;
    }
    for (name, _) in kept {
        print(format_args!("Kept {}, which was there already.", joined(folder, name).display()))?;
    }
    let (main, folder) = (joined(folder, to_write[0].0), shell_word(folder));
    print(format_args!(
        "Made a game in {folder}. Play it, and edit {} while it runs:\n  gamehost run {folder}\n  gamehost test {folder}",
        main.display()
    ))
    .and(Ok(0))
}

/// Fails rather than replace a file, even one that appeared a moment ago.
fn create(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}
