//! Whether one system is bright enough to see.

use pcg_astro::photometry::{REDDENING, flux, flux_of, magnitude};

use super::{Sky, SkyStar, towards};
use crate::generate::{Place, Sieve, TierLight, dot};
use crate::records::{Member, Star, distance};

/// Covers rounding, so that only the test of the magnitude itself settles a close case.
const SLACK: f64 = 1.0 - 1e-9;

/// Tests stars for a sky, and keeps those that show.
pub(super) struct Eye<'s> {
    sky: &'s Sky,
    /// A little under the flux of the faintest star.
    pub least_flux: f64,
    companions: Vec<Star<'s>>,
    found: &'s mut Vec<SkyStar>,
}

impl<'s> Eye<'s> {
    pub fn new(sky: &'s Sky, found: &'s mut Vec<SkyStar>) -> Self {
        Self { sky, least_flux: SLACK * flux_of(sky.magnitude), companions: Vec::new(), found }
    }

    /// Tests a star as the galaxy makes it. `sought` is the sieve that it passed, with its tier's bound.
    pub fn test_generated(
        &mut self,
        id: u64,
        place: &Place<'_>,
        sought: Option<&(Sieve<'_>, &TierLight)>,
    ) {
        let world = &self.sky.world;
        let (generator, seed) = (&world.overlay.present.content.generator, world.seed());
        let Some(needed) = self.light_needed(id, place.position_ly) else { return };
        if has_own_light(self.sky, id) {
            return;
        }
        let known = sought.and_then(|(sieve, _)| Some(sieve.winner_at(place.site()?)));
        let (row, vigour) = known.map_or_else(
            || generator.type_at(seed, id, place),
            |(row, vigour)| (row, Some(vigour)),
        );
        let bound = sought
            .map(|&(_, bound)| bound)
            .or_else(|| generator.tiers(place.population, row).last());
        if bound.is_some_and(|bound| bound.system < needed) {
            return;
        }
        let mut star = generator.blank_star(world, seed, id, row);
        star.position_ly = place.position_ly;
        generator.fill_star(&mut star, place.population, vigour);
        if bound.is_some_and(|bound| star.visual_light() + bound.companions < needed) {
            return;
        }
        generator.set_companions(&star, &mut self.companions);
        self.test(&star, needed);
    }

    /// Tests a system with all that its author and its edits have given it.
    pub fn test_custom(&mut self, id: u64) {
        let world = &self.sky.world;
        let needed = world.star(id).ok().and_then(|star| self.light_needed(id, star.position_ly));
        if let Some((needed, Ok(system))) = needed.map(|needed| (needed, world.system(id))) {
            self.companions = system.companions;
            self.test(&system.star, needed);
        }
    }

    /// The light that a system needs to show through no dust, if any is enough.
    fn light_needed(&self, id: u64, position_ly: [f64; 3]) -> Option<f64> {
        let view = &self.sky.view;
        let distance_ly = distance(view.position_ly, position_ly);
        let is_in_view = Some(id) != view.id
            && distance_ly > 0.0
            && self.sky.radius_ly.is_none_or(|radius_ly| distance_ly <= radius_ly)
            && view
                .horizon
                .is_none_or(|it| dot(it.up, towards(view.position_ly, position_ly)) > 0.0);
        is_in_view.then(|| self.least_flux / flux(1.0, distance_ly))
    }

    fn test(&mut self, primary: &Star<'s>, needed: f64) {
        let stars = || std::iter::once(primary).chain(&self.companions);
        let light: f64 = stars().map(Star::visual_light).sum();
        if light < needed {
            return;
        }
        let (from, to) = (self.sky.view.position_ly, primary.position_ly);
        let (direction, distance_ly) = (towards(from, to), distance(from, to));
        let extinction_mag = self.sky.dust.extinction_mag(direction, distance_ly);
        let magnitude = magnitude(flux(light, distance_ly)) + extinction_mag;
        if magnitude <= self.sky.magnitude {
            let mut color = [0.0; 3];
            for (rgb, share) in
                stars().map(|star| (star.color().to_linear(), star.visual_light() / light))
            {
                color = std::array::from_fn(|at| color[at] + rgb[at] * share);
            }
            let color = [0, 1, 2]
                .map(|at| color[at] * flux_of(extinction_mag * (REDDENING[at] - REDDENING[0])));
            let largest = color.into_iter().fold(0.0, f64::max);
            let color = color.map(|part| if largest > 0.0 { (part / largest) as f32 } else { 1.0 });
            let id = primary.id;
            self.found.push(SkyStar {
                id,
                magnitude,
                extinction_mag,
                distance_ly,
                direction,
                color,
            });
        }
    }
}

/// Whether a system's stars are not simply generated, so that no bound or walk holds for them.
pub(super) fn has_own_light(sky: &Sky, id: u64) -> bool {
    let overlay = &sky.world.overlay;
    overlay.custom(id).is_some_and(|custom| {
        let is_companion = |(member, _)| matches!(member, Member::Companion(_));
        overlay.of_changed_star(id).is_some() || custom.edits.iter().any(is_companion)
    })
}

#[cfg(test)]
mod tests {
    use pcg_core::{Draw, Seed};
    use pcg_data::Pack;

