//! A logarithmic axis of a chart.

use super::plot::Tick;

/// Zero has no logarithm, so a smaller value is placed as this one is.
const LEAST_VALUE: f64 = 0.1;

/// A value may lie this share of a factor of ten past the end of an axis.
const OVERSHOOT: f64 = 0.01;

/// An axis that would need more ticks leaves out some powers of ten.
const MOST_TICKS: usize = 8;

/// An axis from one power of ten to another.
pub(super) struct Axis {
    low_power: i32,
    high_power: i32,
    /// The coordinate of the lowest value.
    pub start: f64,
    /// The coordinate of the highest value.
    pub end: f64,
}

impl Axis {
    /// The shortest axis that has all the `values`, drawn between two
    /// coordinates. Returns `None` if there are no values.
    pub fn covering(values: &[f64], start: f64, end: f64) -> Option<Self> {
        let least = values.iter().copied().reduce(f64::min)?;
        let most = values.iter().copied().reduce(f64::max)?;
        let low_power = least.max(LEAST_VALUE).log10().floor() as i32;
        let high_power = (most.max(1.0).log10() - OVERSHOOT).ceil() as i32;
        Some(Self {
            low_power,
            high_power: high_power.max(low_power + 1),
            start,
            end,
        })
    }

    /// How many factors of ten it spans, which is at least one.
    pub fn decades(&self) -> usize {
        (self.high_power - self.low_power) as usize
    }

    /// How many factors of ten `value` lies above the lowest value.
    pub fn decades_to(&self, value: f64) -> f64 {
        value.max(LEAST_VALUE).log10() - f64::from(self.low_power)
    }

    /// The inverse of [`Self::decades_to`].
    pub fn value_after(&self, decades: f64) -> f64 {
        10_f64.powf(f64::from(self.low_power) + decades)
    }

    /// The coordinate of `value`, to one decimal.
    pub fn coordinate(&self, value: f64) -> f64 {
        let share = self.decades_to(value) / self.decades() as f64;
        let exact = self.start + share * (self.end - self.start);
        (10.0 * exact).round() / 10.0
    }

    /// Powers of ten, each with its `label`.
    pub fn ticks(&self, label: fn(f64) -> String) -> Vec<Tick> {
        let step = self.decades() / MOST_TICKS + 1;
        let powers = (self.low_power..=self.high_power).step_by(step);
        let ticks = powers.map(|power| 10_f64.powi(power)).map(|value| Tick {
            coordinate: self.coordinate(value),
            label: label(value),
        });
        ticks.collect()
    }
}
