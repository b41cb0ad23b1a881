//! Calling a scene's handlers, and going from one scene to another. `sim/scenes.rs` is their part of the state.

use std::sync::Arc;

use super::loaded::Loaded;
use super::outbox::Effect;
use super::update::Update;
use super::{GameCode, ScriptFunction, ValueRef};
use crate::base::fault::Fault;
use crate::base::limits::{self, SCENES};
use crate::base::playground::worded;
use crate::base::problem::{Problem, Result, nearest, quoted};
use crate::sim::SimState;
use crate::sim::scenes::{Change, Scene, Scenes};
use crate::value::{Arg, Code, Kind, Value};

/// What a scene may have, each with the number of arguments that it is given.
pub const HANDLERS: [(&str, usize); 12] = [
    ("enter", 2),
    ("leave", 2),
    ("resume", 2),
    ("tick", 2),
    ("draw", 3),
    ("on_key", 3),
    ("on_action", 3),
    ("on_text", 3),
    ("on_message", 3),
    ("on_menu", 4),
    ("on_join", 2),
    ("on_leave", 2),
];
/// How many metatables a handler is looked for through.
const ANCESTORS: usize = 4;

impl Loaded {
    /// The name of a scene's handler, which it may inherit.
    fn scene_handler(&self, scene: &str, handler: &str) -> Option<String> {
        let mut holder = scene.to_owned();
        for _ in 0..=ANCESTORS {
            let name = format!("{holder}.{handler}");
            if self.functions.contains_key(&name)
                || self.names.kind(Code::Named(&name)) == Some(Kind::Function)
            {
                return Some(name);
            }
            holder += "@metatable.__index";
            self.names.find(&holder)?;
        }
        None
    }

    fn is_scene(&self, name: &str) -> bool {
        HANDLERS.iter().any(|(handler, _)| self.scene_handler(name, handler).is_some())
    }

    /// The name that the state keeps for a table, or for the name of a module.
    pub fn scene_name(&self, scene: Arg<'_>) -> Result<Arc<str>> {
        let name = match scene {
            Arg::Text(name) => self.names.name(Code::Named(name)).cloned().unwrap_or_else(|| name.into()),
            Arg::Table(table) => {
                let name = table.identity().and_then(|address| self.names.name(Code::Address(address)));
                name.cloned().ok_or_else(|| {
                    Problem::new("a scene must be a module, or a table from the top level of a file")
                        .hint("give a module's name in quotes. What a scene needs to know can be its `data`")
                })?
            }
            _ => {
                return Err(scene.mismatch("a scene").hint("give a module's name in quotes"));
            }
        };
        if self.is_scene(&name) { Ok(name) } else { Err(self.no_scene(&name, scene)) }
    }

    #[cold]
    fn no_scene(&self, name: &str, given: Arg<'_>) -> Problem {
        let modules = || self.functions.keys().filter_map(|function| Some(function.rsplit_once('.')?.0));
        if !matches!(given, Arg::Text(_)) || modules().any(|module| module == name) {
            return Problem::new(format!("`{name}` has none of a scene's handlers"))
                .hint("give it a function such as `enter`, `tick` or `draw`");
        }
        let problem = Problem::new(format!("there is no scene named {}", quoted(name)));
        match nearest(name, modules()) {
            Some(near) => problem.hint(format!("did you mean \"{near}\"?")),
            None => problem.hint("load its module at the top of the main file, with `require` or `import`"),
        }
    }
}

impl GameCode {
    pub(super) fn scene_handler(&self, scene: &str, handler: &str) -> Option<ScriptFunction> {
        let name = self.context().loaded.scene_handler(scene, handler)?;
        self.functions.get(&name).cloned().or_else(|| self.script.function_named(&name))
    }

    /// Whether the game, or the scene that is on top, has this handler.
    pub fn handles(&self, sim: &SimState, handler: &str) -> bool {
        self.defines(handler) || self.top_scene_handles(sim, handler)
    }

    pub fn top_scene_handles(&self, sim: &SimState, handler: &str) -> bool {
        sim.scenes.stack.last().is_some_and(|top| self.scene_handler(&top.name, handler).is_some())
    }

