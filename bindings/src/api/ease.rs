//! Easing curves.

use gamehost_engine::kit::ease::Curve;

use super::{ApiFunction, Area};

/// The three functions of each curve.
macro_rules! curves {
    ($($name:literal, $curve:ident, $doc:literal;)*) => {
        [$(
            curves!($name, "_in", $curve, ease_in, concat!($doc, " at the start.")),
            curves!($name, "_out", $curve, ease_out, concat!($doc, " at the end.")),
            curves!($name, "_in_out", $curve, ease_in_out, concat!($doc, " at both ends.")),
        )*]
    };
    ($name:literal, $suffix:literal, $curve:ident, $form:ident, $doc:expr) => {
        ApiFunction::reads(concat!("ease.", $name, $suffix, "(t: number) -> number"), $doc, |_, args| {
            Ok(Curve::$curve.$form(args.number(0)?).into())
        })
    };
}

pub fn ease() -> Area {
    let linear = ApiFunction::reads("ease.linear(t: number) -> number", "A steady pace.", |_, args| {
        Ok(args.number(0)?.clamp(0.0, 1.0).into())
    });
    let curves = curves! {
        "sine", Sine, "A sine curve, a little slow";
        "quad", Quad, "A square curve, slow";
        "cubic", Cubic, "A cubic curve, slower than `quad`";
        "quart", Quart, "A fourth-power curve, slower than `cubic`";
        "quint", Quint, "A fifth-power curve, slower than `quart`";
        "expo", Expo, "An exponential curve, almost still";
        "circ", Circ, "An arc of a circle, slow";
        "back", Back, "Overshoots a little";
        "elastic", Elastic, "Wobbles like a spring";
        "bounce", Bounce, "Bounces like a ball";
    };
    Area {
        title: "Easing",
        doc: "Each curve gives 0 at `t` = 0 and 1 at `t` = 1, and holds those values beyond. Use one with `lerp`: \
              `lerp(0, 100, ease.quad_out(t))`.",
        functions: std::iter::once(linear).chain(curves).collect(),
    }
}
