//! Tests of the supervisor, which run small shell scripts through a `Judge`.
//!
//! A judge starts the current executable as its launcher, and the standard
//! test harness would refuse the launcher's argument. So this has a `main` of
//! its own. Arguments select tests by a part of their names, as usual.

#[cfg(unix)]
mod unix;

use std::process::ExitCode;
use std::thread;

#[cfg(unix)]
use unix::TESTS;

/// The scripts need a Unix shell.
#[cfg(not(unix))]
const TESTS: &[(&str, fn())] = &[];

fn main() -> ExitCode {
    if let Some(code) = jailbreak_judge::serve_if_launcher() {
        return code;
    }
    let mut running = Vec::new();
    for &(name, test) in TESTS {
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
