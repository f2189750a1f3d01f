//! The table of the fields that a query can name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use pcg_data::suggest;

use super::distance::{field_from, place_in};
use crate::records::{Scope, Subject};

pub(crate) type Read<T> = Arc<dyn Fn(&Subject<'_>) -> T + Send + Sync>;
pub(crate) type ReadText = Arc<dyn for<'a> Fn(&Subject<'a>) -> Cow<'a, str> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Getter {
    Flag(Read<bool>),
    /// NaN stands for no value.
    Number(Read<f64>),
    /// With every value that it can take, or none if there is no list.
    Text(ReadText, Arc<[String]>),
}

/// One named value of a star, system or body.
#[derive(Clone)]
pub struct Field {
    pub(crate) scope: Scope,
    pub(crate) getter: Getter,
    /// Whether a spawn table with its own default for this name keeps that, as it may be older.
    pub(crate) yields_to_defaults: bool,
    /// The addresses that it measures distances from, directly or through other fields.
    pub(crate) places: Arc<[String]>,
}

impl Field {
    fn new(scope: Scope, getter: Getter) -> Self {
        Self { scope, getter, yields_to_defaults: false, places: Arc::default() }
    }

    pub(crate) fn measuring_from(self, places: &[String]) -> Self {
        Self { places: places.into(), ..self }
    }

    /// Its value as a number, where true is 1 and false is 0. A text has none, which is NaN.
    ///
    /// So has a subject that holds less than the field's [`scope`](Self::scope).
    pub fn as_number(&self, subject: &Subject<'_>) -> f64 {
        match &self.getter {
            _ if self.scope > subject.scope() => f64::NAN,
            Getter::Flag(read) => f64::from(u8::from(read(subject))),
            Getter::Number(read) => read(subject),
            Getter::Text(..) => f64::NAN,
        }
    }

    /// Its value, if it is a text and the subject holds its [`scope`](Self::scope).
    pub fn as_text<'a>(&self, subject: &Subject<'a>) -> Option<Cow<'a, str>> {
        match &self.getter {
            Getter::Text(read, _) if self.scope <= subject.scope() => Some(read(subject)),
            _ => None,
        }
    }

    /// A condition.
    pub fn flag(scope: Scope, read: impl Fn(&Subject<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self::new(scope, Getter::Flag(Arc::new(read)))
    }

    /// A number. NaN stands for no value, and fails every comparison.
    pub fn number(
        scope: Scope,
        read: impl Fn(&Subject<'_>) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self::new(scope, Getter::Number(Arc::new(read)))
    }

    /// A text. If `choices` is not empty, comparing it with any other text is a mistake.
    pub fn text(
        scope: Scope,
        choices: Vec<String>,
        read: impl for<'a> Fn(&Subject<'a>) -> Cow<'a, str> + Send + Sync + 'static,
    ) -> Self {
        Self::new(scope, Getter::Text(Arc::new(read), choices.into()))
    }

    /// What a subject must hold for this to be read.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// `condition`, `number` or `text`.
    pub fn type_name(&self) -> &'static str {
        match self.getter {
            Getter::Flag(_) => "condition",
            Getter::Number(_) => "number",
            Getter::Text(..) => "text",
        }
    }

    /// Every value that a text can take, if they are known.
    pub fn choices(&self) -> &[String] {
        match &self.getter {
            Getter::Text(_, choices) => choices,
            Getter::Flag(_) | Getter::Number(_) => &[],
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {:?}", self.type_name(), self.scope)
    }
}

/// Fields by name. [`World::fields`](crate::World::fields) gives a world's, and a game can add more.
///
/// ```
/// # use pcg_gen::{Field, Query, Scope, Settings, World};
/// # let world = World::new(&Settings::new(1), &[])?;
/// let mut fields = world.fields();
/// fields.insert("star.visited", Field::flag(Scope::Star, |subject| subject.star.id < 10));
/// let query = Query::new("!star.visited", &fields)?;
/// assert!(query.holds_in(&world, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Fields {
    known: BTreeMap<String, Field>,
    /// Fields that only other worlds have, each with the reason.
    absent: BTreeMap<String, &'static str>,
}

impl Fields {
    /// Adds a field, or replaces the one of that name.
    pub fn insert(&mut self, name: impl Into<String>, field: Field) {
        let name = name.into();
        self.absent.remove(&name);
        self.known.insert(name, field);
    }

    /// The field of this name.
    pub fn get(&self, name: &str) -> Option<&Field> {
        self.known.get(name)
    }

    /// As [`get`](Self::get), but the name may also be a call such as `distance(42)`.
    pub fn find(&self, name: &str) -> Option<Field> {
        self.get(name).cloned().or_else(|| field_from(place_in(name)?).ok())
    }

    /// Every field, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Field)> {
        self.known.iter().map(|(name, field)| (name.as_str(), field))
    }

    /// A sentence about a name that is not here, if it is another world's or a field's in the wrong place.
    pub fn hint_for(&self, name: &str) -> Option<String> {
        match self.absent.get(name) {
            Some(reason) => Some(format!("{reason}.")),
            None => self.misplaced(name),
        }
    }

    fn misplaced(&self, name: &str) -> Option<String> {
        let name = without_owner(name);
        let is_meant = |other: &&String| {
            let last = other.rsplit('.').next().unwrap_or(other);
            let is_misplaced =
                after("star", other) == Some(name) || after("star", name) == Some(other);
            other.eq_ignore_ascii_case(name) || last == name || is_misplaced
        };
        let meant: Vec<String> =
            self.known.keys().filter(is_meant).map(|other| format!("`{other}`")).collect();
        (!meant.is_empty()).then(|| format!("did you mean {}?", meant.join(" or ")))
    }

    /// What to do about a name that is not here.
    pub fn remedy_for(&self, name: &str) -> String {
        let reason = self.absent.get(name).map(|&reason| reason.to_owned());
        let reason = reason.or_else(|| field_from(place_in(name)?).err());
        let is_cut =
            |known: &&String| known.strip_prefix(name).is_some_and(|it| it.starts_with('-'));
        let cut = || {
            Some(format!(
                "put a name with a `-` in backticks: `{}`",
                self.known.keys().find(is_cut)?
            ))
        };
        if let Some(remedy) = reason.or_else(|| self.misplaced(name)).or_else(cut) {
            return remedy;
        }
        let (name, names) = (without_owner(name), || self.known.keys().map(String::as_str));
        // A shared prefix would make every element look like a near match, so compare what follows.
        match name.split_once('.') {
            Some((owner, rest)) if names().any(|other| after(owner, other).is_some()) => {
                let remedy = suggest(rest, names().filter_map(|other| after(owner, other)));
                remedy.replace(" `", &format!(" `{owner}."))
            }
            Some(("traits" | "data", _)) => {
                "this world has no such key on any planet or moon; a star's starts with `star.`"
                    .into()
            }
            Some(_) | None => suggest(
                name,
                names().filter(|other| !other.contains('.') || other.starts_with("star.")),
            ),
        }
    }

    /// Notes why this world lacks a field that others have.
    pub(crate) fn lack(&mut self, name: String, reason: &'static str) {
        self.known.remove(&name);
        self.absent.insert(name, reason);
    }
}

fn after<'a>(owner: &str, name: &'a str) -> Option<&'a str> {
    name.strip_prefix(owner)?.strip_prefix('.')
}

/// A body's fields need no prefix, though people write one.
fn without_owner(name: &str) -> &str {
    ["planet", "moon", "body"].iter().find_map(|owner| after(owner, name)).unwrap_or(name)
}
