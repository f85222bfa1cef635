//! For each variable, what the rules say about choosing its value once the
//! earlier variables have theirs.

use typed_index_collections::TiVec;

use super::inequality::{Inequality, varies_in};
use super::interval::Interval;
use super::ranges::{MOST_ROUNDS, Ranges};
use super::rule::{Demand, Direction, Edges, Matching, Rule};
use super::structure::{Notation, ScopeId, ScopeKind, Structure, VariableId};
use super::term::{Linear, Operation, Term};
use crate::error::Mistake;
use crate::syntax::Comparison;

/// It says that `coefficient` × the variable + `rest` ≤ 0.
pub(crate) type Bound = Linear;

pub(crate) struct Guides {
    pub each: TiVec<VariableId, Guide>,
    /// The length of each scope, with `W` in place of `len(S)` if the two are
    /// always equal, and so on.
    pub lengths: TiVec<ScopeId, Term>,
}

#[derive(Default)]
pub(crate) struct Guide {
    pub range: Interval,
    /// These are the same for all the rows of a group.
    pub group_bounds: Vec<Bound>,
    pub row_bounds: Vec<Bound>,
    /// Comparisons that give no bound, so that a value has to be tried.
    pub assertions: Vec<(Term, Comparison, Term)>,
    /// Sets of columns, of which this is the last, whose rows must differ.
    pub keys: Vec<Vec<VariableId>>,
    pub totals: Vec<Total>,
    pub order: Option<Direction>,
    pub is_permutation: bool,
    /// The graph whose edges start with this variable.
    pub graph: Option<Graph>,
    /// The matching in which this variable is the taker's key.
    pub matching: Option<Matching>,
    /// Whether the length of some scope depends on it.
    pub is_size: bool,
    /// Whether it is the bound of an index.
    pub is_extent: bool,
    /// The variables that it is an index into.
    pub extents: Vec<VariableId>,
}

/// The sum of `addend` under a row of `owner`, plus `rest`, is at most 0.
pub(crate) struct Total {
    pub owner: ScopeId,
    pub addend: Term,
    pub rest: Term,
}

pub(crate) struct Graph {
    /// The other end of each edge.
    pub second: VariableId,
    pub connected: Option<Edges>,
    /// How the second end must compare with the first.
    pub orientation: Option<Direction>,
}

impl Guide {
    /// Whether it is the length of a `repeat until` or an `A[]` with no bound.
    pub fn is_open_ended(&self) -> bool {
        self.is_size && self.range.high == MOST_ROUNDS
    }

    /// The values that its totals count.
    pub fn counted_values(&self) -> Vec<i64> {
        let mut values = Vec::new();
        for part in self.totals.iter().flat_map(|total| total.addend.parts()) {
            if let Term::Binary(Operation::Equals, operands) = part {
                values.extend(operands[1].as_constant().map(|value| value as i64));
            }
        }
        values
    }
}

impl Guides {
    /// Fails, and adds to `rules`, as [`Ranges::find`] does.
    pub fn new(structure: &Structure, rules: &mut Vec<Rule>) -> Result<Self, Mistake> {
        let ranges = Ranges::find(structure, rules)?;
        let plain = ranges.each.iter().map(|&range| Guide {
            range,
            ..Guide::default()
        });
        let mut guides = Self {
            each: plain.collect(),
            lengths: resolved_lengths(structure, rules),
        };
        for inequality in &ranges.inequalities {
            if inequality.term.sums().is_empty() {
                guides.add_inequality(inequality, &ranges);
            } else {
                guides.add_total(inequality, &ranges);
            }
        }
        for rule in &*rules {
            guides.add_rule(rule, structure);
        }
        guides.find_sizes(structure);
        guides.find_extents(structure);
        guides.find_graphs(structure, rules);
        Ok(guides)
    }

    fn add_inequality(&mut self, inequality: &Inequality, ranges: &Ranges<'_>) {
        let Inequality { term, scope, .. } = inequality;
        let structure = ranges.structure;
        let Some(variable) = structure
            .latest(term)
            .filter(|&each| structure.scope_of(each) == *scope)
        else {
            return;
        };
        let guide = &mut self.each[variable];
        let Some(bound) = inequality.linear_in(variable) else {
            guide
                .assertions
                .push((term.clone(), Comparison::AtMost, Term::Constant(0)));
            return;
        };
        let is_in_range = bound
            .coefficient
            .as_constant()
            .and(bound.rest.as_constant())
            .is_some();
        if is_in_range || bound.is_flat() {
            return;
        }
        if varies_in(&bound.coefficient, *scope, structure)
            || varies_in(&bound.rest, *scope, structure)
        {
            guide.row_bounds.push(bound);
        } else {
            guide.group_bounds.push(bound);
        }
    }

    /// Each variable of the addend keeps to the total, as if the later ones
    /// will add as little as they can.
    fn add_total(&mut self, inequality: &Inequality, ranges: &Ranges<'_>) {
        let Some((rows, mut addend, rest)) = inequality.as_total() else {
            return;
        };
        let structure = ranges.structure;
        while let Some(variable) = structure
            .latest(&addend)
            .filter(|&each| structure.scope_of(each) == rows)
        {
            self.each[variable].totals.push(Total {
                owner: inequality.scope,
                addend: addend.clone(),
                rest: rest.clone(),
            });
            let range = ranges.each[variable];
            let [low, high] = [range.low, range.high]
                .map(|end| addend.replaced(&Term::Variable(variable), &Term::Constant(end)));
            addend = if ranges.interval(&low).low <= ranges.interval(&high).low {
                low
            } else {
                high
            };
        }
    }

