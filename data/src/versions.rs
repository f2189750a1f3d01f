//! Two or three versions of the same tables: what differs, and merging them.

use std::collections::BTreeSet;

use crate::Tables;
use crate::node::{Map, Node, Value};
use crate::write::canonical_node;

/// The keys that lead to a value, starting with its table's name.
pub type KeyPath = Vec<String>;

/// What turns one version of the tables into another. See [`Tables::difference_from`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Difference {
    /// The values that are new or differ.
    pub set: Tables,
    /// The values that are gone.
    pub absent: Vec<KeyPath>,
}

impl Difference {
    /// A difference from its parts.
    #[must_use]
    pub fn new(set: Tables, absent: Vec<KeyPath>) -> Self {
        Self { set, absent }
    }
}

impl Tables {
    /// Whether both hold the same value at `path`, or both hold none.
    pub fn agrees_at(&self, other: &Self, path: &[&str]) -> bool {
        is_same(self.node(path), other.node(path))
    }

    /// The least that must be stored to get these tables back from `base`.
    pub fn difference_from(&self, base: &Self) -> Difference {
        let mut absent = Vec::new();
        let root = differing(&self.root, &base.root, &mut Vec::new(), &mut absent);
        Difference { set: Self { root }, absent }
    }

    /// Undoes [`difference_from`](Self::difference_from). No key has a meaning, unlike a pack's.
    #[must_use]
    pub fn with_difference(mut self, difference: Difference) -> Self {
        for path in &difference.absent {
            remove(&mut self.root, path);
        }
        overwrite(&mut self.root, difference.set.root);
        self
    }

    /// Takes one row of `from`, in place of any with that id.
    pub fn copy_row(&mut self, from: &Self, table: &str, id: &str) {
        let Some((rows, row)) = from.node(&[table]).zip(from.node(&[table, id])) else { return };
        if !self.root.contains_key(table) {
            let empty = Node { value: Value::Table(Map::new()), origin: rows.origin.clone() };
            self.root.insert(table.into(), empty);
        }
        if let Some(Node { value: Value::Table(own), .. }) = self.root.get_mut(table) {
            own.insert(id.to_owned(), row.clone());
        }
    }

    /// These tables, with the changes that turned `base` into `theirs`.
    ///
    /// Where both sides changed one value differently, or added different rows under one id, these
    /// tables' own is kept and its path is listed.
    ///
    /// ```
    /// # use pcg_data::{Pack, Problems, Tables};
    /// let read = |text| Tables::from_document(Pack::from_text("", text), &mut Problems::new());
    /// let base = read("star.red = { weight = 1, class = 'M' }");
    /// let ours = read("star.red = { weight = 9, class = 'M' }");
    /// let theirs = read("star.red = { weight = 2, class = 'K' }");
    ///
    /// let (merged, conflicts) = ours.merged(&base, &theirs);
    /// assert_eq!(merged.to_json(), r#"{"star":{"red":{"class":"K","weight":9}}}"#);
    /// assert_eq!(conflicts, [["star", "red", "weight"]]);
    /// ```
    #[must_use]
    pub fn merged(&self, base: &Self, theirs: &Self) -> (Self, Vec<KeyPath>) {
        let mut conflicts = Vec::new();
        let root = merged([&base.root, &self.root, &theirs.root], &mut Vec::new(), &mut conflicts);
        (Self { root }, conflicts)
    }
}

/// `5.0` is the same value as `5`, as it is to a world file's hash.
fn is_same(one: Option<&Node>, other: Option<&Node>) -> bool {
    one.map(canonical_node) == other.map(canonical_node)
}

fn differing(new: &Map, old: &Map, path: &mut KeyPath, absent: &mut Vec<KeyPath>) -> Map {
    let gone = old.keys().filter(|key| !new.contains_key(key));
    absent.extend(gone.map(|key| [&path[..], std::slice::from_ref(key)].concat()));
    let mut set = Map::new();
    for (key, node) in new {
        if let Some((new, old)) = node.as_table().zip(old.get(key).and_then(Node::as_table)) {
            path.push(key.clone());
            let inner = differing(new, old, path, absent);
            path.pop();
            if !inner.is_empty() {
                let origin = node.origin.clone();
                set.insert(key.clone(), Node { value: Value::Table(inner), origin });
            }
        } else if !is_same(Some(node), old.get(key)) {
            set.insert(key.clone(), node.clone());
        }
    }
    set
}

fn remove(map: &mut Map, path: &[String]) {
    match path {
        [] => {}
        [key] => drop(map.remove(key)),
        [key, rest @ ..] => {
            if let Some(Node { value: Value::Table(inner), .. }) = map.get_mut(key) {
                remove(inner, rest);
            }
        }
    }
}

fn overwrite(map: &mut Map, set: Map) {
    for (key, Node { value, origin }) in set {
        match (map.get_mut(&key).map(|node| &mut node.value), value) {
            (Some(Value::Table(old)), Value::Table(new)) => overwrite(old, new),
            (_, value) => drop(map.insert(key, Node { value, origin })),
        }
    }
}

fn merged(versions: [&Map; 3], path: &mut KeyPath, conflicts: &mut Vec<KeyPath>) -> Map {
    let mut map = Map::new();
    for key in versions.into_iter().flat_map(Map::keys).collect::<BTreeSet<_>>() {
        let [base, ours, theirs] = versions.map(|version| version.get(key));
        path.push(key.clone());
        let node = if is_same(base, theirs) || is_same(ours, theirs) {
            ours.cloned()
        } else if is_same(base, ours) {
            theirs.cloned()
        } else {
            // An absent table is an empty one. Two new rows under one id are two different things.
            let empty = Map::new();
            let no_rows = (path.len() == 1).then_some(&empty);
            match ([base, ours, theirs].map(|node| node.map_or(no_rows, Node::as_table)), ours) {
                ([Some(base), Some(own), Some(other)], node) => node.or(theirs).map(|node| Node {
                    value: Value::Table(merged([base, own, other], path, conflicts)),
                    origin: node.origin.clone(),
                }),
                _ => {
                    conflicts.push(path.clone());
                    ours.cloned()
                }
            }
        };
        path.pop();
        map.extend(node.map(|node| (key.clone(), node)));
    }
    map
}