    fn lost_scene<'a>(&self, scenes: &'a Scenes) -> Option<&'a Arc<str>> {
        let awaited = scenes.waiting.iter().filter_map(|change| change.enters.as_ref());
        let mut names = scenes.stack.iter().map(|scene| &scene.name).chain(awaited);
        names.find(|name| !self.context().loaded.is_scene(name))
    }

    /// After an edit has renamed or removed a scene that the game is in, it goes on in those of `start`. It does not
    /// enter them, so the world stays as it is.
    pub(super) fn replace_lost_scenes(&self, sim: &mut SimState, start: &SimState) -> Option<Effect> {
        let lost = self.lost_scene(&sim.scenes)?.clone();
        sim.drop_scenes();
        start.scenes.stack.iter().for_each(|scene| drop(sim.push_scene(scene.name.clone())));
        let problem = Problem::new(format!(
            "the scene `{lost}` is gone, so the game is back in its first scene"
        ))
        .hint(worded("the world is kept. F5 restarts", "the world is kept. Press Restart to start again"));
        Some(Effect::Warning(self.blame("init", problem).to_string()))
    }

    /// Fails if the state names a scene that this version does not have.
    pub(super) fn check_scenes(&self, sim: &SimState) -> Result<()> {
        if let Some(name) = self.lost_scene(&sim.scenes) {
            return Err(Problem::new(format!(
                "the game is in the scene `{name}`, which the code does not have"
            ))
            .hint("put it back"));
        }
        sim.scenes
            .waiting
            .iter()
            .try_for_each(|change| self.check_names(&change.data, "the data for a scene"))
    }

    /// For a test that starts there.
    pub(super) fn enter_in_place_of_all(&self, scene: &str, world: &ValueRef) -> Result<ValueRef, Fault> {
        let named = |name: &str| self.context().loaded.scene_name(Arg::Text(name));
        let as_a_local = || named(&format!("{}:{scene}", self.options.location.main));
        let name = named(scene).or_else(|problem| as_a_local().map_err(|_| problem));
        let name = name.map_err(|problem| self.runtime.fault(None, problem))?;
        self.context().sim.drop_scenes();
        let mut trace = |_: &str, _: &_| {};
        let mut update = Update::new(self, world, &mut trace);
        update.enter_scene(name, &Value::Nil)?;
        update.change_scenes().map(|()| update.world)
    }

    /// Refuses a handler that cannot take what it will be given.
    fn check_handlers(&self, scene: &str) -> Result<(), Fault> {
        for (handler, given) in HANDLERS {
            let Some(function) = self.scene_handler(scene, handler) else { continue };
            let source = self.assets().text(&function.place.file).unwrap_or_default();
            let line = function
                .place
                .line
                .and_then(|line| source.lines().nth((line as usize).checked_sub(1)?))
                .unwrap_or_default();
            let problem = if line.contains("function ") && line.contains(&format!(":{handler}(")) {
                Problem::new(format!("a scene's `{handler}` is given the world, and no `self`"))
                    .hint(format!("write `.{handler}` with a dot, in place of the colon"))
            } else if function.parameters > given && !self.language().allows_spare_parameters {
                Problem::new(format!(
                    "`{handler}` has {} parameters, but is given {given}",
                    function.parameters
                ))
                .hint("take out the last ones")
            } else {
                continue;
            };
            return Err(self.assets().fault(&function.place, problem));
        }
        let update =
            self.scene_handler(scene, "update").filter(|_| self.scene_handler(scene, "tick").is_none());
        if let Some((update, warnings)) = update.zip(self.options.warnings.as_ref()) {
            let problem = Problem::new(format!(
                "warning: the scene `{scene}` has `update`, which gamehost never calls"
            ));
            warnings.add(
                update.name.clone(),
                self.assets().fault(&update.place, problem.hint("rename it to `tick`")),
            );
        }
        Ok(())
    }
}

impl Update<'_> {
    /// What the handler starts belongs to the scene.
    fn apply_in(&mut self, scene: &Scene, handler: &str, details: &[&Value]) -> Result<(), Fault> {
        let Some(function) = self.game.scene_handler(&scene.name, handler) else { return Ok(()) };
        self.game.context().calls.scene = Some(scene.id).filter(|_| handler != "leave");
        self.apply(&function, details)?;
        self.game.context().calls.scene = None;
        Ok(())
    }

    /// One that is fading out takes no input, but must still know who has come and gone.
    #[inline]
    pub(super) fn apply_in_top_scene(&mut self, handler: &str, details: &[&Value]) -> Result<(), Fault> {
        let top = match &self.game.context().sim.scenes {
            scenes if scenes.stack.is_empty() => return Ok(()),
            scenes if matches!(handler, "on_join" | "on_leave" | "on_message" | "on_menu") => {
                scenes.stack.last().cloned()
            }
            scenes => scenes.running().cloned(),
        };
        top.map_or(Ok(()), |top| self.apply_in(&top, handler, details))
    }

    /// Makes the changes whose time has come, and those that they ask for in turn.
    #[inline]
    pub(super) fn change_scenes(&mut self) -> Result<(), Fault> {
        if self.game.context().sim.scenes.is_settled() {
            return Ok(());
        }
        let _timing = self.game.runtime.budget.time();
        for _ in 0..=SCENES {
            let Some(change) = self.game.context().sim.next_scene_change() else { return Ok(()) };
            self.change_scene(change)?;
        }
        let problem = limits::exceeded("the number of changes of scene in one step", SCENES)
            .hint("look for scenes whose `enter` or `leave` go to each other");
        Err(self.game.runtime.fault(None, problem))
    }

    fn enter_scene(&mut self, name: Arc<str>, data: &Value) -> Result<(), Fault> {
        self.game.check_handlers(&name)?;
        let scene = self.game.context().sim.push_scene(name);
        self.apply_in(&scene, "enter", &[data])
    }

    fn change_scene(&mut self, Change { leaves, enters, data, .. }: Change) -> Result<(), Fault> {
        let game = self.game;
        let top = game.context().sim.scenes.stack.last().cloned();
        if let Some(top) = top.filter(|_| leaves) {
            self.apply_in(&top, "leave", &[&data])?;
            game.context().sim.drop_top_scene();
        }
        if let Some(name) = enters {
            return self.enter_scene(name, &data);
        }
        let uncovered = game.context().sim.release_top_scene();
        uncovered.map_or(Ok(()), |scene| self.apply_in(&scene, "resume", &[&data]))
    }
}
