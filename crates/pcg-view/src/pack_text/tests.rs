use pcg_data::{Pack, Problems};

use super::*;

const BASE: &str = "star.old = { class = 'O', weight = 2.0, mass_sun = [1.0, 2.0] }";

fn layered(texts: &[&str]) -> Json {
    let (mut tables, mut problems) = (Tables::new(), Problems::new());
    texts.iter().for_each(|text| tables.layer(&Pack::from_text("p", text), &mut problems));
    assert!(problems.is_empty(), "{problems}");
    as_json(&tables)
}

fn changed(text: &str, changes: Json) -> String {
    let changes: Vec<Change> = serde_json::from_value(changes).unwrap();
    change(text, &changes, &layered(&[BASE])).unwrap()
}

#[test]
fn comments_layout_and_line_ends_stay() {
    let text = "# Mine\r\n[star.a]\r\nweight  = 1   # rare\r\nmass_sun = [1, 2]\r\n";
    let after = changed(text, json!([[["star", "a", "weight"], 2.5]]));
    assert_eq!(after, text.replace("= 1 ", "= 2.5 "));
}

#[test]
fn every_way_to_write_a_table_takes_new_keys() {
    let changes = json!([[["star", "a", "x", "y"], 2], [["star", "a", "z"], { "by": "k" }]]);
    for text in ["", "star.a.z = 1", "star = { a = { z = 1 } }", "[star]\na = { remove = true }"] {
        let tables = layered(&[&changed(text, changes.clone())]);
        assert_eq!(tables["star"]["a"], json!({ "x": { "y": 2 }, "z": { "by": "k" } }), "{text}");
    }
}

#[test]
fn a_key_is_deleted_if_it_is_the_packs_own_and_removed_if_not() {
    let text = "[star.old]\ncolor = 1\nclass = 'X'\n";
    let own = changed(text, json!([[["star", "old", "color"], null]]));
    assert_eq!(own, "[star.old]\nclass = 'X'\n");
    let beneath = changed(text, json!([[["star", "old", "class"], null]]));
    assert_eq!(beneath, "[star.old]\ncolor = 1\n\n[star.old.class]\nremove = true\n");
}

#[test]
fn a_removed_row_takes_only_its_own_comments() {
    let text = "# Heading\n[star.a]\nx = [\n  1,\n]\n\n# Section\n\n# About b\n[star.b]\nx = 1 # own\n\
        [star.b.y]\nz = 2\n\n[star.c]\nx = 3\n";
    let removal = |id| json!([["star", id], null]);
    let after = changed(text, json!([removal("a"), removal("b")]));
    assert_eq!(after, "# Heading\n\n# Section\n\n[star.c]\nx = 3\n");
    let dotted = changed("# Heading\n\nstar.a.x = 1\nstar.b.x = 2\n", json!([removal("a")]));
    assert_eq!(dotted, "# Heading\n\nstar.b.x = 2\n");
    let swapped = changed("# Heading\n[star.a]\n", json!([removal("a"), [["star", "b", "x"], 1]]));
    assert_eq!(swapped, "# Heading\n\n[star.b]\nx = 1\n");
}

#[test]
fn a_row_that_was_removed_comes_back_as_it_is_given() {
    let (text, path) = ("[star.old]\nremove = true\n", ["star", "old"]);
    let fresh = changed(text, json!([[path, { "weight": 5 }]]));
    assert_eq!(layered(&[BASE, &fresh])["star"]["old"], json!({ "weight": 5 }));
    let same = json!({ "class": "O", "weight": 2, "mass_sun": [1, 2] });
    assert_eq!(changed(text, json!([[path, same]])), "");
}

#[test]
fn a_bare_weight_stays_bare_until_its_entry_has_more() {
    let text = "[table.t.entries]\nrat = 70  # common\n";
    let with = |id, key, value| changed(text, json!([[["table", "t", "entries", id, key], value]]));
    assert_eq!(with("rat", "weight", 5), text.replace("70", "5"));
    assert_eq!(with("bat", "weight", 5), format!("{text}bat = 5\n"));
    assert_eq!(with("rat", "count", 2), text.replace("70", "{ weight = 70, count = 2 }"));
}
