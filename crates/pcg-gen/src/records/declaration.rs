//! What is declared about a field: how to read it, where it appears, and how it can be set.

use pcg_astro::orbit::Orbit;
use pcg_data::Edition;

use super::fields::FIELDS;
use super::{Body, Datum, Environment, Evolution, Key, Member, Star, Subject, System};

/// Bits of `RecordField::owners`.
pub(crate) const PRIMARY: u8 = 1;
pub(crate) const COMPANION: u8 = 2;
pub(crate) const BODY: u8 = 4;
pub(crate) const ENTITY: u8 = 8;

/// The value of a text field, such as `air`, that is null in records.
pub(crate) const NONE: &str = "none";

/// The type of a field's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldType {
    /// True or false.
    Flag,
    /// A count or an id.
    Whole,
    /// Any other number.
    Number,
    /// A text.
    Text,
    /// x, y and z.
    Vector,
    /// From one number to another.
    Range,
    /// Fractions by element symbol.
    Shares,
    /// Values by name.
    Table,
    /// A list of tables.
    List,
}

/// The record, or the part of several, that has a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldOwner {
    /// Any star.
    Star,
    /// The primary star, within a whole system's record.
    System,
    /// Whatever has an orbit: a companion, a planet or a moon.
    Orbit,
    /// A planet or moon.
    Body,
}

/// The values that an edit or an author may give a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Flag,
    Number(f64, f64),
    Whole(f64, f64),
    /// Degrees, of which whole turns are dropped.
    Angle,
    Text,
    Color,
    Position,
    /// A vector of any length but zero.
    Direction,
    /// The id of a row of this table.
    Row(&'static str),
    /// Fractions by element symbol.
    Shares,
    /// A list of tables, each with exactly these keys.
    Bands(&'static [(&'static str, Form)]),
    /// A table whose contents have rules of their own.
    Table,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Read {
    /// It can be set, and is read through another field or not at all.
    Never,
    Star(for<'a> fn(&'a Star<'a>) -> Datum<'a>),
    /// Only the realistic preset has this part of a star.
    Evolution(fn(&Evolution) -> Datum<'static>),
    System(for<'a> fn(&'a System<'a>) -> Datum<'a>),
    Orbit(fn(&Orbit) -> f64),
    Body(for<'a> fn(&'a Body<'a>) -> Datum<'a>),
    /// Only the realistic preset has this part of a body.
    Environment(for<'a> fn(&'a Body<'a>, &'a Environment<'a>) -> Datum<'a>),
}

/// One field of stars, systems or bodies.
///
/// Records, queries, edits, roll contexts, columns, the schema and the manual all follow from the
/// one list of these.
///
/// ```
/// # use pcg_gen::{FieldOwner, RecordField, Settings, Subject, World};
/// let world = World::new(&Settings::new(42), &[])?;
/// let star = world.star(7)?;
/// let mass = RecordField::named(FieldOwner::Star, "mass_sun").unwrap();
/// assert_eq!(mass.read(&Subject::star(&star)).as_number(), Some(star.mass_sun));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RecordField {
    pub(crate) key: Key,
    pub(crate) name: &'static str,
    pub(super) about: &'static str,
    pub(super) kind: FieldType,
    pub(crate) read: Read,
    /// The edition that brought it.
    pub(super) since: u32,
    pub(super) is_recorded: bool,
    pub(super) is_queried: bool,
    pub(crate) form: Option<Form>,
    /// Who can be given it.
    pub(super) owners: u8,
    /// Whether other values follow from it.
    pub(crate) is_cause: bool,
}

/// These build the list in `fields.rs`.
impl RecordField {
    pub(super) const fn new(name: &'static str, kind: FieldType, read: Read) -> Self {
        let owners = match read {
            Read::Never => PRIMARY | COMPANION | BODY | ENTITY,
            Read::Star(_) | Read::Evolution(_) => PRIMARY | COMPANION,
            Read::System(_) => PRIMARY,
            Read::Orbit(_) => COMPANION | BODY,
            Read::Body(_) | Read::Environment(_) => BODY,
        };
        let is_read = !matches!(read, Read::Never);
        Self {
            key: Key::Name,
            name,
            about: "",
            kind,
            read,
            since: 1,
            is_recorded: is_read,
            is_queried: is_read,
            form: None,
            owners,
            is_cause: false,
        }
    }

    /// Edits and authors can set it, and nothing follows from it.
    pub(super) const fn settable(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }

    /// Edits and authors can set it, and whatever follows from it is then worked out again.
    pub(super) const fn cause(self, form: Form) -> Self {
        Self { is_cause: true, ..self.settable(form) }
    }

    pub(super) const fn only_on(self, owners: u8) -> Self {
        Self { owners, ..self }
    }

    pub(super) const fn only_in_queries(self) -> Self {
        Self { is_recorded: false, ..self }
    }

    pub(super) const fn not_in_queries(self) -> Self {
        Self { is_queried: false, ..self }
    }

    /// Worlds of earlier editions do not have it, in their records or their rules.
    pub(super) const fn since(self, edition: u32) -> Self {
        Self { since: edition, ..self }
    }
}

