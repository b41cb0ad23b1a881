//! The grammar of expressions.

use naga::{Block, Expression, Statement};

use super::places::{Operand, Place};
use super::tokens::{integer, is_number, precedence};
use super::types::{BOOL, FLOAT, INT, Type};
use super::values::Value;
use super::{Parser, Symbol, unknown};
use crate::base::problem::{Problem, Result, shortened};
use crate::draw::shader::Scalar;
use crate::draw::shader::program::Op;
use crate::draw::shader::scalars::TRUE;

const ASSIGNMENTS: [&str; 11] = ["=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="];

/// Whether running it when it is not needed changes nothing.
fn is_pure(block: &Block) -> bool {
    block.iter().all(|statement| matches!(statement, Statement::Emit(_)))
}

fn number(text: &str) -> Result<Value> {
    if let Some(bits) = integer(text) {
        let ty = if text.ends_with(['u', 'U']) { Type::Vector(Scalar::Unsigned, 1) } else { INT };
        return Ok(Value::constant(ty, &[bits]));
    }
    let digits = Some(text).filter(|text| text.contains(['.', 'e', 'E', 'f', 'F']));
    match digits.and_then(|digits| digits.strip_suffix(['f', 'F']).unwrap_or(digits).parse::<f32>().ok()) {
        Some(number) => Ok(Value::constant(FLOAT, &[number.min(f32::MAX).to_bits()])),
        None => Err(Problem::new(format!("`{}` is not a number that fits in 32 bits", shortened(text, 40)))),
    }
}

impl Parser {
    /// With its commas.
    pub(super) fn expression(&mut self) -> Result<Value> {
        let operand = self.sequence()?;
        self.read(&operand)
    }

    /// Up to a comma.
    pub(super) fn value(&mut self) -> Result<Value> {
        let operand = self.assignment()?;
        self.read(&operand)
    }

    pub(super) fn constant_integer(&mut self, what: &str) -> Result<u32> {
        let value = self.value()?;
        let bits = value.bits().filter(|_| value.is_whole_number());
        Ok(bits.ok_or_else(|| Problem::new(format!("{what} must be a constant `int`")))?[0])
    }

    pub(super) fn sequence(&mut self) -> Result<Operand> {
        let mut last = self.assignment()?;
        while self.accept(",") {
            last = self.assignment()?;
        }
        Ok(last)
    }

    pub(super) fn assignment(&mut self) -> Result<Operand> {
        let left = self.operators(0)?;
        if self.peek() == "?" {
            return self.nested(|parser| parser.choice(&left)).map(Operand::Value);
        }
        if !ASSIGNMENTS.contains(&self.peek()) {
            return Ok(left);
        }
        let mark = self.take();
        let mut value = self.nested(Self::value)?;
        if &*mark != "=" {
            let old = self.read(&left)?;
            value = self.binary(&mark[..mark.len() - 1], old, value)?;
        }
        self.assign(&left, value).map(Operand::Value)
    }

    /// `condition ? a : b`
    fn choice(&mut self, condition: &Operand) -> Result<Value> {
        let condition = self.read(condition).and_then(|condition| self.fit(condition, &BOOL))?;
        self.expect("?")?;
        let yes = self.block(Self::expression)?;
        self.expect(":")?;
        let no = self.block(Self::value)?;
        self.choose(condition, yes, no)
    }

    /// Each side is its statements, and then its value.
    fn choose(&mut self, condition: Value, yes: (Block, Value), no: (Block, Value)) -> Result<Value> {
        let ty = if yes.1.ty.fits(&no.1.ty) { no.1.ty.clone() } else { yes.1.ty.clone() };
        let are_pure = is_pure(&yes.0) && is_pure(&no.0);
        let finish = |parser: &mut Self, (block, value): (Block, Value)| {
            parser.append(block);
            parser.fit(value, &ty)
        };
        if are_pure && (condition.bits().is_some() || matches!(ty, Type::Vector(..))) {
            let (yes, no) = (finish(self, yes)?, finish(self, no)?);
            return match condition.bits() {
                Some(bits) => Ok(if bits[0] == 0 { no } else { yes }),
                None => self.select_between(condition, yes, no),
            };
        }
        let result = (ty != Type::Void).then(|| self.local(None, ty.clone(), None)).transpose()?;
        let mut branch = |side| {
            self.block(|parser| {
                let value = finish(parser, side)?;
                result.iter().try_for_each(|result| parser.store(result, &value))
            })
        };
        let ((accept, ()), (reject, ())) = (branch(yes)?, branch(no)?);
        let condition = self.handle(&condition)?;
        self.push(Statement::If { condition, accept, reject });
        result.map_or(Ok(Value::zero(Type::Void)), |result| self.load(&result))
    }

