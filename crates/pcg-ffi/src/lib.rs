//! The C interface of pcg: flat arrays for the hot calls, and [`pcg_api`]'s JSON for the rest.
//!
//! `include/pcg.h` is generated from this crate. Rust games use `pcg-gen` and its neighbours instead.
//!
//! # Safety
//!
//! Every function takes the same promises from its caller. A pointer is null, or is valid for the
//! call: text ends in a zero byte, an array has the length given with it, and a handle came from
//! this library and has not been freed. What a call writes to is used by nothing else meanwhile.

#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, covers every function")]
#![cfg_attr(feature = "lean", allow(dead_code, reason = "some helpers serve only the parts"))]
#![warn(clippy::undocumented_unsafe_blocks)]

mod cancel;
mod pointers;
mod positions;
#[cfg(any(not(feature = "lean"), feature = "sky"))]
mod sky;
mod stars;
mod status;
#[cfg(any(not(feature = "lean"), feature = "surfaces"))]
mod surface;
#[cfg(any(not(feature = "lean"), feature = "surfaces"))]
mod terrain;
#[cfg(any(not(feature = "lean"), feature = "surfaces"))]
mod tiles;
/// cbindgen:ignore
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod wasm;
mod world;

pub use cancel::*;
pub use positions::*;
#[cfg(any(not(feature = "lean"), feature = "sky"))]
pub use sky::*;
pub use stars::*;
pub use status::*;
#[cfg(any(not(feature = "lean"), feature = "surfaces"))]
pub use surface::*;
#[cfg(any(not(feature = "lean"), feature = "surfaces"))]
pub use terrain::*;
#[cfg(any(not(feature = "lean"), feature = "surfaces"))]
pub use tiles::*;
pub use world::*;

/// Changes only when a declaration here changes in a way that breaks compiled callers.
pub const PCG_ABI_VERSION: u32 = 1;

/// The library's `PCG_ABI_VERSION`. Compare it with the header's.
#[unsafe(no_mangle)]
pub extern "C" fn pcg_abi_version() -> u32 {
    PCG_ABI_VERSION
}
