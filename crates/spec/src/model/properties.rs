//! The rules of `distinct`, `tree` and the other properties of lists.

use super::lower::Lowering;
use super::rule::{Demand, Direction, Edges, Matching, Rule, Source};
use super::structure::{Notation, ScopeId, ScopeKind, VariableId};
use super::term::Term;
use crate::error::Mistake;
use crate::syntax::{Claim, Comparison, Constraint, Expression, Name, Property};

/// `all` are the constraints of the spec.
pub(super) fn lower(
    lowering: Lowering<'_>,
    source: &Source,
    property: Property,
    arguments: &[Expression],
    all: &[Constraint],
) -> Result<Vec<Rule>, Mistake> {
    use Expression::{Name, Negate};
    let mut rules = PropertyRules {
        lowering,
        source,
        all,
        rules: Vec::new(),
    };
    match (property, arguments) {
        (Property::Distinct, _) => rules.distinct(arguments)?,
        (Property::Sorted, [Name(name)]) => rules.sorted(name, Direction::Ascending)?,
        (Property::Sorted, [Negate(inner)]) => match &**inner {
            Name(name) => rules.sorted(name, Direction::Descending)?,
            _ => return Err(wrong_arguments(source, property)),
        },
        (Property::Permutation, [Name(name)]) => rules.permutation(name)?,
        (Property::Simple, [Name(from), Name(to)]) => rules.simple(from, to)?,
        (Property::Tree, [count, Name(from), Name(to)]) => {
            rules.connected(count, from, to, Comparison::Equal)?;
        }
        (Property::Connected, [count, Name(from), Name(to)]) => {
            rules.connected(count, from, to, Comparison::AtLeast)?;
        }
        (Property::Matched, [giver, taker]) => rules.matched(giver, taker)?,
        _ => return Err(wrong_arguments(source, property)),
    }
    Ok(rules.rules)
}

fn wrong_arguments(source: &Source, property: Property) -> Mistake {
    let example = match property {
        Property::Distinct => "distinct(A) or distinct(U, V)",
        Property::Sorted => "sorted(A) or, for descending order, sorted(-A)",
        Property::Permutation => "permutation(P)",
        Property::Tree => "tree(N, U, V)",
        Property::Connected => "connected(N, U, V)",
        Property::Simple => "simple(U, V)",
        Property::Matched => {
            "matched(X, Y) or matched(\"push\", \"pop\"), from two \
                              alternatives of one repeated `one of`"
        }
    };
    Mistake::new(source.place, format!("expected arguments as in {example}"))
}

struct PropertyRules<'a> {
    lowering: Lowering<'a>,
    source: &'a Source,
    all: &'a [Constraint],
    rules: Vec<Rule>,
}

