//! The types that GLSL's built-in functions take. Those on images, and a few rare forms, are in the prelude.

use naga::{
    BinaryOperator as B, DerivativeAxis, DerivativeControl, Expression, MathFunction as F,
    RelationalFunction as R,
};

use super::Parser;
use super::types::{BOOL, FLOAT, Type, common_scalar};
use super::values::Value;
use crate::base::problem::Result;
use crate::draw::shader::Scalar;
use crate::draw::shader::program::NONE;

#[derive(Clone, Copy)]
enum Kind {
    /// Gives what it takes.
    Math(F),
    /// Gives a float.
    Measure(F),
    Mod,
    Comparison(B),
    Test(R),
    Not,
    Derivative(DerivativeAxis),
    /// From, to.
    Bits(Scalar, Scalar),
    Matrix(F),
    ComponentProduct,
    OuterProduct,
}

use Kind::{Bits, Comparison, Derivative, Math, Matrix, Measure, Test};

/// Each with a letter for each argument: `v` is a scalar or a vector, all of one size, `s` is that or a scalar,
/// and `m` is a matrix.
const FUNCTIONS: [(&str, &str, Kind); 69] = [
    ("abs", "v", Math(F::Abs)),
    ("acos", "v", Math(F::Acos)),
    ("acosh", "v", Math(F::Acosh)),
    ("all", "v", Test(R::All)),
    ("any", "v", Test(R::Any)),
    ("asin", "v", Math(F::Asin)),
    ("asinh", "v", Math(F::Asinh)),
    ("atan", "v", Math(F::Atan)),
    ("atan", "vv", Math(F::Atan2)),
    ("atanh", "v", Math(F::Atanh)),
    ("ceil", "v", Math(F::Ceil)),
    ("clamp", "vss", Math(F::Clamp)),
    ("cos", "v", Math(F::Cos)),
    ("cosh", "v", Math(F::Cosh)),
    ("cross", "vv", Math(F::Cross)),
    ("dFdx", "v", Derivative(DerivativeAxis::X)),
    ("dFdy", "v", Derivative(DerivativeAxis::Y)),
    ("degrees", "v", Math(F::Degrees)),
    ("determinant", "m", Matrix(F::Determinant)),
    ("distance", "vv", Measure(F::Distance)),
    ("dot", "vv", Measure(F::Dot)),
    ("equal", "vv", Comparison(B::Equal)),
    ("exp", "v", Math(F::Exp)),
    ("exp2", "v", Math(F::Exp2)),
    ("faceforward", "vvv", Math(F::FaceForward)),
    ("floatBitsToInt", "v", Bits(Scalar::Float, Scalar::Int)),
    ("floatBitsToUint", "v", Bits(Scalar::Float, Scalar::Unsigned)),
    ("floor", "v", Math(F::Floor)),
    ("fma", "vvv", Math(F::Fma)),
    ("fract", "v", Math(F::Fract)),
    ("fwidth", "v", Derivative(DerivativeAxis::Width)),
    ("greaterThan", "vv", Comparison(B::Greater)),
    ("greaterThanEqual", "vv", Comparison(B::GreaterEqual)),
    ("intBitsToFloat", "v", Bits(Scalar::Int, Scalar::Float)),
    ("inverse", "m", Matrix(F::Inverse)),
    ("inversesqrt", "v", Math(F::InverseSqrt)),
    ("isinf", "v", Test(R::IsInf)),
    ("isnan", "v", Test(R::IsNan)),
    ("length", "v", Measure(F::Length)),
    ("lessThan", "vv", Comparison(B::Less)),
    ("lessThanEqual", "vv", Comparison(B::LessEqual)),
    ("log", "v", Math(F::Log)),
    ("log2", "v", Math(F::Log2)),
    ("matrixCompMult", "mm", Kind::ComponentProduct),
    ("max", "vs", Math(F::Max)),
    ("min", "vs", Math(F::Min)),
    ("mix", "vvs", Math(F::Mix)),
    ("mod", "vs", Kind::Mod),
    ("normalize", "v", Math(F::Normalize)),
    ("not", "v", Kind::Not),
    ("notEqual", "vv", Comparison(B::NotEqual)),
    ("outerProduct", "vv", Kind::OuterProduct),
    ("pow", "vv", Math(F::Pow)),
    ("radians", "v", Math(F::Radians)),
    ("reflect", "vv", Math(F::Reflect)),
    ("refract", "vvs", Math(F::Refract)),
    ("round", "v", Math(F::Round)),
    ("roundEven", "v", Math(F::Round)),
    ("sign", "v", Math(F::Sign)),
    ("sin", "v", Math(F::Sin)),
    ("sinh", "v", Math(F::Sinh)),
    ("smoothstep", "ssv", Math(F::SmoothStep)),
    ("sqrt", "v", Math(F::Sqrt)),
    ("step", "sv", Math(F::Step)),
    ("tan", "v", Math(F::Tan)),
    ("tanh", "v", Math(F::Tanh)),
    ("transpose", "m", Matrix(F::Transpose)),
    ("trunc", "v", Math(F::Trunc)),
    ("uintBitsToFloat", "v", Bits(Scalar::Unsigned, Scalar::Float)),
];

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.iter().map(|(name, ..)| *name)
}

