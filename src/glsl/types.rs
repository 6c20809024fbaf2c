//! The types of values. Each number is one word of memory, and a matrix is stored column by column.

use crate::base::{Value, number};
use std::{fmt, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A scalar, a vector or a matrix.
    Numbers {
        scalar: Scalar,
        rows: u32,
        columns: u32,
    },
    Array(Arc<Type>, u32),
    Struct {
        name: Arc<str>,
        fields: Arc<[StructField]>,
        words: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct StructField {
    pub name: String,
    pub kind: Type,
    pub offset: u32,
}

impl Scalar {
    pub(super) fn of(scalar: naga::Scalar) -> Option<Self> {
        match scalar {
            naga::Scalar::F32 => Some(Self::Float),
            naga::Scalar::I32 => Some(Self::Int),
            naga::Scalar::U32 => Some(Self::Uint),
            naga::Scalar::BOOL => Some(Self::Bool),
            _ => None,
        }
    }

    pub(super) const fn vector(self, rows: u32) -> Type {
        Type::Numbers { scalar: self, rows, columns: 1 }
    }

    pub(super) const fn one(self) -> Type {
        self.vector(1)
    }

    fn number(self, word: u32) -> f64 {
        match self {
            Self::Float => f32::from_bits(word).into(),
            Self::Int => word.cast_signed().into(),
            Self::Uint | Self::Bool => word.into(),
        }
    }

    fn value(self, word: u32) -> Value {
        match (self, self.number(word)) {
            (Self::Bool, _) => (word != 0).to_string().into(),
            (Self::Float, value) if value.is_nan() => "NaN".into(),
            (Self::Float, value) if value.is_finite() && value != 0.0 && !(1e-6..1e9).contains(&value.abs()) => {
                format!("{value:.3e}").into()
            }
            (Self::Float, value) => number::trimmed(value, number::decimals_for(value, 4).clamp(3, 8)).into(),
            (_, value) => (value as i64).into(),
        }
    }
}

impl Type {
    /// Converts each of a module's types, giving `None` for one that is not supported. A pointer becomes the type that
    /// it points to.
    pub(super) fn all(module: &naga::Module) -> Vec<Option<Self>> {
        let mut all: Vec<Option<Self>> = Vec::new();
        for (_, kind) in module.types.iter() {
            all.push(Self::of(kind, &all));
        }
        all
    }

    fn of(kind: &naga::Type, earlier: &[Option<Self>]) -> Option<Self> {
        use naga::TypeInner::{Array, Matrix, Pointer, Scalar as One, Struct, Vector};
        Some(match kind.inner {
            One(scalar) => Scalar::of(scalar)?.one(),
            Vector { size, scalar } => Scalar::of(scalar)?.vector(size.into()),
            Matrix { columns, rows, scalar } => {
                Self::Numbers { scalar: Scalar::of(scalar)?, rows: rows.into(), columns: columns.into() }
            }
            Pointer { base, .. } => earlier[base.index()].clone()?,
            Array { base, size: naga::ArraySize::Constant(count), .. } => {
                Self::Array(Arc::new(earlier[base.index()].clone()?), count.get())
            }
            Struct { ref members, .. } => {
                let mut fields = Vec::new();
                let mut words = 0;
                for member in members {
                    let kind = earlier[member.ty.index()].clone()?;
                    let offset = words;
                    words += kind.words();
                    fields.push(StructField { name: member.name.clone()?, kind, offset });
                }
                Self::Struct { name: kind.name.as_deref()?.into(), fields: fields.into(), words }
            }
            _ => return None,
        })
    }

    pub fn words(&self) -> u32 {
        match self {
            Self::Numbers { rows, columns, .. } => rows * columns,
            Self::Array(item, count) => item.words().saturating_mul(*count),
            Self::Struct { words, .. } => *words,
        }
    }

    pub(super) fn scalar(&self) -> Option<Scalar> {
        if let Self::Numbers { scalar, .. } = self { Some(*scalar) } else { None }
    }

    /// Returns the type and the number of the items that an index can select.
    pub fn items(&self) -> Option<(Self, u32)> {
        match *self {
            Self::Array(ref item, count) => Some((Self::clone(item), count)),
            Self::Numbers { scalar, rows, columns: columns @ 2.. } => Some((scalar.vector(rows), columns)),
            Self::Numbers { scalar, rows: rows @ 2.., .. } => Some((scalar.one(), rows)),
            _ => None,
        }
    }

    /// Returns the components of a scalar or a vector.
    pub fn numbers(&self, words: &[u32]) -> Option<Vec<f64>> {
        let Self::Numbers { scalar, rows, columns: 1 } = *self else { return None };
        Some(words.iter().take(rows as usize).map(|&word| scalar.number(word)).collect())
    }

    pub fn is_direction(&self) -> bool {
        *self == Scalar::Float.vector(3)
    }

    pub(super) fn has_nan(&self, words: &[u32]) -> bool {
        let is_nan = |&word: &u32| f32::from_bits(word).is_nan();
        match self {
            Self::Struct { fields, .. } => fields.iter().any(|it| it.kind.has_nan(&words[it.offset as usize..])),
            _ => self.scalar() == Some(Scalar::Float) && words[..self.words() as usize].iter().any(is_nan),
        }
    }

    /// Converts the start of `words` to a value for display. Only the first few items of a long array are kept.
    pub fn value(&self, words: &[u32]) -> Value {
        const SHOWN: usize = 6;
        match (self, self.items()) {
            (Self::Struct { fields, .. }, _) => {
                Value::List(fields.iter().map(|field| field.kind.value(&words[field.offset as usize..])).collect())
            }
            (_, Some((item, count))) => {
                let first = words.chunks(item.words() as usize).take(SHOWN.min(count as usize));
                let mut items: Vec<Value> = first.map(|words| item.value(words)).collect();
                if count as usize > SHOWN {
                    items.push("…".into());
                }
                Value::List(items)
            }
            _ => self.scalar().map(|scalar| scalar.value(words[0])).into(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbers { scalar, rows: 1, .. } => {
                write!(out, "{}", ["float", "int", "uint", "bool"][*scalar as usize])
            }
            Self::Numbers { scalar, rows, columns: 1 } => {
                write!(out, "{}vec{rows}", ["", "i", "u", "b"][*scalar as usize])
            }
            Self::Numbers { rows, columns, .. } if rows == columns => write!(out, "mat{rows}"),
            Self::Numbers { rows, columns, .. } => write!(out, "mat{columns}x{rows}"),
            Self::Array(item, count) => write!(out, "{item}[{count}]"),
            Self::Struct { name, .. } => write!(out, "{name}"),
        }
    }
}
