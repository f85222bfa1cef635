//! Writing facts as a spec, as briefly as a statement would.

use super::facts::{Facts, Load, Order};
use crate::decimal::Decimal;
use crate::error::Place;
use crate::model::{Interval, ScopeId, VariableId};
use crate::syntax::{
    Claim, Comparison, Constraint, Document, Expression, Function, Name, Operator,
};

/// What bounds a variable from above.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ceiling {
    Constant(i128),
    /// Another variable, less a gap.
    Leader(VariableId, i128),
}

/// All that the bounds of one variable say.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bounds {
    low: i128,
    high: Ceiling,
    decimals: u32,
}

impl Facts {
    pub fn document(&self) -> Document {
        let mut constraints = self.bounds();
        constraints.extend(
            self.further_orders()
                .into_iter()
                .map(|order| constraint(self.order(order))),
        );
        let loads = self.loads.iter().filter(|load| !self.is_implied(load));
        constraints.extend(loads.map(|load| constraint(self.load(load))));
        let sets = self
            .skeleton
            .constraints
            .iter()
            .filter(|each| !matches!(each.claim, Claim::Chain(..)));
        constraints.extend(sets.cloned());
        let relations = self
            .relations
            .iter()
            .filter(|relation| !relation.is_implied(self));
        constraints.extend(relations.map(|relation| constraint(relation.claim(self))));
        Document {
            layout: self.skeleton.layout.clone(),
            constraints,
        }
    }

    /// The bounds of each quantity. Neighbours with the same ones share a line.
    pub fn bounds(&self) -> Vec<Constraint> {
        let variables = self.structure.variables.iter_enumerated();
        // A number that no example has still needs bounds.
        let quantities: Vec<VariableId> = variables
            .filter(|(id, variable)| {
                self.ranges[*id].is_some() || (variable.is_quantity() && !variable.is_length())
            })
            .map(|(id, _)| id)
            .collect();
        let runs = quantities.chunk_by(|&first, &second| {
            let is_plain = self.definition(first).is_none() && self.definition(second).is_none();
            is_plain && self.bounds_of(first) == self.bounds_of(second)
        });
        runs.map(|run| constraint(self.bounded(run))).collect()
    }

    fn bounds_of(&self, variable: VariableId) -> Bounds {
        let range = self.range(variable);
        Bounds {
            low: range.low,
            high: match self.leader(variable) {
                Some(order) => Ceiling::Leader(order.greater, order.gap),
                None => Ceiling::Constant(range.high),
            },
            decimals: self.structure.variables[variable].decimals(),
        }
    }

    fn bounded(&self, run: &[VariableId]) -> Claim {
        let values: Vec<Expression> = run.iter().map(|&each| self.value(each)).collect();
        let Bounds {
            low,
            high,
            decimals,
        } = self.bounds_of(run[0]);
        if let Some(order) = self.definition(run[0]).filter(|_| decimals == 0) {
            let value = self.value(order.greater).offset_by(-order.gap);
            return Claim::Chain(vec![values, vec![value]], vec![Comparison::Equal]);
        }
        let least = vec![Expression::Number(Decimal {
            units: low,
            decimals,
        })];
        let (comparison, most) = match high {
            Ceiling::Constant(units) if units == low => {
                return Claim::Chain(vec![values, least], vec![Comparison::Equal]);
            }
            Ceiling::Constant(units) => (
                Comparison::AtMost,
                Expression::Number(Decimal { units, decimals }),
            ),
            Ceiling::Leader(leader, 1) => (Comparison::Less, self.value(leader)),
            Ceiling::Leader(leader, gap) => {
                (Comparison::AtMost, self.value(leader).offset_by(-gap))
            }
        };
        Claim::Chain(
            vec![least, values, vec![most]],
            vec![Comparison::AtMost, comparison],
        )
    }

    /// The orders that do not follow from the bounds and from each other.
    fn further_orders(&self) -> Vec<Order> {
        let mut stated = Vec::new();
        for variable in self.quantities() {
            match self
                .definition(variable)
                .filter(|_| self.structure.variables[variable].decimals() == 0)
            {
                Some(order) => stated.extend([order, order.reversed()]),
                None => stated.extend(self.leader(variable)),
            }
        }
        let mut further = self.orders.clone();
        further.retain(|order| {
            let highest = self.highest(order.lesser);
            !stated.contains(order) && highest + order.gap > self.range(order.greater).low
        });
        for index in (0..further.len()).rev() {
            let order = further.remove(index);
            if !self.follows(order, &[&stated[..], &further].concat()) {
                further.insert(index, order);
            }
        }
        further
    }

    /// The greatest value that the bounds allow.
    fn highest(&self, variable: VariableId) -> i128 {
        match self.leader(variable) {
            Some(order) => self.highest(order.greater) - order.gap,
            None => self.range(variable).high,
        }
    }

    /// Whether two of `others` give `order`. The variable between them must
    /// have a value wherever both ends do.
    fn follows(&self, order: Order, others: &[Order]) -> bool {
        let structure = &self.structure;
        let ends = [order.lesser, order.greater].map(|each| structure.scope_of(each));
        others
            .iter()
            .filter(|first| first.lesser == order.lesser)
            .any(|first| {
                let between = structure.scope_of(first.greater);
                let mut seconds = others
                    .iter()
                    .filter(|each| each.lesser == first.greater && each.greater == order.greater);
                ends.iter().any(|&end| structure.encloses(between, end))
                    && seconds.any(|second| first.gap + second.gap >= order.gap)
            })
    }

    fn order(&self, order: Order) -> Claim {
        let [lesser, greater] = [order.lesser, order.greater].map(|each| self.value(each));
        match order.gap {
            1 => compare(lesser, Comparison::Less, greater),
            gap => compare(lesser.offset_by(gap), Comparison::AtMost, greater),
        }
    }

    pub fn is_implied(&self, load: &Load) -> bool {
        let structure = &self.structure;
        let lengths = structure
            .outwards(structure.scope_of(load.factors[0]))
            .map(|scope| {
                let length = &structure.scopes[scope].length;
                length
                    .interval(structure, &|each| {
                        Interval::new(0, self.highest(each).max(1))
                    })
                    .high
            });
        let factors = load.factors.iter().map(|&factor| self.highest(factor));
        lengths.chain(factors).fold(1, i128::saturating_mul) <= load.most
    }

    fn load(&self, load: &Load) -> Claim {
        let factors = load.factors.iter().map(|&factor| self.value(factor));
        let product =
            factors.reduce(|left, right| Expression::binary(Operator::Multiply, left, right));
        let mut total = product.unwrap_or(number(1));
        if self.structure.scope_of(load.factors[0]) != ScopeId::FILE {
            total = Expression::call(Function::Sum, [total]);
        }
        compare(total, Comparison::AtMost, number(load.most))
    }

    pub fn name(&self, variable: VariableId) -> Expression {
        Expression::Name(Name::new(&self.structure.variables[variable].name))
    }

    /// Its name or, for a length, `len` of that.
    pub fn value(&self, variable: VariableId) -> Expression {
        if self.structure.variables[variable].is_length() {
            Expression::call(Function::Len, [self.name(variable)])
        } else {
            self.name(variable)
        }
    }
}

pub(super) fn constraint(claim: Claim) -> Constraint {
    Constraint {
        place: Place::default(),
        claim,
    }
}

pub(super) fn compare(left: Expression, comparison: Comparison, right: Expression) -> Claim {
    Claim::Chain(vec![vec![left], vec![right]], vec![comparison])
}

pub(super) fn number(value: i128) -> Expression {
    Expression::Number(Decimal::whole(value))
}
