//! A planet's ground, and squares of it.

use std::sync::Arc;

use numpy::PyReadonlyArray2;
use pcg_api::ops::{self, Layer, ObjectRecord};
use pcg_api::{Cancel, Error};
use pcg_surface::terrain::{self, Area, Direction, Mesh, Seams, Terrain};
use pyo3::prelude::*;

use crate::arrays::{Answer, Bytes};
use crate::work::interruptibly;

/// How many heights are found between checks for cancelling.
const BATCH: usize = 256;

#[pyclass(frozen, module = "pcg._native")]
pub struct Ground(pub Arc<ops::Ground>);

/// Positions, normals, UVs, colours and triangles.
type MeshArrays = [Bytes; 5];
/// The origin, the ground and the water.
type Meshes = ([f64; 3], MeshArrays, MeshArrays);

#[pymethods]
impl Ground {
    fn call(&self, py: Python<'_>, request: String) -> PyResult<Answer> {
        let ground = Arc::clone(&self.0);
        interruptibly(py, move |cancel| Ok(ground.call(&request, cancel)?.into()))
    }

    /// `places` has a latitude and a longitude in each row.
    fn heights(
        &self,
        py: Python<'_>,
        places: PyReadonlyArray2<'_, f64>,
        spacing_m: f64,
    ) -> PyResult<Bytes> {
        let (ground, places) = (Arc::clone(&self.0), places.as_slice()?.to_vec());
        interruptibly(py, move |cancel| {
            heights(&ground.terrain, places.as_chunks().0, spacing_m, cancel)
        })
    }

    fn patch(
        &self,
        py: Python<'_>,
        lat: f64,
        lon: f64,
        cell_m: f64,
        samples: u32,
    ) -> PyResult<Grid> {
        self.grid(py, move || Area::patch(Direction::from_degrees(lat, lon)?, cell_m, samples))
    }

    fn tile(&self, py: Python<'_>, tile: String, samples: u32) -> PyResult<Grid> {
        self.grid(py, move || Area::tile(tile.parse()?, samples))
    }

    fn mesh(
        &self,
        py: Python<'_>,
        tile: String,
        samples: u32,
        coarser: u8,
        skirts: bool,
    ) -> PyResult<Meshes> {
        let (ground, seams) = (Arc::clone(&self.0), Seams::new(coarser, skirts));
        interruptibly(py, move |_| Ok(arrays_of(&ground.meshes(tile.parse()?, samples, seams)?)))
    }
}

impl Ground {
    fn grid(
        &self,
        py: Python<'_>,
        area: impl FnOnce() -> Result<Area, terrain::Error> + Send + 'static,
    ) -> PyResult<Grid> {
        let terrain = self.0.terrain.clone();
        interruptibly(py, move |_| Ok(Grid { grid: Arc::new(terrain.grid(&area()?)?), terrain }))
    }
}

fn heights(
    terrain: &Terrain,
    places: &[[f64; 2]],
    spacing_m: f64,
    cancel: &Cancel,
) -> Result<Bytes, Error> {
    if !(0.0..=1e10).contains(&spacing_m) {
        return Err(Error::bad_request(format!("`spacing_m` is {spacing_m}; use 0 to 1e10")));
    }
    let directions = places.iter().map(|&[lat, lon]| Direction::from_degrees(lat, lon));
    let (mut samples, mut bytes) = (Vec::new(), Vec::new());
    for batch in directions.collect::<Result<Vec<_>, _>>()?.chunks(BATCH) {
        cancel.check()?;
        terrain.source().sample(batch, spacing_m, &mut samples);
        bytes.extend(samples.drain(..).flat_map(|sample| sample.height_m.to_le_bytes()));
    }
    Ok(Bytes(bytes))
}

fn arrays_of([ground, water]: &[Mesh; 2]) -> Meshes {
    let arrays = |mesh: &Mesh| {
        [
            Bytes::of_floats(mesh.positions.as_flattened()),
            Bytes::of_floats(mesh.normals.as_flattened()),
            Bytes::of_floats(mesh.uvs.as_flattened()),
            Bytes(mesh.colors.as_flattened().to_vec()),
            Bytes(mesh.triangles.as_flattened().iter().flat_map(|at| at.to_le_bytes()).collect()),
        ]
    };
    (ground.origin_m, arrays(ground), arrays(water))
}

/// A tile or a patch that has been sampled.
#[pyclass(frozen, module = "pcg._native")]
pub struct Grid {
    grid: Arc<terrain::Grid>,
    terrain: Terrain,
}

/// Each object's layer and item, its numbers, and the layers that were too dense.
type Objects = (Vec<String>, Vec<String>, Bytes, Vec<String>);

#[pymethods]
impl Grid {
    fn cell_m(&self) -> f64 {
        self.grid.cell_m()
    }

    fn axes(&self) -> [[f64; 3]; 3] {
        self.grid.area().axes()
    }

    /// In the order of [`Layer::ALL`].
    fn layers(&self, py: Python<'_>) -> PyResult<Vec<Bytes>> {
        let grid = Arc::clone(&self.grid);
        interruptibly(py, move |_| {
            let bytes = |layer: &Layer| {
                let mut bytes = Bytes::default();
                layer.append(&grid, &mut bytes.0);
                bytes
            };
            Ok(Layer::ALL.iter().map(bytes).collect())
        })
    }

    fn meshes(&self, py: Python<'_>) -> PyResult<Meshes> {
        let grid = Arc::clone(&self.grid);
        interruptibly(py, move |_| {
            let ground = grid.mesh();
            let water = grid.water_mesh(&ground);
            Ok(arrays_of(&[ground, water]))
        })
    }

    fn glb(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let grid = Arc::clone(&self.grid);
        interruptibly(py, move |_| Ok(grid.to_glb()))
    }

    fn scatter(&self, py: Python<'_>) -> PyResult<Objects> {
        let (grid, terrain) = (Arc::clone(&self.grid), self.terrain.clone());
        interruptibly(py, move |_| {
            let (found, mut bytes) = (terrain.scatter(grid.area())?, Bytes::default());
            for placed in &found.objects {
                // The mesh lacks detail finer than its cells, so objects stand on the mesh.
                let (it, up) = (ObjectRecord::from(placed), placed.point.direction);
                let radius_m =
                    terrain.radius_m() + grid.height_at(up).unwrap_or(it.height_m.into());
                bytes.push_id(placed.id);
                bytes.push([it.lat, it.lon]);
                bytes.push([it.height_m, it.size_m, it.heading_deg].map(f64::from));
                bytes.push(it.position_m);
                bytes.push(grid.local_m(up.vector().map(|part| part * radius_m)));
            }
            let (layers, items) = found.objects.into_iter().map(|it| (it.layer, it.item)).unzip();
            Ok((layers, items, bytes, found.too_dense))
        })
    }
}