impl RecordField {
    /// Every field that can be read, in the order of records.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        FIELDS.iter().filter(|field| !matches!(field.read, Read::Never))
    }

    /// The field of this name. A body's may be one of its orbit's.
    pub fn named(owner: FieldOwner, name: &str) -> Option<&'static Self> {
        let fits = |own| own == owner || (own, owner) == (FieldOwner::Orbit, FieldOwner::Body);
        Self::all().find(|field| field.name == name && fits(field.owner()))
    }

    /// Its key in records. Queries put `star.` before that of a star or a system.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it means, in a sentence or two.
    pub fn about(&self) -> &'static str {
        self.about.trim()
    }

    /// The type of its values.
    pub fn field_type(&self) -> FieldType {
        self.kind
    }

    /// What has it.
    pub fn owner(&self) -> FieldOwner {
        match self.read {
            Read::Never | Read::Star(_) | Read::Evolution(_) => FieldOwner::Star,
            Read::System(_) => FieldOwner::System,
            Read::Orbit(_) => FieldOwner::Orbit,
            Read::Body(_) | Read::Environment(_) => FieldOwner::Body,
        }
    }

    /// The edition that brought it.
    pub fn edition(&self) -> Edition {
        Edition::new(self.since.into()).unwrap_or(Edition::NEWEST)
    }

    /// Whether worlds of this edition have it.
    #[inline]
    pub fn is_in(&self, edition: Edition) -> bool {
        self.since <= edition.number()
    }

    /// Whether the classic preset lacks it.
    pub fn is_realistic_only(&self) -> bool {
        matches!(self.read, Read::Evolution(_) | Read::Environment(_))
    }

    /// Whether serialised records hold it.
    pub fn is_in_records(&self) -> bool {
        self.is_recorded
    }

    /// Whether a query can name it.
    pub fn is_in_queries(&self) -> bool {
        use FieldType::{Flag, Number, Shares, Text, Whole};
        self.is_queried && matches!(self.kind, Flag | Whole | Number | Text | Shares)
    }

    /// Whether an edit or an authored system can set it.
    pub fn is_settable(&self) -> bool {
        let is_own = |other: &Self| other.name == self.name && other.owners & self.owners != 0;
        FIELDS.iter().any(|other| other.form.is_some() && is_own(other))
    }

    /// Its value for the subject's star, system or body, whichever has it. A body's star is the
    /// one that it orbits.
    #[inline(always)]
    pub fn read<'a>(&self, subject: &Subject<'a>) -> Datum<'a> {
        self.read_from(Some(subject.sun()), subject.system, subject.body)
    }

    /// Its value for a planet or moon alone. A star's or a system's field is absent.
    #[inline]
    pub fn read_body<'a>(&self, body: &'a Body<'a>) -> Datum<'a> {
        self.read_from(None, None, Some(body))
    }

    #[inline(always)]
    pub(super) fn read_from<'a>(
        &self,
        star: Option<&'a Star<'a>>,
        system: Option<&'a System<'a>>,
        body: Option<&'a Body<'a>>,
    ) -> Datum<'a> {
        let edition = || match body {
            Some(body) => Some(body.source.edition_of(body.star_id)),
            None => star.map(|star| star.source.edition_of(star.id)),
        };
        if self.since > 1 && !edition().is_some_and(|edition| self.is_in(edition)) {
            return Datum::Absent;
        }
        // An `Option` here would copy each datum, which costs more than reading it.
        match (self.read, star, system, body) {
            (Read::Star(read), Some(star), ..) => read(star),
            (Read::Evolution(read), Some(Star { evolution: Some(life), .. }), ..) => read(life),
            (Read::System(read), _, Some(system), _) => read(system),
            (Read::Orbit(read), .., Some(Body { orbit, .. }))
            | (Read::Orbit(read), Some(Star { orbit: Some(orbit), .. }), ..) => {
                Datum::Number(read(orbit))
            }
            (Read::Body(read), .., Some(body)) => read(body),
            (Read::Environment(read), .., Some(body @ Body { environment: Some(known), .. })) => {
                read(body, known)
            }
            _ => Datum::Absent,
        }
    }

    /// The fields that can be set on `PRIMARY`, `COMPANION`, `BODY` or any of several.
    pub(crate) fn settable_on(owners: u8) -> impl Iterator<Item = (&'static Self, Form)> {
        let own = FIELDS.iter().filter(move |field| field.owners & owners != 0);
        own.filter_map(|field| Some((field, field.form?)))
    }

    /// Whether this number is one that it can be given.
    pub(crate) fn takes(&self, number: f64) -> bool {
        matches!(self.form, Some(Form::Number(min, max)) if (min..=max).contains(&number))
    }

    /// The field of this name that such a member can be given.
    pub(crate) fn givable(member: Member, name: &str) -> Option<&'static Self> {
        Self::settable_on(owner_of(member)).map(|(field, _)| field).find(|field| field.name == name)
    }
}

impl Key {
    pub fn field(self) -> &'static RecordField {
        &FIELDS[self as usize]
    }
}

pub(crate) fn owner_of(member: Member) -> u8 {
    match member {
        Member::Star => PRIMARY,
        Member::Companion(_) => COMPANION,
        Member::Entity(_) => ENTITY,
        Member::Belt(_) => 0,
        _ => BODY,
    }
}
