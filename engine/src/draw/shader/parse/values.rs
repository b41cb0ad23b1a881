//! Values, and writing the expressions that make them. What depends only on constants is worked out at once, by the
//! rasteriser's machine, so that it is the same on every system.

use std::rc::Rc;

use naga::{Constant, Expression, Handle, Literal, Span, Statement, SwizzleComponent};

use super::Parser;
use super::types::{INT, Type, naga_scalar, vector_size};
use crate::base::limits::SHADER_OPERATIONS;
use crate::base::problem::{Problem, Result};
use crate::draw::shader::program::{Builder, Register};
use crate::draw::shader::{Scalar, guard, machine};

/// An expression this deep gets a variable, since naga and drivers recurse through it.
const DEEPEST: usize = 16;

#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    form: Form,
}

#[derive(Clone)]
enum Form {
    /// The bits of its scalars, all finite.
    Constant(Rc<[u32]>),
    /// With its depth.
    Computed(Handle<Expression>, usize),
}

impl Value {
    pub fn constant(ty: Type, bits: &[u32]) -> Self {
        Self { ty, form: Form::Constant(bits.into()) }
    }

    pub fn zero(ty: Type) -> Self {
        Self::constant(ty.clone(), &vec![0; ty.numbers()])
    }

    pub fn int(number: usize) -> Self {
        Self::constant(INT, &[number as u32])
    }

    pub fn computed(ty: Type, handle: Handle<Expression>) -> Self {
        Self { ty, form: Form::Computed(handle, 0) }
    }

    pub fn bits(&self) -> Option<&Rc<[u32]>> {
        if let Form::Constant(bits) = &self.form { Some(bits) } else { None }
    }

    pub fn is_whole_number(&self) -> bool {
        matches!(self.ty, Type::Vector(Scalar::Int | Scalar::Unsigned, 1))
    }
}

fn literal(scalar: Scalar, bits: u32) -> Expression {
    Expression::Literal(match scalar {
        Scalar::Float => Literal::F32(f32::from_bits(bits)),
        Scalar::Int => Literal::I32(bits as i32),
        Scalar::Unsigned => Literal::U32(bits),
        Scalar::Bool => Literal::Bool(bits != 0),
    })
}

impl Parser {
    pub(super) fn add(&mut self, expression: Expression) -> Result<Handle<Expression>> {
        self.grow(1)?;
        let is_emitted = !expression.needs_pre_emit() && !matches!(expression, Expression::CallResult(_));
        let span = self.span();
        let expressions = &mut self.body.function.expressions;
        let handle = expressions.append(expression, span);
        if is_emitted {
            let range = expressions.range_from(handle.index());
            self.push(Statement::Emit(range));
        }
        Ok(handle)
    }

    fn grow(&mut self, expressions: usize) -> Result<()> {
        self.size += expressions;
        if self.size > SHADER_OPERATIONS * 8 { Err(guard::too_long()) } else { Ok(()) }
    }

    /// Its expression in the function that is being written.
    pub(super) fn handle(&mut self, value: &Value) -> Result<Handle<Expression>> {
        let bits = match &value.form {
            Form::Computed(handle, _) => return Ok(*handle),
            Form::Constant(bits) => bits,
        };
        let ty = match value.ty {
            Type::Void => return Err(Problem::new("a `void` function gives no value")),
            Type::Vector(scalar, 1) => return self.add(literal(scalar, bits[0])),
            _ => value.ty.handle(&mut self.module.types),
        };
        let key = (ty, bits.clone());
        if !self.constants.contains_key(&key) {
            let init = self.global_expression(&value.ty, bits)?;
            // One with no name is written out wherever it is used.
            let name = value.ty.scalar().is_none().then(|| "table".to_owned());
            self.constants.insert(
                key.clone(),
                self.module.constants.append(Constant { name, ty, init }, Span::UNDEFINED),
            );
        }
        self.add(Expression::Constant(self.constants[&key]))
    }

    pub(super) fn global_expression(&mut self, ty: &Type, bits: &[u32]) -> Result<Handle<Expression>> {
        self.grow(1)?;
        let expression = if let Type::Vector(scalar, 1) = ty {
            literal(*scalar, bits[0])
        } else {
            let parts = (0..ty.parts()).map(|place| ty.part(place));
            let components = parts
                .map(|(part, range)| self.global_expression(&part, &bits[range]))
                .collect::<Result<_>>()?;
            Expression::Compose { ty: ty.handle(&mut self.module.types), components }
        };
        Ok(self.module.global_expressions.append(expression, Span::UNDEFINED))
    }

