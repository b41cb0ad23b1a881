//! Operators, indexing and conversions.

use naga::{
    BinaryOperator, DerivativeAxis, Expression, Handle, RelationalFunction, TypeInner, UnaryOperator,
};

use super::{Call, Lowering, Place, Value};
use crate::base::problem::Result;
use crate::draw::shader::Scalar;
use crate::draw::shader::program::{ALL, Builder, NONE, Op, Register};
use crate::draw::shader::scalars::{self, unsupported};

const SIGN: u32 = 1 << 31;

impl Builder {
    /// `each` for every component. An argument of one scalar goes with all of them.
    pub fn map<const N: usize>(
        &mut self,
        arguments: [&[Register]; N],
        mut each: impl FnMut(&mut Self, [Register; N]) -> Register,
    ) -> Vec<Register> {
        let count = arguments.iter().map(|argument| argument.len()).max().unwrap_or(0);
        (0..count).map(|part| each(self, arguments.map(|argument| argument[part % argument.len()]))).collect()
    }

    pub fn each<const N: usize>(&mut self, op: Op, arguments: [&[Register]; N]) -> Vec<Register> {
        self.map(arguments, |code, parts| code.compute(op, &parts))
    }

    pub(super) fn dot(&mut self, a: &[Register], b: &[Register]) -> Register {
        let first = self.compute(Op::Multiply, &[a[0], b[0]]);
        a.iter().zip(b).skip(1).fold(first, |sum, (a, b)| self.compute(Op::MultiplyAdd, &[*a, *b, sum]))
    }

    pub(super) fn negated(&mut self, scalar: Scalar, number: Register) -> Register {
        if scalar != Scalar::Float {
            return self.compute(Op::IntSubtract, &[NONE, number]);
        }
        let sign = self.constant(SIGN);
        self.compute(Op::Xor, &[number, sign])
    }

    pub(super) fn size_of(&mut self, number: Register) -> Register {
        let sign = self.constant(SIGN);
        self.compute(Op::AndNot, &[number, sign])
    }

    pub(super) fn less(&mut self, scalar: Scalar, a: Register, b: Register) -> Register {
        let op = match scalar {
            Scalar::Float => Op::Less,
            Scalar::Int => Op::IntLess,
            Scalar::Unsigned | Scalar::Bool => Op::UnsignedLess,
        };
        self.compute(op, &[a, b])
    }

    fn not(&mut self, bits: Register) -> Register {
        self.compute(Op::Xor, &[bits, ALL])
    }

    pub fn unary(&mut self, operator: UnaryOperator, scalar: Scalar, parts: &[Register]) -> Vec<Register> {
        self.map([parts], |code, [part]| {
            if operator == UnaryOperator::Negate { code.negated(scalar, part) } else { code.not(part) }
        })
    }

    pub fn binary(&mut self, operator: BinaryOperator, scalar: Scalar, a: Register, b: Register) -> Register {
        use BinaryOperator as B;
        let (is_float, is_signed) = (scalar == Scalar::Float, scalar == Scalar::Int);
        let op = match operator {
            B::Add if is_float => Op::Add,
            B::Add => Op::IntAdd,
            B::Subtract if is_float => Op::Subtract,
            B::Subtract => Op::IntSubtract,
            B::Multiply if is_float => Op::Multiply,
            B::Multiply => Op::IntMultiply,
            B::Divide if is_float => Op::Divide,
            B::Divide if is_signed => Op::IntDivide,
            B::Divide => Op::UnsignedDivide,
            B::Modulo => {
                let times = self.binary(B::Divide, scalar, a, b);
                let times = if is_float { self.compute(Op::Truncate, &[times]) } else { times };
                let whole = self.binary(B::Multiply, scalar, times, b);
                return self.binary(B::Subtract, scalar, a, whole);
            }
            B::Equal if is_float => Op::Equal,
            B::Equal => Op::IntEqual,
            B::NotEqual => {
                let is_equal = self.binary(B::Equal, scalar, a, b);
                return self.not(is_equal);
            }
            B::Less => return self.less(scalar, a, b),
            B::LessEqual if is_float => Op::LessOrEqual,
            B::LessEqual => {
                let is_greater = self.less(scalar, b, a);
                return self.not(is_greater);
            }
            B::Greater => return self.less(scalar, b, a),
            B::GreaterEqual => return self.binary(B::LessEqual, scalar, b, a),
            B::And | B::LogicalAnd => Op::And,
            B::InclusiveOr | B::LogicalOr => Op::Or,
            B::ExclusiveOr => Op::Xor,
            B::ShiftLeft => Op::ShiftLeft,
            B::ShiftRight if is_signed => Op::IntShiftRight,
            B::ShiftRight => Op::UnsignedShiftRight,
        };
        self.compute(op, &[a, b])
    }

