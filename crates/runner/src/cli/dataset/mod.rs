//! `jailbreak dataset`.

mod target;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use clap::{Args, value_parser};
use jailbreak_fuzz::dataset::{Dataset, Format, Submission, Written, default_limits};
use jailbreak_harness::table::Runs;
use jailbreak_harness::text::{counted, rounded};
use jailbreak_harness::{Program, Solution};

use self::target::Target;
use super::Exit;
use super::flags::{ConstraintArgs, LimitArgs, OutArgs, SeedArgs, ThreadArgs, named_path, seconds};
use crate::cli::terminal::{self, BAD, BOLD, paragraphs, progress, results};
use crate::input::rules::Rules;
use crate::interrupt;

/// Write test data that wrong solutions do not pass
#[derive(Args)]
#[command(
    after_help = "The same flags and version give the same bytes. Exits 1 if a --program passes every test, or if an --accepted program \
fails one; the set is still written.

Examples:
  jailbreak dataset --out tests
  jailbreak dataset --format icpc --out jailbreak --program wrong.cpp
  jailbreak dataset --rounds 3 --size 2-500 --out large
  jailbreak dataset --size 2-50 --groups groups.toml --minimize --out tests",
    mut_arg("time_limit", |arg| arg.help("CPU seconds for each input file, for the programs and in a package's settings [default: 1; for --format flat and oj, 3 for Go, 5 for Java, Kotlin and JavaScript, 15 for Python]")),
    mut_arg("memory_limit", |arg| arg.help("Megabytes of memory, for the programs and in a package's settings [default: 256; for --format flat and oj, 512 for those languages]"))
)]
pub struct Flags {
    /// The layout of the files
    #[arg(long, value_enum, default_value = "flat", help_heading = "Output")]
    format: Format,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: ConstraintArgs,
    /// Write at most 8 files, or 8 for each group, that still catch every known
    /// fault and every --program
    #[arg(long, conflicts_with = "rounds", help_heading = "Tests")]
    minimize: bool,
    #[command(flatten, next_help_heading = "Tests")]
    seeded: SeedArgs,
    /// Generate N variants of each random test, for a larger set
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000), help_heading = "Tests")]
    rounds: u32,
    /// A wrong solution. If it passes every test, search for one that it fails,
    /// and add that. May be repeated
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Programs")]
    program: Vec<PathBuf>,
    /// A right solution, which must pass every test. May be repeated
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Programs")]
    accepted: Vec<PathBuf>,
    /// Seconds to search for each program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Programs")]
    time: Duration,
    #[command(flatten, next_help_heading = "Programs")]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let problem = self
            .constraints
            .problem(None, self.constraints.read_groups()?.as_ref())?;
        problem
            .without_known_faults()
            .iter()
            .for_each(terminal::warn);
        let Rules {
            constraints,
            groups,
        } = problem;
        let paths = [&self.program[..], &self.accepted].concat();
        let target = Target::claim(self.out.destination(), self.format, &paths)?;
        ThreadArgs::default().start_pool()?;

        let limits = self
            .limits
            .chosen(None)?
            .unwrap_or(default_limits(&constraints));
        let mut originals = self.limits.build_all(&paths, None)?;
        let mut submissions: Vec<Option<Submission>> = originals
            .iter()
            .map(|program| self.submission(program))
            .collect::<Result<_>>()?;
        for program in originals.iter_mut().chain(
            submissions
                .iter_mut()
                .flatten()
                .map(|each| &mut each.program),
        ) {
            program.probes_stack = true;
            // A package has the same limits for every language, and they decide
            // its programs' verdicts.
            if self.format.has_statement() {
                program.choose_limits(limits.into());
            }
        }
        let pairs = originals.iter().zip(&submissions);
        let programs: Vec<&Program> = pairs
            .map(|(original, submission)| {
                submission.as_ref().map_or(original, |each| &each.program)
            })
            .collect();
        let (wrong, right) = programs.split_at(self.program.len());
        let spinner = progress::spinner("choosing the tests");
        let dataset = Dataset {
            seed: self.seeded.seed.0,
            rounds: self.rounds,
            constraints,
            groups,
            minimize: self.minimize,
            format: self.format,
            limits,
            wrong: wrong.iter().map(|&program| program as _).collect(),
            right: right.iter().map(|&program| program as _).collect(),
            submissions: submissions.iter().map(Option::as_ref).collect(),
            search_time: self.time,
            status: &|status| spinner.set_message(status),
        };
        let (path, written) = target.write(&dataset)?;
        spinner.finish_and_clear();
        warnings(&dataset, &written, &path, &programs)
            .iter()
            .for_each(terminal::warn);
        right.iter().copied().for_each(terminal::warn_of_leniencies);
        terminal::say(describe(&dataset, &written, &path))?;
        let is_as_expected = |(number, runs): (usize, &Runs)| {
            runs.first_failure().is_some() == (number < wrong.len())
        };
        Ok(Exit::finding_if(
            !written.runs.iter().enumerate().all(is_as_expected),
        ))
    }

    /// What the package will hold of `program`, if there is a package.
    fn submission(&self, program: &Program) -> Result<Option<Submission>> {
        if !self.format.has_statement() {
            return Ok(None);
        }
        let _spinner = progress::spinner(format!(
            "compiling {} as the package has it",
            program.name()
        ));
        Ok(Submission::prepare(
            program,
            self.format,
            interrupt::CANCEL,
        )?)
    }
}

