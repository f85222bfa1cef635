//! What holds in every input that is known to be legal.

use std::sync::Arc;

use typed_index_collections::TiVec;

use super::layout::Example;
use super::relation::{self, Relation};
use super::statement::constraint;
use super::{Caution, NoSpec};
use crate::input::{self, Input, Row};
use crate::model::{Interval, Notation, Rule, ScopeId, Structure, Term, VariableId};
use crate::spec::Spec;
use crate::syntax::{Constraint, Document};

/// In a row with more columns than this, only neighbours are compared.
const MOST_COMPARED: usize = 6;

#[derive(Clone)]
pub(super) struct Facts {
    /// The layout, the alphabets and the lists of words.
    pub skeleton: Document,
    pub structure: Arc<Structure>,
    /// For each quantity that has had a value.
    pub ranges: TiVec<VariableId, Option<Interval>>,
    pub orders: Vec<Order>,
    pub relations: Vec<Relation>,
    pub loads: Vec<Load>,
    /// Whether an order that still holds can be trusted to bound an index.
    pub trusts_orders: bool,
    /// Some legal inputs, the smallest first. It is never empty.
    pub inputs: Vec<Arc<Input>>,
}

/// `lesser` + `gap` ≤ `greater`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Order {
    pub lesser: VariableId,
    pub gap: i128,
    pub greater: VariableId,
}

/// A bound on the product of some sizes, summed over the file, such as
/// `H*W <= 4e5` or `sum(N) <= 2e5`. Sizes that each reach their maximum need
/// not be allowed to at once.
#[derive(Clone)]
pub(super) struct Load {
    pub factors: Vec<VariableId>,
    pub most: i128,
}

