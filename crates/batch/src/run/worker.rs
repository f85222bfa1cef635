//! Timing the solvers and the programs on one group of cases.

use std::time::{Duration, Instant};

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_builtin::oracle::{Expected, KnownAnswer, Oracle, Reply};
use jailbreak_core::{Map, Solver};
use jailbreak_judge::thread_time;
use jailbreak_report::saved::{TimingRow, Unit};

use super::job::Job;
use super::map_file::MapFile;
use super::schedule::rotation;
use super::turns::Turns;
use crate::input::source::{Case, CaseSource, PendingCase};

/// The two clocks differ by less than this unless the thread has lost its core.
const LEAST_INTERRUPTION: Duration = if cfg!(windows) {
    // There, a thread's CPU clock advances in steps of 16 ms.
    SUSPENSION
} else {
    Duration::from_micros(50)
};

/// Solves that take longer than this lose their core at every attempt on a busy
/// machine, so they are timed again only after a [`SUSPENSION`].
const TIME_SLICE: Duration = Duration::from_millis(3);

/// Time off the processor that ordinary scheduling does not explain.
const SUSPENSION: Duration = Duration::from_millis(100);

/// The most times that a case is timed, if it keeps being interrupted.
const TIMING_ATTEMPTS: usize = 3;

/// The cases of a group that are yet to be measured.
pub(super) struct PendingGroup {
    pub cases: Vec<PendingCase>,
    /// A resumed run may already have the start of the group, and with it the
    /// programs' rows.
    pub is_whole: bool,
}

pub(super) struct MeasuredGroup {
    /// The rows of each case. The programs' rows are with the first, and with no
    /// solvers the others have none.
    pub rows: Vec<Vec<TimingRow>>,
    /// The maps, with their right answers.
    pub input: TestFile,
}

/// One thread's instances of the solvers.
pub(super) struct Worker<'a> {
    job: &'a Job,
    source: &'a CaseSource,
    turns: &'a Turns<'a>,
    /// The order of the solvers rotates after each pass through the families,
    /// so that every family meets every order.
    family_count: u64,
    /// An instance of each of the job's solvers.
    solvers: Vec<Box<dyn Solver>>,
    oracle: Oracle,
    /// The largest area that the solvers have warmed up on.
    warmed_area: usize,
}

/// One call of a solver.
#[derive(Clone)]
struct TimedSolve {
    reply: Reply,
    time: Duration,
}

impl TimedSolve {
    const NOT_RUN: Self = Self {
        reply: Reply::Declined,
        time: Duration::ZERO,
    };

