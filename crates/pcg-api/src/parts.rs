//! The parts that a `lean` build leaves out unless their features are on.
//!
//! Code that only a part reaches stands behind a test of a constant, so the linker drops it.

use crate::Error;

/// One optional part.
#[derive(Clone, Copy)]
pub struct Part {
    feature: &'static str,
    pub is_built: bool,
}

macro_rules! part {
    ($feature:literal) => {
        Part { feature: $feature, is_built: cfg!(any(not(feature = "lean"), feature = $feature)) }
    };
}

pub const SURFACES: Part = part!("surfaces");
pub const SKY: Part = part!("sky");
pub const LOOT: Part = part!("loot");
pub const LEVELS: Part = part!("levels");
pub const ATLAS: Part = part!("atlas");
pub const EDITS: Part = part!("edits");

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
