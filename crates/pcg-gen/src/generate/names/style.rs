//! The `name_style` table: a numbering of all the words that some sounds can make.

use std::sync::OnceLock;

use pcg_core::{Seed, mix};
use schemars::JsonSchema;
use serde::Deserialize;

use super::CHOICES;
use crate::tables::TableReader;

const ROUNDS: u64 = 3;
const PIECE_LETTERS: usize = 8;

/// A sound and its length. All are copied whole, which needs no loop.
#[derive(Clone, Copy, Debug)]
struct Piece([u8; PIECE_LETTERS], u8);

/// Up to six sounds.
pub(super) struct Word {
    letters: [u8; 6 * PIECE_LETTERS],
    length: usize,
}

impl Word {
    #[inline]
    pub fn letters(&self) -> &[u8] {
        &self.letters[..self.length]
    }
}

/// The sounds of a language. A word is start, vowel, middle, perhaps vowel and middle again, ending.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Style {
    /// The consonants that a word starts with. "" lets it start with a vowel.
    #[schemars(length(min = 1, max = 256), inner(length(max = 8)))]
    starts: Vec<String>,
    /// The vowels, alone or in groups, of all but the last syllable. `y` is a vowel.
    #[schemars(length(min = 1, max = 256), inner(length(min = 1, max = 8)))]
    vowels: Vec<String>,
    /// The consonants between syllables.
    #[schemars(length(min = 1, max = 256), inner(length(min = 1, max = 8)))]
    middles: Vec<String>,
    /// The last syllable: vowels, then any consonants.
    #[schemars(length(min = 1, max = 256), inner(length(min = 1, max = 8)))]
    endings: Vec<String>,
    #[serde(skip)]
    pieces: OnceLock<[Vec<Piece>; 4]>,
}

fn is_vowel(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u' | 'y')
}

impl Style {
    /// Reports whatever would let two words be spelt alike, and returns whether all is well.
    pub fn check(&self, id: &str, reader: &mut TableReader<'_>) -> bool {
        type Rule = fn(&str) -> bool;
        let consonants: Rule = |piece| !piece.contains(is_vowel);
        let vowels: Rule = |piece| piece.chars().all(is_vowel);
        let ending: Rule = |piece| {
            piece.starts_with(is_vowel) && !piece.trim_start_matches(is_vowel).contains(is_vowel)
        };
        let before = reader.problems.len();
        for (key, pieces, fits, wanted) in [
            ("starts", &self.starts, consonants, "only consonants"),
            ("vowels", &self.vowels, vowels, "only a, e, i, o, u and y"),
            ("middles", &self.middles, consonants, "only consonants"),
            ("endings", &self.endings, ending, "vowels, then any consonants"),
        ] {
            for (at, piece) in pieces.iter().enumerate() {
                let path = ["name_style", id, key, &at.to_string()];
                if !fits(piece) || !piece.bytes().all(|byte| byte.is_ascii_lowercase()) {
                    let remedy = format!("use {wanted}, from a to z in lower case");
                    reader.report(&path, format!("cannot be {piece:?}"), remedy);
                } else if pieces[..at].contains(piece) {
                    reader.report(&path, format!("repeats {piece:?}"), "list each sound once");
                }
            }
        }
        if self.word_count(2) < CHOICES {
            reader.report(&["name_style", id], "makes too few words", "add some sounds");
        }
        reader.problems.len() == before
    }

    #[inline]
    pub fn word_count(&self, syllables: u32) -> u64 {
        let [head, tail] = self.halves(syllables);
        head * tail
    }

    /// The word that `key` gives this number.
    #[inline]
    pub fn spell(&self, key: Seed, syllables: u32, number: u64) -> Word {
        let [heads, tails] = self.halves(syllables);
        let (mut head, mut tail) = (number % heads, number / heads);
        // Both parts are under the size, so this takes the remainder with no division.
        let wrapped = |sum: u64, size: u64| sum.min(sum.wrapping_sub(size));
        for round in 0..ROUNDS {
            tail = wrapped(tail + shift(key, 2 * round, head, tails), tails);
            head = wrapped(head + shift(key, 2 * round + 1, tail, heads), heads);
        }
        let (mut rest, mut word) = (head + heads * tail, Word { letters: [0; _], length: 0 });
        let mut add = |pieces: &[Piece]| {
            let Piece(letters, length) = pieces[(rest % pieces.len() as u64) as usize];
            word.letters[word.length..][..PIECE_LETTERS].copy_from_slice(&letters);
            (word.length, rest) = (word.length + usize::from(length), rest / pieces.len() as u64);
        };
        let [starts, vowels, middles, endings] = self.pieces.get_or_init(|| self.padded());
        add(starts);
        for _ in 1..syllables {
            add(vowels);
            add(middles);
        }
        add(endings);
        word
    }

    fn padded(&self) -> [Vec<Piece>; 4] {
        let pad = |piece: &String| {
            let letter = |at: usize| piece.as_bytes().get(at).copied().unwrap_or_default();
            Piece(std::array::from_fn(letter), piece.len().min(PIECE_LETTERS) as u8)
        };
        [&self.starts, &self.vowels, &self.middles, &self.endings]
            .map(|list| list.iter().map(pad).collect())
    }

    /// The syllables and number that `spell` would need to give this word.
    pub fn read(&self, key: impl Fn(u32) -> Seed, word: &str) -> Option<(u32, u64)> {
        let groups = word.split(|letter| !is_vowel(letter)).filter(|group| !group.is_empty());
        let syllables = Some(groups.count() as u32).filter(|count| (2..=3).contains(count))?;
        let (mut rest, mut index, mut scale) = (word, 0, 1);
        for (at, pieces) in (0..).zip(self.lists(syllables)) {
            let is_last = at == 2 * syllables - 1;
            let end = rest.find(|letter| !is_last && is_vowel(letter) == (at % 2 == 0));
            let (piece, after) = rest.split_at(end.unwrap_or(rest.len()));
            index += scale * pieces.iter().position(|other| other == piece)? as u64;
            (rest, scale) = (after, scale * pieces.len() as u64);
        }
        let (key, [heads, tails]) = (key(syllables), self.halves(syllables));
        let (mut head, mut tail) = (index % heads, index / heads);
        for round in (0..ROUNDS).rev() {
            head = (head + heads - shift(key, 2 * round + 1, tail, heads)) % heads;
            tail = (tail + tails - shift(key, 2 * round, head, tails)) % tails;
        }
        Some((syllables, head + heads * tail))
    }

    fn lists(&self, syllables: u32) -> impl Iterator<Item = &Vec<String>> {
        let inner = (1..syllables).flat_map(|_| [&self.vowels, &self.middles]);
        [&self.starts].into_iter().chain(inner).chain([&self.endings])
    }

    /// The sizes of the two halves that the Feistel rounds shuffle.
    #[inline]
    fn halves(&self, syllables: u32) -> [u64; 2] {
        let [starts, vowels, middles, endings] =
            [&self.starts, &self.vowels, &self.middles, &self.endings].map(|l| l.len() as u64);
        [starts * vowels.pow(syllables - 1), middles.pow(syllables - 1) * endings]
    }
}

/// A hashed number below `size`.
fn shift(key: Seed, round: u64, other_half: u64, size: u64) -> u64 {
    let hash = mix(key.value() ^ mix(other_half << 3 | round));
    ((u128::from(hash) * u128::from(size)) >> 64) as u64
}