impl PropertyRules<'_> {
    fn distinct(&mut self, arguments: &[Expression]) -> Result<(), Mistake> {
        let mut names = Vec::new();
        for argument in arguments {
            let Expression::Name(name) = argument else {
                return Err(wrong_arguments(self.source, Property::Distinct));
            };
            names.push(name);
        }
        let (scope, columns) = self.columns(&names)?;
        self.add(scope, Demand::Distinct(columns));
        Ok(())
    }

    fn sorted(&mut self, name: &Name, direction: Direction) -> Result<(), Mistake> {
        self.lowering.lower(&Expression::Name(name.clone()))?;
        let (scope, columns) = self.columns(&[name])?;
        self.add(scope, Demand::Sorted(columns[0], direction));
        Ok(())
    }

    fn permutation(&mut self, name: &Name) -> Result<(), Mistake> {
        let (scope, [column]) = self.integer_columns([name])?;
        let length = self.lowering.structure.scopes[scope].length.clone();
        self.number_from(self.base(&[name]), length, column);
        self.add(scope, Demand::Permutation(column));
        Ok(())
    }

    fn simple(&mut self, from: &Name, to: &Name) -> Result<(), Mistake> {
        let (scope, ends) = self.integer_columns([from, to])?;
        let [from, to] = ends.map(Term::Variable);
        self.add(scope, Demand::Compare(from, Comparison::Unequal, to));
        self.add(scope, Demand::DistinctEdges(ends));
        Ok(())
    }

    /// `edge_count` compares the number of edges with that of a tree.
    fn connected(
        &mut self,
        count: &Expression,
        from: &Name,
        to: &Name,
        edge_count: Comparison,
    ) -> Result<(), Mistake> {
        let structure = self.lowering.structure;
        let (scope, ends) = self.integer_columns([from, to])?;
        let owner = structure.parent(scope);
        let vertices = Lowering::within(structure, owner).length(count, self.source.place)?;
        let base = self.base(&[from, to]);
        for end in ends {
            self.number_from(base, vertices.clone(), end);
        }
        let edges = structure.scopes[scope].length.clone();
        let of_tree = vertices.clone().plus(Term::Constant(-1));
        self.add(owner, Demand::Compare(edges, edge_count, of_tree));
        self.add(
            owner,
            Demand::Connected(Edges {
                vertices,
                base,
                ends,
            }),
        );
        Ok(())
    }

    fn matched(&mut self, giver: &Expression, taker: &Expression) -> Result<(), Mistake> {
        let structure = self.lowering.structure;
        let matching = if let (Expression::Name(giver), Expression::Name(taker)) = (giver, taker) {
            let lowering = Lowering::within(structure, ScopeId::FILE);
            let keys = [lowering.variable(giver)?, lowering.variable(taker)?];
            let [giver, taker] = keys.map(|key| &structure.variables[key]);
            let is_comparable = giver.notation == taker.notation && !giver.is_length();
            is_comparable.then_some(Matching {
                giver: giver.scope,
                taker: taker.scope,
                keys: Some(keys),
            })
        } else {
            let scopes = self.tagged(giver).zip(self.tagged(taker));
            scopes.map(|(giver, taker)| Matching {
                giver,
                taker,
                keys: None,
            })
        };
        let Some(matching) = matching.filter(|each| self.are_alternatives(each.giver, each.taker))
        else {
            return Err(wrong_arguments(self.source, Property::Matched));
        };
        self.add(matching.taker, Demand::Matched(matching));
        Ok(())
    }

    /// The only alternative that has this tag.
    fn tagged(&self, tag: &Expression) -> Option<ScopeId> {
        let kind = ScopeKind::Alternative(match tag {
            Expression::Quoted(_, text) => text.clone(),
            Expression::Number(number) => number.to_string(),
            _ => return None,
        });
        let scopes = &self.lowering.structure.scopes;
        let first = scopes.position(|scope| scope.kind == kind);
        first.filter(|_| first == scopes.rposition(|scope| scope.kind == kind))
    }

    fn are_alternatives(&self, first: ScopeId, second: ScopeId) -> bool {
        let structure = self.lowering.structure;
        let list = structure.parent(first);
        first != second
            && list == structure.parent(second)
            && structure.scopes[list].kind == ScopeKind::List
            && [first, second].map(|each| structure.alternative_around(each))
                == [Some(first), Some(second)]
    }

    /// Bounds `column` to the `count` numbers from `base`.
    fn number_from(&mut self, base: i64, count: Term, column: VariableId) {
        let scope = self.lowering.structure.scope_of(column);
        let base = Term::Constant(base.into());
        let column = Term::Variable(column);
        self.add(
            scope,
            Demand::Compare(base.clone(), Comparison::AtMost, column.clone()),
        );
        self.add(
            scope,
            Demand::Compare(column, Comparison::Less, count.plus(base)),
        );
    }

    /// 0 if a constraint says `0 <=` one of `names`, and otherwise 1.
    fn base(&self, names: &[&Name]) -> i64 {
        for constraint in self.all {
            if let Claim::Chain(lists, comparisons) = &constraint.claim
                && let [Expression::Number(first)] = lists[0][..]
                && first.units == 0
                && matches!(comparisons[0], Comparison::AtMost | Comparison::Equal)
                && lists[1].iter().any(|operand| is_one_of(operand, names))
            {
                return 0;
            }
        }
        1
    }

    fn integer_columns<const N: usize>(
        &self,
        names: [&Name; N],
    ) -> Result<(ScopeId, [VariableId; N]), Mistake> {
        let (scope, columns) = self.columns(&names)?;
        for (name, &column) in names.iter().zip(&columns) {
            if self.lowering.structure.variables[column].notation
                != (Notation::Number { decimals: 0 })
            {
                return Err(Mistake::new(
                    name.place,
                    format!("{name} must be a whole number here"),
                ));
            }
        }
        Ok((scope, std::array::from_fn(|index| columns[index])))
    }

    /// The variables of `names`, which must be different columns of one list.
    fn columns(&self, names: &[&Name]) -> Result<(ScopeId, Vec<VariableId>), Mistake> {
        let structure = self.lowering.structure;
        let scope = structure.scope_of(self.lowering.variable(names[0])?);
        let mut columns = Vec::new();
        for name in names {
            let column = self.lowering.variable(name)?;
            let flaw = if structure.scopes[scope].kind != ScopeKind::List {
                "is not an array, or directly in a `repeat`; for single values, write `A != B`"
            } else if structure.scope_of(column) != scope {
                "is not in the same list as the name before it"
            } else if columns.contains(&column) {
                "is given twice"
            } else {
                columns.push(column);
                continue;
            };
            return Err(Mistake::new(name.place, format!("{name} {flaw}")));
        }
        Ok((scope, columns))
    }

    fn add(&mut self, scope: ScopeId, demand: Demand) {
        self.rules.push(Rule {
            source: self.source.clone(),
            scope,
            demand,
        });
    }
}

fn is_one_of(operand: &Expression, names: &[&Name]) -> bool {
    matches!(operand, Expression::Name(own) if names.iter().any(|name| name.text == own.text))
}
