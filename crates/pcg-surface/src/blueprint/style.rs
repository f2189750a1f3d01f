//! Every value of one planet's surface.

use pcg_terrain::{Landforms, Settings};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::overrides::COLORS_PREFIX;
use super::scatter::Layers;
use super::{Colors, Facts, Thermal, Values};

/// How a planet's ground and winds are worked out.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Method {
    /// The first release's sums of noise, all at every pixel.
    Noise,
    /// A [`Planet`](pcg_terrain::Planet), under the clouds of `Winds`.
    Landforms,
    /// As `Noise`, but large maps work out the winds on a coarser grid. It is for giants.
    Winds,
}

impl Method {
    pub const NAMES: [&str; 3] = ["noise", "landforms", "winds"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// Everything that a [`Surface`](crate::Surface) is made from, with nothing left to chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub(crate) blueprint: String,
    pub(crate) palette: Option<String>,
    pub(crate) facts: Facts,
    pub(crate) values: Values,
    pub(crate) method: Method,
    /// There are none unless the method is `landforms`.
    pub(crate) landforms: Option<Landforms>,
    pub(crate) colors: Colors,
    pub(crate) scatter: Layers,
}

impl Style {
    /// The blueprint's id.
    pub fn blueprint(&self) -> &str {
        &self.blueprint
    }

    /// The palette's id, if the blueprint has any.
    pub fn palette(&self) -> Option<&str> {
        self.palette.as_deref()
    }

    /// The planet's facts, after any overrides.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// A property's value, by its name in the tables.
    pub fn property(&self, name: &str) -> Option<f64> {
        let mut all = self.properties().chain(self.values.thermal.numbers());
        all.find(|(field, _)| field.name == name).map(|(_, value)| value)
    }

    fn properties(&self) -> impl Iterator<Item = (&'static pcg_terrain::Key, f64)> {
        self.values.all().chain(self.landforms.iter().flat_map(Landforms::numbers))
    }

    /// What its ground is made from, if its method is `landforms`.
    pub(crate) fn settings(&self) -> Option<Settings> {
        let mut settings = Settings::default();
        settings.landforms = self.landforms.clone()?;
        settings.geography = self.values.geography.clone();
        settings.radius_km = self.facts.radius_km;
        settings.temperature_k = self.facts.temperature_k;
        settings.pressure_bar = self.facts.pressure_bar;
        settings.axial_tilt_deg = self.facts.axial_tilt_deg;
        settings.tidally_locked = self.facts.tidally_locked;
        for (name, ramp) in settings.palette.ramps_mut() {
            ramp.clone_from(self.colors.ramps().find(|own| own.0 == name)?.1);
        }
        Some(settings)
    }

    /// Every value as one flat JSON object. As [`Overrides`](crate::Overrides) it gives this style
    /// again, whatever ranges the blueprint has by then.
    pub fn to_json(&self) -> String {
        let unset = Thermal::default();
        let thermal = self.values.thermal.numbers().zip(unset.numbers());
        let thermal = thermal.filter_map(|(own, default)| (own != default).then_some(own));
        let numbers = self.facts.numbers().chain(self.properties()).chain(thermal);
        let mut object: Map<String, Value> =
            numbers.map(|(field, value)| (field.name.into(), value.into())).collect();
        let ramps = self.colors.ramps();
        object.extend(ramps.map(|(name, ramp)| (format!("{COLORS_PREFIX}{name}"), json!(ramp))));
        object.extend([
            ("blueprint".into(), json!(self.blueprint)),
            ("seed".into(), json!(self.facts.seed)),
            ("tidally_locked".into(), json!(self.facts.tidally_locked)),
            ("star_color".into(), json!(self.facts.star_color)),
        ]);
        object.extend(self.palette.iter().map(|name| ("palette".into(), json!(name))));
        if self.method == Method::Noise {
            // The first release can read it back.
            object.remove("liquid_fraction");
        } else {
            object.insert("method".into(), json!(self.method.name()));
        }
        format!("{:#}", Value::Object(object))
    }
}
