//! An open world.

use std::path::PathBuf;
use std::sync::Arc;

use pcg_api::{Cancel, Options};
use pyo3::prelude::*;

use crate::arrays::{Answer, Bytes};
use crate::ground::Ground;
use crate::sky::Sky;
use crate::surface::Surface;
use crate::table::{Column, Selection};
use crate::work::{interruptibly, to_the_end};
use crate::{stars, table};

#[pyclass(frozen, module = "pcg._native")]
pub struct Session(Arc<pcg_api::Session>);

#[pymethods]
impl Session {
    #[new]
    fn new(py: Python<'_>, options: String) -> PyResult<Self> {
        let open = move |_: &Cancel| pcg_api::Session::open(&Options::from_json(&options)?);
        Ok(Self(Arc::new(interruptibly(py, open)?)))
    }

    fn call(&self, py: Python<'_>, request: String) -> PyResult<Answer> {
        let session = Arc::clone(&self.0);
        interruptibly(py, move |cancel| Ok(session.call(&request, cancel)?.into()))
    }

    fn call_to_the_end(&self, py: Python<'_>, request: &str) -> PyResult<Answer> {
        to_the_end(py, || Ok(self.0.call(request, &Cancel::new())?.into()))
    }

    fn save_to(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        to_the_end(py, || {
            self.0.check_packs()?;
            Ok(self.0.world().save(path)?)
        })
    }

    fn stars(&self, py: Python<'_>, first: u64, count: u64) -> PyResult<Bytes> {
        let world = self.0.world();
        interruptibly(py, move |cancel| stars::in_order(&world, first, count, cancel))
    }

    fn stars_near(
        &self,
        py: Python<'_>,
        centre_ly: [f64; 3],
        radius_ly: f64,
        count: Option<u64>,
    ) -> PyResult<Bytes> {
        let world = self.0.world();
        interruptibly(py, move |cancel| stars::near(&world, centre_ly, radius_ly, count, cancel))
    }

    fn positions(&self, py: Python<'_>, id: u64, at_days: f64) -> PyResult<(Vec<String>, Bytes)> {
        to_the_end(py, || stars::positions(&self.0.world(), id, at_days))
    }

    fn table(
        &self,
        py: Python<'_>,
        fields: Vec<String>,
        query: Option<String>,
        first: u64,
        count: u64,
    ) -> PyResult<Vec<Column>> {
        let (world, selection) = (self.0.world(), Selection { fields, query, first, count });
        interruptibly(py, move |cancel| table::columns(&world, &selection, cancel))
    }

    fn surface(&self, py: Python<'_>, of: String) -> PyResult<Surface> {
        let session = Arc::clone(&self.0);
        interruptibly(py, move |_| Ok(Surface(Arc::new(session.any_surface(&of)?))))
    }

    fn ground(&self, py: Python<'_>, of: String) -> PyResult<Ground> {
        let session = Arc::clone(&self.0);
        interruptibly(py, move |_| Ok(Ground(Arc::new(session.ground(&of)?))))
    }

    fn sky(&self, py: Python<'_>, of: String) -> PyResult<Sky> {
        let session = Arc::clone(&self.0);
        interruptibly(py, move |_| Ok(Sky(Arc::new(session.sky(&of)?))))
    }
}