    /// Of matrices, where `shared` is the columns of `a` and the rows of `b`. A vector is a row or a column.
    pub fn product(&mut self, a: &[Register], b: &[Register], shared: usize) -> Vec<Register> {
        let rows = a.len() / shared;
        let mut result = Vec::new();
        for column in b.chunks(shared) {
            for row in 0..rows {
                let row: Vec<_> = a.iter().copied().skip(row).step_by(rows).collect();
                result.push(self.dot(&row, column));
            }
        }
        result
    }

    pub fn converted(&mut self, from: Scalar, to: Scalar, value: Register) -> Register {
        match (from, to) {
            _ if from == to => value,
            (_, Scalar::Bool) => self.binary(BinaryOperator::NotEqual, from, value, NONE),
            (Scalar::Bool, _) => {
                let one = if to == Scalar::Float { self.float(1.0) } else { self.constant(1) };
                self.compute(Op::And, &[value, one])
            }
            (Scalar::Int, Scalar::Float) => self.compute(Op::FromInt, &[value]),
            (Scalar::Unsigned, Scalar::Float) => self.compute(Op::FromUnsigned, &[value]),
            (Scalar::Float, Scalar::Int) => self.compute(Op::ToInt, &[value]),
            (Scalar::Float, Scalar::Unsigned) => self.compute(Op::ToUnsigned, &[value]),
            _ => value,
        }
    }

    fn derivative(&mut self, axis: DerivativeAxis, value: Register) -> Register {
        let [across, down] = [Op::Across, Op::Down].map(|op| self.compute(op, &[value]));
        match axis {
            DerivativeAxis::X => across,
            DerivativeAxis::Y => down,
            DerivativeAxis::Width => {
                let sizes = [across, down].map(|change| self.size_of(change));
                self.compute(Op::Add, &sizes)
            }
        }
    }

    pub fn relation(&mut self, function: RelationalFunction, parts: &[Register]) -> Vec<Register> {
        match function {
            RelationalFunction::All => {
                vec![parts.iter().fold(ALL, |all, part| self.compute(Op::And, &[all, *part]))]
            }
            RelationalFunction::Any => {
                vec![parts.iter().fold(NONE, |any, part| self.compute(Op::Or, &[any, *part]))]
            }
            RelationalFunction::IsNan => {
                self.map([parts], |code, [x]| code.binary(BinaryOperator::NotEqual, Scalar::Float, x, x))
            }
            RelationalFunction::IsInf => self.map([parts], |code, [x]| {
                let arguments = [code.size_of(x), code.float(f32::INFINITY)];
                code.compute(Op::Equal, &arguments)
            }),
        }
    }
}

