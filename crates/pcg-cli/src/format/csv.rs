//! The cells of a table: as CSV, in which a user's text stays text, or with their types.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write as _};
use std::io::Write;
use std::ops::Range;

use pcg_gen::{Body, Composition, Datum, FieldType, RecordField, Star, Subject, System, Value};

use super::columns::{BODY_FIELDS, STAR_FIELDS, later_body_fields, later_star_fields};
use crate::failure::Result;

/// A cell that keeps its type.
#[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet reads cells back"))]
pub enum Cell {
    Text(Range<usize>),
    Number(Option<f64>),
    Whole(u64),
    Flag(bool),
    Fractions(Vec<(Range<usize>, f64)>),
}

/// Rows of typed cells, whose texts are all parts of one.
#[derive(Default)]
pub struct TypedRows {
    pub cells: Vec<Cell>,
    pub text: String,
}

impl TypedRows {
    fn keep(&mut self, text: impl Display) -> Range<usize> {
        let start = self.text.len();
        write!(self.text, "{text}").ok();
        start..self.text.len()
    }
}

pub struct CsvRows<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// A whole row is written much faster than its cells would be.
    row: csv::ByteRecord,
    cell: String,
}

/// Writes rows cell by cell. It flushes when dropped.
pub enum Cells<'a> {
    Csv(Box<CsvRows<'a>>),
    Typed(&'a mut TypedRows),
}

impl<'a> Cells<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        let (writer, row) = (csv::Writer::from_writer(out), csv::ByteRecord::new());
        Self::Csv(Box::new(CsvRows { writer, row, cell: String::new() }))
    }

    /// Writes a cell in whichever of its two forms is wanted.
    fn cell(&mut self, typed: impl FnOnce(&mut TypedRows) -> Cell, text: impl Display) -> Result {
        match self {
            Self::Typed(rows) => {
                let cell = typed(rows);
                rows.cells.push(cell);
            }
            Self::Csv(rows) => {
                let CsvRows { row, cell, .. } = &mut **rows;
                cell.clear();
                write!(cell, "{text}").ok();
                if cell.starts_with(['\t', '\r'])
                    || cell.trim_start().starts_with(['=', '+', '-', '@'])
                {
                    cell.insert(0, '\'');
                }
                row.push_field(cell.as_bytes());
            }
        }
        Ok(())
    }

    /// In CSV, text that a spreadsheet would run as a formula gets a leading `'`.
    pub fn text(&mut self, text: impl Display) -> Result {
        self.cell(|rows| Cell::Text(rows.keep(&text)), &text)
    }

    pub fn whole(&mut self, number: u64) -> Result {
        self.cell(|_| Cell::Whole(number), number)
    }

    pub fn flag(&mut self, flag: bool) -> Result {
        self.cell(|_| Cell::Flag(flag), flag)
    }

    /// A number, unrounded, or an empty cell for none.
    pub fn number(&mut self, number: impl Into<Option<f64>>) -> Result {
        let (number, mut buffer) = (number.into(), zmij::Buffer::new());
        match self {
            Self::Typed(rows) => rows.cells.push(Cell::Number(number)),
            Self::Csv(rows) => {
                rows.row.push_field(number.map_or("", |it| buffer.format(it)).as_bytes())
            }
        }
        Ok(())
    }

    /// A number of single precision, with the digits that JSON gives it.
    pub fn single(&mut self, number: f32) -> Result {
        self.number(zmij::Buffer::new().format(number).parse().ok())
    }

    pub fn end_row(&mut self) -> Result {
        if let Self::Csv(rows) = self {
            rows.writer.write_byte_record(&rows.row)?;
            rows.row.clear();
        }
        Ok(())
    }

    /// The cells of `STAR_COLUMNS`.
    pub fn star(&mut self, star: &Star<'_>) -> Result {
        self.fields(STAR_FIELDS.iter().copied(), &Subject::star(star))
    }

    /// The cells of `ExtraColumn::of_stars`.
    pub fn star_extras(&mut self, star: &Star<'_>) -> Result {
        self.traits(star.world().star_traits(), &star.traits())?;
        self.fields(later_star_fields(star.world()), &Subject::star(star))?;
        if star.world().has_regions() {
            self.text(star.region().unwrap_or_default())?;
        }
        if star.world().factions().next().is_some() {
            let territory = star.territory().unwrap_or_default();
            self.text(territory.faction.unwrap_or_default())?;
            self.number(territory.influence)?;
            self.flag(territory.frontier)?;
            self.number(territory.capital_ly)?;
        }
        Ok(())
    }

    /// The cells of `BODY_COLUMNS`, and of `ExtraColumn::of_bodies`.
    pub fn body<'w>(&mut self, system: &System<'w>, body: &Body<'w>) -> Result {
        let (world, subject) = (system.star.world(), Subject::member(system, body));
        self.fields(BODY_FIELDS.iter().copied(), &subject)?;
        self.traits(world.body_traits(), &system.traits_of(body))?;
        self.fields(later_body_fields(world), &subject)
    }

    fn fields(
        &mut self,
        mut fields: impl Iterator<Item = &'static RecordField>,
        subject: &Subject<'_>,
    ) -> Result {
        fields.try_for_each(|field| match (&field.read(subject), field.field_type()) {
            (&Datum::Number(number), _) => self.number(number),
            (&Datum::Whole(number), _) => self.whole(number),
            (&Datum::Flag(flag), _) => self.flag(flag),
            (Datum::Text(text), _) => self.text(text),
            (Datum::Written(text), _) => self.text(text),
            (Datum::Shares(shares), _) => self.composition(shares),
            (Datum::Vector(vector), _) => vector.iter().try_for_each(|&it| self.number(it)),
            // The rest are values that this record lacks.
            (_, FieldType::Vector) => (0..3).try_for_each(|_| self.number(None)),
            (_, FieldType::Whole) => self.whole(0),
            (_, FieldType::Flag) => self.flag(false),
            (_, FieldType::Text) => self.text(""),
            _ => self.number(None),
        })
    }

    /// A trait that is lacking is an empty cell, or false.
    pub fn traits<'w>(
        &mut self,
        mut columns: impl Iterator<Item = (&'w str, &'static str)>,
        values: &BTreeMap<&str, Value>,
    ) -> Result {
        columns.try_for_each(|(id, type_name)| match (type_name, values.get(id)) {
            ("condition", value) => self.flag(value == Some(&Value::Flag(true))),
            ("number", Some(&Value::Integer(whole)))
                if matches!(self, Self::Csv(..)) && whole >= 0 =>
            {
                self.whole(whole as u64)
            }
            ("number", value) => self.number(value.and_then(Value::as_number)),
            (_, value) => self.text(value.and_then(Value::as_text).unwrap_or_default()),
        })
    }

    fn composition(&mut self, composition: &Composition<'_>) -> Result {
        let text = fmt::from_fn(|formatter| {
            composition.iter().enumerate().try_for_each(|(at, (symbol, fraction))| {
                let space = if at == 0 { "" } else { " " };
                write!(formatter, "{space}{symbol}:{}", zmij::Buffer::new().format(fraction))
            })
        });
        let typed = |rows: &mut TypedRows| {
            Cell::Fractions(
                composition.iter().map(|(symbol, share)| (rows.keep(symbol), share)).collect(),
            )
        };
        self.cell(typed, text)
    }
}
