//! Entities: things that a pack puts on stars, bodies, belts and each other.
//!
//! Each is drawn only when it is asked for, from its host's seed, its kind's id and its number. So
//! a new kind moves nothing else, and the millionth costs what the first does.

mod kind;
mod naming;
mod orbit;
mod rows;
#[cfg(feature = "surface")]
mod site;

use std::sync::Arc;

use kind::Kind;
pub(crate) use naming::EntityNames;
use pcg_core::SeldomSort;
use pcg_data::{PackSchema, suggest};
use rows::EntityRow;

use crate::expr::{Field, Fields};
use crate::records::{
    Belt, EntityKind, HostKind, KindKey, KindOutline, MAX_ENTITY_DEPTH, NONE, Object, Scope,
    Subject, Value, is_kind_id,
};
use crate::tables::TableReader;

const MAX_KINDS: usize = 256;

/// The most entities that are made to count what lives on them throughout a system.
const MAX_HOSTS_COUNTED: f64 = 1000.0;

/// What already stands before a dot in the name of a field, or for a sort of record.
const RESERVED: [&str; 12] = [
    "atmosphere",
    "bodies",
    "companion",
    "composition",
    "data",
    "entities",
    "entity",
    "fields",
    "market",
    "stars",
    "traits",
    "systems",
];

#[derive(Debug, Default)]
pub(crate) struct Entities {
    /// In order of id.
    kinds: Vec<Arc<Kind>>,
    /// The same, as records use them.
    pub shared: Vec<Arc<dyn EntityKind>>,
    /// The addresses that their rules measure distances from.
    places: Vec<String>,
}

pub(super) fn add_schema(schema: &mut PackSchema) {
    schema.add_rows::<EntityRow>("entity");
}

impl Entities {
    pub fn read(reader: &mut TableReader<'_>, fields: &Fields) -> Self {
        let (mut entities, mut waiting) =
            (Self::default(), reader.optional::<EntityRow>("entity", MAX_KINDS));
        if waiting.is_empty() {
            return entities;
        }
        waiting.retain(|(id, row)| check_ids(reader, id, &row.on));
        let spawner = crate::tables::spawner(reader.tables);
        // Each round takes the kinds whose hosts are known, so each comes after its host.
        let mut tried: Vec<String> = Vec::new();
        for _ in 0..MAX_ENTITY_DEPTH {
            let is_ready = |(_, row): &mut (String, EntityRow)| {
                HostKind::named(&row.on).is_some() || tried.contains(&row.on)
            };
            for (id, row) in waiting.extract_if(.., is_ready).collect::<Vec<_>>() {
                let (parent, mut known) = (entities.kind(&row.on), fields.clone());
                entities.add_host_fields(&row.on, &mut known);
                tried.push(id.clone());
                let kind = Kind::read(reader, &spawner, (id, row), parent, &known);
                entities.kinds.extend(kind.map(Arc::new));
            }
        }
        // A row whose host has a mistake of its own is not blamed for that.
        let is_lost = |on: &String| tried.contains(on) || waiting.iter().any(|(id, _)| id == on);
        for (id, _) in waiting.iter().filter(|(_, row)| is_lost(&row.on)) {
            let message =
                format!("leads to a circle of entities, or a chain of over {MAX_ENTITY_DEPTH}");
            reader.report(
                &["entity", id, "on"],
                message,
                "put one of them on a star, body or belt",
            );
        }
        entities.kinds.seldom_sort_by(|one, other| one.outline.id.cmp(&other.outline.id));
        for kind in &entities.kinds {
            if let Some(other) =
                entities.by_key(kind.outline.key).filter(|it| it.outline.id != kind.outline.id)
            {
                let message = format!("has the same hash as `{}`", other.outline.id);
                reader.report(&["entity", &kind.outline.id], message, "rename one");
            }
        }
        entities.shared =
            entities.kinds.iter().map(|it| Arc::clone(it) as Arc<dyn EntityKind>).collect();
        Self { places: reader.place_names(), ..entities }
    }

    fn kind(&self, id: &str) -> Option<&Kind> {
        self.kinds.iter().map(|kind| &**kind).find(|kind| kind.outline.id == id)
    }

