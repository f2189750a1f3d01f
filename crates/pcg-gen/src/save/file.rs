//! The world file: settings, the complete tables, what was changed, then proof that it is whole.

use std::collections::BTreeMap;

use pcg_core::{Gather, Label, Seed};
use pcg_data::{Edition, Pack, Problem, Problems, TABLE_NAMES, Tables, decode_text, key, quoted};
use schemars::JsonSchema;
use serde::Deserialize;

use super::assemble::{assemble, read_content};
use super::edit_lines::{self, Edits};
use super::saved::Saved;
use super::{kept_sections, with_packs};
use crate::pipeline::World;
use crate::records::{Address, SpeltTable, Table};
use crate::tables::{Settings, read_plain};

/// The largest world file, in bytes: room for about a million edits.
pub const MAX_WORLD_BYTES: u64 = 64 << 20;

const FORMAT: u64 = 2;
pub(super) const RESTORE: &str = "restore it from a copy";
const REMERGE: &str = "if a merge of two branches made it, merge their versions with \
    `pcg data merge BASE OURS THEIRS` instead";

/// The sections that are not tables.
struct Extras {
    format: u64,
    landmarks: Tables,
    kept: Tables,
    edits: Edits,
}

const PREAMBLE: &str = "\
# A pcg world: its settings, complete tables and edits. `pcg --world` needs nothing else.
# Comments are yours to add, and are kept. The closing hash covers every value, so change those
# with `pcg edit` and `pcg data adopt`.
";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Head {
    format: u64,
    edition: Option<u64>,
    seed: String,
    preset: String,
    galaxy: String,
    stars: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Tail {
    rows: BTreeMap<String, usize>,
    hash: String,
}

#[derive(Deserialize, JsonSchema)]
struct Fields(#[schemars(with = "BTreeMap<String, serde_json::Value>")] Table);

pub(crate) fn to_toml(world: &World) -> String {
    let (settings, tables) = (world.settings(), world.tables());
    let Settings { seed, preset, galaxy, edition, .. } = settings;
    let Saved { edits: saved_edits, landmarks, kept } = Saved::of(world);
    // A world is written in the oldest format that holds it, so that older releases can open it.
    let is_first = *edition == Edition::FIRST && kept_sections::fit_first_format(&kept);
    let (format, edition) =
        if is_first { (1, String::new()) } else { (FORMAT, format!("edition = {edition}\n")) };
    let head = format!(
        "[world]\nformat = {format}\n{edition}seed = \"{seed}\"\npreset = \"{preset}\"\ngalaxy = {}\nstars = {}\n",
        quoted(galaxy),
        world.star_count(),
    );
    let (mut edits, mut lines) = (Edits::new(), String::new());
    for (address, fields) in saved_edits {
        let address = address.to_string();
        lines += &edit_lines::line(&address, &fields.to_table().into());
        edits.insert(address, fields);
    }
    let mut extras = write_landmarks(&landmarks) + &kept_sections::write(&kept, tables, format);
    // Hashing what a reader will parse keeps the two from ever disagreeing.
    let document = Pack::from_document("", extras.as_bytes());
    let mut parsed = Tables::from_document(document, &mut Problems::new());
    if !edits.is_empty() {
        extras += &format!("[edits]\n{lines}\n");
    }
    let parsed = Extras::split_off(&mut parsed, edits, format);

    let count = |(table, count): (&String, &usize)| format!("{table} = {count}");
    let counts: Vec<String> = row_counts(tables, &parsed).iter().map(count).collect();
    let (counts, hash) = (counts.join(", "), hash(settings, tables, &parsed));
    let tail = format!("[end]\nrows = {{ {counts} }}\nhash = \"{hash}\"\n");
    format!("{PREAMBLE}\n{head}\n{}{extras}{tail}", tables.to_toml())
}

pub(crate) fn from_toml(name: &str, bytes: &[u8], packs: &[Pack]) -> Result<World, Problems> {
    let (world, _) = load(name, bytes)?;
    if packs.is_empty() { Ok(world) } else { with_packs(&world, packs) }
}

/// A world, and whether its edits were read [a line at a time](edit_lines).
pub(super) type Loaded = (World, bool);

pub(super) fn load(name: &str, bytes: &[u8]) -> Result<Loaded, Problems> {
    let ((settings, tables, extras), is_in_lines) = read(name, bytes)?;
    let content = read_content(&settings, (tables, Problems::new()))?;
    let saved = read_extras(&settings, &content.tables, extras)?;
    Ok((assemble(&settings, content, saved)?, is_in_lines))
}

fn write_landmarks(landmarks: &BTreeMap<String, Address>) -> String {
    let line =
        |(id, at): (&String, &Address)| format!("{} = {}\n", key(id), quoted(&at.to_string()));
    let lines: String = landmarks.iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("[landmarks]\n{lines}\n") }
}

