//! Which types each operator takes, and what it gives.

use naga::{BinaryOperator as B, Expression, RelationalFunction, UnaryOperator};

use super::Parser;
use super::types::{BOOL, Type, common_scalar};
use super::values::Value;
use crate::base::problem::{Problem, Result};
use crate::draw::shader::Scalar;

const OPERATORS: [(&str, B); 19] = [
    ("+", B::Add),
    ("-", B::Subtract),
    ("*", B::Multiply),
    ("/", B::Divide),
    ("%", B::Modulo),
    ("==", B::Equal),
    ("!=", B::NotEqual),
    ("^^", B::NotEqual),
    ("<", B::Less),
    ("<=", B::LessEqual),
    (">", B::Greater),
    (">=", B::GreaterEqual),
    ("&", B::And),
    ("^", B::ExclusiveOr),
    ("|", B::InclusiveOr),
    ("&&", B::LogicalAnd),
    ("||", B::LogicalOr),
    ("<<", B::ShiftLeft),
    (">>", B::ShiftRight),
];

fn is_order(op: B) -> bool {
    matches!(op, B::Less | B::LessEqual | B::Greater | B::GreaterEqual)
}

impl Parser {
    pub(super) fn unary(&mut self, mark: &str, value: Value) -> Result<Value> {
        let (op, scalar) = match (mark, value.ty.scalar()) {
            ("!", Some(Scalar::Bool)) => (UnaryOperator::LogicalNot, Scalar::Bool),
            ("~", Some(scalar @ (Scalar::Int | Scalar::Unsigned))) => (UnaryOperator::BitwiseNot, scalar),
            ("+", Some(Scalar::Float | Scalar::Int | Scalar::Unsigned)) => return Ok(value),
            // naga negates neither.
            ("-", Some(Scalar::Unsigned)) => return self.binary("-", Value::int(0), value),
            ("-", _) if matches!(value.ty, Type::Matrix(..)) => {
                let minus_one = self.unary("-", Value::int(1))?;
                return self.binary("*", value, minus_one);
            }
            ("-", Some(scalar @ (Scalar::Float | Scalar::Int))) => (UnaryOperator::Negate, scalar),
            _ => return Err(Problem::new(format!("`{mark}` does not work on `{}`", value.ty))),
        };
        self.operation(
            value.ty.clone(),
            &[value],
            |code, value| Ok(code.unary(op, scalar, &value[0])),
            |value| Expression::Unary { op, expr: value[0] },
        )
    }

    pub(super) fn binary(&mut self, mark: &str, a: Value, b: Value) -> Result<Value> {
        let types = [a.ty.clone(), b.ty.clone()];
        let result = match OPERATORS.iter().find(|(known, _)| *known == mark) {
            Some((_, op)) => self.binary_if_allowed(*op, a, b)?,
            None => None,
        };
        result.ok_or_else(|| {
            Problem::new(format!("`{mark}` does not work on `{}` and `{}`", types[0], types[1]))
        })
    }

    fn binary_if_allowed(&mut self, op: B, a: Value, b: Value) -> Result<Option<Value>> {
        let is_equality = matches!(op, B::Equal | B::NotEqual);
        let (Some(left), Some(right)) = (a.ty.scalar(), b.ty.scalar()) else {
            let can_compare = is_equality && a.ty == b.ty && a.ty != Type::Void;
            return can_compare.then(|| self.equality(op, a, b)).transpose();
        };
        let Some(scalar) = common_scalar(left, right) else { return Ok(None) };
        let is_shift = matches!(op, B::ShiftLeft | B::ShiftRight);
        let is_allowed = match op {
            _ if is_equality => a.ty.fits(&b.ty) || b.ty.fits(&a.ty),
            _ if is_order(op) => scalar != Scalar::Bool && a.ty.is_scalar() && b.ty.is_scalar(),
            B::LogicalAnd | B::LogicalOr => a.ty == BOOL && b.ty == BOOL,
            B::Add | B::Subtract | B::Multiply | B::Divide | B::Modulo => scalar != Scalar::Bool,
            _ => matches!(scalar, Scalar::Int | Scalar::Unsigned),
        };
        if !is_allowed {
            return Ok(None);
        }
        let [left, right] = if is_shift { [left, Scalar::Unsigned] } else { [scalar; 2] };
        let (a, b) = (self.cast(a, left)?, self.cast(b, right)?);
        let product = match (&a.ty, &b.ty) {
            _ if is_equality => return self.equality(op, a, b).map(Some),
            (Type::Vector(_, left), Type::Vector(_, right)) => {
                let (size, can_pair) = (*left.max(right), left == right || *left.min(right) == 1);
                if !can_pair {
                    return Ok(None);
                }
                let (a, b) = (self.splat(a, size)?, self.splat(b, size)?);
                return self.componentwise(op, a, b).map(Some);
            }
            _ if a.ty.is_scalar() || b.ty.is_scalar() || (a.ty == b.ty && op != B::Multiply) => {
                return self.columnwise(op, a, b).map(Some);
            }
            (&Type::Matrix(shared, rows), &Type::Vector(_, size)) if shared == size => {
                Some((Type::Vector(scalar, rows), shared))
            }
            (&Type::Vector(_, size), &Type::Matrix(columns, shared)) if shared == size => {
                Some((Type::Vector(scalar, columns), shared))
            }
            (&Type::Matrix(shared, rows), &Type::Matrix(columns, size)) if shared == size => {
                Some((Type::Matrix(columns, rows), shared))
            }
            _ => None,
        };
        let Some((ty, shared)) = product.filter(|_| op == B::Multiply) else { return Ok(None) };
        let product = self.operation(
            ty,
            &[a, b],
            |code, sides| Ok(code.product(&sides[0], &sides[1], shared)),
            |sides| Expression::Binary { op, left: sides[0], right: sides[1] },
        );
        product.map(Some)
    }

