//! A game written in Lua, run by Luau.

mod builder;
mod chunks;
mod compiler;
mod constants;
mod error_site;
mod errors;
mod freeze;
mod functions;
mod heap;
mod helper;
mod interrupt;
mod layout;
mod library;
mod loading;
mod marks;
mod modules;
mod naming;
mod native;
mod objects;
mod operands;
mod outline;
mod searches;
mod seeding;
mod sites;
mod slots;
mod stack;
mod stepping;
mod syntax;
mod top_level;
mod weigh;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use compiler::Compiler;
use constants::{Constants, Frozen};
use error_site::ErrorSite;
use errors::Explainer;
use functions::Callables;
use gamehost_engine::base::extras;
use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::base::sort;
use gamehost_engine::game::{
    Coverage, Hints, Language, Param, Runtime, Script, ScriptFunction, ScriptFunctions, TopLevel, ValueRef,
};
use gamehost_engine::value::{Arg, Key, Names, Value};
use heap::Heap;
use interrupt::Interrupts;
use library::Library;
use mlua::{IntoLuaMulti, Lua, Table};
use objects::Pinned;
use operands::Earlier;
use slots::Gate;
use top_level::LuaTopLevel;

use crate::api::Api;
use crate::lints;

pub use library::{REMOVED, has_global};
pub use loading::load;
pub use syntax::KEYWORDS;

pub static LANGUAGE: Language = Language {
    extensions: &["lua", "luau"],
    first_index: 1,
    // Lua fills the rest with nil, and some authors rely on that for their own calls.
    allows_spare_parameters: true,
    shows_callers: true,
    has_stale_taints: true,
    hints: Hints {
        return_the_world: "end every path through it with `return world` or `return with(world, { ... })`",
        keep_other_fields: "`with(world, { x = 1 })` keeps the other fields, and a new table does not",
        field_or: |map, field, default| format!("{map}.{field} or {default}"),
        empty_list: "{}",
        handlers: [
            "function init() return {} end",
            "function tick(world, dt) return world end",
            "function draw(world) end",
        ],
        hidden_function: "local function",
        hidden_config: ("local", "remove `local`"),
        config_declaration: ("", "{"),
    },
};

/// The chunk name of our own Luau, which stacks leave out.
const LIBRARY_CHUNK: &str = "=stdlib";

struct LuaScript {
    lua: Lua,
    gate: Gate,
    runtime: Rc<Runtime>,
    api: Rc<Api>,
    compiler: Compiler,
    /// The game's own globals.
    environment: Table,
    library: Library,
    xpcall: mlua::Function,
    /// Runs where an error is raised, and fills `site`.
    note_error: mlua::Function,
    site: Rc<RefCell<ErrorSite>>,
    callables: Callables,
    names: Rc<Names>,
    /// All that has a name, once the game has loaded.
    named: Option<Pinned>,
    constants: Constants,
    /// Whether the game's code uses `thaw`, and so takes a table in two places for one thing.
    thaws: bool,
    /// The addresses of the last handler's first argument and of its result.
    last_worlds: Rc<Cell<[usize; 2]>>,
    functions: ScriptFunctions,
    tests: Vec<ScriptFunction>,
    heap: Heap,
    jit: native::Jit,
    _interrupts: Interrupts,
}

/// What a `ValueRef` is.
struct Held {
    value: mlua::Value,
    /// The top-level tables that had been frozen when it was made and sealed.
    frozen: RefCell<Frozen>,
}

fn held(value: &ValueRef) -> &Held {
    value.downcast_ref().expect("a world is only given to the script that made it")
}

