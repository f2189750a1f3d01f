//! An authored system's stars: one age and one metallicity that suit them all, and their orbits.

use pcg_astro::constants::{AU_M, SUN_MASS_KG, SUN_RADIUS_M};
use pcg_astro::orbit::{Orbit, semi_major_axis_au};
use pcg_core::{Draw, Interval, Label, Seed, Stream, math};
use pcg_data::Problem;

use super::likeness::{Likeness, likeness};
use super::{AUTHORED, Fitter, Misfit};
use crate::author::revise_star::{follow_class, pin_light};
use crate::generate::{ages_of, masses_at, overlap, power_law, shine, shine_freely, stage_of};
use crate::records::{FieldValues, Key, Member, Stage, Star, StarType};

const COMPANION: Label = Label::new("companion");
const TYPE: Label = Label::new("type");

/// An added system is of this population, if the tables have it.
const HOME_POPULATION: &str = "disc";
const YOUNGEST_GYR: f64 = 1e-4;
/// What the usual orbit of a first companion is multiplied by.
const NEARNESS: Interval = Interval::new(0.15, 1.5);
/// Each attempt puts a companion with no given orbit this much farther out, to leave more room.
const RETREAT: f64 = 1.05;
/// How often a blank companion is drawn before it is made its primary's twin.
const MOST_DRAWS: u64 = 16;

/// `range`, or as much of it as lies within `wanted` if any does.
fn narrowed(range: Interval, wanted: Interval) -> Interval {
    overlap(range, wanted).unwrap_or(range)
}

/// The ages at which some star of these masses is in a type's stage.
fn ages_for(row: &StarType, masses: Interval, dex: f64) -> Interval {
    let [light, heavy] = [masses.min, masses.max].map(|mass| ages_of(row, mass, dex));
    Interval::new(heavy.min, light.max)
}

fn exactly(value: f64) -> Interval {
    Interval::new(value, value)
}

fn has_light(given: &FieldValues) -> bool {
    [Key::RadiusSun, Key::StarTemperature, Key::Luminosity].iter().any(|&key| given.has(key))
}

impl<'w> Fitter<'w> {
    fn star_members(&self) -> impl Iterator<Item = Member> + Clone + use<> {
        let count = self.authored.companions.as_ref().map_or(0, Vec::len) as u8;
        std::iter::once(Member::Star).chain((1..=count).map(Member::Companion))
    }

    /// Whether another attempt could give the planets much different stars.
    pub(super) fn has_open_stars(&self) -> bool {
        self.star_members().map(|member| (member, self.given(member))).any(|(member, given)| {
            let is_placed = member == Member::Star || given.has(Key::Axis) || given.has(Key::Year);
            !(is_placed && (given.has(Key::MassSun) || has_light(given)))
        })
    }

    /// The primary, then the companions that are listed.
    pub(super) fn fit_stars(
        &self,
        generated: Star<'w>,
        population: usize,
    ) -> (Vec<Star<'w>>, Misfit) {
        let (table, members) = (&self.content.generator.catalog.stars, self.star_members());
        let is_blank = |given: &FieldValues| !given.has_effects() && !given.has(Key::Class);
        let is_as_generated = self.authored.replaces.is_some()
            && self.attempt == 0
            && members.clone().all(|member| is_blank(self.given(member)));
        let home = table.populations.iter().find(|it| it.id == HOME_POPULATION);
        let population = home
            .filter(|_| self.authored.replaces.is_none())
            .unwrap_or(&table.populations[population]);
        let seed = self.seed_for(&generated, Member::Star);
        let mut stream = seed.stream();

        let first_given = |key: Key| members.clone().find_map(|it| self.given(it).number(key));
        let position_ly = self.given(Member::Star).position_ly().unwrap_or(generated.position_ly);
        let drawn_dex = population.row.metallicity_dex.at(0.5 * (stream.unit() + stream.unit()));
        let dex = first_given(Key::Metallicity)
            .unwrap_or(drawn_dex + population.row.enrichment_dex(position_ly));
        let mut likenesses: Vec<Option<Likeness<'w>>> =
            members.clone().map(|member| likeness(&table.types, self.given(member), dex)).collect();
        let known_sun = |(member, likeness): (Member, &Option<Likeness<'_>>)| {
            let least_sun = |it: &Likeness<'_>| it.likely_sun.unwrap_or(it.row.mass_sun.min);
            self.given(member).number(Key::MassSun).or(likeness.as_ref().map(least_sun))
        };
        let heaviest_companion =
            members.clone().zip(&likenesses).skip(1).filter_map(known_sun).fold(0.0, f64::max);

        let all_ages = first_given(Key::Age)
            .map_or(Interval::new(YOUNGEST_GYR, table.oldest_gyr.max(YOUNGEST_GYR)), exactly);
        let row = likenesses[0].map(|it| it.row).unwrap_or_else(|| {
            let ages = self.shared_ages(&generated, &likenesses, all_ages, dex).0;
            self.primary_type(seed, &population.weights, (heaviest_companion, ages, dex))
                .unwrap_or(generated.row)
        });
        likenesses[0].get_or_insert(Likeness { row, likely_sun: None });
        let (mut ages, misfit) = self.shared_ages(&generated, &likenesses, all_ages, dex);
        let outweighing = Interval::new(heaviest_companion, f64::INFINITY);
        ages = narrowed(ages, ages_for(row, narrowed(row.mass_sun, outweighing), dex));
        let age_gyr = narrowed(ages, population.row.age_gyr).at(stream.unit());

        let mut stars = vec![match likenesses[0].filter(|_| !is_as_generated) {
            Some(likeness) => {
                self.lit(generated, likeness, (outweighing, age_gyr, dex), &mut stream)
            }
            None => generated,
        }];
        for (rank, likeness) in (0..).zip(likenesses).skip(1) {
            stars.push(self.companion(&stars[0], rank, likeness));
        }
        self.place_companions(&mut stars);
        (stars, misfit)
    }

