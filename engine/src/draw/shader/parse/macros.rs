//! The preprocessor: `#define`, and `#if` with its kin.

use std::iter::Peekable;
use std::rc::Rc;
use std::vec::IntoIter;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Token, integer, is_word, precedence};
use crate::base::limits::{SHADER_BYTES, SHADER_NESTING, check_count};
use crate::base::problem::{Problem, Result, shortened};

struct Macro {
    parameters: Option<Vec<Rc<str>>>,
    body: Vec<Token>,
}

/// An `#if` that has not yet met its `#endif`.
struct Condition {
    line: u32,
    is_kept: bool,
    /// Whether no later branch can be kept.
    is_settled: bool,
}

enum Pending {
    Token(Token),
    /// What this macro made ends here.
    End(Rc<str>),
}

#[derive(Default)]
pub struct Preprocessor {
    macros: FxHashMap<Rc<str>, Rc<Macro>>,
    conditions: Vec<Condition>,
    expanding: FxHashSet<Rc<str>>,
    /// The size of what macros have made.
    made: u64,
    /// Where it is, for errors.
    pub line: u32,
}

impl Preprocessor {
    /// Macros stay defined for the next call.
    pub fn run(&mut self, lines: Vec<Vec<Token>>) -> Result<Vec<Token>> {
        let (mut out, mut waiting) = (Vec::new(), Vec::new());
        for line in lines {
            if line[0].is("#") {
                out.extend(self.expand(std::mem::take(&mut waiting), 0)?);
                self.line = line[0].line;
                self.directive(&line[1..])?;
            } else if self.is_kept() {
                waiting.extend(line);
            }
        }
        out.extend(self.expand(waiting, 0)?);
        if let Some(open) = self.conditions.last() {
            self.line = open.line;
            return Err(Problem::new("this `#if` has no `#endif`"));
        }
        Ok(out)
    }

    fn is_kept(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_kept)
    }

    fn directive(&mut self, tokens: &[Token]) -> Result<()> {
        let Some((name, rest)) = tokens.split_first() else { return Ok(()) };
        let stray = || Problem::new(format!("this `#{}` has no `#if`", name.text));
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let is_kept = self.is_kept() && self.holds(name, rest)?;
                let is_settled = is_kept || !self.is_kept();
                self.conditions.push(Condition { line: self.line, is_kept, is_settled });
            }
            "elif" | "else" => {
                let Condition { line, is_settled, .. } = self.conditions.pop().ok_or_else(stray)?;
                let is_kept = !is_settled && (name.is("else") || self.holds(name, rest)?);
                self.conditions.push(Condition { line, is_kept, is_settled: is_settled || is_kept });
            }
            "endif" => _ = self.conditions.pop().ok_or_else(stray)?,
            _ if !self.is_kept() => {}
            "define" => self.define(rest)?,
            "undef" => _ = self.macros.remove(&macro_name(rest)?),
            "error" => {
                let words: Vec<_> = rest.iter().map(|token| &*token.text).collect();
                return Err(Problem::new(format!("#error {}", shortened(&words.join(" "), 200))));
            }
            // All of GLSL 3.30 is always there, and errors give the file's real lines.
            "pragma" | "version" | "extension" | "line" => {}
            other => {
                return Err(Problem::unknown("directive", other, ["define", "if", "ifdef", "else", "endif"]));
            }
        }
        Ok(())
    }

    fn define(&mut self, tokens: &[Token]) -> Result<()> {
        let (name, mut body, mut parameters) = (macro_name(tokens)?, &tokens[1..], None);
        if body.first().is_some_and(|first| first.is("(") && !first.follows_space) {
            let end = body.iter().position(|token| token.is(")")).ok_or_else(super::never_closed)?;
            let names = body[1..end].iter().filter(|token| !token.is(","));
            (parameters, body) = (Some(names.map(|token| token.text.clone()).collect()), &body[end + 1..]);
        }
        let is_same = |old: &Macro| old.body.iter().map(|old| &old.text).eq(body.iter().map(|new| &new.text));
        if self.macros.get(&name).is_some_and(|old| !is_same(old)) {
            return Err(Problem::new(format!("the macro `{name}` is already defined as something else"))
                .hint(format!("write `#undef {name}` first")));
        }
        self.macros.insert(name, Rc::new(Macro { parameters, body: body.to_vec() }));
        Ok(())
    }

    fn holds(&mut self, directive: &Token, mut tokens: &[Token]) -> Result<bool> {
        if directive.is("ifdef") || directive.is("ifndef") {
            return Ok(self.macros.contains_key(&macro_name(tokens)?) == directive.is("ifdef"));
        }
        let mut answered = Vec::new();
        while let Some((first, rest)) = tokens.split_first() {
            let mut token = first.clone();
            tokens = rest;
            if token.is("defined") {
                let brackets = usize::from(rest.first().is_some_and(|next| next.is("(")));
                let is_defined = self.macros.contains_key(&macro_name(&rest[brackets..])?);
                token.text = if is_defined { "1" } else { "0" }.into();
                tokens = rest.get(1 + 2 * brackets..).ok_or_else(super::never_closed)?;
            }
            answered.push(token);
        }
        let mut tokens = self.expand(answered, 0)?.into_iter().peekable();
        let number = evaluate(&mut tokens, 0, 0).filter(|_| tokens.next().is_none());
        Ok(number.ok_or_else(|| Problem::new("this condition is not a calculation with whole numbers"))? != 0)
    }

    fn expand(&mut self, tokens: Vec<Token>, depth: usize) -> Result<Vec<Token>> {
        check_count("the depth of brackets", depth as u64, SHADER_NESTING)?;
        let (mut rest, mut out) = (Vec::from_iter(tokens.into_iter().rev().map(Pending::Token)), Vec::new());
        while let Some(mut token) = self.next(&mut rest) {
            self.line = token.line;
            token.is_final |= self.expanding.contains(&token.text);
            let is_used =
                |found: &&Rc<Macro>| !token.is_final && (found.parameters.is_none() || is_call(&rest));
            let Some(found) = self.macros.get(&token.text).filter(is_used).cloned() else {
                if token.is("__LINE__") {
                    token.text = token.line.to_string().into();
                }
                out.push(token);
                continue;
            };
            let arguments = match &found.parameters {
                Some(parameters) => self.arguments(&mut rest, &token.text, parameters.len())?,
                None => Vec::new(),
            };
            let made = self.substitute(&found, &arguments, token.line, depth)?;
            self.expanding.insert(token.text.clone());
            rest.push(Pending::End(token.text));
            rest.extend(made.into_iter().rev().map(Pending::Token));
        }
        Ok(out)
    }

    fn next(&mut self, rest: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match rest.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::End(name) => _ = self.expanding.remove(&name),
            }
        }
    }

    fn arguments(&mut self, rest: &mut Vec<Pending>, name: &str, count: usize) -> Result<Vec<Vec<Token>>> {
        self.next(rest);
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let token = self.next(rest).ok_or_else(super::never_closed)?;
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 => arguments.push(std::mem::take(&mut argument)),
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    argument.push(token);
                }
            }
        }
        if count > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        if arguments.len() != count {
            return Err(Problem::new(format!(
                "the macro `{name}` takes {count} arguments, not {}",
                arguments.len()
            )));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        found: &Macro,
        arguments: &[Vec<Token>],
        line: u32,
        depth: usize,
    ) -> Result<Vec<Token>> {
        let is_paste = |place: usize| found.body.get(place).is_some_and(|token| token.is("##"));
        let mut made: Vec<Token> = Vec::new();
        for (place, token) in found.body.iter().enumerate().filter(|(place, _)| !is_paste(*place)) {
            let is_joined = is_paste(place.wrapping_sub(1));
            let mut tokens = match found.parameters.iter().flatten().position(|name| *name == token.text) {
                Some(which) => arguments[which].clone(),
                None => vec![Token { line, ..token.clone() }],
            };
            let given = tokens.len();
            if !is_joined
                && !is_paste(place + 1)
                && found.parameters.iter().flatten().any(|name| *name == token.text)
            {
                tokens = self.expand(tokens, depth + 1)?;
            }
            self.made += given.max(tokens.len()).max(1) as u64;
            let mut tokens = tokens.into_iter();
            if is_joined
                && let Some(left) = made.last_mut()
                && let Some(right) = tokens.next()
            {
                left.text = format!("{}{}", left.text, right.text).into();
                self.made += left.text.len() as u64;
            }
            made.extend(tokens);
            check_count("the code that macros make", self.made, SHADER_BYTES * 4)?;
        }
        Ok(made)
    }
}