    fn by_key(&self, key: KindKey) -> Option<&Kind> {
        self.kinds.iter().map(|kind| &**kind).find(|kind| kind.outline.key == key)
    }

    pub fn key_of(&self, id: &str) -> Option<KindKey> {
        self.kind(id).map(|kind| kind.outline.key)
    }

    /// The ids of the kinds that lead to a kind, and then its own.
    pub fn chain(&self, key: KindKey) -> Option<&[String]> {
        self.by_key(key).map(|kind| &kind.outline.chain[..])
    }

    /// Why a path has no such step.
    pub fn explain_unknown(&self, id: &str) -> String {
        match self.kind(id) {
            Some(kind) => format!("`{id}` lives on `{}`", kind.row.on),
            None if self.kinds.is_empty() => {
                "this world has no entities; try `--pack frontier`".into()
            }
            None => {
                let known = self.kinds.iter().map(|kind| &kind.outline.id);
                format!("no kind of entity is called `{id}`; {}", suggest(id, known))
            }
        }
    }

    /// The id and the type of each of a kind's fields.
    pub fn field_types(&self, id: &str) -> Vec<(&str, &'static str)> {
        let fields =
            self.kind(id).into_iter().flat_map(|it| it.outline.fields.iter().zip(&it.fields));
        let mut types: Vec<_> =
            fields.map(|(id, (_, rule))| (id.as_str(), rule.sort.name())).collect();
        types.seldom_sort_by(Ord::cmp);
        types
    }

    /// Gives the remedy, if an entity's field cannot be given this value.
    pub fn check_given(&self, key: KindKey, field: &str, value: &Value) -> Result<(), String> {
        let kind = self.by_key(key).ok_or("its kind is not in the tables")?;
        let at = kind.outline.fields.iter().position(|id| id == field);
        let at = at.ok_or_else(|| {
            format!("it has no such field; {}", suggest(field, &kind.outline.fields))
        })?;
        let rule = &kind.fields[at].1;
        if rule.is_whole && value.as_number().is_some_and(|number| number.fract() != 0.0) {
            return Err("use a whole number".to_owned());
        }
        rule.check_given(value)
    }

    pub fn has_field(&self, key: KindKey, field: &str) -> bool {
        self.by_key(key).is_some_and(|kind| kind.outline.fields.iter().any(|id| id == field))
    }

    /// Adds `entities.KIND`, for those on a host, and `star.entities.KIND`, for a whole system's.
    pub fn add_counts(&self, fields: &mut Fields) {
        for kind in &self.kinds {
            let (key, on, id) = (kind.outline.key, kind.outline.on, &kind.outline.id);
            let here = Field::number(kind.scope, move |of| {
                host_in(of, on).map_or(f64::NAN, |host| host.remaining(key).into())
            });
            fields.insert(format!("entities.{id}"), here.measuring_from(&self.places));
            let parent = self.kind(&kind.row.on);
            if parent.is_some_and(|parent| parent.most > MAX_HOSTS_COUNTED) {
                continue;
            }
            let parent = parent.map(|parent| parent.outline.id.clone());
            let all = Field::number(Scope::System, move |of| {
                let Some(system) = of.system else { return f64::NAN };
                let count = |host: Object<'_>| f64::from(host.remaining(key));
                match &parent {
                    Some(parent) => {
                        system.entities_of_kind(parent).map(Object::from).map(count).sum()
                    }
                    None => system.hosts().map(count).sum(),
                }
            });
            fields.insert(format!("star.entities.{id}"), all.measuring_from(&self.places));
        }
    }

    /// Adds the fields of belts and of every kind, each under its kind's id.
    pub fn add_all_fields(&self, fields: &mut Fields) {
        add_belt_fields(fields);
        self.kinds.iter().for_each(|kind| kind.add_fields(fields));
    }

    /// Adds the fields of the belt or the entities that something `on` this would live on.
    fn add_host_fields(&self, on: &str, fields: &mut Fields) {
        match self.kind(on) {
            Some(parent) => {
                parent.add_fields(fields);
                self.add_host_fields(&parent.row.on, fields);
            }
            None if HostKind::named(on) == Some(HostKind::Belt) => add_belt_fields(fields),
            None => {}
        }
    }

