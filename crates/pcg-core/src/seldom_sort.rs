//! Sorting, for lists that are small or seldom sorted.

use std::cmp::Ordering;

/// Up to this many are sorted in place, with no allocation.
const FEW: usize = 8;

/// `sort_by` compiles a whole sort for each place that calls it. These share one.
pub trait SeldomSort<T> {
    /// As `sort_by`, and as stable.
    fn seldom_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn seldom_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.seldom_sort_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> SeldomSort<T> for [T] {
    fn seldom_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() <= FEW {
            for mut at in 1..self.len() {
                while at > 0 && compare(&self[at - 1], &self[at]).is_gt() {
                    self.swap(at - 1, at);
                    at -= 1;
                }
            }
            return;
        }
        let swaps = swaps(self.len(), &|one, other| compare(&self[one], &self[other]));
        for (at, &with) in swaps.iter().enumerate() {
            self.swap(at, with);
        }
    }
}

/// What to swap each place with in turn, to sort the list.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by(|&one, &other| compare(one, other));
    for at in 0..length {
        // An item whose place is already filled was swapped away, perhaps more than once.
        while order[at] < at {
            order[at] = order[order[at]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_order_of_a_stable_sort() {
        for length in 0..200 {
            let item = |at: u64| (crate::mix(at + 1000 * length) % 30, at);
            let mut items: Vec<_> = (0..length).map(item).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.seldom_sort_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
