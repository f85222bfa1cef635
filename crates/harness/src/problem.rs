//! The seam between the engine and a contest problem.
//!
//! Data flows one way. A problem proposes an input and answers it, which gives
//! a [`Test`]. A solution runs on the test, and the test checks the output.

use serde::Serialize;

use crate::cancel::Cancel;
use crate::error::Result;
use crate::test::Test;
use crate::verdict::Verdict;

/// What the engine needs in order to search for a failing input and shrink it.
///
/// Every input that a problem proposes must be legal, since a solution is
/// blamed for failing it.
pub trait Problem: Sync {
    /// An input file, in whatever form is easiest to make and to change.
    type Input;

    /// An input with its right answer.
    type Test: Test + Clone + PartialEq + Send + 'static;

    /// Works out the right answer. This may be slow, so the engine calls it
    /// only for an input that it is about to use.
    fn answer(&self, input: Self::Input, cancel: Cancel<'_>) -> Result<Self::Test>;

    /// As [`Self::answer`], for an input that the problem itself has proposed.
    /// `None` if it turns out to be of no use.
    fn answer_proposed(
        &self,
        input: Self::Input,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self::Test>> {
        self.answer(input, cancel).map(Some)
    }

    /// Whether `test` is within the problem's constraints.
    fn allows(&self, test: &Self::Test) -> bool;

    /// The ground on which `test` counts as legal.
    fn legality(&self, _test: &Self::Test) -> Legality {
        Legality::BuiltIn
    }

    /// One file of a search. The same request should give the same file. `None`
    /// skips this number.
    fn generate(
        &self,
        request: InputRequest,
        cancel: Cancel<'_>,
    ) -> Result<Option<Described<Self::Input>>>;

    /// Proposes smaller versions of `test`. `failing_case` is the first case
    /// that the solution got wrong, if that is known. The time that this takes
    /// does not count as time spent shrinking.
    fn shrinker(
        &self,
        test: &Self::Test,
        failing_case: Option<usize>,
        cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>>;

    /// The default time for shrinking is multiplied by this. It is more than 1
    /// if each step runs programs besides the solution.
    fn shrink_time_factor(&self) -> u32 {
        1
    }

    /// How many kinds of file [`Self::generate`] makes. Its first requests
    /// must give one of each. A search tries those however short it is.
    fn kinds_of_file(&self) -> usize {
        1
    }

    /// The first few cases of `test`, if it has many that are all alike. They show
    /// how long a slow program would take on the whole.
    fn excerpt(&self, _test: &Self::Test) -> Option<Self::Test> {
        None
    }

    /// Checks by independent means, if the problem has any, that a solution
    /// can fairly get `verdict` on `test`. The engine calls this before it
    /// reports that.
    fn confirm(&self, _test: &Self::Test, _verdict: Verdict, _cancel: Cancel<'_>) -> Result<()> {
        Ok(())
    }

    /// Reads back [`Test::input`]. Without this, counterexamples are not
    /// remembered from one command to the next.
    fn parse(&self, _text: &[u8]) -> Option<Self::Input> {
        None
    }

    /// Text that changes whenever the legal inputs may. A counterexample is
    /// remembered only for a problem with the same identity.
    fn identity(&self) -> String {
        String::new()
    }

    fn terms(&self) -> Terms {
        Terms {
            case: "input",
            unit: "value",
        }
    }

    /// The most cases in one file. A problem that allows several also
    /// implements the next three methods.
    fn most_cases(&self) -> usize {
        1
    }

    /// A test for each case of `test`.
    fn split(&self, test: &Self::Test) -> Vec<Self::Test> {
        vec![test.clone()]
    }

    /// One test with all of `cases`, of which there are 1 to
    /// [`Self::most_cases`].
    fn join(&self, mut cases: Vec<Self::Test>) -> Self::Test {
        cases.swap_remove(0)
    }

    /// As [`Self::shrinker`], but it only drops whole cases, or replaces them
    /// with trivial ones.
    fn case_shrinker(
        &self,
        _test: &Self::Test,
        _failing_case: Option<usize>,
    ) -> Option<BoxedShrinker<Self>> {
        None
    }

    /// A test of `count` cases: those of `test`, cut short or repeated.
    fn with_cases(&self, test: &Self::Test, count: usize) -> Self::Test {
        let cases = self.split(test).into_iter().cycle().take(count);
        self.join(cases.collect())
    }
}

/// Why an input is legal. Serde gives its word in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Legality {
    /// The problem's own code knows its constraints.
    BuiltIn,
    Validator,
    /// It meets a spec that the user wrote.
    Spec,
    Generator,
    /// It is a test of the problem, or a file of the user's.
    Given,
    /// It meets a spec that was inferred from examples, and nothing has
    /// verified it.
    Inferred,
}

/// Which file a search wants next.
#[derive(Clone, Copy, Debug)]
pub struct InputRequest {
    /// The seed of the whole search.
    pub seed: u64,
    /// The file's place in the search, from 0.
    pub number: usize,
    /// The file should stop growing at about this [size](Test::case_sizes).
    pub size_limit: usize,
}

impl InputRequest {
    /// A seed for this file alone.
    pub fn file_seed(self) -> u64 {
        self.seed.rotate_left(32) ^ self.number as u64
    }
}

/// An input or a test, with a phrase for what it holds.
#[derive(Clone, Debug)]
pub struct Described<T> {
    pub file: T,
    pub description: String,
}

impl<T> Described<T> {
    pub fn new(file: T, description: impl Into<String>) -> Self {
        Self {
            file,
            description: description.into(),
        }
    }
}

/// The nouns that messages use, in the singular.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// One case, such as "map".
    pub case: &'static str,
    /// What a size counts, such as "cell".
    pub unit: &'static str,
}

/// Proposes smaller inputs. It does not run the solution: the engine tests each
/// proposal.
pub trait Shrinker<Input, Test> {
    /// A legal input that is simpler than the last accepted one. `None` when
    /// there is none left to try.
    fn propose(&mut self, cancel: Cancel<'_>) -> Result<Option<Input>>;

    /// The last proposal, which is now `test`, still fails. Later proposals
    /// start from it.
    fn accept(&mut self, test: &Test, failing_case: Option<usize>);
}

pub type BoxedShrinker<P> = Box<dyn Shrinker<<P as Problem>::Input, <P as Problem>::Test>>;
