//! `vec3(...)`, `mat2(...)`, `float[](...)` and a struct's.

use super::Parser;
use super::types::{FLOAT, Type, listed};
use super::values::Value;
use crate::base::problem::{Problem, Result};
use crate::draw::shader::Scalar;

impl Parser {
    pub(super) fn construct(&mut self, ty: Type, arguments: Vec<Value>) -> Result<Value> {
        let Some(scalar) = ty.scalar() else { return self.construct_from_parts(ty, arguments) };
        let given: usize = arguments.iter().map(|argument| argument.ty.numbers()).sum();
        let types = || arguments.iter().map(|argument| &argument.ty);
        let numbers = match (&ty, &arguments[..]) {
            _ if types().any(|ty| ty.scalar().is_none()) => Vec::new(),
            (&Type::Vector(_, size), [only])
                if only.ty.is_scalar() || matches!(only.ty, Type::Vector(_, own) if own == size) =>
            {
                let converted = self.cast(only.clone(), scalar)?;
                return self.splat(converted, size);
            }
            (&Type::Matrix(columns, rows), [only])
                if only.ty.is_scalar() || matches!(only.ty, Type::Matrix(..)) =>
            {
                (0..columns * rows)
                    .map(|place| self.entry(only, place / rows, place % rows))
                    .collect::<Result<_>>()?
            }
            _ => {
                let mut numbers = Vec::new();
                for argument in &arguments {
                    let converted = self.cast(argument.clone(), scalar)?;
                    self.flatten(converted, scalar, &mut numbers)?;
                }
                numbers
            }
        };
        let Some(numbers) = numbers.get(..ty.numbers()) else {
            let problem = Problem::new(format!("a `{ty}` cannot be made from `{}`", listed(types())));
            return Err(if given < ty.numbers() {
                problem.hint(format!("give it {} numbers", ty.numbers()))
            } else {
                problem
            });
        };
        match ty {
            Type::Matrix(_, rows) => {
                let columns = numbers.chunks(rows).map(|column| self.compose(ty.part(0).0, column));
                let columns: Vec<_> = columns.collect::<Result<_>>()?;
                self.compose(ty, &columns)
            }
            Type::Vector(_, 1) => Ok(numbers[0].clone()),
            _ => self.compose(ty, numbers),
        }
    }

    fn flatten(&mut self, value: Value, scalar: Scalar, numbers: &mut Vec<Value>) -> Result<()> {
        if value.ty.is_scalar() {
            numbers.push(self.cast(value, scalar)?);
            return Ok(());
        }
        for place in 0..value.ty.parts() {
            let part = self.part(&value, place)?;
            self.flatten(part, scalar, numbers)?;
        }
        Ok(())
    }

    /// Of a matrix made from a scalar, which fills its diagonal, or from a matrix, which the identity extends.
    fn entry(&mut self, from: &Value, column: usize, row: usize) -> Result<Value> {
        match from.ty {
            Type::Matrix(columns, rows) if column < columns && row < rows => {
                let column = self.part(from, column)?;
                self.part(&column, row)
            }
            _ if column != row => Ok(Value::zero(FLOAT)),
            Type::Matrix(..) => self.cast(Value::int(1), Scalar::Float),
            _ => self.cast(from.clone(), Scalar::Float),
        }
    }

    /// From one value for each of its parts.
    pub(super) fn construct_from_parts(&mut self, ty: Type, parts: Vec<Value>) -> Result<Value> {
        let ty = match ty {
            Type::Array(item, 0) => Type::array(Type::clone(&item), parts.len())?,
            ty => ty,
        };
        if parts.len() != ty.parts() || parts.is_empty() {
            return Err(Problem::new(format!("a `{ty}` cannot be made from {} values", parts.len())));
        }
        let fitted = parts.into_iter().enumerate().map(|(place, part)| self.fit(part, &ty.part(place).0));
        let fitted: Vec<_> = fitted.collect::<Result<_>>()?;
        self.compose(ty, &fitted)
    }
}
