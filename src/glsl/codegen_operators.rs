//! Generating the code of operators and built-in functions. Each method returns `None` if it does not accept the types
//! of its operands.

use super::{
    Type,
    interpreter::{ComponentFunction, Operation},
    program::Operand,
    program_builder::ProgramBuilder,
    types::Scalar::{self, Bool, Float, Int, Uint},
};
use glam::Mat4;
use naga::{BinaryOperator, MathFunction, RelationalFunction, UnaryOperator};

/// A scalar that is stored in one word of memory.
trait Word {
    fn read(word: u32) -> Self;
    fn word(self) -> u32;
}

macro_rules! word {
    ($($kind:ty: $read:expr, $word:expr;)*) => {$(
        impl Word for $kind {
            fn read(word: u32) -> Self {
                $read(word)
            }

            fn word(self) -> u32 {
                $word(self)
            }
        }
    )*};
}
word! {
    f32: f32::from_bits, f32::to_bits;
    i32: u32::cast_signed, i32::cast_unsigned;
    u32: u32::from, u32::from;
    bool: |word| word != 0, u32::from;
}

/// `each!(f32, |a, b| a + b)` turns a function of scalars into a function of words.
macro_rules! each {
    ($kind:ty, |$($name:ident),*| $body:expr) => {
        (|a: u32, b: u32, c: u32| {
            let [$($name,)* ..] = [a, b, c].map(<$kind as Word>::read);
            Word::word($body)
        }) as ComponentFunction
    };
}

/// Like `each!`, but chooses the scalar type at run time.
macro_rules! numeric {
    ($scalar:expr, $($function:tt)*) => {
        match $scalar {
            Float => each!(f32, $($function)*),
            Int => each!(i32, $($function)*),
            Uint | Bool => each!(u32, $($function)*),
        }
    };
}

/// Returns the scalar type of operands that all have one type, except that any of them may be a lone scalar.
fn common_scalar(operands: &[&Operand]) -> Option<Scalar> {
    let widest = &operands.iter().max_by_key(|it| it.kind.words())?.kind;
    let scalar = widest.scalar()?;
    operands.iter().all(|it| it.kind == *widest || it.kind == scalar.one()).then_some(scalar)
}

/// Returns a built-in function that works on each component of floats.
fn float_function(function: MathFunction) -> Option<ComponentFunction> {
    use MathFunction::*;
    Some(match function {
        Abs => each!(f32, |x| x.abs()),
        Sign => each!(f32, |x| if x == 0.0 { 0.0 } else { x.signum() }),
        Floor => each!(f32, |x| x.floor()),
        Ceil => each!(f32, |x| x.ceil()),
        Round => each!(f32, |x| x.round_ties_even()),
        Trunc => each!(f32, |x| x.trunc()),
        Fract => each!(f32, |x| x - x.floor()),
        Sin => each!(f32, |x| x.sin()),
        Cos => each!(f32, |x| x.cos()),
        Tan => each!(f32, |x| x.tan()),
        Asin => each!(f32, |x| x.asin()),
        Acos => each!(f32, |x| x.acos()),
        Atan => each!(f32, |x| x.atan()),
        Atan2 => each!(f32, |y, x| y.atan2(x)),
        Sinh => each!(f32, |x| x.sinh()),
        Cosh => each!(f32, |x| x.cosh()),
        Tanh => each!(f32, |x| x.tanh()),
        Asinh => each!(f32, |x| x.asinh()),
        Acosh => each!(f32, |x| x.acosh()),
        Atanh => each!(f32, |x| x.atanh()),
        Radians => each!(f32, |x| x.to_radians()),
        Degrees => each!(f32, |x| x.to_degrees()),
        Exp => each!(f32, |x| x.exp()),
        Exp2 => each!(f32, |x| x.exp2()),
        Log => each!(f32, |x| x.ln()),
        Log2 => each!(f32, |x| x.log2()),
        Pow => each!(f32, |x, y| x.powf(y)),
        Sqrt => each!(f32, |x| x.sqrt()),
        InverseSqrt => each!(f32, |x| x.sqrt().recip()),
        Fma => each!(f32, |a, b, c| a * b + c),
        Mix => each!(f32, |a, b, t| a * (1.0 - t) + b * t),
        Step => each!(f32, |edge, x| f32::from(x >= edge)),
        SmoothStep => each!(f32, |low, high, x| {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }),
        _ => return None,
    })
}

