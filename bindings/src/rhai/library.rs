//! The API as Rhai modules. They are built once for each thread, and find their game through the engine's tag.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::rc::Rc;

use gamehost_engine::base::color::NAMED;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::SharedContext;
use gamehost_engine::value::Arg;
use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Map, Module, NativeCallContext,
    RhaiFunc,
};

use super::convert::{self, View};
use super::{guards, natives};
use crate::api::{self, Body, MOST_ARGUMENTS};

pub type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// A function written for Rhai, given exactly the arguments of its description, with `()` for those left out.
pub type Native = fn(&NativeCallContext<'_>, &api::ApiFunction, &[&mut Dynamic]) -> Outcome;

/// A script's `catch` gets the problem as a string.
pub fn raise(problem: Problem) -> Box<EvalAltResult> {
    problem.to_string().into()
}

pub fn context_of(call: &NativeCallContext<'_>) -> Outcome<SharedContext> {
    call.tag()
        .and_then(|tag| tag.read_lock::<SharedContext>())
        .map(|context| context.clone())
        .ok_or_else(|| "no game is running".into())
}

struct Library {
    language: [Rc<Module>; 2],
    /// By name; the one named "" holds global functions and methods.
    modules: BTreeMap<&'static str, Rc<Module>>,
}

thread_local! {
    static FOR_GAMES: Library = Library::new(false);
    static FOR_TESTS: Library = Library::new(true);
    static LANGUAGE: [Rc<Module>; 2] = [StandardPackage::new().as_shared_module(), guards::module().into()];
}

pub fn install(engine: &mut Engine, context: &SharedContext) {
    let is_test = context.borrow().harness.is_some();
    engine.set_default_tag(Dynamic::from(context.clone()));
    engine.register_type_with_name::<Vec2>("vec2");
    (if is_test { &FOR_TESTS } else { &FOR_GAMES }).with(|library| {
        // A later module hides an earlier one's functions.
        for module in &library.language {
            engine.register_global_module(module.clone());
        }
        for (name, module) in &library.modules {
            match *name {
                "" => engine.register_global_module(module.clone()),
                name => engine.register_static_module(name, module.clone()),
            };
        }
    });
}

impl Library {
    fn new(is_test: bool) -> Self {
        let mut modules: BTreeMap<&str, Module> = BTreeMap::new();
        for function in api::available(is_test).filter(|function| !matches!(function.body, Body::LuaOnly)) {
            let table = Some(function.split_name().0).filter(|table| *table != api::METHODS);
            register(modules.entry(table.unwrap_or("")).or_default(), function);
        }
        natives::add_vec2(modules.entry("").or_default());
        for (name, color) in NAMED {
            modules.entry("colors").or_default().set_var(name, i64::from(color));
        }
        let shared = |(name, mut module): (_, Module)| {
            module.build_index();
            (name, module.into())
        };
        Self { language: LANGUAGE.with(Clone::clone), modules: modules.into_iter().map(shared).collect() }
    }
}

/// Rhai reports a wrong type or count as a missing function, so each is registered to take anything, and says
/// what is wrong itself. Rhai finds such a function only after trying every mix of wildcards, so the likely types of
/// long signatures are registered too.
fn register(module: &mut Module, function: &'static api::ApiFunction) {
    let (table, name) = function.split_name();
    let native = natives::find(function.name);
    let body = move |call: Option<NativeCallContext<'_>>, args: &mut [&mut Dynamic]| {
        let call = call.ok_or("no game is running")?;
        let result = match native {
            Some(native) if args.len() <= function.parameters.len() => {
                let mut left_out = vec![Dynamic::UNIT; function.parameters.len() - args.len()];
                let all: Vec<_> = args.iter_mut().map(|arg| &mut **arg).chain(&mut left_out).collect();
                native(&call, function, &all)
            }
            _ => call_shared(&call, function, args),
        };
        // Rhai leaves the error of a `module::function` without a place, and would blame the line before.
        result.map_err(|mut error| {
            if error.position().is_none() {
                error.set_position(call.call_position());
            }
            error
        })
    };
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
            likely.iter().for_each(|types| add(types));
        }
        let kinds = next.map(|parameter| likely_types(parameter.kind)).unwrap_or_default();
        likely = likely
            .iter()
            .flat_map(|types| kinds.iter().map(move |kind| [types.as_slice(), &[*kind]].concat()))
            .collect();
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

fn call_shared(
    call: &NativeCallContext<'_>,
    function: &api::ApiFunction,
    values: &[&mut Dynamic],
) -> Outcome {
    let views: [View<'_>; MOST_ARGUMENTS] =
        std::array::from_fn(|place| values.get(place).map_or(View::Plain(Arg::Nil), |value| View::of(value)));
    let args = views.each_ref().map(View::arg);
    let result =
        function.call(&mut context_of(call)?.borrow_mut(), &args[..values.len().min(MOST_ARGUMENTS)]);
    result.and_then(|value| convert::build_within_limit(&value)).map_err(raise)
}