impl LuaScript {
    fn explainer(&self) -> Explainer<'_> {
        Explainer {
            lua: &self.lua,
            runtime: &self.runtime,
            environment: &self.environment,
            api: &self.api,
            names: &self.names,
            earlier: Earlier::No,
        }
    }

    /// Each file's top-level locals, as they are now.
    fn locals(&self) -> Vec<(String, Table)> {
        let getters = self.library.locals.sequence_values::<mlua::Function>().flatten();
        let mut locals: Vec<(String, Table)> = getters
            .filter_map(|getter| Some((functions::place_of(&getter)?.file, getter.call(()).ok()?)))
            .collect();
        sort::by(&mut locals, |(a, _), (b, _)| a.cmp(b));
        locals
    }

    fn build_unsealed(&self, value: &Value) -> Result<mlua::Value> {
        builder::build(&self.lua, value, &self.runtime.context).map_err(|error| match error {
            mlua::Error::MemoryError(_) => limits::out_of_script_memory(),
            _ => Problem::new(error.to_string().lines().next().unwrap_or_default()),
        })
    }

    fn hold(&self, value: mlua::Value) -> ValueRef {
        Rc::new(Held { value, frozen: self.constants.now().into() })
    }

    /// Before any code runs on `world`. With none, as for `init`, every top-level table can be written.
    #[inline]
    fn enter_world(&self, world: Option<&ValueRef>) -> Result<()> {
        self.library.clock_readings.take();
        let frozen = world.map(|world| held(world).frozen.borrow());
        let restored =
            self.constants.restore(&self.lua, frozen.as_deref().unwrap_or(&Frozen::default()), &self.names);
        restored.map_err(|_| limits::out_of_script_memory())
    }

    fn freeze(&self, value: &mlua::Value) -> bool {
        let names = &*self.names;
        let sealed = slots::with_slot(&self.lua, value, |slot| freeze::seal_in_place(slot, names));
        sealed
            .is_some_and(|(can_hold, constants)| self.constants.add(&self.lua, constants).is_ok() && can_hold)
    }

    /// Before anything that makes objects for a step or a frame. `purpose` is a function's index, or one beyond those.
    #[inline]
    fn number_objects(&self, purpose: u64) {
        let context = self.runtime.context.borrow();
        self.heap.number_objects([context.sim.tick, context.calls.count, purpose]);
    }

    /// The first result, or the error's message.
    fn protected(&self, code: &mlua::Function, args: impl IntoLuaMulti) -> Result<mlua::Value, String> {
        let run = || self.heap.run(|| self.xpcall.call((code, &self.note_error, args)));
        let outcome = match self.runtime.probe() {
            Some(probe) => stepping::stepping(self, &probe, run),
            None => run(),
        };
        match outcome {
            (_, true) | (Err(mlua::Error::MemoryError(_)), _) => Err("not enough memory".to_owned()),
            (Ok((true, result)), _) => Ok(result),
            (Ok((false, error)), _) => Err(self.message(&error)),
            (Err(error), _) => Err(error.to_string()),
        }
        .inspect_err(|message| {
            if message.contains("memory") {
                // What the failed call built is garbage now, and the next call needs the room.
                let _ = self.lua.gc_collect();
            }
        })
    }

    fn message(&self, error: &mlua::Value) -> String {
        match error {
            mlua::Value::String(message) => message.to_string_lossy(),
            mlua::Value::Error(error) if matches!(**error, mlua::Error::MemoryError(_)) => {
                "not enough memory".to_owned()
            }
            mlua::Value::Error(error) => error.to_string().lines().next().unwrap_or_default().to_owned(),
            _ => {
                let shown = |error: Arg<'_>| {
                    Ok(Value::read(error, "").map_or_else(|_| error.describe(), |data| data.brief()))
                };
                format!("the script raised {}", slots::inspect(&self.lua, error, shown).unwrap_or_default())
            }
        }
    }

    fn run(
        &self,
        code: &mlua::Function,
        args: impl IntoLuaMulti,
        place: &Place,
    ) -> Result<mlua::Value, Fault> {
        self.protected(code, args)
            .map_err(|message| self.explainer().fault(&message, &self.site.take(), place))
    }
}

impl Script for LuaScript {
    fn functions(&self) -> ScriptFunctions {
        self.functions.clone()
    }

    fn function_named(&self, name: &str) -> Option<ScriptFunction> {
        let _inside = self.gate.enter();
        self.callables.named(name, self.names.find(name)?, self.named.as_ref()?.table())
    }

    fn tests(&self) -> Vec<ScriptFunction> {
        self.tests.clone()
    }

    fn config(&self) -> ValueRef {
        let _inside = self.gate.enter();
        self.hold(self.environment.raw_get("config").unwrap_or(mlua::Value::Nil))
    }

