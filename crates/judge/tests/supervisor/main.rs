//! Tests of the supervisor, which run small shell scripts through a `Judge`.
//!
//! A judge starts the current executable as its launcher, and the standard
//! test harness would refuse the launcher's argument. So this has a `main` of
//! its own. Arguments select tests by a part of their names, as usual.

/// Pairs each test with its name. One that is left out is reported as dead
/// code.
#[cfg(unix)]
macro_rules! named {
    ($($(#[$condition:meta])* $test:ident,)*) => {
        &[$($(#[$condition])* (stringify!($test), $test),)*]
    };
}

#[cfg(unix)]
mod unix;
#[cfg(target_os = "linux")]
mod warm;

use std::process::ExitCode;
use std::thread;

type NamedTest = (&'static str, fn());

/// The scripts need a Unix shell, and warm starts need Linux.
const TESTS: &[&[NamedTest]] = &[
    #[cfg(unix)]
    unix::TESTS,
    #[cfg(target_os = "linux")]
    warm::TESTS,
];

fn main() -> ExitCode {
    if let Some(code) = jailbreak_judge::serve_if_launcher() {
        return code;
    }
    let mut running = Vec::new();
    for (name, test) in TESTS.concat() {
        if is_selected(name) {
            let thread = thread::Builder::new().name(name.into());
            running.push((name, thread.spawn(test).unwrap()));
        }
    }
    println!("\nrunning {} tests", running.len());
    let mut code = ExitCode::SUCCESS;
    for (name, thread) in running {
        if thread.join().is_ok() {
            println!("test {name} ... ok");
        } else {
            println!("test {name} ... FAILED");
            code = ExitCode::FAILURE;
        }
    }
    code
}

fn is_selected(name: &str) -> bool {
    let filters: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}
