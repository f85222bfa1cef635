//! The right output of a test, and the means to confirm it.

use std::sync::{Arc, OnceLock};

use jailbreak_harness::{Cancel, Content, Program, Result, Run};

#[derive(Clone)]
pub(crate) struct Answer {
    first: Content,
    /// `None` unless the first is from a warm start.
    revision: Option<Arc<Revision>>,
}

struct Revision {
    reference: Arc<Program>,
    cold: OnceLock<Content>,
}

impl From<Content> for Answer {
    fn from(first: Content) -> Self {
        Self {
            first,
            revision: None,
        }
    }
}

impl Answer {
    /// What `reference` has printed in `run`.
    pub fn from_run(reference: Arc<Program>, run: Run) -> Self {
        let revision = Revision {
            reference,
            cold: OnceLock::new(),
        };
        Self {
            revision: (!run.is_cold()).then(|| revision.into()),
            first: run.output,
        }
    }

    /// The best that is known so far.
    pub fn text(&self) -> &Content {
        let revised = self
            .revision
            .as_ref()
            .and_then(|revision| revision.cold.get());
        revised.unwrap_or(&self.first)
    }

    /// Runs the reference cold on `input`, unless such a run has already passed. Returns
    /// whether the answer now differs from the first.
    pub fn revise(&self, input: &Content, cancel: Cancel<'_>) -> Result<bool> {
        let Some(Revision { reference, cold }) = self.revision.as_deref() else {
            return Ok(false);
        };
        if cold.get().is_none() {
            let run = reference.call(&[], input, cancel.into())?;
            if run.passed() {
                cold.get_or_init(|| run.output);
            }
        }
        let has_changed = *self.text() != self.first;
        if has_changed {
            reference.keep_cold();
        }
        Ok(has_changed)
    }
}
