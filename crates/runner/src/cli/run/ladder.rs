//! The inputs of another problem, as the cases of a run.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use jailbreak_batch::interrupt;
use jailbreak_batch::run::{GeneratedInput, InputSource};
use jailbreak_custom::CustomProblem;
use jailbreak_custom::setting::Ladder;
use jailbreak_files::digest::{sha256, sha256_of_file};
use jailbreak_files::input;
use jailbreak_harness::replay::Replay;
use jailbreak_harness::{Fingerprint, Problem, Test};
use jailbreak_package::problem::{ProblemParts, ProgramFile};
use jailbreak_report::saved::{FileDigest, ProblemSettings, Seed, Settings, SizeUnit, TimingRow};

use super::flags::Flags;
use super::programs;
use crate::cli::other_problem;
use crate::cli::terminal::{self, progress};

/// With the usual six families and eight sizes, each pair of those gets five
/// inputs.
const DEFAULT_COUNT: u64 = 240;

pub struct LadderSource {
    ladder: Ladder,
    settings: Settings,
}

impl LadderSource {
    /// Builds the problem's programs, and finds its range of sizes.
    pub fn load(flags: &Flags) -> Result<Self> {
        let mut parts = flags.source.parts(None)?;
        let mut replay = flags.source.repeated_in(Replay::new("stress"));
        if parts.references.is_empty() {
            let baseline = baseline_as_reference(flags)?;
            parts.set_reference(baseline);
            replay = replay.flag("reference", [baseline]);
        }
        flags.threads.start_pool()?;
        let settings = flags.source.problem.patient_settings(flags.limits.cache());
        let problem = other_problem::load(&parts, &settings, flags.limits.given())?;
        terminal::warn_each(problem.whole.warnings());

        let _spinner = progress::spinner("finding the greatest size");
        let seed = flags.maps.seed.get();
        let most_values = flags.max_values.map(|most| most as usize);
        let ladder = Ladder::new(problem, seed, &flags.style, most_values, interrupt::CANCEL)?;
        terminal::warn_each(ladder.warning());
        let settings = Settings {
            count: case_count(&ladder, flags.count),
            seed: Seed(seed),
            family: Some(ladder.family_names().collect::<Vec<_>>().join(",")),
            size: ladder.sizes().iter().map(usize::to_string).collect(),
            problem: Some(problem_settings(flags, &parts, &ladder, &replay)?),
            ..Settings::default()
        };
        Ok(Self { ladder, settings })
    }

    pub fn problem(&self) -> &CustomProblem {
        &self.ladder.problem.whole
    }
}

/// The samples, and as many generated inputs as are `wanted`. It warns if those are
/// too few to cover the ladder.
fn case_count(ladder: &Ladder, wanted: Option<u64>) -> u64 {
    let cycle = ladder.cycle_length();
    let generated = wanted.unwrap_or(DEFAULT_COUNT.max(cycle));
    if generated < cycle {
        terminal::warn(format!(
            "--count {generated} leaves out some families or sizes; it takes {cycle} \
             to have them all"
        ));
    }
    generated + ladder.samples().count() as u64
}

/// An old version of a program can check a new one, but no program checks itself.
fn baseline_as_reference(flags: &Flags) -> Result<&Path> {
    let Some(path) = programs::first_path(flags).filter(|_| flags.program.len() > 1) else {
        bail!("every answer is checked, so name a right solution with --reference");
    };
    terminal::note(format!(
        "with no --reference, the answers of {} are taken to be right",
        input::name(path)
    ));
    Ok(path)
}

fn problem_settings(
    flags: &Flags,
    parts: &ProblemParts,
    ladder: &Ladder,
    replay: &Replay,
) -> Result<ProblemSettings> {
    let input_tools = parts.generators.iter().chain(&parts.validators);
    let mut input_files: Vec<&Path> = parts.spec.iter().map(AsRef::as_ref).collect();
    input_files.extend(input_tools.map(path_of));
    let mut answer_files: Vec<&Path> = parts.tools().map(path_of).collect();
    answer_files.retain(|path| !input_files.contains(path));

    let folder = flags.source.problem.problem.as_deref();
    let path = folder.or(input_files.first().copied());
    Ok(ProblemSettings {
        inputs: FileDigest {
            path: path.map(input::name).unwrap_or_default(),
            sha256: digest_of_all(&input_files)?,
        },
        answers_sha256: digest_of_all(&answer_files)?,
        reference: ladder.problem.whole.reference_name().unwrap_or_default(),
        size_unit: if ladder.sizes().is_empty() {
            SizeUnit::Bytes
        } else {
            SizeUnit::Values
        },
        flags: replay.arguments(),
    })
}

fn path_of(program: &ProgramFile) -> &Path {
    &program.path
}

/// One digest of all the files at or under `paths`.
fn digest_of_all(paths: &[&Path]) -> Result<String> {
    let mut digests = String::new();
    for file in paths.iter().flat_map(|path| Fingerprint::all_at(path)) {
        digests += &sha256_of_file(&file.path)?;
    }
    Ok(sha256(digests.as_bytes()))
}

impl InputSource for LadderSource {
    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn input(&self, case: u64) -> Result<GeneratedInput> {
        let made = self.ladder.case(case, interrupt::CANCEL)?;
        let problem = Arc::clone(&self.ladder.problem.whole);
        let test = made.test.clone();
        Ok(GeneratedInput {
            test: Box::new(made.test),
            confirm: Box::new(move |verdict| {
                Ok(problem.confirm(&test, verdict, interrupt::CANCEL)?)
            }),
            family: made.family.as_deref().unwrap_or(TimingRow::SAMPLE).into(),
            seed: made.seed,
            size: made.size,
        })
    }

    fn why_unanswered(&self) -> Option<&str> {
        self.problem().reference_failure()
    }

    fn least_input(&self) -> Result<Option<Box<dyn Test + Send>>> {
        let test = self.ladder.least_test(interrupt::CANCEL)?;
        Ok(test.map(|test| Box::new(test) as Box<dyn Test + Send>))
    }
}
