//! The counterexamples that a program has had, kept in the user's cache.

use std::fs;

use jailbreak_core::{Map, Reader, contest};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, LineEndings, TestFile};

const MOST_KEPT: usize = 8;

pub struct History {
    cache: Cache,
    key: String,
}

impl History {
    /// A file is known by its path, so its history outlasts any edit. A command
    /// is known by its words and its folder.
    pub fn of(program: &Invocation, cache: Cache) -> Self {
        let identity = match program {
            Invocation::File(path) => (path.canonicalize().ok(), Vec::new()),
            Invocation::Command(words) => (std::env::current_dir().ok(), words.clone()),
        };
        Self {
            cache,
            key: format!("history {identity:?}"),
        }
    }

    /// The latest first. A file that has been damaged is left out, and the
    /// answers are computed afresh.
    pub fn counterexamples(&self) -> Vec<TestFile> {
        let Some(folder) = self.cache.get(&self.key) else {
            return Vec::new();
        };
        let read = |number: usize| {
            let file = fs::File::open(folder.join(format!("{number}.in"))).ok()?;
            let maps: Vec<Map> = Reader::new(file).collect::<Result<_, _>>().ok()?;
            let is_legal = (1..=contest::MAX_CASES).contains(&maps.len())
                && maps.iter().all(contest::is_legal);
            is_legal.then(|| TestFile::new(maps))
        };
        (0..MOST_KEPT).filter_map(read).collect()
    }

    pub fn add(&self, input: &TestFile) {
        let earlier = self.counterexamples();
        let kept = [input]
            .into_iter()
            .chain(earlier.iter().filter(|earlier| *earlier != input));
        self.cache.put(&self.key, |folder| {
            (0..MOST_KEPT).zip(kept).try_for_each(|(number, input)| {
                fs::write(
                    folder.join(format!("{number}.in")),
                    input.text(LineEndings::Contest),
                )
            })
        });
    }
}
