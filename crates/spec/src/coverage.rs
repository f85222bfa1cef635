//! The ranges of values that some inputs have.

use std::fmt;

use crate::decimal::Decimal;
use crate::input::Input;
use crate::spec::Spec;

/// A span for each quantity that has had a value, in the order of the layout.
#[derive(Clone, Debug, Default)]
pub struct Coverage(Vec<Span>);

/// It displays as `1 <= N <= 8`, or as `N = 8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Such as `N` or `len(S)`.
    pub name: String,
    pub least: Decimal,
    pub most: Decimal,
    /// Whether it is the length of something, or the bound of an index.
    pub is_size: bool,
}

impl Spec {
    pub fn coverage(&self, input: &Input) -> Coverage {
        let mut coverage = Coverage::default();
        for (id, variable) in self.structure.variables.iter_enumerated() {
            let is_size = self.is_dimension(id);
            // Any other length only repeats a number, as in `len(S) = N`.
            let is_own = variable.is_quantity() && (is_size || !variable.is_length());
            let Some(range) = input.range(id).filter(|_| is_own) else {
                continue;
            };
            let decimals = variable.decimals();
            coverage.add_span(&Span {
                name: variable.label(),
                least: Decimal {
                    units: range.low,
                    decimals,
                },
                most: Decimal {
                    units: range.high,
                    decimals,
                },
                is_size,
            });
        }
        coverage
    }
}

impl Coverage {
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn sizes(&self) -> impl Iterator<Item = &Span> {
        self.0.iter().filter(|span| span.is_size)
    }

    /// `other` must be from the same spec.
    pub fn add(&mut self, other: &Self) {
        for span in &other.0 {
            self.add_span(span);
        }
    }

    fn add_span(&mut self, span: &Span) {
        let Some(own) = self.0.iter_mut().find(|own| own.name == span.name) else {
            self.0.push(span.clone());
            return;
        };
        own.least.units = own.least.units.min(span.least.units);
        own.most.units = own.most.units.max(span.most.units);
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(f, "{} = {}", self.name, self.most)
        } else {
            write!(f, "{} <= {} <= {}", self.least, self.name, self.most)
        }
    }
}
