//! Whether the user has asked the command to stop.
//!
//! Only the command line's signal handlers raise the interrupt, so it is never
//! raised in a program that uses this crate as a library.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use jailbreak_harness::Cancel;

/// The token that an interrupt sets.
pub const CANCEL: Cancel<'static> = Cancel(&is_raised);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// How many [`Saving`] guards are alive.
static SAVING_COUNT: AtomicUsize = AtomicUsize::new(0);

pub fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

/// The flag that a signal handler sets to raise the interrupt.
pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(&RAISED)
}

/// While this lives, an interrupted command is left to save its results,
/// however long a busy machine makes that take. The work must be bounded, and
/// must stop at [`CANCEL`].
pub struct Saving(());

impl Saving {
    pub fn start() -> Self {
        SAVING_COUNT.fetch_add(1, Ordering::SeqCst);
        Self(())
    }

    /// Whether any thread is saving.
    pub fn is_under_way() -> bool {
        SAVING_COUNT.load(Ordering::SeqCst) > 0
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        SAVING_COUNT.fetch_sub(1, Ordering::SeqCst);
    }
}
