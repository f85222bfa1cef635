//! Generated inputs of a user's problem.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use jailbreak_batch::interrupt;
use jailbreak_custom::setting::Series;
use jailbreak_harness::{Cache, ChosenLimits, Test};
use jailbreak_package::manifest::seed_text;
use jailbreak_package::problem::{Checking, ProblemLimits};
use serde_json::{Value, json};

use super::bulk::{Emit, TestSource};
use super::flags::Flags;
use crate::cli::other_problem;

pub fn series(flags: &Flags) -> Result<Series> {
    let mut parts = flags.source.parts(None)?;
    // No solution is judged, and an input that is only printed needs no answer.
    parts.limits = ProblemLimits::default();
    if !flags.writes_files() {
        parts.references.clear();
        parts.checking = Checking::Tokens;
    }
    flags.threads.start_pool()?;
    let settings = flags.source.problem.patient_settings(Cache::of_user());
    let problem = other_problem::load(&parts, &settings, ChosenLimits::default())?;
    ensure!(
        problem.whole.has_reference() || !flags.writes_files(),
        "--out writes answers too; name a right solution with --reference"
    );
    Ok(Series {
        problem,
        seed: flags.maps.seed.get(),
        scale: flags.scale,
        style: flags.style,
    })
}

/// Prints each of `cases`, with an empty line between two.
pub fn print(series: &Series, cases: Range<u64>) -> Result<()> {
    let mut out = io::stdout().lock();
    for case in cases.clone() {
        let input = series.input(case, interrupt::CANCEL)?;
        let separator: &[u8] = if case == cases.start { b"" } else { b"\n" };
        let text = [separator, &input.text.to_bytes()?].concat();
        out.write_all(&text).context("cannot write the inputs")?;
    }
    out.flush().context("cannot write the inputs")
}

impl TestSource for Series {
    const NOUN: &str = "input";

    type State = ();

    fn manifest_keys(&self) -> Value {
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "spec": self.problem.whole.spec().map(|spec| spec.spec.to_string()),
            "scale": self.scale.map(<&str>::from),
            "style": self.style.map(<&str>::from),
            "seed": seed_text(self.seed),
        })
    }

    /// A file has one case.
    fn make_file(&self, cases: Range<u64>, (): &mut (), emit: Emit<'_>) -> Result<Vec<u8>> {
        let test = self.test(cases.start, interrupt::CANCEL)?;
        emit(&test.input().to_bytes()?)?;
        Ok(test.answer().to_bytes()?)
    }
}