impl ProgramBuilder {
    pub fn unary(&mut self, operator: UnaryOperator, value: &Operand) -> Option<Operand> {
        let scalar = value.kind.scalar()?;
        let each = match (operator, scalar) {
            (UnaryOperator::Negate, Float) => each!(f32, |x| -x),
            (UnaryOperator::Negate, Int | Uint) => each!(u32, |x| x.wrapping_neg()),
            (UnaryOperator::BitwiseNot, Int | Uint) => each!(u32, |x| !x),
            (UnaryOperator::LogicalNot, Bool) => each!(bool, |x| !x),
            _ => return None,
        };
        Some(self.map(each, scalar, &[value]))
    }

    pub fn binary(&mut self, operator: BinaryOperator, a: &Operand, b: &Operand) -> Option<Operand> {
        use BinaryOperator::*;
        let is_matrix = |it: &Operand| matches!(it.kind, Type::Numbers { columns: 2.., .. });
        if operator == Multiply && (is_matrix(a) || is_matrix(b)) && a.kind.words().min(b.kind.words()) > 1 {
            return self.matrix_product(a, b);
        }
        let is_shift = matches!(operator, ShiftLeft | ShiftRight) && b.kind.scalar() == Some(Uint);
        let b =
            &Operand { kind: if is_shift { a.kind.scalar()?.vector(b.kind.words()) } else { b.kind.clone() }, ..*b };
        let scalar = common_scalar(&[a, b])?;
        let (each, result) = match (operator, scalar) {
            (Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual, _) if a.kind != b.kind => return None,
            (Equal, _) => (numeric!(scalar, |a, b| a == b), Bool),
            (NotEqual, _) | (ExclusiveOr, Bool) => (numeric!(scalar, |a, b| a != b), Bool),
            (LogicalAnd, Bool) | (And, Int | Uint) => (each!(u32, |a, b| a & b), scalar),
            (LogicalOr, Bool) | (InclusiveOr, Int | Uint) => (each!(u32, |a, b| a | b), scalar),
            (_, Bool) => return None,
            (Less, _) => (numeric!(scalar, |a, b| a < b), Bool),
            (LessEqual, _) => (numeric!(scalar, |a, b| a <= b), Bool),
            (Greater, _) => (numeric!(scalar, |a, b| a > b), Bool),
            (GreaterEqual, _) => (numeric!(scalar, |a, b| a >= b), Bool),
            (Add, Float) => (each!(f32, |a, b| a + b), Float),
            (Subtract, Float) => (each!(f32, |a, b| a - b), Float),
            (Multiply, Float) => (each!(f32, |a, b| a * b), Float),
            (Divide, Float) => (each!(f32, |a, b| a / b), Float),
            (_, Float) | (LogicalAnd | LogicalOr, _) => return None,
            (Add, _) => (each!(u32, |a, b| a.wrapping_add(b)), scalar),
            (Subtract, _) => (each!(u32, |a, b| a.wrapping_sub(b)), scalar),
            (Multiply, _) => (each!(u32, |a, b| a.wrapping_mul(b)), scalar),
            (Divide, Int) => (each!(i32, |a, b| a.wrapping_div(b)), Int),
            (Divide, _) => (each!(u32, |a, b| a / b), Uint),
            (Modulo, Int) => (each!(i32, |a, b| a.wrapping_rem(b)), Int),
            (Modulo, _) => (each!(u32, |a, b| a % b), Uint),
            (ExclusiveOr, _) => (each!(u32, |a, b| a ^ b), scalar),
            (ShiftLeft, _) => (each!(u32, |a, b| a.wrapping_shl(b)), scalar),
            (ShiftRight, Int) => (each!(i32, |a, b| a.wrapping_shr(b.cast_unsigned())), Int),
            (ShiftRight, _) => (each!(u32, |a, b| a.wrapping_shr(b)), Uint),
        };
        if matches!(operator, Divide | Modulo) && scalar != Float {
            let at = self.direct_address(b);
            self.add(Operation::RequireDivisor { at, count: b.kind.words() });
        }
        Some(self.map(each, result, &[a, b]))
    }

