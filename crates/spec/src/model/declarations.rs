//! The kind of each name, which its constraints give away.

use std::collections::BTreeMap;

use crate::decimal::Decimal;
use crate::error::Mistake;
use crate::syntax::{Claim, Constraint, Expression, Function, Name, Operator};

#[derive(Clone)]
pub(super) enum Declared {
    Number {
        decimals: u32,
    },
    /// A number from a list.
    Listed {
        decimals: u32,
        members: Vec<i64>,
    },
    Word(Vec<String>),
    Text(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Declarations(BTreeMap<String, Declared>);

impl Declarations {
    pub fn collect(constraints: &[Constraint]) -> Result<Self, Mistake> {
        let mut all = Self::default();
        for constraint in constraints {
            match &constraint.claim {
                Claim::Alphabet(names, letters) => {
                    all.declare(names, &Declared::Text(letters.clone()))?;
                }
                Claim::Words(names, words) => all.declare(names, &list_kind(words))?,
                Claim::Chain(..) | Claim::Property(..) => {}
            }
        }
        for constraint in constraints {
            if let Claim::Chain(lists, _) = &constraint.claim {
                all.add_decimals(lists);
            }
        }
        Ok(all)
    }

    pub fn kind(&self, name: &str) -> Declared {
        self.0
            .get(name)
            .cloned()
            .unwrap_or(Declared::Number { decimals: 0 })
    }

    fn declare(&mut self, names: &[Name], kind: &Declared) -> Result<(), Mistake> {
        for name in names {
            if self.0.insert(name.text.clone(), kind.clone()).is_some() {
                let message = format!("{name} already has an alphabet or a list");
                return Err(Mistake::new(name.place, message));
            }
        }
        Ok(())
    }

    /// A name has the decimals of a number beside it in a chain, and those that
    /// both ends of the chain show.
    fn add_decimals(&mut self, lists: &[Vec<Expression>]) {
        let shown: Vec<u32> = lists
            .iter()
            .map(|list| list.iter().map(decimals_shown).max().unwrap_or(0))
            .collect();
        let at_both_ends = shown[0].min(shown[shown.len() - 1]);
        for (index, list) in lists.iter().enumerate() {
            let neighbours = &shown[index.saturating_sub(1)..shown.len().min(index + 2)];
            let least = neighbours.iter().copied().fold(at_both_ends, u32::max);
            for name in list.iter().filter_map(bounded_name) {
                let kind = self.0.entry(name.text.clone());
                if let Declared::Number { decimals } =
                    kind.or_insert(Declared::Number { decimals: 0 })
                {
                    *decimals = least.max(*decimals);
                }
            }
        }
    }
}

fn list_kind(words: &[String]) -> Declared {
    let mut unique: Vec<String> = Vec::new();
    for word in words {
        if !unique.contains(word) {
            unique.push(word.clone());
        }
    }
    numbers(&unique).unwrap_or(Declared::Word(unique))
}

/// `None` unless all are numbers with the same decimals.
fn numbers(words: &[String]) -> Option<Declared> {
    let decimals = Decimal::from_token(words[0].as_bytes())?.decimals;
    let mut members = Vec::new();
    for word in words {
        let number = Decimal::from_token(word.as_bytes()).filter(|each| each.decimals == decimals);
        members.push(number?.units_at(decimals)?);
    }
    members.sort_unstable();
    Some(Declared::Listed { decimals, members })
}

fn bounded_name(operand: &Expression) -> Option<&Name> {
    match operand {
        Expression::Name(name) => Some(name),
        Expression::Bars(_, inner) => bounded_name(inner),
        Expression::Call(_, Function::Abs, arguments) => bounded_name(&arguments[0]),
        _ => None,
    }
}

/// `2.5*10^5` shows none.
fn decimals_shown(operand: &Expression) -> u32 {
    match operand {
        Expression::Number(number) => number.decimals,
        Expression::Negate(inner) => decimals_shown(inner),
        other => negative_power_of_ten(other).map_or(0, |number| number.decimals),
    }
}

/// The value of an expression such as `10^-6`.
pub(super) fn negative_power_of_ten(expression: &Expression) -> Option<Decimal> {
    let Expression::Binary(_, Operator::Power, operands) = expression else {
        return None;
    };
    let exponent = match &**operands {
        [Expression::Number(base), exponent] if *base == Decimal::whole(10) => exponent,
        _ => return None,
    };
    let decimals = u32::try_from(-whole_number(exponent)?).ok()?;
    (1..=crate::limits::MOST_DECIMALS)
        .contains(&decimals)
        .then_some(Decimal { units: 1, decimals })
}

fn whole_number(expression: &Expression) -> Option<i128> {
    match expression {
        Expression::Number(number) if number.decimals == 0 => Some(number.units),
        Expression::Negate(inner) => Some(-whole_number(inner)?),
        _ => None,
    }
}
