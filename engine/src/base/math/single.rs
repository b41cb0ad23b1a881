//! Fast functions for pixels and particles, good to about six digits. They use only IEEE's exact operations, so they are
//! the same on every machine, and have no branches, so a loop over them is vectorised.

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2};

/// Adding this leaves a small number's nearest integer in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// NaN gives `low`.
#[inline(always)]
pub fn clamp(number: f32, low: f32, high: f32) -> f32 {
    let raised = if number > low { number } else { low };
    if raised < high { raised } else { high }
}

/// For a number within four million of 0. Unlike `as`, it is one vector instruction.
#[inline(always)]
pub fn nearest(number: f32) -> i32 {
    (number + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// The factors run from the highest power down.
#[inline(always)]
fn polynomial<const N: usize>(x: f32, factors: [f32; N]) -> f32 {
    let mut sum = factors[0];
    for factor in &factors[1..] {
        sum = sum * x + factor;
    }
    sum
}

/// The sine of what is left of `angle` after `half_turns`, negated if `flips` is odd.
#[inline(always)]
fn reduced_sin(angle: f32, half_turns: f32, flips: i32) -> f32 {
    // Pi in three parts, of which the first two multiply exactly.
    let rest = angle - half_turns * 3.140_625 - half_turns * 9.675_026e-4 - half_turns * 1.509_958e-7;
    let x = clamp(rest, -2.0, 2.0);
    let series = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    f32::from_bits((x * polynomial(x * x, series)).to_bits() ^ (flips as u32) << 31)
}

#[inline(always)]
pub fn sin(angle: f32) -> f32 {
    let half_turns = nearest(angle * FRAC_1_PI);
    reduced_sin(angle, half_turns as f32, half_turns)
}

#[inline(always)]
pub fn cos(angle: f32) -> f32 {
    let half_turns = nearest(angle * FRAC_1_PI - 0.5);
    reduced_sin(angle, half_turns as f32 + 0.5, !half_turns)
}

#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    let power = clamp(power, -127.0, 128.0);
    let whole = nearest(power);
    let series = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    polynomial((power - whole as f32) * LN_2, series) * f32::from_bits((whole.wrapping_add(127) as u32) << 23)
}

/// Of the number's size, whatever its sign.
#[inline(always)]
pub fn log2(number: f32) -> f32 {
    let bits = number.abs().to_bits();
    let exponent = bits.wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let rest = f32::from_bits(bits.wrapping_sub((exponent as u32) << 23));
    let x = (rest - 1.0) / (rest + 1.0);
    let series = polynomial(x * x, [1.0 / 9.0, 1.0 / 7.0, 1.0 / 5.0, 1.0 / 3.0, 1.0]);
    if bits == 0 { f32::NEG_INFINITY } else { exponent as f32 + 2.0 * LOG2_E * x * series }
}

#[inline(always)]
pub fn atan2(y: f32, x: f32) -> f32 {
    let is_steep = y.abs() > x.abs();
    let (small, large) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let slope = clamp(small / large, 0.0, 1.0);
    let (start, t) =
        if slope > SQRT_2 - 1.0 { (FRAC_PI_4, (slope - 1.0) / (slope + 1.0)) } else { (0.0, slope) };
    let series = [1.0 / 13.0, -1.0 / 11.0, 1.0 / 9.0, -1.0 / 7.0, 1.0 / 5.0, -1.0 / 3.0, 1.0];
    let octant = start + t * polynomial(t * t, series);
    let quadrant = if is_steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_close_to_the_correctly_rounded_result() {
        for step in -20_000..20_000 {
            let (x, y) = (step as f32 * 0.005_13, (step % 77) as f32 * 0.9);
            let (wide_x, wide_y) = (f64::from(x), f64::from(y));
            for (name, got, wanted) in [
                ("sin", sin(x), pxfm::f_sin(wide_x)),
                ("cos", cos(x), pxfm::f_cos(wide_x)),
                ("exp2", exp2(x), pxfm::f_exp2(wide_x)),
                ("log2", log2(x.abs() + 0.001), pxfm::f_log2((x.abs() + 0.001).into())),
                ("atan2", atan2(y, x), pxfm::f_atan2(wide_y, wide_x)),
            ] {
                assert!(
                    (f64::from(got) - wanted).abs() <= 1e-6 * wanted.abs().max(1.0),
                    "{name}({x}) is {got}"
                );
            }
        }
        assert_eq!(
            [exp2(f32::NEG_INFINITY), exp2(200.0), log2(0.0)],
            [0.0, f32::INFINITY, f32::NEG_INFINITY]
        );
    }
}
