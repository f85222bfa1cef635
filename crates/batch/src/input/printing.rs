//! Printing generated maps in the contest's format.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anyhow::{Context, Result};
use jailbreak_core::write_map;

use super::source::{CaseSource, PendingCase};

/// Large enough for several of the contest's largest maps.
const BUFFER_BYTES: usize = 64 * 1024;

/// Prints the number of `cases`, and then the map of each.
pub fn print(source: &CaseSource, cases: Range<u64>) -> Result<()> {
    let out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    write_cases(out, source, cases).context("cannot write the maps")
}

fn write_cases(mut out: impl Write, source: &CaseSource, cases: Range<u64>) -> io::Result<()> {
    writeln!(out, "{}", cases.end - cases.start)?;
    for case in cases {
        write_map(&mut out, &source.make(PendingCase::Number(case)).map)?;
    }
    out.flush()
}
