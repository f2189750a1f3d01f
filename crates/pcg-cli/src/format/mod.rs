//! Records as text, JSON, JSON Lines and CSV.

pub mod columns;
pub mod csv;
pub mod entities;
pub mod image;
pub mod list;
#[cfg(feature = "parquet")]
mod parquet;
pub mod sheet;
pub mod text;

use std::io::Write;

use clap::ValueEnum;
use pcg_gen::{Star, System, World};
use serde::Serialize;

use self::columns::ExtraColumn;
use self::csv::Cells;
use crate::failure::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people to read
    #[default]
    Text,
    /// One JSON document
    Json,
    /// One JSON record a line
    Jsonl,
    /// Comma-separated values with a header
    Csv,
}

impl Format {
    /// Writes one record: indented for `Json`, and on one line otherwise.
    pub fn write_json(self, record: &impl Serialize, out: &mut dyn Write) -> Result {
        if self == Self::Json {
            serde_json::to_writer_pretty(&mut *out, record)?;
        } else {
            serde_json::to_writer(&mut *out, record)?;
        }
        Ok(writeln!(out)?)
    }
}

/// A record that can be listed in every format.
pub trait Listed: Serialize {
    fn text_header(out: &mut dyn Write) -> Result;
    fn text(&self, out: &mut dyn Write) -> Result;
    fn csv_header() -> Vec<&'static str>;
    /// The columns that packs and later editions add, after the others.
    fn extra_columns(_: &World) -> Vec<ExtraColumn> {
        Vec::new()
    }
    fn csv(&self, cells: &mut Cells<'_>) -> Result;
    fn json(&self, out: &mut Vec<u8>) -> Result {
        Ok(serde_json::to_writer(out, self)?)
    }
}

/// Writes what comes before a list of `T`.
pub fn begin_list<T: Listed>(format: Format, out: &mut dyn Write) -> Result {
    match format {
        Format::Text => T::text_header(out),
        Format::Json => Ok(write!(out, "[")?),
        Format::Jsonl => Ok(()),
        Format::Csv => Ok(writeln!(out, "{}", T::csv_header().join(","))?),
    }
}

/// Writes what comes after a list.
pub fn end_list(format: Format, out: &mut dyn Write) -> Result {
    if format == Format::Json {
        writeln!(out, "\n]")?;
    }
    Ok(())
}

/// Writes a run of a list's records, which may be one of many made at once.
pub struct Items<'a> {
    is_first: bool,
    count: u64,
    encoder: Encoder<'a>,
}

enum Encoder<'a> {
    Text(&'a mut Vec<u8>),
    Json(&'a mut Vec<u8>),
    Jsonl(&'a mut Vec<u8>),
    Cells(Cells<'a>),
}

impl<'a> Items<'a> {
    /// `is_first` says whether this run starts the list. The bytes are complete once this is dropped.
    pub fn new(format: Format, is_first: bool, bytes: &'a mut Vec<u8>) -> Self {
        let encoder = match format {
            Format::Text => Encoder::Text(bytes),
            Format::Json => Encoder::Json(bytes),
            Format::Jsonl => Encoder::Jsonl(bytes),
            Format::Csv => Encoder::Cells(Cells::new(bytes)),
        };
        Self { is_first, count: 0, encoder }
    }

    pub fn write(&mut self, record: &impl Listed) -> Result {
        match &mut self.encoder {
            Encoder::Text(bytes) => record.text(bytes)?,
            Encoder::Json(bytes) => {
                bytes.extend_from_slice(if self.is_first { b"\n" } else { b",\n" });
                record.json(bytes)?;
            }
            Encoder::Jsonl(bytes) => {
                record.json(bytes)?;
                bytes.push(b'\n');
            }
            Encoder::Cells(cells) => record.csv(cells)?,
        }
        self.is_first = false;
        self.count += 1;
        Ok(())
    }
}

impl Listed for Star<'_> {
    fn text_header(out: &mut dyn Write) -> Result {
        text::star_header(out)
    }

    fn text(&self, out: &mut dyn Write) -> Result {
        text::star_row(self, out)
    }

    fn csv_header() -> Vec<&'static str> {
        columns::STAR_COLUMNS.to_vec()
    }

    fn extra_columns(world: &World) -> Vec<ExtraColumn> {
        ExtraColumn::of_stars(world)
    }

    fn csv(&self, cells: &mut Cells<'_>) -> Result {
        cells.star(self)?;
        cells.star_extras(self)?;
        cells.end_row()
    }
}

/// As CSV, a system is a row for each of its planets and moons.
impl Listed for System<'_> {
    fn text_header(_: &mut dyn Write) -> Result {
        Ok(())
    }

    fn text(&self, out: &mut dyn Write) -> Result {
        sheet::system(self, None, out)?;
        Ok(writeln!(out)?)
    }

    fn csv_header() -> Vec<&'static str> {
        columns::BODY_COLUMNS.to_vec()
    }

    fn extra_columns(world: &World) -> Vec<ExtraColumn> {
        ExtraColumn::of_bodies(world)
    }

    fn csv(&self, cells: &mut Cells<'_>) -> Result {
        self.bodies().try_for_each(|body| {
            cells.body(self, body)?;
            cells.end_row()
        })
    }

    fn json(&self, out: &mut Vec<u8>) -> Result {
        Ok(self.write_json(out)?)
    }
}
