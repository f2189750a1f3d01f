//! Checks and compiles the formulas and amounts of a table.

use super::{Compiler, intern};
use crate::spawn::amount::{Bonus, Quantity};
use crate::spawn::formula::Factor;
use crate::spawn::limits::{MAX_COUNT, MAX_TRIES, MAX_WEIGHT};
use crate::spawn::{Amount, Formula};

impl Compiler {
    pub(super) fn check_bounds(
        &mut self,
        keys: &[&str],
        numbers: impl IntoIterator<Item = f64>,
        min: f64,
        max: f64,
    ) {
        let shown = |x: f64| if x.abs() < 1e7 { format!("{x}") } else { format!("{x:e}") };
        if let Some(wrong) = numbers.into_iter().find(|number| !(min..=max).contains(number)) {
            let remedy = format!("use a number from {} to {}", shown(min), shown(max));
            self.refuse(keys, format!("cannot be {}", shown(wrong)), remedy);
        }
    }

    pub(super) fn factor(
        &mut self,
        keys: &[&str],
        formula: &Formula,
        unlisted: f64,
        most: f64,
    ) -> Factor {
        let factor = self.within(keys, |this| match formula {
            Formula::Fixed(number) => Factor::Fixed(*number),
            Formula::Curve { by, points } => {
                Factor::Curve(this.formula_slot(by, false), points.clone())
            }
            Formula::Lookup { by, values, otherwise } => Factor::Lookup(
                this.formula_slot(by, true),
                values.iter().map(|(text, &number)| (this.word(text), number)).collect(),
                otherwise.unwrap_or(unlisted),
            ),
        });
        self.check_bounds(keys, factor.extremes(), 0.0, most);
        factor
    }

    fn quantity(&mut self, keys: &[&str], amount: &Amount, min: f64, max: f64) -> Quantity {
        let (range, bonus) = match amount {
            Amount::Range(range) => (*range, None),
            Amount::Curve { by, points, plus } => {
                let slot = self.within(keys, |this| this.formula_slot(by, false));
                let curve = Factor::Curve(slot, points.clone());
                let floor = curve.extremes().into_iter().fold(0.0, f64::min);
                (plus.unwrap_or_default(), Some(Bonus::Curve { curve, floor }))
            }
            Amount::Binomial { tries, chance, plus } => {
                let bonus = self.within(keys, |this| this.binomial(tries, chance));
                (plus.unwrap_or_default(), Some(bonus))
            }
        };
        let points = match &bonus {
            Some(Bonus::Curve { curve, .. }) => curve.extremes(),
            _ => Vec::new(),
        };
        self.check_bounds(keys, points.into_iter().chain([range.min, range.max]), min, max);
        if range.min > range.max {
            self.refuse(keys, "is a reversed range", "put the minimum first");
        }
        Quantity::new(range, bonus)
    }

    fn binomial(&mut self, tries: &Formula, chance: &Formula) -> Bonus {
        if matches!(tries, Formula::Fixed(number) if number.fract() > 0.0) {
            self.refuse(&["tries"], "is not whole", "use a whole number");
        }
        Bonus::Binomial {
            tries: self.factor(&["tries"], tries, 0.0, MAX_TRIES),
            chance: self.factor(&["chance"], chance, 0.0, 1.0),
        }
    }

    pub(super) fn count(&mut self, key: &str, amount: Option<&Amount>) -> Quantity {
        let Some(amount) = amount else { return Quantity::ONE };
        // Only the lower end of a range, or a curve, has a use for numbers below zero.
        let goes_below_zero = match amount {
            Amount::Range(range) => range.min < 0.0 && range.max > 0.0,
            Amount::Curve { points, plus, .. } => {
                let plus = plus.unwrap_or_default();
                let heights = || points.points().iter().map(|point| point[1]);
                heights().any(|height| height + plus.max > 0.0)
                    && heights().chain([plus.min]).any(|number| number < 0.0)
            }
            Amount::Binomial { .. } => false,
        };
        let min = if goes_below_zero { -MAX_COUNT } else { 0.0 };
        let count = self.quantity(&[key], amount, min, MAX_COUNT);
        if count.range.min >= min && count.range.max <= MAX_COUNT && !count.has_whole_ends() {
            self.refuse(&[key], "is not whole", "use a whole number, or [min, max]");
        }
        count
    }

    pub(super) fn stat(&mut self, name: &str, amount: &Amount) -> (usize, Quantity) {
        let quantity = self.quantity(&["stats", name], amount, -MAX_WEIGHT, MAX_WEIGHT);
        (intern(&mut self.stats, &mut self.plan.stats, name.to_owned()), quantity)
    }
}