    fn call(&self, function: &ScriptFunction, params: &[Param<'_>]) -> Result<ValueRef, Fault> {
        let _inside = self.gate.enter();
        self.heap.make_room();
        let blame = |problem| self.runtime.assets.fault(&function.place, problem);
        self.enter_world(if let Some(Param::ValueRef(world)) = params.first() { Some(world) } else { None })
            .map_err(blame)?;
        self.number_objects(function.index as u64);
        let arg = |place: usize| match params.get(place) {
            Some(Param::ValueRef(value)) => Ok(held(value).value.clone()),
            Some(Param::Value(value)) => self.build_unsealed(value).map_err(blame),
            None => Ok(mlua::Value::Nil),
        };
        let args = (arg(0)?, arg(1)?, arg(2)?);
        let fourth = (params.len() > 3).then(|| arg(3)).transpose()?;
        let code = match &function.closure {
            Some(closure) => held(closure).value.as_function().cloned(),
            None => self.callables.code(function, self.named.as_ref().map(Pinned::table)),
        };
        let code = code.expect("a function is only given to the script that described it");
        let world = args.0.to_pointer().addr();
        self.heap.take_first_thawed();
        let result = self.jit.run(&self.lua, &self.runtime.budget, || match fourth {
            Some(fourth) => self.protected(&code, (args.0, args.1, args.2, fourth)),
            None => self.protected(&code, args),
        });
        self.last_worlds.set([world, result.as_ref().map_or(0, |result| result.to_pointer().addr())]);
        result.map(|result| self.hold(result)).map_err(|message| {
            let earlier = match self.heap.take_first_thawed() {
                _ if function.closure.is_some() => Earlier::Kept,
                thawed if thawed != 0 && thawed == world => Earlier::Thawed,
                _ => Earlier::No,
            };
            Explainer { earlier, ..self.explainer() }.fault(&message, &self.site.take(), &function.place)
        })
    }

    fn take_closure(&self, name: &str, _: &ValueRef) -> ValueRef {
        let _inside = self.gate.enter();
        let taken =
            self.lua.named_registry_value::<Table>(&stack::NEW_CLOSURES.to_string_lossy()).and_then(|new| {
                let closure = new.raw_get(name)?;
                new.raw_remove(name).and(Ok(closure))
            });
        self.hold(taken.unwrap_or_default())
    }

    fn closure_function(&self, closure: &ValueRef) -> Option<ScriptFunction> {
        let _inside = self.gate.enter();
        Some(self.callables.closure(closure, held(closure).value.as_function()?))
    }

    fn join(&self, fields: &[(&str, &ValueRef)]) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX);
        let whole =
            self.lua.create_table_from(fields.iter().map(|(name, value)| (*name, &held(value).value)));
        Ok(self.hold(mlua::Value::Table(whole.map_err(|_| limits::out_of_script_memory())?)))
    }

    fn part(&self, whole: &ValueRef, name: &str) -> ValueRef {
        let (_inside, Held { value, frozen }) = (self.gate.enter(), held(whole));
        let value = value.as_table().and_then(|whole| whole.raw_get(name).ok()).unwrap_or_default();
        Rc::new(Held { value, frozen: frozen.clone() })
    }

    fn seal(&self, value: &ValueRef) -> bool {
        let _inside = self.gate.enter();
        let can_hold = self.freeze(&held(value).value);
        held(value).frozen.replace(self.constants.now());
        can_hold
    }

    fn is_nothing(&self, value: &ValueRef) -> bool {
        held(value).value.is_nil()
    }

    fn inspect(&self, value: &ValueRef, reader: &mut dyn FnMut(Arg<'_>) -> Result<()>) -> Result<()> {
        self.gate.inspect(&self.lua, &held(value).value, reader)
    }

    fn build(&self, value: &Value) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.enter_world(None)?;
        self.heap.number_objects([u64::MAX; 3]);
        let built = self.build_unsealed(value)?;
        self.freeze(&built);
        Ok(self.hold(built))
    }

    fn set(&self, world: &ValueRef, writes: &[(Vec<Key>, Value)]) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.enter_world(Some(world))?;
        self.number_objects(u64::MAX - 1);
        let write = |(keys, value): &(Vec<Key>, Value)| {
            Value::list([Value::list(keys.iter().map(Key::to_value)), value.clone()])
        };
        let writes = self.build_unsealed(&Value::list(writes.iter().map(write)))?;
        let changed = self.protected(&self.library.set_all, (&held(world).value, writes, self.thaws));
        Ok(self.hold(changed.map_err(|message| self.explainer().problem(&message, &self.site.take()))?))
    }

    fn is_copy_apart_from_its_parts(&self, before: &ValueRef, after: &ValueRef) -> bool {
        let (_inside, names) = (self.gate.enter(), &*self.names);
        let is_pointed_to =
            |slot: &layout::Slot| slot.table().is_some_and(|table| table.has(marks::POINTED_TO));
        let is_apart = |slot: &layout::Slot| {
            slot.table().is_some() && !is_pointed_to(slot) && layout::holds_its_original(slot, names)
        };
        slots::with_slot(&self.lua, &held(before).value, is_pointed_to) == Some(true)
            && slots::with_slot(&self.lua, &held(after).value, is_apart) == Some(true)
    }

    fn lint(&self) -> Result<Vec<Fault>, Fault> {
        if !extras::are_linked() {
            return Ok(Vec::new());
        }
        let _inside = self.gate.enter();
        let is_ours = |name: &str| {
            self.environment.raw_get::<mlua::Value>(name.split('.').next()).is_ok_and(|own| own.is_nil())
        };
        let facts = |source: &str| {
            let mut facts = outline::facts(source);
            facts.retain(|(_, fact)| match fact {
                lints::Fact::HelperDiscarded(_, calls) => calls.iter().all(|name| is_ours(name)),
                _ => fact.function().is_none_or(|name| self.api.find(name).is_none() || is_ours(name)),
            });
            facts
        };
        lints::check(&self.runtime, &self.api, facts)
    }

    fn report_coverage(&self, coverage: &Coverage) {
        let _inside = self.gate.enter();
        for chunk in native::chunks(&self.lua) {
            functions::report_coverage(&chunk, coverage);
        }
    }

    fn blend(&self, previous: &ValueRef, world: &ValueRef, alpha: f64) -> Result<ValueRef, Fault> {
        let _inside = self.gate.enter();
        self.enter_world(Some(world)).map_err(|problem| self.runtime.fault(None, problem))?;
        self.number_objects(u64::MAX);
        let blended = self.run(
            &self.library.blend,
            (&held(previous).value, &held(world).value, alpha),
            &Place::new(&self.runtime.main, None),
        )?;
        self.freeze(&blended);
        Ok(self.hold(blended))
    }

    fn compile(&self, code: &str) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX);
        let scope = self.console_scope().map_err(|_| limits::out_of_script_memory())?;
        Ok(Rc::new(self.compile_in(&scope, &format!("local world = ... return {code}"))?))
    }

    fn eval(&self, compiled: &ValueRef, world: &ValueRef) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.enter_world(Some(world))?;
        self.number_objects(u64::MAX);
        let code = compiled.downcast_ref().expect("it is what `compile` gave");
        Ok(self.hold(self.run_expression(code, &held(world).value)?))
    }

    fn lines(&self, file: &str) -> BTreeSet<u32> {
        let _inside = self.gate.enter();
        if extras::are_linked() { stepping::lines(self, file) } else { BTreeSet::new() }
    }

    fn weigh(&self, world: &ValueRef, closures: &[&ValueRef], kept: Option<&ValueRef>) -> usize {
        let _inside = self.gate.enter();
        let kept = kept.map(|kept| held(kept).value.clone()).unwrap_or_default();
        let values =
            [world].into_iter().chain(closures.iter().copied()).map(|value| held(value).value.clone());
        let values: mlua::MultiValue = [kept].into_iter().chain(values).collect();
        slots::with_slots(&self.lua, values, |slots| weigh::weigh(&slots[1], &slots[2..], Some(&slots[0])))
            .unwrap_or_else(|| self.lua.used_memory())
    }

    fn top_level(&self) -> Result<Box<dyn TopLevel>> {
        let _inside = self.gate.enter();
        let found = LuaTopLevel::new(
            &self.lua,
            &self.runtime.main,
            &self.environment,
            &self.library.modules,
            self.last_worlds.clone(),
        );
        Ok(Box::new(found.map_err(|_| limits::out_of_script_memory())?))
    }

    fn collect_garbage(&self) {
        let _inside = self.gate.enter();
        let _ = self.lua.gc_collect();
    }

    fn memory(&self) -> usize {
        self.lua.used_memory()
    }
}
