//! Results on their way to Python.

use std::convert::Infallible;

use numpy::PyArray1;
use pcg_api::Reply;
use pyo3::prelude::*;

/// Bytes that become a NumPy array with no copy. Numbers in them are little-endian.
#[derive(Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn of_floats(numbers: &[f32]) -> Self {
        Self(numbers.iter().flat_map(|number| number.to_le_bytes()).collect())
    }

    #[inline]
    pub fn push_id(&mut self, id: u64) {
        self.0.extend_from_slice(&id.to_le_bytes());
    }

    #[inline]
    pub fn push<const N: usize>(&mut self, numbers: [f64; N]) {
        self.0.extend_from_slice(numbers.map(f64::to_le_bytes).as_flattened());
    }
}

impl<'py> IntoPyObject<'py> for Bytes {
    type Target = PyArray1<u8>;
    type Output = Bound<'py, PyArray1<u8>>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(PyArray1::from_vec(py, self.0))
    }
}

/// Text or bytes.
#[derive(IntoPyObject)]
pub enum Answer {
    Json(String),
    Raw(Bytes),
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        match reply.json() {
            Some(json) => Self::Json(json.to_owned()),
            None => Self::Raw(Bytes(reply.into_bytes())),
        }
    }
}
