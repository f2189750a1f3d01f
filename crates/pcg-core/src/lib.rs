//! Seeds, draws, maths and weighted selection that give the same results on every platform.
//!
//! ```
//! use pcg_core::{AliasTable, Draw, Seed};
//!
//! let loot = AliasTable::new([("coin", 90.0), ("gem", 9.0), ("crown", 1.0)])?;
//!
//! // Each chest has its own stream, so chests can be opened in any order.
//! let open = |chest: u64| {
//!     let mut stream = Seed::new(42).derive("chest", chest).stream();
//!     (*loot.pick(&mut stream), stream.int(1..=6))
//! };
//! assert_eq!(open(7), open(7));
//! # Ok::<(), pcg_core::WeightError>(())
//! ```
//!
//! For nested tables with conditions, pity timers and exact odds, see [`spawn`].
//!
//! # Choosing a table
//!
//! | Table | A pick costs | Use it when |
//! |---|---|---|
//! | [`ScanTable`] | O(n) | there are a few rows, or you supply the point yourself |
//! | [`AliasTable`] | O(1) | weights are fixed and speed matters |
//! | [`DynamicTable`] | O(log n) | weights change during play |
//! | [`StableTable`] | O(n) | a patch must leave other picks as they were |

#[doc(hidden)]
pub mod chart;
mod color;
mod curve;
mod draw;
pub mod expr;
mod gather;
mod interval;
pub mod math;
mod seed;
mod seldom_sort;
mod select;
pub mod spawn;

pub use color::{ParseRgbError, Rgb};
pub use curve::{Curve, CurveError};
#[cfg(feature = "rand")]
pub use draw::FromRand;
pub use draw::{Draw, RandomBits, Stream, unit_from_bits};
#[doc(hidden)]
pub use gather::Gather;
pub use interval::Interval;
pub use seed::{Label, Seed, mix};
#[doc(hidden)]
pub use seldom_sort::SeldomSort;
pub use select::{AliasTable, DynamicTable, ScanTable, StableTable, WeightError};