    /// Says of each entity's field that it is not a star's or a body's.
    pub fn add_hints(&self, fields: &mut Fields) {
        for KindOutline { id: kind, fields: own, .. } in self.kinds.iter().map(|kind| &kind.outline)
        {
            let names = own
                .iter()
                .flat_map(|it| [it.clone(), format!("fields.{it}"), format!("{kind}.{it}")]);
            for name in names {
                if fields.get(&name).is_none() {
                    fields.lack(
                        name,
                        "it is a field of entities; search their kind, as with `--records KIND`",
                    );
                }
            }
        }
    }

    /// Adds what can be asked of one kind, and gives how much its subjects have.
    pub fn add_fields_of(&self, id: &str, fields: &mut Fields) -> Option<Scope> {
        let kind = self.kind(id)?;
        self.add_host_fields(&kind.row.on, fields);
        for host in kind.outline.chain.iter().filter_map(|id| self.kind(id)) {
            let key = host.outline.key;
            let name = Field::text(host.scope, Vec::new(), move |of| {
                of.entity.and_then(|it| it.ancestor(key)).map_or(NONE.into(), |it| it.name().into())
            });
            fields.insert(format!("{}.name", host.outline.id), name);
        }
        kind.add_own_fields(fields);
        Some(kind.scope)
    }

    /// Where an entity of a surface kind stands on its body's terrain.
    #[cfg(feature = "surface")]
    pub fn site(
        &self,
        entity: &crate::records::Entity<'_>,
        terrain: &pcg_surface::terrain::Terrain,
    ) -> Option<pcg_surface::terrain::Point> {
        let kind = self.by_key(entity.id.kind)?;
        (kind.outline.place == crate::records::Placement::Surface).then(|| {
            site::site(terrain, entity.seed().child("site"), kind.row.max_slope_deg.unwrap_or(15.0))
        })?
    }
}

/// Reports an id that cannot be used, or a host that does not exist.
fn check_ids(reader: &mut TableReader<'_>, id: &str, on: &str) -> bool {
    if !is_kind_id(id) || id.len() > 40 {
        let remedy = "use up to 40 of a to z, digits, `-` and `_`, starting with a letter";
        reader.report(&["entity", id], "could not be part of an address", remedy);
    } else if HostKind::named(id).is_some() || RESERVED.contains(&id) {
        reader.report(&["entity", id], "has an id that already means something else", "rename it");
    } else if HostKind::named(on).is_none() && !reader.tables.contains(&["entity", on]) {
        let known = HostKind::NAMES
            .into_iter()
            .map(|(name, _)| name)
            .chain(reader.tables.keys(&["entity"]));
        let message = format!("names `{on}`, which is nothing that an entity can live on");
        reader.report(&["entity", id, "on"], message, suggest(on, known));
    } else {
        return true;
    }
    false
}

/// Whichever of a subject and the things that it is on is such a host.
fn host_in<'a>(of: &Subject<'a>, on: HostKind) -> Option<Object<'a>> {
    Some(match on {
        HostKind::Star => Object::of_system(of.system?),
        HostKind::Belt => Object::of_belt(of.system?, of.belt?),
        HostKind::Entity(kind) => of.entity?.ancestor(kind)?.clone().into(),
        _ => Object::of_body(of.system?, of.body?),
    })
}

fn add_belt_fields(fields: &mut Fields) {
    let number = |read: fn(&Belt<'_>) -> f64| {
        Field::number(Scope::System, move |of| of.belt().map_or(f64::NAN, read))
    };
    let kind =
        Field::text(Scope::System, Vec::new(), |of| of.belt().map_or(NONE, |it| it.kind).into());
    fields.insert("belt.kind", kind);
    fields.insert("belt.inner_au", number(|belt| belt.inner_au));
    fields.insert("belt.outer_au", number(|belt| belt.outer_au));
    fields.insert("belt.mass_kg", number(|belt| belt.mass_kg));
}
