//! The ranges of values that some inputs have.

use std::fmt;

use crate::decimal::Decimal;
use crate::input::Input;
use crate::model::{Notation, VariableId};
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
    /// Whether `most` is all that the spec allows.
    is_at_limit: bool,
}

impl Spec {
    pub fn coverage(&self, input: &Input) -> Coverage {
        let mut coverage = Coverage::default();
        for (id, variable) in self.structure.variables.iter_enumerated() {
            let Some(range) = input.range(id).filter(|_| self.is_own_quantity(id)) else {
                continue;
            };
            let decimals = variable.decimals();
            coverage.add_span(&Span {
                name: self.quantity_name(id),
                least: Decimal {
                    units: range.low,
                    decimals,
                },
                most: Decimal {
                    units: range.high,
                    decimals,
                },
                is_size: self.is_dimension(id),
                is_at_limit: range.high == self.guides.each[id].range.high,
            });
        }
        coverage
    }

    /// Whether it is a number, or a length that does not just repeat one, as
    /// `len(S)` does if it equals `N`.
    pub(crate) fn is_own_quantity(&self, id: VariableId) -> bool {
        let variable = &self.structure.variables[id];
        variable.is_quantity() && (self.is_dimension(id) || !variable.is_length())
    }

    pub(crate) fn quantity_name(&self, id: VariableId) -> String {
        let variable = &self.structure.variables[id];
        match variable.notation {
            Notation::Rounds => format!("rounds({})", variable.name),
            Notation::Elements => format!("len({}[])", variable.name),
            _ => variable.label(),
        }
    }
}

impl Coverage {
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn sizes(&self) -> impl Iterator<Item = &Span> {
        self.0.iter().filter(|span| span.is_size)
    }

    /// Whether each size has been as large as the spec allows. If there is no
    /// size, each number must have been.
    pub fn reaches_every_maximum(&self) -> bool {
        let has_size = self.sizes().next().is_some();
        let mut deciding = self.0.iter().filter(|span| span.is_size || !has_size);
        !self.0.is_empty() && deciding.all(|span| span.is_at_limit)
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
        own.is_at_limit |= span.is_at_limit;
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