    fn add_rule(&mut self, rule: &Rule, structure: &Structure) {
        match &rule.demand {
            Demand::Compare(left, Comparison::Unequal, right) => {
                let difference = left.clone().minus(right.clone());
                if let Some(variable) = structure.latest(&difference)
                    && structure.scope_of(variable) == rule.scope
                    && difference.sums().is_empty()
                {
                    let assertion = (left.clone(), Comparison::Unequal, right.clone());
                    self.each[variable].assertions.push(assertion);
                }
            }
            Demand::Distinct(columns) => self.add_key(columns, structure),
            Demand::DistinctEdges(ends) => self.add_key(ends, structure),
            Demand::Permutation(variable) => self.each[*variable].is_permutation = true,
            Demand::Sorted(variable, direction) => self.each[*variable].order = Some(*direction),
            Demand::Matched(
                matching @ Matching {
                    keys: Some([giver, taker]),
                    ..
                },
            ) if giver < taker => {
                self.each[*taker].matching = Some(matching.clone());
            }
            Demand::Compare(..) | Demand::Connected(_) | Demand::Matched(_) => {}
        }
    }

    /// A string's letters come too late to be chosen with its row.
    fn add_key(&mut self, columns: &[VariableId], structure: &Structure) {
        let has_string = columns
            .iter()
            .any(|&each| structure.variables[each].is_length());
        if let Some(&last) = columns.iter().max().filter(|_| !has_string) {
            self.each[last].keys.push(columns.to_vec());
        }
    }

    fn find_sizes(&mut self, structure: &Structure) {
        let stated = structure.scopes.iter().map(|scope| &scope.length);
        for variable in stated.chain(&self.lengths).flat_map(Term::variables) {
            self.each[variable].is_size =
                structure.variables[variable].notation != Notation::Choice;
        }
    }

    /// X is an index into N if X ≤ N + a constant, and N is a size or lies
    /// outside the scope of X.
    fn find_extents(&mut self, structure: &Structure) {
        for index in structure.variables.keys() {
            let guide = &self.each[index];
            if guide.is_size || structure.variables[index].decimals() > 0 {
                continue;
            }
            let mut extents: Vec<VariableId> = guide
                .group_bounds
                .iter()
                .chain(&guide.row_bounds)
                .filter_map(limit_of)
                .collect();
            extents.retain(|&extent| {
                self.each[extent].is_size || structure.scope_of(extent) != structure.scope_of(index)
            });
            for &extent in &extents {
                self.each[extent].is_extent = true;
            }
            self.each[index].extents = extents;
        }
    }

    /// Two neighbouring indices into the same thing are taken for an edge even
    /// if no rule says so.
    fn find_graphs(&mut self, structure: &Structure, rules: &[Rule]) {
        for scope in structure.scopes.keys() {
            if structure.scopes[scope].kind != ScopeKind::List {
                continue;
            }
            let columns: Vec<VariableId> = structure.variables_in(scope).collect();
            let pair = columns.windows(2).find(|pair| {
                let [first, second] = [&self.each[pair[0]], &self.each[pair[1]]];
                first
                    .extents
                    .iter()
                    .any(|extent| second.extents.contains(extent))
            });
            if let Some(&[first, second]) = pair {
                self.add_graph([first, second], None);
            }
        }
        for rule in rules {
            if let Demand::Connected(edges) = &rule.demand {
                self.add_graph(edges.ends, Some(edges.clone()));
            }
        }
    }

    fn add_graph(&mut self, mut ends: [VariableId; 2], connected: Option<Edges>) {
        ends.sort_unstable();
        let [first, second] = ends;
        let mut bounds = self.each[second].row_bounds.iter();
        let by_first = bounds.find(|bound| bound.rest.variables() == [first]);
        let orientation = by_first.map(|bound| match bound.coefficient.as_constant() {
            Some(..0) => Direction::Ascending,
            _ => Direction::Descending,
        });
        self.each[first].graph = Some(Graph {
            second,
            connected,
            orientation,
        });
    }
}

/// N, if `bound` says that its variable is at most N + a constant.
fn limit_of(bound: &Bound) -> Option<VariableId> {
    let [limit] = bound.rest.variables()[..] else {
        return None;
    };
    let slope = bound.rest.linear_in(&Term::Variable(limit))?.coefficient;
    (bound.coefficient == Term::Constant(1) && slope == Term::Constant(-1)).then_some(limit)
}

fn resolved_lengths(structure: &Structure, rules: &[Rule]) -> TiVec<ScopeId, Term> {
    /// Definitions that use each other could grow a term without limit.
    const MOST_PARTS: usize = 40;
    let mut lengths: TiVec<ScopeId, Term> = structure
        .scopes
        .iter()
        .map(|scope| scope.length.clone())
        .collect();
    for variable in structure.in_order().into_iter().rev() {
        let Some(value) = rules
            .iter()
            .find_map(|rule| definition(rule, variable, structure))
        else {
            continue;
        };
        for length in lengths
            .iter_mut()
            .filter(|length| length.parts().len() <= MOST_PARTS)
        {
            *length = length.replaced(&Term::Variable(variable), &value);
        }
    }
    lengths
}

/// The term over earlier variables that `rule` says `variable` is equal to.
fn definition(rule: &Rule, variable: VariableId, structure: &Structure) -> Option<Term> {
    let Demand::Compare(left, Comparison::Equal, right) = &rule.demand else {
        return None;
    };
    let difference = left.clone().minus(right.clone());
    if structure.latest(&difference) != Some(variable) || !difference.sums().is_empty() {
        return None;
    }
    let Linear { coefficient, rest } = difference.linear_in(&Term::Variable(variable))?;
    let sign = coefficient
        .as_constant()
        .filter(|each| matches!(each, -1 | 1))?;
    Some(rest.scaled(-sign))
}
