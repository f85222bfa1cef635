//! `jailbreak dataset`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use jailbreak_core::{Map, contest};
use jailbreak_fuzz::dataset::{Dataset, Format};
use jailbreak_fuzz::stress::search::Search;
use jailbreak_fuzz::stress::shrink::shrink;
use jailbreak_fuzz::{Scope, TestFile};
use jailbreak_report::text::{counted, rounded};

use super::Exit;
use super::flags::{LimitArgs, OutArgs, SeedArgs, seconds};
use crate::cli::terminal::{self, BAD, BOLD, results};
use crate::input::files;
use crate::output::dataset::Stage;
use crate::output::folder;
use crate::{interrupt, run};

/// Write a test set that is made to fail wrong solutions
#[derive(Args)]
#[command(
    after_help = "The same flags give the same bytes. Exits 1 if a --program could not be broken; the set is still written.

Examples:
  jailbreak dataset --out tests
  jailbreak dataset --format icpc --out jailbreak --program wrong.cpp
  jailbreak dataset --rounds 3 --max-side 500 --out large"
)]
pub struct Flags {
    /// The layout
    #[arg(long, value_enum, default_value = "flat")]
    format: Layout,
    #[command(flatten)]
    seeded: SeedArgs,
    /// Draw every random file this many times over, for a larger set
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// The longest side, 100 or more. Over 100, the maps are past the contest's limits
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(100..=Map::MAX_SIDE as i64))]
    max_side: u16,
    /// A wrong solution: search for a test that fails it, and add that. May be repeated
    #[arg(long, value_name = "FILE")]
    program: Vec<PathBuf>,
    /// Seconds to search for each program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    out: OutArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    /// NAME.in and NAME.ans
    Flat,
    /// A problem package in the ICPC format 2025-09
    Icpc,
    /// A problem package in the legacy format of Kattis
    Kattis,
    /// NAME.in and NAME.out, for online-judge-tools
    Oj,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let format = match self.format {
            Layout::Flat => Format::Flat,
            Layout::Icpc => Format::Icpc,
            Layout::Kattis => Format::Kattis,
            Layout::Oj => Format::Oj,
        };
        let is_package = matches!(format, Format::Icpc | Format::Kattis);
        let destination = self.out.destination();
        destination.check("")?;
        let target = destination.path.unwrap_or_else(|| {
            folder::first_free(if is_package { "jailbreak" } else { "jailbreak-dataset-" })
        });
        let is_package_name =
            |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        if is_package && target.file_name().is_some_and(|name| !is_package_name(&name.to_string_lossy())) {
            terminal::warn(
                "the package tools accept only a folder whose name is lower-case letters and digits; rename it",
            );
        }
        if usize::from(self.max_side) > *contest::SIDES.end() {
            terminal::note(
                "maps with a side over 100 are past the contest's limits, so `validate` will refuse their files",
            );
        }
        interrupt::defer();
        let stage = Stage::new(&target)?;

        let mut dataset = Dataset {
            seed: self.seeded.seed.0,
            rounds: self.rounds,
            longest: self.max_side.into(),
            format,
            extra: Vec::new(),
        };
        let mut unbroken = Vec::new();
        for path in &self.program {
            match self.break_program(path)? {
                Some(test) => dataset.extra.push(test),
                None => unbroken.push(format!(
                    "{BAD}Could not break {} in {} s.{BAD:#} It may be right.\n",
                    files::name(path),
                    self.time.as_secs_f64()
                )),
            }
        }
        let spinner = terminal::spinner("writing");
        let manifest = stage.publish(&dataset)?;
        drop(spinner);

        let megabytes = manifest.tests.iter().map(|test| test.bytes as f64 / 1e6).sum();
        let added = manifest.tests[manifest.tests.len() - dataset.extra.len()..].iter().zip(&dataset.extra);
        terminal::say(format!(
            "{BOLD}Wrote {} ({} MB) to {}.{BOLD:#} {} says what each is for.\n{}{}{}",
            counted(manifest.tests.len(), "test"),
            rounded(megabytes),
            target.display(),
            format.manifest(),
            results::of_coverage(&manifest.coverage),
            added
                .flat_map(|(test, (_, purpose, _))| ["Added ", &test.input, ", which ", purpose, ".\n"])
                .collect::<String>(),
            unbroken.concat(),
        ))?;
        Ok(Exit::finding_if(!unbroken.is_empty()))
    }

    /// The name, purpose and input of a test that fails the program.
    fn break_program(&self, path: &Path) -> Result<Option<(String, String, TestFile)>> {
        let entry = self.limits.build(path)?;
        let _spinner = terminal::spinner(format!("looking for a test that fails {}", entry.name));
        let plain = || entry.solution();
        let search = Search {
            plain: &plain,
            checked: &|| None,
            scope: Scope::default(),
            seed: self.seeded.seed.0,
            time: self.time,
            threads: run::cores(),
            progress: &|_| {},
        };
        let Some(finding) = search.run()?.finding else { return Ok(None) };
        // The file goes in as it was found. Shrinking goes by the clock, which would make the bytes vary, and a large
        // file is the surer test of a fault that depends on speed or on what lies in memory.
        let rerun = shrink(plain().as_mut(), finding.input, finding.failure, Duration::ZERO)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name: String = file
            .chars()
            .take(40)
            .map(|each| if each.is_ascii_alphanumeric() { each.to_ascii_lowercase() } else { '-' })
            .collect();
        let kind = rerun.failure.kind;
        if rerun.failed_reruns < rerun.reruns {
            terminal::warn(format!("{} fails its test only some of the time", entry.name));
        }
        let purpose = format!("fails {}: {kind}", jailbreak_report::text::one_line(&file));
        Ok(Some((format!("fails-{name}").trim_end_matches('-').into(), purpose, rerun.input)))
    }
}
