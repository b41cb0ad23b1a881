//! The functions that a game defines for the host, and the hints for those that it nearly defines.

use std::collections::BTreeMap;

use super::config::Config;
use super::{Runtime, ScriptFunction, ScriptFunctions};
use crate::base::fault::Fault;
use crate::base::problem::Problem;

/// Each handler's name, parameters and result. `bindings/reference/handlers.md` says when each is called.
pub const HANDLERS: [(&str, &[&str], &str); 15] = [
    ("init", &["data"], "world"),
    ("tick", &["world", "dt"], "world"),
    ("draw", &["world", "alpha", "previous"], ""),
    ("on_key", &["world", "key", "player"], "world"),
    ("on_action", &["world", "name", "player"], "world"),
    ("on_text", &["world", "text", "player"], "world"),
    ("on_message", &["world", "message", "player"], "world"),
    ("on_menu", &["world", "id", "value", "player"], "world"),
    ("on_join", &["world", "player"], "world"),
    ("on_leave", &["world", "player"], "world"),
    ("on_reload", &["world"], "world"),
    ("on_quit", &["world"], ""),
    ("stop_when", &["world"], "boolean"),
    ("check_world", &["world"], ""),
    ("post_draw", &["world", "seconds"], ""),
];

/// Without `config.players`, these names are the game's own.
const FOR_PLAYERS: [&str; 2] = ["on_join", "on_leave"];

/// What other engines call our handlers.
const ELSEWHERE: [(&str, &str); 8] = [
    ("update", "tick"),
    ("step", "tick"),
    ("load", "init"),
    ("setup", "init"),
    ("render", "draw"),
    ("keypressed", "on_key"),
    ("textinput", "on_text"),
    ("on_tick", "tick"),
];

pub struct Handlers {
    pub init: ScriptFunction,
    pub tick: Option<ScriptFunction>,
    pub draw: Option<ScriptFunction>,
    pub on_key: Option<ScriptFunction>,
    pub on_action: Option<ScriptFunction>,
    pub on_text: Option<ScriptFunction>,
    pub on_message: Option<ScriptFunction>,
    pub on_menu: Option<ScriptFunction>,
    pub on_join: Option<ScriptFunction>,
    pub on_leave: Option<ScriptFunction>,
    pub on_reload: Option<ScriptFunction>,
    pub on_quit: Option<ScriptFunction>,
    pub stop_when: Option<ScriptFunction>,
    pub check_world: Option<ScriptFunction>,
    pub post_draw: Option<ScriptFunction>,
}

impl Handlers {
    /// Also gives a warning for each optional handler that the author seems to have meant.
    pub fn find(
        functions: &ScriptFunctions,
        runtime: &Runtime,
        config: &Config,
    ) -> Result<(Self, Vec<Fault>), Fault> {
        let search = Search { functions, runtime, source: runtime.main_source()? };
        let mut warnings = Vec::new();
        let mut found = BTreeMap::new();
        for (name, parameters, ..) in HANDLERS {
            if config.players.is_none() && FOR_PLAYERS.contains(&name) {
                warnings.extend(search.without_players(name));
                continue;
            }
            // Without the pause menu, this name is the game's own too.
            if config.pause_menu.is_none() && name == "on_menu" {
                continue;
            }
            let Some(function) = functions.get(name) else {
                warnings.extend(search.near_miss(name, &format!("warning: `{name}` will never be called")));
                continue;
            };
            let is_given = |parameter: &&str| *parameter != "player" || config.players.is_some();
            let given: Vec<_> = parameters.iter().copied().filter(is_given).collect();
            search.check_parameters(function, &given).map_err(|mut problem| {
                if function.parameters <= parameters.len() {
                    problem.hint = problem.hint.map(|hint| {
                        format!("{hint}. Only a game with `config.players` is given `player`").into()
                    });
                }
                runtime.assets.fault(&function.place, problem)
            })?;
            found.insert(name, function);
        }
        let optional = |name: &str| found.get(name).map(|function| ScriptFunction::clone(function));
        let required = |name: &str| optional(name).ok_or_else(|| search.missing(name));
        let starts = ["scene.replace", "scene.push", "scene::replace", "scene::push"];
        let has_scenes = starts.iter().any(|call| search.source.contains(call));
        let or_a_scenes = |name: &str| if has_scenes { Ok(optional(name)) } else { required(name).map(Some) };
        let handlers = Self {
            init: required("init")?,
            tick: or_a_scenes("tick")?,
            draw: or_a_scenes("draw")?,
            on_key: optional("on_key"),
            on_action: optional("on_action"),
            on_text: optional("on_text"),
            on_message: optional("on_message"),
            on_menu: optional("on_menu"),
            on_join: optional("on_join"),
            on_leave: optional("on_leave"),
            on_reload: optional("on_reload"),
            on_quit: optional("on_quit"),
            stop_when: optional("stop_when"),
            check_world: optional("check_world"),
            post_draw: optional("post_draw"),
        };
        Ok((handlers, warnings))
    }
}

