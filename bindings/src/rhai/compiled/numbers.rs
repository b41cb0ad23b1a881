//! Arithmetic on numbers out of their boxes. What would fail gives nothing, and is left to Rhai.

use std::cmp::Ordering;

use rhai::{Dynamic, Token};

use super::super::comparisons;

#[derive(Clone, Copy)]
pub enum Number {
    Int(i64),
    Float(f64),
}

#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Number {
    #[inline]
    pub fn of(value: &Dynamic) -> Option<Self> {
        // It asks before it reads, since each `as_` that fails looks up the name of the type.
        if value.is_float() {
            value.as_float().ok().map(Self::Float)
        } else if value.is_int() {
            value.as_int().ok().map(Self::Int)
        } else {
            None
        }
    }

    #[inline]
    pub fn boxed(self) -> Dynamic {
        match self {
            Self::Int(number) => Dynamic::from_int(number),
            Self::Float(number) => Dynamic::from_float(number),
        }
    }

    #[inline]
    fn float(self) -> f64 {
        match self {
            Self::Int(number) => number as f64,
            Self::Float(number) => number,
        }
    }

    pub fn negated(self) -> Option<Self> {
        match self {
            Self::Int(number) => number.checked_neg().map(Self::Int),
            Self::Float(number) => Some(Self::Float(-number)),
        }
    }

    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(&b)),
            _ => comparisons::order(self.float(), other.float()),
        }
    }
}

impl Operator {
    pub fn of(token: &Token) -> Option<Self> {
        match token {
            Token::Plus => Some(Self::Add),
            Token::Minus => Some(Self::Subtract),
            Token::Multiply => Some(Self::Multiply),
            Token::Divide => Some(Self::Divide),
            Token::Modulo => Some(Self::Remainder),
            _ => None,
        }
    }

    #[inline]
    pub fn apply(self, a: Number, b: Number) -> Option<Number> {
        if let (Number::Int(a), Number::Int(b)) = (a, b) {
            let result = match self {
                Self::Add => a.checked_add(b),
                Self::Subtract => a.checked_sub(b),
                Self::Multiply => a.checked_mul(b),
                Self::Divide => a.checked_div(b),
                Self::Remainder => a.checked_rem(b),
            };
            return result.map(Number::Int);
        }
        let (a, b) = (a.float(), b.float());
        Some(Number::Float(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
        }))
    }
}
