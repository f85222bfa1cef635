//! Turning an expression into a term.

use super::declarations::negative_power_of_ten;
use super::structure::{Notation, ScopeId, ScopeKind, Structure, VariableId};
use super::term::{Operation, Term};
use crate::decimal::{Decimal, power_of_ten};
use crate::error::{Mistake, Place};
use crate::syntax::{Expression, Function, Name, Operator, POSITION};

/// `abs` doubles a term, so the limit on a line does not bound this.
const MOST_PARTS: usize = 1000;

/// What names mean at one place in a spec.
#[derive(Clone, Copy)]
pub(super) struct Lowering<'a> {
    pub structure: &'a Structure,
    /// It picks among the variables of one name, and its list gives `i`.
    pub home: ScopeId,
}

/// A term, and what a check of it needs to know.
pub(super) struct Lowered {
    pub term: Term,
    /// The term counts in units of this decimal place.
    pub decimals: u32,
    /// It has a value for each row of this scope.
    pub scope: ScopeId,
}

impl Lowered {
    fn whole(term: Term, scope: ScopeId) -> Self {
        Self {
            term,
            decimals: 0,
            scope,
        }
    }

    /// It must not have more than so many `decimals`.
    pub fn at(self, decimals: u32) -> Term {
        self.term.scaled(power_of_ten(decimals - self.decimals))
    }
}

