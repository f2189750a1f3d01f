//! Sampling a surface into its maps, a row at a time.

use std::ops::Range;

use pcg_terrain::Planet;

use crate::blended::Blended;
use crate::blueprint::Method;
use crate::field::Texels;
use crate::field::lanes::{LANES, Lanes, Points, Triple, ZERO, byte, lanes, packed};
use crate::normals::Normals;
use crate::strip::Strip;
use crate::surface::Body;
use crate::{MapKind, Maps, Surface, View};

/// The spacings at which a giant's winds are read from a chart, in radians. Wider ones have too few
/// pixels to pay for it, and finer ones could show its cells.
const CHARTED_SPACINGS: Range<f64> = 1.5e-3..1e-2;

/// The pixels of the ground that some rows of maps need.
struct Extent {
    view: View,
    rows: Range<i64>,
    /// Normals need a pixel beyond each edge that does not wrap.
    margin: usize,
}

impl Extent {
    fn first_column(&self) -> i64 {
        -(self.margin as i64)
    }

    fn column_count(&self) -> usize {
        self.view.width() as usize + 2 * self.margin
    }

    /// The columns that are not margins.
    fn kept(&self) -> Range<usize> {
        self.margin..self.margin + self.view.width() as usize
    }
}

fn pack(color: &Triple, opacity: &Lanes) -> [u32; LANES] {
    lanes!(|i| packed(color, opacity[i], i))
}

impl Surface {
    /// Every map of a view. Detail finer than a pixel is left out, and the rest is the same at
    /// every size.
    #[must_use]
    pub fn maps(&self, view: View) -> Maps {
        self.rows(view, 0..view.height())
    }

    /// Some rows of [`maps`](Self::maps), with exactly the same pixels. Rows past the end are left out.
    ///
    /// Call it for each of [`View::strips`] to bound memory, use threads, or stop part way.
    #[must_use]
    pub fn rows(&self, view: View, rows: Range<u32>) -> Maps {
        let rows = rows.start.min(view.height())..rows.end.min(view.height());
        let mut maps = Maps::empty(view.width(), rows.len() as u32);
        if rows.is_empty() {
            return maps;
        }
        let rows = rows.start.into()..rows.end.into();
        let extent = &Extent { view, rows, margin: usize::from(!view.wraps()) };
        let weather = self.weather;
        match &self.body {
            Body::Planet(planet) => self.push_planet(planet, extent, &mut maps),
            Body::Solid(solid) => {
                self.push_texels(extent, &mut maps, &|points| solid.texels(points))
            }
            Body::Giant(giant) => {
                let is_charted = self.blends_winds() && CHARTED_SPACINGS.contains(&view.spacing());
                let chart = is_charted.then(|| self.winds.get_or_init(|| giant.chart(weather)));
                self.push_texels(extent, &mut maps, &|points| giant.texels(points, weather, chart));
            }
        }
        self.push_clouds(extent, &mut maps);
        maps
    }

    fn blends_winds(&self) -> bool {
        self.style().method != Method::Noise
    }

    /// Adds the normals, as `fill_row` gives each row's levels. It is also given the maps to add
    /// the rest of the row to, unless the row is only a margin.
    fn push_ground(
        &self,
        Extent { view, rows, .. }: &Extent,
        maps: &mut Maps,
        mut fill_row: impl FnMut(i64, &mut [f32], Option<&mut Maps>),
    ) {
        let mut normals = Normals::new(self, *view);
        for row in rows.start - 1..=rows.end {
            fill_row(row, normals.next_levels(), rows.contains(&row).then_some(maps));
            if row > rows.start {
                normals.push(row - 1, maps);
            }
        }
    }

    fn push_planet(&self, planet: &Planet, extent: &Extent, maps: &mut Maps) {
        let (range_m, relief_m) = (self.height_range_m(), self.style().values.relief_m as f32);
        let (first, count) = (extent.first_column(), extent.column_count());
        let mut strip = Strip::new(planet, extent.view, first, count, extent.rows.end + 1);
        self.push_ground(extent, maps, |row, levels, maps| {
            let row = strip.row(row);
            for (level, surface_m) in levels.iter_mut().zip(row.surfaces_m) {
                *level = surface_m / relief_m;
            }
            let Some(maps) = maps else { return };
            let colors = &row.colors[extent.kept()];
            maps.push_heights(&row.heights_m[extent.kept()], range_m, 1.0);
            maps.push::<3, _>(MapKind::Albedo, colors, u32::from);
            maps.push::<1, _>(MapKind::Roughness, colors, |color| color >> 24);
            maps.push::<3, _>(MapKind::Emission, &row.emissions[extent.kept()], u32::from);
        });
    }

    fn push_texels(&self, extent: &Extent, maps: &mut Maps, texels: &dyn Fn(&Points) -> Texels) {
        let (view, limits, relief_m) =
            (extent.view, self.limits(), self.style().values.relief_m as f32);
        let runs = view.runs(extent.first_column(), extent.column_count(), 1);
        let points = &mut Points::spaced(view.spacing() as f32);
        self.push_ground(extent, maps, |row, levels, mut maps| {
            let terms = view.row_terms(row);
            for (first, run) in (0..).step_by(LANES).zip(&runs) {
                run.place(view, terms, points);
                let Texels { color, emission, roughness, height, level } = &texels(points);
                levels[first..][..run.count].copy_from_slice(&level[..run.count]);
                let Some(maps) = &mut maps else { continue };
                let Range { start, end } = extent.kept();
                let kept = || start.saturating_sub(first)..run.count.min(end - first);
                maps.push_heights(&height[kept()], limits, relief_m);
                maps.push::<3, _>(MapKind::Albedo, &pack(color, &ZERO)[kept()], u32::from);
                maps.push::<3, _>(MapKind::Emission, &pack(emission, &ZERO)[kept()], u32::from);
                maps.push::<1, _>(MapKind::Roughness, &roughness[kept()], |matt| {
                    byte(matt * 255.0)
                });
            }
        });
    }

    fn push_clouds(&self, &Extent { view, ref rows, .. }: &Extent, maps: &mut Maps) {
        const CLEAR: u32 = u32::from_le_bytes([255, 255, 255, 0]);
        let (width, weather) = (view.width() as usize, self.weather);
        let Some(clouds) = &self.clouds else {
            let clear = vec![CLEAR; width];
            return rows
                .clone()
                .for_each(|_| maps.push::<4, _>(MapKind::Clouds, &clear, u32::from));
        };
        let runs = view.runs(0, width, 1);
        let mut fronts = self.blends_winds().then(|| Blended::new(view)).flatten();
        let (points, smooth) = (&mut Points::spaced(view.spacing() as f32), &mut [ZERO; 5]);
        for row in rows.clone() {
            if let Some(fronts) = &mut fronts {
                fronts.move_to(row, &|nodes| clouds.smooth_part(nodes, weather));
            }
            let terms = view.row_terms(row);
            for (first, run) in (0..).step_by(LANES).zip(&runs) {
                run.place(view, terms, points);
                let (color, opacity) = &if let Some(fronts) = &fronts {
                    fronts.blend(first, smooth);
                    clouds.sample_blended(points, smooth, weather)
                } else {
                    clouds.sample(points, weather)
                };
                maps.push::<4, _>(MapKind::Clouds, &pack(color, opacity)[..run.count], u32::from);
            }
        }
    }
}
