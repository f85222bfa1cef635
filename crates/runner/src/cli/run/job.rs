//! The job that the flags of `run` describe.

use anyhow::Result;
use jailbreak_builtin::InProcess;

use super::flags::Flags;
use super::programs;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set::Found;
use crate::input::source::CaseSource;
use crate::run::{DEFAULT_COUNT, Job};

/// Reads the input and builds the programs. `found` has the tests under
/// `--input`.
pub fn prepare(flags: &Flags, found: &Found) -> Result<Job> {
    let source = open_source(flags, found)?;
    let programs = programs::build(&flags.program, &flags.limits, found)?;
    let solvers = flags
        .solvers
        .iter()
        .filter_map(|name| InProcess::built_in(name));
    Ok(Job {
        source,
        case: flags.maps.case,
        shard: flags.shard,
        solvers: solvers.collect(),
        programs,
        repeat: flags.repeat,
        warmup: flags.warmup,
        threads: flags.threads.get(),
        destination: flags.out.destination(),
        resume: flags.resume,
        own_command: None,
    })
}

fn open_source(flags: &Flags, found: &Found) -> Result<CaseSource> {
    if flags.input.is_empty() {
        return flags.maps.source(flags.count.unwrap_or(DEFAULT_COUNT));
    }
    let _spinner = progress::spinner("reading the input");
    CaseSource::files(&found.inputs(), flags.count, terminal::note_skipped)
}
