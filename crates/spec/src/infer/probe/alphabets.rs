//! Finding the letters that a string may have, besides those in the examples.

use super::Prober;
use crate::infer::facts::Facts;
use crate::model::{Notation, VariableId};
use crate::syntax::Claim;

impl Prober<'_> {
    /// It tries only the classes of letters that an alphabet already draws on.
    pub(super) fn probe_alphabets(&mut self, facts: &mut Facts) {
        let structure = facts.structure.clone();
        for variable in &structure.variables {
            let Notation::Text { letters } = variable.notation else {
                continue;
            };
            let known = &structure.variables[letters].members;
            for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
                let (present, missing): (Vec<u8>, Vec<u8>) =
                    class.partition(|&letter| known.contains(&letter.into()));
                if !present.is_empty() {
                    let legal = self.legal_letters(facts, letters, missing);
                    add_letters(facts, &variable.name, &legal);
                }
            }
        }
    }

    /// If the first and the last of `missing` are legal, all are taken to be.
    fn legal_letters(&mut self, facts: &Facts, letters: VariableId, missing: Vec<u8>) -> Vec<u8> {
        let mut ends = missing.first().into_iter().chain(missing.last());
        if ends.all(|&end| self.allows_letter(facts, letters, end)) {
            return missing;
        }
        let in_order = missing.into_iter();
        in_order
            .take_while(|&each| self.allows_letter(facts, letters, each))
            .collect()
    }

    fn allows_letter(&mut self, facts: &Facts, letters: VariableId, letter: u8) -> bool {
        let Some(base) = facts.largest_input_with(letters) else {
            return false;
        };
        let mut probe = base.clone();
        probe.columns[letters].pop();
        probe.columns[letters].push(letter.into());
        self.accepts(&probe)
    }
}

fn add_letters(facts: &mut Facts, name: &str, letters: &[u8]) {
    for constraint in &mut facts.skeleton.constraints {
        if let Claim::Alphabet(names, alphabet) = &mut constraint.claim
            && names[0].text == name
        {
            alphabet.extend(letters);
            alphabet.sort_unstable();
        }
    }
}
