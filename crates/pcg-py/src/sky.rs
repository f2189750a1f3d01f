//! What can be seen from one place.

use std::sync::Arc;

use pcg_api::OpenSky;
use pyo3::prelude::*;

use crate::arrays::{Answer, Bytes};
use crate::work::interruptibly;

#[pyclass(frozen, module = "pcg._native")]
pub struct Sky(pub Arc<OpenSky>);

#[pymethods]
impl Sky {
    fn call(&self, py: Python<'_>, request: String) -> PyResult<Answer> {
        let sky = Arc::clone(&self.0);
        interruptibly(py, move |cancel| Ok(sky.call(&request, cancel)?.into()))
    }

    fn stars(&self, py: Python<'_>) -> PyResult<Bytes> {
        let sky = Arc::clone(&self.0);
        interruptibly(py, move |cancel| {
            let mut bytes = Bytes::default();
            for star in sky.finished(cancel)?.stars() {
                bytes.push_id(star.id);
                bytes.push(star.direction);
                bytes.push([star.magnitude, star.extinction_mag, star.distance_ly]);
                bytes.push(star.color.map(f64::from));
            }
            Ok(bytes)
        })
    }
}