    /// On two scalars, or two vectors of one size.
    pub(super) fn componentwise(&mut self, op: B, a: Value, mut b: Value) -> Result<Value> {
        let (scalar, size) = (a.ty.scalar().unwrap_or(Scalar::Float), a.ty.numbers());
        let is_undefined = |bits: &u32| match op {
            B::Divide | B::Modulo => scalar != Scalar::Float && *bits == 0,
            B::ShiftLeft | B::ShiftRight => *bits >= 32,
            _ => false,
        };
        // naga refuses these as constants, even in a branch that is never taken.
        if a.bits().is_none() && b.bits().is_some_and(|bits| bits.iter().any(is_undefined)) {
            let variable = self.local(None, b.ty.clone(), Some(b))?;
            b = self.load(&variable)?;
        }
        let compares = is_order(op) || matches!(op, B::Equal | B::NotEqual);
        self.operation(
            Type::Vector(if compares { Scalar::Bool } else { scalar }, size),
            &[a, b],
            |code, sides| Ok(code.map([&sides[0], &sides[1]], |code, [a, b]| code.binary(op, scalar, a, b))),
            |sides| Expression::Binary { op, left: sides[0], right: sides[1] },
        )
    }

    /// On two matrices of one shape, or a matrix and a float.
    pub(super) fn columnwise(&mut self, op: B, a: Value, b: Value) -> Result<Value> {
        let ty = if a.ty.is_scalar() { b.ty.clone() } else { a.ty.clone() };
        let (rows, mut columns) = (ty.part(0).0.numbers(), Vec::new());
        for place in 0..ty.parts() {
            let mut column = |side: &Value| {
                if side.ty.is_scalar() { self.splat(side.clone(), rows) } else { self.part(side, place) }
            };
            let (a, b) = (column(&a)?, column(&b)?);
            columns.push(self.componentwise(op, a, b)?);
        }
        self.compose(ty, &columns)
    }

    /// Of two values of one type, as wholes.
    fn equality(&mut self, op: B, a: Value, b: Value) -> Result<Value> {
        let (join, relation) = match op {
            B::Equal => (B::LogicalAnd, RelationalFunction::All),
            _ => (B::LogicalOr, RelationalFunction::Any),
        };
        if let Type::Vector(_, size) = a.ty {
            let each = self.componentwise(op, a, b)?;
            return if size == 1 { Ok(each) } else { self.relation(relation, BOOL, each) };
        }
        let compare = |parser: &mut Self, place| {
            let (a, b) = (parser.part(&a, place)?, parser.part(&b, place)?);
            parser.equality(op, a, b)
        };
        let first = compare(self, 0)?;
        (1..a.ty.parts()).try_fold(first, |so_far, place| {
            let next = compare(self, place)?;
            self.componentwise(join, so_far, next)
        })
    }

    pub(super) fn relation(&mut self, fun: RelationalFunction, ty: Type, value: Value) -> Result<Value> {
        self.operation(
            ty,
            &[value],
            |code, value| Ok(code.relation(fun, &value[0])),
            |value| Expression::Relational { fun, argument: value[0] },
        )
    }
}
