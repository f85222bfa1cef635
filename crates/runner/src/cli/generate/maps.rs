//! Generated maps in the contest's format.

use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use jailbreak_batch::input::source::{CaseSource, PendingCase};
use jailbreak_batch::interrupt;
use jailbreak_builtin::oracle::Oracle;
use jailbreak_core::write_map;
use serde_json::{Value, json};

use super::bulk::{Emit, TestSource};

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
