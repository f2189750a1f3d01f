//! A list of records, encoded in runs on any thread and written in order.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use pcg_gen::World;

use super::columns::ExtraColumn;
use super::csv::{Cells, TypedRows};
#[cfg(feature = "parquet")]
use super::parquet::Table;
use super::{Encoder, Format, Items, Listed, begin_list, end_list};
use crate::failure::{Failure, Result};
use crate::output::write_to;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    /// For people to read
    #[default]
    Text,
    /// One JSON document
    Json,
    /// One JSON record a line
    Jsonl,
    /// Comma-separated values with a header
    Csv,
    /// The columns of CSV, typed and compressed
    Parquet,
}

const PLAIN: [(ListFormat, Format); 4] = [
    (ListFormat::Text, Format::Text),
    (ListFormat::Json, Format::Json),
    (ListFormat::Jsonl, Format::Jsonl),
    (ListFormat::Csv, Format::Csv),
];

impl ListFormat {
    /// The same format, if it is written record by record.
    fn plain(self) -> Option<Format> {
        PLAIN.into_iter().find(|&(list, _)| list == self).map(|(_, plain)| plain)
    }
}

impl From<Format> for ListFormat {
    fn from(format: Format) -> Self {
        PLAIN.into_iter().find(|&(_, plain)| plain == format).map_or(Self::Text, |(list, _)| list)
    }
}

/// Where a list goes, and in what form.
#[derive(clap::Args)]
pub struct ListOptions {
    /// Write to this file, not to stdout
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// [default: that of the --out file's extension, or text]
    #[arg(long)]
    pub format: Option<ListFormat>,
}

impl ListOptions {
    pub fn format(&self) -> Result<ListFormat> {
        let named = || ListFormat::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        match self.format.or_else(named).unwrap_or_default() {
            ListFormat::Parquet if !cfg!(feature = "parquet") => {
                Err(Failure::bad_input("this pcg was built without its `parquet` feature"))
            }
            ListFormat::Parquet if self.is_terminal() => {
                Err(Failure::bad_input("Parquet is not text; write it to a file with --out"))
            }
            format => Ok(format),
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.out.as_ref().is_none_or(|path| path.as_os_str() == "-") && io::stdout().is_terminal()
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
        write_to(self.out.as_deref(), write)
    }

    /// Writes a whole list, with a record for each of `items`.
    pub fn write_each<I, T: Listed>(
        &self,
        world: &World,
        items: &[I],
        record: impl Fn(&I) -> Result<T>,
    ) -> Result {
        let format = self.format()?;
        self.write(|out| {
            let mut list = ListWriter::begin::<T>(format, true, world, out)?;
            for chunk in items.chunks(512) {
                let encode = |run: &mut Items<'_>| {
                    chunk.iter().try_for_each(|item| run.write(&record(item)?))
                };
                list.append(Run::encode(format, encode)?)?;
            }
            list.end()
        })
    }
}

/// Some records, encoded without knowing where in their list they will go.
#[derive(Default)]
pub struct Run {
    bytes: Vec<u8>,
    cells: TypedRows,
    pub count: u64,
}

impl Run {
    pub fn encode(format: ListFormat, fill: impl FnOnce(&mut Items<'_>) -> Result) -> Result<Self> {
        let mut run = Self::default();
        let mut items = match format.plain() {
            Some(format) => Items::new(format, true, &mut run.bytes),
            None => Items {
                is_first: true,
                count: 0,
                encoder: Encoder::Cells(Cells::Typed(&mut run.cells)),
            },
        };
        fill(&mut items)?;
        run.count = items.count;
        drop(items);
        Ok(run)
    }
}

pub struct ListWriter<'a> {
    out: &'a mut dyn Write,
    format: ListFormat,
    /// How many records have been written.
    pub count: u64,
    #[cfg(feature = "parquet")]
    table: Option<Table>,
}

impl<'a> ListWriter<'a> {
    /// `has_header` says whether text and CSV begin with their titles.
    pub fn begin<T: Listed>(
        format: ListFormat,
        has_header: bool,
        world: &World,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        Self::begin_with::<T>(format, has_header, &T::extra_columns(world), out)
    }

    /// As `begin`, with the columns that follow those of `T`.
    pub fn begin_with<T: Listed>(
        format: ListFormat,
        has_header: bool,
        extras: &[ExtraColumn],
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        match format.plain().filter(|&format| has_header || format == Format::Json) {
            Some(Format::Csv) => {
                let mut names = T::csv_header();
                names.extend(extras.iter().map(|column| column.name.as_str()));
                writeln!(out, "{}", names.join(","))?;
            }
            Some(format) => begin_list::<T>(format, out)?,
            None => {}
        }
        #[cfg(feature = "parquet")]
        let table = (format == ListFormat::Parquet)
            .then(|| Table::new(&T::csv_header(), extras))
            .transpose()?;
        Ok(Self {
            out,
            format,
            count: 0,
            #[cfg(feature = "parquet")]
            table,
        })
    }

    pub fn append(&mut self, run: Run) -> Result {
        if self.format == ListFormat::Json && self.count > 0 && run.count > 0 {
            self.out.write_all(b",")?;
        }
        self.count += run.count;
        #[cfg(feature = "parquet")]
        if let Some(table) = &mut self.table {
            return table.append(run.cells, self.out);
        }
        Ok(self.out.write_all(&run.bytes)?)
    }

    pub fn flush(&mut self) -> Result {
        Ok(self.out.flush()?)
    }

    pub fn end(self) -> Result {
        #[cfg(feature = "parquet")]
        if let Some(table) = self.table {
            return table.end(self.out);
        }
        self.format.plain().map_or(Ok(()), |format| end_list(format, self.out))
    }
}
