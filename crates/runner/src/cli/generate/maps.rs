//! Generated maps in the contest's format.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anyhow::{Context, Result};
use jailbreak_builtin::oracle::Oracle;
use jailbreak_core::write_map;
use serde_json::{Value, json};

use super::bulk::{Emit, TestSource};
use crate::input::source::{CaseSource, PendingCase};
use crate::interrupt;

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

impl TestSource for CaseSource {
    const NOUN: &str = "map";

    type State = Oracle;

    fn manifest_keys(&self) -> Value {
        let settings = self.settings();
        json!({
            "family": settings.family,
            "from": settings.from,
            "size": settings.size,
            "seed": settings.seed,
        })
    }

    fn make_file(&self, cases: Range<u64>, oracle: &mut Oracle, emit: Emit<'_>) -> Result<Vec<u8>> {
        let mut text = format!("{}\n", cases.end - cases.start).into_bytes();
        let mut answers = Vec::new();
        for case in cases {
            interrupt::CANCEL.check()?;
            let map = self.make(PendingCase::Number(case)).map;
            let doors = oracle.fast_answer(&map);
            oracle.confirm(&map, doors)?;
            writeln!(answers, "{doors}")?;
            write_map(&mut text, &map)?;
            emit(&text)?;
            text.clear();
        }
        Ok(answers)
    }
}
