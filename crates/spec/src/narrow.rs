//! Adding constraints to a spec, as a subtask does.

use std::mem::discriminant;

use crate::decimal::Decimal;
use crate::error::{Mistake, Place, SpecError};
use crate::model::{Demand, Rule, Term, VariableId};
use crate::spec::Spec;
use crate::syntax::{self, Claim, Comparison, Constraint, Name};

impl Spec {
    /// This spec with further `constraints`, one to a line. An alphabet or a
    /// list among them replaces a wider one. The place of an error is in the
    /// two texts together, so only its own line tells the user where it is.
    pub fn narrowed(&self, constraints: &str) -> Result<Self, SpecError> {
        let own = format!("{self}\n");
        let text = format!("{own}{constraints}\n");
        self.parse_narrower(&text, Place(own.len()))
            .map_err(|mistake| mistake.locate(&text))
    }

    /// The further constraints in `text` begin at `start`.
    fn parse_narrower(&self, text: &str, start: Place) -> Result<Self, Mistake> {
        let mut document = syntax::parse(text)?;
        let (own, further) = document
            .constraints
            .split_at_mut(self.document.constraints.len());
        for narrower in &*further {
            for wider in &mut *own {
                give_way(&mut wider.claim, narrower)?;
            }
        }
        document.constraints.retain(|each| match &each.claim {
            Claim::Alphabet(names, _) | Claim::Words(names, _) => !names.is_empty(),
            Claim::Chain(..) | Claim::Property(..) => true,
        });

        let narrowed = Self::new(document)?;
        self.ensure_same_notation(&narrowed, start)?;
        self.ensure_no_wider_bound(&narrowed, start)?;
        narrowed.ensure_satisfiable()?;
        Ok(narrowed)
    }

    /// A line whose upper bounds are all above the problem's would have no
    /// effect, and a statement that showed it would be wrong.
    fn ensure_no_wider_bound(&self, narrowed: &Self, start: Place) -> Result<(), Mistake> {
        let further = narrowed
            .rules
            .iter()
            .filter(|rule| rule.source.place >= start);
        let bounds: Vec<_> = further
            .filter_map(|rule| Some((rule.source.place, upper_bound(rule)?)))
            .collect();
        for line in bounds.chunk_by(|first, second| first.0 == second.0) {
            let is_wider = line
                .iter()
                .all(|&(_, (id, most))| most > self.guides.each[id].range.high);
            if is_wider {
                let (place, (id, _)) = line[0];
                let most = Decimal {
                    units: self.guides.each[id].range.high,
                    decimals: self.structure.variables[id].decimals(),
                };
                let message = format!(
                    "the problem allows {} only up to {most}",
                    self.quantity_name(id)
                );
                return Err(Mistake::new(place, message));
            }
        }
        Ok(())
    }

    /// More decimals, or letters in place of a number, would allow more.
    fn ensure_same_notation(&self, narrowed: &Self, start: Place) -> Result<(), Mistake> {
        let pairs = self.structure.variables.iter();
        for (own, other) in pairs.zip(&narrowed.structure.variables) {
            let is_same_kind = discriminant(&own.notation) == discriminant(&other.notation);
            if !is_same_kind || own.decimals() != other.decimals() {
                let message = format!("{} must keep its kind and its number of decimals", own.name);
                return Err(Mistake::new(start, message));
            }
        }
        Ok(())
    }
}

/// The variable and its greatest value, if that is all that `rule` says.
fn upper_bound(rule: &Rule) -> Option<(VariableId, i128)> {
    match rule.demand {
        Demand::Compare(Term::Variable(id), Comparison::AtMost, Term::Constant(most)) => {
            Some((id, most))
        }
        Demand::Compare(Term::Variable(id), Comparison::Less, Term::Constant(end)) => {
            Some((id, end - 1))
        }
        _ => None,
    }
}

/// Takes from `wider` the names to which `narrower` also gives an alphabet or a
/// list.
fn give_way(wider: &mut Claim, narrower: &Constraint) -> Result<(), Mistake> {
    let (own, replaced, is_subset) = match (wider, &narrower.claim) {
        (Claim::Alphabet(own, all), Claim::Alphabet(replaced, some)) => {
            (own, replaced, some.iter().all(|each| all.contains(each)))
        }
        (Claim::Words(own, all), Claim::Words(replaced, some)) => {
            (own, replaced, some.iter().all(|each| all.contains(each)))
        }
        _ => return Ok(()),
    };
    if let Some(name) = own.iter().find(|name| is_among(name, replaced))
        && !is_subset
    {
        let message = format!("this allows {name} more than the problem does");
        return Err(Mistake::new(narrower.place, message));
    }
    own.retain(|name| !is_among(name, replaced));
    Ok(())
}

fn is_among(name: &Name, names: &[Name]) -> bool {
    names.iter().any(|other| other.text == name.text)
}
