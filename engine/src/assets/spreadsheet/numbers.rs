//! Numbers as spreadsheets write them, in countries with a decimal point and with a decimal comma.

/// A double holds whole numbers of this length exactly. A longer one is some kind of code.
const MOST_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub value: f64,
    /// It has decimals or an exponent.
    pub is_fraction: bool,
    /// Its thousands are set apart by something that could separate the items of a list.
    pub is_grouped: bool,
}

pub fn is_one(text: &str) -> bool {
    read(text, Mark::Point).or(read(text, Mark::Comma)).is_some()
}

/// Nothing for what a number would damage, such as `007`, `+4420` or `1e5`.
pub fn read(text: &str, mark: Mark) -> Option<Number> {
    let (decimal, thousands) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (sign, text) = text.strip_prefix(['-', '\u{2212}']).map_or(("", text), |rest| ("-", rest));
    let (text, exponent) =
        text.split_once(['e', 'E']).map_or((text, None), |(text, power)| (text, Some(power)));
    let (whole, decimals) =
        text.split_once(decimal).map_or((text, None), |(whole, rest)| (whole, Some(rest)));
    let whole = if whole.is_empty() && decimals.is_some() && mark == Mark::Point { "0" } else { whole };
    let groups: Vec<_> =
        whole.split([thousands, ' ', '\u{A0}', '\u{202F}', '\'', '\u{2019}']).take(7).collect();
    let (digits, is_fraction) = (groups.concat(), decimals.or(exponent).is_some());
    let is_sound = groups.iter().all(|group| is_digits(group))
        && (groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3))
        && (whole == "0" || !whole.starts_with('0'))
        && digits.len() <= MOST_DIGITS
        && decimals.is_none_or(is_digits)
        && exponent.is_none_or(|power| power.strip_prefix(['+', '-']).is_some_and(is_digits));
    let plain = is_sound
        .then(|| format!("{sign}{digits}.{}e{}", decimals.unwrap_or("0"), exponent.unwrap_or("0")))?;
    let value = plain.parse().ok().filter(|value: &f64| value.is_finite())?;
    Some(Number { value, is_fraction, is_grouped: whole.contains([thousands, ' ']) })
}
