//! Rhai's maths functions, replaced by the host's.

use std::ops::{Range, RangeInclusive};

use gamehost_engine::base::math;
use rhai::{Blob, Dynamic, Engine, FuncRegistration, Module, NativeCallContext};

use super::outcome::Outcome;
use super::view::View;

/// An operator that binds last of all, so that it wraps the whole right side of `**=`.
pub const EXPONENT_OF: &str = "gamehost_exponent_of";

/// The right side of `**`. See `rewrite`.
#[derive(Clone)]
struct Exponent(Dynamic);

pub fn add_operator(engine: &mut Engine) {
    engine.register_custom_operator(EXPONENT_OF, 2).expect("the name is free");
}

pub fn add_to(module: &mut Module) {
    let named = FuncRegistration::new;
    for (name, function) in [
        ("sin", math::sin as fn(f64) -> f64),
        ("cos", math::cos),
        ("tan", math::tan),
        ("asin", math::asin),
        ("acos", math::acos),
        ("atan", math::atan),
        ("sinh", math::sinh),
        ("cosh", math::cosh),
        ("tanh", math::tanh),
        ("asinh", math::asinh),
        ("acosh", math::acosh),
        ("atanh", math::atanh),
        ("exp", math::exp),
        ("ln", math::log),
        ("log", math::log10),
    ] {
        named(name).set_into_module(module, function);
    }
    named("atan").set_into_module(module, math::atan2);
    named("hypot").set_into_module(module, math::hypot);
    named("log").set_into_module(module, |x: f64, base: f64| math::log(x) / math::log(base));

    for name in ["**", EXPONENT_OF] {
        named(name).set_into_module(module, |_: (), exponent: Dynamic| Exponent(exponent));
    }
    named("**").set_into_module(module, power);
    named("**").set_into_module(module, |call: NativeCallContext<'_>, _: (), exponent: Exponent| {
        Err::<(), _>(no_power(&call, &Dynamic::UNIT, &exponent.0))
    });
    add_blob_writing(module);
}

fn power(call: NativeCallContext<'_>, base: Dynamic, Exponent(exponent): Exponent) -> Outcome {
    if base.is_int() && exponent.is_int() {
        return call.call_native_fn("**", (base, exponent));
    }
    match (View::of(&base).arg().any_number(), View::of(&exponent).arg().any_number()) {
        (Ok(base), Ok(exponent)) => Ok(math::pow(base, exponent).into()),
        _ => Err(no_power(&call, &base, &exponent)),
    }
}

/// The error that Rhai gives for the operator as it was written.
fn no_power(call: &NativeCallContext<'_>, base: &Dynamic, exponent: &Dynamic) -> Box<rhai::EvalAltResult> {
    let [base, exponent] = [base, exponent].map(|value| call.engine().map_type_name(value.type_name()));
    rhai::EvalAltResult::ErrorFunctionNotFound(format!("** ({base}, {exponent})"), call.call_position())
        .into()
}

/// The only way to see a NaN's bits. Rhai writes an integer as it does a float with the same bits.
fn add_blob_writing(module: &mut Module) {
    fn write(call: &NativeCallContext<'_>, blob: &mut Blob, place: &[Dynamic], number: f64) -> Outcome<()> {
        let mut args = vec![Dynamic::from_blob(std::mem::take(blob))];
        args.extend_from_slice(place);
        args.push((math::with_one_nan(number).to_bits() as i64).into());
        let result = call.call_native_fn_raw(call.fn_name(), true, &mut args.iter_mut().collect::<Vec<_>>());
        *blob = args.swap_remove(0).into_blob().unwrap_or_default();
        result.map(drop)
    }
    for name in ["write_le", "write_be"] {
        let changing = || FuncRegistration::new(name).with_purity(false);
        changing().set_into_module(
            module,
            |call: NativeCallContext<'_>, blob: &mut Blob, start: i64, length: i64, x: f64| {
                write(&call, blob, &[start.into(), length.into()], x)
            },
        );
        changing().set_into_module(
            module,
            |call: NativeCallContext<'_>, blob: &mut Blob, place: Range<i64>, x: f64| {
                write(&call, blob, &[place.into()], x)
            },
        );
        changing().set_into_module(
            module,
            |call: NativeCallContext<'_>, blob: &mut Blob, place: RangeInclusive<i64>, x: f64| {
                write(&call, blob, &[place.into()], x)
            },
        );
    }
}
