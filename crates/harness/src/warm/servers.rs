//! The servers that wait between runs. A search for a patch builds hundreds of
//! programs, and a JVM is large, so all programs share one limit on their number.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use jailbreak_judge::{Error, Executable, Execution, Judge};

use crate::launch::Launch;
use crate::lock::Lock;

/// Enough for a solution, a reference, a validator, a checker and two generators.
const MOST_IDLE_PER_THREAD: usize = 6;

/// The one that has waited longest comes first.
static IDLE: Lock<VecDeque<Idle>> = Lock::new(VecDeque::new());

struct Idle {
    owner: u64,
    /// Dropping it stops the server.
    judge: Judge,
}

/// The servers of one program. Dropping this stops them.
#[derive(Debug)]
pub(super) struct Servers {
    id: u64,
}

impl Default for Servers {
    fn default() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
        }
    }
}

impl Servers {
    /// Uses an idle server, or else starts one. It is kept if the run `is_reusable`.
    pub fn run(
        &self,
        server: &Executable,
        launch: &Launch<'_>,
        is_reusable: impl Fn(&Execution) -> bool,
    ) -> Result<Execution, Error> {
        let mut judge = self.take().unwrap_or_default();
        let ran = launch.on(&mut judge, server);
        // A run that is cancelled before it starts leaves the server as it was.
        if ran.as_ref().map_or(true, is_reusable) {
            self.keep(judge);
        }
        ran
    }

    /// The one that has run last, since its code is the most compiled.
    fn take(&self) -> Option<Judge> {
        let mut idle = IDLE.lock();
        let index = idle.iter().rposition(|each| each.owner == self.id)?;
        Some(idle.remove(index)?.judge)
    }

    fn keep(&self, judge: Judge) {
        let most = MOST_IDLE_PER_THREAD * rayon::current_num_threads();
        let mut idle = IDLE.lock();
        let owner = self.id;
        idle.push_back(Idle { owner, judge });
        let oldest = (idle.len() > most).then(|| idle.pop_front());
        // Stopping a server takes a moment, for which other threads need not wait.
        drop(idle);
        drop(oldest);
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        while let Some(judge) = self.take() {
            drop(judge);
        }
    }
}
