//! A test that is planned. A large one is made only while it is needed.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use jailbreak_harness::{Cancel, Result, Test, Verdict, parallel};

/// A test up to this size is kept once it is made. It takes little memory, and
/// small cases cost the most to make for their size.
const LARGEST_KEPT: usize = 16_000;

type Make<T> = dyn Fn(Cancel<'_>) -> Result<T> + Send + Sync;

#[derive(Clone)]
pub struct Draft<T> {
    pub name: String,
    pub purpose: Purpose,
    pub kind: DraftKind,
    pub seed: u64,
    make: Arc<Make<T>>,
}

/// Why a test is in the set. It displays as the phrase in the manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The recipe has it. This says what it holds.
    Recipe(String),
    /// No other test exposed some known fault. This says which.
    ExposesFault(String),
    /// No other test failed the program with this file name.
    FailsProgram { program: String, verdict: Verdict },
    /// It joins the cases that some wrong solutions need, and is filled up from
    /// a test with the given purpose.
    Targeted(Box<Purpose>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftKind {
    /// The statement shows it.
    Sample,
    /// It is made to be slow for slow algorithms.
    Full,
    /// The same, and every solution takes long on it. Minimizing tries it only
    /// on those that no smaller test caught.
    Costly,
    Ordinary,
}

impl<T: Test + Clone + Send + 'static> Draft<T> {
    /// A test that `make` gives, the same each time.
    pub fn lazy(
        name: String,
        purpose: Purpose,
        seed: u64,
        make: impl Fn(Cancel<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        let kept = OnceLock::<T>::new();
        Self::new(name, purpose, seed, move |cancel| {
            if let Some(test) = kept.get() {
                return Ok(test.clone());
            }
            let test = make(cancel)?;
            if Self::is_worth_keeping(&test) {
                kept.get_or_init(|| test.clone());
            }
            Ok(test)
        })
    }

    /// A test that stays in memory.
    pub fn ready(name: String, purpose: Purpose, seed: u64, test: T) -> Self {
        Self::new(name, purpose, seed, move |_| Ok(test.clone()))
    }

    fn new(
        name: String,
        purpose: Purpose,
        seed: u64,
        make: impl Fn(Cancel<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            purpose,
            kind: DraftKind::Ordinary,
            seed,
            make: Arc::new(make),
        }
    }

    pub fn is_worth_keeping(test: &T) -> bool {
        test.size() <= LARGEST_KEPT
    }

    #[must_use]
    pub fn with_kind(self, kind: DraftKind) -> Self {
        Self { kind, ..self }
    }

    pub fn test(&self, cancel: Cancel<'_>) -> Result<T> {
        (self.make)(cancel)
    }
}

/// Leaves out the drafts that are empty, or the same as an earlier one.
pub fn distinct<T: Test + Clone + Send + 'static>(
    drafts: Vec<Draft<T>>,
    cancel: Cancel<'_>,
) -> Result<Vec<Draft<T>>> {
    unseen(drafts, &mut HashSet::new(), cancel)
}

/// The same, given the digests of the inputs `seen` before. It adds to those.
pub(super) fn unseen<T: Test + Clone + Send + 'static>(
    drafts: Vec<Draft<T>>,
    seen: &mut HashSet<u64>,
    cancel: Cancel<'_>,
) -> Result<Vec<Draft<T>>> {
    let hashes: Vec<Option<u64>> = parallel::try_map(&drafts, |draft| -> Result<_> {
        let test = draft.test(cancel)?;
        let digest = test.input().digest()?;
        Ok((test.cases() > 0).then_some(digest))
    })?;

    let mut kept = Vec::new();
    for (draft, hash) in drafts.into_iter().zip(hashes) {
        if hash.is_some_and(|hash| seen.insert(hash)) {
            kept.push(draft);
        }
    }
    Ok(kept)
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recipe(phrase) | Self::ExposesFault(phrase) => f.write_str(phrase),
            Self::FailsProgram { program, verdict } => write!(f, "fails {program}: {verdict}"),
            Self::Targeted(filler) => write!(
                f,
                "cases that fail particular wrong solutions, and then {filler}"
            ),
        }
    }
}
