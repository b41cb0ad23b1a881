//! naga's types and constants, flattened to their scalars. A matrix runs down each column.

use std::ops::Range;

use naga::{ArraySize, Expression, Handle, Literal, Module, ScalarKind, Type, TypeInner};

use crate::base::limits::{SHADER_NUMBERS, exceeded};
use crate::base::problem::{Problem, Result};

pub const TRUE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Unsigned,
    Bool,
}

impl Scalar {
    pub(super) fn of(kind: ScalarKind) -> Self {
        match kind {
            ScalarKind::Sint | ScalarKind::AbstractInt => Self::Int,
            ScalarKind::Uint => Self::Unsigned,
            ScalarKind::Bool => Self::Bool,
            ScalarKind::Float | ScalarKind::AbstractFloat => Self::Float,
        }
    }
}

pub fn unsupported(what: impl std::fmt::Display) -> Problem {
    Problem::new(format!("{what} is not supported in a shader"))
}

pub fn length(size: ArraySize) -> usize {
    if let ArraySize::Constant(length) = size { length.get() as usize } else { 0 }
}

fn count_inner(module: &Module, inner: &TypeInner) -> usize {
    let of = |ty: Handle<Type>| count_inner(module, &module.types[ty].inner);
    match inner {
        TypeInner::Scalar(_) => 1,
        TypeInner::Vector { size, .. } => *size as usize,
        TypeInner::Matrix { columns, rows, .. } => *columns as usize * *rows as usize,
        TypeInner::Array { base, size, .. } => of(*base).saturating_mul(length(*size)),
        TypeInner::Struct { members, .. } => {
            members.iter().fold(0, |sum, member| of(member.ty).saturating_add(sum))
        }
        _ => 0,
    }
}

pub fn count(module: &Module, ty: Handle<Type>) -> Result<usize> {
    match count_inner(module, &module.types[ty].inner) {
        0 => Err(unsupported("this type")),
        count if count > SHADER_NUMBERS => {
            Err(exceeded("the count of numbers in one variable", SHADER_NUMBERS))
        }
        count => Ok(count),
    }
}

/// Where each component, column, item or member is in a value of this type, or in what it points to.
pub fn parts(module: &Module, inner: &TypeInner) -> Result<Vec<Range<usize>>> {
    let sizes = match inner {
        TypeInner::Pointer { base, .. } => return parts(module, &module.types[*base].inner),
        TypeInner::Vector { size, .. } | TypeInner::ValuePointer { size: Some(size), .. } => {
            vec![1; *size as usize]
        }
        TypeInner::Matrix { columns, rows, .. } => vec![*rows as usize; *columns as usize],
        TypeInner::Array { base, size, .. } => vec![count(module, *base)?; length(*size)],
        TypeInner::Struct { members, .. } => {
            members.iter().map(|member| count(module, member.ty)).collect::<Result<_>>()?
        }
        _ => return Err(unsupported("indexing this")),
    };
    let mut end = 0;
    let place = |size| {
        end += size;
        end - size..end
    };
    Ok(sizes.into_iter().map(place).collect())
}

pub fn literal(literal: Literal) -> Result<u32> {
    match literal {
        Literal::F32(number) => Ok(number.to_bits()),
        Literal::I32(number) => Ok(number as u32),
        Literal::U32(number) => Ok(number),
        Literal::Bool(flag) => Ok(if flag { TRUE } else { 0 }),
        _ => Err(unsupported("this kind of number")),
    }
}

/// The bits of a global expression.
pub fn constant(module: &Module, expression: Handle<Expression>) -> Result<Vec<u32>> {
    match &module.global_expressions[expression] {
        Expression::Literal(value) => Ok(vec![literal(*value)?]),
        Expression::Compose { ty, components } => {
            let mut bits = Vec::with_capacity(count(module, *ty)?);
            for component in components {
                bits.extend(constant(module, *component)?);
            }
            Ok(bits)
        }
        _ => Err(unsupported("this constant")),
    }
}