impl Extras {
    fn split_off(document: &mut Tables, edits: Edits, format: u64) -> Self {
        let (landmarks, kept) = (document.split_off("landmarks"), document.split_off("kept"));
        Self { format, landmarks, kept, edits }
    }
}

fn read_extras(settings: &Settings, tables: &Tables, extras: Extras) -> Result<Saved, Problems> {
    let (mut saved, mut problems) = (Saved::default(), Problems::new());
    let places =
        read_plain::<BTreeMap<String, String>>(&extras.landmarks, &["landmarks"], &mut problems);
    for (name, place) in places.into_iter().flatten() {
        saved.landmarks.insert(name, parse_address(&place)?);
    }
    for (place, table) in extras.edits {
        saved.edits.push((parse_address(&place)?, table));
    }
    saved.kept = kept_sections::read(&extras.kept, settings, tables, extras.format)?;
    problems.into_result(saved)
}

pub(super) fn parse_address(text: &str) -> Result<Address, Problem> {
    text.parse::<Address>().map_err(|error| Problem::new(error.to_string(), RESTORE))
}

fn refusal(name: &str, message: &str, remedy: &str) -> Problems {
    Problem::new(message, remedy).in_file(name, None).into()
}

type Contents = (Settings, Tables, Extras);

fn read(name: &str, bytes: &[u8]) -> Result<(Contents, bool), Problems> {
    if bytes.len() as u64 > MAX_WORLD_BYTES {
        let message = format!("a world file cannot be larger than {} MiB", MAX_WORLD_BYTES >> 20);
        return Err(refusal(name, &message, "keep large game data in a file of its own"));
    }
    // The hash proves the quick way right. On any failure, the slow way says what is wrong.
    let quickly = || {
        let text = decode_text(name, bytes).ok()?;
        let (rest, lines) = edit_lines::cut(&text)?;
        read_document(name, rest.as_bytes(), edit_lines::parse(lines)?).ok()
    };
    match quickly() {
        Some(contents) => Ok((contents, true)),
        None => Ok((read_document(name, bytes, Edits::new())?, false)),
    }
}

