//! One star's surface, ready to be drawn.

use std::fmt;
use std::ops::Range;

use pcg_core::Rgb;
use pcg_data::Problem;
use serde::Serialize;

use super::StarStyle;
use super::black_hole::BlackHole;
use super::light::{Palette, encoded, exposed, limb_darkening};
use super::photosphere::Photosphere;
use super::preview::Portrait;
use crate::field::lanes::scaled;
use crate::preview::check_size;
use crate::rings::ROWS;
use crate::{Image, MAX_WIDTH, Maps, Pixels, View};

enum Body {
    Shining(Box<Photosphere>, Palette),
    Hole(Box<BlackHole>),
}

/// A star's surface. Threads can share it.
///
/// ```
/// use pcg_surface::{MapKind, StarFacts, StarLooks, StarOverrides, StarSurface, View};
///
/// let mut facts = StarFacts::default();
/// (facts.temperature_k, facts.radius_sun, facts.mass_sun) = (3600.0, 700.0, 15.0);
/// let style = StarLooks::built_in()?.style(&facts, &StarOverrides::new())?;
/// assert_eq!(style.look(), "giant");
///
/// let maps = StarSurface::new(&style).maps(View::equirectangular(128)?);
/// assert_eq!(maps.image(MapKind::Emission).height(), 64);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StarSurface {
    style: StarStyle,
    body: Body,
}

/// What a shader needs beside a star's maps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StarShading {
    /// The radius.
    pub radius_km: f64,
    /// The effective temperature.
    pub temperature_k: f64,
    /// `[a, b]` for each of red, green and blue. Where the cosine between the normal and the line
    /// of sight is mu, linear light is `1 - a (1 - mu) - b (1 - mu)²` of the map's.
    /// See [`limb_light`](Self::limb_light).
    pub limb_darkening: [[f64; 2]; 3],
    /// The colour of the halo in the preview.
    pub glow_color: Rgb,
    /// A granule's width, for detail finer than the maps. None if the star has no granules.
    pub granule_km: Option<f64>,
    /// The direction of the northern hot cap, if there are caps.
    pub magnetic_axis: Option<[f32; 3]>,
    /// The radius of a black hole's shadow as seen from afar, in its own radii.
    pub shadow_radii: Option<f64>,
    /// The edges of a black hole's disc, in its own radii.
    pub ring_radii: Option<[f64; 2]>,
}

impl StarShading {
    /// The linear red, green and blue of the disc, as shares of those at its middle.
    ///
    /// `mu` is 1 at the middle and 0 at the limb: `sqrt(1 - r²)` at `r` radii from the middle.
    #[must_use]
    pub fn limb_light(&self, mu: f64) -> [f64; 3] {
        let slant = 1.0 - mu.clamp(0.0, 1.0);
        self.limb_darkening.map(|[a, b]| 1.0 - (a + b * slant) * slant)
    }

    /// The mean of [`limb_light`](Self::limb_light) over the disc. Divide by it to keep the total.
    #[must_use]
    pub fn mean_light(&self) -> [f64; 3] {
        self.limb_darkening.map(|[a, b]| 1.0 - a / 3.0 - b / 6.0)
    }
}

impl StarSurface {
    /// The surface that a style describes.
    #[must_use]
    pub fn new(style: &StarStyle) -> Self {
        let body = if style.values.horizon >= 1.0 {
            Body::Hole(Box::new(BlackHole::new(style)))
        } else {
            let palette = Palette::new(style.color(), style.facts.temperature_k, &style.values);
            Body::Shining(Box::new(Photosphere::new(style)), palette)
        };
        Self { style: style.clone(), body }
    }

    /// What the surface was made from.
    #[must_use]
    pub fn style(&self) -> &StarStyle {
        &self.style
    }

    /// Every map of a view. Albedo and emission both hold the star's light as seen from straight
    /// above, and the others are flat. Detail finer than a pixel is left out.
    #[must_use]
    pub fn maps(&self, view: View) -> Maps {
        self.rows(view, 0..view.height())
    }