fn warnings(
    dataset: &Dataset<'_>,
    written: &Written,
    path: &Path,
    programs: &[&Program],
) -> Vec<String> {
    let Dataset {
        format,
        groups,
        submissions,
        ..
    } = dataset;
    let is_package_name = |name: &str| {
        name.bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    let tests = &written.files.tests;
    let longest_group = tests
        .chunk_by(|a, b| a.group == b.group)
        .map(<[_]>::len)
        .max()
        .unwrap_or(0);
    let general = [
        (
            matches!(format, Format::Icpc | Format::Kattis)
                && path
                    .file_name()
                    .is_some_and(|name| !is_package_name(&name.to_string_lossy())),
            "the package tools accept only a folder whose name is lower-case letters and digits; rename it",
        ),
        (
            submissions
                .iter()
                .flatten()
                .any(|submission| submission.lacks_pypy),
            "there is no pypy3 here, so Python was judged with CPython; the package's system uses PyPy",
        ),
        (
            matches!(format, Format::Icpc | Format::Domjudge) && !groups.is_empty(),
            "this package is judged as pass or fail, and the points are only in its statement; kattis and dmoj award them",
        ),
        (
            dataset.minimize && longest_group > Dataset::MINIMIZED_FILES,
            "it took more than 8 files to catch everything",
        ),
    ];
    let without_source = programs
        .iter()
        .filter(|program| format.has_statement() && program.executable.source().is_none());
    let general = general
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, text)| text.into());
    general
        .chain(without_source.map(|program| {
            format!(
                "{} is not source, so it is not in the package",
                program.name()
            )
        }))
        .chain(
            written
                .flaky
                .iter()
                .map(|name| format!("{name} fails its tests only some of the time")),
        )
        .collect()
}

fn describe(
    dataset: &Dataset<'_>,
    Written {
        files,
        coverage,
        unexposed,
        runs,
        ..
    }: &Written,
    path: &Path,
) -> String {
    let megabytes = files.tests.iter().map(|test| test.bytes as f64 / 1e6).sum();
    let mut parts = vec![format!(
        "{BOLD}Wrote {} ({} MB) to {}.{BOLD:#} {} says what each is for.\n{}",
        counted(files.tests.len(), "test"),
        rounded(megabytes),
        path.display(),
        dataset.format.manifest(),
        results::of_coverage(coverage),
    )];
    for (number, faults) in unexposed.iter().enumerate() {
        let heading = match dataset.groups.get(number) {
            Some(group) => format!(
                "{BOLD}Group {}{BOLD:#}, {} points: {}.\n",
                group.name, group.points, group.constraints
            ),
            None => format!("Each file has {}.\n", dataset.constraints),
        };
        parts.push(heading + &results::of_unexposed(faults.iter().copied()));
    }
    let added = files
        .tests
        .iter()
        .filter(|test| test.purpose.starts_with("fails "));
    let added = added.map(|test| format!("Added {}, which {}.\n", test.input, test.purpose));
    let outcome = |(number, (program, runs)): (usize, (&&dyn Solution, &Runs))| {
        let (name, failed) = (
            program.name(),
            runs.0.iter().filter(|run| !run.passed()).count(),
        );
        match (runs.first_failure(), number < dataset.wrong.len()) {
            (None, false) => format!("{name} passes every test.\n"),
            (None, true) => format!(
                "{BAD}Found no test that fails {name} in {} s.{BAD:#} It may be right.\n",
                dataset.search_time.as_secs_f64()
            ),
            (Some((test, run)), is_wrong) => {
                let (style, first) = (
                    if is_wrong { Style::new() } else { BAD },
                    &files.tests[test].input,
                );
                format!(
                    "{style}{name} fails {}, first {first}: {}.{style:#}\n",
                    counted(failed, "test"),
                    run.verdict
                )
            }
        }
    };
    parts.push(
        added
            .chain(
                dataset
                    .wrong
                    .iter()
                    .chain(&dataset.right)
                    .zip(runs)
                    .enumerate()
                    .map(outcome),
            )
            .collect(),
    );
    paragraphs(parts)
}
