//! `pcg stars` and `pcg systems`: records in order of id, streamed.

use std::io::Write;
use std::ops::Range;
use std::str::FromStr;

use pcg_gen::{Star, System, World};

use crate::count::parse_count;
use crate::failure::Result;
use crate::format::list::{ListFormat, ListOptions, ListWriter, Run};
use crate::format::{Items, Listed};
use crate::options::WorldOptions;
use crate::output::progress_bar;
use crate::parallel;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the first K, which are a fair sample of the galaxy
    #[arg(long, value_name = "K", value_parser = parse_count)]
    limit: Option<u64>,
    /// Only part I of N contiguous parts, counted from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: ListOptions,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Clone, Copy)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Only the first part has a header, so that the parts join up into the whole.
    pub fn has_header(shard: Option<Self>) -> bool {
        shard.is_none_or(|shard| shard.index == 0)
    }

    /// This part of the ids from 1 to `last`.
    pub fn ids(self, last: u64) -> Range<u64> {
        let edge =
            |index: u64| 1 + (u128::from(last) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index)..edge(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (index, count) = text.split_once('/').ok_or("write a shard as I/N, such as 0/4")?;
        let (index, count) = (parse_count(index)?, parse_count(count)?);
        if index >= count {
            return Err("shards are counted from 0, so I must be less than N".to_owned());
        }
        Ok(Self { index, count })
    }
}

pub fn stars(arguments: &Arguments) -> Result {
    arguments.list(|listing, out| listing.stars(out))
}

pub fn systems(arguments: &Arguments) -> Result {
    arguments.list(|listing, out| listing.systems(out))
}

impl Arguments {
    fn list(&self, write: impl FnOnce(&Listing<'_>, &mut dyn Write) -> Result) -> Result {
        // Shards that each picked a seed would not be parts of one world.
        let open =
            if self.shard.is_some() { WorldOptions::open } else { WorldOptions::open_or_create };
        let world = open(&self.world)?;
        let last = world.list_length().min(self.limit.unwrap_or(u64::MAX));
        let listing = Listing {
            world: &world,
            ids: self.shard.map_or(1..last + 1, |shard| shard.ids(last)),
            format: self.output.format()?,
            has_header: Shard::has_header(self.shard),
            threads: self.world.threads(),
            // A bar would be drawn over records that go to the same terminal.
            shows_progress: !self.output.is_terminal(),
        };
        self.output.write(|out| write(&listing, out))
    }
}

/// A run of a world's records, to be written in one format.
pub struct Listing<'w> {
    pub world: &'w World,
    /// Places in the list of all systems, which for generated ones are their ids.
    pub ids: Range<u64>,
    pub format: ListFormat,
    pub has_header: bool,
    pub threads: usize,
    pub shows_progress: bool,
}

impl Listing<'_> {
    pub fn stars(&self, out: &mut dyn Write) -> Result {
        self.write::<Star<'_>>("stars", 512, out, |places, items| {
            self.world.ids(places).try_for_each(|id| items.write(&self.world.star(id)?))
        })
    }

    pub fn systems(&self, out: &mut dyn Write) -> Result {
        self.write::<System<'_>>("systems", 32, out, |places, items| {
            let mut ids = self.world.ids(places);
            let Some(first) = ids.next() else { return Ok(()) };
            let mut system = self.world.system(first)?;
            items.write(&system)?;
            ids.try_for_each(|id| {
                self.world.system_into(id, &mut system)?;
                items.write(&system)
            })
        })
    }

    fn write<T: Listed>(
        &self,
        what: &'static str,
        chunk_size: u64,
        out: &mut dyn Write,
        encode: impl Fn(Range<u64>, &mut Items<'_>) -> Result + Sync,
    ) -> Result {
        let count = self.ids.end - self.ids.start;
        let is_long = count > 200 * chunk_size;
        let bar = (self.shows_progress && is_long).then(|| progress_bar(what, count));
        let make = |ids: Range<u64>| Run::encode(self.format, |items| encode(ids, items));
        let mut list = ListWriter::begin::<T>(self.format, self.has_header, self.world, out)?;
        parallel::in_order(self.ids.clone(), chunk_size, self.threads, make, |ids, run| {
            bar.iter().for_each(|bar| bar.inc(ids.end - ids.start));
            list.append(run)
        })?;
        list.end()
    }
}
