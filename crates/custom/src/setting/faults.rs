//! What stands in for a catalogue of known faults: mutants of the right
//! solutions, and the boundaries of the spec.

use std::sync::Arc;

use jailbreak_fuzz::grade::KnownFault;
use jailbreak_fuzz::mutant::Mutant;
use jailbreak_harness::{Cancel, Described, PerInput, Result, Run, RunOptions, Solution, Verdict};
use jailbreak_spec::Boundary;

use crate::input_spec::InputSpec;
use crate::test::CustomTest;

/// A flaw that a set of tests ought to expose.
#[derive(Clone)]
pub struct Fault {
    pub flaw: Flaw,
    /// A legal test that exposes it. Only a boundary may have none.
    pub(super) witness: Option<CustomTest>,
}

#[derive(Clone)]
pub enum Flaw {
    Mutant(Arc<Mutant>),
    /// It behaves as a solution that fails just the tests which reach the
    /// boundary. So a set is graded, completed and minimized for both alike.
    Boundary(Arc<BoundaryFlaw>),
}

pub struct BoundaryFlaw {
    /// Its equation.
    name: String,
    index: usize,
    all: Arc<Boundaries>,
}

/// Those of one spec, which share the reading of each input.
struct Boundaries {
    spec: InputSpec,
    each: Vec<Boundary>,
    reached: PerInput<Arc<[bool]>>,
}

impl Flaw {
    pub(super) fn for_boundaries(spec: &InputSpec) -> Vec<Self> {
        let all = Arc::new(Boundaries {
            spec: spec.clone(),
            each: spec.spec.boundaries(),
            reached: PerInput::default(),
        });
        let flaws = all
            .each
            .iter()
            .enumerate()
            .map(|(index, boundary)| BoundaryFlaw {
                name: boundary.to_string(),
                index,
                all: all.clone(),
            });
        flaws.map(|flaw| Self::Boundary(flaw.into())).collect()
    }

    fn solution(&self) -> &dyn Solution<CustomTest> {
        match self {
            Self::Mutant(mutant) => &**mutant,
            Self::Boundary(boundary) => &**boundary,
        }
    }
}

impl Boundaries {
    fn reached_by(&self, test: &CustomTest) -> Result<Arc<[bool]>> {
        self.reached.get(&test.input.text, || {
            let input = self.spec.read_input(&test.input.text)?.ok();
            let each = self.each.iter();
            Ok(each
                .map(|boundary| {
                    input
                        .as_ref()
                        .is_some_and(|input| boundary.is_reached_by(input))
                })
                .collect())
        })
    }
}

impl Solution<CustomTest> for BoundaryFlaw {
    fn name(&self) -> &str {
        &self.name
    }

    fn execute(&self, test: &CustomTest, _: RunOptions<'_>) -> Result<Run> {
        let is_reached = self.all.reached_by(test)?[self.index];
        let verdict = if is_reached {
            Verdict::WrongAnswer
        } else {
            Verdict::Pass
        };
        Ok(Run {
            verdict,
            ..Run::default()
        })
    }

    /// It has no output to check.
    fn run(&self, test: &CustomTest, options: RunOptions<'_>) -> Result<Run> {
        self.execute(test, options)
    }
}

impl Fault {
    pub fn is_mutant(&self) -> bool {
        matches!(self.flaw, Flaw::Mutant(_))
    }

    /// A mutant's witness counts only if a submission with that source fails it.
    pub(super) fn confirmed_witness(&self, cancel: Cancel<'_>) -> Result<Option<CustomTest>> {
        if let (Flaw::Mutant(mutant), Some(witness)) = (&self.flaw, &self.witness)
            && !mutant.fails_as_submitted(witness, cancel)?
        {
            return Ok(None);
        }
        Ok(self.witness.clone())
    }
}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        match (&self.flaw, &other.flaw) {
            (Flaw::Mutant(own), Flaw::Mutant(other)) => Arc::ptr_eq(own, other),
            (Flaw::Boundary(own), Flaw::Boundary(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl Solution<CustomTest> for Fault {
    fn name(&self) -> &str {
        self.flaw.solution().name()
    }

    fn execute(&self, test: &CustomTest, options: RunOptions<'_>) -> Result<Run> {
        self.flaw.solution().execute(test, options)
    }

    fn run(&self, test: &CustomTest, options: RunOptions<'_>) -> Result<Run> {
        self.flaw.solution().run(test, options)
    }
}

impl KnownFault<CustomTest> for Fault {
    fn is_slow(&self) -> bool {
        false
    }

    fn test_against(&self) -> Described<String> {
        let Flaw::Mutant(mutant) = &self.flaw else {
            return Described::new("bound".into(), format!("reaches {}", self.name()));
        };
        let change = match mutant.after.as_str() {
            "" => "deleted".into(),
            after => format!("changed to `{after}`"),
        };
        let purpose = format!(
            "fails {} with line {} {change}",
            mutant.original_file(),
            mutant.line
        );
        Described::new("mutant".into(), purpose)
    }
}
