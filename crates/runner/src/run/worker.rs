//! Timing the solvers and the programs on one group of cases.

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use anyhow::Result;
use jailbreak_core::{Map, Solver};
use jailbreak_fuzz::{RunOptions, Solution, TestFile, Verdict};
use jailbreak_report::saved::{Name, Row, Status, Unit};

use super::Job;
use super::guard::catching;
use super::oracle::{Oracle, as_number};
use super::schedule::rotation;
use crate::input::source::{Case, Pending};
use crate::program::Entry;

/// The rows of each case of a group, and the maps with their right answers.
pub(super) struct Measured {
    pub rows: Vec<Vec<Row>>,
    pub input: TestFile,
}

pub(super) struct Worker<'a> {
    job: &'a Job,
    /// Consecutive cases that have one of each family. The order of solvers turns once in so many, so that every
    /// family meets every order.
    round: u64,
    solvers: Vec<Box<dyn Solver>>,
    programs: Vec<Box<dyn Solution>>,
    oracle: Oracle,
    /// The largest area that the solvers have warmed up on.
    warmed: usize,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            round: job.source.round(),
            solvers: job.solvers.iter().map(|solver| (solver.make)()).collect(),
            programs: job.programs.iter().map(|(entry, _)| Entry::solution(entry)).collect(),
            oracle: Oracle::default(),
            warmed: 0,
        }
    }

    /// `cases` are all of `group`, or its end if a resumed run already has the rest, and with that the programs' rows.
    pub fn measure(&mut self, group: &Range<u64>, cases: Vec<Pending>) -> Result<Measured> {
        let mut measured =
            Measured { rows: Vec::new(), input: TestFile { maps: Vec::new(), answers: Vec::new() } };
        for pending in cases {
            let case = self.job.source.make(pending);
            let (rows, expected) = self.solve(&case);
            measured.rows.push(rows);
            measured.input.maps.push(case.map);
            measured.input.answers.push(expected);
        }
        if !self.programs.is_empty() && measured.rows[0][0].case == group.start {
            let rows = self.run_programs(&measured)?;
            measured.rows[0].extend(rows);
        }
        Ok(measured)
    }

    /// The clock covers the call and nothing else. Returns the answer or the panic, and the nanoseconds.
    fn time(&mut self, solver: usize, map: &Map) -> (Result<Option<i64>, String>, u64) {
        let result = catching(|| {
            let start = Instant::now();
            let result = black_box(self.solvers[solver].solve(black_box(map)));
            (result, start.elapsed())
        });
        match result {
            Ok((result, time)) => (Ok(as_number(result)), time.as_nanos() as u64),
            Err(panic) => {
                self.solvers[solver] = (self.job.solvers[solver].make)();
                (Err(panic), 0)
            }
        }
    }

    fn solve(&mut self, case: &Case) -> (Vec<Row>, i64) {
        let (job, map, count) = (self.job, &case.map, self.solvers.len());
        // A larger map makes every solver ask the system for memory, which is no part of solving.
        if map.area() > self.warmed {
            self.warmed = map.area();
            (0..count * job.warmup as usize).for_each(|solver| _ = self.time(solver % count, map));
        }
        let mut results = vec![(Ok(None), 0); count * job.repeat as usize];
        for repeat in 0..job.repeat as usize {
            for solver in rotation(count, (case.number - 1) / self.round + repeat as u64) {
                results[repeat * count + solver] = self.time(solver, map);
            }
        }

        let contenders = || job.solvers.iter().cycle();
        let answers = contenders().zip(&results).filter_map(|(solver, (result, _))| {
            Some((solver.is_built_in.then_some(&*solver.name), (*result.as_ref().ok()?)?))
        });
        let doors = map.door_count();
        let expected = self.oracle.rule(map, doors, case.planted, &answers.collect::<Vec<_>>());
        let shared = Row {
            case: case.number,
            source: case.source.clone(),
            family: case.family.clone(),
            seed: case.seed,
            height: map.height(),
            width: map.width(),
            doors: doors as u64,
            expected: Some(expected.answer),
            checks: expected.checks.into(),
            maps: 1,
            cells: map.area() as u64,
            ..Row::default()
        };
        let rows = contenders().zip(results).enumerate().map(|(index, (solver, (result, nanoseconds)))| {
            let (answer, status, note) = match (result, &expected.dispute) {
                (Err(panic), _) => (None, Status::Panic, panic),
                (Ok(Some(answer)), _) if answer != expected.answer => {
                    (Some(answer), Status::Wrong, String::new())
                }
                (Ok(answer), Some(dispute)) => (answer, Status::Disputed, dispute.clone()),
                (Ok(None), None) => (None, Status::Declined, String::new()),
                (Ok(answer), None) => (answer, Status::Ok, String::new()),
            };
            let repeat = (index / count) as u32 + 1;
            Row { solver: solver.name.clone(), repeat, answer, nanoseconds, status, note, ..shared.clone() }
        });
        (rows.collect(), expected.answer)
    }

    fn run_programs(&mut self, measured: &Measured) -> Result<Vec<Row>> {
        let (input, count) = (&measured.input, self.programs.len());
        let shared = file_row(measured);
        let mut rows = vec![Row::default(); count * self.job.repeat as usize];
        for repeat in 0..self.job.repeat {
            for program in rotation(count, shared.case / shared.maps + u64::from(repeat)) {
                let run = self.programs[program].run(input, RunOptions::default())?;
                let answer = run.tokens().try_fold(0_i64, |sum, token| sum.checked_add(token.parse().ok()?));
                let (answer, nanoseconds) =
                    (answer.filter(|_| run.trouble.is_none()), run.time.as_nanos() as u64);
                let (status, note) = run.failure(input).map_or((Status::Ok, String::new()), |failure| {
                    let place = failure.case.map(|case| format!("case {}: ", shared.case + case as u64));
                    (status_of(failure.kind), place.unwrap_or_default() + &failure.detail)
                });
                let solver = self.job.programs[program].0.name.as_str().into();
                rows[repeat as usize * count + program] =
                    Row { solver, repeat: repeat + 1, answer, nanoseconds, status, note, ..shared.clone() };
            }
        }
        Ok(rows)
    }
}

/// What the programs' rows for one file have in common.
fn file_row(measured: &Measured) -> Row {
    let cases = || measured.rows.iter().map(|rows| &rows[0]);
    let first = &measured.rows[0][0];
    let common = |name: fn(&Row) -> &Name| {
        if cases().all(|row| name(row) == name(first)) { name(first).clone() } else { "mixed".into() }
    };
    Row {
        case: first.case,
        source: common(|row| &row.source),
        family: common(|row| &row.family),
        height: cases().map(|row| row.height).max().unwrap_or(0),
        width: cases().map(|row| row.width).max().unwrap_or(0),
        doors: cases().map(|row| row.doors).sum(),
        unit: Unit::File,
        expected: Some(measured.input.answers.iter().sum()),
        maps: measured.rows.len() as u64,
        cells: measured.input.area() as u64,
        ..Row::default()
    }
}

fn status_of(kind: Verdict) -> Status {
    match kind {
        Verdict::WrongAnswer => Status::Wrong,
        Verdict::Crash | Verdict::UndefinedBehaviour => Status::Crash,
        Verdict::TimeLimit => Status::TimeLimit,
        Verdict::MemoryLimit => Status::MemoryLimit,
        Verdict::OutputLimit => Status::OutputLimit,
    }
}
