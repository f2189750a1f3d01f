//! Selection in constant time by Walker's alias method, in whole numbers.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::weights::{WeightError, check_and_scale};
use crate::RandomBits;

/// The number of different 64-bit words, which are shared out among the rows.
const ALL_WORDS: u128 = 1 << 64;

/// Picks in constant time from fixed weights, with one word and no branch.
///
/// Each row owns a whole number of the 2^64 possible words. Its odds are therefore right to
/// 2^-64 plus `f64` rounding, and a row of positive weight owns at least one word.
///
/// ```
/// # use pcg_core::{AliasTable, Seed};
/// let ore = AliasTable::new([("iron", 1e9), ("gold", 1.0)])?;
/// assert_eq!(*ore.pick(&mut Seed::new(1).stream()), "iron");
/// # Ok::<(), pcg_core::WeightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AliasTable<T> {
    items: Vec<T>,
    /// A power of two of slots. A word's low bits name its slot, and its high bits are compared
    /// with the slot's high bits. The slot's low bits name the row that gets the words above.
    slots: Vec<u64>,
    /// Made by the first `fill`: for each slot, the one part of a word that cannot tell, and the row above.
    short_slots: OnceLock<Box<[[u32; 2]]>>,
}

/// Past these, such a part of a word would too often leave a pick open.
const MOST_SLOTS_FOR_THIRDS: usize = 1 << 11;
const MOST_SLOTS_FOR_HALVES: usize = 1 << 22;

/// `fill` makes this many picks in each turn of its loop.
const RUN: usize = 6;

impl<T> AliasTable<T> {
    /// Takes `(item, weight)` rows, in O(n) time. A weight of zero means never.
    pub fn new(rows: impl IntoIterator<Item = (T, f64)>) -> Result<Self, WeightError> {
        let (items, mut weights): (Vec<T>, Vec<f64>) = rows.into_iter().unzip();
        check_and_scale(&mut weights)?;
        Ok(Self { items, slots: fill_slots(share_words(&weights)), short_slots: OnceLock::new() })
    }

    /// Picks an item.
    #[inline]
    pub fn pick(&self, source: &mut (impl RandomBits + ?Sized)) -> &T {
        &self.items[self.pick_index(source)]
    }

    /// Picks a row's position.
    #[inline]
    pub fn pick_index(&self, source: &mut (impl RandomBits + ?Sized)) -> usize {
        self.row_of(source.next_bits())
    }

    /// Fills `picks` with items, each picked on its own.
    ///
    /// The odds are exactly those of [`pick`](Self::pick), but the picks are other ones: up to
    /// three come from each word, and a further word is taken in the rare case that a part cannot tell.
    ///
    /// ```
    /// # use pcg_core::{AliasTable, Seed};
    /// let tiles = AliasTable::new([(b'.', 9.0), (b'#', 1.0)])?;
    /// let mut map = [0; 1000];
    /// tiles.fill(&mut Seed::new(1).stream(), &mut map);
    /// assert!((70..130).contains(&map.iter().filter(|&&tile| tile == b'#').count()));
    /// # Ok::<(), pcg_core::WeightError>(())
    /// ```
    #[inline]
    pub fn fill(&self, source: &mut (impl RandomBits + ?Sized), picks: &mut [T])
    where
        T: Clone,
    {
        self.fill_with(source, picks, |row| self.items[row].clone());
    }

    /// As [`fill`](Self::fill), with the rows' positions.
    #[inline]
    pub fn fill_indices(&self, source: &mut (impl RandomBits + ?Sized), rows: &mut [usize]) {
        self.fill_with(source, rows, |row| row);
    }

    #[inline(always)]
    fn fill_with<P>(
        &self,
        source: &mut (impl RandomBits + ?Sized),
        picks: &mut [P],
        pick: impl Fn(usize) -> P,
    ) {
        let rest = if self.slots.len() <= MOST_SLOTS_FOR_THIRDS {
            self.fill_by_parts::<3, P>(source, picks, &pick)
        } else if self.slots.len() <= MOST_SLOTS_FOR_HALVES {
            self.fill_by_parts::<2, P>(source, picks, &pick)
        } else {
            picks
        };
        rest.iter_mut().for_each(|place| *place = pick(self.pick_index(source)));
    }

    /// Cuts each word into `PARTS` picks, and returns the few places that are left over.
    #[inline(always)]
    fn fill_by_parts<'p, const PARTS: usize, P>(
        &self,
        source: &mut (impl RandomBits + ?Sized),
        picks: &'p mut [P],
        pick: impl Fn(usize) -> P,
    ) -> &'p mut [P] {
        let bits = 64 / PARTS;
        let short = &self.short_slots.get_or_init(|| self.shortened(bits))[..];
        let Some(mask) = short.len().checked_sub(1) else { return picks };
        let (runs, rest) = picks.as_chunks_mut::<RUN>();
        for run in runs {
            for places in run.as_chunks_mut::<PARTS>().0 {
                let word = source.next_bits();
                for (at, place) in places.iter_mut().enumerate() {
                    let part = (word >> (at * bits)) as u32 & u32::MAX >> (32 - bits);
                    let own = part as usize & mask;
                    let [edge, donor] = short[own];
                    *place = pick(match part == edge {
                        true => self.settle(part, bits, source.next_bits()),
                        false => select_unpredictable(part < edge, own, donor as usize),
                    });
                }
            }
        }
        rest
    }

    fn shortened(&self, bits: usize) -> Box<[[u32; 2]]> {
        let mask = self.slots.len() as u64 - 1;
        let shorten = |(slot, own): (&u64, u64)| [slot >> (64 - bits) & !mask | own, slot & mask];
        self.slots.iter().zip(0..).map(|slot| shorten(slot).map(|it| it as u32)).collect()
    }

    /// Makes a whole word of a part whose high bits are its slot's own.
    #[cold]
    fn settle(&self, part: u32, bits: usize, more: u64) -> usize {
        let (part, mask) = (u64::from(part), self.slots.len() as u64 - 1);
        let between = (((mask + 1) << (64 - bits)) - 1) & !mask;
        self.row_of((part & !mask) << (64 - bits) | more & between | part & mask)
    }

    #[inline(always)]
    fn row_of(&self, word: u64) -> usize {
        let mask = self.slots.len() as u64 - 1;
        let own = word & mask;
        let slot = self.slots[own as usize];
        select_unpredictable((word | mask) < slot, own, slot & mask) as usize
    }

    /// The items, in the order given.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

