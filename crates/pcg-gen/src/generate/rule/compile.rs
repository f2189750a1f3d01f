//! Checks a rule against the fields that exist so far.

use pcg_core::spawn::Spawner;
use pcg_core::{Gather, SeldomSort, StableTable};
use pcg_data::{Problem, Problems, Tables};

use super::draws::TableDraws;
use super::{CaseRow, Draws, Rule, RuleRow};
use crate::expr::{Fields, Getter, Query};
use crate::records::Scope;

pub(in crate::generate) struct Compiler<'a> {
    pub tables: &'a Tables,
    pub fields: &'a Fields,
    pub spawner: &'a Result<Spawner, Problems>,
    /// Where the rule is written.
    pub path: &'a [&'a str],
    pub row: &'a RuleRow,
    /// The least that its subjects have. Those with less than `Body` never have a body.
    pub scope: Scope,
    /// The addresses that it has been found to measure from.
    pub places: Vec<String>,
}

impl Compiler<'_> {
    pub fn compile(mut self) -> Result<Rule, Problems> {
        let (id, row) = (self.path[self.path.len() - 1], self.row);
        if !id.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            let remedy = "use only letters, digits and `_` in its id";
            return Err(self.problem(&[], "could not be named in a query", remedy).into());
        }
        let when = self.query(&[], row.when.as_deref())?;
        let mut cases = Vec::new();
        for (at, case) in row.cases.iter().enumerate() {
            let path = ["cases", &at.to_string()];
            let source = self.source(&path, case)?.ok_or_else(|| self.one_source(&path))?;
            cases.push((self.query(&path, case.when.as_deref())?, source));
        }
        let RuleRow { range, chance, .. } = *row;
        let (choices, table) = (row.choices.clone(), row.table.clone());
        let own = self.source(&[], &CaseRow { when: None, choices, table, range, chance })?;
        cases.extend(own.map(|source| (None, source)));

        let sort = cases.first().ok_or_else(|| self.one_source(&[]))?.1.sort();
        if cases.iter().any(|(_, source)| source.sort() != sort) {
            let remedy = "give every case a `range`, every case a `chance`, or every case text";
            return Err(self.problem(&["cases"], "give values of different types", remedy).into());
        }
        let mut texts: Vec<String> = cases.iter().flat_map(|(_, source)| source.texts()).collect();
        texts.seldom_sort_by(Ord::cmp);
        texts.dedup();
        self.places.seldom_sort_by(Ord::cmp);
        self.places.dedup();
        Ok(Rule {
            scope: self.scope,
            sort,
            is_whole: row.whole,
            texts,
            places: self.places,
            when,
            cases,
        })
    }

    fn problem(
        &self,
        within: &[&str],
        message: impl AsRef<str>,
        remedy: impl Into<String>,
    ) -> Problem {
        self.tables.problem(&[self.path, within].concat(), message, remedy)
    }

    fn one_source(&self, path: &[&str]) -> Problem {
        let remedy = "give exactly one of `choices`, `table`, `range` and `chance`";
        self.problem(path, "must have one source for its value", remedy)
    }

    fn need(&mut self, path: &[&str], scope: Scope) -> Result<(), Problem> {
        if scope == Scope::Body && self.scope < Scope::Body {
            let remedy = "use `star.` fields, or ask about its bodies with `count(...) > 0`";
            return Err(self.problem(path, "reads a body's field, and is for stars", remedy));
        }
        self.scope = self.scope.max(scope);
        Ok(())
    }

    fn query(&mut self, path: &[&str], text: Option<&str>) -> Result<Option<Query>, Problem> {
        let (Some(text), path) = (text, [path, &["when"]].concat()) else { return Ok(None) };
        let query = Query::new(text, self.fields).map_err(|error| {
            let remedy = match error.message().contains("traits.") {
                true => "check the trait's id; traits may read each other, but not in a circle",
                false => error.remedy(),
            };
            self.problem(&path, format!("is not a valid query: {}", error.message()), remedy)
        })?;
        self.need(&path, query.scope())?;
        self.places.extend_from_slice(&query.places);
        Ok(Some(query))
    }

    fn source(&mut self, path: &[&str], row: &CaseRow) -> Result<Option<Draws>, Problems> {
        let at = |key: &'static str| [path, &[key]].concat();
        let source = match (&row.choices, &row.table, row.range, row.chance) {
            (None, None, None, None) => return Ok(None),
            (Some(choices), None, None, None) => {
                let rows = choices.iter().map(|(text, &weight)| (text, text.clone(), weight));
                let remedy = "give one a weight above 0";
                let refuse = |_| self.problem(&at("choices"), "has nothing to pick", remedy);
                Draws::Choices(
                    StableTable::new(rows).map_err(refuse)?,
                    choices.keys().cloned().collect(),
                )
            }
            (None, Some(table), None, None) => self.table(&at("table"), table)?,
            (None, None, Some(range), None) if self.row.whole => {
                let (min, max) = (range.min.ceil() as i64, range.max.floor() as i64);
                if min > max {
                    return Err(self
                        .problem(&at("range"), "holds no whole number", "widen it")
                        .into());
                }
                Draws::Whole(min, max)
            }
            (None, None, Some(range), None) => Draws::Range(range),
            (None, None, None, Some(chance)) => Draws::Chance(chance),
            _ => return Err(self.one_source(path).into()),
        };
        Ok(Some(source))
    }

    fn table(&mut self, path: &[&str], table: &str) -> Result<Draws, Problems> {
        let (mut problems, whole_path) = (Problems::new(), [self.path, path].concat());
        self.tables.check_reference(&whole_path, "table", table, &mut problems);
        let spawner = problems.into_result(self.spawner)?.as_ref().map_err(Problems::clone)?;
        let names = spawner.context_names(table).map_err(|error| self.tables.place(error))?;
        let (mut context, mut trial) = (Vec::new(), spawner.clone());
        for name in names {
            match self.fields.find(name) {
                Some(field) => {
                    self.need(path, field.scope())?;
                    match field.getter {
                        Getter::Text(..) => trial.set(name, ""),
                        _ => trial.set(name, 0),
                    }
                    self.places.extend_from_slice(&field.places);
                    context.push((name.to_owned(), field));
                }
                None if name.contains("traits.") => {
                    let message =
                        format!("reads `{name}`, which is not a trait that comes before it");
                    return Err(self
                        .problem(path, message, "check the id, and for a circle")
                        .into());
                }
                None => {}
            }
        }
        trial.prepare(table).map_err(|error| self.tables.place(error))?;
        let unique_names = spawner.unique_names(table).unwrap_or_default().into_iter();
        Ok(Draws::Table(Box::new(TableDraws {
            rolls: spawner.fresh_rolls(table).map_err(|error| self.tables.place(error))?,
            spare: Default::default(),
            unique_names: unique_names.map(str::to_owned).gather(),
            context,
        })))
    }
}
