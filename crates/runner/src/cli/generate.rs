//! `jailbreak gen`.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use clap::Args;
use jailbreak_gen::{Family, Mix};

use super::Exit;
use super::flags::{MapArgs, count_of_cases};
use crate::cli::terminal;
use crate::input::source::Pending;

/// Print generated maps in the contest's format
#[derive(Args)]
#[command(
    after_help = "The same flags give the same maps in `run`, on every machine and in every release. The contest itself allows \
at most 100 cases, with sides up to 100.

Examples:
  jailbreak gen --family maze --size 15x41
  jailbreak gen --count 100 --seed 7 > test.in
  jailbreak gen --from Berlin_1_256.map --size 100"
)]
pub struct Flags {
    /// The number of maps
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_of_cases(1))]
    count: u64,
    #[command(flatten)]
    maps: MapArgs,
    /// List the families and the mixes instead
    #[arg(long, exclusive = true)]
    list: bool,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        if self.list {
            terminal::say(list()?)?;
            return Ok(Exit::Success);
        }
        let source = self.maps.source(self.count)?;
        self.maps.case.iter().try_for_each(|&case| source.check_case(case))?;
        let (first, count) = self.maps.case.map_or((1, self.count), |case| (case, 1));
        let write = || {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            writeln!(out, "{count}")?;
            for case in first..first + count {
                jailbreak_core::write_map(&mut out, &source.make(Pending::Number(case)).map)?;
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
        let known = if family.is_planted() { " (answer known by construction)" } else { "" };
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
            format!("a mix: {} of these families in turn", name.parse::<Mix>()?.families().len()),
        ]);
    }
    Ok(terminal::table(&rows, |column| column != 1))
}
