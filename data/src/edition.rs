//! Editions of the built-in tables, and the packs that ship beside them.

use std::fmt;
use std::str::FromStr;

use crate::embedded::{self, EDITION_COUNT, EDITIONS, PACKS};
use crate::{Pack, Preset, Problem, Problems, Tables};

/// One release's built-in tables, and the fields that their rules can name.
///
/// An edition never changes once it is released, so a seed and an edition give the same universe
/// in every later release. The default is the newest.
///
/// ```
/// use pcg_data::{Edition, Preset, Tables};
///
/// let tables = Tables::load_edition(Edition::FIRST, Preset::Realistic, &[])?;
/// assert!(tables.contains(&["galaxy", "spiral"]));
/// assert_eq!("1".parse(), Ok(Edition::FIRST));
/// # Ok::<(), pcg_data::Problems>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edition(u32);

impl Edition {
    /// The edition of the first release, and of every world file of format 1.
    pub const FIRST: Self = Self(1);
    /// The edition that new worlds take. A later release may have a newer one.
    pub const NEWEST: Self = Self(EDITION_COUNT);

    /// The edition of this number, if this release has it.
    pub fn new(number: u64) -> Result<Self, Problem> {
        let known = u32::try_from(number).ok().filter(|known| (1..=EDITION_COUNT).contains(known));
        known.map(Self).ok_or_else(|| unknown(&number.to_string()))
    }

    /// Its number, counted from 1.
    #[must_use]
    pub const fn number(self) -> u32 {
        self.0
    }

    /// Every edition, oldest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=EDITION_COUNT).map(Self)
    }

    /// The path and bytes of each of a preset's files in this edition, comments included.
    pub fn files(self, preset: Preset) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        let in_other_preset = move |path: &str| {
            let other = |folder: &str| folder.parse().is_ok_and(|other: Preset| other != preset);
            path.split('/').any(other)
        };
        let files = embedded::read(EDITIONS[self.0 as usize - 1]);
        files.filter(move |(path, _)| !in_other_preset(path))
    }
}

fn unknown(text: &str) -> Problem {
    let shown: String = text.escape_debug().take(40).collect();
    let remedy = format!("this pcg has editions 1 to {EDITION_COUNT}; later ones need a newer pcg");
    Problem::new(format!("there is no edition `{shown}`"), remedy)
}

impl Default for Edition {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Edition {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        Self::new(text.trim().parse().map_err(|_| unknown(text))?)
    }
}

impl Tables {
    /// As [`built_in`](Self::built_in), for any edition.
    pub fn of_edition(edition: Edition, preset: Preset, problems: &mut Problems) -> Self {
        let folder = match edition {
            Edition::NEWEST => "data/tables".to_owned(),
            _ => format!("data/editions/{edition}"),
        };
        let files = edition.files(preset).map(|(path, bytes)| (format!("{folder}/{path}"), bytes));
        let mut tables = Self::new();
        tables.layer(&Pack::from_files(files), problems);
        tables
    }

    /// As [`load`](Self::load), for any edition.
    pub fn load_edition(
        edition: Edition,
        preset: Preset,
        packs: &[Pack],
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let mut tables = Self::of_edition(edition, preset, &mut problems);
        for pack in packs {
            tables.layer(pack, &mut problems);
        }
        problems.into_result(tables)
    }
}

impl Pack {
    /// A pack that is compiled in, such as `solar-system`.
    ///
    /// As with any pack, an unknown name is reported when it is layered.
    pub fn shipped(name: &str) -> Self {
        let mut files = Self::shipped_files(name).peekable();
        if files.peek().is_none() {
            let message = format!("no pack called `{}` ships with pcg", name.escape_debug());
            let names = Self::shipped_names().join(", ");
            let remedy = format!("use one of {names}; give a file of your own with `--data`");
            return Problem::new(message, remedy).into();
        }
        Self::from_files(files.map(|(path, bytes)| (format!("data/packs/{path}"), bytes)))
    }

    /// The path and text of each file of a [`shipped`](Self::shipped) pack. An unknown one has none.
    pub fn shipped_files(name: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        embedded::read(PACKS).filter(move |(path, _)| pack_of(path) == name)
    }

    /// The names that [`shipped`](Self::shipped) knows, in order.
    #[must_use]
    pub fn shipped_names() -> Vec<&'static str> {
        let mut names: Vec<&str> = PACKS.iter().map(|(path, _)| pack_of(path)).collect();
        names.dedup();
        names
    }
}

/// A shipped pack is one file, or one folder.
fn pack_of(path: &str) -> &str {
    path.split(['/', '.']).next().unwrap_or(path)
}
