//! Easing curves.

use gamehost_engine::kit::ease::Curve;

use super::{ApiFunction, Area};

/// The three functions of each curve.
macro_rules! curves {
    ($($name:literal, $curve:ident;)*) => {
        [$(
            curves!($name, "_in", $curve, ease_in),
            curves!($name, "_out", $curve, ease_out),
            curves!($name, "_in_out", $curve, ease_in_out),
        )*]
    };
    ($name:literal, $suffix:literal, $curve:ident, $form:ident) => {
        ApiFunction::reads(concat!("ease.", $name, $suffix, "(t: number) -> number"), |_, args| {
            Ok(Curve::$curve.$form(args.number(0)?).into())
        })
    };
}

pub fn ease() -> Area {
    let linear = ApiFunction::reads("ease.linear(t: number) -> number", |_, args| {
        Ok(args.number(0)?.clamp(0.0, 1.0).into())
    });
    let curves = curves! {
        "sine", Sine;
        "quad", Quad;
        "cubic", Cubic;
        "quart", Quart;
        "quint", Quint;
        "expo", Expo;
        "circ", Circ;
        "back", Back;
        "elastic", Elastic;
        "bounce", Bounce;
    };
    Area { title: "Easing", functions: std::iter::once(linear).chain(curves).collect() }
}
