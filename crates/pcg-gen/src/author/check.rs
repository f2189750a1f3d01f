//! Checks given values against their forms and the tables, for edits and authored systems alike.

use pcg_core::Rgb;
use pcg_data::{Edition, Preset, Tables, suggest};

use crate::generate::{Entities, Traits};
use crate::records::{
    BODY, ENTITY, FieldValues, Form, Key, Member, NONE, RecordField, Scope, Table, Value,
    is_usable_name, owner_of,
};
use crate::tables::{Elements, Landmark, TableReader};

pub(super) const NO_OPEN_ORBITS: &str = "open orbits are not supported";

/// The deepest nesting of a game's data.
pub(super) const MAX_DATA_DEPTH: usize = 12;
const MAX_TEXT_BYTES: usize = 200;
const MAX_BANDS: usize = 64;

/// The path of a mistaken value, a message that follows that path in a sentence, and the remedy.
pub(crate) type Fault = (Vec<String>, String, String);

pub(crate) struct Checker<'a> {
    pub tables: &'a Tables,
    pub preset: Preset,
    pub edition: Edition,
    pub elements: &'a Elements,
    pub traits: &'a Traits,
    pub entities: &'a Entities,
}

fn fault(path: &[&str], message: impl Into<String>, remedy: impl Into<String>) -> Fault {
    (path.iter().map(|&key| key.to_owned()).collect(), message.into(), remedy.into())
}

fn refuse(path: &[&str], value: &Value, remedy: impl Into<String>) -> Fault {
    let shown: String = value.to_string().chars().take(60).collect();
    fault(path, format!("cannot be {shown}"), remedy)
}