    /// The ages that suit every star that shows its type. What is only likely comes last.
    fn shared_ages(
        &self,
        primary: &Star<'_>,
        likenesses: &[Option<Likeness<'_>>],
        all_ages: Interval,
        dex: f64,
    ) -> (Interval, Misfit) {
        let known =
            self.star_members().zip(likenesses).filter_map(|(member, it)| Some((member, (*it)?)));
        let own_ages = |member: Member, row: &StarType| {
            ages_for(
                row,
                self.given(member).number(Key::MassSun).map_or(row.mass_sun, exactly),
                dex,
            )
        };
        let (mut ages, mut misfit) = (all_ages, Misfit::default());
        // A partner can strip a star to a white dwarf early, so that rules no age out.
        for (member, Likeness { row, .. }) in
            known.clone().filter(|(_, it)| stage_of(it.row) != Stage::WhiteDwarf)
        {
            // A star that is too light for its stage is as old as any can be.
            let Interval { min, max } = own_ages(member, row);
            let own = Interval::new(all_ages.clamp(min), all_ages.clamp(max));
            if overlap(own, ages).is_none() {
                let address = primary.source.address(primary.id, member);
                let message =
                    format!("no one age suits {address}, a `{}`, and the stars before it", row.id);
                let remedy = "change a type or a mass, or give the star an `age_gyr`";
                misfit.refusal.get_or_insert(Problem::new(message, remedy));
            }
            ages = narrowed(ages, own);
        }
        for (member, Likeness { row, likely_sun }) in known {
            ages = narrowed(ages, own_ages(member, row));
            ages =
                likely_sun.map_or(ages, |mass| narrowed(ages, ages_for(row, exactly(mass), dex)));
        }
        (ages, misfit)
    }

    /// A type for a blank primary: one that can outweigh its companions, be their age and keep planets.
    fn primary_type(
        &self,
        seed: Seed,
        weights: &[f64],
        (least_sun, ages, dex): (f64, Interval, f64),
    ) -> Option<&'w StarType> {
        let table = &self.content.generator.catalog.stars;
        let has_members = self.authored.listed_count() > 0;
        let suits = |row: &StarType, kept: usize| {
            let masses = overlap(row.mass_sun, Interval::new(least_sun, f64::INFINITY));
            let conditions = [
                overlap(ages_for(row, masses.unwrap_or(row.mass_sun), dex), ages).is_some(),
                masses.is_some(),
                !has_members || stage_of(row) == Stage::MainSequence,
                table.types.element_offset(row).is_some_and(|at| weights[at] > 0.0),
            ];
            !conditions[..kept].contains(&false)
        };
        // Later attempts try rare types as often as common ones, since an orbit may need a bright star.
        let open: Vec<&StarType> = table.types.iter().filter(|row| suits(row, 4)).collect();
        let any = seed.child(TYPE).stream().choose(&open).copied().filter(|_| self.attempt > 1);
        any.or_else(|| {
            (0..=4)
                .rev()
                .find_map(|kept| table.pick_where(seed.child(TYPE), |row| suits(row, kept)))
        })
    }