impl<'a> Lowering<'a> {
    fn type_of(&self, call: &Call<'a>, handle: Handle<Expression>) -> &'a TypeInner {
        call.info[handle].ty.inner_with(&self.parsed.module.types)
    }

    fn scalar_of(&self, call: &Call<'a>, handle: Handle<Expression>) -> Scalar {
        self.type_of(call, handle).scalar_kind().map_or(Scalar::Float, Scalar::of)
    }

    pub(super) fn evaluate(&mut self, call: &mut Call<'a>, handle: Handle<Expression>) -> Result<Value> {
        let module = &self.parsed.module;
        let whole = |registers: &Vec<Register>| {
            Value::Pointer(Place { choices: vec![registers.clone()], index: None })
        };
        Ok(Value::Data(match call.function.expressions[handle] {
            Expression::FunctionArgument(place) => return Ok(call.arguments[place as usize].clone()),
            Expression::GlobalVariable(global) => return Ok(whole(&self.globals[global.index()])),
            Expression::LocalVariable(local) => return Ok(whole(&call.locals[local.index()])),
            Expression::AccessIndex { base, index } => return self.member(call, base, index as usize),
            Expression::Access { base, index } => return self.item(call, base, index),
            Expression::Literal(literal) => vec![self.code.constant(scalars::literal(literal)?)],
            Expression::Constant(named) => {
                let bits = scalars::constant(module, module.constants[named].init)?;
                bits.into_iter().map(|bits| self.code.constant(bits)).collect()
            }
            Expression::Compose { ty, ref components } => {
                let mut parts = Vec::with_capacity(scalars::count(module, ty)?);
                for component in components {
                    parts.extend(self.data(call, *component)?);
                }
                parts
            }
            Expression::Splat { size, value } => self.data(call, value)?.repeat(size as usize),
            Expression::Swizzle { size, vector, pattern } => {
                let vector = self.data(call, vector)?;
                pattern[..size as usize].iter().map(|component| vector[*component as usize]).collect()
            }
            Expression::Load { pointer } => {
                let place = self.pointer(call, pointer)?;
                self.load(&place)
            }
            Expression::Unary { op, expr } => {
                let (scalar, parts) = (self.scalar_of(call, expr), self.data(call, expr)?);
                self.code.unary(op, scalar, &parts)
            }
            Expression::Binary { op, left, right } => {
                let (a, b, scalar) =
                    (self.data(call, left)?, self.data(call, right)?, self.scalar_of(call, left));
                let shared = match (self.type_of(call, left), self.type_of(call, right)) {
                    (TypeInner::Matrix { columns, .. }, _) => Some(*columns),
                    (_, TypeInner::Matrix { rows, .. }) => Some(*rows),
                    _ => None,
                };
                match shared.filter(|_| op == BinaryOperator::Multiply && a.len() > 1 && b.len() > 1) {
                    Some(shared) => self.code.product(&a, &b, shared as usize),
                    None => self.code.map([&a, &b], |code, [a, b]| code.binary(op, scalar, a, b)),
                }
            }
            Expression::Select { condition, accept, reject } => {
                let (condition, accept, reject) =
                    (self.data(call, condition)?, self.data(call, accept)?, self.data(call, reject)?);
                self.code.each(Op::Select, [&condition, &accept, &reject])
            }
            Expression::Derivative { axis, expr, .. } => {
                let parts = self.data(call, expr)?;
                self.code.map([&parts], |code, [part]| code.derivative(axis, part))
            }
            Expression::Relational { fun, argument } => {
                let parts = self.data(call, argument)?;
                self.code.relation(fun, &parts)
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let mut optional = |argument: Option<_>| {
                    argument.map_or(Ok(vec![NONE]), |argument| self.data(call, argument))
                };
                let (a, b, c) = (optional(Some(arg))?, optional(arg1)?, optional(arg2)?);
                self.code.function(fun, self.type_of(call, arg), [&a, &b, &c])?
            }
            Expression::As { expr, target } => {
                let (from, parts) = (self.scalar_of(call, expr), self.data(call, expr)?);
                self.code.map([&parts], |code, [part]| code.converted(from, Scalar::of(target.kind), part))
            }
            Expression::Bitcast { expr, .. } => self.data(call, expr)?,
            _ => return Err(unsupported("this expression")),
        }))
    }

    fn member(&mut self, call: &mut Call<'a>, base: Handle<Expression>, index: usize) -> Result<Value> {
        let parts = scalars::parts(&self.parsed.module, self.type_of(call, base))?;
        let part = |registers: &Vec<Register>| registers[parts[index.min(parts.len() - 1)].clone()].to_vec();
        Ok(match self.value(call, base)? {
            Value::Data(registers) => Value::Data(part(&registers)),
            Value::Pointer(place) => {
                Value::Pointer(Place { choices: place.choices.iter().map(part).collect(), ..place })
            }
        })
    }

    /// An index out of range takes the last item.
    fn item(
        &mut self,
        call: &mut Call<'a>,
        base: Handle<Expression>,
        index: Handle<Expression>,
    ) -> Result<Value> {
        let parts = scalars::parts(&self.parsed.module, self.type_of(call, base))?;
        let (index, base) = (self.data(call, index)?[0], self.value(call, base)?);
        let is_data = matches!(base, Value::Data(_));
        let whole = match base {
            Value::Data(registers) => Place { choices: vec![registers], index: None },
            Value::Pointer(place) => place,
        };
        let [last, count] = [parts.len() - 1, parts.len()].map(|number| self.code.constant(number as u32));
        let is_inside = self.code.compute(Op::UnsignedLess, &[index, last]);
        let mut index = self.code.compute(Op::Select, &[is_inside, index, last]);
        if let Some(outer) = whole.index {
            let start = self.code.compute(Op::IntMultiply, &[outer, count]);
            index = self.code.compute(Op::IntAdd, &[start, index]);
        }
        let choices =
            whole.choices.iter().flat_map(|choice| parts.iter().map(|part| choice[part.clone()].to_vec()));
        let place = Place { choices: choices.collect(), index: Some(index) };
        Ok(if is_data { Value::Data(self.load(&place)) } else { Value::Pointer(place) })
    }
}