    /// An operation on `operands` that gives a `ty`: as `fold` works it out if they are constants, or else as `write` puts it.
    pub(super) fn operation(
        &mut self,
        ty: Type,
        operands: &[Value],
        fold: impl FnOnce(&mut Builder, &[Vec<Register>]) -> Result<Vec<Register>>,
        write: impl FnOnce(&[Handle<Expression>]) -> Expression,
    ) -> Result<Value> {
        if let Some(constants) = operands.iter().map(Value::bits).collect::<Option<Vec<_>>>() {
            let mut code = Builder::new();
            let registers: Vec<Vec<_>> =
                constants.iter().map(|bits| bits.iter().map(|bits| code.constant(*bits)).collect()).collect();
            let results = fold(&mut code, &registers)?;
            self.grow(results.len())?;
            let bits = machine::constants(&code.into_setup(), &results);
            // GLSL has no way to write infinity or NaN.
            if ty.scalar() != Some(Scalar::Float) || bits.iter().all(|bits| f32::from_bits(*bits).is_finite())
            {
                return Ok(Value::constant(ty, &bits));
            }
        }
        let handles: Vec<_> = operands.iter().map(|operand| self.handle(operand)).collect::<Result<_>>()?;
        let handle = self.add(write(&handles))?;
        let depth_of = |value: &Value| if let Form::Computed(_, depth) = value.form { depth } else { 0 };
        let depth = (1 + operands.iter().map(depth_of).max().unwrap_or(0)) % DEEPEST;
        if depth == 0 {
            self.body.function.named_expressions.insert(handle, "partial".to_owned());
        }
        Ok(Value { ty, form: Form::Computed(handle, depth) })
    }

    /// A component, column, item or field.
    pub(super) fn part(&mut self, whole: &Value, place: usize) -> Result<Value> {
        self.grow(1)?;
        let (ty, range) = whole.ty.part(place);
        if let Some(bits) = whole.bits() {
            return Ok(Value::constant(ty, &bits[range]));
        }
        let base = self.handle(whole)?;
        Ok(Value::computed(ty, self.add(Expression::AccessIndex { base, index: place as u32 })?))
    }

    /// `parts` must be of the types that `ty` holds.
    pub(super) fn compose(&mut self, ty: Type, parts: &[Value]) -> Result<Value> {
        let handle = ty.handle(&mut self.module.types);
        self.operation(
            ty,
            parts,
            |_, parts| Ok(parts.concat()),
            |parts| Expression::Compose { ty: handle, components: parts.to_vec() },
        )
    }

    /// A scalar as a vector of `size`. A vector stays as it is.
    pub(super) fn splat(&mut self, value: Value, size: usize) -> Result<Value> {
        match value.ty {
            Type::Vector(scalar, 1) if size > 1 => self.operation(
                Type::Vector(scalar, size),
                &[value],
                |_, value| Ok(value[0].repeat(size)),
                |value| Expression::Splat { size: vector_size(size), value: value[0] },
            ),
            _ => Ok(value),
        }
    }

    pub(super) fn swizzle(&mut self, vector: Value, places: &[usize]) -> Result<Value> {
        match (&vector.ty, places) {
            (Type::Vector(scalar, 2..), [_, _, ..]) => {
                let pattern =
                    [0, 1, 2, 3].map(|place| SwizzleComponent::XYZW[*places.get(place).unwrap_or(&0)]);
                self.operation(
                    Type::Vector(*scalar, places.len()),
                    &[vector],
                    |_, vector| Ok(places.iter().map(|place| vector[0][*place]).collect()),
                    |vector| Expression::Swizzle {
                        size: vector_size(places.len()),
                        vector: vector[0],
                        pattern,
                    },
                )
            }
            (Type::Vector(_, 2..), _) => self.part(&vector, places[0]),
            _ => self.splat(vector, places.len()),
        }
    }

    /// A scalar or a vector with its components as `to`. Anything else stays as it is.
    pub(super) fn cast(&mut self, value: Value, to: Scalar) -> Result<Value> {
        match value.ty {
            Type::Vector(from, size) if from != to => self.operation(
                Type::Vector(to, size),
                &[value],
                |code, value| Ok(code.map([&value[0]], |code, [part]| code.converted(from, to, part))),
                |value| Expression::As { expr: value[0], target: naga_scalar(to) },
            ),
            _ => Ok(value),
        }
    }

    /// `value` where a `wanted` must be, with no cast.
    pub(super) fn fit(&mut self, value: Value, wanted: &Type) -> Result<Value> {
        if !value.ty.fits(wanted) {
            let problem = Problem::new(format!("expected `{wanted}`, got `{}`", value.ty));
            let can_cast = value.ty.scalar().and(wanted.scalar()).is_some()
                && (value.ty.is_scalar() || value.ty.numbers() >= wanted.numbers());
            return Err(if can_cast {
                problem.hint(format!("convert it with `{wanted}(...)`"))
            } else {
                problem
            });
        }
        match wanted.scalar() {
            Some(scalar) => self.cast(value, scalar),
            None => Ok(value),
        }
    }
}
