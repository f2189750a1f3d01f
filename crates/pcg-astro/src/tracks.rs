//! How a dwarf's size and temperature change through its life, as a table over mass and age.
//!
//! A track begins close to that of [`main_sequence::dwarf`](crate::main_sequence::dwarf) and, at
//! the Sun's metallicity, ends where it does, so the stars of [`evolved`](crate::evolved) carry on
//! from it. Between the ends it is fitted to the mean dwarf sequence of Pecaut & Mamajek 2013, and
//! to 170 stars in detached eclipsing binaries from DEBCat (Southworth 2015). It is an empirical
//! fit, not a model of a star's interior. The main difference is that stars of 1.1 to 1.3 Suns
//! swell earlier.
//!
//! ```
//! use pcg_astro::tracks::{dwarf, mass_at};
//!
//! let sun = dwarf(1.0, 0.0, 0.464);
//! assert!((sun.luminosity_sun - 1.0).abs() < 0.01);
//! assert!((mass_at(sun.temperature_k, 0.0, 0.464) - 1.0).abs() < 1e-9);
//! ```

use pcg_core::math::{self, quick};

use crate::knots::count_to;
use crate::main_sequence::Photosphere;
use crate::star;

/// A star on the main sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dwarf {
    /// The radius.
    pub radius_sun: f64,
    /// The effective temperature.
    pub temperature_k: f64,
    /// The luminosity that follows from those two.
    pub luminosity_sun: f64,
}

impl From<Dwarf> for Photosphere {
    fn from(Dwarf { radius_sun, temperature_k, .. }: Dwarf) -> Self {
        Self { radius_sun, temperature_k }
    }
}

/// A track has values at birth and after each quarter of the star's life.
const QUARTERS: usize = 4;

/// A mass, then its radii and its temperatures in kelvin, at the Sun's metallicity.
type Track = (f64, [f64; QUARTERS + 1], [u16; QUARTERS + 1]);

/// Every column of temperatures rises, which [`mass_at`] relies on.
const TRACKS: &[Track] = &[
    (0.07, [0.097, 0.103, 0.112, 0.127, 0.16], [1950, 1983, 2021, 2030, 1950]),
    (0.075, [0.097, 0.103, 0.112, 0.127, 0.16], [2060, 2095, 2135, 2144, 2060]),
    (0.077, [0.102, 0.109, 0.117, 0.133, 0.168], [2270, 2308, 2353, 2363, 2270]),
    (0.079, [0.102, 0.109, 0.117, 0.133, 0.168], [2380, 2420, 2467, 2477, 2380]),
    (0.086, [0.114, 0.121, 0.131, 0.149, 0.188], [2570, 2613, 2664, 2675, 2570]),
    (0.096, [0.126, 0.134, 0.145, 0.164, 0.208], [2740, 2786, 2840, 2852, 2740]),
    (0.122, [0.156, 0.166, 0.18, 0.204, 0.257], [2930, 2979, 3037, 3050, 2930]),
    (0.155, [0.196, 0.209, 0.225, 0.256, 0.323], [3060, 3111, 3172, 3185, 3060]),
    (0.24, [0.274, 0.292, 0.315, 0.357, 0.451], [3209, 3263, 3326, 3340, 3209]),
    (0.36, [0.359, 0.383, 0.413, 0.469, 0.592], [3426, 3484, 3552, 3567, 3426]),
    (0.45, [0.442, 0.471, 0.508, 0.577, 0.728], [3553, 3612, 3683, 3698, 3553]),
    (0.51, [0.495, 0.528, 0.57, 0.646, 0.816], [3650, 3711, 3783, 3799, 3650]),
    (0.585, [0.578, 0.622, 0.672, 0.759, 0.952], [3831, 3895, 3971, 3989, 3835]),
    (0.64, [0.616, 0.667, 0.721, 0.812, 1.014], [4061, 4129, 4210, 4230, 4068]),
    (0.7, [0.68, 0.741, 0.801, 0.899, 1.119], [4396, 4470, 4557, 4580, 4406]),
    (0.76, [0.725, 0.795, 0.858, 0.962, 1.192], [4811, 4894, 4989, 5012, 4818]),
    (0.82, [0.742, 0.818, 0.883, 0.987, 1.22], [5021, 5110, 5210, 5232, 5026]),
    (0.86, [0.761, 0.838, 0.906, 1.013, 1.252], [5193, 5286, 5388, 5410, 5195]),
    (0.93, [0.834, 0.896, 0.968, 1.094, 1.373], [5343, 5437, 5542, 5564, 5343]),
    (0.98, [0.871, 0.92, 0.994, 1.131, 1.434], [5488, 5583, 5691, 5714, 5486]),
    (1.0, [0.892, 0.936, 1.011, 1.153, 1.469], [5582, 5678, 5788, 5811, 5580]),
    (1.07, [0.956, 1.071, 1.157, 1.286, 1.576], [5728, 5846, 5959, 5973, 5721]),
    (1.16, [1.061, 1.226, 1.325, 1.454, 1.749], [5973, 6102, 6221, 6231, 5962]),
    (1.24, [1.166, 1.358, 1.47, 1.615, 1.946], [6164, 6291, 6407, 6407, 6114]),
    (1.32, [1.266, 1.43, 1.554, 1.741, 2.165], [6366, 6481, 6589, 6571, 6238]),
    (1.43, [1.381, 1.496, 1.634, 1.88, 2.442], [6663, 6765, 6860, 6813, 6418]),
    (1.6, [1.451, 1.514, 1.666, 1.976, 2.698], [7112, 7211, 7284, 7179, 6671]),
    (1.76, [1.451, 1.513, 1.677, 2.019, 2.829], [7700, 7806, 7855, 7686, 7047]),
    (1.92, [1.523, 1.61, 1.798, 2.184, 3.114], [8594, 8714, 8737, 8484, 7677]),
    (2.17, [1.712, 1.823, 2.06, 2.551, 3.772], [9394, 9495, 9464, 9098, 8081]),
    (2.33, [1.753, 1.86, 2.104, 2.617, 3.897], [9810, 9911, 9872, 9479, 8401]),
    (2.75, [1.99, 2.114, 2.391, 2.973, 4.425], [10819, 10918, 10876, 10448, 9267]),
    (3.38, [2.284, 2.51, 2.84, 3.484, 5.083], [12429, 12485, 12436, 11972, 10653]),
    (3.92, [2.348, 2.597, 2.938, 3.595, 5.225], [14144, 14203, 14147, 13623, 12125]),
    (4.7, [2.683, 2.971, 3.362, 4.112, 5.971], [15858, 15937, 15875, 15283, 13598]),
    (5.4, [2.883, 3.196, 3.615, 4.42, 6.415], [17169, 17265, 17198, 16553, 14724]),
    (7.3, [3.242, 3.532, 3.997, 4.92, 7.215], [20797, 20950, 20868, 20075, 17842]),
    (9.9, [4.008, 4.247, 4.805, 5.982, 8.921], [24726, 24957, 24859, 23899, 21220]),
    (11.8, [4.559, 4.754, 5.379, 6.739, 10.15], [26234, 26509, 26406, 25376, 22519]),
    (17.7, [5.717, 6.071, 6.869, 8.543, 12.72], [31655, 31857, 31733, 30556, 27196]),
    (23.6, [6.763, 7.288, 8.245, 10.2, 15.05], [35362, 35479, 35341, 34080, 30400]),
    (28.0, [7.522, 8.176, 9.25, 11.4, 16.74], [38168, 38224, 38075, 36750, 32825]),
    (43.0, [9.143, 10.12, 11.45, 14.01, 20.35], [41660, 41562, 41400, 40032, 35857]),
    (59.0, [10.72, 11.87, 13.43, 16.43, 23.87], [46188, 46080, 45900, 44384, 39754]),
    (150.0, [13.96, 15.45, 17.48, 21.38, 31.06], [50149, 50032, 49837, 48190, 43164]),
];

