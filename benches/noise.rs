//! Six octaves of 3D noise over a block of points, against four noise crates.

use std::hint::black_box;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use noise::{MultiFractal, NoiseFn};
use noiz::SampleableFor;
use noiz::cell_noise::{BlendCellGradients, MixCellGradients, QuickGradients, SimplecticBlend};
use noiz::cells::{OrthoGrid, SimplexGrid};
use noiz::curves::Smoothstep;
use noiz::layering::{FractalLayers, LayeredNoise, Normed, Octave, Persistence};
use pcg_benches::Contest;
use pcg_noise::{Basis, Noise, Simd};

const SIDE: usize = 32;
const POINTS: usize = SIDE * SIDE * SIDE;
const FREQUENCY: f32 = 0.037;
const OCTAVES: u8 = 6;

fn coordinates() -> [Vec<f64>; 3] {
    [1, SIDE, SIDE * SIDE].map(|step| (0..POINTS).map(|at| (at / step % SIDE) as f64).collect())
}

fn ours(contest: &mut Contest<'_>, basis: Basis) {
    let avx2 = Simd::available().into_iter().find(|simd| simd.name() == "avx2");
    for (name, simd) in [("pcg", Simd::best()), ("pcg-avx2", avx2.unwrap_or(Simd::best()))] {
        let settings = Noise::builder(basis).frequency(FREQUENCY.into()).octaves(OCTAVES.into());
        let noise = settings.simd(simd).build(1).unwrap();
        let ([x, y, z], mut out) = (coordinates(), vec![0.0; POINTS]);
        contest.enter(name, move || noise.fill3(&x, &y, &z, black_box(&mut out)));
    }
}

/// Enters a peer that takes one point at a time, in its own number type.
fn peer(contest: &mut Contest<'_>, name: &str, sample: impl Fn([f32; 3]) -> f32 + 'static) {
    let [x, y, z] = coordinates();
    let points: Vec<_> = (0..POINTS).map(|at| [x[at], y[at], z[at]].map(|v| v as f32)).collect();
    let mut out = vec![0.0; POINTS];
    contest.enter(name, move || {
        black_box(&mut out).iter_mut().zip(&points).for_each(|(out, &at)| *out = sample(at));
    });
}

/// Enters the three general crates, given the names that each has for one basis.
macro_rules! peers {
    ($contest:ident, $lite:ident, $noise:ident, $noiz:ty) => {{
        let mut lite = FastNoiseLite::with_seed(1);
        lite.set_noise_type(Some(NoiseType::$lite));
        lite.set_fractal_type(Some(FractalType::FBm));
        lite.set_fractal_octaves(Some(OCTAVES.into()));
        lite.set_frequency(Some(FREQUENCY));
        peer($contest, "fastnoise-lite", move |[x, y, z]| lite.get_noise_3d(x, y, z));

        let fbm = noise::Fbm::<noise::$noise>::new(1).set_octaves(OCTAVES.into());
        let fbm = fbm.set_frequency(FREQUENCY.into());
        peer($contest, "noise", move |at| fbm.get(at.map(f64::from)) as f32);

        let layer = Octave::<$noiz>::default();
        let layers = FractalLayers { layer, lacunarity: 2.0, amount: OCTAVES.into() };
        let layers = LayeredNoise::new(Normed::<f32>::default(), Persistence(0.5), layers);
        let mut noiz = noiz::Noise::from(layers);
        noiz.frequency = FREQUENCY;
        peer($contest, "noiz", move |at| noiz.sample(bevy_math::Vec3A::from(at)));
    }};
}

fn main() {
    let [perlin, simplex] = &mut ["perlin", "simplex"].map(Contest::new);
    ours(perlin, Basis::Perlin);
    peers!(perlin, Perlin, Perlin, MixCellGradients<OrthoGrid, Smoothstep, QuickGradients>);
    perlin.run();
    ours(simplex, Basis::Simplex);
    peers!(simplex, OpenSimplex2, Simplex, BlendCellGradients<SimplexGrid, SimplecticBlend, QuickGradients>);
    let mut settings = simdnoise::NoiseBuilder::fbm_3d(SIDE, SIDE, SIDE);
    settings.with_freq(FREQUENCY).with_octaves(OCTAVES).with_lacunarity(2.0).with_gain(0.5);
    simplex.enter("simdnoise", move || black_box(settings).generate()).run();
}