/// The size and the kind that the arguments share.
fn shared_type(form: &str, arguments: &[Value]) -> Option<(usize, Scalar)> {
    let size = arguments.iter().map(|argument| argument.ty.numbers()).max()?;
    let mut shared = arguments[0].ty.scalar()?;
    for (letter, argument) in form.chars().zip(arguments) {
        match argument.ty {
            Type::Vector(scalar, own) if own == size || (own == 1 && letter == 's') => {
                shared = common_scalar(shared, scalar)?;
            }
            _ => return None,
        }
    }
    Some((size, shared))
}

impl Parser {
    /// Nothing if there is none of that name for these types.
    pub(super) fn built_in(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        let found = FUNCTIONS.iter().find(|(known, form, _)| *known == name && form.len() == arguments.len());
        let Some(&(_, form, kind)) = found else { return Ok(None) };
        match (kind, arguments) {
            (Matrix(function), [matrix]) => return self.on_matrix(function, matrix),
            (Kind::OuterProduct, [column, row]) => return self.outer_product(column, row),
            (Kind::ComponentProduct, [a, b]) if matches!(a.ty, Type::Matrix(..)) && a.ty == b.ty => {
                return self.columnwise(B::Multiply, a.clone(), b.clone()).map(Some);
            }
            (Math(F::Mix), [no, yes, which]) if which.ty == Type::Vector(Scalar::Bool, no.ty.numbers()) => {
                let ty = Type::Vector(Scalar::Float, no.ty.numbers());
                let (yes, no) = (self.fit(yes.clone(), &ty)?, self.fit(no.clone(), &ty)?);
                return self.select_between(which.clone(), yes, no).map(Some);
            }
            _ => {}
        }
        let Some((size, given)) = shared_type(form, arguments) else { return Ok(None) };
        let scalar = match kind {
            Math(F::Cross) if size != 3 => return Ok(None),
            Math(F::Refract) if !arguments[2].ty.is_scalar() => return Ok(None),
            Math(F::Normalize | F::Reflect | F::Refract | F::FaceForward)
            | Measure(F::Dot)
            | Test(R::All | R::Any)
                if size == 1 =>
            {
                return Ok(None);
            }
            Test(R::All | R::Any) | Kind::Not => Scalar::Bool,
            Comparison(B::Equal | B::NotEqual) => given,
            Math(F::Abs | F::Sign) if given == Scalar::Int => given,
            Math(F::Min | F::Max | F::Clamp) | Comparison(_) if given != Scalar::Bool => given,
            Bits(from, _) => from,
            _ => Scalar::Float,
        };
        if common_scalar(given, scalar) != Some(scalar) {
            return Ok(None);
        }
        let mut values = Vec::new();
        for (place, argument) in arguments.iter().enumerate() {
            let converted = self.cast(argument.clone(), scalar)?;
            let is_ratio = matches!(kind, Math(F::Refract)) && place == 2;
            values.push(self.splat(converted, if is_ratio { 1 } else { size })?);
        }
        self.on_vectors(kind, &values)
    }

