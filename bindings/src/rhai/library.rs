//! The API as Rhai modules. Ours are built once for each thread, and find their game through the engine's tag.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::rc::Rc;

use gamehost_engine::base::color::NAMED;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::game::probe::ApiCall;
use gamehost_engine::value::Arg;
use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Dynamic, Engine, FuncRegistration, ImmutableString, Map, Module, NativeCallContext, RhaiFunc,
};

use super::convert;
use super::outcome::{Game, Outcome, game_of, placed, raise};
use super::view::View;
use super::{changes, guards, in_place, natives};
use crate::api::{self, Access, Api, ApiFunction, Body, MOST_ARGUMENTS};

/// By name; the one named "" holds global functions and methods.
type Modules = BTreeMap<&'static str, Rc<Module>>;

thread_local! {
    static FOR_GAMES: Modules = built_in(false);
    static FOR_TESTS: Modules = built_in(true);
    static LANGUAGE: [Rc<Module>; 2] = [StandardPackage::new().as_shared_module(), guards::module().into()];
}

pub fn install(engine: &mut Engine, game: &Rc<Game>, api: &Api) {
    let is_test = game.runtime.context.borrow().harness.is_some();
    engine.set_default_tag(Dynamic::from(game.clone()));
    engine.register_type_with_name::<Vec2>("vec2");
    // A later module hides an earlier one's functions.
    for module in LANGUAGE.with(Clone::clone) {
        engine.register_global_module(module);
    }
    let ours = (if is_test { &FOR_TESTS } else { &FOR_GAMES }).with(Clone::clone);
    // A program's module takes the place of ours of that name, so it needs our functions too.
    let shares_table = |function: &ApiFunction| {
        let table = function.split_name().0;
        !table.is_empty() && api.added().any(|added| added.split_name().0 == table)
    };
    let theirs =
        api.functions().filter(|function| matches!(function.body, Body::Added(_)) || shares_table(function));
    for (name, module) in ours.into_iter().chain(indexed(modules_of(theirs))) {
        match name {
            "" => engine.register_global_module(module),
            name => engine.register_static_module(name, module),
        };
    }
}

pub fn standard() -> Rc<Module> {
    LANGUAGE.with(|[standard, _]| standard.clone())
}

/// Whether Rhai has a function of this name built in.
pub fn has_function(name: &str) -> bool {
    let mut engine = Engine::new_raw();
    for module in LANGUAGE.with(Clone::clone) {
        engine.register_global_module(module);
    }
    !engine.collect_fn_metadata(None, |found| (found.metadata.name == name).then_some(()), true).is_empty()
}

fn built_in(is_test: bool) -> Modules {
    let api = Api::built_in();
    let mut modules =
        modules_of(api.available(is_test).filter(|function| !matches!(function.body, Body::LuaOnly)));
    for (function, place) in in_place::READERS
        .iter()
        .filter_map(|(name, place)| Some((api.functions().find(|function| function.name == *name)?, *place)))
    {
        register_in_place(modules.entry("").or_default(), function, place);
    }
    natives::add_vec2(modules.entry("").or_default());
    for (name, color) in NAMED {
        modules.entry("colors").or_default().set_var(name, i64::from(color));
    }
    indexed(modules)
}

fn modules_of<'a>(functions: impl Iterator<Item = &'a Rc<ApiFunction>>) -> BTreeMap<&'static str, Module> {
    let mut modules: BTreeMap<&str, Module> = BTreeMap::new();
    for function in functions {
        let table = Some(function.split_name().0).filter(|table| *table != api::METHODS);
        register(modules.entry(table.unwrap_or("")).or_default(), function);
    }
    modules
}

fn indexed(modules: BTreeMap<&'static str, Module>) -> Modules {
    let shared = |(name, mut module): (_, Module)| {
        module.build_index();
        (name, module.into())
    };
    modules.into_iter().map(shared).collect()
}

/// Rhai reports a wrong type or count as a missing function, so each is registered to take anything, and says
/// what is wrong itself. Rhai finds such a function only after trying every mix of wildcards, so the likely types of
/// long signatures are registered too.
fn register(module: &mut Module, function: &Rc<ApiFunction>) {
    let (table, name) = function.split_name();
    let called = Called::new(function);
    let body =
        move |call: Option<NativeCallContext<'_>>, args: &mut [&mut Dynamic]| called.run(call, args, false);
    // As a method it gets its first argument by reference, which saves a copy of a list or map.
    let body = RhaiFunc::Method { func: Rc::new(body), has_context: true, is_pure: true, is_volatile: true };
    let mut add =
        |types: &[TypeId]| _ = FuncRegistration::new(name).set_into_module_raw(module, types, body.clone());
    let is_method = table == api::METHODS;
    let mut likely: Vec<Vec<TypeId>> = vec![Vec::new()];
    for count in usize::from(is_method)..=function.parameters.len() + 1 {
        let mut wildcards = vec![TypeId::of::<Dynamic>(); count];
        if is_method {
            wildcards[0] = TypeId::of::<Map>();
        }
        add(&wildcards);
        let next = function.parameters.get(count);
        if count >= 3 && !is_method && next.is_none_or(|parameter| parameter.optional) {
            for types in likely.iter() {
                add(types);
            }
        }
        let kinds = next.map(|parameter| likely_types(parameter.kind)).unwrap_or_default();
        likely = likely
            .iter()
            .flat_map(|types| kinds.iter().map(move |kind| [types.as_slice(), &[*kind]].concat()))
            .collect();
    }
}