    /// Generates a matrix product. A vector counts as a row on the left, and as a column on the right.
    fn matrix_product(&mut self, a: &Operand, b: &Operand) -> Option<Operand> {
        let (
            Type::Numbers { scalar: Float, rows, columns },
            &Type::Numbers { scalar: Float, rows: inner, columns: width },
        ) = (a.kind.clone(), &b.kind)
        else {
            return None;
        };
        let (height, length) = if columns == 1 { (1, rows) } else { (rows, columns) };
        if length != inner {
            return None;
        }
        let kind =
            if height == 1 { Float.vector(width) } else { Type::Numbers { scalar: Float, rows, columns: width } };
        let a = self.direct_address(a);
        let b = self.direct_address(b);
        let (to, result) = self.allocate(kind);
        for i in 0..height * width {
            let a = a + i % height;
            let b = b + i / height * inner;
            self.add(Operation::Dot { to: to + i, a, b, stride: height as u8, count: inner as u8 });
        }
        Some(result)
    }

    /// Gathers the components at `offsets` of a vector or matrix into a new value of type `kind`.
    pub fn select_components(
        &mut self,
        from: &Operand,
        kind: Type,
        offsets: impl IntoIterator<Item = u32>,
    ) -> Option<Operand> {
        let one = from.kind.scalar()?.one();
        let part = |offset| (offset < from.kind.words()).then(|| self.part(from, offset, one.clone()));
        let parts: Vec<Operand> = offsets.into_iter().map(part).collect::<Option<_>>()?;
        Some(self.concatenate(kind, &parts))
    }

    pub fn select(&mut self, condition: &Operand, accept: &Operand, reject: &Operand) -> Option<Operand> {
        let scalar = common_scalar(&[accept, reject])?;
        if ![1, accept.kind.words()].contains(&condition.kind.words()) {
            return None;
        }
        Some(self.map(|on, a, b| if on != 0 { a } else { b }, scalar, &[condition, accept, reject]))
    }

    pub fn convert(&mut self, value: &Operand, to: Scalar) -> Option<Operand> {
        let each = match (value.kind.scalar()?, to) {
            (Float, Int) => each!(f32, |x| x as i32),
            (Float, Uint) => each!(f32, |x| x as u32),
            (Float, Bool) => each!(f32, |x| x != 0.0),
            (Int, Float) => each!(i32, |x| x as f32),
            (Uint | Bool, Float) => each!(u32, |x| x as f32),
            (_, Bool) => each!(bool, |x| x),
            _ => each!(u32, |x| x),
        };
        Some(self.map(each, to, &[value]))
    }

    pub fn relational(&mut self, function: RelationalFunction, value: &Operand) -> Option<Operand> {
        let operator = match (function, value.kind.scalar()?) {
            (RelationalFunction::IsNan, Float) => return Some(self.map(each!(f32, |x| x.is_nan()), Bool, &[value])),
            (RelationalFunction::IsInf, Float) => {
                return Some(self.map(each!(f32, |x| x.is_infinite()), Bool, &[value]));
            }
            (RelationalFunction::All, Bool) => BinaryOperator::LogicalAnd,
            (RelationalFunction::Any, Bool) => BinaryOperator::LogicalOr,
            _ => return None,
        };
        let first = self.part(value, 0, Bool.one());
        (1..value.kind.words()).try_fold(first, |so_far, i| {
            let next = self.part(value, i, Bool.one());
            self.binary(operator, &so_far, &next)
        })
    }

