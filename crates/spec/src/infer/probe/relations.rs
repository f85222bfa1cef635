//! Finding which relations, such as `distinct(A)`, are only coincidences.

use super::Prober;
use crate::infer::facts::Facts;
use crate::infer::relation::Relation;
use crate::make::Scale;
use crate::model::VariableId;
use crate::syntax::Claim;

/// What came of trying to break a relation.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Breach {
    Legal,
    Illegal,
    /// No input was found that breaks it and meets the other facts.
    Impossible,
}

impl Prober<'_> {
    pub(super) fn probe_relations(&mut self, facts: &mut Facts) {
        let mut upheld: Vec<Relation> = Vec::new();
        while let Some(relation) = next_to_break(facts, &upheld) {
            let mut without = facts.clone();
            without.loads.clear();
            without.relations.retain(|other| *other != relation);
            let mut breach = self.break_relation(facts, &relation, &without);
            // Relations can prop each other up, as `tree` and `connected` do.
            if breach == Breach::Impossible {
                without.relations.retain(|other| upheld.contains(other));
                breach = self.break_relation(facts, &relation, &without);
            }
            match breach {
                Breach::Legal => {}
                Breach::Impossible if relation.is_often_idle() => {
                    facts.relations.retain(|other| *other != relation);
                }
                Breach::Impossible | Breach::Illegal => upheld.push(relation),
            }
        }
    }

    /// Looks among the inputs that meet `without` for some that break
    /// `relation`.
    fn break_relation(
        &mut self,
        facts: &mut Facts,
        relation: &Relation,
        without: &Facts,
    ) -> Breach {
        const CANDIDATES: usize = 100;
        const QUESTIONS: usize = 4;
        let Some(spec) = without.spec() else {
            return Breach::Illegal;
        };
        let bounds = facts.bounds();
        let involved = variables_in(&relation.claim(facts), facts);
        let mut questions = 0;
        for number in 0..CANDIDATES {
            if self.must_stop() {
                return Breach::Illegal;
            }
            let seed = self.dice.seed();
            let parent = &without.inputs[self.dice.below(without.inputs.len())];
            // A small change is the likeliest to break nothing else.
            let probe = if number < CANDIDATES / 2 && questions + 1 < QUESTIONS {
                spec.mutate_among(&involved, parent, seed)
            } else {
                spec.generate(seed, Scale::Small)
            };
            let Some(probe) = probe.filter(|probe| !facts.holds(relation, &bounds, probe)) else {
                continue;
            };
            if self.learn(facts, Some(probe)) {
                return Breach::Legal;
            }
            questions += 1;
            if questions == QUESTIONS {
                break;
            }
        }
        if questions == 0 {
            Breach::Impossible
        } else {
            Breach::Illegal
        }
    }
}

/// A string counts with its letters.
fn variables_in(claim: &Claim, facts: &Facts) -> Vec<VariableId> {
    let names = claim.names();
    let variables = facts.structure.variables.iter_enumerated();
    let mentioned =
        variables.filter(|(_, variable)| names.iter().any(|name| name.text == variable.name));
    mentioned.map(|(id, _)| id).collect()
}

/// One that another fact implies cannot be broken alone.
fn next_to_break(facts: &Facts, upheld: &[Relation]) -> Option<Relation> {
    let mut relations = facts.relations.iter();
    relations
        .find(|each| !upheld.contains(each) && !each.is_implied(facts))
        .cloned()
}
