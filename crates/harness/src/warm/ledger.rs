//! The account of one program's runs, which decides how the next one starts.

use std::time::Duration;

use jailbreak_judge::{Execution, Start};

/// Audits get one part of CPU time for so many that warm runs get.
const WARM_TIME_PER_AUDIT_TIME: u32 = 20;

/// Warm starts that do not pay are tried again once they have cost less than one
/// part in so many of the cold runs' time.
const COLD_TIME_PER_LOSS: u32 = 20;

/// They may lose the time of so many cold starts at first, since each thread has to
/// start a server.
const STARTS_ON_CREDIT: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Cold,
    Warm,
    /// Both, and the cold one counts.
    Audit,
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    is_distrusted: bool,
    cold_runs: u32,
    cold_time: Duration,
    /// The time of the quickest cold run, which is about that of starting.
    startup: Option<Duration>,
    warm_time: Duration,
    /// That of the cold halves of audits. `None` until one has found no difference.
    cold_audit_time: Option<Duration>,
    /// That of their warm halves.
    warm_audit_time: Duration,
    saved: Duration,
    lost: Duration,
}

impl Ledger {
    /// Making the warm form costs as much as `cost` cold starts. Many programs never
    /// run that often, so it is made only after so many.
    pub fn choose(&self, cost: u32) -> Choice {
        if self.is_distrusted || self.cold_runs < cost || !self.does_warming_pay() {
            return Choice::Cold;
        }
        match self.cold_audit_time {
            Some(time) if time * WARM_TIME_PER_AUDIT_TIME > self.warm_time => Choice::Warm,
            _ => Choice::Audit,
        }
    }

    fn does_warming_pay(&self) -> bool {
        let credit = self.startup() * STARTS_ON_CREDIT;
        let is_quicker = self.warm_audit_time <= self.cold_audit_time.unwrap_or_default() + credit;
        is_quicker && self.lost <= self.saved + credit + self.cold_time / COLD_TIME_PER_LOSS
    }

    fn startup(&self) -> Duration {
        self.startup.unwrap_or_default()
    }

    pub fn record_cold(&mut self, time: Duration) {
        self.cold_runs = self.cold_runs.saturating_add(1);
        self.cold_time += time;
        self.startup = Some(self.startup.map_or(time, |least| least.min(time)));
    }

    /// A run that does not count is repeated cold, so all its time is lost.
    pub fn record_warm(&mut self, run: &Execution, counts: bool) {
        if counts && run.start == Start::Warm {
            self.warm_time += run.time;
            self.saved += self.startup().saturating_sub(run.time);
        } else {
            self.lost += run.time;
        }
    }

    pub fn record_audit(&mut self, warm_time: Duration, cold_time: Duration) {
        self.warm_audit_time += warm_time;
        *self.cold_audit_time.get_or_insert_default() += cold_time;
    }

    pub fn distrust(&mut self) {
        self.is_distrusted = true;
    }
}

#[cfg(test)]
mod tests {
    use jailbreak_judge::{Content, InputOutput, Termination};

    use super::*;

    const COST: u32 = 3;
    const COLD: Duration = Duration::from_millis(20);
    const WARM: Duration = Duration::from_millis(2);

    fn execution(start: Start, time: Duration) -> Execution {
        Execution {
            start,
            termination: Termination::Finished,
            output: Content::default(),
            errors: String::new(),
            time,
            memory: 0,
            instructions: None,
            io: InputOutput::default(),
        }
    }

    /// The choices for 1,000 runs, of which each warm one goes like `warm`.
    fn choices(warm: &Execution, counts: bool) -> Vec<Choice> {
        let mut ledger = Ledger::default();
        let mut choices = Vec::new();
        for _ in 0..1000 {
            let choice = ledger.choose(COST);
            if choice != Choice::Cold {
                ledger.record_warm(warm, counts);
            }
            if choice != Choice::Warm || !counts {
                ledger.record_cold(COLD);
            }
            if choice == Choice::Audit && counts {
                ledger.record_audit(warm.time, COLD);
            }
            choices.push(choice);
        }
        choices
    }

    fn count(choices: &[Choice], wanted: Choice) -> usize {
        choices.iter().filter(|&&choice| choice == wanted).count()
    }

    #[test]
    fn no_run_is_warm_before_an_audit_and_audits_go_on() {
        let choices = choices(&execution(Start::Warm, WARM), true);
        let [cold, audit, warm] = [Choice::Cold, Choice::Audit, Choice::Warm];
        assert_eq!(choices[..5], [cold, cold, cold, audit, warm]);
        assert_eq!(count(&choices, audit), 5);
    }

    #[test]
    fn a_server_that_ends_with_every_run_is_seldom_tried() {
        let choices = choices(&execution(Start::WarmingUp, COLD), true);
        assert!(count(&choices, Choice::Cold) > 930);
    }

    #[test]
    fn so_is_a_program_whose_warm_runs_do_not_count() {
        let choices = choices(&execution(Start::Warm, COLD), false);
        assert!(count(&choices, Choice::Cold) > 930);
    }

    #[test]
    fn a_program_that_is_slower_when_warm_is_kept_cold() {
        let choices = choices(&execution(Start::Warm, COLD * 4), true);
        assert!(count(&choices, Choice::Cold) > 930);
    }

    #[test]
    fn distrust_is_for_good() {
        let mut ledger = Ledger::default();
        ledger.distrust();
        ledger.record_audit(WARM, COLD);
        assert_eq!(ledger.choose(0), Choice::Cold);
    }
}