    /// Of two scalars or vectors, by one condition or by one for each component.
    pub(super) fn select_between(&mut self, condition: Value, yes: Value, no: Value) -> Result<Value> {
        self.operation(
            yes.ty.clone(),
            &[condition, yes, no],
            |code, all| Ok(code.each(Op::Select, [&all[0], &all[1], &all[2]])),
            |all| Expression::Select { condition: all[0], accept: all[1], reject: all[2] },
        )
    }

    /// Those of precedence `least` and above.
    fn operators(&mut self, least: usize) -> Result<Operand> {
        let mut left = self.prefixed()?;
        while let Some(level) = precedence(self.peek()).filter(|level| *level >= least) {
            let (a, mark) = (self.read(&left)?, self.take());
            let (block, b) = self.block(|parser| {
                let right = parser.operators(level + 1)?;
                parser.read(&right)
            })?;
            let may_skip = !is_pure(&block) && a.ty == BOOL && b.ty == BOOL;
            left = Operand::Value(match &*mark {
                "&&" if may_skip => self.choose(a, (block, b), (Block::new(), Value::zero(BOOL)))?,
                "||" if may_skip => {
                    self.choose(a, (Block::new(), Value::constant(BOOL, &[TRUE])), (block, b))?
                }
                _ => {
                    self.append(block);
                    self.binary(&mark, a, b)?
                }
            });
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Result<Operand> {
        if !matches!(self.peek(), "+" | "-" | "!" | "~" | "++" | "--") {
            return self.suffixed();
        }
        let (mark, operand) = (self.take(), self.nested(Self::prefixed)?);
        let value = self.read(&operand)?;
        if mark.len() == 1 { self.unary(&mark, value) } else { self.step(&mark, &operand, value) }
            .map(Operand::Value)
    }

    /// `++` or `--`. Gives the new value.
    fn step(&mut self, mark: &str, target: &Operand, old: Value) -> Result<Value> {
        let new = self.binary(&mark[..1], old, Value::int(1))?;
        self.assign(target, new)
    }

    fn suffixed(&mut self) -> Result<Operand> {
        let mut operand = self.primary()?;
        while matches!(self.peek(), "[" | "." | "++" | "--") {
            operand = match &*self.take() {
                "[" => {
                    let index = self.expression()?;
                    self.expect("]")?;
                    self.item(operand, index)?
                }
                "." if self.peek() == "length" && self.ahead(1) == "(" => {
                    ["length", "(", ")"].into_iter().try_for_each(|text| self.expect(text))?;
                    Operand::Value(Value::int(operand.ty().parts()))
                }
                "." => {
                    let name = self.name()?;
                    self.field(operand, &name)?
                }
                mark => {
                    let old = self.read(&operand)?;
                    self.step(mark, &operand, old.clone())?;
                    Operand::Value(old)
                }
            };
        }
        Ok(operand)
    }

    fn primary(&mut self) -> Result<Operand> {
        if self.accept("(") {
            let inner = self.sequence()?;
            return self.expect(")").map(|()| inner);
        }
        Ok(Operand::Value(match self.peek() {
            text if is_number(text) => number(&self.take())?,
            "true" | "false" => Value::constant(BOOL, &[if &*self.take() == "true" { TRUE } else { 0 }]),
            word if self.type_named(word).is_some() => {
                let ty = self.type_specifier()?;
                let arguments = self.arguments()?.into_iter().map(|argument| argument.value).collect();
                self.construct(ty, arguments)?
            }
            _ if !self.is_name() => return Err(self.unexpected("a value")),
            _ if self.ahead(1) == "(" => self.call()?,
            _ => return self.variable(),
        }))
    }

    fn variable(&mut self) -> Result<Operand> {
        let name = self.take();
        match self.symbol(&name).cloned() {
            Some(Symbol::Constant(value)) => Ok(Operand::Value(value)),
            Some(Symbol::Local(place)) => Ok(Operand::Place(place)),
            Some(Symbol::Global(global, ty, lock)) => {
                let pointer = self.add(Expression::GlobalVariable(global))?;
                Ok(Operand::Place(Place { pointer, ty, swizzle: None, lock }))
            }
            Some(Symbol::Unusable(problem)) => Err(problem),
            Some(Symbol::Type(_)) | None => {
                let known = self.scopes.iter().flat_map(|scope| scope.keys());
                let mut known: Vec<_> = known.filter(|name| !name.starts_with("gh")).collect();
                known.sort();
                Err(unknown("variable", &name, known))
            }
        }
    }
}
