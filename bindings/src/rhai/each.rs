//! The methods that call a closure for each item of a list, with the same results as Rhai's own.
//!
//! Rhai's find out what a closure takes by calling it wrongly first, for every item. That is most of their time.

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, FuncRegistration, Module, NativeCallContext, Position};

use super::outcome::{Caller, Outcome, game_of};

struct Callback<'a> {
    call: &'a NativeCallContext<'a>,
    function: &'a FnPtr,
    /// Known only for a closure, since a name may stand for several functions.
    parameters: Option<usize>,
    caller: Option<Caller<'a>>,
}

fn with_callback(
    call: &NativeCallContext<'_>,
    function: &FnPtr,
    body: impl FnOnce(&mut Callback<'_>) -> Outcome,
) -> Outcome {
    let mut definitions = call.iter_namespaces().flat_map(Module::iter_script_fn_info);
    let found = definitions.find(|(_, _, name, ..)| function.is_anonymous() && *name == function.fn_name());
    let parameters = found.and_then(|(_, _, _, count, _)| count.checked_sub(function.curry().len()));
    let game = game_of(call).ok();
    let caller = game.as_ref().and_then(|game| game.compiled()?.caller(call, function, parameters?));
    body(&mut Callback { call, function, parameters, caller })
}

impl Callback<'_> {
    /// `before` is what the closure takes ahead of the item and its index.
    fn run<const N: usize>(&mut self, before: [Dynamic; N], item: &mut Dynamic, index: usize) -> Outcome {
        let (Self { call, function, parameters, caller }, index) = (self, Dynamic::from(index as i64));
        // A script can catch an error and read this name. Rhai's `find` calls its `index_of`.
        let name = if call.fn_name() == "find" { "index_of" } else { call.fn_name() };
        let Some(count) = parameters.filter(|count| (N + 1..=N + 2).contains(count)) else {
            return function.call_raw_with_extra_args(name, call, Some(item), before, [index], Some(N));
        };
        let mut values = before.into_iter().chain([item.clone(), index]);
        let mut args: [Dynamic; 3] = std::array::from_fn(|_| values.next().unwrap_or_default());
        let result = match caller {
            Some(caller) => caller(&mut args[..count]),
            None => function.call_raw(call, None, &mut args[..count]),
        };
        result.map_err(|error| {
            let source = call.call_source().unwrap_or_default().into();
            EvalAltResult::ErrorInFunctionCall(name.into(), source, error, Position::NONE).into()
        })
    }

    fn accepts(&mut self, item: &mut Dynamic, index: usize) -> Outcome<bool> {
        Ok(self.run([], item, index)?.as_bool().unwrap_or(false))
    }

    /// The place of the first item for which it gives `wanted`.
    fn first(&mut self, items: &mut Array, wanted: bool) -> Outcome<Option<usize>> {
        for (index, item) in items.iter_mut().enumerate() {
            if self.accepts(item, index)? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

fn map(callback: &mut Callback<'_>, items: &mut Array) -> Outcome {
    let mut results = Array::with_capacity(items.len());
    for (index, item) in items.iter_mut().enumerate() {
        results.push(callback.run([], item, index)?);
    }
    Ok(results.into())
}

fn filter(callback: &mut Callback<'_>, items: &mut Array) -> Outcome {
    let mut kept = Array::new();
    for (index, item) in items.iter_mut().enumerate() {
        if callback.accepts(item, index)? {
            kept.push(item.clone());
        }
    }
    Ok(kept.into())
}

/// Gives the items that it took out.
fn retain(callback: &mut Callback<'_>, items: &mut Array) -> Outcome {
    let mut removed = Array::new();
    for index in 0..items.len() {
        let place = index - removed.len();
        if !callback.accepts(&mut items[place], index)? {
            removed.push(items.remove(place));
        }
    }
    Ok(removed.into())
}

fn reduce(call: NativeCallContext<'_>, items: &mut Array, function: FnPtr, first: Dynamic) -> Outcome {
    with_callback(&call, &function, |callback| {
        items
            .iter_mut()
            .enumerate()
            .try_fold(first, |total, (index, item)| callback.run([total], item, index))
    })
}

type Method = fn(&mut Callback<'_>, &mut Array) -> Outcome;

const METHODS: [(&str, Method); 7] = [
    ("map", map),
    ("filter", filter),
    ("retain", retain),
    ("some", |callback, items| Ok(callback.first(items, true)?.is_some().into())),
    ("all", |callback, items| Ok(callback.first(items, false)?.is_none().into())),
    ("index_of", |callback, items| Ok(callback.first(items, true)?.map_or(-1, |place| place as i64).into())),
    ("find", |callback, items| {
        Ok(callback.first(items, true)?.map_or(Dynamic::UNIT, |place| items[place].clone()))
    }),
];

pub fn add_to(module: &mut Module) {
    for (name, method) in METHODS {
        FuncRegistration::new(name).with_purity(name != "retain").set_into_module(
            module,
            move |call: NativeCallContext<'_>, items: &mut Array, function: FnPtr| {
                with_callback(&call, &function, |callback| method(callback, items))
            },
        );
    }
    FuncRegistration::new("reduce").set_into_module(module, reduce);
}

#[cfg(test)]
mod tests {
    use rhai::Engine;

    use super::*;

    #[test]
    fn each_method_gives_what_rhais_own_does() {
        let (mut ours, stock, mut module) = (Engine::new(), Engine::new(), Module::new());
        add_to(&mut module);
        ours.register_global_module(module.into());
        let functions = [
            "|x| x > 1",
            "|x| x > limit",
            "|x, i| x + i > 3",
            "|x, i| x + i > limit",
            "|x, y, i| x + y + i + limit",
            "|a, b, c, d| true",
            "|| this > 1",
            "|| { this += limit; this > 3 }",
            "|x| { x += 1; seen.push(x); x }",
            "|x| this",
            "|x| if x == 3 { throw seen } else { seen.push(x); false }",
            "|x| missing(x)",
            "(|a, x| x > a).curry(1)",
            "(|a| true).curry(1, 2)",
            "big",
            "Fn(\"is_odd\")",
            "Fn(\"missing\")",
        ];
        let methods = METHODS.iter().map(|(name, _)| format!("{name}(@)")).chain(["reduce(@, 10)".into()]);
        for method in methods {
            for function in functions {
                for list in ["let items = [1, 2, 3, 0]", "let items = []", "const items = [2, 1]"] {
                    let call = method.replace('@', function);
                    let script = format!(
                        "fn big(x) {{ x > 2 }} fn big() {{ this > 0 }} let limit = 1; let seen = []; {list};
                         let result; try {{ result = items.{call} }} catch (error) {{ result = error }}
                         [result, items, seen]"
                    );
                    let outcome = |engine: &Engine| format!("{:?}", engine.eval::<Dynamic>(&script));
                    assert_eq!(outcome(&ours), outcome(&stock), "{script}");
                }
            }
        }
    }
}
