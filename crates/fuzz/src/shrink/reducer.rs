//! Testing the shrinker's candidates, and accepting those that fail in the same
//! way.

use jailbreak_gen::Size;
use jailbreak_gen::shrink::Shrinker;
use jailbreak_harness::{Result, Run, RunOptions, Solution, TestFile, Verdict};

/// Cells of earlier steps that are kept to fall back on.
const HISTORY_CELLS: usize = 30_000_000;

/// An input, and a run that failed on it.
pub(super) type Step = (TestFile, Run);

/// Adds smaller and smaller steps to `history`, which must not be empty.
pub(super) fn reduce(
    solution: &dyn Solution,
    options: RunOptions<'_>,
    history: &mut Vec<Step>,
    is_cases_only: bool,
) -> Result<()> {
    let (input, Run { verdict, case, .. }) = history[history.len() - 1].clone();
    let shrinker = Shrinker::new(input.maps, case, &Size::default(), 1);
    let mut shrinker = if is_cases_only {
        shrinker.cases_only()
    } else {
        shrinker
    };
    while let Some(maps) = shrinker.next() {
        options.cancel.check()?;
        let input = TestFile::new(maps);
        let mut run = solution.run(&input, options)?;
        // A failure that depends on the layout of memory must show twice, or
        // shrinking would drift to a flaky one.
        if run.verdict == verdict && matches!(verdict, Verdict::WrongAnswer | Verdict::Crash) {
            run = solution.run(&input, options)?;
        }
        if run.verdict == verdict {
            if history.len() * input.area() > HISTORY_CELLS {
                history.remove(history.len() / 2);
            }
            shrinker.accept(input.maps.clone(), run.case);
            history.push((input, run));
        }
    }
    Ok(())
}
