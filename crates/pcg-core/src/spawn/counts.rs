//! The distribution of a count in one context: its mean and its exact chances.

use crate::math;

/// A whole number from `min` to `max`, with a chance of one more, and one for each try that succeeds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub min: u32,
    pub max: u32,
    /// How many numbers of the written range lie below zero. Each gives 0, with nothing added.
    pub negatives: u32,
    pub one_more: f64,
    pub tries: u32,
    /// The chance of each try.
    pub success: f64,
}

impl Counts {
    /// A range in which whatever is below zero counts as zero.
    pub fn range(min: i64, max: i64, one_more: f64) -> Self {
        if max < 0 {
            return Self::default();
        }
        let (min, negatives) = (min.max(0) as u32, (-min).max(0) as u32);
        Self { min, max: max as u32, negatives, one_more, ..Self::default() }
    }

    /// A fraction of a try is the chance of one more try.
    pub fn binomial(tries: f64, chance: f64) -> Self {
        let success = chance.clamp(0.0, 1.0);
        let tries = if success > 0.0 { tries.max(0.0) } else { 0.0 };
        Self { one_more: tries.fract() * success, tries: tries as u32, success, ..Self::default() }
    }

    /// Whether it is always exactly 1.
    pub fn is_one(self) -> bool {
        (self.min, self.max, self.negatives, self.tries) == (1, 1, 0, 0) && self.one_more == 0.0
    }

    pub fn most(self) -> u32 {
        self.max + u32::from(self.one_more > 0.0) + self.tries
    }

    pub fn mean(self) -> f64 {
        let from_range = (f64::from(self.min) + f64::from(self.max)) / 2.0 + self.one_more;
        (from_range + f64::from(self.tries) * self.success) * self.unclamped_share()
    }

    /// The chance that the draw from the range is not below zero.
    pub fn unclamped_share(self) -> f64 {
        let choices = f64::from(self.max - self.min + 1);
        choices / (choices + f64::from(self.negatives))
    }

    /// The chance of each count from 0 to `highest`, as a function of the count.
    pub fn chances(self, highest: u32) -> impl Fn(u32) -> f64 {
        let of_successes = binomial_chances(self.tries, self.success, highest);
        let choices = f64::from(self.max - self.min + 1);
        let in_range =
            move |count: u32| f64::from((self.min..=self.max).contains(&count)) / choices;
        move |count| {
            let with = |successes: u32| {
                let rest = count - successes;
                of_successes[successes as usize]
                    * (in_range(rest) * (1.0 - self.one_more)
                        + in_range(rest.wrapping_sub(1)) * self.one_more)
            };
            let fewest = count.saturating_sub(self.max + 1);
            let too_many = (count + 1).saturating_sub(self.min).min(self.tries + 1);
            let share = self.unclamped_share();
            (fewest..too_many).map(with).sum::<f64>() * share
                + f64::from(count == 0) * (1.0 - share)
        }
    }
}

/// The chance of each number of successes, up to `highest`.
fn binomial_chances(tries: u32, success: f64, highest: u32) -> Vec<f64> {
    let counts = 0..=highest.min(tries);
    if tries == 0 || success >= 1.0 {
        return counts.map(|count| f64::from(count == tries)).collect();
    }
    // In logarithms, since the chance of none can be too small for a float.
    let log_failure = math::ln_1p(-success);
    let mut log = f64::from(tries) * log_failure;
    let next = |count: u32| {
        let chance = math::exp(log);
        log += math::ln(f64::from(tries - count) / f64::from(count + 1) * success) - log_failure;
        chance
    };
    counts.map(next).collect()
}