impl Facts {
    /// `examples` must be in order of size.
    pub fn gather(
        skeleton: Document,
        examples: &[Example<'_>],
        caution: Caution,
    ) -> Result<Self, NoSpec> {
        let structure = Arc::new(Structure::new(&skeleton).map_err(|_| NoSpec::NoLayout)?);
        let read = examples
            .iter()
            .map(|example| input::read(&structure, example.text));
        let inputs: Vec<Input> = read
            .collect::<Result<_, _>>()
            .map_err(|_| NoSpec::NoLayout)?;
        let mut facts = Self {
            skeleton,
            ranges: vec![None; structure.variables.len()].into(),
            structure,
            orders: Vec::new(),
            relations: Vec::new(),
            loads: Vec::new(),
            trusts_orders: false,
            inputs: Vec::new(),
        };
        let mut variables = facts.structure.variables.iter_enumerated();
        let has_unbounded =
            variables.any(|(id, variable)| variable.is_length() && !facts.is_quantity(id));
        if has_unbounded && caution == Caution::ExamplesOnly {
            return Err(NoSpec::FreeText);
        }

        for input in &inputs {
            facts.widen_ranges(input);
        }
        facts.orders = facts.possible_orders();
        for input in &inputs {
            facts.loosen_orders(input);
        }
        facts.relations = relation::candidates(&facts, &inputs);
        facts.loads = facts.possible_loads();
        for input in inputs {
            facts.observe(input);
        }
        Ok(facts)
    }

    /// Keeps only what also holds in `input`, which is legal.
    pub fn observe(&mut self, input: Input) {
        const MOST_INPUTS: usize = 40;
        self.widen_ranges(&input);
        self.loosen_orders(&input);
        self.drop_broken_relations(&input, |_| true);
        for load in &mut self.loads {
            load.most = load.most.max(load.in_input(&input));
        }
        if self.inputs.is_empty() || (self.is_modest(&input) && self.inputs.len() < MOST_INPUTS) {
            self.inputs.push(input.into());
            self.inputs.sort_by_key(|input| input.values());
        }
    }

    /// Whether `input` is quick to probe with, and leaves each size room to
    /// grow.
    fn is_modest(&self, input: &Input) -> bool {
        const MOST_VALUES: usize = 2000;
        const MOST_EXTENT: i128 = 100;
        let mut extents = self
            .quantities()
            .into_iter()
            .filter(|&each| self.is_extent(each));
        input.values() <= MOST_VALUES
            && extents.all(|extent| {
                input
                    .range(extent)
                    .is_none_or(|range| range.high <= MOST_EXTENT)
            })
    }

    pub fn widen_ranges(&mut self, input: &Input) {
        for variable in self.ranges.keys() {
            if let Some(own) = input.range(variable).filter(|_| self.is_quantity(variable)) {
                self.ranges[variable] =
                    Some(self.ranges[variable].map_or(own, |range| range.hull(own)));
            }
        }
    }

    pub fn loosen_orders(&mut self, input: &Input) {
        let mut orders = std::mem::take(&mut self.orders);
        orders.retain_mut(|order| {
            order.gap = order
                .gaps(input)
                .map(|(gap, _)| gap)
                .fold(order.gap, i128::min);
            // As in `N-1 <= M`.
            order.gap >= if self.is_size(order.greater) { -1 } else { 0 }
        });
        self.orders = orders;
    }

    /// Of those that `may_drop` allows.
    pub fn drop_broken_relations(&mut self, input: &Input, may_drop: impl Fn(&Relation) -> bool) {
        let bounds = self.bounds();
        let mut relations = std::mem::take(&mut self.relations);
        relations.retain(|relation| !may_drop(relation) || self.holds(relation, &bounds, input));
        self.relations = relations;
    }

    /// `bounds` are those of [`Self::bounds`], which tell how vertices are
    /// numbered.
    pub fn holds(&self, relation: &Relation, bounds: &[Constraint], input: &Input) -> bool {
        let rules = Rule::lower(&constraint(relation.claim(self)), bounds, &self.structure);
        rules.is_ok_and(|rules| rules.iter().all(|rule| input.meets(rule)))
    }

    /// `None` if the facts contradict each other, as a probe's may.
    pub fn spec(&self) -> Option<Spec> {
        Spec::new(self.document()).ok()
    }

    /// The quantities that have had a value, in the order in which they are
    /// chosen.
    pub fn quantities(&self) -> Vec<VariableId> {
        let mut all = self.structure.in_order();
        all.retain(|&variable| self.ranges[variable].is_some());
        all
    }

    /// Of the known inputs in which `variable` has a value.
    pub fn largest_input_with(&self, variable: VariableId) -> Option<&Input> {
        let mut inputs = self.inputs.iter().map(Arc::as_ref);
        inputs.rfind(|input| !input.columns[variable].is_empty())
    }

    pub fn range(&self, variable: VariableId) -> Interval {
        self.ranges[variable].unwrap_or_default()
    }

    /// Whether a constraint can bound it. `len(S)` cannot count strings, since
    /// it counts their letters.
    fn is_quantity(&self, id: VariableId) -> bool {
        let structure = &self.structure;
        let variable = &structure.variables[id];
        if !matches!(variable.notation, Notation::Rounds | Notation::Elements) {
            return variable.is_quantity();
        }
        structure
            .named(&variable.name)
            .first()
            .is_some_and(|&counted| {
                let list = structure.list_around(structure.scope_of(counted));
                !structure.variables[counted].is_length()
                    && list.is_some_and(|list| structure.scopes[list].length == Term::Variable(id))
            })
    }

    pub fn is_size(&self, variable: VariableId) -> bool {
        let mut scopes = self.structure.scopes.iter();
        scopes.any(|scope| scope.length.contains(&Term::Variable(variable)))
    }

    /// Whether it bounds the values in some list.
    pub fn is_extent(&self, variable: VariableId) -> bool {
        self.index_orders().any(|order| order.greater == variable)
    }

    /// Whether it is in a list, and a value outside that bounds it.
    pub fn is_index(&self, variable: VariableId) -> bool {
        self.index_orders().any(|order| order.lesser == variable)
    }

    fn index_orders(&self) -> impl Iterator<Item = &Order> {
        self.orders.iter().filter(|order| {
            let (inner_depth, _) = self.structure.rank(order.lesser);
            let (outer_depth, _) = self.structure.rank(order.greater);
            inner_depth > outer_depth
        })
    }

    /// The order by which `variable` is always equal to an earlier one, plus a
    /// constant.
    pub fn definition(&self, variable: VariableId) -> Option<Order> {
        let mut orders = self.orders_below_earlier(variable);
        orders.find(|order| self.orders.contains(&order.reversed()))
    }

    /// The order that is all the upper bound that `variable` needs, as in
    /// `U <= N`. The variable has come near it, so has shown no bound of its
    /// own.
    pub fn leader(&self, variable: VariableId) -> Option<Order> {
        let high = self.range(variable).high;
        let mut orders = self.orders_below_earlier(variable);
        let is_numbered = self
            .relations
            .iter()
            .any(|relation| relation.numbers(variable));
        orders.find(|order| {
            let greater = order.greater;
            let has_come_near = high > 0 && 2 * high >= self.range(greater).high;
            let is_count = self.structure.scope_of(greater) != self.structure.scope_of(variable);
            self.trusts_orders && (has_come_near || (is_numbered && is_count))
        })
    }

    fn orders_below_earlier(&self, variable: VariableId) -> impl Iterator<Item = Order> {
        let rank = self.structure.rank(variable);
        let orders = self.orders.iter().copied();
        orders.filter(move |order| {
            order.lesser == variable && self.structure.rank(order.greater) < rank
        })
    }

    fn possible_orders(&self) -> Vec<Order> {
        let quantities = self.quantities();
        let mut orders = Vec::new();
        for &lesser in &quantities {
            let comparable = quantities
                .iter()
                .filter(|&&other| self.are_comparable(lesser, other));
            orders.extend(comparable.map(|&greater| Order {
                lesser,
                gap: 1,
                greater,
            }));
        }
        orders
    }

    pub fn are_comparable(&self, first: VariableId, second: VariableId) -> bool {
        let structure = &self.structure;
        let [one, other] = [first, second].map(|each| &structure.variables[each]);
        let is_far_in_wide_row = one.scope == other.scope
            && structure.variables_in(one.scope).count() > MOST_COMPARED
            && usize::from(first).abs_diff(second.into()) > 1
            && !self.is_size(first)
            && !self.is_size(second);
        first != second
            && one.decimals() == other.decimals()
            && structure.inner(one.scope, other.scope).is_some()
            && !is_far_in_wide_row
    }

    fn possible_loads(&self) -> Vec<Load> {
        let structure = &self.structure;
        let mut sizes = self.quantities();
        sizes.retain(|&each| self.is_size(each) || self.is_extent(each));
        sizes
            .retain(|&each| self.range(each).low >= 0 && structure.variables[each].decimals() == 0);
        // A length that repeats a number adds nothing to it.
        sizes.retain(|&each| {
            !structure.variables[each].is_length() || self.definition(each).is_none()
        });
        let mut loads = Vec::new();
        for (index, &size) in sizes.iter().enumerate() {
            let scope = structure.scope_of(size);
            if scope != ScopeId::FILE && self.is_size(size) {
                loads.push(Load {
                    factors: vec![size],
                    most: 0,
                });
            }
            let earlier = sizes[..index]
                .iter()
                .filter(|&&each| structure.scope_of(each) == scope);
            loads.extend(earlier.take(2).map(|&other| Load {
                factors: vec![other, size],
                most: 0,
            }));
        }
        loads
    }
}

impl Order {
    pub fn reversed(self) -> Self {
        Self {
            lesser: self.greater,
            gap: -self.gap,
            greater: self.lesser,
        }
    }

    /// For each pair of values in `input`, how far apart they are, and the rows
    /// of the lesser and the greater.
    pub fn gaps(self, input: &Input) -> impl Iterator<Item = (i128, [usize; 2])> {
        let structure = &input.structure;
        let scopes = [self.lesser, self.greater].map(|each| structure.scope_of(each));
        let inner = structure
            .inner(scopes[0], scopes[1])
            .unwrap_or(ScopeId::FILE);
        (0..input.rows(inner)).map(move |index| {
            let rows = scopes.map(|scope| input.above(Row::new(inner, index), scope));
            let lesser = i128::from(input.columns[self.lesser][rows[0]]);
            (
                i128::from(input.columns[self.greater][rows[1]]) - lesser,
                rows,
            )
        })
    }
}

impl Load {
    pub fn in_input(&self, input: &Input) -> i128 {
        let rows = 0..input.columns[self.factors[0]].len();
        let products = rows.map(|row| {
            let values = self
                .factors
                .iter()
                .map(|&factor| i128::from(input.columns[factor][row]));
            values.fold(1, i128::saturating_mul)
        });
        products.fold(0, i128::saturating_add)
    }
}