    /// Some rows of [`maps`](Self::maps), with exactly the same pixels. Rows past the end are left out.
    #[must_use]
    pub fn rows(&self, view: View, rows: Range<u32>) -> Maps {
        let (rows, width) = (rows.start..rows.end.min(view.height()), view.width() as usize);
        let mut light = Image::empty(view.width(), rows.len() as u32, Pixels::Rgb);
        let Body::Shining(photosphere, palette) = &self.body else {
            light.bytes.resize(width * rows.len() * 3, 0);
            return Maps::of_light(&light);
        };
        let runs = view.runs(0, width, 1);
        for row in rows {
            for columns in &runs {
                let heat = photosphere.heat(&columns.points(view, row.into()));
                let pixel = |&heat: &f32| encoded(exposed(palette.light(heat)));
                light.bytes.extend(heat[..columns.count].iter().flat_map(pixel));
            }
        }
        Maps::of_light(&light)
    }

    /// The edges of a black hole's disc, in its own radii. No other star has one.
    #[must_use]
    pub fn ring_radii(&self) -> Option<[f64; 2]> {
        if let Body::Hole(hole) = &self.body { hole.disc_radii() } else { None }
    }

    /// A strip of the disc's light and opacity from its inner edge to its outer.
    /// It is clear if there is no disc. `width` is held to 1..=[`MAX_WIDTH`].
    #[must_use]
    pub fn rings(&self, width: u32) -> Image {
        let width = width.clamp(1, MAX_WIDTH);
        let mut strip = Image::empty(width, ROWS, Pixels::Rgba);
        strip.bytes.extend((0..width).flat_map(|column| match &self.body {
            Body::Hole(hole) => hole.strip_pixel((column as f32 + 0.5) / width as f32),
            Body::Shining(..) => [0; 4],
        }));
        strip.bytes = strip.bytes.repeat(ROWS as usize);
        strip
    }

    /// What a shader needs beside the maps.
    #[must_use]
    pub fn shading(&self) -> StarShading {
        let StarStyle { facts, values, .. } = &self.style;
        let (radius_km, [granule, _]) = (facts.radius_m() / 1000.0, self.style.cell_widths());
        let (palette, photosphere) = match &self.body {
            Body::Shining(photosphere, palette) => (palette, Some(photosphere)),
            Body::Hole(hole) => (&hole.palette, None),
        };
        let strength = photosphere.map_or(0.0, |_| values.limb_darkening);
        let halo = Portrait::halo_light(palette);
        let brightest = halo.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        StarShading {
            radius_km,
            temperature_k: facts.temperature_k,
            limb_darkening: limb_darkening(facts.temperature_k, strength),
            glow_color: Rgb(encoded(scaled(halo, 1.0 / brightest))),
            granule_km: photosphere
                .filter(|_| values.granulation > 0.0)
                .map(|_| granule * radius_km),
            magnetic_axis: photosphere.filter(|_| values.cap_heat > 0.0).map(|it| it.cap),
            shadow_radii: photosphere.is_none().then_some(BlackHole::SHADOW),
            ring_radii: self.ring_radii(),
        }
    }

    /// The star as seen from space, on black, `size` pixels square, in sRGB.
    pub fn preview(&self, size: u32) -> Result<Image, Problem> {
        check_size(size)?;
        let light = match &self.body {
            Body::Shining(photosphere, palette) => {
                Portrait::new(&self.style, photosphere, palette).draw(size)
            }
            Body::Hole(hole) => hole.draw(size),
        };
        let mut image = Image::empty(size, size, Pixels::Rgb);
        image.bytes.extend(light.into_iter().flat_map(encoded));
        Ok(image)
    }
}

impl fmt::Debug for StarSurface {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("StarSurface").field("style", &self.style).finish_non_exhaustive()
    }
}
