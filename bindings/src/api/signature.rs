//! A function's name, parameters and result.

use gamehost_engine::base::problem::Problem;

/// A kind is one of these, or several joined by `|`.
pub const KINDS: [&str; 12] = [
    "number", "integer", "boolean", "string", "vec2", "color", "box", "list", "map", "function", "any",
    "game",
];

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: &'static str,
    pub optional: bool,
}

#[derive(Clone, Debug)]
pub struct Signature {
    /// Such as `gfx.circle`.
    pub name: &'static str,
    pub parameters: Vec<Parameter>,
    pub returns: Option<&'static str>,
}

impl Signature {
    /// Reads `gfx.line(x: number, thickness?: number) -> integer`. A parameter with no kind gets "".
    pub fn parse(text: &'static str) -> Option<Self> {
        let (name, rest) = text.split_once('(')?;
        let (parameters, rest) = rest.split_once(')')?;
        let parameter = |text: &'static str| {
            let (name, kind) = text.split_once(':').unwrap_or((text, ""));
            let name = name.trim();
            Parameter { name: name.trim_end_matches('?'), kind: kind.trim(), optional: name.ends_with('?') }
        };
        let parameters =
            parameters.split(',').filter(|_| !parameters.trim().is_empty()).map(parameter).collect();
        let returns = match rest.trim() {
            "" => None,
            arrow => Some(arrow.strip_prefix("->")?.trim()),
        };
        Some(Self { name: name.trim(), parameters, returns })
    }

    /// `("gfx", "circle")`, or `("", "vec2")` for a global function.
    pub fn split_name(&self) -> (&'static str, &'static str) {
        self.name.split_once('.').unwrap_or(("", self.name))
    }

    /// Such as `gfx.line(x1, y1, x2, y2, color[, thickness])`.
    pub fn usage(&self) -> String {
        let mut list = String::new();
        for (place, parameter) in self.parameters.iter().enumerate() {
            let item = format!("{}{}", if place == 0 { "" } else { ", " }, parameter.name);
            list += &if parameter.optional { format!("[{item}]") } else { item };
        }
        format!("{}({list})", self.name)
    }

    /// Says that `problem` is with the argument at `place`.
    #[cold]
    pub fn blame(&self, place: usize, problem: Problem) -> Problem {
        let problem = problem.or_hint(format!("call it as `{}`", self.usage()));
        problem.within(format_args!("argument `{}`", self.parameters[place].name))
    }
}