impl Checker<'_> {
    pub fn check(&self, member: Member, table: Table) -> Result<FieldValues, Vec<Fault>> {
        if matches!(member, Member::Entity(entity) if self.entities.chain(entity.kind).is_none()) {
            let message = "is edited, and its kind is not in the tables";
            return Err(vec![fault(
                &["entity"],
                message,
                "keep its system, as `pcg data adopt` does",
            )]);
        }
        let faults: Vec<Fault> = table
            .iter()
            .filter_map(|(name, value)| self.field(member, name, value).err())
            .collect();
        if faults.is_empty() { Ok(FieldValues::new(member, table)) } else { Err(faults) }
    }

    /// Checks the edits that a landmark makes where too few match.
    pub fn check_ensure(&self, id: &str, landmark: &Landmark, reader: &mut TableReader<'_>) {
        let Some(table) = &landmark.row.ensure else { return };
        let member =
            if landmark.query.scope() == Scope::Body { Member::Planet(1) } else { Member::Star };
        let mut faults = self.check(member, table.clone()).err().unwrap_or_default();
        for key in [Key::Name, Key::Removed, Key::Position].map(|key| key.field().name) {
            let refusal =
                || fault(&[key], "cannot be ensured", "edit the landmark once it is found");
            faults.extend(table.contains_key(key).then(refusal));
        }
        faults.extend(table.is_empty().then(|| fault(&[], "makes no edit", "give it some fields")));
        for (within, message, remedy) in faults {
            let path =
                ["landmark", id, "ensure"].into_iter().chain(within.iter().map(String::as_str));
            reader.report(&path.collect::<Vec<_>>(), message, remedy);
        }
    }

    /// The field of this name, if such a member can be given it.
    pub fn settable(&self, member: Member, name: &str) -> Result<(Key, Form), Fault> {
        let owner = owner_of(member);
        match RecordField::settable_on(owner).find(|(field, _)| field.name == name) {
            Some((field, _)) if field.is_realistic_only() && self.preset == Preset::Classic => {
                Err(fault(&[name], "is not in the classic preset", "use the realistic one"))
            }
            Some((field, _)) if !field.is_in(self.edition) => {
                let message = format!("came with edition {}", field.edition());
                Err(fault(&[name], message, "see `pcg data upgrade` and `pcg data release`"))
            }
            Some((field, form)) => Ok((field.key, form)),
            None if matches!(member, Member::Belt(_)) => {
                Err(fault(&[name], "cannot be set on a belt", "set `belts` on its star"))
            }
            None => {
                let known = RecordField::settable_on(owner).map(|(field, _)| field);
                let what = match owner {
                    BODY => "a planet or moon",
                    ENTITY => "an entity",
                    _ => "this star",
                };
                let remedy =
                    suggest(name, known.filter(|it| it.is_in(self.edition)).map(|it| it.name));
                let remedy = format!("{remedy} (a game's own values go in `data.{name}`)");
                Err(fault(&[name], format!("is not a field that can be set on {what}"), remedy))
            }
        }
    }

    fn field(&self, member: Member, name: &str, value: &Value) -> Result<(), Fault> {
        let (key, form) = self.settable(member, name)?;
        if let (Key::Eccentricity, Some(1.0..)) | (Key::Axis, Some(..0.0)) =
            (key, value.as_number())
        {
            let remedy =
                format!("{NO_OPEN_ORBITS}; use an eccentricity of up to 0.999 and a positive axis");
            return Err(refuse(&[name], value, remedy));
        }
        self.form(&[name], form, value)?;
        let mut entries = value.as_table().into_iter().flatten();
        match key {
            Key::Name if !value.as_text().is_some_and(is_usable_name) => {
                let remedy =
                    "use a name that could not be taken for an address such as 42 or sol.3";
                Err(refuse(&[name], value, remedy))
            }
            Key::Data if !value.can_be_saved(MAX_DATA_DEPTH) => {
                let remedy = format!("use finite numbers, and at most {MAX_DATA_DEPTH} levels");
                Err(fault(&[name], "cannot be saved", remedy))
            }
            Key::Traits => entries.try_for_each(|(id, value)| {
                let checked = self.traits.check_given(member, id, value);
                checked.map_err(|remedy| refuse(&[name, id], value, remedy))
            }),
            Key::Fields => entries.try_for_each(|(id, value)| {
                let Member::Entity(entity) = member else { return Ok(()) };
                let checked = self.entities.check_given(entity.kind, id, value);
                checked.map_err(|remedy| refuse(&[name, id], value, remedy))
            }),
            Key::Surface => entries.try_for_each(|(key, value)| check_surface(key, value)),
            _ => Ok(()),
        }
    }

    fn form(&self, path: &[&str], form: Form, value: &Value) -> Result<(), Fault> {
        let within = |value: &Value, min: f64, max: f64| {
            value.as_number().filter(|number| (min..=max).contains(number))
        };
        let require = |fits: bool, remedy: &dyn Fn() -> String| {
            if fits { Ok(()) } else { Err(refuse(path, value, remedy())) }
        };
        let text = value.as_text().unwrap_or_default();
        match form {
            Form::Flag => require(value.as_flag().is_some(), &|| "use true or false".into()),
            Form::Number(min, max) => require(within(value, min, max).is_some(), &|| {
                format!("use a number from {min:?} to {max:?}")
            }),
            Form::Angle => self.form(path, Form::Number(-1e9, 1e9), value),
            Form::Whole(min, max) => {
                let is_exact = !matches!(value, Value::Integer(number) if *number > max as i64);
                let fits = is_exact && within(value, min, max).is_some_and(|n| n.fract() == 0.0);
                require(fits, &|| format!("use a whole number from {min} to {max}"))
            }
            Form::Text => {
                let fits = (1..=MAX_TEXT_BYTES).contains(&text.len())
                    && text.trim() == text
                    && !text.contains(char::is_control);
                let remedy = "bytes of text on one line, with no space at either end";
                require(fits, &|| format!("use 1 to {MAX_TEXT_BYTES} {remedy}"))
            }
            Form::Color => require(text.parse::<Rgb>().is_ok(), &|| "write it as #rrggbb".into()),
            Form::Position => {
                let list = value.as_list().unwrap_or_default();
                let fits = list.len() == 3 && list.iter().all(|n| within(n, -1e12, 1e12).is_some());
                require(fits, &|| "give x, y and z, each within 1e12 light years".into())
            }
            Form::Direction => {
                let parts = value.as_list().unwrap_or_default();
                let fits = parts.len() == 3
                    && parts.iter().all(|part| within(part, -1e12, 1e12).is_some())
                    && parts.iter().any(|part| within(part, -1e-12, 1e-12).is_none());
                require(fits, &|| "give x, y and z, not all 0".into())
            }
            Form::Row(table) => {
                let has_rows = self.tables.keys(&[table]).next().is_some();
                let may_be_none = table == "air" || (table == "faction" && has_rows);
                let fits = self.tables.contains(&[table, text]) || (text == NONE && may_be_none);
                require(fits, &|| suggest(text, self.tables.keys(&[table])))
            }
            Form::Table => require(value.as_table().is_some(), &|| {
                format!("give its keys, as in `{}.key = value`", path[0])
            }),
            Form::Shares => {
                self.form(path, Form::Table, value)?;
                value.as_table().into_iter().flatten().try_for_each(|(symbol, share)| {
                    let path = [path[0], symbol];
                    let symbols = || self.elements.0.iter().map(|element| &element.row.symbol);
                    if !symbols().any(|other| other == symbol) {
                        return Err(fault(
                            &path,
                            "is no element's symbol",
                            suggest(symbol, symbols()),
                        ));
                    }
                    self.form(&path, Form::Number(0.0, 1.0), share)
                })
            }
            Form::Bands(keys) => {
                let bands = value.as_list().filter(|bands| bands.len() <= MAX_BANDS);
                let names: Vec<&str> = keys.iter().map(|&(name, _)| name).collect();
                let is_whole = |band: &Value| {
                    band.as_table().is_some_and(|table| table.len() == keys.len())
                        && band.get(names[0]).and_then(Value::as_number)
                            < band.get(names[1]).and_then(Value::as_number)
                        && names.iter().all(|name| band.get(name).is_some())
                };
                require(bands.is_some_and(|bands| bands.iter().all(is_whole)), &|| {
                    let names = names.join(", ");
                    format!("list up to {MAX_BANDS} tables of {names}, with inner less than outer")
                })?;
                for (at, band) in bands.into_iter().flatten().enumerate() {
                    for (&(name, form), value) in
                        keys.iter().filter_map(|k| Some((k, band.get(k.0)?)))
                    {
                        self.form(&[path[0], &at.to_string(), name], form, value)?;
                    }
                }
                Ok(())
            }
        }
    }
}

fn check_surface(key: &str, value: &Value) -> Result<(), Fault> {
    let path = ["surface", key];
    if key == "blueprint" {
        return Err(fault(&path, "is not an override", "set `blueprint`"));
    } else if !value.can_be_saved(2) {
        return Err(refuse(&path, value, "use a finite number, text or a list of colours"));
    }
    #[cfg(feature = "surface")]
    if !crate::tables::IS_LEAN {
        crate::generate::add_override(&mut pcg_surface::Overrides::new(), key, value)
            .map_err(|problem| refuse(&path, value, problem.remedy()))?;
    }
    Ok(())
}
