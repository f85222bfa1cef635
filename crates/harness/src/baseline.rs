//! The control experiment behind every failure: an empty program, in the same
//! language and under the same limits.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use jailbreak_judge::{
    Cache, Executable, Execution, Instrumentation, Judge, Language, Limits, SourceFile, Termination,
};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::lock::Lock;
use crate::text::{duration, visible};

/// How an empty program does.
#[derive(Clone)]
pub(crate) struct Baseline {
    language: &'static Language,
    limits: Limits,
    execution: Execution,
}

impl Baseline {
    /// It is measured once for each language and limits. `None` if it does not
    /// compile, as when the user's flags bring a `main` of their own.
    pub fn measure(
        language: &'static Language,
        limits: Limits,
        cache: Option<&Cache>,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self>> {
        type Key = (&'static str, Duration, u64);
        static KNOWN: Lock<BTreeMap<Key, Option<Baseline>>> = Lock::new(BTreeMap::new());
        let mut known = KNOWN.lock();
        let key = (language.name, limits.time, limits.megabytes);
        if let Some(baseline) = known.get(&key) {
            return Ok(baseline.clone());
        }
        let baseline = Self::run_empty_program(language, limits, cache, cancel)?;
        known.insert(key, baseline.clone());
        Ok(baseline)
    }

    fn run_empty_program(
        language: &'static Language,
        limits: Limits,
        cache: Option<&Cache>,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self>> {
        let source = Arc::new(SourceFile::empty(language));
        let empty = match Executable::build(source, Instrumentation::None, cache, cancel.0) {
            Err(jailbreak_judge::Error::Compile { .. }) => return Ok(None),
            built => built?,
        };
        let execution = Judge::default().run(&empty, io::empty(), &limits, cancel.0)?;
        Ok(Some(Self {
            language,
            limits,
            execution,
        }))
    }

    pub fn termination(&self) -> &Termination {
        &self.execution.termination
    }

    /// Fails if no program in the language can pass.
    pub fn check(&self) -> Result<()> {
        let Some(failure) = self.failure() else {
            return Ok(());
        };
        let language = self.language.name;
        let reason = format!("even an empty {language} program {failure}");
        Err(jailbreak_judge::Error::Obstacle(reason).into())
    }

    /// What the empty program does wrong, if anything.
    fn failure(&self) -> Option<String> {
        let output = self.execution.output.text().trim_ascii();
        Some(match self.termination() {
            Termination::Finished if output.is_empty() => return None,
            Termination::Finished | Termination::OutputLimit => {
                let line = output.lines().next().unwrap_or_default();
                format!("prints \"{}\"", visible(line))
            }
            Termination::MemoryLimit => format!(
                "needs over {} MB for its runtime; raise --memory-limit",
                self.limits.megabytes
            ),
            Termination::TimeLimit | Termination::Idle => format!(
                "needs over {} to start; raise --time-limit",
                duration(self.limits.time)
            ),
            Termination::Crashed(crash) => match self.first_message() {
                Some(line) => format!("cannot start ({crash}): {}", visible(line)),
                None => format!("cannot start ({crash})"),
            },
        })
    }

    fn first_message(&self) -> Option<&str> {
        let Execution { output, errors, .. } = &self.execution;
        let mut lines = errors.lines().chain(output.text().lines());
        lines.find(|line| !line.trim().is_empty())
    }

    /// The share that the runtime takes of the limit that a program has
    /// exceeded, or 0 if it exceeded none.
    pub fn share_of_limit(&self, exceeded: &Termination) -> f64 {
        match exceeded {
            Termination::TimeLimit => self.execution.time.div_duration_f64(self.limits.time),
            Termination::MemoryLimit => {
                self.execution.memory as f64 / (self.limits.megabytes << 20) as f64
            }
            _ => 0.0,
        }
    }
}
