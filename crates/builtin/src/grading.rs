//! Grading a test set against the catalogue of known faults.

use jailbreak_fuzz::grade::{Gradable, Miss};
use jailbreak_harness::replay::print_command;
use jailbreak_harness::{Cancel, Result, Test};

use crate::constraints::Constraints;
use crate::coverage::Coverage;
use crate::faults::{CATALOGUE, Fault};
use crate::problem::Jailbreak;
use crate::test_file::TestFile;

/// More cells than this make too long a command.
const MOST_CELLS_IN_A_COMMAND: usize = 600;

impl Gradable for Jailbreak {
    type Fault = &'static Fault;
    type Coverage = Coverage;

    fn cover(&self, coverage: &mut Coverage, test: &TestFile) -> Result<()> {
        coverage.add(&Coverage::measure(test));
        Ok(())
    }

    fn known_faults(&self) -> Vec<&'static Fault> {
        if self.constraints.allows_known_faults() {
            CATALOGUE.iter().collect()
        } else {
            Vec::new()
        }
    }

    fn exposing_tests(
        &self,
        faults: &[&'static Fault],
        cancel: Cancel<'_>,
    ) -> Result<Vec<Option<TestFile>>> {
        self.exposures.find(faults, &self.constraints, cancel)
    }
}

/// A shell command that gives a file within `constraints` which catches the
/// missed fault, if one is known.
pub fn command_to_catch(miss: &Miss<Jailbreak>, constraints: &Constraints) -> Option<String> {
    let test = miss.remedy.as_ref()?;
    Some(if test.maps == miss.fault.example() {
        miss.fault.example_command()
    } else if test.size() <= MOST_CELLS_IN_A_COMMAND {
        print_command(test)
    } else {
        format!("jailbreak dataset{}", constraints.flags())
    })
}
