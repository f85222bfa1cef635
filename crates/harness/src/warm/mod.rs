//! Choosing between a warm start and a cold one, so that speed never changes a
//! verdict.
//!
//! - A run is cold unless its caller allows otherwise, by [`StartPolicy`].
//! - A warm run counts only if it stays well within its limits.
//! - Some runs are *audits*, which are done both ways. After a difference, every
//!   run of that program is cold.

mod ledger;
mod servers;

use std::sync::Arc;
use std::time::Duration;

use jailbreak_judge::{Cache, Content, Error, Executable, Execution, Limits, Start, Termination};

use self::ledger::{Choice, Ledger};
use self::servers::Servers;
use crate::error::Result;
use crate::launch::{Judges, Launch};
use crate::lock::Lock;

/// On a larger input a warm start saves little, and time and memory begin to matter.
const MOST_INPUT_BYTES: u64 = 64 << 10;

/// A longer run gains nothing either, so a warm one is stopped then.
const LONGEST_RUN: Duration = Duration::from_secs(1);

// A cold run also pays for its start, and for code that is not yet compiled. So a
// warm one counts only if it has used at most these shares of its limits.
const TIME_SHARE: f64 = 0.25;
const MEMORY_SHARE: f64 = 0.75;

/// Which runs may have a warm start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartPolicy {
    /// None, as where time counts.
    #[default]
    Cold,
    /// One that passes. A failure is always from a cold run.
    WarmIfPassing,
    /// Any. The caller confirms a failure before it is reported.
    Warm,
}

/// The warm form of one program, and what is known of it.
#[derive(Debug, Default)]
pub(crate) struct Starter {
    form: Lock<Form>,
    ledger: Lock<Ledger>,
    servers: Servers,
    judges: Judges,
}

#[derive(Debug, Default)]
enum Form {
    #[default]
    NotMade,
    BeingMade,
    Made(Arc<Executable>),
    Unavailable,
}

impl Starter {
    /// Runs `program` in the quickest way that `policy` allows. `cache` is for any
    /// build that this takes.
    pub fn run(
        &self,
        program: &Executable,
        launch: &Launch<'_>,
        policy: StartPolicy,
        cache: Option<&Cache>,
    ) -> Result<Execution> {
        let may_be_warm = policy != StartPolicy::Cold && launch.input.len() <= MOST_INPUT_BYTES;
        let choice = match program.starts_to_repay_warming() {
            Some(cost) if may_be_warm => self.ledger.lock().choose(cost),
            _ => Choice::Cold,
        };
        if choice != Choice::Cold
            && let Some(form) = self.form(program, cache, launch)?
            && let Some(warm) = self.run_warm(&form, launch, policy)?
        {
            return match choice {
                Choice::Audit => self.audit(program, launch, &warm),
                _ => Ok(warm),
            };
        }
        self.run_cold(program, launch)
    }

    /// Makes every later run cold.
    pub fn distrust(&self) {
        self.ledger.lock().distrust();
    }

    fn run_cold(&self, program: &Executable, launch: &Launch<'_>) -> Result<Execution> {
        let execution = self.judges.run(program, launch)?;
        self.ledger.lock().record_cold(execution.time);
        Ok(execution)
    }

    /// `None` if the run does not count, and has to be repeated cold.
    fn run_warm(
        &self,
        form: &Executable,
        launch: &Launch<'_>,
        policy: StartPolicy,
    ) -> Result<Option<Execution>> {
        let limits = Limits {
            time: launch.limits.time.min(LONGEST_RUN),
            ..launch.limits
        };
        let shortened = Launch { limits, ..*launch };
        let ran = if form.is_server() {
            // The memory of earlier runs counts towards a server's.
            let is_reusable = |execution: &Execution| has_memory_to_spare(execution, &limits);
            self.servers.run(form, &shortened, is_reusable)
        } else {
            self.judges.run(form, &shortened)
        };
        let execution = match ran {
            Ok(execution) => execution,
            Err(Error::Cancelled) => return Err(Error::Cancelled.into()),
            // If this is not the warm form's doing, the cold run will meet it too.
            Err(_) => {
                self.distrust();
                return Ok(None);
            }
        };
        let counts = counts(&execution, &launch.limits, policy);
        self.ledger.lock().record_warm(&execution, counts);
        Ok(counts.then_some(execution))
    }

    /// Repeats a `warm` run cold, and returns that.
    fn audit(
        &self,
        program: &Executable,
        launch: &Launch<'_>,
        warm: &Execution,
    ) -> Result<Execution> {
        let cold = self.run_cold(program, launch)?;
        let mut agrees = warm.termination == cold.termination;
        if agrees && is_output_whole(&cold) && warm.output != cold.output {
            // A program that draws random numbers differs from itself too.
            let is_random = self.run_cold(program, launch)?.output != cold.output;
            agrees = is_random && OutputEnd::find(&warm.output)? == OutputEnd::find(&cold.output)?;
        }
        if !agrees {
            self.distrust();
        } else if warm.start == Start::Warm {
            // A server's first run cannot show what one run leaves for the next.
            self.ledger.lock().record_audit(warm.time, cold.time);
        }
        Ok(cold)
    }

    /// `None` if it has none, or while another thread makes it.
    fn form(
        &self,
        program: &Executable,
        cache: Option<&Cache>,
        launch: &Launch<'_>,
    ) -> Result<Option<Arc<Executable>>> {
        let mut form = self.form.lock();
        match &*form {
            Form::Made(made) => return Ok(Some(made.clone())),
            Form::BeingMade | Form::Unavailable => return Ok(None),
            Form::NotMade => *form = Form::BeingMade,
        }
        drop(form);
        let made = program.warmed(cache, launch.cancel.0);
        let made = made.map(|made| made.map(Arc::new));
        *self.form.lock() = match &made {
            Ok(Some(made)) => Form::Made(made.clone()),
            Ok(None) => Form::Unavailable,
            Err(_) => Form::NotMade,
        };
        Ok(made?)
    }
}

/// Whether a cold run under `limits` would have ended as this `warm` one did.
fn counts(warm: &Execution, limits: &Limits, policy: StartPolicy) -> bool {
    if is_output_whole(warm) {
        return warm.time <= limits.time.mul_f64(TIME_SHARE) && has_memory_to_spare(warm, limits);
    }
    // Many edits of a program hang, and it is enough to wait for each once.
    let hangs = matches!(warm.termination, Termination::TimeLimit | Termination::Idle);
    let had_all_its_time = warm.start == Start::Warm && limits.time <= LONGEST_RUN;
    hangs && had_all_its_time && policy == StartPolicy::Warm
}

fn has_memory_to_spare(warm: &Execution, limits: &Limits) -> bool {
    warm.memory as f64 <= (limits.megabytes << 20) as f64 * MEMORY_SHARE
}

/// A run that was stopped may have got to any point.
fn is_output_whole(execution: &Execution) -> bool {
    matches!(
        execution.termination,
        Termination::Finished | Termination::Crashed(_)
    )
}

/// What can be compared of random output. One that is lost or cut short differs in it.
#[derive(PartialEq, Eq)]
enum OutputEnd {
    Empty,
    WithinLine,
    AfterLine,
}

impl OutputEnd {
    fn find(output: &Content) -> Result<Self> {
        Ok(match output.slice(output.len().saturating_sub(1), 1)?[..] {
            [] => Self::Empty,
            [b'\n'] => Self::AfterLine,
            _ => Self::WithinLine,
        })
    }
}