    use crate::pipeline::World;
    use crate::tables::Settings;

    const ODD_TYPES: &str = "
        star.carbon = { weight = 1, mass_sun = [1, 3], radius_sun = [100, 300], temperature_k = [2400, 3200] }
        star.beacon = { weight = 1, mass_sun = [0.2, 0.3], radius_sun = [1, 4], companion = true }
        star.painted = { weight = 1, mass_sun = [0.5, 90], mass_slope = -2, temperature_k = [500, 90000] }
        star.young-giant = { weight = 1, stage = 'giant', mass_sun = [0.9, 1.0], mass_slope = 9 }
        star.ember = { weight = 1, stage = 'white-dwarf', mass_sun = [0.1, 5], radius_sun = 0.5, companion = true }
        star.wide = { weight = 1, stage = 'supergiant', mass_sun = [0.01, 1000], mass_slope = 1 }
        star.puffed = { weight = 1, stage = 'subgiant', mass_sun = 2, radius_sun = [2, 9] }
        population.any = { age_gyr = [1e-6, 100], metallicity_dex = [-5, 1], color = '#ffffff', brightness = 1 }";

    #[test]
    fn no_system_is_brighter_than_its_tier_allows() {
        for pack in ["", ODD_TYPES] {
            let world =
                World::new(&Settings::new(1), &[Pack::from_text("odd.toml", pack)]).unwrap();
            let generator = &world.overlay.present.content.generator;
            let (stars, mut stream, mut companions) =
                (&generator.catalog.stars, Seed::new(2).stream(), Vec::new());
            for population in 0..stars.populations.len() {
                for row in 0..stars.types.len() {
                    let tiers = generator.tiers(population, row);
                    for (id, bound) in (1..1500).zip(tiers.iter().cycle()) {
                        // Half are at the top of their tier.
                        let vigour = bound.tier.share_below() * (2.0 * stream.unit()).min(1.0);
                        let mut star = generator.blank_star(&world, Seed::new(row as u64), id, row);
                        generator.fill_star(&mut star, population, Some(vigour));
                        generator.set_companions(&star, &mut companions);
                        let others: f64 = companions.iter().map(|it| it.visual_light()).sum();
                        let fits = star.visual_light()
                            <= (bound.system - bound.companions) + 1e-12 * bound.system
                            && others <= bound.companions;
                        assert!(
                            fits,
                            "{} in {population}: {} and {others}; {bound:?}",
                            star.type_id(),
                            star.visual_light()
                        );
                    }
                }
            }
        }
    }
}
