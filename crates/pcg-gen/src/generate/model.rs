//! The choice between the classic and the realistic model, made in one place.

use pcg_core::{Label, Seed};
use pcg_data::Preset;

use super::classic::Classic;
use super::galaxy::Place;
use super::realistic::{self, Brightest, Realistic, TierLight};
use super::stratified::Race;
use crate::records::{Body, FieldValues, Source, Star, System};
use crate::tables::{Catalog, Elements, Mixtures, TableReader};

const STAR: Label = Label::new("star");
const TYPE: Label = Label::new("type");

/// How stars get their values and their planets.
#[derive(Debug)]
pub(crate) enum Model {
    Classic(Box<Classic>),
    Realistic(Box<Realistic>),
}

/// A model, with the rows that it picks from.
#[derive(Debug)]
pub(crate) struct Generator {
    pub catalog: Catalog,
    pub model: Model,
    /// For each population, if types are stratified.
    pub races: Vec<Race>,
    /// For each population, in the realistic model.
    brightest: Vec<Brightest>,
    unaged_sun: Vec<f64>,
}

/// The stars and parent planet that a body's climate depends on.
#[derive(Clone, Copy)]
pub(crate) struct Parents<'a, 'w> {
    pub star: &'a Star<'w>,
    pub companions: &'a [Star<'w>],
    /// The planet, if the body is a moon.
    pub planet: Option<&'a Body<'w>>,
    /// The system's age before any edit.
    pub earlier_age_gyr: f64,
}

impl Model {
    pub fn read(
        reader: &mut TableReader<'_>,
        preset: Preset,
        elements: &Elements,
        mixtures: &Mixtures,
    ) -> Option<Self> {
        if reader.has_other_presets_tables(preset) {
            None
        } else if preset == Preset::Classic {
            Classic::read(reader, mixtures).map(Box::new).map(Self::Classic)
        } else {
            Realistic::read(reader, elements, mixtures).map(Box::new).map(Self::Realistic)
        }
    }
}

impl Generator {
    pub fn new(mut catalog: Catalog, model: Model) -> Self {
        if matches!(&model, Model::Realistic(model) if model.is_surveyed()) {
            realistic::track_types(&mut catalog.stars.types);
        }
        let (stars, mut races, mut brightest) = (&catalog.stars, Vec::new(), Vec::new());
        if let Model::Realistic(realistic) = &model {
            for (at, population) in stars.populations.iter().enumerate() {
                let ids = stars.types.iter().map(|row| row.id.as_str());
                let race = || Race::new(ids.zip(population.weights.iter().copied()));
                races.extend(realistic.is_stratified().then(race));
                brightest.push(Brightest::new(stars, at, realistic.outer_ratio()));
            }
        }
        let unaged_sun =
            stars.populations.iter().map(|it| realistic::unaged_mass_sun(&it.row)).collect();
        Self { catalog, model, races, brightest, unaged_sun }
    }

    /// Whether systems are made by the surveyed method, in which companions have planets.
    #[inline]
    pub fn is_surveyed(&self) -> bool {
        self.surveyed().is_some()
    }

    #[inline]
    pub fn surveyed(&self) -> Option<&Realistic> {
        match &self.model {
            Model::Realistic(model) if model.is_surveyed() => Some(model),
            _ => None,
        }
    }

    /// The most light of the systems of a type, by tiers of vigour. The classic model has none.
    pub fn tiers(&self, population: usize, row: usize) -> &[TierLight] {
        self.brightest.get(population).map_or(&[], |it| it.tiers(&self.catalog.stars, row))
    }

    /// The position in the table of a star's type, and its vigour if that is drawn with it.
    #[inline]
    pub fn type_at(&self, world_seed: Seed, id: u64, place: &Place<'_>) -> (usize, Option<f64>) {
        let seed = || world_seed.derive(STAR, id).child(TYPE);
        let Some(race) = self.races.get(place.population) else {
            return (
                self.catalog.stars.populations[place.population].types.pick_index(seed()),
                None,
            );
        };
        let (row, vigour) = race.run(place.site().unwrap_or_else(|| seed().value()));
        (row, Some(vigour))
    }

    /// Picks the type of the star at a place in the galaxy, and gives it its values.
    #[inline]
    pub fn star<'w>(
        &'w self,
        source: &'w dyn Source,
        world_seed: Seed,
        id: u64,
        place: &Place<'_>,
    ) -> Star<'w> {
        let (row, vigour) = self.type_at(world_seed, id, place);
        let mut star = self.blank_star(source, world_seed, id, row);
        star.position_ly = place.position_ly;
        self.fill_star(&mut star, place.population, vigour);
        star
    }

    /// A primary star that has only its type.
    #[inline]
    pub fn blank_star<'w>(
        &'w self,
        source: &'w dyn Source,
        world_seed: Seed,
        id: u64,
        row: usize,
    ) -> Star<'w> {
        Star {
            source,
            row: &self.catalog.stars.types[row],
            rank: 0,
            id,
            seed: world_seed.derive(STAR, id),
            position_ly: [0.0; 3],
            mass_sun: 0.0,
            radius_sun: 0.0,
            temperature_k: 0.0,
            luminosity_sun: 0.0,
            evolution: None,
            orbit: None,
        }
    }

    /// Gives a star of known type its values. `population` is a position in that table.
    #[inline]
    pub fn fill_star(&self, star: &mut Star<'_>, population: usize, vigour: Option<f64>) {
        let stars = &self.catalog.stars;
        match &self.model {
            Model::Classic(_) => Classic::fill_star(star),
            Model::Realistic(_) => realistic::fill_star(
                star,
                &stars.populations[population].row,
                [stars.oldest_gyr, self.unaged_sun[population]],
                vigour,
            ),
        }
    }

    /// Replaces `companions` with those of a generated star.
    pub fn set_companions<'w>(&'w self, star: &Star<'w>, companions: &mut Vec<Star<'w>>) {
        companions.clear();
        if let (Model::Realistic(model), Some(evolution)) = (&self.model, star.evolution) {
            model.add_companions(&self.catalog.stars, star, evolution, companions);
        }
    }

    /// Gives a system that has only its star everything that orbits it.
    #[inline]
    pub fn fill_system<'w>(&'w self, system: &mut System<'w>) {
        match &self.model {
            Model::Classic(model) => model.fill_system(&self.catalog, system),
            Model::Realistic(model) => model.fill_system(&self.catalog, system),
        }
    }

    /// As `fill_system`, for a system whose companions are settled.
    pub fn add_planets<'w>(&'w self, system: &mut System<'w>) {
        match &self.model {
            Model::Classic(model) => model.fill_system(&self.catalog, system),
            Model::Realistic(model) => model.surround(&self.catalog, system),
        }
    }

    pub fn add_moons<'w>(&'w self, planet: &mut Body<'w>, parents: &Parents<'_, 'w>) {
        if let Model::Realistic(model) = &self.model {
            model.add_moons(&self.catalog, planet, parents);
        }
    }

    /// Works a body out again around the values that it has been given.
    pub fn revise_body<'w>(
        &'w self,
        body: &mut Body<'w>,
        given: &FieldValues,
        parents: &Parents<'_, 'w>,
    ) {
        match &self.model {
            Model::Classic(model) => model.revise_body(&self.catalog, body, given, parents),
            Model::Realistic(model) => model.revise_body(&self.catalog, body, given, parents),
        }
    }
}
