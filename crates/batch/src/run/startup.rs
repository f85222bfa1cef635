//! Measuring what it costs each program to start.
//!
//! That cost is taken off other times, so it has to be measured as they are: all
//! through the run, and beside the other threads' work.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use jailbreak_harness::{Lock, Program, Test};

use super::job::Job;
use crate::interrupt;

/// Before the first case, each program is started this many times.
const OPENING_SAMPLES: usize = 9;

/// Then it is started once for so many files. No cycle of sizes has this length.
const FILES_PER_SAMPLE: u64 = 7;

/// Only so many of the latest count. Those are from among the small files of the
/// breakdown, where start-up matters most.
const KEPT_SAMPLES: usize = 40;

/// The mean leaves out one sample in so many at each end.
const TRIM: usize = 8;

pub(super) struct StartupMeter {
    /// With none, nothing is measured.
    least_input: Option<Box<dyn Test + Send>>,
    files: AtomicU64,
    /// Each program's times in nanoseconds, oldest first.
    samples: Lock<BTreeMap<String, VecDeque<u64>>>,
}

impl StartupMeter {
    /// Takes the opening samples, which also bring each program into the system's
    /// cache.
    pub fn open(job: &Job) -> Result<Self> {
        let meter = Self {
            least_input: job.workload.least_input()?,
            files: AtomicU64::new(0),
            samples: Lock::default(),
        };
        for program in job.each_program() {
            for _ in 0..OPENING_SAMPLES {
                if !meter.sample(program)? {
                    break;
                }
            }
        }
        Ok(meter)
    }

    /// Counts a file that `programs` are about to get, and now and then takes a sample.
    pub fn before_file(&self, programs: &[&Program]) -> Result<()> {
        if self
            .files
            .fetch_add(1, Ordering::Relaxed)
            .is_multiple_of(FILES_PER_SAMPLE)
        {
            for program in programs {
                // One that has never managed the input would only time out again.
                if self.samples.lock().contains_key(program.name()) {
                    self.sample(program)?;
                }
            }
        }
        Ok(())
    }

    /// Each program's cost in nanoseconds, if it has finished on the least input.
    pub fn costs(&self) -> BTreeMap<String, u64> {
        let samples = self.samples.lock();
        let costs = samples
            .iter()
            .map(|(name, times)| (name.clone(), trimmed_mean(times)));
        costs.collect()
    }

    /// Returns whether `program` ran to its end.
    fn sample(&self, program: &Program) -> Result<bool> {
        let Some(input) = &self.least_input else {
            return Ok(false);
        };
        let run = program.run(&**input, interrupt::CANCEL.into())?;
        if run.finished() {
            let mut samples = self.samples.lock();
            let times = samples.entry(program.name().into()).or_default();
            if times.len() == KEPT_SAMPLES {
                times.pop_front();
            }
            times.push_back(run.time.as_nanos() as u64);
        }
        Ok(run.finished())
    }
}

fn trimmed_mean(times: &VecDeque<u64>) -> u64 {
    let mut sorted = Vec::from(times.clone());
    sorted.sort_unstable();
    let trimmed = sorted.len() / TRIM;
    let kept = &sorted[trimmed..sorted.len() - trimmed];
    kept.iter().sum::<u64>() / kept.len() as u64
}
