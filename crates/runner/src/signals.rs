//! Handling Ctrl-C, `SIGTERM`, `SIGHUP`, and Ctrl-Break on Windows.
//!
//! At first a signal ends the process at once. A command that has files or
//! processes to clean up calls [`defer`]. A signal then only sets
//! [`interrupt::CANCEL`]. If the command has not returned after [`GRACE`], as
//! in the middle of a huge map, a watchdog thread removes its temporary files
//! and exits. The watchdog waits for a command that is [`Saving`].

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};
use jailbreak_batch::interrupt::{self, Saving};
use jailbreak_judge::scratch;

/// The exit status of an interrupted command. Shells give the same for a
/// process that `SIGINT` killed.
pub const EXIT_STATUS: u8 = 130;

/// How long an interrupted command gets to return by itself.
const GRACE: Duration = Duration::from_secs(1);

/// How often the watchdog looks for an interrupt.
const TICK_INTERVAL: Duration = Duration::from_millis(100);

/// The watchdog does little, so it gets less than a thread's usual stack.
const WATCHDOG_STACK_BYTES: usize = 256 * 1024;

/// Whether a signal ends the process, which it does until [`defer`].
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Installs the signal handlers.
#[cfg(unix)]
pub fn install() -> io::Result<()> {
    use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;

    const ERROR_STATUS: i32 = 2;

    let mut signals = vec![SIGINT, SIGTERM];
    // A command that was started by `nohup` must outlive its terminal.
    if !jailbreak_judge::is_hangup_ignored() {
        signals.push(SIGHUP);
    }
    for signal in signals {
        flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), EXITS_AT_ONCE.clone())?;
        flag::register(signal, interrupt::flag())?;
    }

    // With any handler for this signal, passing a limit on file size fails the
    // write, as a full disk does, instead of killing the process.
    flag::register(SIGXFSZ, Arc::default())?;

    // When memory runs out, the runtime says so and aborts. Scripts should see
    // the status of any other error.
    let always = Arc::new(AtomicBool::new(true));
    flag::register_conditional_shutdown(SIGABRT, ERROR_STATUS, always)?;
    Ok(())
}

/// Installs the signal handlers.
#[cfg(windows)]
pub fn install() -> io::Result<()> {
    ctrlc::set_handler(|| {
        if EXITS_AT_ONCE.load(Ordering::SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
        interrupt::flag().store(true, Ordering::SeqCst);
    })
    .map_err(io::Error::other)
}

/// Lets the command clean up after a signal. This starts the watchdog, which
/// calls `tick` ten times a second until there is one.
pub fn defer(tick: fn()) -> Result<()> {
    thread::Builder::new()
        .stack_size(WATCHDOG_STACK_BYTES)
        .spawn(move || watch(tick))
        .context("cannot start a thread")?;
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
    Ok(())
}

fn watch(tick: fn()) {
    while !interrupt::is_raised() {
        tick();
        thread::sleep(TICK_INTERVAL);
    }
    thread::sleep(GRACE);
    while Saving::is_under_way() {
        thread::sleep(GRACE);
    }
    scratch::remove_all_and_exit(EXIT_STATUS);
}
