//! Selection from weights that change, through a tree of sums.

use super::weights::{WeightError, check_weight};
use crate::{Draw, RandomBits};

const FAN_OUT: usize = 4;

/// A table whose weights change at run time. Changing one and picking both take O(log n).
///
/// Sums are rebuilt from the weights, never adjusted, so they do not drift: a pick depends on the
/// present weights alone. Odds are right to about 2^-53. A pick takes one word, or another on the
/// rare occasion that rounding lands past the last row.
///
/// ```
/// # use pcg_core::{DynamicTable, Seed};
/// let mut enemies = DynamicTable::new([("rat", 10.0), ("dragon", 0.0)])?;
/// enemies.set_weight(0, 0.0)?;
/// enemies.set_weight(1, 2.5)?;
/// assert_eq!(enemies.pick(&mut Seed::new(1).stream()), Some(&"dragon"));
/// # Ok::<(), pcg_core::WeightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DynamicTable<T> {
    items: Vec<T>,
    /// The tree in heap order: node `n` has the children `4n + 1` to `4n + 4`.
    nodes: Vec<Node>,
    /// The node that holds the weights of the first rows.
    first_leaf: usize,
    total: f64,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Node {
    weights: [f64; FAN_OUT],
}

impl Node {
    /// Sets a child's weight and returns the node's total, which is the same whichever was set.
    #[inline]
    fn set(&mut self, child: usize, weight: f64) -> f64 {
        let weights = &mut self.weights;
        weights[child] = weight;
        (weight + weights[child ^ 1]) + (weights[child ^ 2] + weights[child ^ 3])
    }

    /// The child whose segment holds `point`, and where that segment starts. It takes no branch.
    #[inline]
    fn child_at(&self, point: f64) -> (usize, f64) {
        let [first, second, third, _] = self.weights;
        let starts = [0.0, first, first + second, first + second + third];
        let passed = |child: usize| usize::from(starts[child] <= point);
        let child = passed(1) + passed(2) + passed(3);
        (child, starts[child])
    }
}

impl<T> DynamicTable<T> {
    /// The largest weight. It keeps every sum finite.
    pub const MAX_WEIGHT: f64 = 1e290;

    /// Takes `(item, weight)` rows. There may be none, and all weights may be zero.
    pub fn new(rows: impl IntoIterator<Item = (T, f64)>) -> Result<Self, WeightError> {
        let mut table = Self::default();
        for (item, weight) in rows {
            table.push(item, weight)?;
        }
        Ok(table)
    }

    /// Adds a row and returns its position. An error leaves the table as it was.
    pub fn push(&mut self, item: T, weight: f64) -> Result<usize, WeightError> {
        let row = self.items.len();
        Self::check(row, weight)?;
        if row == (self.first_leaf * (FAN_OUT - 1) + 1) * FAN_OUT {
            self.deepen();
        }
        self.items.push(item);
        self.nodes.resize(self.first_leaf + row / FAN_OUT + 1, Node::default());
        self.store(row, weight);
        Ok(row)
    }

    /// Changes a row's weight. Zero means never. An error leaves the table as it was.
    #[inline]
    pub fn set_weight(&mut self, row: usize, weight: f64) -> Result<(), WeightError> {
        if row >= self.items.len() {
            return Err(WeightError::NoSuchRow(row));
        }
        Self::check(row, weight)?;
        self.store(row, weight);
        Ok(())
    }

    /// A row's weight, if there is such a row.
    pub fn weight(&self, row: usize) -> Option<f64> {
        (row < self.items.len())
            .then(|| self.nodes[self.first_leaf + row / FAN_OUT].weights[row % FAN_OUT])
    }

    /// The sum of the weights.
    pub fn total_weight(&self) -> f64 {
        self.total
    }

    /// Picks an item, or nothing if no weight is above zero.
    #[inline]
    pub fn pick(&self, source: &mut (impl RandomBits + ?Sized)) -> Option<&T> {
        self.pick_index(source).map(|row| &self.items[row])
    }

    /// Picks a row's position, or nothing if no weight is above zero.
    #[inline]
    pub fn pick_index(&self, source: &mut (impl RandomBits + ?Sized)) -> Option<usize> {
        if self.total == 0.0 {
            return None;
        }
        loop {
            if let Some((row, ..)) = self.segment_at(source.unit() * self.total) {
                return Some(row);
            }
        }
    }

    /// The items, in the order given.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline]
    fn check(row: usize, weight: f64) -> Result<(), WeightError> {
        if (0.0..=Self::MAX_WEIGHT).contains(&weight) {
            return Ok(());
        }
        check_weight(row, weight).and(Err(WeightError::TooLarge { row, weight }))
    }

    /// The row whose segment holds `point`, how far into it the point is, and its weight.
    #[inline]
    pub(crate) fn segment_at(&self, mut point: f64) -> Option<(usize, f64, f64)> {
        let (branches, leaves) = self.nodes.split_at_checked(self.first_leaf)?;
        let mut at = 0;
        while let Some(node) = branches.get(at) {
            let (child, start) = node.child_at(point);
            point -= start;
            at = at * FAN_OUT + child + 1;
        }
        let leaf = at - branches.len();
        let node = leaves.get(leaf)?;
        let (child, start) = node.child_at(point);
        let weight = node.weights[child];
        (weight > 0.0).then_some((leaf * FAN_OUT + child, point - start, weight))
    }

    #[inline]
    fn store(&mut self, row: usize, weight: f64) {
        let mut at = self.first_leaf + row / FAN_OUT;
        let nodes = &mut self.nodes[..];
        let mut total = nodes[at].set(row % FAN_OUT, weight);
        while let Some(before) = at.checked_sub(1) {
            at = before / FAN_OUT;
            total = nodes[at].set(before % FAN_OUT, total);
        }
        self.total = total;
    }

    /// Adds a level, which makes room for four times as many rows.
    fn deepen(&mut self) {
        let leaves = self.nodes.split_off(self.first_leaf);
        self.first_leaf = self.first_leaf * FAN_OUT + 1;
        self.nodes = vec![Node::default(); self.first_leaf + leaves.len()];
        for (row, weight) in leaves.iter().flat_map(|leaf| leaf.weights).enumerate() {
            self.store(row, weight);
        }
    }
}

impl<T> Default for DynamicTable<T> {
    fn default() -> Self {
        Self { items: Vec::new(), nodes: Vec::new(), first_leaf: 0, total: 0.0 }
    }
}