/// How many words each row owns. The largest row absorbs the rounding.
fn share_words(weights: &[f64]) -> Vec<u128> {
    let words_per_weight = ALL_WORDS as f64 / weights.iter().sum::<f64>();
    let mut shares: Vec<u128> = weights
        .iter()
        .map(|&weight| ((weight * words_per_weight) as u128).max(u128::from(weight > 0.0)))
        .collect();
    let shared: u128 = shares.iter().sum();
    if let Some(largest) = shares.iter_mut().max() {
        *largest = *largest + ALL_WORDS - shared;
    }
    shares
}

/// Tops up each underfull slot from an overfull row, as in Vose's construction.
fn fill_slots(mut shares: Vec<u128>) -> Vec<u64> {
    let count = shares.len().next_power_of_two();
    shares.resize(count, 0);
    let capacity = ALL_WORDS / count as u128;
    let mut slots: Vec<u64> = (0..count as u64).collect();
    let (mut underfull, mut donors): (Vec<usize>, Vec<usize>) =
        (0..count).partition(|&row| shares[row] < capacity);
    while let (Some(row), Some(&donor)) = (underfull.pop(), donors.last()) {
        slots[row] = (shares[row] * count as u128) as u64 | donor as u64;
        shares[donor] -= capacity - shares[row];
        if shares[donor] < capacity {
            underfull.extend(donors.pop());
        }
    }
    slots
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the words that lead to each row, which is exact where sampling could never be.
    fn exact_odds(weights: &[f64]) -> Vec<f64> {
        let slots = AliasTable::new(weights.iter().map(|&weight| ((), weight))).unwrap().slots;
        let count = slots.len() as u128;
        let mut words = vec![0; slots.len()];
        for (own, &slot) in slots.iter().enumerate() {
            let kept = u128::from(slot) / count;
            words[own] += kept;
            words[(u128::from(slot) % count) as usize] += ALL_WORDS / count - kept;
        }
        words.iter().map(|&words| words as f64 / ALL_WORDS as f64).collect()
    }

    #[test]
    fn rare_rows_keep_their_odds_at_any_scale() {
        for scale in [1e-300, 1.0, 1e298] {
            let odds = exact_odds(&[6e8, 0.0, 1.0, 4e8 - 1.0, 0.0].map(|weight| weight * scale));
            assert!((odds[2] / 1e-9 - 1.0).abs() < 1e-9, "{odds:?}");
            assert!((odds[0] - 0.6).abs() < 1e-15, "{odds:?}");
            assert_eq!([odds[1], odds[4], odds[5], odds[6], odds[7]], [0.0; 5]);
        }
    }

    /// Gives these words in turn.
    struct Words(std::vec::IntoIter<u64>);

    impl RandomBits for Words {
        fn next_bits(&mut self) -> u64 {
            self.0.next().unwrap()
        }
    }

    #[test]
    fn a_part_of_a_word_picks_what_the_whole_word_would() {
        for (count, parts) in [(8u64, 3), (4096, 2)] {
            let weights = [6e8, 0.0, 1e-3, 4e8, 7.0].into_iter().cycle().take(count as usize - 3);
            let table = AliasTable::new(weights.map(|weight| ((), weight))).unwrap();
            let (mask, bits) = (count - 1, 64 / parts);
            let step = (count << (64 - bits)) as i64;
            for (own, slot) in (0..).zip(&table.slots) {
                for offset in
                    [0, count as i64, step / 2, step, 9 * step].map(|it| [it, -it]).concat()
                {
                    let word = (slot & !mask).wrapping_add_signed(offset) | own;
                    let part = word >> (64 - bits) & !mask | own;
                    let cut = (0..parts).fold(0, |cut, _| cut << bits | part);
                    let is_open = part >> count.ilog2() == slot >> (64 - bits) >> count.ilog2();
                    let words = [vec![cut], vec![word; usize::from(is_open) * parts]].concat();
                    let mut rows = [0; RUN];
                    table.fill_indices(&mut Words(words.repeat(RUN).into_iter()), &mut rows);
                    assert_eq!(rows, [table.row_of(word); RUN], "{word:x}");
                }
            }
        }
    }

    #[test]
    fn a_vanishing_weight_still_owns_a_word() {
        assert_eq!(exact_odds(&[1.0, 1e-100])[1], 1.0 / ALL_WORDS as f64);
    }
}
