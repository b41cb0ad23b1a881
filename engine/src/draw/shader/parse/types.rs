//! GLSL's types.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;

use naga::{ArraySize, Handle, Span, StructMember, TypeInner, UniqueArena, VectorSize};

use crate::base::limits::{SHADER_NESTING, SHADER_NUMBERS, check_count};
use crate::base::problem::Result;
use crate::draw::shader::Scalar;

/// Nothing reads a type's layout, but naga checks that its parts do not overlap. This is room enough for any.
const BYTES_PER_NUMBER: usize = 16;

/// Each with its name, and the start of its vectors' names.
const SCALARS: [(Scalar, &str, &str); 4] = [
    (Scalar::Float, "float", "vec"),
    (Scalar::Int, "int", "ivec"),
    (Scalar::Unsigned, "uint", "uvec"),
    (Scalar::Bool, "bool", "bvec"),
];

#[derive(Clone, Default, PartialEq)]
pub enum Type {
    #[default]
    Void,
    /// A scalar is a vector of 1.
    Vector(Scalar, usize),
    /// Columns, and then rows.
    Matrix(usize, usize),
    /// Its length is 0 until it is known.
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

pub const FLOAT: Type = Type::Vector(Scalar::Float, 1);
pub const INT: Type = Type::Vector(Scalar::Int, 1);
pub const BOOL: Type = Type::Vector(Scalar::Bool, 1);

pub struct Struct {
    name: Rc<str>,
    pub fields: Vec<(Rc<str>, Type)>,
    handle: Handle<naga::Type>,
    numbers: usize,
    depth: usize,
}

impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

pub fn vector_size(size: usize) -> VectorSize {
    match size {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

pub fn naga_scalar(scalar: Scalar) -> naga::Scalar {
    match scalar {
        Scalar::Float => naga::Scalar::F32,
        Scalar::Int => naga::Scalar::I32,
        Scalar::Unsigned => naga::Scalar::U32,
        Scalar::Bool => naga::Scalar::BOOL,
    }
}

/// The kind that numbers of both kinds become, with no cast.
pub fn common_scalar(a: Scalar, b: Scalar) -> Option<Scalar> {
    match (a, b) {
        _ if a == b => Some(a),
        (Scalar::Bool, _) | (_, Scalar::Bool) => None,
        (Scalar::Float, _) | (_, Scalar::Float) => Some(Scalar::Float),
        _ => Some(Scalar::Unsigned),
    }
}

fn check_numbers(count: u64) -> Result<()> {
    check_count("the count of numbers in one variable", count, SHADER_NUMBERS)
}

impl Type {
    /// One that the language has a word for.
    pub fn named(word: &str) -> Option<Self> {
        let size =
            |digit: &str| ["2", "3", "4"].iter().position(|known| *known == digit).map(|place| place + 2);
        if let Some(sizes) = word.strip_prefix("mat") {
            let (columns, rows) = sizes.split_once('x').unwrap_or((sizes, sizes));
            return Some(Self::Matrix(size(columns)?, size(rows)?));
        }
        let vector = SCALARS.iter().find_map(|(scalar, name, start)| {
            Some(Self::Vector(*scalar, if word == *name { 1 } else { size(word.strip_prefix(start)?)? }))
        });
        vector.or((word == "void").then_some(Self::Void))
    }

    pub fn array(item: Self, length: usize) -> Result<Self> {
        check_numbers(item.numbers() as u64 * length as u64)?;
        Ok(Self::Array(Rc::new(item), length))
    }

    pub fn structure(
        name: Rc<str>,
        fields: Vec<(Rc<str>, Self)>,
        types: &mut UniqueArena<naga::Type>,
    ) -> Result<Self> {
        let (mut members, mut numbers) = (Vec::new(), 0);
        for (name, ty) in &fields {
            let offset = (numbers * BYTES_PER_NUMBER) as u32;
            members.push(StructMember {
                name: Some(name.to_string()),
                ty: ty.handle(types),
                binding: None,
                offset,
            });
            numbers += ty.numbers();
            check_numbers(numbers as u64)?;
        }
        let depth = 1 + fields.iter().map(|(_, ty)| ty.depth()).max().unwrap_or(0);
        check_count("the depth of structs in structs", depth as u64, SHADER_NESTING)?;
        let inner = TypeInner::Struct { members, span: (numbers * BYTES_PER_NUMBER) as u32 };
        let handle = types.insert(naga::Type { name: Some(name.to_string()), inner }, Span::UNDEFINED);
        Ok(Self::Struct(Rc::new(Struct { name, fields, handle, numbers, depth })))
    }

    fn depth(&self) -> usize {
        match self {
            Self::Array(item, _) => item.depth(),
            Self::Struct(inner) => inner.depth,
            _ => 0,
        }
    }

    /// How many scalars it holds.
    pub fn numbers(&self) -> usize {
        match self {
            Self::Void => 0,
            Self::Vector(_, size) => *size,
            Self::Matrix(columns, rows) => columns * rows,
            Self::Array(item, length) => item.numbers() * length,
            Self::Struct(inner) => inner.numbers,
        }
    }

    /// Of a scalar, a vector or a matrix.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Vector(scalar, _) => Some(*scalar),
            Self::Matrix(..) => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Vector(_, 1))
    }

    pub fn is_image(&self) -> bool {
        matches!(self, Self::Struct(inner) if &*inner.name == "Image")
    }

    /// How many components, columns, items or fields it has.
    pub fn parts(&self) -> usize {
        match self {
            Self::Void | Self::Vector(_, 1) => 0,
            Self::Vector(_, count) | Self::Matrix(count, _) | Self::Array(_, count) => *count,
            Self::Struct(inner) => inner.fields.len(),
        }
    }

    /// One of those, and where it is among the scalars.
    pub fn part(&self, place: usize) -> (Self, Range<usize>) {
        let ty = match self {
            Self::Void => Self::Void,
            Self::Vector(scalar, _) => Self::Vector(*scalar, 1),
            Self::Matrix(_, rows) => Self::Vector(Scalar::Float, *rows),
            Self::Array(item, _) => Self::clone(item),
            Self::Struct(inner) => inner.fields[place].1.clone(),
        };
        let start = match self {
            Self::Struct(inner) => inner.fields[..place].iter().map(|(_, ty)| ty.numbers()).sum(),
            _ => place * ty.numbers(),
        };
        let range = start..start + ty.numbers();
        (ty, range)
    }

    /// Whether a value of this type can stand for one of `wanted` with no cast.
    pub fn fits(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Vector(own, size), Self::Vector(other, other_size)) => {
                size == other_size && common_scalar(*own, *other) == Some(*other)
            }
            _ => self == wanted,
        }
    }

    /// It must not be `Void`, nor an array of unknown length.
    pub fn handle(&self, types: &mut UniqueArena<naga::Type>) -> Handle<naga::Type> {
        let inner = match self {
            Self::Void => unreachable!("no variable is void"),
            Self::Struct(inner) => return inner.handle,
            Self::Vector(scalar, 1) => TypeInner::Scalar(naga_scalar(*scalar)),
            Self::Vector(scalar, size) => {
                TypeInner::Vector { size: vector_size(*size), scalar: naga_scalar(*scalar) }
            }
            Self::Matrix(columns, rows) => TypeInner::Matrix {
                columns: vector_size(*columns),
                rows: vector_size(*rows),
                scalar: naga::Scalar::F32,
            },
            Self::Array(item, length) => TypeInner::Array {
                base: item.handle(types),
                size: ArraySize::Constant(NonZeroU32::new(*length as u32).expect("its length is known")),
                stride: (item.numbers() * BYTES_PER_NUMBER) as u32,
            },
        };
        types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => write!(out, "void"),
            Self::Vector(scalar, size) => {
                let (_, name, start) =
                    SCALARS.iter().find(|(known, ..)| known == scalar).unwrap_or(&SCALARS[0]);
                if *size == 1 { write!(out, "{name}") } else { write!(out, "{start}{size}") }
            }
            Self::Matrix(columns, rows) if columns == rows => write!(out, "mat{columns}"),
            Self::Matrix(columns, rows) => write!(out, "mat{columns}x{rows}"),
            Self::Array(item, 0) => write!(out, "{item}[]"),
            Self::Array(item, length) => write!(out, "{item}[{length}]"),
            Self::Struct(inner) => write!(out, "{}", inner.name),
        }
    }
}

/// As in `(vec2, float)`.
pub fn listed<'a>(types: impl Iterator<Item = &'a Type>) -> String {
    format!("({})", types.take(20).map(Type::to_string).collect::<Vec<_>>().join(", "))
}
