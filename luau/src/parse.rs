//! Numbers in source code and in `tonumber`, as glibc's `strtod` reads them in the "C" locale.

/// The number at the start of `text`, and the bytes that it takes: 0 if there is none.
pub fn leading_number(text: &[u8]) -> (f64, usize) {
    let spaces = count(text, |byte| matches!(byte, b' ' | b'\t'..=b'\r'));
    let start = spaces + sign_length(&text[spaces..]);
    let rest = &text[start..];
    match hexadecimal(rest).or_else(|| decimal(rest)).or_else(|| named(rest)) {
        Some((number, length)) => (if text[spaces] == b'-' { -number } else { number }, start + length),
        None => (0.0, 0),
    }
}

fn count(text: &[u8], is_wanted: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| is_wanted(byte)).count()
}

fn sign_length(text: &[u8]) -> usize {
    usize::from(matches!(text.first(), Some(b'+' | b'-')))
}

fn after<'a>(text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
}

/// Digits with at most one point.
fn mantissa_length(text: &[u8], is_digit: fn(&u8) -> bool) -> Option<usize> {
    let whole = count(text, is_digit);
    let fraction = after(&text[whole..], ".").map(|rest| count(rest, is_digit));
    (whole + fraction.unwrap_or(0) > 0).then(|| whole + fraction.map_or(0, |digits| digits + 1))
}

/// Its value and length, which are 0 if there is none.
fn exponent(text: &[u8], letter: &str) -> (i64, usize) {
    const BEYOND_ANY_TEXT: i64 = 1 << 40;
    let Some(signed) = after(text, letter) else { return (0, 0) };
    let digits = &signed[sign_length(signed)..];
    let digits = &digits[..count(digits, u8::is_ascii_digit)];
    if digits.is_empty() {
        return (0, 0);
    }
    let size =
        digits.iter().fold(0, |size, digit| (size * 10 + i64::from(digit - b'0')).min(BEYOND_ANY_TEXT));
    (if signed[0] == b'-' { -size } else { size }, 1 + sign_length(signed) + digits.len())
}

fn decimal(text: &[u8]) -> Option<(f64, usize)> {
    let mantissa = mantissa_length(text, u8::is_ascii_digit)?;
    let length = mantissa + exponent(&text[mantissa..], "e").1;
    Some((str::from_utf8(&text[..length]).ok()?.parse().ok()?, length))
}

fn hexadecimal(text: &[u8]) -> Option<(f64, usize)> {
    let text = after(text, "0x")?;
    let mantissa = mantissa_length(text, u8::is_ascii_hexdigit)?;
    let (mut power, exponent_length) = exponent(&text[mantissa..], "p");
    let (mut bits, mut is_fraction) = (0u64, false);
    for byte in &text[..mantissa] {
        let Some(digit) = char::from(*byte).to_digit(16) else {
            is_fraction = true;
            continue;
        };
        if bits >> 60 == 0 {
            bits = bits << 4 | u64::from(digit);
        } else {
            // Far below the last bit of a double, all that counts is whether anything is there.
            bits |= u64::from(digit != 0);
            power += 4;
        }
        power -= if is_fraction { 4 } else { 0 };
    }
    Some((scaled(bits, power), 2 + mantissa + exponent_length))
}

/// `bits` times two to the `power`, rounded once.
fn scaled(bits: u64, power: i64) -> f64 {
    const SMALLEST_POWER: i64 = -1074;
    let Some(top) = bits.checked_ilog2() else { return 0.0 };
    let last_place = (power + i64::from(top) - 52).max(SMALLEST_POWER);
    // With 64 bits below the point, so that one shift serves both ways.
    let (wide, shift) = (u128::from(bits) << 64, (last_place - power + 64) as u64);
    let kept = if shift < 128 { (wide >> shift) as u64 } else { 0 };
    let dropped = if shift <= 128 { wide << (128 - shift) } else { 0 };
    let rounded = kept + u64::from(dropped > 1 << 127 || (dropped == 1 << 127 && kept % 2 == 1));
    // The leading bit, and a carry out of it, add to the exponent.
    let exponent = (last_place - SMALLEST_POWER).min(2047) as u64;
    f64::from_bits(((exponent << 52) + rounded).min(f64::INFINITY.to_bits()))
}

fn named(text: &[u8]) -> Option<(f64, usize)> {
    if let Some(rest) = after(text, "infinity").or_else(|| after(text, "inf")) {
        return Some((f64::INFINITY, text.len() - rest.len()));
    }
    let rest = after(text, "nan")?;
    let past_brackets = after(rest, "(").and_then(|inside| {
        after(&inside[count(inside, |byte| byte.is_ascii_alphanumeric() || *byte == b'_')..], ")")
    });
    Some((f64::NAN, text.len() - past_brackets.unwrap_or(rest).len()))
}

#[cfg(all(test, target_env = "gnu", target_os = "linux"))]
mod tests {
    use std::ffi::CString;

    use proptest::prelude::*;

    fn texts() -> impl Strategy<Value = String> {
        prop_oneof![
            r"[ \t]?[-+]?[0-9]{0,20}\.?[0-9]{0,20}([eE][-+]?[0-9]{0,3})?[ x]?",
            r"[-+]?0[xX][0-9a-fA-F]{0,18}\.?[0-9a-f]{0,18}([pP](\+?[0-9]{0,4}|-[0-8]?[0-9]{0,2}))?",
            r"0x[1f]\.[0f]{12}[0-9a-f][087]0{0,5}1?p[-+](0|102[0-2])",
            r"[-+]?(inf|INFINITY|infin|nan|NaN\([a_1]{0,2}\)?)",
            r"[-+.0-9xep ]{0,6}",
        ]
    }

    /// Before 2.41, glibc rounds some of these twice.
    #[test]
    fn a_subnormal_is_rounded_once() {
        for (text, bits) in [
            ("0x1.0ff0fff00f0f98p-1023", 0x0008_7f87_ff80_787d),
            ("0x1.8p-1074", 2),
            ("0x2.8p-1074", 2),
            ("0x1p-1075", 0),
            ("0x1.00000000000000001p-1075", 1),
            ("0x1.ffffffffffffffp-1023", 1 << 52),
            ("0x1p-9999", 0),
        ] {
            assert_eq!(super::leading_number(text.as_bytes()).0.to_bits(), bits, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(30_000))]
        #[test]
        fn numbers_are_read_as_glibc_reads_them(text in texts()) {
            let (ended, mut end) = (CString::new(&*text).unwrap(), std::ptr::null_mut());
            // SAFETY: the text ends in NUL.
            let expected = unsafe { libc::strtod(ended.as_ptr(), &mut end) };
            let (number, length) = super::leading_number(text.as_bytes());
            prop_assert_eq!((format!("{number:?}"), length), (format!("{expected:?}"), end.addr() - ended.as_ptr().addr()));
        }
    }
}
