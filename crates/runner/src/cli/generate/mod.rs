//! `jailbreak gen`.

mod bulk;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use jailbreak_gen::{Family, Mix};
use jailbreak_harness::text::counted;
use jailbreak_report::saved::Shard;

use self::bulk::Layout;
use super::Exit;
use super::flags::{MapArgs, ThreadArgs, count_of_cases, named_path};
use crate::cli::terminal::{self, progress};
use crate::input::source::{CaseSource, PendingCase};
use jailbreak_files::Destination;

/// Print generated maps in the contest's format, or write them to files with
/// their answers
#[derive(Args)]
#[command(
    after_help = "The same flags give the same maps in `run`, on every machine and in every release. The contest itself allows \
at most 100 cases, with sides up to 100.

Examples:
  jailbreak gen --family maze --size 15x41
  jailbreak gen --count 100 --seed 7 > test.in
  jailbreak gen --count 100000 --out tests
  jailbreak gen --from Berlin_1_256.map --size 100"
)]
pub struct Flags {
    /// The number of maps
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_of_cases(1), help_heading = "Maps")]
    count: u64,
    #[command(flatten, next_help_heading = "Maps")]
    maps: MapArgs,
    /// Write NAME.in, NAME.ans and a manifest to this folder
    #[arg(long, value_name = "DIR", value_parser = named_path(), conflicts_with = "case", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Write to --out even if it is not empty. Only this command's own unedited
    /// files are replaced
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
    /// Maps in each file
    #[arg(long, value_name = "N", requires = "out", default_value_t = 100, value_parser = count_of_cases(1), help_heading = "Output")]
    cases: u64,
    /// Write only part I of N of the files, counted from 1
    #[arg(long, value_name = "I/N", requires = "out", help_heading = "Output")]
    shard: Option<Shard>,
    #[command(flatten, next_help_heading = "Output")]
    threads: ThreadArgs,
    /// List the families and the mixes instead
    #[arg(long, exclusive = true, help_heading = "Maps")]
    list: bool,
}

impl Flags {
    pub(super) fn writes_files(&self) -> bool {
        self.out.is_some()
    }

    fn write_files(self, source: &CaseSource) -> Result<Exit> {
        let (layout, bar) = (
            Layout {
                count: self.count,
                cases_per_file: self.cases,
                shard: self.shard,
            },
            progress::bar(),
        );
        bar.set_length(
            self.count
                .div_ceil(self.shard.unwrap_or(Shard::WHOLE).of.into()),
        );
        let destination = Destination {
            path: self.out,
            force: self.force,
        };
        let (folder, files, maps) =
            bulk::write(source, layout, self.threads.get(), &destination, |maps| {
                bar.inc(maps)
            })?;
        drop(bar);
        let (maps, files) = (counted(maps, "map"), counted(files, "file"));
        terminal::say(format!(
            "Wrote {maps} in {files} to {}. Two solvers agree on every answer.\n",
            folder.display()
        ))?;
        Ok(Exit::Success)
    }

    pub(super) fn execute(self) -> Result<Exit> {
        if self.list {
            terminal::say(list()?)?;
            return Ok(Exit::Success);
        }
        let source = self.maps.source(self.count)?;
        if self.writes_files() {
            return self.write_files(&source);
        }
        self.maps
            .case
            .iter()
            .try_for_each(|&case| source.check_case(case))?;
        let (first, count) = self.maps.case.map_or((1, self.count), |case| (case, 1));
        let write = || {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            writeln!(out, "{count}")?;
            for case in first..first + count {
                jailbreak_core::write_map(&mut out, &source.make(PendingCase::Number(case)).map)?;
            }
            out.flush()
        };
        write().context("cannot write the maps")?;
        Ok(Exit::Success)
    }
}

fn list() -> Result<String> {
    let mut rows = vec![["family", "least side", "maps"].map(String::from).to_vec()];
    for family in Family::all() {
        let known = if family.is_planted() {
            " (answer known by construction)"
        } else {
            ""
        };
        rows.push(vec![
            family.name().into(),
            family.min_side().to_string(),
            format!("{}{known}", family.description()),
        ]);
    }
    for name in Mix::names() {
        rows.push(vec![
            name.into(),
            String::new(),
            format!(
                "a mix: {} of these families in turn",
                name.parse::<Mix>()?.families().len()
            ),
        ]);
    }
    Ok(terminal::table(&rows, |column| column != 1))
}
