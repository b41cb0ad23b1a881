//! `%e`, `%f` and `%g` for `string.format`, as glibc writes them in the "C" locale.

/// `conversion` is such as `%-8.3f`. Luau has checked its form.
pub fn float(conversion: &str, number: f64) -> String {
    let (middle, letter) = conversion[1..].split_at(conversion.len() - 2);
    let sizes = middle.trim_start_matches(['-', '+', ' ', '#', '0']);
    let has = |flag: char| middle[..middle.len() - sizes.len()].contains(flag);
    let (width, precision) = sizes.split_once('.').unwrap_or((sizes, "6"));
    let (width, precision): (usize, usize) = (width.parse().unwrap_or(0), precision.parse().unwrap_or(0));

    let mut digits = match letter {
        _ if number.is_nan() => "nan".to_owned(),
        _ if number.is_infinite() => "inf".to_owned(),
        "f" => fixed(number.abs(), precision, has('#')),
        "e" | "E" => scientific(number.abs(), precision, has('#')),
        _ => general(number.abs(), precision.max(1), has('#')),
    };
    if matches!(letter, "E" | "G") {
        digits.make_ascii_uppercase();
    }
    let sign = match (number.is_sign_negative(), has('+'), has(' ')) {
        (true, ..) => "-",
        (_, true, _) => "+",
        (.., true) => " ",
        _ => "",
    };
    let missing = width.saturating_sub(sign.len() + digits.len());
    if has('-') {
        [sign, &digits, &" ".repeat(missing)].concat()
    } else if has('0') && number.is_finite() {
        [sign, &"0".repeat(missing), &digits].concat()
    } else {
        [&" ".repeat(missing), sign, &digits].concat()
    }
}

fn fixed(number: f64, decimals: usize, keeps_point: bool) -> String {
    format!("{number:.decimals$}{}", if keeps_point && decimals == 0 { "." } else { "" })
}

fn mantissa_and_exponent(number: f64, decimals: usize) -> (String, i32) {
    let text = format!("{number:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

fn scientific(number: f64, decimals: usize, keeps_point: bool) -> String {
    let (mantissa, exponent) = mantissa_and_exponent(number, decimals);
    format!("{mantissa}{}e{exponent:+03}", if keeps_point && decimals == 0 { "." } else { "" })
}

fn general(number: f64, digits: usize, keeps_zeros: bool) -> String {
    let (_, exponent) = mantissa_and_exponent(number, digits - 1);
    let text = if (-4..digits as i32).contains(&exponent) {
        fixed(number, (digits as i32 - 1 - exponent) as usize, keeps_zeros)
    } else {
        scientific(number, digits - 1, keeps_zeros)
    };
    if keeps_zeros || !text.contains('.') {
        return text;
    }
    let (mantissa, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    [mantissa.trim_end_matches('0').trim_end_matches('.'), exponent].concat()
}

#[cfg(all(test, target_env = "gnu", target_os = "linux"))]
mod tests {
    use std::ffi::{CStr, CString};

    use proptest::prelude::*;

    fn numbers() -> impl Strategy<Value = f64> {
        // Sixteenths and powers of ten are where rounding ties, and where `%g` changes its style.
        let ties = (-2000..2000).prop_map(|sixteenths| f64::from(sixteenths) / 16.0);
        let round = (0..100, -8..22).prop_map(|(a, b)| format!("{a}e{b}").parse().unwrap());
        prop_oneof![proptest::num::f64::ANY, -1e3..1e3, ties, round]
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(30_000))]
        #[test]
        fn floats_are_written_as_glibc_writes_them(
            conversion in r"%[-+ #0]{0,3}([1-9][0-9]?)?(\.([0-4]|[0-9]{0,2}))?[eEfgG]",
            number in numbers(),
        ) {
            let (mut out, form) = ([0; 512], CString::new(&*conversion).unwrap());
            // SAFETY: the form takes one double, and `snprintf` ends what it writes with NUL.
            let expected = unsafe {
                libc::snprintf(out.as_mut_ptr(), out.len(), form.as_ptr(), number);
                CStr::from_ptr(out.as_ptr())
            };
            prop_assert_eq!(super::float(&conversion, number), expected.to_str().unwrap());
        }
    }
}
