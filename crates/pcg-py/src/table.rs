//! Any of the fields that a query can name, as columns.

use pcg_api::{Cancel, Error, ops, within};
use pcg_gen::{Field, Finder, Scope, Subject, World};
use pyo3::prelude::*;

use crate::arrays::Bytes;
use crate::stars::ids_from;

/// The most values in one table. This is checked as they are made.
const MAX_CELLS: u64 = 200_000_000;

pub struct Selection {
    pub fields: Vec<String>,
    pub query: Option<String>,
    pub first: u64,
    /// How many systems to look at.
    pub count: u64,
}

#[derive(IntoPyObject)]
pub enum Column {
    /// With NumPy's name for their type.
    Numbers(&'static str, Bytes),
    Texts(Vec<String>),
}

const FLAG: &str = "?";
const FLOAT: &str = "<f8";

impl Column {
    fn of(field: &Field) -> Self {
        match field.type_name() {
            "text" => Self::Texts(Vec::new()),
            "condition" => Self::Numbers(FLAG, Bytes::default()),
            _ => Self::Numbers(FLOAT, Bytes::default()),
        }
    }

    fn push(&mut self, field: &Field, subject: &Subject<'_>) {
        match self {
            Self::Texts(texts) => texts.push(field.as_text(subject).unwrap_or_default().into()),
            Self::Numbers(FLAG, bytes) => bytes.0.push(field.as_number(subject) as u8),
            Self::Numbers(_, bytes) => bytes.push([field.as_number(subject)]),
        }
    }
}

/// A row for each planet and moon that matches, or for each system if no field is a body's.
pub fn columns(
    world: &World,
    selection: &Selection,
    cancel: &Cancel,
) -> Result<Vec<Column>, Error> {
    let fields = selection.fields.iter().map(|name| ops::named_field(world, name));
    let fields = fields.collect::<Result<Vec<_>, _>>()?;
    let scope = fields.iter().map(Field::scope).max().unwrap_or(Scope::Star);
    let query = world.query(selection.query.as_deref().unwrap_or("true"))?;

    let (mut columns, mut cells) = (Vec::from_iter(fields.iter().map(Column::of)), 0);
    let mut add_row = |subject: &Subject<'_>| {
        columns.iter_mut().zip(&fields).for_each(|(column, field)| column.push(field, subject));
        cells += fields.len() as u64;
        within("the number of values (see `first` and `count`)", cells, MAX_CELLS).map(drop)
    };
    let ((ids, _), mut finder) = (ids_from(world, selection.first)?, Finder::new(world, &query));
    for (_, id) in (0..selection.count).zip(ids) {
        cancel.check()?;
        match scope {
            Scope::Body => finder
                .bodies(id)
                .try_for_each(|(system, body)| add_row(&Subject::member(system, body)))?,
            _ if !finder.matches(id) => {}
            Scope::System => add_row(&Subject::system(&world.system(id)?))?,
            Scope::Star => add_row(&Subject::star(&world.star(id)?))?,
        }
    }
    Ok(columns)
}