    /// `values` are of the types that it takes.
    fn on_vectors(&mut self, kind: Kind, values: &[Value]) -> Result<Option<Value>> {
        let (first, last) = (values[0].clone(), values[values.len() - 1].clone());
        let (ty, size) = (first.ty.clone(), first.ty.numbers());
        Ok(Some(match kind {
            // WebGL does not have it.
            Math(F::Fma) => {
                let product = self.componentwise(B::Multiply, first, values[1].clone())?;
                self.componentwise(B::Add, product, last)?
            }
            Math(function) => self.math(function, ty, values)?,
            Measure(function) => self.math(function, FLOAT, values)?,
            Kind::Mod => {
                let ratio = self.componentwise(B::Divide, first.clone(), last.clone())?;
                let times = self.math(F::Floor, ty, &[ratio])?;
                let whole = self.componentwise(B::Multiply, last, times)?;
                self.componentwise(B::Subtract, first, whole)?
            }
            Comparison(op) => self.componentwise(op, first, last)?,
            Test(relation @ (R::All | R::Any)) => self.relation(relation, BOOL, first)?,
            Test(relation) => self.relation(relation, Type::Vector(Scalar::Bool, size), first)?,
            Kind::Not => self.unary("!", first)?,
            Derivative(axis) => self.operation(
                ty,
                values,
                |_, _| Ok(vec![NONE; size]),
                |value| Expression::Derivative { axis, ctrl: DerivativeControl::None, expr: value[0] },
            )?,
            Bits(_, to) => {
                let ty = Type::Vector(to, size);
                let handle = ty.handle(&mut self.module.types);
                self.operation(
                    ty,
                    values,
                    |_, value| Ok(value[0].clone()),
                    |value| Expression::Bitcast { expr: value[0], ty: handle },
                )?
            }
            Matrix(_) | Kind::ComponentProduct | Kind::OuterProduct => return Ok(None),
        }))
    }

    fn on_matrix(&mut self, function: F, matrix: &Value) -> Result<Option<Value>> {
        let ty = match (function, &matrix.ty) {
            (F::Transpose, &Type::Matrix(columns, rows)) => Type::Matrix(rows, columns),
            (F::Inverse, Type::Matrix(columns, rows)) if columns == rows => matrix.ty.clone(),
            (F::Determinant, Type::Matrix(columns, rows)) if columns == rows => FLOAT,
            _ => return Ok(None),
        };
        self.math(function, ty, std::slice::from_ref(matrix)).map(Some)
    }

    /// By columns, since naga's own has its sizes the wrong way round.
    fn outer_product(&mut self, column: &Value, row: &Value) -> Result<Option<Value>> {
        let (&Type::Vector(_, rows @ 2..), &Type::Vector(_, count @ 2..)) = (&column.ty, &row.ty) else {
            return Ok(None);
        };
        let (column, mut columns) =
            (self.fit(column.clone(), &Type::Vector(Scalar::Float, rows))?, Vec::new());
        for place in 0..count {
            let factor = self.part(row, place)?;
            columns.push(self.binary("*", column.clone(), factor)?);
        }
        self.compose(Type::Matrix(count, rows), &columns).map(Some)
    }

    fn math(&mut self, fun: F, ty: Type, values: &[Value]) -> Result<Value> {
        let first = values[0].ty.handle(&mut self.module.types);
        let first = self.module.types[first].inner.clone();
        self.operation(
            ty,
            values,
            |code, all| {
                code.function(
                    fun,
                    &first,
                    [0, 1, 2].map(|place| all.get(place).map_or(&[NONE][..], |one| one)),
                )
            },
            |all| Expression::Math {
                fun,
                arg: all[0],
                arg1: all.get(1).copied(),
                arg2: all.get(2).copied(),
                arg3: None,
            },
        )
    }
}
