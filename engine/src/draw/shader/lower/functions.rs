//! GLSL's built-in functions, in terms of the few that the machine has.

use std::f32::consts::{LN_2, LOG2_E, PI};

use naga::{MathFunction as F, TypeInner};

use crate::base::problem::Result;
use crate::draw::shader::Scalar;
use crate::draw::shader::program::{Builder, NONE, Op, Origin, Register};
use crate::draw::shader::scalars::unsupported;

impl Builder {
    /// `first` is the type of the first argument.
    pub fn function(
        &mut self,
        function: F,
        first: &TypeInner,
        [a, b, c]: [&[Register]; 3],
    ) -> Result<Vec<Register>> {
        let scalar = first.scalar_kind().map_or(Scalar::Float, Scalar::of);
        let rows = if let TypeInner::Matrix { rows, .. } = first { *rows as usize } else { 1 };
        Ok(match function {
            F::Dot => vec![self.dot(a, b)],
            F::Length => vec![self.length(a)],
            F::Distance => {
                let between = self.each(Op::Subtract, [a, b]);
                vec![self.length(&between)]
            }
            F::Normalize => {
                let length = self.length(a);
                self.each(Op::Divide, [a, &[length]])
            }
            F::Cross => {
                [(1, 2), (2, 0), (0, 1)].map(|(i, j)| self.determinant(&[a[i], a[j], b[i], b[j]], 2)).to_vec()
            }
            F::Reflect => {
                let along = self.dot(a, b);
                let twice = self.times(along, -2.0);
                self.each(Op::MultiplyAdd, [b, &[twice], a])
            }
            F::Refract => self.refract(a, b, c[0]),
            F::FaceForward => {
                let facing = self.dot(b, c);
                let is_facing = self.compute(Op::Less, &[facing, NONE]);
                let away = self.map([a], |code, [part]| code.negated(scalar, part));
                self.each(Op::Select, [&[is_facing], a, &away])
            }
            F::Transpose => (0..rows).flat_map(|row| a.iter().copied().skip(row).step_by(rows)).collect(),
            F::Determinant => vec![self.determinant(a, rows)],
            F::Inverse => {
                let cofactors: Vec<_> =
                    (0..a.len()).map(|place| self.cofactor(a, rows, place % rows, place / rows)).collect();
                let determinant = self.determinant(a, rows);
                self.each(Op::Divide, [&cofactors, &[determinant]])
            }
            _ => {
                let mut is_known = true;
                let parts = self.map([a, b, c], |code, parts| {
                    code.on_scalars(function, scalar, parts).unwrap_or_else(|| {
                        is_known = false;
                        NONE
                    })
                });
                is_known
                    .then_some(parts)
                    .ok_or_else(|| unsupported(format_args!("the function {function:?}")))?
            }
        })
    }

