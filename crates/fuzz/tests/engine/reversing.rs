//! The example in `docs/developing.md`: print a word backwards, in any case.

use std::time::Duration;

use jailbreak_fuzz::Subject;
use jailbreak_fuzz::hunt::{Hunt, Huntable};
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::{Goal, Search, SearchResult};
use jailbreak_fuzz::shrink::shrink;
use jailbreak_harness::{
    BoxedShrinker, Budget, Cancel, Content, Described, InputRequest, Mismatch, Problem, Result,
    Run, Shrinker, Simulated, Test,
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
    fn input(&self) -> Content {
        format!("{}\n", self.word).into()
    }

    fn answer(&self) -> Content {
        format!("{}\n", self.reversed).into()
    }

    fn case_sizes(&self) -> Vec<usize> {
        vec![self.word.len()]
    }

    fn check(&self, output: &Content, _: Cancel<'_>) -> Result<Option<Mismatch>> {
        let is_right = output.text().trim().eq_ignore_ascii_case(&self.reversed);
        Ok((!is_right).then(|| Mismatch::new("it is not the word backwards")))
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

    fn generate(&self, request: InputRequest, _: Cancel<'_>) -> Result<Option<Described<String>>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.file_seed());
        let length = rng.random_range(1..=LONGEST);
        let word = random_word(length, &mut rng);
        Ok(Some(Described::new(word, "a random word")))
    }

    fn shrinker(
        &self,
        test: &WordTest,
        _failing_case: Option<usize>,
        _cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>> {
        Ok(Box::new(DropALetter {
            word: test.word.clone(),
            next: 0,
        }))
    }
}

fn random_word(length: usize, rng: &mut Xoshiro256PlusPlus) -> String {
    (0..length).map(|_| rng.random_range('a'..='z')).collect()
}

struct DropALetter {
    word: String,
    /// The index of the letter that the next proposal leaves out.
    next: usize,
}

impl Shrinker<String, WordTest> for DropALetter {
    fn propose(&mut self, _: Cancel<'_>) -> Result<Option<String>> {
        if self.word.len() == 1 || self.next == self.word.len() {
            return Ok(None);
        }
        let mut shorter = self.word.clone();
        shorter.remove(self.next);
        self.next += 1;
        Ok(Some(shorter))
    }

    fn accept(&mut self, test: &WordTest, _failing_case: Option<usize>) {
        self.word.clone_from(&test.word);
        self.next = 0;
    }
}

impl Huntable for Reversing {
    fn families(&self) -> Vec<&'static str> {
        vec!["random"]
    }

    fn baseline_family(&self) -> &'static str {
        "random"
    }

    fn largest_case(
        &self,
        _family: &str,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<WordTest>> {
        let word = random_word(LONGEST, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        self.answer_proposed(word, cancel)
    }

    fn mutate(&self, case: &WordTest, seed: u64, cancel: Cancel<'_>) -> Result<Option<WordTest>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let index = rng.random_range(..case.word.len());
        let mut word = case.word.clone();
        word.replace_range(index..=index, &random_word(1, &mut rng));
        self.answer_proposed(word, cancel)
    }
}

/// A search of one second, on the solution's own clock.
fn search(solution: &Simulated<'_, WordTest>) -> Result<SearchResult<WordTest>> {
    let seed = 0;
    let clock = || solution.now();
    let search = Search {
        subject: Subject::new(&Reversing, solution),
        plan: &TestPlan::generated(seed),
        budget: Budget::on_clock(&clock, Duration::from_secs(1)),
        goal: Goal::AnyFailure,
        on_pass: &|_, _| {},
    };
    search.run()
}

fn printing_in(milliseconds: usize, output: impl Into<Content>) -> Run {
    Run {
        time: Duration::from_millis(milliseconds as u64),
        ..Run::printing(output)
    }
}

#[test]
fn another_right_answer_passes() -> Result<()> {
    let solution =
        Simulated::new(|test: &WordTest, _| printing_in(10, test.reversed.to_uppercase()));
    let result = search(&solution)?;
    assert!(result.finding.is_none());
    assert!(result.passed.files >= 100);
    Ok(())
}

#[test]
fn a_solution_that_loses_a_letter_fails_on_that_letter_alone() -> Result<()> {
    let solution =
        Simulated::new(|test: &WordTest, _| printing_in(10, test.reversed.replace('q', "")));
    let finding = search(&solution)?.finding.expect("a failure");

    let subject = Subject::new(&Reversing, &solution);
    let counterexample = shrink(subject, finding.failure, Budget::unlimited())?;
    assert_eq!(counterexample.failure.test.word, "q");
    Ok(())
}

#[test]
fn a_hunt_finds_the_letter_that_is_slow() -> Result<()> {
    let limit = Duration::from_secs(1);
    let solution = Simulated::new(|test: &WordTest, _| {
        printing_in(1 + test.word.matches('z').count(), test.answer())
    })
    .with_time_limit(limit);
    let clock = || solution.now();
    let hunt = Hunt {
        subject: Subject::new(&Reversing, &solution),
        limit,
        seed: 0,
        budget: Budget::on_clock(&clock, Duration::from_secs(60)),
        progress: &|_| {},
    };
    let slowest = hunt.run()?.slowest;
    assert!(slowest.test.word.matches('z').count() > LONGEST / 2);
    Ok(())
}