fn macro_name(tokens: &[Token]) -> Result<Rc<str>> {
    let name = tokens.first().filter(|token| is_word(&token.text));
    Ok(name.ok_or_else(|| Problem::new("this directive needs the name of a macro"))?.text.clone())
}

fn is_call(rest: &[Pending]) -> bool {
    let next = rest.iter().rfind(|pending| matches!(pending, Pending::Token(_)));
    matches!(next, Some(Pending::Token(token)) if token.is("("))
}

/// An `#if`'s operators of precedence `least` and above. A name that is no macro is 0.
fn evaluate(tokens: &mut Peekable<IntoIter<Token>>, least: usize, depth: usize) -> Option<i32> {
    let first = tokens.next().filter(|_| depth <= SHADER_NESTING)?;
    let mut operand = || evaluate(tokens, usize::MAX, depth + 1);
    let mut left = match &*first.text {
        "+" => operand()?,
        "-" => operand()?.wrapping_neg(),
        "!" => (operand()? == 0).into(),
        "~" => !operand()?,
        "(" => evaluate(tokens, 0, depth + 1).filter(|_| tokens.next().is_some_and(|end| end.is(")")))?,
        word if is_word(word) => 0,
        digits => integer(digits)? as i32,
    };
    while let Some(level) =
        tokens.peek().and_then(|mark| precedence(&mark.text)).filter(|level| *level >= least)
    {
        let (mark, right) = (tokens.next()?, evaluate(tokens, level + 1, depth + 1)?);
        left = match &*mark.text {
            "||" => (left != 0 || right != 0).into(),
            "^^" => ((left != 0) != (right != 0)).into(),
            "&&" => (left != 0 && right != 0).into(),
            "|" => left | right,
            "^" => left ^ right,
            "&" => left & right,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            "<<" => left.wrapping_shl(right as u32),
            ">>" => left.wrapping_shr(right as u32),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right).unwrap_or(0),
            _ => left.checked_rem(right).unwrap_or(0),
        };
    }
    Some(left)
}
