//! Conversion from TOML values to Rust types, with errors that name the key at fault.
//!
//! A type's `Deserialize` is compiled again for every deserializer that reads it, and a wrapper that tracks keys
//! multiplies that several times over. To keep the build short, all TOML is read by the one small deserializer here, and
//! never by `toml::from_str` or `Value::try_into`.

use crate::base::Problem;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor,
    value::{MapAccessDeserializer, StrDeserializer},
};
use std::fmt;
use toml::{Table, Value};

/// Reads a typed value from a table. An error names the dotted key of the value that does not fit.
pub fn from_table<T: DeserializeOwned>(table: Table) -> Result<T, Problem> {
    from_value(&Value::Table(table))
}

/// Reads a typed value from any TOML value.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    T::deserialize(ValueDeserializer(value)).map_err(Error::into_problem)
}

/// serde's message, with the keys that lead to the faulty value.
#[derive(Debug)]
struct Error {
    message: String,
    /// The innermost key comes first, because each table and array adds its own as the error passes outward.
    keys: Vec<String>,
}

impl Error {
    fn under(mut self, key: &dyn fmt::Display) -> Self {
        self.keys.push(key.to_string());
        self
    }

    fn into_problem(mut self) -> Problem {
        let problem = Problem::new(self.message.trim());
        self.keys.reverse();
        if self.keys.is_empty() { problem } else { problem.at_key(self.keys.join(".")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// serde's own messages speak of fields and variants, where a TOML file has keys and values.
impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), keys: Vec::new() }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("invalid type: {found}, expected {}", in_toml_terms(expected)))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("invalid value: {found}, expected {}", in_toml_terms(expected)))
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("invalid length {length}, expected {}", in_toml_terms(expected)))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown value `{found}`, expected {}", one_of(known)))
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown key `{found}`, expected {}", one_of(known)))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("missing key `{key}`"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format_args!("duplicate key `{key}`"))
    }
}

/// serde says what it expected only in words, which for some types are the type's name in Rust.
fn in_toml_terms(expected: &dyn Expected) -> String {
    let words = expected.to_string();
    match words.split(' ').next() {
        Some("struct") => "a table".to_owned(),
        Some("f32" | "f64") => "a number".to_owned(),
        Some("u32" | "u64" | "usize") => "a whole number, 0 or more".to_owned(),
        _ => words,
    }
}

fn one_of(names: &[&str]) -> String {
    let quoted = Vec::from_iter(names.iter().map(|name| format!("`{name}`")));
    match &quoted[..] {
        [] => "none".to_owned(),
        [_] | [_, _] => quoted.join(" or "),
        _ => format!("one of {}", quoted.join(", ")),
    }
}

fn wrong_type(value: &Value, expected: &dyn Expected) -> Error {
    let found = match value {
        Value::Boolean(truth) => Unexpected::Bool(*truth),
        Value::Integer(integer) => Unexpected::Signed(*integer),
        Value::Float(float) => Unexpected::Float(*float),
        Value::String(string) => Unexpected::Str(string),
        Value::Datetime(date) => Unexpected::Str(&date.to_string()),
        Value::Array(_) => Unexpected::Seq,
        Value::Table(_) => Unexpected::Map,
    };
    Error::invalid_type(found, expected)
}

/// Each method calls only those of a visitor that its kind of value needs, so the others are never compiled.
struct ValueDeserializer<'a>(&'a Value);

