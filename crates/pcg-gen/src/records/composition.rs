//! The elements that make up a body or its air.

use std::fmt;
use std::hint::select_unpredictable;

use serde::{Serialize, Serializer};

use super::{Element, JsonKey, Value};

/// Elements, with fractions that are above 0 and add up to 1.
#[derive(Clone, Default)]
pub struct Composition<'w> {
    quantities: Vec<(&'w Element, f64)>,
    total: f64,
}

impl<'w> Composition<'w> {
    /// Each element's symbol and fraction.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'w str, f64)> + use<'_, 'w> {
        let share = |&(element, quantity): &(&'w Element, f64)| {
            (element.row.symbol.as_str(), quantity / self.total)
        };
        self.quantities.iter().map(share)
    }

    /// Each element's key in JSON, and its fraction.
    pub(super) fn json_entries(&self) -> impl Iterator<Item = (&JsonKey, f64)> {
        self.quantities.iter().map(|(element, quantity)| (&element.json_key, quantity / self.total))
    }

    /// The fraction that has this symbol, or 0.
    pub fn fraction(&self, symbol: &str) -> f64 {
        self.iter().find(|&(other, _)| other == symbol).map_or(0.0, |(_, fraction)| fraction)
    }

    /// Whether there is nothing, as in the air of an airless body.
    pub fn is_empty(&self) -> bool {
        self.quantities.is_empty()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.quantities.clear();
        self.total = 0.0;
    }

    /// The mean of its elements' densities.
    pub(crate) fn density_kg_m3(&self) -> f64 {
        let mass = |&(element, quantity): &(&Element, f64)| quantity * element.row.density_kg_m3;
        self.quantities.iter().map(mass).sum::<f64>() / self.total
    }

    /// Gives some elements their fractions, and scales the others to fill whatever is left.
    pub(crate) fn blend(&mut self, elements: &'w [Element], given: Option<&Value>) {
        let Some(given) = given.and_then(Value::as_table) else { return };
        let mut others = self.quantities.clone();
        others.retain(|(element, _)| !given.contains_key(&element.row.symbol));
        let left = 1.0 - given.values().filter_map(Value::as_number).sum::<f64>();
        let scale = left / others.iter().map(|(_, quantity)| quantity).sum::<f64>();

        let mut blend = Self::default();
        for element in elements {
            let fraction = given.get(&element.row.symbol).and_then(Value::as_number);
            fraction
                .into_iter()
                .filter(|&share| share > 0.0)
                .for_each(|share| blend.push(element, share));
        }
        for (element, quantity) in others.into_iter().filter(|_| left > 1e-9) {
            blend.push(element, quantity * scale);
        }
        if !blend.is_empty() {
            *self = blend;
        }
    }

    /// Starts to fill an empty composition from a table of elements.
    #[inline(always)]
    pub(crate) fn fill<'a>(&'a mut self, elements: &'w [Element]) -> Filling<'a, 'w> {
        Filling { into: self, elements, total: 0.0, places: [0; PLACED] }
    }

    /// Adds a positive quantity of an element that is not here yet.
    #[inline]
    pub(crate) fn push(&mut self, element: &'w Element, quantity: f64) {
        self.quantities.push((element, quantity));
        self.total += quantity;
    }
}

/// The elements at the first so many positions in their table are found with no search.
const PLACED: usize = 128;

/// Takes no branch on which elements come, since that cannot be foreseen.
pub(crate) struct Filling<'a, 'w> {
    into: &'a mut Composition<'w>,
    elements: &'w [Element],
    total: f64,
    /// Where each element that it started with is, counted from 1.
    places: [u8; PLACED],
}

impl Filling<'_, '_> {
    /// Takes the main elements in order of position, and leaves out those of which there is none.
    #[inline(always)]
    pub fn start_with(&mut self, element: usize, quantity: f64) {
        let (list, is_there) = (&mut self.into.quantities, quantity > 0.0);
        let count = list.len() + usize::from(is_there);
        list.push((&self.elements[element], quantity));
        list.truncate(count);
        self.total += if is_there { quantity } else { 0.0 };
        if let Some(place) = self.places.get_mut(element) {
            *place = count as u8 * u8::from(is_there);
        }
    }

    /// Adds a quantity of any element, once.
    #[inline(always)]
    pub fn add(&mut self, element: usize, quantity: f64) {
        let (list, own) = (&mut self.into.quantities, &self.elements[element]);
        let search =
            || list.iter().position(|(it, _)| std::ptr::eq(*it, own)).map_or(0, |at| at + 1);
        let place = self.places.get(element).map_or_else(search, |&place| place.into());
        let count = list.len() + usize::from(place == 0);
        list.push((own, 0.0));
        list[select_unpredictable(place == 0, count, place) - 1].1 += quantity;
        list.truncate(count);
        self.total += quantity;
    }

    #[inline(always)]
    pub fn finish(self) {
        self.into.total = self.total;
    }
}

impl fmt::Debug for Composition<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for Composition<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
