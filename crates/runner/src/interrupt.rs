//! Ctrl-C, and `SIGTERM`, which is how a cluster says the same.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use jailbreak_harness::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

pub const EXIT_STATUS: u8 = 130;

/// The token that an interrupt sets.
pub const CANCEL: Cancel<'static> = Cancel(&is_raised);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// From now on, an interrupt ends the process at once with [`EXIT_STATUS`].
pub fn install() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), EXITS_AT_ONCE.clone())?;
        signal_hook::flag::register(signal, RAISED.clone())?;
    }
    // Passing a limit on file size then fails the write, as a full disk does, instead of killing the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// For a command that has files or processes to tidy. From now on it must look at [`is_raised`] often.
pub fn defer() {
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
}

pub fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}