/// `edits` holds any that have been cut out of the document.
fn read_document(name: &str, bytes: &[u8], mut edits: Edits) -> Result<Contents, Problems> {
    let refuse = |message: &str, remedy: &str| refusal(name, message, remedy);
    let mut problems = Problems::new();
    let mut tables = Tables::from_document(Pack::from_document(name, bytes), &mut problems);
    if !problems.is_empty() {
        let message = "this is not a world file, or it is damaged or cut short";
        let remedy = format!("mend the line shown, or {RESTORE}; {REMERGE}");
        problems.append(refuse(message, &remedy));
        return Err(problems);
    }
    let (head, tail) = (tables.split_off("world"), tables.split_off("end"));
    let uncut = tables.split_off("edits");

    // The format comes first, since a newer one may differ in anything else.
    match read_plain::<u64>(&head, &["world", "format"], &mut Problems::new()) {
        Some(1..=FORMAT) => {}
        Some(format) if format > FORMAT => {
            let message =
                format!("this world has format {format}, and this pcg reads up to {FORMAT}");
            return Err(refuse(&message, "open it with a newer pcg"));
        }
        _ => {
            let message = "this is not a world file: it has no valid `format` under [world]";
            return Err(refuse(message, "make one with `pcg generate`; give a pack with `--data`"));
        }
    }
    if !tail.contains(&["end", "hash"]) {
        return Err(refuse("the world file is cut short: its closing hash is missing", RESTORE));
    }
    let head = read_plain::<Head>(&head, &["world"], &mut problems);
    let tail = read_plain::<Tail>(&tail, &["end"], &mut problems);
    let uncut = read_plain::<BTreeMap<String, Fields>>(&uncut, &["edits"], &mut problems);
    let (head, tail) = head.zip(tail).filter(|_| problems.is_empty()).ok_or(problems)?;
    let uncut = uncut.into_iter().flatten();
    edits.extend(uncut.map(|(address, Fields(fields))| (address, SpeltTable::new(&fields))));
    let extras = Extras::split_off(&mut tables, edits, head.format);

    let counts = row_counts(&tables, &extras);
    if let Some(table) =
        tail.rows.keys().chain(counts.keys()).find(|t| counts.get(*t) != tail.rows.get(*t))
    {
        let [found, saved] = [&counts, &tail.rows].map(|rows| rows.get(table).unwrap_or(&0));
        let message =
            format!("the world file is damaged: `{table}` has {found} rows, and had {saved}");
        return Err(refuse(&message, &format!("{RESTORE}; {REMERGE}")));
    }
    let edition = Edition::new(head.edition.unwrap_or(1))?;
    let settings = head.preset.parse().ok().map(|preset| {
        Settings::new(Seed::from_text(&head.seed))
            .preset(preset)
            .galaxy(head.galaxy)
            .stars(head.stars)
            .edition(edition)
    });
    let is_whole = |settings: &Settings| hash(settings, &tables, &extras) == tail.hash;
    match settings
        .filter(|settings| head.edition.is_some() == (head.format > 1) && is_whole(settings))
    {
        Some(settings) => {
            // Leaving out a table that a newer release reads would give another universe.
            let unknown = tables.keys(&[]).find(|table| !TABLE_NAMES.contains(table));
            if let Some(table) = unknown {
                let message =
                    format!("this world has a `{table}` table, which this pcg does not know");
                return Err(refuse(&message, "open it with a newer pcg"));
            }
            Ok((settings, tables, extras))
        }
        None => Err(refuse(
            "the world file has been changed or damaged: its values do not match its hash",
            &format!(
                "undo the change or {RESTORE}, and use `pcg edit` or `pcg data adopt`; {REMERGE}"
            ),
        )),
    }
}

fn row_counts(tables: &Tables, extras: &Extras) -> BTreeMap<String, usize> {
    let sections = [tables, &extras.landmarks, &extras.kept].into_iter();
    let named = sections.flat_map(|tables| tables.keys(&[]).map(move |table| (tables, table)));
    let counts = named.map(|(tables, table)| (table.to_owned(), tables.keys(&[table]).count()));
    counts
        .chain((!extras.edits.is_empty()).then(|| ("edits".to_owned(), extras.edits.len())))
        .gather()
}

/// Covers the parsed values, so comments, layout and encoding may change freely.
fn hash(settings: &Settings, tables: &Tables, extras: &Extras) -> String {
    let Settings { seed, preset, galaxy, stars, edition } = settings;
    let mut text = format!("{seed}\n{preset}\n{galaxy}\n{}\n", stars.unwrap_or(0));
    if extras.format > 1 {
        text += &format!("format {}\nedition {edition}\n", extras.format);
    }
    text += &tables.to_canonical();
    for section in [&extras.landmarks, &extras.kept] {
        if section.keys(&[]).next().is_some() {
            text += &section.to_canonical();
        }
    }
    edit_lines::spell(&extras.edits, &mut text);
    format!("{:016x}", Label::new(&text).value())
}
