//! The caller's values, and the slots in which compiled tables find them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use crate::expr::Values;

/// What a slot holds for a value that is known not to exist. Real values are finite.
const ABSENT: f64 = f64::INFINITY;

/// A value in the context. A flag counts as 1 or 0, and text that spells a number as that number.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "tables",
    derive(serde::Deserialize, schemars::JsonSchema),
    serde(untagged, expecting = "a number, true, false or text")
)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A number, such as a level.
    Number(f64),
    /// True or false.
    Flag(bool),
    /// A name, such as a biome's. Case matters.
    Text(Cow<'a, str>),
}

impl Value<'_> {
    pub(super) fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Flag(flag) => f64::from(*flag),
            Self::Text(text) if text.eq_ignore_ascii_case("true") => 1.0,
            Self::Text(text) if text.eq_ignore_ascii_case("false") => 0.0,
            Self::Text(text) => text.parse().ok()?,
        };
        number.is_finite().then_some(number)
    }

    pub(super) fn as_text(&self) -> Cow<'_, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => if *flag { "true" } else { "false" }.into(),
            Self::Text(text) => Cow::Borrowed(text),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.as_text())
    }
}

macro_rules! value_from {
    ($($kind:ty => $variant:ident),+) => {$(
        impl<'a> From<$kind> for Value<'a> {
            fn from(value: $kind) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

value_from!(f64 => Number, f32 => Number, i32 => Number, u32 => Number);
value_from!(bool => Flag, &'a str => Text, String => Text);

/// One way in which tables read a name. Tables with different defaults get different slots.
#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    pub name: String,
    pub is_text: bool,
    /// NaN if the caller must give a value.
    pub default: f64,
    /// The default as it was written, if the slot is for text.
    pub default_text: String,
    /// Whether a curve or a lookup reads it. Only conditions can do without a value.
    pub is_in_formula: bool,
    /// The rows whose weights read it.
    pub rows: Vec<usize>,
}

impl Slot {
    /// Whether the tables that read it can be rolled while it holds this.
    pub fn accepts(&self, number: f64) -> bool {
        number.is_finite() || (number == ABSENT && !self.is_in_formula)
    }
}

/// Every slot, and every text that a table compares with. A slot holds a text as its number.
#[derive(Clone, Debug, Default)]
pub(super) struct Variables {
    pub slots: Vec<Slot>,
    by_name: BTreeMap<String, BTreeMap<(bool, u64), usize>>,
    words: BTreeMap<String, f64>,
}

impl Variables {
    pub fn add_word(&mut self, text: &str) -> f64 {
        let next = self.words.len() as f64;
        *self.words.entry(text.to_owned()).or_insert(next)
    }

    pub fn add_slot(&mut self, name: &str, is_text: bool, default: f64) -> usize {
        let slots = self.by_name.entry(name.to_owned()).or_default();
        *slots.entry((is_text, default.to_bits())).or_insert_with(|| {
            let name = name.to_owned();
            self.slots.push(Slot { name, is_text, default, ..Slot::default() });
            self.slots.len() - 1
        })
    }

    pub fn slots_named(&self, name: &str) -> impl Iterator<Item = usize> {
        self.by_name.get(name).into_iter().flat_map(|slots| slots.values().copied())
    }

    /// The number and text that a slot holds for a value: NaN if it needs a number and this is none.
    #[inline]
    pub fn held<'v>(&self, slot: usize, value: Option<&'v Value<'_>>) -> (f64, Cow<'v, str>) {
        match value {
            None => (ABSENT, Cow::Borrowed("")),
            Some(value) if self.slots[slot].is_text => {
                let text = value.as_text();
                (self.words.get(&*text).copied().unwrap_or(-1.0), text)
            }
            Some(value) => (value.as_number().unwrap_or(f64::NAN), Cow::Borrowed("")),
        }
    }
}

/// What each slot holds now. As a slice, it is their numbers.
#[derive(Clone)]
pub(super) struct Context {
    /// NaN where no value has been given.
    pub numbers: Vec<f64>,
    /// Empty for the slots of numbers.
    pub texts: Vec<String>,
}

impl Context {
    pub fn of_defaults(variables: &Variables) -> Self {
        let defaults = variables.slots.iter().map(|slot| (slot.default, slot.default_text.clone()));
        let (numbers, texts) = defaults.unzip();
        Self { numbers, texts }
    }

    /// Returns whether anything changed.
    pub fn store(&mut self, slot: usize, number: f64, text: &str) -> bool {
        let is_new_text = self.texts[slot] != text;
        if is_new_text {
            text.clone_into(&mut self.texts[slot]);
        }
        std::mem::replace(&mut self.numbers[slot], number).to_bits() != number.to_bits()
            || is_new_text
    }
}

impl Deref for Context {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.numbers
    }
}

impl Values for Context {
    #[inline]
    fn number(&self, slot: usize) -> f64 {
        if self.numbers[slot] == ABSENT { f64::NAN } else { self.numbers[slot] }
    }

    #[inline]
    fn text(&self, slot: usize) -> Cow<'_, str> {
        Cow::Borrowed(&self.texts[slot])
    }
}
