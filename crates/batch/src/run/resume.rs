//! Taking over the folder of an earlier run, once it is known to be this run
//! and to be as that left it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use jailbreak_files::{Folder, Record};
use jailbreak_report::saved::{MANIFEST, Manifest, RATIOS, REPORT, SUMMARY, Shard, State, TIMINGS};

use super::contents;
use super::job::Job;
use super::saved_progress::SavedProgress;

/// Makes `folder` write where the earlier run's files are, and returns that
/// run's manifest and progress. `manifest` is what `job` would write in a new
/// folder.
pub(super) fn take_over(
    job: &Job,
    folder: &mut Folder,
    manifest: &Manifest,
) -> Result<(Manifest, SavedProgress)> {
    // A run with --force stays staged until it ends, so a staged run is newer
    // than the committed one.
    if let Ok(staged) = Manifest::load(&folder.current.join(MANIFEST))
        && differences(manifest, &staged).is_empty()
    {
        return read_progress(job, &folder.current, manifest, staged);
    }

    let committed = Manifest::load(&folder.path.join(MANIFEST))?;
    let differences = differences(manifest, &committed);
    ensure!(
        differences.is_empty(),
        "cannot resume the run in {}, which had other settings: {}",
        folder.path.display(),
        differences.join("; ")
    );
    let resumed = read_progress(job, &folder.path, manifest, committed)?;
    claim_committed_files(folder)?;
    folder.write_in_place();
    Ok(resumed)
}

/// Reads the progress of the `earlier` run in `location`. If it has work left,
/// its manifest gains the machine and the build of the new `manifest`.
fn read_progress(
    job: &Job,
    location: &Path,
    manifest: &Manifest,
    mut earlier: Manifest,
) -> Result<(Manifest, SavedProgress)> {
    let timings = location.join(TIMINGS);
    let saved = SavedProgress::read(&timings, job, &mut earlier)
        .with_context(|| format!("cannot resume from {}", timings.display()))?;
    if saved.summary.cases < earlier.cases || earlier.state != State::Finished {
        earlier.add_origins_of(manifest);
    }
    earlier.threshold = manifest.threshold;
    Ok((earlier, saved))
}

/// Fails now, and not at the end, if finishing the run would overwrite an
/// edited file.
fn claim_committed_files(folder: &Folder) -> Result<()> {
    let record = Record::load(&folder.path);
    if record.writer_of(MANIFEST.as_ref()).is_none() {
        // Release 0.1.0 kept no record.
        return folder.record(&contents::files_in(&folder.path));
    }
    for name in [SUMMARY, RATIOS, REPORT] {
        record.refuse_edited(&folder.path, name.as_ref())?;
    }
    Ok(())
}

/// A phrase for each setting that keeps `new` from continuing `old`.
fn differences(new: &Manifest, old: &Manifest) -> Vec<String> {
    let mut differences = new.settings.differences(&old.settings);
    if new.shard != old.shard {
        differences.push(format!(
            "shard is {}, not {}",
            describe_shard(new.shard),
            describe_shard(old.shard)
        ));
    }
    differences
}

fn describe_shard(shard: Option<Shard>) -> String {
    match shard {
        Some(shard) => shard.to_string(),
        None => "the whole".into(),
    }
}
