//! `jailbreak dataset`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use jailbreak_core::{Map, contest};
use jailbreak_fuzz::dataset::{Dataset, ExtraTest, Format};
use jailbreak_harness::text::{counted, rounded};
use jailbreak_harness::{Budget, Solution};

use super::Exit;
use super::flags::{LimitArgs, OutArgs, SeedArgs, ThreadArgs, seconds};
use crate::cli::terminal::{self, BAD, BOLD, progress, results};
use crate::{interrupt, output};

/// Write a test set that is made to fail wrong solutions
#[derive(Args)]
#[command(
    after_help = "The same flags give the same bytes. Exits 1 if no test fails a --program; the set is still written.

Examples:
  jailbreak dataset --out tests
  jailbreak dataset --format icpc --out jailbreak --program wrong.cpp
  jailbreak dataset --rounds 3 --max-side 500 --out large"
)]
pub struct Flags {
    /// The layout
    #[arg(long, value_enum, default_value = "flat")]
    format: Format,
    #[command(flatten)]
    seeded: SeedArgs,
    /// Generate N variants of each random test, for a larger set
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

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let (format, is_package) = (self.format, self.format.is_package());
        let mut folder = self.out.destination().claim(output::dataset::contents(format), &self.program)?;
        let is_package_name =
            |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        if is_package && folder.path.file_name().is_some_and(|name| !is_package_name(&name.to_string_lossy()))
        {
            terminal::warn(
                "the package tools accept only a folder whose name is lower-case letters and digits; rename it",
            );
        }
        if usize::from(self.max_side) > *contest::SIDES.end() {
            terminal::note(
                "maps with a side over 100 are past the contest's limits, so `validate` will refuse their files",
            );
        }
        ThreadArgs::default().start_pool()?;

        let mut dataset = Dataset {
            seed: self.seeded.seed.0,
            rounds: self.rounds,
            longest: self.max_side.into(),
            format,
            extra: Vec::new(),
        };
        let mut uncaught = Vec::new();
        for program in self.limits.build_all(&self.program)? {
            let name = program.name();
            let _spinner = progress::spinner(format!("looking for a test that fails {name}"));
            match ExtraTest::against(&program, dataset.seed, Budget::new(self.time), interrupt::CANCEL)? {
                Some(test) => {
                    if test.is_flaky {
                        terminal::warn(format!("{name} fails its test only some of the time"));
                    }
                    dataset.extra.push(test);
                }
                None => uncaught.push(format!(
                    "{BAD}Found no test that fails {name} in {} s.{BAD:#} It may be right.\n",
                    self.time.as_secs_f64()
                )),
            }
        }
        let spinner = progress::spinner("writing");
        let manifest = output::dataset::write(&mut folder, &dataset)?;
        drop(spinner);

        let megabytes = manifest.tests.iter().map(|test| test.bytes as f64 / 1e6).sum();
        let added = manifest.tests[manifest.tests.len() - dataset.extra.len()..].iter().zip(&dataset.extra);
        terminal::say(format!(
            "{BOLD}Wrote {} ({} MB) to {}.{BOLD:#} {} says what each is for.\n{}{}{}",
            counted(manifest.tests.len(), "test"),
            rounded(megabytes),
            folder.path.display(),
            format.manifest(),
            results::of_coverage(&manifest.coverage),
            added
                .flat_map(|(test, extra)| ["Added ", &test.input, ", which ", &extra.purpose, ".\n"])
                .collect::<String>(),
            uncaught.concat(),
        ))?;
        Ok(Exit::finding_if(!uncaught.is_empty()))
    }
}
