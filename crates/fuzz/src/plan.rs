//! Which files a search tries, and in what order.

use jailbreak_harness::{Cancel, Described, InputRequest, Problem, Result, Test};

/// The files of a search, numbered from 0: the given ones, and then any
/// generated ones.
pub struct TestPlan<T> {
    pub given: Vec<Described<T>>,
    /// How many times to go through the given files.
    pub rounds: usize,
    /// With a seed, generated files follow without end.
    pub seed: Option<u64>,
    /// Whether a build with sanitizers gets every given file, however large.
    pub sanitizes_all: bool,
}

impl<T: Test + Clone> TestPlan<T> {
    /// Only generated files.
    pub fn generated(seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..Self::given(Vec::new())
        }
    }

    /// Only these files, once each.
    pub fn given(given: Vec<Described<T>>) -> Self {
        Self {
            given,
            rounds: 1,
            seed: None,
            sanitizes_all: true,
        }
    }

    /// Only these tests, which the solution has failed before.
    pub fn earlier_counterexamples(tests: Vec<T>) -> Self {
        let described = tests
            .into_iter()
            .map(|test| Described::new(test, "an earlier counterexample"));
        Self::given(described.collect())
    }

    /// The plan for a build with sanitizers. Unless it must have all the given
    /// files, it gets only one that is over `size_limit`, the largest.
    pub(crate) fn for_sanitizers(&self, size_limit: usize) -> Self {
        let sizes = self.given.iter().map(|given| given.file.size());
        let largest = sizes.zip(0..).max().map(|(_, index)| index);
        let mut given = Vec::new();
        for (index, each) in self.given.iter().enumerate() {
            if self.sanitizes_all || each.file.size() <= size_limit || Some(index) == largest {
                given.push(each.clone());
            }
        }
        Self { given, ..*self }
    }

    fn given_files(&self) -> usize {
        self.given.len() * self.rounds
    }

    pub(crate) fn is_given(&self, number: usize) -> bool {
        number < self.given_files()
    }

    /// How many files a solution must pass however short the search is: all
    /// that are given, and a generated one of each kind.
    pub(crate) fn required_files(&self, problem: &impl Problem) -> usize {
        match self.seed {
            Some(_) => self.given_files() + problem.kinds_of_file(),
            None => self.given_files(),
        }
    }

    pub(crate) fn all_files(&self) -> usize {
        match self.seed {
            Some(_) => usize::MAX,
            None => self.given_files(),
        }
    }

    /// File `number`, unless the problem skips it. `size_limit` applies only to
    /// a generated one.
    pub(crate) fn file(
        &self,
        problem: &impl Problem<Test = T>,
        number: usize,
        size_limit: usize,
        cancel: Cancel<'_>,
    ) -> Result<Option<Described<T>>> {
        if self.is_given(number) {
            return Ok(Some(self.given[number % self.given.len()].clone()));
        }
        let Some(seed) = self.seed else {
            return Ok(None);
        };
        let request = InputRequest {
            seed,
            number: number - self.given_files(),
            size_limit,
        };
        let Some(input) = problem.generate(request, cancel)? else {
            return Ok(None);
        };
        let test = problem.answer_proposed(input.file, cancel)?;
        Ok(test.map(|test| Described::new(test, input.description)))
    }
}
