//! Mistakes in tables, each with its place and its remedy.

use std::fmt;

use crate::limits::MAX_PROBLEMS;
use crate::source::Origin;

/// One mistake: what is wrong, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    remedy: String,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    file: String,
    line: Option<usize>,
    excerpt: Option<String>,
}

impl Problem {
    /// A problem with no place. [`Tables::problem`](crate::Tables::problem) makes one at a key.
    pub fn new(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: remedy.into(), place: None }
    }

    /// Places the problem in a file, and on a line counted from 1.
    #[must_use]
    pub fn in_file(self, file: &str, line: Option<usize>) -> Self {
        Self { place: Some(Box::new(Place { file: file.to_owned(), line, excerpt: None })), ..self }
    }

    pub(crate) fn at(self, origin: &Origin) -> Self {
        let file = origin.source.name.clone();
        let place = Place { file, line: Some(origin.line()), excerpt: Some(origin.excerpt()) };
        Self { place: Some(Box::new(place)), ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }

    /// The file that holds the mistake.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.file.as_str())
    }

    /// The line that holds the mistake, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref()?.line
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // These quote the user's text, which must not act on a terminal.
        let printable = |text: &str| text.replace(|c: char| c.is_control() && c != '\n', " ");
        match (self.file().map(printable), self.line()) {
            (Some(file), Some(line)) => write!(formatter, "{file}:{line}: ")?,
            (Some(file), None) => write!(formatter, "{file}: ")?,
            (None, _) => {}
        }
        formatter.write_str(&printable(&self.message))?;
        if let Some(excerpt) = self.place.as_ref().and_then(|place| place.excerpt.as_ref()) {
            write!(formatter, "\n{excerpt}")?;
        }
        write!(formatter, "\n  help: {}", printable(&self.remedy))
    }
}

impl std::error::Error for Problem {}

/// Every mistake found, in order of file and line, so that all can be fixed in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems {
    listed: Vec<Problem>,
    unlisted: usize,
}

impl Problems {
    /// No problems yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem, unless the same one is already listed.
    pub fn push(&mut self, problem: Problem) {
        self.push_with(|| problem);
    }

    /// As [`push`](Self::push), but skips the work once the list is full.
    pub fn push_with(&mut self, problem: impl FnOnce() -> Problem) {
        if self.listed.len() >= MAX_PROBLEMS {
            self.unlisted += 1;
        } else {
            self.insert(problem());
        }
    }

    fn insert(&mut self, problem: Problem) {
        // An inherited mistake is found once for each heir, at the same place.
        let same = |other: &Problem| {
            *other == problem
                || (other.line().is_some()
                    && other.place == problem.place
                    && other.remedy == problem.remedy)
        };
        if !self.listed.iter().any(same) {
            let place = (problem.file(), problem.line());
            let at = self.listed.partition_point(|other| (other.file(), other.line()) <= place);
            self.listed.insert(at, problem);
        }
    }

    /// Adds all of `others`.
    pub fn append(&mut self, others: Self) {
        self.unlisted += others.unlisted;
        others.listed.into_iter().for_each(|problem| self.push(problem));
    }

    /// Whether nothing is wrong.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// How many problems were found, listed or not.
    pub fn len(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    /// The listed problems.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.listed.iter()
    }

    /// `value` if nothing is wrong, or else the problems.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { listed: vec![problem], unlisted: 0 }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len() > 1 {
            write!(formatter, "{} problems\n\n", self.len())?;
        }
        let listed: Vec<String> = self.listed.iter().map(Problem::to_string).collect();
        formatter.write_str(&listed.join("\n\n"))?;
        if self.unlisted > 0 {
            write!(formatter, "\n\nand {} more", self.unlisted)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}

/// A remedy for an unknown name: the near matches among `known`, or else what there is.
///
/// ```
/// assert_eq!(pcg_data::suggest("wieght", ["class", "weight"]), "did you mean `weight`?");
/// assert_eq!(pcg_data::suggest("x", ["class", "weight"]), "use one of `class`, `weight`");
/// ```
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    suggest_among(name, &Vec::from_iter(known.iter().map(S::as_ref)))
}

fn suggest_among(name: &str, known: &[&str]) -> String {
    const MOST_SHOWN: usize = 30;
    const MOST_COMPARED: usize = 64;

    let head = |text: &str| text.chars().take(MOST_COMPARED).collect::<String>().to_lowercase();
    let name = head(name);
    let mut near: Vec<(f64, &str)> = known
        .iter()
        .map(|&other| (strsim::jaro_winkler(&name, &head(other)), other))
        .filter(|&(likeness, _)| likeness > 0.8)
        .collect();
    // Only the best three are wanted, and a sort is much code.
    let nearest = std::iter::from_fn(|| {
        let best = (0..near.len()).min_by(|&one, &other| near[other].0.total_cmp(&near[one].0))?;
        Some(near.remove(best))
    });
    let near: Vec<(f64, &str)> = nearest.take(3).collect();
    if let Some(&(best, _)) = near.first() {
        let close = near.iter().filter(|(likeness, _)| best - likeness < 0.05);
        let names: Vec<String> = close.map(|(_, other)| format!("`{other}`")).collect();
        return format!("did you mean {}?", names.join(" or "));
    }
    let names: Vec<String> =
        known.iter().take(MOST_SHOWN).map(|other| format!("`{other}`")).collect();
    match known.len() {
        0 => "there are none to choose from; define it first".to_owned(),
        1..=MOST_SHOWN => format!("use one of {}", names.join(", ")),
        count => format!("use one of {} and {} more", names.join(", "), count - MOST_SHOWN),
    }
}
