//! The `[kept.N]` sections of a world file.
//!
//! Format 1 holds each version of the tables whole. Format 2 holds only how a version differs from
//! the next, so a patch costs the file about its own size.

use pcg_core::SeldomSort;
use pcg_data::{Difference, Edition, KeyPath, Problem, Problems, Tables, quoted};

use super::assemble::read_content;
use super::file::{RESTORE, parse_address};
use super::saved::Kept;
use crate::records::Address;
use crate::tables::{Settings, read_plain};

/// Whether format 1 can hold them: it has no way to keep loot, or to name an edition.
pub(super) fn fit_first_format(kept: &[Kept]) -> bool {
    kept.iter().all(|kept| kept.loot.is_empty() && kept.content.edition == Edition::FIRST)
}

pub(super) fn write(kept: &[Kept], present: &Tables, format: u64) -> String {
    let addresses = |all: &[Address]| list(all.iter().map(|address| quoted(&address.to_string())));
    let mut text = String::new();
    for (number, Kept { content, systems, loot }) in (1..).zip(kept) {
        let name = format!("{number}");
        text += &format!("[kept.{name}]\nsystems = {}\n", addresses(systems));
        if format == 1 {
            text += &format!("\n{}", content.tables.to_toml_under(&["kept", &name, "tables"]));
            continue;
        }
        let next = kept.get(number).map_or(present, |next| &next.content.tables);
        let Difference { set, absent, .. } = content.tables.difference_from(next);
        if loot != systems {
            text += &format!("loot = {}\n", addresses(loot));
        }
        text += &format!("edition = {}\n", content.edition);
        if !absent.is_empty() {
            let paths = absent.iter().map(|path| list(path.iter().map(|key| quoted(key))));
            text += &format!("absent = {}\n", list(paths));
        }
        text += &format!("\n{}", set.to_toml_under(&["kept", &name, "changed"]));
    }
    text
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

pub(super) fn read(
    sections: &Tables,
    settings: &Settings,
    present: &Tables,
    format: u64,
) -> Result<Vec<Kept>, Problems> {
    let (mut kept, mut problems) = (Vec::<Kept>::new(), Problems::new());
    let mut numbers: Vec<&str> = sections.keys(&["kept"]).collect();
    numbers.seldom_sort_by_key(|number| number.len());
    for number in numbers.into_iter().rev() {
        let mut addresses = |key: &str| {
            let texts = read_plain::<Vec<String>>(sections, &["kept", number, key], &mut problems);
            texts.map(|texts| texts.iter().map(|text| parse_address(text)).collect()).transpose()
        };
        let systems: Vec<Address> = addresses("systems")?.unwrap_or_default();
        let (loot, edition, tables) = if format == 1 {
            (Vec::new(), Edition::FIRST, sections.within(&["kept", number, "tables"]))
        } else {
            let loot = addresses("loot")?.unwrap_or_else(|| systems.clone());
            let edition = read_plain(sections, &["kept", number, "edition"], &mut problems);
            let missing = || Problem::new(format!("`kept.{number}` has no edition"), RESTORE);
            let absent =
                read_plain::<Vec<KeyPath>>(sections, &["kept", number, "absent"], &mut problems);
            let changed = sections.within(&["kept", number, "changed"]);
            let next = kept.last().map_or(present, |next| &next.content.tables).clone();
            let tables = next.with_difference(Difference::new(changed, absent.unwrap_or_default()));
            (loot, Edition::new(edition.ok_or_else(missing)?)?, tables)
        };
        let content = read_content(&settings.clone().edition(edition), (tables, Problems::new()))?;
        kept.push(Kept { content, systems, loot });
    }
    kept.reverse();
    problems.into_result(kept)
}
