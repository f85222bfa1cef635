//! The counterexamples that a program has had, kept in the user's cache.

use std::path::{Path, PathBuf};
use std::{env, fs};

use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, Cancel, Problem, Result, Test};

const MOST_KEPT: usize = 8;

/// A larger input would push too much else out of the cache.
const MOST_BYTES: u64 = 8 << 20;

pub struct History<'a, P> {
    problem: &'a P,
    cache: Cache,
    key: String,
}

impl<'a, P: Problem> History<'a, P> {
    /// A file is known by its path, so its history outlasts any edit. A command
    /// is known by its words and its folder.
    pub fn new(problem: &'a P, program: &Invocation, cache: Cache) -> Self {
        let identity = match program {
            Invocation::File(path) => (path.canonicalize().ok(), Vec::new()),
            Invocation::Command(words) => (env::current_dir().ok(), words.clone()),
        };
        Self {
            problem,
            cache,
            key: format!("history {identity:?}{}", problem.identity()),
        }
    }

    /// The latest first, with fresh answers. A file that has been damaged is
    /// left out.
    pub fn counterexamples(&self, cancel: Cancel<'_>) -> Result<Vec<P::Test>> {
        let mut tests = Vec::new();
        for text in self.saved_inputs() {
            if let Some(input) = self.problem.parse(&text) {
                tests.extend(self.problem.answer_proposed(input, cancel)?);
            }
        }
        tests.retain(|test| self.problem.allows(test));
        Ok(tests)
    }

    /// Makes `test` the latest. The oldest goes if there are too many.
    pub fn add(&self, test: &P::Test) {
        let input = test.input();
        let Some(Ok(latest)) = (input.len() <= MOST_BYTES).then(|| input.to_bytes()) else {
            return;
        };
        let mut inputs = self.saved_inputs();
        inputs.retain(|earlier| *earlier != latest);
        inputs.insert(0, latest);
        inputs.truncate(MOST_KEPT);
        self.cache.put(&self.key, |folder| {
            for (number, text) in inputs.iter().enumerate() {
                fs::write(input_path(folder, number), text)?;
            }
            Ok(())
        });
    }

    fn saved_inputs(&self) -> Vec<Vec<u8>> {
        let Some(folder) = self.cache.get(&self.key) else {
            return Vec::new();
        };
        (0..MOST_KEPT)
            .filter_map(|number| fs::read(input_path(&folder, number)).ok())
            .collect()
    }
}

fn input_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number}.in"))
}
