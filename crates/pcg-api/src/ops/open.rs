//! Opening a world from world options.

use pcg_data::{Pack, Problems, SheetOptions, Tables, quoted};
use pcg_gen::{Settings, World};

use crate::tables;

/// Which mistakes stop a world from opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// A mistake in any table, as the command has it.
    AllTables,
    /// Only one in the tables that stars and planets come from, as a [`Session`](crate::Session)
    /// has it: a game need not stop for a table that it never uses.
    WorldTables,
}

/// World options with their files read, from [`Options::read`](crate::Options::read).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldInputs {
    /// The settings of a new world. With a saved world these are a copy of its own, and not read.
    pub settings: Settings,
    /// The saved world, as its file has it.
    pub saved: Option<World>,
    /// The packs over its tables, or over the built-in ones. Later ones win.
    pub packs: Vec<Pack>,
    /// The options that the packs were read with.
    pub(crate) sheets: SheetOptions,
    /// Overrides the `min_separation_ly` of the galaxy's row.
    pub min_separation_ly: Option<f64>,
}

impl WorldInputs {
    /// What errors call the pack that [`min_separation_ly`](Self::min_separation_ly) stands for.
    pub const SEPARATION_PACK: &str = "--min-separation";

    /// Opens the world, or reports all its mistakes together.
    ///
    /// A new world has no landmarks until [`World::place_landmarks`]: that search depends on the
    /// seed, and a failure of it is no mistake in the tables.
    pub fn open(mut self, checks: Checks) -> Result<World, Problems> {
        let mut problems = Problems::new();
        let mut tables = self.tables(&mut problems);
        // A pack for a galaxy that does not exist would hide that mistake behind others.
        if let Some(text) = self.separation_text()
            && tables.contains(&["galaxy", &self.settings.galaxy])
        {
            let pack = Pack::from_text(Self::SEPARATION_PACK, &text);
            tables.layer(&pack, &mut problems);
            self.packs.push(pack);
        }
        if self.saved.is_none() {
            // The tables have their own copy, and checking them takes much memory.
            self.packs.clear();
        }
        if checks == Checks::AllTables {
            tables::check(&tables, &mut problems);
        }
        let world = match self.saved {
            Some(saved) if self.packs.is_empty() => Ok(saved),
            Some(saved) => saved.with_packs(&self.packs),
            None => World::without_landmarks(&self.settings, tables),
        };
        match world {
            Ok(world) => problems.into_result(world),
            Err(more) => {
                problems.append(more);
                Err(problems)
            }
        }
    }

    /// What to tell the packs' author about how their spreadsheets were read.
    #[must_use]
    pub fn notes(&self) -> Vec<String> {
        let notes = self.packs.iter().flat_map(Pack::notes).cloned();
        notes.chain(self.sheets.unused(&self.packs)).collect()
    }

    /// The saved or built-in tables with the packs over them. Their values are not checked.
    pub fn tables(&self, problems: &mut Problems) -> Tables {
        let mut tables = match &self.saved {
            Some(saved) => saved.tables().clone(),
            None => Tables::of_edition(self.settings.edition, self.settings.preset, problems),
        };
        self.packs.iter().for_each(|pack| tables.layer(pack, problems));
        tables
    }

    /// [`min_separation_ly`](Self::min_separation_ly) as the text of a pack.
    #[must_use]
    pub fn separation_text(&self) -> Option<String> {
        let (galaxy, ly) = (quoted(&self.settings.galaxy), self.min_separation_ly?);
        Some(format!("galaxy.{galaxy}.min_separation_ly = {ly:e}"))
    }
}