    fn on_scalars(&mut self, function: F, scalar: Scalar, [a, b, c]: [Register; 3]) -> Option<Register> {
        let (one, is_float) = (self.float(1.0), scalar == Scalar::Float);
        let (op, arguments) = match function {
            F::Abs if is_float => return Some(self.size_of(a)),
            F::Abs => (Op::Select, vec![self.less(scalar, a, NONE), self.negated(scalar, a), a]),
            F::Min if is_float => (Op::Min, vec![a, b]),
            F::Min => (Op::Select, vec![self.less(scalar, a, b), a, b]),
            F::Max if is_float => (Op::Max, vec![a, b]),
            F::Max => (Op::Select, vec![self.less(scalar, b, a), a, b]),
            F::Clamp if is_float && [b, c] == [NONE, one] => (Op::Saturate, vec![a]),
            F::Clamp => {
                let raised = self.on_scalars(F::Max, scalar, [a, b, NONE])?;
                return self.on_scalars(F::Min, scalar, [raised, c, NONE]);
            }
            F::Sign => {
                let one = if is_float { one } else { self.constant(1) };
                let is_positive = self.less(scalar, NONE, a);
                let otherwise = self.compute(Op::And, &[is_positive, one]);
                (Op::Select, vec![self.less(scalar, a, NONE), self.negated(scalar, one), otherwise])
            }
            F::Floor => (Op::Floor, vec![a]),
            F::Ceil => (Op::Ceil, vec![a]),
            F::Trunc => (Op::Truncate, vec![a]),
            F::Round => (Op::Round, vec![a]),
            F::Fract => (Op::Subtract, vec![a, self.compute(Op::Floor, &[a])]),
            F::Sqrt => (Op::Sqrt, vec![a]),
            F::InverseSqrt => (Op::Divide, vec![one, self.compute(Op::Sqrt, &[a])]),
            F::Mix => (Op::MultiplyAdd, vec![self.compute(Op::Subtract, &[b, a]), c, a]),
            F::Step => (Op::AndNot, vec![one, self.compute(Op::Less, &[b, a])]),
            F::SmoothStep => {
                let arguments = [c, b].map(|end| self.compute(Op::Subtract, &[end, a]));
                let share = self.compute(Op::Divide, &arguments);
                let share = self.compute(Op::Saturate, &[share]);
                let arguments = [share, self.float(-2.0), self.float(3.0)];
                (
                    Op::Multiply,
                    vec![
                        self.compute(Op::Multiply, &[share, share]),
                        self.compute(Op::MultiplyAdd, &arguments),
                    ],
                )
            }
            F::Radians => return Some(self.times(a, PI / 180.0)),
            F::Degrees => return Some(self.times(a, 180.0 / PI)),
            F::Sin => (Op::Sin, vec![a]),
            F::Cos => (Op::Cos, vec![a]),
            F::Tan => (Op::Divide, vec![self.compute(Op::Sin, &[a]), self.compute(Op::Cos, &[a])]),
            F::Atan => (Op::Atan2, vec![a, one]),
            F::Atan2 => (Op::Atan2, vec![a, b]),
            F::Asin => (Op::Atan2, vec![a, self.root_of(a, -1.0, 1.0)]),
            F::Acos => (Op::Atan2, vec![self.root_of(a, -1.0, 1.0), a]),
            F::Exp2 => (Op::Exp2, vec![a]),
            F::Exp => (Op::Exp2, vec![self.times(a, LOG2_E)]),
            F::Log2 => (Op::Log2, vec![a]),
            F::Log => return Some(self.log(a)),
            // GPUs make this a product too, and shaders count on that for a negative number.
            F::Pow if self.origin(b) == Origin::Constant(2f32.to_bits()) => (Op::Multiply, vec![a, a]),
            F::Pow => {
                let log = self.compute(Op::Log2, &[a]);
                (Op::Exp2, vec![self.compute(Op::Multiply, &[log, b])])
            }
            F::Sinh | F::Cosh => {
                let powers = [LOG2_E, -LOG2_E].map(|factor| self.times(a, factor));
                let powers = powers.map(|power| self.compute(Op::Exp2, &[power]));
                let both = self.compute(if function == F::Sinh { Op::Subtract } else { Op::Add }, &powers);
                return Some(self.times(both, 0.5));
            }
            F::Tanh => {
                let power = self.times(a, 2.0 * LOG2_E);
                let power = self.compute(Op::Exp2, &[power]);
                let arguments = [self.float(2.0), self.compute(Op::Add, &[power, one])];
                (Op::Subtract, vec![one, self.compute(Op::Divide, &arguments)])
            }
            F::Asinh | F::Acosh => {
                let root = self.root_of(a, 1.0, if function == F::Asinh { 1.0 } else { -1.0 });
                let sum = self.compute(Op::Add, &[a, root]);
                return Some(self.log(sum));
            }
            F::Atanh => {
                let arguments = [Op::Add, Op::Subtract].map(|op| self.compute(op, &[one, a]));
                let ratio = self.compute(Op::Divide, &arguments);
                (Op::Multiply, vec![self.log(ratio), self.float(0.5)])
            }
            _ => return None,
        };
        Some(self.compute(op, &arguments))
    }

    fn times(&mut self, number: Register, factor: f32) -> Register {
        let factor = self.float(factor);
        self.compute(Op::Multiply, &[number, factor])
    }

    fn log(&mut self, number: Register) -> Register {
        let log = self.compute(Op::Log2, &[number]);
        self.times(log, LN_2)
    }

    /// The square root of `factor * x * x + offset`.
    fn root_of(&mut self, x: Register, factor: f32, offset: f32) -> Register {
        let arguments = [self.times(x, factor), x, self.float(offset)];
        let sum = self.compute(Op::MultiplyAdd, &arguments);
        self.compute(Op::Sqrt, &[sum])
    }

    fn length(&mut self, vector: &[Register]) -> Register {
        let squared = self.dot(vector, vector);
        self.compute(Op::Sqrt, &[squared])
    }

    fn refract(&mut self, ray: &[Register], normal: &[Register], ratio: Register) -> Vec<Register> {
        let (one, minus_one, along) = (self.float(1.0), self.float(-1.0), self.dot(ray, normal));
        let arguments = [
            self.compute(Op::Multiply, &[ratio, ratio]),
            self.compute(Op::MultiplyAdd, &[along, along, minus_one]),
            one,
        ];
        let squared = self.compute(Op::MultiplyAdd, &arguments);
        let root = self.compute(Op::Sqrt, &[squared]);
        let bend = self.compute(Op::MultiplyAdd, &[ratio, along, root]);
        let (straight, sideways) =
            (self.each(Op::Multiply, [ray, &[ratio]]), self.each(Op::Multiply, [normal, &[bend]]));
        let (bent, is_reflected) =
            (self.each(Op::Subtract, [&straight, &sideways]), self.compute(Op::Less, &[squared, NONE]));
        self.each(Op::AndNot, [&bent, &[is_reflected]])
    }

    fn determinant(&mut self, matrix: &[Register], size: usize) -> Register {
        if size == 1 {
            return matrix[0];
        }
        let cofactors: Vec<_> = (0..size).map(|row| self.cofactor(matrix, size, 0, row)).collect();
        self.dot(&matrix[..size], &cofactors)
    }

    fn cofactor(&mut self, matrix: &[Register], size: usize, column: usize, row: usize) -> Register {
        let is_kept = |place: &usize| place / size != column && place % size != row;
        let minor: Vec<_> = (0..matrix.len()).filter(is_kept).map(|place| matrix[place]).collect();
        let determinant = self.determinant(&minor, size - 1);
        if (column + row) % 2 == 1 { self.negated(Scalar::Float, determinant) } else { determinant }
    }
}
