//! `jailbreak run`: time solvers and programs on many maps. The run itself is
//! in [`jailbreak_batch::run`].

mod flags;
mod job;
mod json;
mod ladder;
mod programs;

use std::sync::Arc;

use anyhow::Result;
use jailbreak_batch::run::{self, CompletedRun, Job, Workload};
use jailbreak_harness::replay::{command_line, operand};
use jailbreak_report::saved::State;

pub use self::flags::Flags;
use crate::cli::exit::Exit;
use crate::cli::flags::{FormArgs, PrintedForm};
use crate::cli::terminal::{self, progress};
use crate::cli::{markdown, other_problem, test_set};

pub fn execute(flags: &Flags) -> Result<Exit> {
    let found = test_set::find(&flags.input)?;
    let job = job::prepare(flags, &found).map_err(other_problem::with_offending_input)?;
    let job = Arc::new(job);
    warn_of_misleading_times(&job);

    let bar = progress::bar(job.workload.settings().subject().case_noun());
    let completed = run::run(&job, &|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    let completed = completed.map_err(other_problem::with_offending_input)?;
    drop(bar);

    for (program, _) in &job.programs {
        terminal::warn_of_leniencies(program);
    }
    if let Workload::Inputs(source) = &job.workload {
        terminal::warn_each(source.why_unanswered());
    }
    let exit = conclude(&completed, &flags.form, found.doubts)?;
    if completed.results.manifest.state != State::Finished {
        note_how_to_resume(&completed);
    }
    Ok(exit)
}

/// Prints the results of a run. `doubts` are any about its input.
pub fn conclude(
    completed: &CompletedRun,
    form: &FormArgs,
    mut doubts: Vec<String>,
) -> Result<Exit> {
    let results = &completed.results;
    doubts.extend(results.doubts());
    terminal::warn_each(results.manifest.mixed_origins());
    match form.get() {
        PrintedForm::Text => terminal::say(run::describe(completed))?,
        PrintedForm::Json => terminal::say_json(&json::describe(completed, &doubts))?,
        PrintedForm::Markdown => terminal::say(markdown::describe_run(completed, &doubts))?,
    }
    if results.manifest.threshold.is_some() && !results.manifest.is_gate() {
        terminal::note("this is one shard, so `merge` applies --threshold");
    }
    Ok(Exit::finding_if(results.has_finding()).unless(doubts))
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