    pub fn math(&mut self, function: MathFunction, operands: &[&Operand]) -> Option<Operand> {
        use MathFunction::*;
        if let (Outer, &[a, b]) = (function, operands) {
            let rows = a.kind.words();
            let columns = b.kind.words();
            let column = |i| {
                let factor = self.part(b, i, Float.one());
                self.map(each!(f32, |a, b| a * b), Float, &[a, &factor])
            };
            let parts = Vec::from_iter((0..columns).map(column));
            return Some(self.concatenate(Type::Numbers { scalar: Float, rows, columns }, &parts));
        }
        let scalar = common_scalar(operands)?;
        let each = match (function, scalar) {
            (Min, _) => numeric!(scalar, |a, b| a.min(b)),
            (Max, _) => numeric!(scalar, |a, b| a.max(b)),
            (Clamp, _) => numeric!(scalar, |x, low, high| high.min(x.max(low))),
            (Abs, Int) => each!(i32, |x| x.wrapping_abs()),
            (Sign, Int) => each!(i32, |x| x.signum()),
            (_, Float) if let Some(each) = float_function(function) => each,
            (_, Float) => return self.geometric(function, operands),
            _ => return None,
        };
        Some(self.map(each, scalar, operands))
    }

    fn length(&mut self, value: &Operand) -> Operand {
        let square = self.dot(value, value);
        self.map(each!(f32, |x| x.sqrt()), Float, &[&square])
    }

    fn geometric(&mut self, function: MathFunction, operands: &[&Operand]) -> Option<Operand> {
        use MathFunction::*;
        Some(match (function, operands) {
            (Dot, [a, b]) => self.dot(a, b),
            (Length, [a]) => self.length(a),
            (Distance, [a, b]) => {
                let gap = self.binary(BinaryOperator::Subtract, a, b)?;
                self.length(&gap)
            }
            (Normalize, [a]) => {
                let length = self.length(a);
                self.binary(BinaryOperator::Divide, a, &length)?
            }
            (Cross, &[a, b]) => {
                let mut product = |first: [u32; 3], second: [u32; 3]| {
                    let a = self.select_components(a, Float.vector(3), first)?;
                    let b = self.select_components(b, Float.vector(3), second)?;
                    self.binary(BinaryOperator::Multiply, &a, &b)
                };
                let forward = product([1, 2, 0], [2, 0, 1])?;
                let backward = product([2, 0, 1], [1, 2, 0])?;
                self.binary(BinaryOperator::Subtract, &forward, &backward)?
            }
            (Reflect, &[incident, normal]) => {
                let cosine = self.dot(incident, normal);
                self.map(each!(f32, |i, n, cosine| i - 2.0 * cosine * n), Float, &[incident, normal, &cosine])
            }
            (Refract, &[incident, normal, ratio]) => {
                let cosine = self.dot(incident, normal);
                let along = each!(f32, |cosine, eta| eta * cosine + (1.0 - eta * eta * (1.0 - cosine * cosine)).sqrt());
                let along = self.map(along, Float, &[&cosine, ratio]);
                let scaled = self.binary(BinaryOperator::Multiply, incident, ratio)?;
                self.map(
                    each!(f32, |i, n, along| if along.is_nan() { 0.0 } else { i - along * n }),
                    Float,
                    &[&scaled, normal, &along],
                )
            }
            (FaceForward, &[normal, incident, reference]) => {
                let cosine = self.dot(incident, reference);
                self.map(each!(f32, |n, cosine| if cosine < 0.0 { n } else { -n }), Float, &[normal, &cosine])
            }
            (_, [matrix]) if let Type::Numbers { rows, columns: columns @ 2.., .. } = matrix.kind => {
                self.matrix_function(function, matrix, rows, columns)?
            }
            _ => return None,
        })
    }

    fn matrix_function(
        &mut self,
        function: MathFunction,
        matrix: &Operand,
        rows: u32,
        columns: u32,
    ) -> Option<Operand> {
        let (operation, size): (fn(Mat4) -> Mat4, u32) = match function {
            MathFunction::Transpose => {
                let kind = Type::Numbers { scalar: Float, rows: columns, columns: rows };
                return self.select_components(
                    matrix,
                    kind,
                    (0..rows * columns).map(|i| i % columns * rows + i / columns),
                );
            }
            MathFunction::Inverse if rows == columns => (|matrix| matrix.inverse(), rows),
            MathFunction::Determinant if rows == columns => (|matrix| Mat4::IDENTITY * matrix.determinant(), 1),
            _ => return None,
        };
        let from = self.direct_address(matrix);
        let (to, result) = self.allocate(Type::Numbers { scalar: Float, rows: size, columns: size });
        self.add(Operation::MatrixFunction { function: operation, to, from, size: rows as u8, rows: size as u8 });
        Some(result)
    }
}