impl<'de> Deserializer<'de> for ValueDeserializer<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Boolean(truth) => visitor.visit_bool(*truth),
            Value::Integer(integer) => visitor.visit_i64(*integer),
            Value::Float(float) => visitor.visit_f64(*float),
            Value::String(string) => visitor.visit_str(string),
            Value::Datetime(date) => visitor.visit_str(&date.to_string()),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Array(items) = self.0 else { return Err(wrong_type(self.0, &visitor)) };
        let mut access = ArrayAccess { items, next: 0 };
        let sequence = visitor.visit_seq(&mut access)?;
        if access.next < items.len() {
            return Err(Error::invalid_length(items.len(), &"fewer elements in array"));
        }
        Ok(sequence)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Table(table) = self.0 else { return Err(wrong_type(self.0, &visitor)) };
        visitor.visit_map(TableAccess::new(table))
    }

    /// A variant is written as its name or, if it holds a value, as a table with that name as its only key.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(StrDeserializer::new(name)),
            Value::Table(table) => match table.len() {
                0 => Err(Error::custom("wanted exactly 1 element, found 0 elements")),
                1 => visitor.visit_enum(MapAccessDeserializer::new(TableAccess::new(table))),
                _ => Err(Error::custom("wanted exactly 1 element, more than 1 element")),
            },
            other => Err(wrong_type(other, &"a string")),
        }
    }

    /// TOML has no null: `None` is a key that is left out.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    /// As is usual with serde, an array gives a struct's fields in their order.
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Array(_) => self.deserialize_seq(visitor),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf unit unit_struct identifier ignored_any
    }
}

struct ArrayAccess<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for ArrayAccess<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let index = self.next;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.next += 1;
        match seed.deserialize(ValueDeserializer(item)) {
            Ok(item) => Ok(Some(item)),
            Err(error) => Err(error.under(&index)),
        }
    }
}

struct TableAccess<'a> {
    entries: toml::map::Iter<'a, String, Value>,
    /// The entry whose key was read last.
    current: Option<(&'a String, &'a Value)>,
}

impl<'a> TableAccess<'a> {
    fn new(table: &'a Table) -> Self {
        Self { entries: table.iter(), current: None }
    }
}

impl<'de> de::MapAccess<'de> for TableAccess<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.current = self.entries.next();
        let Some((key, _)) = self.current else { return Ok(None) };
        match seed.deserialize(StrDeserializer::<Error>::new(key)) {
            Ok(key) => Ok(Some(key)),
            Err(error) => Err(error.under(key)),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, value) = self.current.expect("serde reads a key before its value");
        match seed.deserialize(ValueDeserializer(value)) {
            Ok(value) => Ok(value),
            Err(error) => Err(error.under(key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::Deserialize;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Move {
        Stay,
        Rotate(f64),
    }

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Example {
        size: Option<[u32; 2]>,
        moves: Vec<Move>,
        inner: Vec<Example>,
    }

    fn read(source: &str) -> Result<Example, Problem> {
        from_table(source.parse().unwrap())
    }

    #[test]
    fn tables_arrays_and_variants_are_read() {
        let expected = Example {
            size: Some([4, 3]),
            moves: vec![Move::Stay, Move::Rotate(30.0)],
            inner: vec![Example::default()],
        };
        assert_eq!(read("size = [4, 3]\nmoves = ['stay', { rotate = 30 }]\n[[inner]]"), Ok(expected));
        assert_eq!(read("inner = [[[4, 3]]]"), read("inner = [{ size = [4, 3] }]"));
    }

    #[test]
    fn an_error_names_its_key_and_its_cause() {
        let cases = [
            ("[[inner]]\n[[inner]]\nsize = [1, 'x']", "inner.1.size.1: invalid type: string \"x\", expected a whole"),
            ("size = [1]", "size: invalid length 1, expected an array of length 2"),
            ("size = [1, 2, 3]", "size: invalid length 3, expected fewer elements"),
            ("inner = [{ sise = 1 }]", "inner.0.sise: unknown key `sise`, expected one of `size`"),
            ("inner = [2020-01-01]", "inner.0: invalid type: string \"2020-01-01\""),
            ("inner = [1]", "inner.0: invalid type: integer `1`, expected a table"),
            ("moves = ['jump']", "moves.0: unknown value `jump`, expected `stay` or `rotate`"),
            ("moves = [1]", "moves.0: invalid type: integer `1`, expected a string"),
            ("moves = [{}]", "moves.0: wanted exactly 1 element"),
            ("moves = [{ rotate = true }]", "moves.0.rotate: invalid type: boolean `true`, expected a number"),
        ];
        for (source, expected) in cases {
            let message = read(source).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{source}: {message}");
        }
    }
}
