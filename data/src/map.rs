//! A table's values, in order of key.
//!
//! Most tables hold two or three, and a `BTreeMap` makes room for eleven. So small ones are lists.

use std::collections::{BTreeMap, btree_map};
use std::{slice, vec};

/// The most values in a list. Past this, adding one in the middle would be slow.
const MOST_LISTED: usize = 12;

#[derive(Clone, Debug)]
pub(crate) enum SmallMap<V> {
    List(Vec<(String, V)>),
    Tree(BTreeMap<String, V>),
}

fn search<V>(list: &[(String, V)], key: &str) -> Result<usize, usize> {
    list.binary_search_by(|(other, _)| other.as_str().cmp(key))
}

impl<V> SmallMap<V> {
    pub fn new() -> Self {
        Self::List(Vec::new())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::List(list) => list.len(),
            Self::Tree(tree) => tree.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get_key_value(&self, key: &str) -> Option<(&String, &V)> {
        match self {
            Self::List(list) => search(list, key).ok().map(|at| (&list[at].0, &list[at].1)),
            Self::Tree(tree) => tree.get_key_value(key),
        }
    }

    pub fn get(&self, key: &str) -> Option<&V> {
        self.get_key_value(key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut V> {
        match self {
            Self::List(list) => search(list, key).ok().map(|at| &mut list[at].1),
            Self::Tree(tree) => tree.get_mut(key),
        }
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Returns the value that the key had.
    pub fn insert(&mut self, key: String, value: V) -> Option<V> {
        let list = match self {
            Self::List(list) => list,
            Self::Tree(tree) => return tree.insert(key, value),
        };
        match search(list, &key) {
            Ok(at) => return Some(std::mem::replace(&mut list[at].1, value)),
            Err(at) if list.len() < MOST_LISTED => {
                list.reserve_exact(1);
                list.insert(at, (key, value));
            }
            Err(_) => {
                let mut tree = BTreeMap::new();
                tree.extend(list.drain(..).chain([(key, value)]));
                *self = Self::Tree(tree);
            }
        }
        None
    }

    pub fn remove_entry(&mut self, key: &str) -> Option<(String, V)> {
        match self {
            Self::List(list) => search(list, key).ok().map(|at| list.remove(at)),
            Self::Tree(tree) => tree.remove_entry(key),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<V> {
        self.remove_entry(key).map(|(_, value)| value)
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&String, &V) -> bool) {
        match self {
            Self::List(list) => list.retain(|(key, value)| keeps(key, value)),
            Self::Tree(tree) => tree.retain(|key, value| keeps(key, value)),
        }
    }

    pub fn iter(&self) -> Iter<'_, V> {
        match self {
            Self::List(list) => Iter::List(list.iter()),
            Self::Tree(tree) => Iter::Tree(tree.iter()),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }
}

impl<V> Default for SmallMap<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V> Extend<(String, V)> for SmallMap<V> {
    fn extend<I: IntoIterator<Item = (String, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(key, value)| drop(self.insert(key, value)));
    }
}

impl<V> FromIterator<(String, V)> for SmallMap<V> {
    fn from_iter<I: IntoIterator<Item = (String, V)>>(pairs: I) -> Self {
        let mut map = Self::new();
        map.extend(pairs);
        map
    }
}

pub(crate) enum Iter<'a, V> {
    List(slice::Iter<'a, (String, V)>),
    Tree(btree_map::Iter<'a, String, V>),
}

impl<'a, V> Iterator for Iter<'a, V> {
    type Item = (&'a String, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::List(list) => list.next().map(|(key, value)| (key, value)),
            Self::Tree(tree) => tree.next(),
        }
    }
}

impl<'a, V> IntoIterator for &'a SmallMap<V> {
    type Item = (&'a String, &'a V);
    type IntoIter = Iter<'a, V>;

    fn into_iter(self) -> Iter<'a, V> {
        self.iter()
    }
}

pub(crate) enum IntoIter<V> {
    List(vec::IntoIter<(String, V)>),
    Tree(btree_map::IntoIter<String, V>),
}

impl<V> Iterator for IntoIter<V> {
    type Item = (String, V);

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::List(list) => list.next(),
            Self::Tree(tree) => tree.next(),
        }
    }
}

impl<V> IntoIterator for SmallMap<V> {
    type Item = (String, V);
    type IntoIter = IntoIter<V>;

    fn into_iter(self) -> IntoIter<V> {
        match self {
            Self::List(list) => IntoIter::List(list.into_iter()),
            Self::Tree(tree) => IntoIter::Tree(tree.into_iter()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_acts_as_a_btree_map_at_every_size() {
        for keys in [5, MOST_LISTED, MOST_LISTED + 4, 60] {
            let (mut map, mut plain) = (SmallMap::new(), BTreeMap::new());
            for step in 0..500 {
                let key = ((step * 37 + step / 7) % keys).to_string();
                assert_eq!(map.get_mut(&key), plain.get_mut(&key));
                match step % 5 {
                    0 => assert_eq!(map.remove(&key), plain.remove(&key)),
                    _ => assert_eq!(map.insert(key.clone(), step), plain.insert(key, step)),
                }
                assert!(map.iter().eq(&plain) && map.len() == plain.len());
            }
            map.retain(|_, step| step % 2 == 0);
            assert!(map.into_iter().eq(plain.into_iter().filter(|(_, step)| step % 2 == 0)));
        }
    }

    #[test]
    fn a_small_one_has_no_spare_room() {
        let map = SmallMap::from_iter(["b", "a", "c"].map(|key| (key.to_owned(), ())));
        assert!(matches!(map, SmallMap::List(list) if list.capacity() == 3));
    }
}