    /// Gives a star its type, a mass within `wanted_sun` if it can, and the light that follows.
    fn lit(
        &self,
        blank: Star<'w>,
        Likeness { row, likely_sun }: Likeness<'w>,
        (wanted_sun, age_gyr, dex): (Interval, f64, f64),
        stream: &mut Stream,
    ) -> Star<'w> {
        let given = self.given(blank.member());
        let age_gyr = given.number(Key::Age).unwrap_or(age_gyr);
        let dex = given.number(Key::Metallicity).unwrap_or(dex);
        let of_age = narrowed(row.mass_sun, masses_at(stage_of(row), exactly(age_gyr), dex));
        let in_class = row.kept_class.as_ref().map_or(row.mass_sun, |kept| kept.masses_sun(dex));
        let masses = narrowed(narrowed(of_age, wanted_sun), in_class);
        let drawn_sun = power_law(masses, -row.mass_slope, stream.unit());
        let mass_sun = given.number(Key::MassSun).or(likely_sun.map(|mass| of_age.clamp(mass)));
        let mut star = Star { row, mass_sun: mass_sun.unwrap_or(drawn_sun), ..blank };
        let has_type = given.has(Key::Type) || given.has(Key::Class);
        match mass_sun.is_none_or(|mass| has_type && row.mass_sun.contains(mass)) {
            true => shine(&mut star, age_gyr, dex, stream),
            false => shine_freely(&mut star, age_gyr, dex, stream),
        }
        pin_light(&mut star, given);
        if !given.has(Key::Type) {
            follow_class(&self.content.generator.catalog.stars.types, &mut star);
        }
        star
    }

    /// One that shows nothing of itself is drawn as a generated companion is.
    fn companion(&self, primary: &Star<'w>, rank: u8, likeness: Option<Likeness<'w>>) -> Star<'w> {
        let (table, draws) = (
            &self.content.generator.catalog.stars,
            self.seed_for(primary, Member::Companion(rank)),
        );
        let blank = Star {
            rank,
            seed: primary.seed.child(AUTHORED).derive(COMPANION, rank.into()),
            ..*primary
        };
        let Some(life) = primary.evolution else { return blank };
        let draw = |turn: u64| {
            let seed = draws.derive(COMPANION, turn);
            self.model.pick_companion(
                table,
                primary,
                life,
                u64::from(rank - 1),
                seed,
                &mut seed.stream(),
            )
        };
        let (likeness, wanted_sun) = match likeness {
            Some(likeness) => (likeness, Interval::new(0.0, primary.mass_sun)),
            None => {
                let (row, mass_sun) =
                    (0..MOST_DRAWS).find_map(draw).unwrap_or((primary.row, primary.mass_sun));
                (Likeness { row, likely_sun: None }, exactly(mass_sun))
            }
        };
        self.lit(
            blank,
            likeness,
            (wanted_sun, life.age_gyr, life.metallicity_dex),
            &mut draws.stream(),
        )
    }

    /// Companions with no given orbit go between those that have one, or ever farther out.
    fn place_companions(&self, stars: &mut [Star<'w>]) {
        let rules = &self.content.authoring;
        let totals_kg: Vec<f64> = (1..=stars.len())
            .map(|count| stars[..count].iter().map(|star| star.mass_sun).sum::<f64>() * SUN_MASS_KG)
            .collect();
        let size_au = |at: usize| {
            let given = self.given(Member::Companion(at as u8));
            given
                .number(Key::Axis)
                .or(given.number(Key::Year).map(|days| semi_major_axis_au(days, totals_kg[at])))
        };
        let nearness = NEARNESS
            .log_at(self.seed_for(&stars[0], Member::Star).child(COMPANION).stream().unit());
        let retreat = nearness * math::pow(RETREAT, self.attempt.into());
        let mut inner_au = stars[0].radius_sun * SUN_RADIUS_M / AU_M;
        for at in 1..stars.len() {
            let usual_au =
                (retreat * rules.first_companion_au).max(inner_au * rules.companion_spacing);
            let next =
                (at..stars.len()).find_map(|later| Some(((later - at) as f64, size_au(later)?)));
            let au = match next {
                Some((0.0, au)) => au,
                Some((steps, au)) => {
                    let even_au = inner_au * math::pow(au / inner_au, 1.0 / (steps + 1.0));
                    usual_au.min(even_au.max(au / math::pow(rules.companion_spacing, steps)))
                }
                None => usual_au,
            };
            let mut orbit = Orbit { semi_major_axis_au: au, ..Orbit::default() };
            self.given(stars[at].member()).pin_orbit(&mut orbit, totals_kg[at]);
            (stars[at].orbit, inner_au) = (Some(orbit), orbit.apoapsis_au());
        }
    }
}
