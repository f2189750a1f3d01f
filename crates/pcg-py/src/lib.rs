//! `pcg._native`, the compiled half of the Python package in `python/pcg`.
//!
//! It passes JSON to `pcg-api`, and makes bulk results as bytes. The Python half gives those their
//! types and shapes.

mod arrays;
mod ground;
mod sky;
mod stars;
mod surface;
mod table;
mod work;
mod world;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        ground::{Grid, Ground},
        sky::Sky,
        surface::Surface,
        world::Session,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_SKY_PIXELS: u32 = pcg_api::limits::MAX_SKY_PIXELS;

    /// Runs the `pcg` command, and gives its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, line: Vec<OsString>) -> u8 {
        py.detach(|| pcg_cli::run(line))
    }
}
