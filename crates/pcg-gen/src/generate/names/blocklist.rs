//! Finding blocked words inside a name, or between it and what may follow it, and reserved names.

use std::collections::{HashSet, VecDeque};
use std::fmt;

use pcg_core::mix;

/// Reads a word once, letter by letter, however many are blocked.
pub(super) struct Blocklist(Vec<Node>);

#[derive(Clone, Default)]
struct Node {
    next: [u32; 26],
    is_word: bool,
    /// Whether a suffix could finish a blocked word from here.
    is_word_with_suffix: bool,
}

impl Blocklist {
    pub fn new(words: &[String], suffixes: &[String]) -> Self {
        let mut nodes = vec![Node::default()];
        for word in words {
            let word = word.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
            // Names have only these letters, so no other word can be in one.
            if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
                continue;
            }
            let mut at = 0;
            for (done, letter) in word.bytes().enumerate() {
                let (letter, rest) = (usize::from(letter - b'a'), &word[done..]);
                let could_be_suffix = rest.len() == 1 || rest.bytes().all(|b| b"ivx".contains(&b));
                nodes[at].is_word_with_suffix |=
                    could_be_suffix && suffixes.iter().any(|suffix| suffix.starts_with(rest));
                if nodes[at].next[letter] == 0 {
                    nodes[at].next[letter] = nodes.len() as u32;
                    nodes.push(Node::default());
                }
                at = nodes[at].next[letter] as usize;
            }
            nodes[at].is_word = true;
        }
        link_endings(&mut nodes);
        Self(nodes)
    }

    /// `word` has only the letters from a to z.
    #[inline]
    pub fn blocks(&self, word: &[u8]) -> bool {
        let (mut node, mut is_found) = (&self.0[0], false);
        for letter in word {
            node = &self.0[node.next[usize::from(letter - b'a')] as usize];
            is_found |= node.is_word;
        }
        is_found | node.is_word_with_suffix
    }
}

/// Makes a trie into Aho and Corasick's automaton, in which a node stands for all of its endings too.
fn link_endings(nodes: &mut [Node]) {
    // Only a word's own letters count, so it cannot be all suffix.
    nodes[0].is_word_with_suffix = false;
    let firsts = nodes[0].next.into_iter().filter(|&next| next != 0);
    let mut waiting = VecDeque::from_iter(firsts.map(|next| (next, 0)));
    while let Some((at, longest_ending)) = waiting.pop_front() {
        let ending = nodes[longest_ending as usize].clone();
        let node = &mut nodes[at as usize];
        node.is_word |= ending.is_word;
        node.is_word_with_suffix |= ending.is_word_with_suffix;
        for (next, after_ending) in node.next.iter_mut().zip(ending.next) {
            match *next {
                0 => *next = after_ending,
                longer => waiting.push_back((longer, after_ending)),
            }
        }
    }
}

/// Whole words, in lower case.
#[derive(Debug)]
pub(super) struct Reserved {
    words: HashSet<Vec<u8>>,
    /// A bit for each word's `sketch`, which spares most other words a slow hash.
    sketches: Box<[u64; 256]>,
}

impl Reserved {
    pub fn new(words: &[String]) -> Self {
        let words: HashSet<Vec<u8>> = words.iter().map(|word| word.to_lowercase().into()).collect();
        let mut sketches = Box::new([0; 256]);
        words.iter().map(|word| sketch(word)).for_each(|(at, bit)| sketches[at] |= bit);
        Self { words, sketches }
    }

    #[inline]
    pub fn contains(&self, word: &[u8]) -> bool {
        let (at, bit) = sketch(word);
        self.sketches[at] & bit != 0 && self.words.contains(word)
    }
}

#[inline]
fn sketch(word: &[u8]) -> (usize, u64) {
    let start = word.first_chunk().map_or(0, |&letters| u32::from_le_bytes(letters));
    let hash = mix(u64::from(start) << 32 | word.len() as u64);
    (hash as usize % 256, 1 << (hash >> 58))
}

impl fmt::Debug for Blocklist {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Blocklist").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use pcg_core::{Draw, Seed};

    use super::*;

    #[test]
    fn it_blocks_what_a_plain_search_would() {
        let mut stream = Seed::new(1).stream();
        let mut word = |least: i64| -> String {
            (0..stream.int(least..=least + 3))
                .map(|_| *stream.choose(&['a', 'b', 'i', 'v']).unwrap())
                .collect()
        };
        let suffixes = ["b", "i", "ii", "iv"].map(String::from);
        for _ in 0..200 {
            let blocked = [word(2), word(3), word(3)];
            let list = Blocklist::new(&blocked, &suffixes);
            for name in (0..100).map(|_| word(3)) {
                let begins_in_name = |whole: String| {
                    (0..name.len()).any(|at| blocked.iter().any(|it| whole[at..].starts_with(it)))
                };
                let expected = suffixes.iter().any(|suffix| begins_in_name(name.clone() + suffix));
                assert_eq!(list.blocks(name.as_bytes()), expected, "{name} {blocked:?}");
            }
        }
    }
}