impl From<Decimal> for Lowered {
    fn from(number: Decimal) -> Self {
        Self {
            term: Term::Constant(number.units),
            decimals: number.decimals,
            scope: ScopeId::FILE,
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn within(structure: &'a Structure, home: ScopeId) -> Self {
        Self { structure, home }
    }

    /// The length of a list in the home scope.
    pub fn length(self, count: &Expression, place: Place) -> Result<Term, Mistake> {
        let count = self.lower(count)?;
        let flaw = if count.decimals > 0 {
            "a length must be a whole number, but its bounds show decimals"
        } else if !self.structure.encloses(count.scope, self.home) || !count.term.sums().is_empty()
        {
            "a length must be one value, but this is from a list that has ended"
        } else {
            return Ok(count.term);
        };
        Err(Mistake::new(place, flaw))
    }

    pub fn variable(self, name: &Name) -> Result<VariableId, Mistake> {
        let structure = self.structure;
        let mut found = structure.named(&name.text);
        if found.len() > 1 {
            let home = structure.alternative_around(self.home);
            found.retain(|&each| structure.alternative_around(structure.scope_of(each)) == home);
            if found.is_empty() {
                let message = format!("several alternatives have {name}; give each its own name");
                return Err(Mistake::new(name.place, message));
            }
        }
        found.first().copied().ok_or_else(|| self.unknown(name))
    }

    fn unknown(self, name: &Name) -> Mistake {
        let mut variables = self.structure.variables.iter();
        let hint = variables
            .find(|each| each.name.eq_ignore_ascii_case(&name.text))
            .map(|similar| format!("; did you mean {}?", similar.name));
        let stem = name.text.split('_').next().unwrap_or_default();
        let of_element = (!self.structure.named(stem).is_empty()).then(|| {
            format!("; to constrain one value of {stem}, give it a name of its own in the layout")
        });
        let hint = hint.or(of_element).unwrap_or_default();
        Mistake::new(name.place, format!("the layout above has no {name}{hint}"))
    }

    /// The scope in which both have a value.
    pub fn join(self, left: ScopeId, right: ScopeId, place: Place) -> Result<ScopeId, Mistake> {
        self.structure.inner(left, right).ok_or_else(|| {
            let message = "these values are from different lists or alternatives, so they do \
                           not pair up";
            Mistake::new(place, message)
        })
    }

    pub fn lower(self, expression: &Expression) -> Result<Lowered, Mistake> {
        if let Some(number) = negative_power_of_ten(expression) {
            return Ok(number.into());
        }
        match expression {
            Expression::Number(number) => Ok((*number).into()),
            Expression::Name(name) => self.number(name),
            Expression::Quoted(place, _) => Err(Mistake::new(
                *place,
                "expected a number or a name, but found quotes",
            )),
            Expression::Negate(operand) => {
                let operand = self.lower(operand)?;
                Ok(Lowered {
                    term: operand.term.scaled(-1),
                    ..operand
                })
            }
            Expression::Bars(place, operand) => match &**operand {
                Expression::Name(name) if self.is_string(name) => self.len(name),
                other => self.absolute(other, *place),
            },
            Expression::Binary(place, operator, operands) => {
                let left = self.lower(&operands[0])?;
                self.arithmetic(*place, *operator, left, self.lower(&operands[1])?)
            }
            Expression::Call(place, function, arguments) => self.call(*place, *function, arguments),
        }
    }

    pub fn is_string(self, name: &Name) -> bool {
        self.variable(name).is_ok_and(|variable| {
            matches!(
                self.structure.variables[variable].notation,
                Notation::Text { .. }
            )
        })
    }

    fn number(self, name: &Name) -> Result<Lowered, Mistake> {
        if name.text == POSITION && self.structure.named(POSITION).is_empty() {
            let Some(list) = self.structure.list_around(self.home) else {
                let message = "i numbers the rows of a list, but there is no list here";
                return Err(Mistake::new(name.place, message));
            };
            return Ok(Lowered::whole(Term::Position(list), list));
        }
        let id = self.variable(name)?;
        let variable = &self.structure.variables[id];
        let message = match variable.notation {
            Notation::Number { decimals } => {
                return Ok(Lowered {
                    term: Term::Variable(id),
                    decimals,
                    scope: variable.scope,
                });
            }
            Notation::Text { .. } => format!("{name} is a string; its length is len({name})"),
            _ => format!("expected a number, but {name} is a word"),
        };
        Err(Mistake::new(name.place, message))
    }

    fn arithmetic(
        self,
        place: Place,
        operator: Operator,
        left: Lowered,
        right: Lowered,
    ) -> Result<Lowered, Mistake> {
        let (operation, decimals) = match operator {
            Operator::Add => return self.aligned(place, Operation::Add, left, right),
            Operator::Subtract => {
                let negated = Lowered {
                    term: right.term.scaled(-1),
                    ..right
                };
                return self.aligned(place, Operation::Add, left, negated);
            }
            Operator::Multiply => (Operation::Multiply, left.decimals + right.decimals),
            Operator::Divide if right.decimals == 0 => (Operation::Divide, left.decimals),
            Operator::Remainder if left.decimals + right.decimals == 0 => (Operation::Remainder, 0),
            Operator::Power if left.decimals + right.decimals == 0 => (Operation::Power, 0),
            _ => return Err(Mistake::new(place, "this operation needs whole numbers")),
        };
        let scope = self.join(left.scope, right.scope, place)?;
        Ok(Lowered {
            term: Term::binary(operation, left.term, right.term),
            decimals,
            scope,
        })
    }

    /// For an `operation` whose operands must have the same decimals.
    fn aligned(
        self,
        place: Place,
        operation: Operation,
        left: Lowered,
        right: Lowered,
    ) -> Result<Lowered, Mistake> {
        let scope = self.join(left.scope, right.scope, place)?;
        let decimals = left.decimals.max(right.decimals);
        let term = Term::binary(operation, left.at(decimals), right.at(decimals));
        Ok(Lowered {
            term,
            decimals,
            scope,
        })
    }

    fn call(
        self,
        place: Place,
        function: Function,
        arguments: &[Expression],
    ) -> Result<Lowered, Mistake> {
        let example = match (function, arguments) {
            (Function::Len, [Expression::Name(name)]) => return self.len(name),
            (Function::Abs, [operand]) => return self.absolute(operand, place),
            (Function::Sum, [addend]) => return self.sum(addend, place),
            (Function::Count, [Expression::Name(name), value]) => return self.count(name, value),
            (Function::Min, [_, _, ..]) => return self.fold(place, Operation::Min, arguments),
            (Function::Max, [_, _, ..]) => return self.fold(place, Operation::Max, arguments),
            (Function::Len, _) => "len(S)",
            (Function::Abs, _) => "abs(X)",
            (Function::Sum, _) => "sum(N)",
            (Function::Count, _) => "count(S, \"#\")",
            (Function::Min, _) => "min(N, M)",
            (Function::Max, _) => "max(N, M)",
        };
        Err(Mistake::new(
            place,
            format!("expected arguments as in {example}"),
        ))
    }

    fn fold(
        self,
        place: Place,
        operation: Operation,
        arguments: &[Expression],
    ) -> Result<Lowered, Mistake> {
        let mut result = self.lower(&arguments[0])?;
        for argument in &arguments[1..] {
            result = self.aligned(place, operation, result, self.lower(argument)?)?;
        }
        Ok(result)
    }

    fn absolute(self, operand: &Expression, place: Place) -> Result<Lowered, Mistake> {
        let operand = self.lower(operand)?;
        if operand.term.parts().len() > MOST_PARTS {
            return Err(Mistake::new(place, "this expression is nested too deeply"));
        }
        let negated = operand.term.clone().scaled(-1);
        Ok(Lowered {
            term: Term::binary(Operation::Max, operand.term, negated),
            ..operand
        })
    }

    /// The letters of a string, or else the rows of the `A[]` or the `repeat
    /// until` that `name` is in.
    fn len(self, name: &Name) -> Result<Lowered, Mistake> {
        let variable = self.variable(name)?;
        let scope = self.structure.scope_of(variable);
        if self.is_string(name) {
            return Ok(Lowered::whole(Term::Variable(variable), scope));
        }
        let list = self
            .structure
            .list_around(scope)
            .map(|list| &self.structure.scopes[list]);
        if let Some(list) = list
            && let Term::Variable(counter) = list.length
            && self.structure.variables[counter].is_length()
        {
            return Ok(Lowered::whole(list.length.clone(), list.parent));
        }
        let message = format!(
            "{name} is not a string, so it has no length; a string needs an \
             alphabet in square brackets, as in `{name} in [a-z]`"
        );
        Err(Mistake::new(name.place, message))
    }

    fn sum(self, addend: &Expression, place: Place) -> Result<Lowered, Mistake> {
        for name in addend.names() {
            // A sum over one of several alternatives would mislead.
            Self::within(self.structure, ScopeId::FILE).variable(name)?;
        }
        let addend = self.lower(addend)?;
        if !addend.term.sums().is_empty() {
            return Err(Mistake::new(
                place,
                "a sum cannot hold another sum or a count",
            ));
        }
        if addend.scope == ScopeId::FILE {
            return Ok(addend);
        }
        let term = Term::Sum(addend.scope, addend.term.into());
        Ok(Lowered {
            term,
            decimals: addend.decimals,
            scope: ScopeId::FILE,
        })
    }

    fn count(self, name: &Name, value: &Expression) -> Result<Lowered, Mistake> {
        let structure = self.structure;
        let mut counted = self.variable(name)?;
        if let Notation::Text { letters } = structure.variables[counted].notation {
            counted = letters;
        }
        let Some(code) = self.code(counted, value) else {
            return Err(Mistake::new(
                name.place,
                format!("{name} cannot have {value}"),
            ));
        };
        let rows = structure.scope_of(counted);
        let matches = Term::binary(
            Operation::Equals,
            Term::Variable(counted),
            Term::Constant(code),
        );
        Ok(Lowered::whole(
            Term::Sum(rows, matches.into()),
            self.counting_scope(rows),
        ))
    }

    /// A count is over one string or array or, if that is alone in a `repeat`
    /// inside which nothing else varies, over the whole grid.
    fn counting_scope(self, rows: ScopeId) -> ScopeId {
        let structure = self.structure;
        let line = structure.parent(rows);
        let is_alone = structure
            .variables_in(line)
            .all(|each| structure.variables[each].is_length())
            && structure.children(line).count() == 1;
        if is_alone && structure.scopes[line].kind == ScopeKind::List {
            structure.parent(line)
        } else {
            line
        }
    }

    /// The value of `variable` that is written as `value`.
    fn code(self, variable: VariableId, value: &Expression) -> Option<i128> {
        let variable = &self.structure.variables[variable];
        let code = match (&variable.notation, value) {
            (Notation::Letter, Expression::Quoted(_, text)) if text.len() == 1 => {
                text.as_bytes()[0].into()
            }
            (Notation::Word(words), Expression::Quoted(_, text)) => {
                words.iter().position(|word| word == text)? as i64
            }
            (&Notation::Number { decimals }, _) => {
                let number = self
                    .lower(value)
                    .ok()
                    .filter(|each| each.decimals <= decimals)?;
                number.at(decimals).as_constant()?.try_into().ok()?
            }
            _ => return None,
        };
        (variable.members.is_empty() || variable.members.contains(&code)).then_some(code.into())
    }
}
