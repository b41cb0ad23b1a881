//! Numbers that are written as another engine's colours, or on the wrong scale.
//!
//! `0xFF0000FF` is as good a number as any, so only the source can tell that it was meant as red. Each number is
//! followed from place to place, by name alone:
//!
//! | Place | |
//! | --- | --- |
//! | `=0.5` | A number, as it is written |
//! | `RED`, `$3:6` | A global; a local of one file. A list and its items are one place |
//! | `$3:6[]` | What is written inside a table |
//! | `.tint` | Every field of that name |
//! | `gfx.rect#4`, `pick()` | A function's argument, counted from 0, and its result |
//! | `+` | Any arithmetic |

use std::borrow::Cow;

use gamehost_engine::base::problem::Problem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fact, Facts, Verdict};
use crate::api::Api;

/// The options and keys that take colours.
const COLOR_FIELDS: [&str; 8] =
    [".color", ".colors", ".tint", ".flash", ".outline", ".shadow", ".clear", ".background"];
/// What gives back the items of the table that it is given.
const PASSING: [&str; 4] = ["ipairs", "pairs", "unpack", "rand.pick"];
/// The arguments that go from 0 to 1, and what a larger number is likely to be out of.
const SHARES: [(&str, &str); 3] =
    [("colors.alpha#1", "255.0"), ("fx.fade_to#1", "255.0"), ("rand.chance#0", "100.0")];
const CHANNELS: [&str; 3] = ["rgb#0", "rgb#1", "rgb#2"];
const RANDOM_SHARE: &str = "rand.float()";

type Places<'a> = FxHashSet<Cow<'a, str>>;

/// The places from which a value can get to each kind of use.
pub struct Flows<'a> {
    color: Places<'a>,
    /// By no place that `mixes`.
    surely_color: Places<'a>,
    color_field: Places<'a>,
    drawing: Places<'a>,
    arithmetic: Places<'a>,
    channel: Places<'a>,
    /// The lines on which a colour is plainly out of 255.
    large_channels: FxHashSet<(&'a str, u32)>,
}

/// What comes out of such a place may be another value than the one that is followed in.
fn mixes(place: &str) -> bool {
    let is_field = place.starts_with('.') && !COLOR_FIELDS.contains(&place);
    is_field || place.contains("[]") || place.contains("()")
}

fn place<'a>(file: &str, name: &'a str) -> Cow<'a, str> {
    if name.starts_with('$') { format!("{name} {file}").into() } else { name.into() }
}

impl<'a> Flows<'a> {
    pub fn new(facts: &'a Facts<'_>, api: &Api) -> Self {
        let mut sources: FxHashMap<Cow<'a, str>, Vec<Cow<'a, str>>> = FxHashMap::default();
        let mut large_channels = FxHashSet::default();
        for (file, line, fact) in facts {
            if let Fact::Flow(from, to) = fact {
                let number = from.strip_prefix('=').and_then(|digits| digits.parse::<f64>().ok());
                if CHANNELS.contains(&to.as_str()) && number.is_some_and(|number| number > 1.0) {
                    large_channels.insert((*file, *line));
                }
                sources
                    .entry(place(file, to))
                    .or_default()
                    .extend((!from.starts_with('=')).then(|| place(file, from)));
            }
        }
        for name in PASSING {
            sources.entry(format!("{name}()").into()).or_default().push(format!("{name}#0").into());
        }
        let reaching_by = |is_use: &dyn Fn(&str) -> bool, passes: fn(&str) -> bool| {
            let mut waiting: Vec<_> = sources.keys().filter(|place| is_use(place)).collect();
            let mut found = Places::default();
            while let Some(place) = waiting.pop() {
                if passes(place) && found.insert(place.clone()) {
                    waiting.extend(sources.get(place).into_iter().flatten());
                }
            }
            found
        };
        let reaching = |is_use: &dyn Fn(&str) -> bool| reaching_by(is_use, |_| true);
        let takes_colors = |place: &str| {
            let (function, number) = place.split_once('#')?;
            let parameter = api.find(function)?.parameters.get(number.parse::<usize>().ok()?)?;
            Some(parameter.kind == "color" || ["colors", "palette"].contains(&parameter.name))
        };
        Self {
            color: reaching(&|place| takes_colors(place) == Some(true)),
            surely_color: reaching_by(
                &|place| takes_colors(place) == Some(true) || COLOR_FIELDS.contains(&place),
                |place| !mixes(place),
            ),
            color_field: reaching(&|place| COLOR_FIELDS.contains(&place)),
            drawing: reaching(&|place| {
                place == "config" || place.starts_with("gfx.") || place.starts_with("fx.")
            }),
            arithmetic: reaching(&|place| {
                place == "+" || place.starts_with("bit.") || place.starts_with("bit32.")
            }),
            channel: reaching(&|place| place.starts_with("rgb#")),
            large_channels,
        }
    }

    pub fn judge(&self, file: &str, line: u32, from: &str, to: &str) -> Option<Verdict> {
        let to = place(file, to);
        // A mask is not a colour, whatever else shares its name, and a fraction may be scaled before it gets there.
        if self.arithmetic.contains(&to) {
            return None;
        }
        if from == RANDOM_SHARE && to.starts_with("rgb#") {
            return Some(Verdict::Error(shares("a random number below 1").hint("write `rand.int(0, 255)`")));
        }
        let written = from.strip_prefix('=')?;
        let digits = written.to_lowercase().replace('_', "");
        if let Some(digits) = digits.strip_prefix("0x") {
            let is_option = self.color_field.contains(&to) && self.drawing.contains(&to);
            let is_color = digits.len() == 8 && (self.color.contains(&to) || is_option);
            // A hash or a limit may share a table with colours, but only a colour is likely to look opaque.
            let looks_opaque = (digits.starts_with("ff") || digits.ends_with("ff")) && digits != "ffffffff";
            let is_certain = looks_opaque || self.surely_color.contains(&to);
            let verdict = if is_certain { Verdict::Error } else { Verdict::Warning };
            return is_color.then(|| verdict(eight_digits(written, digits)));
        }
        let number: f64 = digits.parse().ok()?;
        if let Some((argument, whole)) = SHARES.iter().find(|(argument, _)| to == *argument && number > 1.0) {
            let function = argument.split('#').next()?;
            let problem =
                Problem::new(format!("`{function}` takes a share from 0 to 1, and is given {written}"));
            return Some(Verdict::Error(problem.hint(format!("write `{written} / {whole}`"))));
        }
        if !(number > 0.0 && number <= 1.0 && digits.contains('.') && self.channel.contains(&to)) {
            return None;
        }
        if number == 1.0 && CHANNELS.contains(&&*to) && self.large_channels.contains(&(file, line)) {
            return None;
        }
        let problem =
            shares(written).hint(format!("multiply each by 255: {written} is {}", (number * 255.0).round()));
        Some(if to.starts_with("rgb#") { Verdict::Error(problem) } else { Verdict::Warning(problem) })
    }
}

fn shares(given: &str) -> Problem {
    Problem::new(format!("`rgb` takes parts from 0 to 255, and is given {given}"))
}

fn eight_digits(written: &str, digits: &str) -> Problem {
    Problem::new(format!("`{written}` has eight digits, but a colour that is written as a number has six"))
        .hint(format!("for red, green, blue and alpha, write \"#rrggbbaa\" in quotes: \"#{digits}\""))
}
