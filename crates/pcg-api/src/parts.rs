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
    /// Refuses if this part was left out.
    #[inline(always)]
    pub fn needed(self) -> Result<(), Error> {
        if self.is_built { Ok(()) } else { Err(left_out(self.feature)) }
    }
}

#[cold]
fn left_out(feature: &str) -> Error {
    Error::bad_request(format!(
        "this is a `lean` build of pcg; build it with the feature `{feature}` too"
    ))
}