/// The methods that `in_place` turns calls into. Their object is the argument at `place`.
fn register_in_place(module: &mut Module, function: &Rc<ApiFunction>, place: usize) {
    for writes in
        [false, true].into_iter().filter(|writes| !writes || in_place::WRITERS.contains(&function.name))
    {
        let called = Called::new(function);
        let body = move |call: Option<NativeCallContext<'_>>, args: &mut [&mut Dynamic]| {
            args[..=place].rotate_left(1);
            let result = called.run(call, args, writes);
            args[..=place].rotate_right(1);
            result
        };
        let body =
            RhaiFunc::Method { func: Rc::new(body), has_context: true, is_pure: !writes, is_volatile: true };
        for count in place + 1..=function.parameters.len() + 1 {
            let name = in_place::method_name(function.name, writes);
            FuncRegistration::new(name).set_into_module_raw(
                module,
                vec![TypeId::of::<Dynamic>(); count],
                body.clone(),
            );
        }
    }
}

pub struct Called {
    function: Rc<ApiFunction>,
    native: Option<natives::Native>,
    change: Option<changes::Change>,
}

impl Called {
    pub fn new(function: &Rc<ApiFunction>) -> Self {
        Self {
            function: function.clone(),
            native: natives::find(function.name),
            change: changes::find(function.name),
        }
    }

    /// One that `writes` changes its first argument, rather than giving a changed copy.
    #[inline]
    pub fn run(
        &self,
        call: Option<NativeCallContext<'_>>,
        args: &mut [&mut Dynamic],
        writes: bool,
    ) -> Outcome {
        let (call, function) = (call.ok_or("no game is running")?, &*self.function);
        let result = match self.native {
            Some(native) if args.len() <= function.parameters.len() => {
                let mut left_out = vec![Dynamic::UNIT; function.parameters.len() - args.len()];
                let mut all: Vec<_> = args.iter_mut().map(|arg| &mut **arg).chain(&mut left_out).collect();
                if writes {
                    natives::set_cell(function, &mut all).map(Dynamic::from)
                } else {
                    native(&call, function, &all)
                }
            }
            _ => self.run_shared(&call, args, writes),
        };
        // Rhai leaves the error of a `module::function` without a place, and would blame the line before.
        result.map_err(|error| placed(error, call.call_position()))
    }

    fn run_shared(&self, call: &NativeCallContext<'_>, values: &mut [&mut Dynamic], writes: bool) -> Outcome {
        let game = game_of(call)?;
        let result = {
            let mut views = [const { View::Plain(Arg::Nil) }; MOST_ARGUMENTS];
            views.iter_mut().zip(&*values).for_each(|(view, value)| *view = View::of(value));
            let mut args = [Arg::Nil; MOST_ARGUMENTS];
            let args = &mut args[..values.len().min(MOST_ARGUMENTS)];
            args.iter_mut().zip(&views).for_each(|(arg, view)| *arg = view.arg());
            if let Some(probe) = game.runtime.probe() {
                call.call_position().line().inspect(|line| probe.move_to(*line as u32));
                probe.api_call(&ApiCall {
                    name: self.function.name,
                    draws: self.function.access == Access::Draws,
                    args,
                });
            }
            self.function.call(&mut game.runtime.context.borrow_mut(), args).map_err(raise)?
        };
        let pointers = game.pointers.borrow();
        let Some(change) = self.change else {
            return convert::build_within_limit(&result, &pointers).map_err(raise);
        };
        let mut copy = if writes { Dynamic::UNIT } else { values[0].flatten_clone() };
        change(if writes { values[0] } else { &mut copy }, &result, &pointers);
        Ok(copy)
    }
}

fn likely_types(kinds: &str) -> Vec<TypeId> {
    let types = |kind| match kind {
        "number" => vec![TypeId::of::<f64>(), TypeId::of::<i64>()],
        "integer" | "color" => vec![TypeId::of::<i64>()],
        "string" => vec![TypeId::of::<ImmutableString>()],
        "map" | "box" => vec![TypeId::of::<Map>()],
        "list" => vec![TypeId::of::<Array>()],
        "vec2" => vec![TypeId::of::<Vec2>()],
        _ => Vec::new(),
    };
    kinds.split('|').flat_map(types).collect()
}
