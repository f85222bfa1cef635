//! Opening the journal of a run: in a folder that it claims, or in that of the
//! run which it resumes.

use std::path::Path;

use anyhow::Result;
use jailbreak_files::{Contents, STAGING, Writer};
use jailbreak_report::saved::{MANIFEST, Manifest};

use super::job::Job;
use super::journal::Journal;
use super::saved_progress::SavedProgress;
use super::workload::Workload;
use super::{contents, manifest, resume};

/// The journal, and the first case to run.
pub(super) fn open_journal(job: &Job) -> Result<(Journal, u64)> {
    if let Some(case) = job.case
        && let Workload::Maps(source) = &job.workload
    {
        source.check_case(case)?;
    }
    let manifest = manifest::for_job(job)?;
    if let Some(path) = &job.destination.path {
        jailbreak_files::recover(path)?;
        if job.resume && has_run(path) {
            return open_earlier(job, &manifest);
        }
    }
    Ok((open_new(job, manifest)?, 1))
}

/// Whether `folder` holds a run, committed or staged.
fn has_run(folder: &Path) -> bool {
    folder.join(MANIFEST).exists() || folder.join(STAGING).join(MANIFEST).exists()
}

fn open_earlier(job: &Job, manifest: &Manifest) -> Result<(Journal, u64)> {
    let mut folder = job.destination.lock(contents::written_by(Writer::Run))?;
    let (earlier, saved) = resume::take_over(job, &mut folder, manifest)?;
    let first_case = saved.last_whole_case + 1;
    Ok((Journal::open(folder, earlier, saved)?, first_case))
}

fn open_new(job: &Job, manifest: Manifest) -> Result<Journal> {
    let advice = if job.resume {
        ""
    } else {
        "add --resume to finish the run in it, "
    };
    let contents = Contents {
        advice,
        ..contents::written_by(Writer::Run)
    };
    let mut folder = job.destination.claim(contents, &job.workload.paths())?;
    // The run is written in place, where it can be watched, unless that could
    // overwrite something.
    if contents::files_in(&folder.path).is_empty() {
        folder.write_in_place();
    }
    folder.keep_staged();
    Journal::open(folder, manifest, SavedProgress::default())
}
