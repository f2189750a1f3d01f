//! Every map of a planet of each blueprint, against one layer of noise of the same size.

use std::hint::black_box;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use pcg_benches::Contest;
use pcg_surface::{Blueprints, Overrides, Surface, View};

fn main() {
    let (view, blueprints) =
        (View::equirectangular(2048).unwrap(), Blueprints::built_in().unwrap());
    let mut contest = Contest::new("planet");
    // Cities, ice and clouds are all present, so that no layer is skipped.
    let mut peopled = Overrides::new();
    peopled.set_json(r#"{"population": 8e9, "temperature_k": 287}"#).unwrap();
    for id in blueprints.ids() {
        let overrides = if id == "terran" { &peopled } else { &Overrides::new() };
        let style = blueprints.typical_style(id, 1.into(), overrides).unwrap();
        contest.enter(&format!("blueprint {id}"), move || Surface::new(&style).maps(view));
    }
    peopled.set("method=noise").unwrap();
    let style = blueprints.typical_style("terran", 1.into(), &peopled).unwrap();
    contest.enter("first method", move || Surface::new(&style).maps(view));

    let mut noise = FastNoiseLite::with_seed(1);
    noise.set_noise_type(Some(NoiseType::Perlin));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(6));
    noise.set_frequency(Some(2.0));
    // The peer is given its points ready made.
    let pixels =
        (0..view.height()).flat_map(|row| (0..view.width()).map(move |column| (column, row)));
    let points: Vec<[f32; 3]> =
        pixels.map(|(column, row)| view.direction(column, row).map(|part| part as f32)).collect();
    let sample = move |&[x, y, z]: &[f32; 3]| noise.get_noise_3d(x, y, z);
    contest.enter("fastnoise-lite", move || Vec::from_iter(black_box(&points).iter().map(&sample)));
    contest.run();
}
