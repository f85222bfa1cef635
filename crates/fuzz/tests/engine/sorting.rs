//! A second problem: print a list of numbers in order.

use jailbreak_fuzz::diagnose::{Diagnosable, GeneralCause};
use jailbreak_fuzz::hunt::Huntable;
use jailbreak_harness::{
    BoxedShrinker, Cancel, Content, Described, InputRequest, Problem, Result, Shrinker, Test,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const MOST_NUMBERS: usize = 200;
const LARGEST: u32 = 999;

pub struct Sorting;

#[derive(Clone, Debug, PartialEq)]
pub struct SortingTest {
    pub numbers: Vec<u32>,
    pub sorted: Vec<u32>,
}

pub fn line(numbers: &[u32]) -> String {
    let words: Vec<String> = numbers.iter().map(u32::to_string).collect();
    words.join(" ") + "\n"
}

impl Test for SortingTest {
    fn input(&self) -> Content {
        format!("{}\n{}", self.numbers.len(), line(&self.numbers)).into()
    }

    fn answer(&self) -> Content {
        line(&self.sorted).into()
    }

    fn case_sizes(&self) -> Vec<usize> {
        vec![self.numbers.len()]
    }
}

impl Problem for Sorting {
    type Input = Vec<u32>;
    type Test = SortingTest;

    fn answer(&self, numbers: Vec<u32>, _: Cancel<'_>) -> Result<SortingTest> {
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        Ok(SortingTest { numbers, sorted })
    }

    fn allows(&self, test: &SortingTest) -> bool {
        (1..=MOST_NUMBERS).contains(&test.numbers.len())
            && test.numbers.iter().all(|&number| number <= LARGEST)
    }

    fn generate(
        &self,
        request: InputRequest,
        _: Cancel<'_>,
    ) -> Result<Option<Described<Vec<u32>>>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.file_seed());
        let length = rng.random_range(1..=MOST_NUMBERS);
        let numbers = random_numbers(length, &mut rng);
        Ok(Some(Described::new(numbers, "random numbers")))
    }

    fn shrinker(
        &self,
        test: &SortingTest,
        _: Option<usize>,
        _cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>> {
        Ok(Box::new(Proposals::simpler_than(&test.numbers)))
    }
}

fn random_numbers(length: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<u32> {
    (0..length).map(|_| rng.random_range(0..=LARGEST)).collect()
}

/// The lists that are yet to be tried. The last comes next.
struct Proposals(Vec<Vec<u32>>);

impl Proposals {
    /// First without one of the numbers, and then with one of them lowered.
    fn simpler_than(numbers: &[u32]) -> Self {
        let mut shorter = Vec::new();
        let mut lower = Vec::new();
        for (index, &number) in numbers.iter().enumerate() {
            let before = &numbers[..index];
            let after = &numbers[index + 1..];
            if numbers.len() > 1 {
                shorter.push([before, after].concat());
            }
            if number > 0 {
                lower.push([before, &[number - 1], after].concat());
                lower.push([before, &[number / 2], after].concat());
            }
        }
        Self([lower, shorter].concat())
    }
}

impl Shrinker<Vec<u32>, SortingTest> for Proposals {
    fn propose(&mut self, _: Cancel<'_>) -> Result<Option<Vec<u32>>> {
        Ok(self.0.pop())
    }

    fn accept(&mut self, test: &SortingTest, _: Option<usize>) {
        *self = Self::simpler_than(&test.numbers);
    }
}

impl Huntable for Sorting {
    fn families(&self) -> Vec<&'static str> {
        vec!["random", "rising"]
    }

    fn baseline_family(&self) -> &'static str {
        "random"
    }

    fn largest_case(
        &self,
        family: &str,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<SortingTest>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut numbers = random_numbers(MOST_NUMBERS, &mut rng);
        if family == "rising" {
            numbers.sort_unstable();
        }
        self.answer_proposed(numbers, cancel)
    }

    fn mutate(
        &self,
        case: &SortingTest,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<SortingTest>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut numbers = case.numbers.clone();
        let target = rng.random_range(..numbers.len());
        numbers[target] = numbers[rng.random_range(..numbers.len())];
        self.answer_proposed(numbers, cancel)
    }
}

impl Diagnosable for Sorting {
    type Cause = GeneralCause;

    const SIZE_BOUNDS_WORK: bool = true;

    fn other_tests(
        &self,
        _: &SortingTest,
        cancel: Cancel<'_>,
    ) -> Result<Vec<Described<SortingTest>>> {
        let mut tests = Vec::new();
        for length in [3, 20, 1000, 4000] {
            let test = self.answer((0..length).rev().collect(), cancel)?;
            tests.push(Described::new(test, "a falling list"));
        }
        Ok(tests)
    }
}
