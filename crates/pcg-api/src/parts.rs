//! The parts that a `lean` build leaves out unless their features are on.
//!
//! Code that only a part reaches stands behind a test of a constant, so the linker drops it.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::Error;

/// One optional part.
#[derive(Clone, Copy)]
pub struct Part {
    feature: &'static str,
    pub is_built: bool,
}

/// Declares a part, and a `deserialize_with` for its requests, whose parsers are then dropped too.
macro_rules! part {
    ($part:ident, $reader:ident, $feature:literal) => {
        pub const $part: Part = Part {
            feature: $feature,
            is_built: cfg!(any(not(feature = "lean"), feature = $feature)),
        };

        pub fn $reader<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
            keys: D,
        ) -> Result<T, D::Error> {
            if $part.is_built {
                T::deserialize(keys)
            } else {
                Err(D::Error::custom($part.left_out()))
            }
        }
    };
}

part!(SURFACES, surfaces, "surfaces");
part!(SKY, sky, "sky");
part!(LOOT, loot, "loot");
part!(SEARCH, search, "search");
part!(LEVELS, levels, "levels");
part!(ATLAS, atlas, "atlas");
part!(EDITS, edits, "edits");

impl Part {
    #[cold]
    pub fn left_out(self) -> Error {
        let feature = self.feature;
        Error::bad_request(format!(
            "this is a `lean` build of pcg; build it with the feature `{feature}` too"
        ))
    }
}

/// Gives the result if these parts are built. A function would keep its closure's code linked.
macro_rules! with {
    ($($part:ident),+; $result:expr) => {
        $(if !$crate::parts::$part.is_built { Err($crate::parts::$part.left_out()) } else)+ { $result }
    };
}

pub(crate) use with;
