//! Weighted selection: a row is picked with probability weight / (sum of weights).

mod alias;
mod dynamic;
mod races;
mod scan;
mod screen;
mod stable;
mod weights;

pub use alias::AliasTable;
pub use dynamic::DynamicTable;
pub use scan::ScanTable;
pub use stable::StableTable;
pub use weights::WeightError;
