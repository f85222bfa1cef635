//! What a problem adds to a hunt.

use jailbreak_harness::{Cancel, Described, Problem, Result};

/// A problem whose slowest input can be hunted for. Each test here is legal,
/// has one case, and is about as large as the problem allows.
pub trait Huntable: Problem {
    /// The names of the families of case to start from. There is at least one.
    fn families(&self) -> Vec<&'static str>;

    /// The family of plain random cases, which the slowest file is compared
    /// with.
    fn baseline_family(&self) -> &'static str;

    /// A case of the named family. `None` if this seed gives no legal one.
    fn largest_case(
        &self,
        family: &str,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self::Test>>;

    /// `case` with a random change. `None` if that change is not legal.
    fn mutate(
        &self,
        case: &Self::Test,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self::Test>>;

    /// Cases that are as hard as `case` but look different, such as its mirror
    /// images. The description is followed by " of" and the case's own.
    fn symmetries(&self, _case: &Self::Test) -> Option<Described<Vec<Self::Test>>> {
        None
    }
}
