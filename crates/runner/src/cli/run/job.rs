//! The job that the flags of `run` describe.

use anyhow::{Result, ensure};
use jailbreak_batch::input::source::CaseSource;
use jailbreak_batch::run::{DEFAULT_COUNT, DEFAULT_SOLVERS, Job, Workload};
use jailbreak_builtin::InProcess;

use super::flags::{Flags, NO_SOLVERS};
use super::ladder::LadderSource;
use super::programs;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set::Found;

/// Reads the input and builds the programs. `found` has the tests under
/// `--input`.
pub fn prepare(flags: &Flags, found: &Found) -> Result<Job> {
    let solvers = solvers(flags)?;
    ensure!(
        !solvers.is_empty() || !flags.program.is_empty(),
        "there is nothing to time; name a solution with --program"
    );
    ensure!(
        flags.threshold.is_none() || flags.program.len() > 1,
        "--threshold compares later programs with the first, so give --program \
         twice; `jailbreak compare` compares two runs"
    );
    let (workload, programs) = if flags.source.is_given() {
        let source = LadderSource::load(flags)?;
        let programs = programs::for_problem(flags, source.problem())?;
        (Workload::Inputs(Box::new(source)), programs)
    } else {
        let source = open_maps(flags, found)?;
        (Workload::Maps(source), programs::for_maps(flags, found)?)
    };
    Ok(Job {
        workload,
        case: flags.maps.case,
        shard: flags.shard,
        solvers,
        programs,
        repeat: flags.repeat,
        warmup: flags.warmup,
        threshold: flags.threshold,
        threads: flags.threads.get(),
        destination: flags.out.destination(),
        resume: flags.resume,
        own_command: None,
    })
}

fn solvers(flags: &Flags) -> Result<Vec<InProcess>> {
    let mut names: Vec<&str> = flags.solvers.iter().map(String::as_str).collect();
    if names.is_empty() && !flags.source.is_given() {
        names.extend(DEFAULT_SOLVERS);
    }
    if names == [NO_SOLVERS] {
        names.clear();
    }
    ensure!(
        !names.contains(&NO_SOLVERS),
        "--solvers takes `{NO_SOLVERS}` or some names, not both"
    );
    ensure!(
        names.is_empty() || !flags.source.is_given(),
        "the built-in solvers solve only Jailbreak; leave out --solvers"
    );
    Ok(names.into_iter().filter_map(InProcess::built_in).collect())
}

fn open_maps(flags: &Flags, found: &Found) -> Result<CaseSource> {
    ensure!(
        flags.style.is_empty() && flags.max_values.is_none(),
        "--style and --max-values need --spec; maps have --family and --size"
    );
    if flags.input.is_empty() {
        return flags.maps.source(flags.count.unwrap_or(DEFAULT_COUNT));
    }
    let _spinner = progress::spinner("reading the input");
    CaseSource::files(&found.inputs(), flags.count, terminal::note_skipped)
}
