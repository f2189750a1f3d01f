//! A planet's or star's maps and model.

use std::collections::BTreeMap;
use std::sync::Arc;

use pcg_api::limits::MAX_MAP_WIDTH;
use pcg_api::ops::AnySurface;
use pcg_api::{Cancel, Error, within};
use pcg_surface::{Face, MapKind, Maps, View};
use pyo3::prelude::*;

use crate::arrays::Bytes;
use crate::work::interruptibly;

#[pyclass(frozen, module = "pcg._native")]
pub struct Surface(pub Arc<AnySurface>);

#[pymethods]
impl Surface {
    fn values(&self) -> String {
        self.0.values()
    }

    fn ring_radii(&self) -> Option<(f64, f64)> {
        self.0.ring_radii().map(Into::into)
    }

    fn maps(
        &self,
        py: Python<'_>,
        width: u32,
        face: Option<String>,
    ) -> PyResult<BTreeMap<&'static str, Bytes>> {
        let surface = Arc::clone(&self.0);
        interruptibly(py, move |cancel| {
            let view = match face {
                Some(name) => View::face(face_named(&name)?, width)?,
                None => View::equirectangular(width)?,
            };
            let maps = draw(&surface, view, cancel)?;
            let bytes = |kind| match kind {
                MapKind::Height => Bytes::of_floats(maps.heights_m()),
                _ => Bytes(maps.image(kind).bytes().to_vec()),
            };
            Ok(MapKind::ALL.iter().map(|&kind| (kind.name(), bytes(kind))).collect())
        })
    }

    fn rings(&self, py: Python<'_>, width: u32) -> PyResult<Bytes> {
        let surface = Arc::clone(&self.0);
        interruptibly(py, move |_| {
            within("`width`", width, MAX_MAP_WIDTH)?;
            let strip = surface.rings(width);
            Ok(Bytes(strip.bytes()[..width as usize * strip.pixels().size()].to_vec()))
        })
    }

    fn preview(&self, py: Python<'_>, size: u32) -> PyResult<Bytes> {
        let surface = Arc::clone(&self.0);
        interruptibly(py, move |_| Ok(Bytes(surface.preview(size)?.bytes().to_vec())))
    }

    fn glb(&self, py: Python<'_>, width: u32) -> PyResult<Vec<u8>> {
        let surface = Arc::clone(&self.0);
        interruptibly(py, move |cancel| {
            within("`width`", width, MAX_MAP_WIDTH)?;
            let maps = draw(&surface, View::equirectangular(width)?, cancel)?;
            surface.to_glb(&maps).map_err(Error::bad_request)
        })
    }
}

fn face_named(name: &str) -> Result<Face, Error> {
    Face::ALL.into_iter().find(|face| face.name() == name).ok_or_else(|| {
        let names = Face::ALL.map(Face::name).join(", ");
        Error::bad_request(format!("there is no face `{name}`; use one of {names}"))
    })
}

fn draw(surface: &AnySurface, view: View, cancel: &Cancel) -> Result<Maps, Error> {
    let mut maps = surface.rows(view, 0..0);
    for rows in view.strips() {
        cancel.check()?;
        maps.append(&surface.rows(view, rows));
    }
    Ok(maps)
}
