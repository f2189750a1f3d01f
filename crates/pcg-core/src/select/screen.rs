//! Rules most rows out of a stable race with two multiplications each, and no floating point.
//!
//! The winner's time is nearly always under a small multiple of one over the total weight. A row can
//! be that quick only if its hash is under a bar, which is known beforehand.

use crate::seed::{mix_first_step, mix_middle_steps};

/// This many rows pass on average, and e to minus this is the share of races that none wins.
const PASSES: f64 = 4.5;
/// The last step of the hash leaves this many of its top bits as they are.
const SETTLED_BITS: u32 = 31;

#[derive(Clone, Debug)]
pub(super) struct Screen {
    bars: Vec<Bar>,
    /// No row that fails is quicker than this.
    pub least_time: f64,
}

#[derive(Clone, Copy, Debug)]
struct Bar {
    key: u64,
    highest_hash: u64,
}

impl Screen {
    /// Takes each row's key and inverse weight.
    pub fn new(rows: impl Iterator<Item = (u64, f64)> + Clone) -> Self {
        let least_time = PASSES / rows.clone().map(|(_, slowness)| 1.0 / slowness).sum::<f64>();
        let bar = |(key, slowness): (u64, f64)| {
            // A time is never under its draw times its slowness. The extra step covers rounding.
            let steps = (least_time / slowness * f64::from(1u32 << SETTLED_BITS)) as u64;
            let top = steps.saturating_add(2).saturating_mul(1 << (64 - SETTLED_BITS));
            Bar { key: mix_first_step(key), highest_hash: top }
        };
        Self { bars: rows.map(bar).collect(), least_time }
    }

    /// Calls `enter` with the position of each row that passes, in order.
    #[inline(always)]
    pub fn sift(&self, race: u64, mut enter: impl FnMut(usize)) {
        // The first step is linear over xor, so it is taken on each side once.
        let race = mix_first_step(race);
        for (group, bars) in self.bars.chunks(128).enumerate() {
            let (mut passed, mut count) = ([0u8; 256], 0u8);
            for (at, bar) in bars.iter().enumerate() {
                passed[usize::from(count)] = at as u8;
                count += u8::from(mix_middle_steps(race ^ bar.key) <= bar.highest_hash);
            }
            passed[..count.into()].iter().for_each(|&at| enter(128 * group + usize::from(at)));
        }
    }
}
