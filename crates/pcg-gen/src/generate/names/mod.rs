//! Pronounceable star names, and the way back from one to its id.
//!
//! Ids are dealt into tiers: words of two syllables, words of three, then those words again with
//! ever longer catalogue numbers. Each place in a tier owns a few words that no other place has, and
//! takes the first that is not blocked. So names are unique, and reading one takes no search.

mod blocklist;
mod style;
mod suffix;

use std::fmt::Write;

use blocklist::{Blocklist, Reserved};
use pcg_core::{Label, Seed, mix};
use pcg_data::PackSchema;
use schemars::JsonSchema;
use serde::Deserialize;
use style::Style;
pub(crate) use suffix::{Suffix, split_suffix};

use crate::records::MAX_STARS;
use crate::tables::{TableReader, read_rows, read_section};

const NAMES: Label = Label::new("names");

/// How many words each place owns. If all are blocked, the star goes by its code.
const CHOICES: u64 = 12;

/// The first catalogue number.
const FIRST_NUMBER: u64 = 100;

/// How stars are named. Without this table they go by their codes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Naming {
    /// The id of a row of the `name_style` table.
    style: String,
    /// Words that no star is called, so that they stay free for authors.
    #[serde(default)]
    #[schemars(length(max = 20_000))]
    reserved: Vec<String>,
    /// Words that appear nowhere in a name, not even across a space.
    #[serde(default)]
    #[schemars(length(max = 20_000), inner(length(min = 1, max = 40)))]
    blocked: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Names {
    style: Style,
    blocklist: Blocklist,
    reserved: Reserved,
}

pub(crate) fn add_schema(schema: &mut PackSchema) {
    schema.add_section::<Naming>("names");
    schema.add_rows::<Style>("name_style");
}

impl Names {
    pub fn read(reader: &mut TableReader<'_>) -> Option<Self> {
        let mut styles = read_rows::<Style>(reader.tables, "name_style", reader.problems);
        styles.retain_mut(|(id, style)| style.check(id, reader));
        let naming: Naming = read_section(reader.tables, "names", reader.problems)?;
        reader.refer(&["names", "style"], "name_style", &naming.style);
        let reserved = Reserved::new(&naming.reserved);
        let blocklist = Blocklist::new(&naming.blocked, &suffix::spelt_out());
        let (_, style) = styles.into_iter().find(|(id, _)| *id == naming.style)?;
        Some(Self { style, blocklist, reserved })
    }

    /// The name of star `id`, if it has one.
    pub fn name(&self, world: Seed, id: u64) -> Option<String> {
        let (short, long) = (self.places(2), self.places(3));
        let at = id.checked_sub(1)?;
        let (syllables, at) = if at < short { (2, at) } else { (3, at - short) };
        let (place, round) = if syllables == 2 { (at, 0) } else { (at % long, at / long) };
        let key = world.derive(NAMES, syllables.into());

        let mut words =
            (0..CHOICES).map(|choice| self.style.spell(key, syllables, place * CHOICES + choice));
        let word = words.find(|word| {
            !self.blocklist.blocks(word.letters()) && !self.reserved.contains(word.letters())
        })?;
        let mut name = String::with_capacity(32);
        name.push_str(str::from_utf8(word.letters()).ok()?);
        name[..1].make_ascii_uppercase();
        if round > 0 {
            let (first, count, turn) = numbers_like(round - 1 + FIRST_NUMBER, key, place);
            write!(name, " {}", first + (round - 1 + FIRST_NUMBER - first + turn) % count).ok()?;
        }
        Some(name)
    }

    /// A word for something other than a star. With one seed, no two numbers give the same.
    pub fn word(&self, seed: Seed, number: u64) -> String {
        self.name(seed, number + 1).unwrap_or_else(|| number.to_string())
    }

    /// The id of the star with this name, which is in lower case.
    pub fn id(&self, world: Seed, name: &str) -> Option<u64> {
        let (word, number) = name.split_once(' ').map_or((name, None), |(w, n)| (w, Some(n)));
        let key = |syllables: u32| world.derive(NAMES, syllables.into());
        let (syllables, choice) = self.style.read(key, word)?;
        let place = choice / CHOICES;
        let round = match number {
            None => 0,
            Some(number) => {
                let number = number.parse().ok().filter(|n| (FIRST_NUMBER..1 << 56).contains(n))?;
                let (first, count, turn) = numbers_like(number, key(syllables), place);
                first + (number - first + count - turn) % count - FIRST_NUMBER + 1
            }
        };
        let before = if syllables == 2 { 0 } else { self.places(2) };
        let id = round.checked_mul(self.places(3))?.checked_add(before + place + 1)?;
        // Most words are a place's spare choices, and name nothing.
        (id <= MAX_STARS && self.name(world, id)?.eq_ignore_ascii_case(name)).then_some(id)
    }

    fn places(&self, syllables: u32) -> u64 {
        self.style.word_count(syllables) / CHOICES
    }
}

/// The first and the count of the numbers with as many digits, and how far a place rotates them.
fn numbers_like(number: u64, key: Seed, place: u64) -> (u64, u64, u64) {
    let first = 10u64.pow(number.ilog10());
    (first, 9 * first, mix(key.value() ^ mix(place)) % (9 * first))
}
