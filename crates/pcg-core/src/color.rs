//! Colours as tables and records write them.

use std::fmt;
use std::str::FromStr;

use crate::math;

/// An sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

/// The text given for an [`Rgb`] was not of the form `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRgbError;

impl Rgb {
    /// Encodes linear light, clamped to 0..=1.
    #[must_use]
    pub fn from_linear(light: [f64; 3]) -> Self {
        Self(light.map(|value| {
            let value = value.clamp(0.0, 1.0);
            let encoded = if value <= 0.003_130_8 {
                12.92 * value
            } else {
                1.055 * math::pow(value, 1.0 / 2.4) - 0.055
            };
            (encoded * 255.0 + 0.5) as u8
        }))
    }

    /// Linear light from 0 to 1, in which colours add and blend correctly.
    #[must_use]
    pub fn to_linear(self) -> [f64; 3] {
        self.0.map(|byte| {
            let value = f64::from(byte) / 255.0;
            if value <= 0.04045 { value / 12.92 } else { math::pow((value + 0.055) / 1.055, 2.4) }
        })
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Lists write millions of these, and padding a number is slow.
        let digit =
            |at: usize| b"0123456789abcdef"[usize::from(self.0[at / 2] >> (4 - 4 * (at % 2)) & 15)];
        let text: [u8; 7] = std::array::from_fn(|at| if at == 0 { b'#' } else { digit(at - 1) });
        formatter.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Rgb {
    type Err = ParseRgbError;

    fn from_str(text: &str) -> Result<Self, ParseRgbError> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'))
            .ok_or(ParseRgbError)?;
        let [_, red, green, blue] =
            u32::from_str_radix(digits, 16).map_err(|_| ParseRgbError)?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl fmt::Display for ParseRgbError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a colour is written \"#rrggbb\", such as \"#ffb347\"")
    }
}

impl std::error::Error for ParseRgbError {}

#[cfg(feature = "tables")]
mod tables {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Rgb;

    impl<'de> Deserialize<'de> for Rgb {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        }
    }

    impl Serialize for Rgb {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    impl JsonSchema for Rgb {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            "Rgb".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({ "type": "string", "format": "color", "pattern": "^#[0-9a-fA-F]{6}$" })
        }
    }
}
