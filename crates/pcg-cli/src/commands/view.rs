//! `pcg view`: the explorer.

use std::path::PathBuf;
use std::thread;

use pcg_api::ops::{Checks, WorldInputs};
use pcg_api::{Options, Source, tables};
use pcg_core::Seed;
use pcg_view::Explorer;

use crate::failure::{Failure, Result};
use crate::format::text::plain;
use crate::options::{WorldOptions, pick_seed};
use crate::output::{note, write_to};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The pack that Save writes. It is layered last, and need not exist [default: the last --data, if a TOML file]
    #[arg(long, value_name = "FILE")]
    save_pack: Option<PathBuf>,
    #[command(flatten)]
    world: WorldOptions,
}

pub fn run(arguments: &Arguments) -> Result {
    let mut explorer = Explorer::new(options(&arguments.world)?).check_with(tables::check);
    if let Some(path) = &arguments.save_pack {
        explorer = explorer.save_pack(path);
    }
    if arguments.world.seed.is_none() {
        explorer = explorer.with_picked_seed();
    }
    let server = explorer.bind(arguments.port).map_err(Failure::bad_input)?;
    if let Some(path) = server.goes_on_from() {
        let path = plain(path.display());
        note(format_args!("going on with the seed, galaxy, count and edits that {path} holds"));
    }
    let url = server.url();
    write_to(None, |out| Ok(writeln!(out, "{url}")?))?;
    note(format_args!("the explorer is running; press Ctrl+C to stop it"));
    if !arguments.no_open {
        // Some launchers return only when the browser closes.
        thread::spawn(move || {
            if open::that(&url).is_err() {
                note(format_args!("no browser would start; open {url} yourself"));
            }
        });
    }
    server.run().map_err(|error| Failure::bad_input(format!("the server stopped: {error}")))
}

fn options(world: &WorldOptions) -> Result<Options> {
    let inputs = world.read(Seed::default())?;
    crate::packs::report_unused_options();
    let separation = inputs.separation_text();
    inputs.open(Checks::AllTables)?;
    let is_saved = world.world.is_some();
    let seed = if is_saved { Seed::default() } else { world.seed.unwrap_or_else(pick_seed) };
    let mut options = world.to_api(seed)?;
    // This goes beneath the packs, so that the last of them can still be the one that is saved to.
    if let Some(text) = separation {
        options.packs.insert(0, Source::Text { name: WorldInputs::SEPARATION_PACK.into(), text });
    }
    Ok(options)
}
