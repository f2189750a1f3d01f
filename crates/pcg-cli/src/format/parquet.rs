//! Typed cells as a Parquet file, streamed a row group at a time.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use pcg_gen::{FieldOwner, FieldType, RecordField};

use super::columns::{ExtraColumn, field_of};
use super::csv::{Cell, TypedRows};
use crate::failure::{Failure, Result};

const GROUP_ROWS: usize = 16_384;

/// The type of a fixed column. It goes by name, so that a table with no rows has its types too.
fn type_of(name: &str) -> FieldType {
    let field = [FieldOwner::Star, FieldOwner::System, FieldOwner::Body]
        .into_iter()
        .find_map(|it| field_of(name, it));
    match name {
        "from" | "to" => FieldType::Whole,
        "biome" | "material" | "water" | "koppen" | "nebula" => FieldType::Text,
        _ => field.map_or(FieldType::Number, RecordField::field_type),
    }
}

fn declaration(name: &str, kind: FieldType) -> String {
    match kind {
        FieldType::Whole => format!("required int64 {name};"),
        FieldType::Text => format!("required binary {name} (STRING);"),
        FieldType::Flag => format!("required boolean {name};"),
        FieldType::Shares => format!(
            "required group {name} (MAP) {{ repeated group key_value {{ \
             required binary key (STRING); required double value; }} }}"
        ),
        _ => format!("optional double {name};"),
    }
}

/// The values of one column in one row group, with Parquet's levels for nulls and maps.
#[derive(Default)]
struct Column {
    texts: Vec<ByteArray>,
    numbers: Vec<f64>,
    wholes: Vec<i64>,
    flags: Vec<bool>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl Column {
    fn push(&mut self, cell: Cell, texts: &ByteArray) {
        let part = |range: Range<usize>| texts.slice(range.start, range.len());
        match cell {
            Cell::Text(text) => self.texts.push(part(text)),
            Cell::Whole(number) => self.wholes.push(number.try_into().unwrap_or(i64::MAX)),
            Cell::Flag(flag) => self.flags.push(flag),
            Cell::Number(number) => {
                self.definitions.push(number.is_some().into());
                self.numbers.extend(number);
            }
            Cell::Fractions(fractions) => {
                for at in 0..fractions.len().max(1) {
                    self.definitions.push((!fractions.is_empty()).into());
                    self.repetitions.push((at > 0).into());
                }
                for (symbol, fraction) in fractions {
                    self.texts.push(part(symbol));
                    self.numbers.push(fraction);
                }
            }
        }
    }

    /// Keeps the memory, since fresh pages are slow to touch.
    fn clear(&mut self) {
        let Self { texts, numbers, wholes, flags, definitions, repetitions } = self;
        texts.clear();
        numbers.clear();
        wholes.clear();
        flags.clear();
        definitions.clear();
        repetitions.clear();
    }

    fn write(&self, writer: &mut ColumnWriter<'_>) -> parquet::errors::Result<usize> {
        let [defined, repeated] = [&self.definitions, &self.repetitions]
            .map(|levels| (!levels.is_empty()).then_some(&levels[..]));
        match writer {
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                writer.write_batch(&self.texts, defined, repeated)
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                writer.write_batch(&self.numbers, defined, repeated)
            }
            ColumnWriter::Int64ColumnWriter(writer) => writer.write_batch(&self.wholes, None, None),
            ColumnWriter::BoolColumnWriter(writer) => writer.write_batch(&self.flags, None, None),
            _ => Err(ParquetError::General("a column has a type that no cell has".to_owned())),
        }
    }
}

pub struct Table {
    /// Writes to memory, which is emptied after each row group.
    writer: SerializedFileWriter<Vec<u8>>,
    columns: Vec<Column>,
    rows: usize,
}

impl Table {
    pub fn new(names: &[&str], extras: &[ExtraColumn]) -> Result<Self> {
        let mut declarations: String =
            names.iter().map(|name| declaration(name, type_of(name))).collect();
        declarations.extend(extras.iter().map(|column| declaration(&column.name, column.kind)));
        let schema = parse_message_type(&format!("message pcg {{ {declarations} }}"))?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
        // Nearly every value is unique, so dictionaries would only cost time.
        let properties = properties.set_dictionary_enabled(false).build();
        let writer = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties))?;
        let columns = (0..names.len() + extras.len()).map(|_| Column::default()).collect();
        Ok(Self { writer, columns, rows: 0 })
    }

    /// Takes whole rows.
    pub fn append(&mut self, rows: TypedRows, out: &mut dyn Write) -> Result {
        let (width, texts) = (self.columns.len(), ByteArray::from(rows.text.into_bytes()));
        for (cell, at) in rows.cells.into_iter().zip((0..width).cycle()) {
            self.columns[at].push(cell, &texts);
            self.rows += usize::from(at + 1 == width);
            if self.rows == GROUP_ROWS {
                self.write_group(out)?;
            }
        }
        Ok(())
    }

    pub fn end(mut self, out: &mut dyn Write) -> Result {
        if self.rows > 0 {
            self.write_group(out)?;
        }
        Ok(out.write_all(&self.writer.into_inner()?)?)
    }

    fn write_group(&mut self, out: &mut dyn Write) -> Result {
        let mut group = self.writer.next_row_group()?;
        for column in &mut self.columns {
            // A map is stored as two columns: its keys and its values.
            for _ in 0..if column.repetitions.is_empty() { 1 } else { 2 } {
                let Some(mut writer) = group.next_column()? else { break };
                column.write(writer.untyped())?;
                writer.close()?;
            }
            column.clear();
        }
        group.close()?;
        self.rows = 0;
        Ok(out.write_all(&std::mem::take(self.writer.inner_mut()))?)
    }
}

impl From<ParquetError> for Failure {
    fn from(error: ParquetError) -> Self {
        Self::BadInput(format!("cannot write Parquet: {error}"))
    }
}
