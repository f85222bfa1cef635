//! Ctrl-C, `SIGTERM`, `SIGHUP`, and Ctrl-Break on Windows.
//!
//! At first a signal ends the process at once. A command that has files or
//! processes to clean up calls [`defer`]. A signal then sets [`CANCEL`], and if
//! the command has not returned after [`GRACE`], as in the middle of a huge
//! map, a watchdog thread removes its temporary files and exits. It waits for a
//! command that is [`Saving`].

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};
use jailbreak_harness::Cancel;
use jailbreak_judge::scratch;

pub const EXIT_STATUS: u8 = 130;

/// The token that a signal sets.
pub const CANCEL: Cancel<'static> = Cancel(&is_raised);

const GRACE: Duration = Duration::from_secs(1);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

static SAVING: AtomicUsize = AtomicUsize::new(0);

/// While this lives, the watchdog leaves the command to save its results,
/// however long a busy machine makes that take. The work must be bounded, and
/// must stop at [`CANCEL`].
pub struct Saving(());

impl Saving {
    pub fn start() -> Self {
        SAVING.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        SAVING.fetch_sub(1, Ordering::SeqCst);
    }
}

#[cfg(unix)]
pub fn install() -> io::Result<()> {
    use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;

    let hangup = (!jailbreak_judge::is_hangup_ignored()).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
        flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), EXITS_AT_ONCE.clone())?;
        flag::register(signal, RAISED.clone())?;
    }
    // Passing a limit on file size then fails the write, as a full disk does,
    // instead of killing the process.
    flag::register(SIGXFSZ, Arc::default())?;
    // When memory runs out, the runtime says so and aborts. Scripts should see
    // the status of any other error.
    flag::register_conditional_shutdown(SIGABRT, 2, Arc::new(true.into())).map(drop)
}

#[cfg(windows)]
pub fn install() -> io::Result<()> {
    let handle = || {
        if EXITS_AT_ONCE.load(Ordering::SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
        RAISED.store(true, Ordering::SeqCst);
    };
    ctrlc::set_handler(handle).map_err(io::Error::other)
}

/// Starts the watchdog, which calls `tick` ten times a second until there is a
/// signal.
pub fn defer(tick: fn()) -> Result<()> {
    let watch = move || {
        while !is_raised() {
            tick();
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(GRACE);
        while SAVING.load(Ordering::SeqCst) > 0 {
            thread::sleep(GRACE);
        }
        scratch::remove_all_and_exit(EXIT_STATUS);
    };
    thread::Builder::new()
        .stack_size(1 << 18)
        .spawn(watch)
        .context("cannot start a thread")?;
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
    Ok(())
}

pub fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}