/// What a dex of metallicity adds to the logarithm of the radius.
const METAL_SWELLING: f64 = 0.03;

/// What a dex of metallicity takes from the logarithm of the temperature.
const METAL_COOLING: f64 = 0.13;

/// Below this metallicity, having fewer metals makes no more difference.
const POOREST_DEX: f64 = -1.2;

/// A moment in a star's life: a quarter, and how far through that it is.
#[derive(Clone, Copy)]
struct Moment {
    quarter: usize,
    fraction: f64,
}

impl Moment {
    #[inline]
    fn new(life_spent: f64) -> Self {
        let quarters = life_spent.clamp(0.0, 1.0) * QUARTERS as f64;
        let quarter = (quarters as u8).min(QUARTERS as u8 - 1);
        Self { quarter: quarter.into(), fraction: quarters - f64::from(quarter) }
    }

    fn read<T: Copy + Into<f64>>(self, values: &[T; QUARTERS + 1]) -> f64 {
        math::lerp(values[self.quarter].into(), values[self.quarter + 1].into(), self.fraction)
    }
}

/// `value` where `key`, which rises with mass, is `wanted`: linear between tracks, flat beyond.
#[inline(always)]
fn between<const N: usize>(
    wanted: f64,
    key: impl Fn(&Track) -> f64,
    value: impl Fn(&Track) -> [f64; N],
) -> [f64; N] {
    let next = count_to(TRACKS, |track| key(track) <= wanted).clamp(1, TRACKS.len() - 1);
    let (light, heavy) = (&TRACKS[next - 1], &TRACKS[next]);
    let fraction = ((wanted - key(light)) / (key(heavy) - key(light))).clamp(0.0, 1.0);
    let (from, to) = (value(light), value(heavy));
    std::array::from_fn(|at| math::lerp(from[at], to[at], fraction))
}

/// A dwarf of this mass and metallicity, which is \[Fe/H\] in dex.
///
/// `life_spent` is its age over [`lifetime_gyr`](crate::main_sequence::lifetime_gyr). The result is
/// flat outside 0 to 1 of that, and outside 0.07 to 150 Suns. Within them, a heavier star is hotter
/// and an older one is larger and brighter.
#[inline]
pub fn dwarf(mass_sun: f64, metallicity: f64, life_spent: f64) -> Dwarf {
    let (now, metals) = (Moment::new(life_spent), metallicity.max(POOREST_DEX));
    let [radius_sun, temperature_k] =
        between(mass_sun, |track| track.0, |track| [now.read(&track.1), now.read(&track.2)]);
    let radius_sun = radius_sun * quick::exp(METAL_SWELLING * metals);
    let temperature_k = temperature_k * quick::exp(-METAL_COOLING * metals);
    let luminosity_sun = star::luminosity_sun(radius_sun, temperature_k);
    Dwarf { radius_sun, temperature_k, luminosity_sun }
}

/// The mass in Suns of the dwarf that has this temperature: [`dwarf`] in reverse.
///
/// A temperature that no dwarf has gives 0.07 or 150, whichever comes nearer.
pub fn mass_at(temperature_k: f64, metallicity: f64, life_spent: f64) -> f64 {
    let now = Moment::new(life_spent);
    let at_solar_metals_k =
        temperature_k * quick::exp(METAL_COOLING * metallicity.max(POOREST_DEX));
    between(at_solar_metals_k, |track| now.read(&track.2), |track| [track.0])[0]
}
