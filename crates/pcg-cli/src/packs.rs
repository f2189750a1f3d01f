//! `--data` and `--pack`, in the order in which they were given, and how to read their sheets.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use pcg_api::Source;
use pcg_data::{Pack, Problem, SheetOptions};

use crate::output::note;

/// Clap's derived parser gives each option a list of its own, which loses the order between them.
#[derive(Clone, Default)]
pub struct PackOptions {
    pub sources: Vec<Source>,
    pub sheets: SheetOptions,
}

/// A command may read several sets of packs, as it does to compare them.
struct Notes {
    printed: BTreeSet<String>,
    /// On the options that no set so far has used.
    unused: Option<Vec<String>>,
}

static NOTES: Mutex<Notes> = Mutex::new(Notes { printed: BTreeSet::new(), unused: None });

#[derive(Args)]
struct Lists {
    /// A pack, as a file or folder, to layer over the tables. Repeatable; later ones win
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", value_parser = parse_name, help = format!(
        "A pack that ships with pcg, layered in order with --data: {}",
        Pack::shipped_names().join(", ")
    ))]
    pack: Vec<String>,
    /// The encoding of packs' CSV files that are not Unicode, such as windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// What a column of the packs' sheets holds, such as Rarity=weight. A meaning is item, weight,
    /// count, min, max, table, when, unique, pity, cost, chance, tries, group or note. Repeatable
    #[arg(long, value_name = "HEADER=MEANING", value_parser = parse_column)]
    column: Vec<(String, String)>,
}

impl PackOptions {
    /// Adds files or folders, over the packs that are there.
    pub fn add_paths(&mut self, paths: Vec<PathBuf>) {
        self.sources.extend(paths.into_iter().map(|path| Source::Path { path }));
    }

    pub fn read(&self) -> Vec<Pack> {
        let packs = Vec::from_iter(self.sources.iter().map(|it| it.to_pack_with(&self.sheets)));
        self.report(&packs);
        packs
    }

    /// Prints the notes on how the sheets were read: once, however often a command reads them.
    pub fn report(&self, packs: &[Pack]) {
        let mut notes = NOTES.lock().unwrap_or_else(PoisonError::into_inner);
        for text in packs.iter().flat_map(Pack::notes) {
            if notes.printed.insert(text.clone()) {
                note(format_args!("note: {text}"));
            }
        }
        let unused = self.sheets.unused(packs);
        notes.unused.get_or_insert_with(|| unused.clone()).retain(|text| unused.contains(text));
    }
}

/// Names the sheet options that no pack had a use for. Call it once all packs are read.
pub fn report_unused_options() {
    let unused = NOTES.lock().unwrap_or_else(PoisonError::into_inner).unused.take();
    unused.iter().flatten().for_each(|text| note(format_args!("note: {text}")));
}

impl FromArgMatches for PackOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Lists { data, pack, encoding, column } = Lists::from_arg_matches(matches)?;
        let sheets = sheet_options(encoding.as_deref(), &column)
            .map_err(|problem| clap::Error::raw(ErrorKind::ValueValidation, problem))?;
        let places = |id: &str| matches.indices_of(id).into_iter().flatten();
        let files = data.into_iter().map(|path| Source::Path { path });
        let shipped = pack.into_iter().map(|shipped| Source::Shipped { shipped });
        let mut all: Vec<_> =
            places("data").zip(files).chain(places("pack").zip(shipped)).collect();
        all.sort_by_key(|&(place, _)| place);
        let sources = all.into_iter().map(|(_, source)| source).collect();
        Ok(Self { sources, sheets })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let Self { sources, sheets } = Self::from_arg_matches(matches)?;
        self.sources.extend(sources);
        self.sheets = sheets;
        Ok(())
    }
}

impl Args for PackOptions {
    fn augment_args(command: Command) -> Command {
        Lists::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Lists::augment_args_for_update(command)
    }
}

fn sheet_options(
    encoding: Option<&str>,
    columns: &[(String, String)],
) -> Result<SheetOptions, Problem> {
    let options = encoding.into_iter().try_fold(SheetOptions::new(), SheetOptions::encoding)?;
    columns.iter().try_fold(options, |options, (header, meaning)| options.column(header, meaning))
}

fn parse_column(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.rsplit_once('=').map(|(header, meaning)| (header.into(), meaning.into()));
    pair.ok_or("write a header, `=` and a meaning, such as Rarity=weight")
}

pub fn parse_name(text: &str) -> Result<String, String> {
    let names = Pack::shipped_names();
    if names.contains(&text) {
        return Ok(text.to_owned());
    }
    Err(format!("use one of {}; give a file of your own with --data", names.join(", ")))
}
