//! `pcg data`: exporting, checking and describing the tables.

use std::fs;
use std::path::{Path, PathBuf};

use pcg_api::tables;
use pcg_core::Seed;
use pcg_data::{Pack, PackSchema, Preset};

use super::patch;
use crate::failure::{Failure, Result};
use crate::files::write_file;
use crate::format::text::plain;
use crate::options::WorldOptions;
use crate::output::{note, print};
use crate::packs::parse_name;

/// How many systems `check` generates, to find bodies that no blueprint suits.
const CHECKED_SYSTEMS: u64 = 10_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the tables to a folder, to read or to start a pack from
    #[command(after_help = "Example:\n  pcg data export my-tables")]
    Export {
        /// The folder to write
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Replace files that differ
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        world: WorldOptions,
    },
    /// Write a pack that ships with pcg to a folder, comments and all, to make it your own
    #[command(after_help = "Example:\n  pcg data copy frontier my-frontier")]
    Copy {
        /// The pack, as --pack names it
        #[arg(value_parser = parse_name)]
        name: String,
        /// The folder to write
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Replace files that differ
        #[arg(long)]
        force: bool,
    },
    /// Check packs: report every mistake in them, and any bodies that they leave with no fitting look
    #[command(after_help = "Example:\n  pcg data check my-pack.toml")]
    Check {
        /// Packs to check, after any given with --data or --pack
        #[arg(value_name = "PATH")]
        packs: Vec<PathBuf>,
        #[command(flatten)]
        world: WorldOptions,
    },
    /// Show what packs would change in a world
    #[command(after_help = "Example:\n  pcg data diff my-pack.toml --world out/world.toml")]
    Diff(patch::Diff),
    /// Put packs into a saved world for good, keeping its edited and landmark systems as they are
    #[command(after_help = "Example:\n  pcg data adopt my-pack.toml --world out/world.toml")]
    Adopt(patch::Adopt),
    /// Move a saved world to the newest edition, keeping its own changes to the tables
    #[command(after_help = "Example:\n  pcg data upgrade --world out/world.toml --dry-run")]
    Upgrade(patch::Upgrade),
    /// Let a kept system follow the world's present tables
    #[command(after_help = "Example:\n  pcg data release --all --world out/world.toml")]
    Release(patch::Release),
    /// Merge two branches of a saved world
    #[command(after_help = patch::MERGE_HELP)]
    Merge(patch::Merge),
    /// Print the JSON Schema of a pack, for an editor's completion and checks
    ///
    /// It covers every preset, unless --preset or --world chooses one.
    #[command(after_help = "Example:\n  pcg data schema > pack.schema.json")]
    Schema {
        #[command(flatten)]
        world: WorldOptions,
    },
}

pub fn run(command: Command) -> Result {
    match command {
        Command::Export { folder, force, world } => export(&folder, force, &world),
        Command::Copy { name, folder, force } => {
            write_folder(&folder, force, Pack::shipped_files(&name).map(owned).collect())
        }
        Command::Check { packs, mut world } => {
            world.packs.add_paths(packs);
            // Whether landmarks can be found depends on the seed.
            let world =
                if world.seed.is_some() { world.open()? } else { world.load(Seed::default())? };
            for gap in world.look_gaps(CHECKED_SYSTEMS) {
                note(plain(format_args!("note: {gap}")));
            }
            let tables = world.tables();
            super::level::warn_of_recipes(tables)?;
            let rows: usize = tables.keys(&[]).map(|table| tables.keys(&[table]).count()).sum();
            print(format_args!("ok: {rows} rows in {} tables", tables.keys(&[]).count()))
        }
        Command::Diff(arguments) => arguments.run(),
        Command::Adopt(arguments) => arguments.run(),
        Command::Upgrade(arguments) => arguments.run(),
        Command::Release(arguments) => arguments.run(),
        Command::Merge(arguments) => arguments.run(),
        Command::Schema { world } => {
            let preset = match world.world {
                Some(_) => world.open()?.settings().preset,
                None => world.read(Seed::default())?.settings.preset,
            };
            let is_chosen = world.preset.is_some() || world.world.is_some();
            let presets = if is_chosen { &[preset] } else { Preset::ALL };
            print(PackSchema::for_editors(presets.iter().copied().map(tables::schema)))
        }
    }
}

fn export(folder: &Path, force: bool, options: &WorldOptions) -> Result {
    let files = if options.packs.sources.is_empty() && options.world.is_none() {
        // The built-in files as they are, which keeps their comments.
        let settings = options.read(Seed::default())?.settings;
        settings.edition.files(settings.preset).map(owned).collect()
    } else {
        let mut tables = options.tables()?;
        let names: Vec<String> = tables.keys(&[]).map(str::to_owned).collect();
        let file =
            |name: String| (format!("{name}.toml"), tables.split_off(&name).to_toml().into());
        names.into_iter().map(file).collect()
    };
    write_folder(folder, force, files)
}

fn owned((path, bytes): (&str, &[u8])) -> (String, Vec<u8>) {
    (path.to_owned(), bytes.to_vec())
}

fn write_folder(folder: &Path, force: bool, files: Vec<(String, Vec<u8>)>) -> Result {
    let files = Vec::from_iter(files.into_iter().map(|(path, bytes)| (folder.join(path), bytes)));
    let differs =
        |(path, bytes): &&(PathBuf, Vec<u8>)| fs::read(path).is_ok_and(|old| old != *bytes);
    if let Some((path, _)) = files.iter().find(differs).filter(|_| !force) {
        return Err(Failure::cannot_write(
            path,
            "it exists and differs; add --force to replace it",
        ));
    }
    for (path, bytes) in &files {
        write_file(path, bytes)?;
    }
    let what = match files.len() {
        1 => "1 file; use it".to_owned(),
        count => format!("{count} files; use them"),
    };
    note(format_args!("wrote {what} with --data {}", folder.display()));
    Ok(())
}