struct Search<'a> {
    functions: &'a ScriptFunctions,
    runtime: &'a Runtime,
    source: String,
}

impl Search<'_> {
    fn check_parameters(&self, function: &ScriptFunction, given: &[&str]) -> Result<(), Problem> {
        if function.parameters <= given.len() || self.runtime.language.allows_spare_parameters {
            return Ok(());
        }
        let name = &function.name;
        let problem = Problem::new(format!(
            "`{name}` has {} parameters, but is given {}",
            function.parameters,
            given.len()
        ))
        .hint(format!("declare it as `{name}({})`", given.join(", ")));
        Err(problem)
    }

    /// Unless the game has its own use for the function.
    fn without_players(&self, name: &str) -> Option<Fault> {
        let function = self.functions.get(name).filter(|_| self.source.matches(name).count() == 1)?;
        let problem = Problem::new(format!("warning: `{name}` will never be called"))
            .hint("say how many can play in `config`, as in `players = 4`");
        Some(self.runtime.assets.fault(&function.place, problem))
    }

    fn missing(&self, name: &str) -> Fault {
        let message = format!("the game has no `{name}` function");
        self.near_miss(name, &message).unwrap_or_else(|| {
            let [init, tick, draw] = self.runtime.language.hints.handlers;
            let example = match name {
                "init" => init,
                "tick" => tick,
                _ => draw,
            };
            let hint = format!("every game needs `init`, `tick` and `draw`. Start with `{example}`");
            self.runtime.fault(None, Problem::new(message).hint(hint))
        })
    }

    fn near_miss(&self, name: &str, message: &str) -> Option<Fault> {
        let declaration = self.runtime.language.hints.hidden_function;
        let declares = |line: &str| {
            let rest = line.strip_prefix(declaration).and_then(|rest| rest.trim_start().strip_prefix(name));
            rest.is_some_and(|rest| rest.trim_start().starts_with('('))
        };
        if let Some((line, _)) = (1..).zip(self.source.lines()).find(|(_, line)| declares(line)) {
            let (keyword, _) = declaration.split_once(' ').unwrap_or_default();
            let hint = format!("remove `{keyword}`, which hides it from gamehost");
            return Some(self.runtime.fault(Some(line), Problem::new(message).hint(hint)));
        }
        let plain = |text: &str| text.to_lowercase().replace('_', "");
        let is_meant = |found: &str| {
            let is_other_handler = HANDLERS.iter().any(|(handler, ..)| *handler == found);
            !is_other_handler
                && (ELSEWHERE.contains(&(found, name))
                    // `context` is one letter from `on_text`.
                    || (strsim::osa_distance(&plain(found), &plain(name)) <= 1
                        && plain(found).get(..1) == name.get(..1)))
        };
        let found = self.functions.values().find(|function| is_meant(&function.name))?;
        let problem = Problem::new(message).hint(format!("rename `{}` to `{name}`", found.name));
        Some(self.runtime.assets.fault(&found.place, problem))
    }
}
