//! Easing curves. Each is defined by its slow start; its other two forms are reflections of that.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::base::math::{cos, exp2};
use crate::base::problem::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

const CURVES: [(&str, Curve); 10] = {
    use Curve::*;
    [
        ("sine", Sine),
        ("quad", Quad),
        ("cubic", Cubic),
        ("quart", Quart),
        ("quint", Quint),
        ("expo", Expo),
        ("circ", Circ),
        ("back", Back),
        ("elastic", Elastic),
        ("bounce", Bounce),
    ]
};
const FORMS: [&str; 3] = ["in", "out", "in_out"];

/// A curve in one of its forms, by their places in those lists. Without one, the pace is steady.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Easing(Option<(usize, usize)>);

impl Easing {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CURVES.len() * 3).map(|place| Self(Some((place / 3, place % 3)))).chain([Self(None)])
    }

    /// Such as "quad_out".
    pub fn named(name: &str) -> Result<Self> {
        let (curve, form) = name.split_once('_').unwrap_or_default();
        match CURVES
            .iter()
            .position(|(known, _)| *known == curve)
            .zip(FORMS.iter().position(|known| *known == form))
        {
            None if name != "linear" => Err(Problem::unknown("curve", name, Self::all().map(Self::name))
                .or_hint("name one of `ease`, such as \"quad_out\"")),
            found => Ok(Self(found)),
        }
    }

    pub fn name(self) -> String {
        self.0.map_or("linear".to_owned(), |(curve, form)| format!("{}_{}", CURVES[curve].0, FORMS[form]))
    }

    pub fn at(self, t: f64) -> f64 {
        self.0.map_or(t, |(curve, form)| {
            [Curve::ease_in, Curve::ease_out, Curve::ease_in_out][form](CURVES[curve].1, t)
        })
    }
}

/// How far `Back` pulls back: a tenth of the way.
const OVERSHOOT: f64 = 1.70158;

impl Curve {
    /// Starts slowly. All three forms keep `t` in 0..1, and are exactly 0 and 1 at the ends.
    pub fn ease_in(self, t: f64) -> f64 {
        self.shaped(t, OVERSHOOT, 3.0)
    }

    pub fn ease_out(self, t: f64) -> f64 {
        1.0 - self.ease_in(1.0 - t)
    }

    pub fn ease_in_out(self, t: f64) -> f64 {
        // Each half has half the height, so the usual curves swing wider and slower here.
        let half = |t| self.shaped(t, OVERSHOOT * 1.525, 4.5) / 2.0;
        if t < 0.5 { half(2.0 * t) } else { 1.0 - half(2.0 - 2.0 * t) }
    }

    fn shaped(self, t: f64, overshoot: f64, period: f64) -> f64 {
        match self {
            _ if t <= 0.0 => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Sine => 1.0 - cos(t * FRAC_PI_2),
            Self::Expo => exp2(10.0 * t - 10.0),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * ((overshoot + 1.0) * t - overshoot),
            Self::Elastic => exp2(10.0 * t - 10.0) * cos((10.0 * t - 10.0) * TAU / period),
            Self::Bounce => 1.0 - bounce(1.0 - t),
        }
    }
}

/// A fall and three rebounds, each a quarter as high as the last.
fn bounce(t: f64) -> f64 {
    let (peak, height) = match t * 2.75 {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 1.0 / 4.0),
        ..2.5 => (2.25, 1.0 / 16.0),
        _ => (2.625, 1.0 / 64.0),
    };
    let from_peak = t * 2.75 - peak;
    from_peak * from_peak + 1.0 - height
}

#[cfg(test)]
mod tests {
    use super::Curve::*;

    #[test]
    fn curves_run_from_0_to_1_without_a_jump() {
        for curve in [Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Back, Elastic, Bounce] {
            for form in [super::Curve::ease_in, super::Curve::ease_out, super::Curve::ease_in_out] {
                assert_eq!([-1e300, 0.0, 1.0, 1e300].map(|t| form(curve, t)), [0.0, 0.0, 1.0, 1.0]);
                let at = |step: u32| form(curve, f64::from(step) / 10_000.0);
                assert!((0..10_000).all(|step| (at(step + 1) - at(step)).abs() < 0.015), "{curve:?}");
            }
        }
    }

    #[test]
    fn values_are_the_usual_ones() {
        for (found, usual) in [
            (Quad.ease_in(0.5), 0.25),
            (Cubic.ease_out(0.5), 0.875),
            (Quart.ease_in_out(0.25), 0.03125),
            (Back.ease_in(0.5), -0.0876975),
            (Back.ease_in_out(0.25), -0.0996818),
            (Elastic.ease_out(0.5), 1.015625),
            (Elastic.ease_in_out(0.25), 0.0119694),
            (Bounce.ease_out(0.5), 0.765625),
        ] {
            assert!((found - usual).abs() < 1e-6, "{found} is not {usual}");
        }
    }
}