    /// Whether this gave the same reply as `other` in less time.
    fn improves_on(&self, other: &Self) -> bool {
        self.reply == other.reply && self.time < other.time
    }
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job, source: &'a CaseSource, turns: &'a Turns<'a>) -> Self {
        Self {
            job,
            source,
            turns,
            family_count: source.family_count(),
            solvers: job.solvers.iter().map(|solver| (solver.make)()).collect(),
            oracle: Oracle::default(),
            warmed_area: 0,
        }
    }

    pub fn measure(&mut self, group: PendingGroup) -> Result<MeasuredGroup> {
        let mut rows = Vec::new();
        let mut cases = Vec::new();
        let mut answers = Vec::new();
        for pending in group.cases {
            let case = self.source.make(pending);
            let (case_rows, answer) = self.solve(&case);
            rows.push(case_rows);
            cases.push(case);
            answers.push(answer);
        }
        if !group.is_whole || self.job.programs.is_empty() {
            let maps = cases.into_iter().map(|case| case.map).collect();
            let input = TestFile { maps, answers };
            return Ok(MeasuredGroup { rows, input });
        }
        let file = MapFile::new(cases, answers, Unit::File);
        rows[0].extend(file.time(self.turns)?);
        Ok(MeasuredGroup {
            rows,
            input: file.test,
        })
    }

    /// A row for each repeat and solver, and the right answer.
    fn solve(&mut self, case: &Case) -> (Vec<TimingRow>, i64) {
        self.warm_up(&case.map);
        let solves = self.time_all(case);

        let doors = case.map.door_count();
        let answers = known_answers(self.job, &solves);
        let expected = self
            .oracle
            .expected(&case.map, doors, case.planted, &answers);

        let template = case_template(case, doors, &expected);
        let rows = solver_rows(self.job, solves, &expected, &template);
        (rows, expected.answer)
    }

    /// A larger map makes every solver ask the system for memory, which is no
    /// part of solving. So such a map is first solved without being timed.
    fn warm_up(&mut self, map: &Map) {
        if map.area() <= self.warmed_area {
            return;
        }
        self.warmed_area = map.area();
        for _ in 0..self.job.warmup {
            for solver in 0..self.solvers.len() {
                self.time_one(solver, map);
            }
        }
    }

    /// The solves of `case`, ordered by repeat and then by solver.
    ///
    /// Solves are timed by the wall clock, since a thread's CPU clock is too
    /// slow to read around each. If the thread lost its core meanwhile, they
    /// are timed again.
    fn time_all(&mut self, case: &Case) -> Vec<TimedSolve> {
        let solver_count = self.solvers.len();
        let repeats = self.job.repeat as usize;
        let first_turn = (case.number - 1) / self.family_count;
        let mut solves = vec![TimedSolve::NOT_RUN; solver_count * repeats];
        for attempt in 0..TIMING_ATTEMPTS {
            let wall_start = Instant::now();
            let cpu_start = thread_time();
            for repeat in 0..repeats {
                for solver in rotation(solver_count, first_turn + repeat as u64) {
                    let solve = self.time_one(solver, &case.map);
                    let kept = &mut solves[repeat * solver_count + solver];
                    if attempt == 0 || solve.improves_on(kept) {
                        *kept = solve;
                    }
                }
            }
            let wall_time = wall_start.elapsed();
            let cpu_time = thread_time().saturating_sub(cpu_start);
            if !is_worth_timing_again(wall_time, cpu_time) {
                break;
            }
        }
        solves
    }

    fn time_one(&mut self, solver: usize, map: &Map) -> TimedSolve {
        let (reply, time) = self.job.solvers[solver].time(&mut self.solvers[solver], map);
        TimedSolve { reply, time }
    }
}

fn is_worth_timing_again(wall_time: Duration, cpu_time: Duration) -> bool {
    let tolerated = if cpu_time < TIME_SLICE {
        LEAST_INTERRUPTION
    } else {
        SUSPENSION
    };
    wall_time >= cpu_time + tolerated
}

/// The answers among `solves`. The oracle may rely on that of a built-in
/// solver, so those come with the solver's name.
fn known_answers<'a>(job: &'a Job, solves: &[TimedSolve]) -> Vec<KnownAnswer<'a>> {
    let mut answers = Vec::new();
    for (solver, solve) in job.solvers.iter().cycle().zip(solves) {
        if let Some(answer) = solve.reply.answer() {
            let name = solver.is_built_in.then_some(&*solver.name);
            answers.push((name, answer));
        }
    }
    answers
}

/// What all the solvers' rows for `case` have in common.
fn case_template(case: &Case, doors: usize, expected: &Expected) -> TimingRow {
    TimingRow {
        case: case.number,
        source: case.source.clone(),
        family: case.family.clone(),
        seed: case.seed,
        height: case.map.height(),
        width: case.map.width(),
        doors: doors as u64,
        expected: Some(expected.answer),
        checks: expected.checks.as_str().into(),
        maps: 1,
        cells: case.map.area() as u64,
        ..TimingRow::default()
    }
}

fn solver_rows(
    job: &Job,
    solves: Vec<TimedSolve>,
    expected: &Expected,
    template: &TimingRow,
) -> Vec<TimingRow> {
    let mut rows = Vec::with_capacity(solves.len());
    for (index, (solver, solve)) in job.solvers.iter().cycle().zip(solves).enumerate() {
        let answer = solve.reply.answer();
        let (status, detail) = expected.verdict(solve.reply);
        rows.push(TimingRow {
            solver: solver.name.clone(),
            repeat: (index / job.solvers.len()) as u32 + 1,
            answer,
            nanoseconds: solve.time.as_nanos() as u64,
            status,
            detail,
            ..template.clone()
        });
    }
    rows
}
