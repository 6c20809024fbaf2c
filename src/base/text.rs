//! Text and values to be shown to the user. A [`Text`] names a message and a [`Value`] keeps its type, so neither
//! becomes a string until a language is chosen.

use super::{
    Language, MessageId, Pixel, Reader,
    number::{Count, FormattedColor, Number, Tuple, fixed},
};
use fluent_bundle::FluentArgs;
use std::fmt::Display;

/// Marks a message that no catalogue has, so that tests can find it.
pub const MISSING: char = '⟦';

/// The named values that fill a message's placeholders.
pub type Arguments = Vec<(&'static str, Value)>;

/// Text that can be shown in any language.
#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    /// Text that is the same in every language.
    Literal(String),
    Message(MessageId, Arguments),
}

impl Text {
    /// Returns the message `FAMILY-NAME`, for a name that is known only at run time. The code that declares such names
    /// checks them at compile time.
    pub fn named(family: &str, name: impl Display) -> Self {
        MessageId::find(&[family, "-", &name.to_string()])
            .map_or_else(|| format!("{MISSING}{family}-{name}⟧").into(), Self::from)
    }

    /// Formats the text for `reader`. Returns `None` if the message needs an argument that it was not given.
    pub fn try_localize(&self, reader: impl Into<Reader>) -> Option<String> {
        let Reader { language, device } = reader.into();
        let (id, arguments) = match self {
            Self::Literal(text) => return Some(text.clone()),
            Self::Message(id, arguments) => (id.as_str(), arguments),
        };
        let bundle = language.bundle();
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        let mut values = FluentArgs::new();
        values.set("device", <&str>::from(device));
        for (name, value) in arguments {
            // Integers are passed as numbers, so that a message can choose a plural form.
            match *value {
                Value::Integer(number @ 0..) => values.set(*name, number),
                Value::Count(Count(number @ ..1000)) => values.set(*name, number),
                _ => values.set(*name, value.localize(language)),
            }
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        errors.is_empty().then_some(text)
    }

    /// Formats the text for `reader`. A message that cannot be formatted is marked with [`MISSING`].
    pub fn localize(&self, reader: impl Into<Reader>) -> String {
        match self {
            Self::Literal(text) => text.clone(),
            Self::Message(id, _) => self.try_localize(reader).unwrap_or_else(|| format!("{MISSING}{}⟧", id.as_str())),
        }
    }
}

/// Sets sentences one after another. A full-width full stop has its own space after it.
pub fn join_sentences(sentences: impl IntoIterator<Item = Text>, language: Language) -> String {
    let mut joined = String::new();
    for sentence in sentences {
        if !joined.is_empty() && !joined.ends_with('。') {
            joined.push(' ');
        }
        joined += &sentence.localize(language);
    }
    joined
}

impl Default for Text {
    fn default() -> Self {
        Self::Literal(String::new())
    }
}

impl From<MessageId> for Text {
    fn from(id: MessageId) -> Self {
        Self::Message(id, Vec::new())
    }
}

/// A fact, a table's cell, or an argument of a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// There is no value, and nothing is shown.
    #[default]
    Blank,
    /// There is no value where other rows have one, and a dash is shown.
    Absent,
    /// The algorithm has not computed the value yet.
    Unknown,
    /// A blank for the student to fill in, with its index among the blanks of the sheet.
    Asked(usize),
    Integer(i64),
    Count(Count),
    Number(Number),
    /// A point, a vector, or a list of them.
    List(Vec<Value>),
    Color(FormattedColor),
    Pixel(Pixel),
    /// A name or symbol that is the same in every language.
    Name(String),
    Bool(bool),
    Message(MessageId, Arguments),
}

