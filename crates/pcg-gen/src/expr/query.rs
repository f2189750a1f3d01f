//! A condition of the shared language, bound to the fields of records.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use pcg_core::SeldomSort;
use pcg_core::expr::{self, Clause, Condition, Declared, Type, Values, Vocabulary};
use pcg_data::suggest;

use super::{Fields, Getter, QueryError};
use crate::records::{Body, Scope, Subject};

/// A scope's position here is its level in the language.
const SCOPES: [Scope; 3] = [Scope::Star, Scope::System, Scope::Body];

/// A checked condition, such as `in_habitable_zone && star.class == "G" && radius_km > 5000`.
///
/// It borrows nothing, and suits every world that has the same tables.
///
/// ```
/// # use pcg_gen::{Settings, World};
/// let world = World::new(&Settings::new(42), &[])?;
/// let query = world.query("in_habitable_zone && composition.Fe > 0.1")?;
/// for address in world.find(&query, 1..=10_000).take(3) {
///     println!("{address}");
/// }
/// assert_eq!(world.query("radus_km > 1").unwrap_err().remedy(), "did you mean `radius_km`?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Query {
    text: String,
    condition: Condition,
    /// What reads each of the condition's variables.
    getters: Arc<[Getter]>,
    scope: Scope,
    /// The addresses that it measures distances from.
    pub(crate) places: Arc<[String]>,
    /// Empty unless the query joins several with `&&`.
    conditions: Vec<Query>,
}

impl Query {
    /// The longest query, in bytes.
    pub const MAX_LENGTH: usize = 4096;
    /// The deepest nesting of brackets, calls, `!` and `-`.
    pub const MAX_DEPTH: usize = expr::MAX_DEPTH;

    /// Checks a query's grammar, names and types.
    pub fn new(text: &str, fields: &Fields) -> Result<Self, QueryError> {
        if text.len() > Self::MAX_LENGTH {
            let (end, limit) = (text.floor_char_boundary(Self::MAX_LENGTH), Self::MAX_LENGTH);
            let message = format!("the query has {} bytes, and the limit is {limit}", text.len());
            return Err(QueryError::new(&text[..end], end..end, message, "shorten it".to_owned()));
        }
        let (mut getters, mut places) = (Vec::new(), Vec::new());
        let clauses = expr::parse(text, &Names(fields), &mut |name, _| {
            if let Some(field) = fields.find(name) {
                places.extend_from_slice(&field.places);
                getters.push(field.getter);
            }
            getters.len() - 1
        })
        .map_err(|mistake| QueryError::new(text, mistake.span, mistake.message, mistake.remedy))?;

        places.seldom_sort_by(Ord::cmp);
        places.dedup();
        let (getters, places): (Arc<[Getter]>, Arc<[String]>) = (getters.into(), places.into());
        let part = |text: &str, condition, scope, conditions| {
            let (text, getters) = (text.trim().to_owned(), Arc::clone(&getters));
            Self { text, condition, getters, scope, places: Arc::clone(&places), conditions }
        };
        let clause = |Clause { condition, level, span, .. }| {
            part(&text[span], condition, SCOPES[usize::from(level)], Vec::new())
        };
        let mut conditions: Vec<Self> = clauses.into_iter().map(clause).collect();
        if conditions.len() == 1 {
            return Ok(conditions.remove(0));
        }
        let scope = conditions.iter().map(Self::scope).max().unwrap_or(Scope::Star);
        let all = Condition::all(conditions.iter().map(|each| each.condition.clone()));
        Ok(part(text, all, scope, conditions))
    }

    /// The error for one of its `places` that leads nowhere.
    pub(crate) fn misplaced(&self, place: &str, message: String) -> QueryError {
        let span = self.text.find(place).map_or(0..0, |start| start..start + place.len());
        let remedy = "measure from x, y, z, an address, a name or a landmark";
        QueryError::new(&self.text, span, message, remedy.to_owned())
    }

    /// How much must be generated to be sure of an answer.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The conditions that its outermost `&&` joins, each as a query; or else itself alone.
    pub fn conditions(&self) -> &[Self] {
        if self.conditions.is_empty() { std::slice::from_ref(self) } else { &self.conditions }
    }

    /// Whether it holds, or `None` if that depends on more than the subject has.
    ///
    /// `Some(false)` for a star means that none of its own planets and moons can match. For its
    /// companions' too, see [`rules_out`](Self::rules_out).
    #[inline]
    pub fn decide(&self, subject: &Subject<'_>) -> Option<bool> {
        self.condition.decide(&Reading { getters: &self.getters, subject })
    }

    /// Whether a primary star, or a system, shows that no body of any of its stars can match.
    #[inline]
    pub fn rules_out(&self, subject: &Subject<'_>) -> bool {
        let fails = |companion| self.decide(&Subject { companion, ..*subject }) == Some(false);
        fails(None)
            && match subject.system {
                Some(system) => {
                    system.companion_planets.is_empty()
                        || system.companions.iter().all(|star| fails(Some(star)))
                }
                None => subject.star.source.other_suns(subject.star).iter().all(|star| {
                    self.decide(&Subject { companion: Some(star), ..*subject }) == Some(false)
                }),
            }
    }

    /// Whether it certainly holds.
    #[inline]
    pub fn holds(&self, subject: &Subject<'_>) -> bool {
        self.decide(subject) == Some(true)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Query").field(&self.text).finish()
    }
}

struct Names<'a>(&'a Fields);

impl Vocabulary for Names<'_> {
    fn is_open(&self) -> bool {
        false
    }

    fn declared(&self, name: &str) -> Option<Declared> {
        let field = self.0.find(name)?;
        let (kind, choices) = match &field.getter {
            Getter::Flag(_) => (Type::Flag, Arc::default()),
            Getter::Number(_) => (Type::Number, Arc::default()),
            Getter::Text(_, choices) => (Type::Text, Arc::clone(choices)),
        };
        Some(Declared::new(kind, field.scope as u8, choices))
    }

    fn remedy_for(&self, name: &str) -> String {
        self.0.remedy_for(name)
    }

    fn suggest(&self, word: &str, known: &[String]) -> String {
        suggest(word, known)
    }

    fn counting_level(&self) -> u8 {
        Scope::System as u8
    }
}

/// A query's variables, as one subject has them.
struct Reading<'a> {
    getters: &'a [Getter],
    subject: &'a Subject<'a>,
}

impl Values for Reading<'_> {
    #[inline]
    fn flag(&self, variable: usize) -> bool {
        matches!(&self.getters[variable], Getter::Flag(read) if read(self.subject))
    }

    #[inline]
    fn number(&self, variable: usize) -> f64 {
        let Getter::Number(read) = &self.getters[variable] else { return f64::NAN };
        read(self.subject)
    }

    #[inline]
    fn text(&self, variable: usize) -> Cow<'_, str> {
        let Getter::Text(read, _) = &self.getters[variable] else { return Cow::default() };
        read(self.subject)
    }

    #[inline]
    fn level(&self) -> u8 {
        self.subject.scope() as u8
    }

    fn count(&self, test: &Condition) -> f64 {
        let Some(system) = self.subject.system else { return f64::NAN };
        let passes = |body: &&Body<'_>| {
            let subject = &Subject { body: Some(body), ..*self.subject };
            test.decide(&Reading { getters: self.getters, subject }) == Some(true)
        };
        system.bodies().filter(passes).count() as f64
    }
}
