//! The control experiment behind every failure: an empty program, in the same
//! language and under the same limits.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jailbreak_judge::{
    Cache, Executable, Execution, Instrumentation, Judge, Language, Limits, SourceFile, Termination,
};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::text::{duration, visible};

/// How an empty program does.
#[derive(Clone)]
pub(crate) struct Baseline {
    language: &'static Language,
    limits: Limits,
    pub execution: Execution,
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
        static KNOWN: Mutex<BTreeMap<Key, Option<Baseline>>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (language.name, limits.time, limits.megabytes);
        if let Some(baseline) = known.get(&key) {
            return Ok(baseline.clone());
        }
        let source = Arc::new(SourceFile::empty(language));
        let baseline = match Executable::build(source, Instrumentation::None, cache, cancel.0) {
            Err(jailbreak_judge::Error::Compile { .. }) => None,
            empty => Some(Self {
                language,
                limits,
                execution: Judge::default().run(&empty?, b"", &limits, cancel.0)?,
            }),
        };
        Ok(known.entry(key).or_insert(baseline).clone())
    }

    /// Why no program in the language can pass, if that is so.
    pub fn obstacle(&self) -> Option<String> {
        let Execution {
            termination,
            output,
            errors,
            ..
        } = &self.execution;
        let said = || {
            let line = errors
                .lines()
                .chain(output.lines())
                .find(|line| !line.trim().is_empty());
            line.map(|line| format!(": {}", visible(line)))
                .unwrap_or_default()
        };
        let reason = match termination {
            Termination::Finished if output.trim_ascii().is_empty() => return None,
            Termination::Finished | Termination::OutputLimit => {
                format!(
                    "prints \"{}\"",
                    visible(output.trim_ascii().lines().next().unwrap_or_default())
                )
            }
            Termination::MemoryLimit => {
                format!(
                    "needs over {} MB for its runtime; raise --memory-limit",
                    self.limits.megabytes
                )
            }
            Termination::TimeLimit | Termination::Idle => {
                format!(
                    "needs over {} to start; raise --time-limit",
                    duration(self.limits.time)
                )
            }
            Termination::Crashed(crash) => format!("cannot start ({crash}){}", said()),
        };
        Some(format!(
            "even an empty {} program {reason}",
            self.language.name
        ))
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
