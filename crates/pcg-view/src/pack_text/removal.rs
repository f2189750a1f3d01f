//! Takes keys out of a pack's text, and keeps the comments that are not about them alone.
//!
//! A comment belongs to the line below it, so a removed line would take the file's heading, or a
//! section's, with it. Each line is marked instead, and dropped once the text is written out.

use toml_edit::{Decor, DocumentMut, Item, Table};

/// No TOML text holds this.
const MARK: char = '\0';

/// The document's text without these keys. `text` is what it was read from.
pub fn without(mut document: DocumentMut, text: &str, paths: &[&[String]]) -> String {
    paths.iter().for_each(|path| remove(document.as_item_mut(), path, text));
    document.to_string().split_inclusive('\n').filter(|line| !line.starts_with(MARK)).collect()
}

fn remove(item: &mut Item, path: &[String], text: &str) {
    match (item, path) {
        (Item::Table(table), [key]) => mark(table, key, text),
        (item, [key]) => drop(item.as_table_like_mut().map(|table| table.remove(key))),
        (item, [key, rest @ ..]) => {
            if let Some(inner) = item.as_table_like_mut().and_then(|table| table.get_mut(key)) {
                remove(inner, rest, text);
            }
        }
        (_, []) => {}
    }
}

fn mark(table: &mut Table, key: &str, text: &str) {
    let Some((mut key, item)) = table.get_key_value_mut(key) else { return };
    match item {
        Item::Table(inner) => mark_table(inner, text),
        Item::ArrayOfTables(tables) => tables.iter_mut().for_each(|it| mark_table(it, text)),
        _ => {
            // The next line has no gap of its own to set those comments apart, as a table has.
            mark_line(key.leaf_decor_mut(), text, "\n");
            // The value may span several lines.
            *item = Item::Value(false.into());
        }
    }
}

fn mark_table(table: &mut Table, text: &str) {
    mark_line(table.decor_mut(), text, "");
    for key in Vec::from_iter(table.iter().map(|(key, _)| key.to_owned())) {
        mark(table, &key, text);
    }
}

/// Of the comments above it, those stay that open the file or that a blank line sets apart.
fn mark_line(decor: &mut Decor, text: &str, gap: &str) {
    let above = decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
    let end = above.rfind("\n\n").or(above.rfind('\n').filter(|_| text.starts_with(above)));
    let kept = end.map(|end| &above[..=end]).filter(|kept| kept.contains('#'));
    let gap = if kept.is_some() && above.contains("\n\n") { gap } else { "" };
    decor.set_prefix(format!("{}{gap}{MARK}", kept.unwrap_or_default()));
}
