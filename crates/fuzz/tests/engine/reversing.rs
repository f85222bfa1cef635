//! The example in `docs/developing.md`: print a word backwards.

use std::time::Duration;

use jailbreak_fuzz::Subject;
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::{Goal, Search};
use jailbreak_fuzz::shrink::shrink;
use jailbreak_harness::{
    BoxedShrinker, Budget, Cancel, Described, InputRequest, Problem, Result, Run, Shrinker,
    Simulated, Test,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const LONGEST: usize = 50;

#[derive(Clone, Debug, PartialEq)]
struct WordTest {
    word: String,
    reversed: String,
}

impl Test for WordTest {
    fn input_text(&self) -> Vec<u8> {
        format!("{}\n", self.word).into()
    }

    fn answer_text(&self) -> String {
        format!("{}\n", self.reversed)
    }

    fn case_sizes(&self) -> Vec<usize> {
        vec![self.word.len()]
    }
}

struct Reversing;

impl Problem for Reversing {
    type Input = String;
    type Test = WordTest;

    fn answer(&self, word: String, _: Cancel<'_>) -> Result<WordTest> {
        let reversed = word.chars().rev().collect();
        Ok(WordTest { word, reversed })
    }

    fn allows(&self, test: &WordTest) -> bool {
        (1..=LONGEST).contains(&test.word.len())
    }

    fn generate(&self, request: InputRequest) -> Result<Option<Described<String>>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.file_seed());
        let length = rng.random_range(1..=LONGEST);
        let word = (0..length).map(|_| rng.random_range('a'..='z')).collect();
        Ok(Some(Described::new(word, "a random word")))
    }

    fn shrinker(&self, test: &WordTest, _: Option<usize>) -> BoxedShrinker<Self> {
        Box::new(DropALetter {
            word: test.word.clone(),
            next: 0,
        })
    }
}

struct DropALetter {
    word: String,
    /// The index of the letter that the next proposal leaves out.
    next: usize,
}

impl Shrinker<String, WordTest> for DropALetter {
    fn propose(&mut self) -> Option<String> {
        if self.word.len() == 1 || self.next == self.word.len() {
            return None;
        }
        let mut shorter = self.word.clone();
        shorter.remove(self.next);
        self.next += 1;
        Some(shorter)
    }

    fn accept(&mut self, test: &WordTest, _: Option<usize>) {
        self.word.clone_from(&test.word);
        self.next = 0;
    }
}

#[test]
fn a_solution_that_loses_a_letter_fails_on_that_letter_alone() -> Result<()> {
    let solution =
        Simulated::new(|test: &WordTest, _| Run::printing(test.reversed.replace('q', "")));
    let subject = Subject::new(&Reversing, &solution);
    let search = Search {
        subject,
        plan: &TestPlan::generated(0),
        budget: Budget::new(Duration::from_secs(60)),
        goal: Goal::AnyFailure,
        on_pass: &|_, _| {},
    };
    let finding = search.run()?.finding.expect("a failure");

    let counterexample = shrink(subject, finding.failure, Budget::unlimited())?;
    assert_eq!(counterexample.failure.test.word, "q");
    Ok(())
}