impl Value {
    /// Whether there is an actual value to show.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Blank | Self::Absent | Self::Unknown | Self::Asked(_) => false,
            Self::Number(number) => !number.value.is_nan(),
            Self::List(items) => items.iter().all(Self::is_known),
            Self::Name(name) => !name.is_empty(),
            _ => true,
        }
    }

    /// Returns the value if it is displayed as a single number.
    pub fn as_number(&self) -> Option<Number> {
        match *self {
            Self::Integer(integer) => Some(fixed(integer as f64, 0)),
            Self::Count(Count(count)) => Some(fixed(count as f64, 0)),
            Self::Number(number) => Some(number),
            Self::Color(color) if color.is_grey() => Some(color.channels()[0]),
            _ => None,
        }
    }

    pub fn localize(&self, language: Language) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Absent => "–".to_owned(),
            Self::Unknown => "?".to_owned(),
            Self::Asked(_) => "______".to_owned(),
            Self::Integer(integer) => integer.to_string().replace('-', "−"),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
            Self::List(items) => {
                format!("({})", items.iter().map(|item| item.localize(language)).collect::<Vec<_>>().join(", "))
            }
            Self::Color(color) => color.to_string(),
            Self::Pixel(Pixel { x, y }) => format!("({x}, {y})"),
            Self::Name(name) => name.clone(),
            Self::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
            Self::Message(id, arguments) => Text::Message(*id, arguments.clone()).localize(language),
        }
    }

    /// Converts the value to JSON, at full precision and in no language. A message becomes its id, and ±∞ become `inf`
    /// and `-inf`.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Blank | Self::Absent | Self::Unknown | Self::Asked(_) => serde_json::Value::Null,
            Self::Integer(integer) => (*integer).into(),
            Self::Count(Count(count)) => (*count).into(),
            Self::Number(Number { value, .. }) if value.is_infinite() => value.to_string().into(),
            Self::Number(Number { value, .. }) => (*value).into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Color(color) => color.rgb.to_array().to_vec().into(),
            Self::Pixel(Pixel { x, y }) => vec![*x, *y].into(),
            Self::Name(name) => name.as_str().into(),
            Self::Bool(truth) => (*truth).into(),
            Self::Message(id, _) => id.as_str().into(),
        }
    }
}

macro_rules! value_from {
    ($($kind:ty => $make:expr;)*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                $make(value)
            }
        }
    )*};
}
value_from! {
    i64 => Self::Integer;
    i32 => |integer| Self::Integer(i64::from(integer));
    u32 => |integer| Self::Integer(i64::from(integer));
    u64 => |integer| Self::Integer(integer as i64);
    usize => |integer| Self::Integer(integer as i64);
    Count => Self::Count;
    Number => Self::Number;
    Tuple => |Tuple(numbers)| Self::List(Vec::<Number>::into_iter(numbers).map(Self::Number).collect());
    FormattedColor => Self::Color;
    Pixel => Self::Pixel;
    String => Self::Name;
    &str => |name| Self::Name(String::from(name));
    bool => Self::Bool;
    MessageId => |id| Self::Message(id, Vec::new());
    Text => |text| match text {
        Text::Literal(name) => Self::Name(name),
        Text::Message(id, arguments) => Self::Message(id, arguments),
    };
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

/// A label is only displayed and never computed with, so its value is formatted at once.
macro_rules! label_from {
    ($($kind:ty)*) => {$(
        impl From<$kind> for Text {
            fn from(value: $kind) -> Self {
                Self::Literal(Value::from(value).localize(Language::default()))
            }
        }
    )*};
}
label_from!(String &str i32 u32 usize Count Number Tuple FormattedColor);

/// `text!("id", name = value, …)` makes a message with its arguments. A [`MessageId`] may replace the literal.
macro_rules! text {
    ($id:literal $($rest:tt)*) => {
        $crate::base::text!($crate::base::id!($id) $($rest)*)
    };
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::Text::Message($id, $crate::base::text::arguments![$($name = $value),*])
    };
}

/// `arguments![name = value, …]` makes the named values for a message.
macro_rules! arguments {
    ($($name:ident = $value:expr),* $(,)?) => {
        vec![$((stringify!($name), $crate::base::Value::from($value))),*]
    };
}
pub(crate) use arguments;
pub(crate) use text;

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_name_with_no_message_is_marked() {
        assert!(Text::named("panel", "of-judges").localize(Language::ENGLISH).starts_with(MISSING));
    }

    #[test]
    fn a_value_keeps_the_digits_that_it_does_not_show() {
        let third = Value::from(fixed(-1.0 / 3.0, 2));
        assert_eq!((third.localize(Language::ENGLISH), third.to_json()), ("−0.33".to_owned(), json!(-1.0 / 3.0)));
        assert_eq!(Value::from(fixed(f64::NEG_INFINITY, 2)).to_json(), json!("-inf"));
    }
}
