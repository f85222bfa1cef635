//! Ctrl-C, `SIGTERM`, `SIGHUP`, and Ctrl-Break on Windows.
//!
//! At first a signal ends the process at once. A command that has files or processes to clean up calls [`defer`].
//! A signal then sets [`CANCEL`], and if the command has not returned after [`GRACE`], as in the middle of a huge
//! map, a watchdog thread removes its temporary files and exits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};
use jailbreak_harness::Cancel;
use jailbreak_judge::scratch;
use signal_hook::consts::{SIGABRT, SIGINT, SIGTERM};
use signal_hook::flag;

pub const EXIT_STATUS: u8 = 130;

/// The token that a signal sets.
pub const CANCEL: Cancel<'static> = Cancel(&is_raised);

const GRACE: Duration = Duration::from_secs(1);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub fn install() -> io::Result<()> {
    let handle = |signal| {
        flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), EXITS_AT_ONCE.clone())?;
        flag::register(signal, RAISED.clone()).map(drop)
    };
    [SIGINT, SIGTERM].into_iter().try_for_each(handle)?;
    #[cfg(unix)]
    {
        if !jailbreak_judge::is_hangup_ignored() {
            handle(signal_hook::consts::SIGHUP)?;
        }
        // Passing a limit on file size then fails the write, as a full disk does, instead of killing the process.
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    }
    #[cfg(windows)]
    handle(signal_hook::consts::SIGBREAK)?;
    // When memory runs out, the runtime says so and aborts. Scripts should see the status of any other error.
    flag::register_conditional_shutdown(SIGABRT, 2, Arc::new(true.into())).map(drop)
}

/// Starts the watchdog, which calls `tick` ten times a second until there is a signal.
pub fn defer(tick: fn()) -> Result<()> {
    let watch = move || {
        while !is_raised() {
            tick();
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(GRACE);
        scratch::remove_all_and_exit(EXIT_STATUS);
    };
    thread::Builder::new().stack_size(1 << 18).spawn(watch).context("cannot start a thread")?;
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
    Ok(())
}

pub fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}
