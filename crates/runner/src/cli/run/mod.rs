//! `jailbreak run`: time solvers and programs on many maps. The run itself is
//! in [`crate::run`].

mod flags;
mod job;
mod programs;

use std::sync::Arc;

use anyhow::Result;
use jailbreak_harness::replay::{command_line, operand};
use jailbreak_report::saved::State;

pub use self::flags::Flags;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set;
use crate::run::{self, CompletedRun, Job};

pub fn execute(flags: &Flags) -> Result<Exit> {
    let found = test_set::find(&flags.input)?;
    let job = Arc::new(job::prepare(flags, &found)?);
    warn_of_misleading_times(&job);

    let bar = progress::bar("map");
    let completed = run::run(&job, &|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })?;
    drop(bar);

    for (program, _) in &job.programs {
        terminal::warn_of_leniencies(program);
    }
    terminal::warn_each(completed.manifest.mixed_origins());
    terminal::say(run::describe(&completed))?;
    if completed.manifest.state != State::Finished {
        note_how_to_resume(&completed);
    }
    let summary = &completed.summary;
    let doubts = found.doubts.into_iter().chain(summary.doubt());
    Ok(Exit::finding_if(summary.findings > 0).unless(doubts))
}

fn warn_of_misleading_times(job: &Job) {
    if cfg!(debug_assertions) {
        terminal::warn(
            "this is a debug build, so its times mean little; build with \
             --release",
        );
    } else if job.threads > run::cores() {
        terminal::warn(
            "there are more threads than cores, so times include waiting for \
             a core; lower --threads",
        );
    }
}

fn note_how_to_resume(interrupted: &CompletedRun) {
    let folder = command_line([operand(interrupted.folder.as_ref())]);
    terminal::note(format!(
        "interrupted; to finish, run the same command with --out {folder} \
         --resume, and with no --force"
    ));
}
