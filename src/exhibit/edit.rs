//! [`Edit`], by which a click or a drag in a panel asks for a change to the setup.

use crate::base::Pixel;
use toml::Value;

/// A change to one key of a setup, such as `object.0.ks`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub key: String,
    /// The new value, or `None` to remove the key.
    pub value: Option<Value>,
}

impl Edit {
    pub fn set(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { key: key.into(), value: Some(value.into()) }
    }

    pub fn numbers(key: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self::set(key, values.into_iter().collect::<Vec<_>>())
    }

    pub fn remove(key: impl Into<String>) -> Self {
        Self { key: key.into(), value: None }
    }

    pub fn pick_pixel(pixel: Pixel) -> Self {
        Self::set("view.pixel", vec![pixel.x, pixel.y])
    }
}
