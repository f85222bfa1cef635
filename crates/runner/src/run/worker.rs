//! Timing the solvers and the programs on one group of cases.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use jailbreak_core::{Map, Solver};
use jailbreak_harness::oracle::Oracle;
use jailbreak_harness::{Program, Solution, TestFile};
use jailbreak_judge::thread_time;
use jailbreak_report::saved::{Name, Row, Unit};

use super::Job;
use super::schedule::rotation;
use crate::input::source::{Case, PendingCase};
use crate::interrupt;

/// Time off the processor that ordinary scheduling does not explain.
const SUSPENSION: Duration = Duration::from_millis(100);

/// The rows of each case of a group, and the maps with their right answers.
pub(super) struct GroupResult {
    pub rows: Vec<Vec<Row>>,
    pub input: TestFile,
}

pub(super) struct Worker<'a> {
    job: &'a Job,
    /// The order of the solvers rotates after each pass through the families,
    /// so that every family meets every order.
    family_count: u64,
    solvers: Vec<Box<dyn Solver>>,
    oracle: Oracle,
    /// The largest area that the solvers have warmed up on.
    warmed: usize,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            family_count: job.source.family_count(),
            solvers: job.solvers.iter().map(|solver| (solver.make)()).collect(),
            oracle: Oracle::default(),
            warmed: 0,
        }
    }

    /// A resumed run may already have the start of `group`, and with it the
    /// programs' rows. `cases` are the rest.
    pub fn measure(&mut self, group: &Range<u64>, cases: Vec<PendingCase>) -> Result<GroupResult> {
        let mut measured = GroupResult {
            rows: Vec::new(),
            input: TestFile::default(),
        };
        for pending in cases {
            let case = self.job.source.make(pending);
            let (rows, expected) = self.solve(&case);
            measured.rows.push(rows);
            measured.input.maps.push(case.map);
            measured.input.answers.push(expected);
        }
        if !self.job.programs.is_empty() && measured.rows[0][0].case == group.start {
            let programs: Vec<&Program> = self
                .job
                .programs
                .iter()
                .map(|(program, _)| program)
                .collect();
            let rows = run_programs(
                &programs,
                self.job.repeat,
                &measured.input,
                &file_row(&measured),
            )?;
            measured.rows[0].extend(rows);
        }
        Ok(measured)
    }

    fn solve(&mut self, case: &Case) -> (Vec<Row>, i64) {
        let (job, map, count) = (self.job, &case.map, self.solvers.len());
        let mut time = |solver: usize| job.solvers[solver].time(&mut self.solvers[solver], map);
        // A larger map makes every solver ask the system for memory, which is
        // no part of solving.
        if map.area() > self.warmed {
            self.warmed = map.area();
            (0..count * job.warmup as usize).for_each(|solver| _ = time(solver % count));
        }
        let mut results = vec![(Ok(None), Duration::ZERO); count * job.repeat as usize];
        // Solves are timed by the wall clock, since a thread's CPU clock is too
        // slow to read around each. If the process was suspended meanwhile,
        // they are timed again.
        for attempt in 0..3 {
            let (start, cpu_start) = (Instant::now(), thread_time());
            for repeat in 0..job.repeat as usize {
                for solver in rotation(count, (case.number - 1) / self.family_count + repeat as u64)
                {
                    let (new, kept) = (time(solver), &mut results[repeat * count + solver]);
                    if attempt == 0 || (new.0 == kept.0 && new.1 < kept.1) {
                        *kept = new;
                    }
                }
            }
            if start.elapsed() < thread_time().saturating_sub(cpu_start) + SUSPENSION {
                break;
            }
        }

        let solvers = || job.solvers.iter().cycle();
        let answers = solvers().zip(&results).filter_map(|(solver, (result, _))| {
            Some((
                solver.is_built_in.then_some(&*solver.name),
                (*result.as_ref().ok()?)?,
            ))
        });
        let doors = map.door_count();
        let expected = self
            .oracle
            .expected(map, doors, case.planted, &answers.collect::<Vec<_>>());
        let shared = Row {
            case: case.number,
            source: case.source.clone(),
            family: case.family.clone(),
            seed: case.seed,
            height: map.height(),
            width: map.width(),
            doors: doors as u64,
            expected: Some(expected.answer),
            checks: expected.checks.as_str().into(),
            maps: 1,
            cells: map.area() as u64,
            ..Row::default()
        };
        let rows = solvers()
            .zip(results)
            .enumerate()
            .map(|(index, (solver, (result, time)))| {
                let (answer, nanoseconds) = (
                    result.as_ref().ok().copied().flatten(),
                    time.as_nanos() as u64,
                );
                let (status, note) = expected.verdict(result);
                let repeat = (index / count) as u32 + 1;
                Row {
                    solver: solver.name.clone(),
                    repeat,
                    answer,
                    nanoseconds,
                    status,
                    note,
                    ..shared.clone()
                }
            });
        (rows.collect(), expected.answer)
    }
}

/// A row for each program and repeat. `origin` has their first case, source,
/// family and unit.
pub(super) fn run_programs(
    programs: &[&Program],
    repeats: u32,
    input: &TestFile,
    origin: &Row,
) -> Result<Vec<Row>> {
    let shared = Row {
        height: input.maps.iter().map(Map::height).max().unwrap_or(0),
        width: input.maps.iter().map(Map::width).max().unwrap_or(0),
        doors: input.maps.iter().map(|map| map.door_count() as u64).sum(),
        expected: Some(input.answers.iter().sum()),
        maps: input.maps.len() as u64,
        cells: input.area() as u64,
        ..origin.clone()
    };
    let mut rows = vec![Row::default(); programs.len() * repeats as usize];
    for repeat in 0..repeats {
        for index in rotation(
            programs.len(),
            shared.case / shared.maps + u64::from(repeat),
        ) {
            let run = programs[index].run(input, interrupt::CANCEL.into())?;
            let sum = run
                .tokens()
                .try_fold(0_i64, |sum, token| sum.checked_add(token.parse().ok()?));
            let (answer, nanoseconds) =
                (sum.filter(|_| run.finished()), run.time.as_nanos() as u64);
            let place = run.case.map(|case| match shared.unit {
                Unit::Part => format!("map {} of the file: ", case + 1),
                _ => format!("case {}: ", shared.case + case as u64),
            });
            let (solver, status, note) = (
                programs[index].name().into(),
                run.verdict,
                place.unwrap_or_default() + &run.detail,
            );
            rows[repeat as usize * programs.len() + index] = Row {
                solver,
                repeat: repeat + 1,
                answer,
                nanoseconds,
                status,
                note,
                ..shared.clone()
            };
        }
    }
    Ok(rows)
}

/// Where the file of a group comes from.
fn file_row(measured: &GroupResult) -> Row {
    let first = &measured.rows[0][0];
    let common = |name: fn(&Row) -> &Name| {
        if measured
            .rows
            .iter()
            .all(|rows| name(&rows[0]) == name(first))
        {
            name(first).clone()
        } else {
            "mixed".into()
        }
    };
    let (source, family) = (common(|row| &row.source), common(|row| &row.family));
    Row {
        case: first.case,
        source,
        family,
        unit: Unit::File,
        ..Row::default()
    }
}
