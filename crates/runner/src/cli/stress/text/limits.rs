//! The limits under which a program ran, as a phrase.

use jailbreak_harness::Program;

/// The time and the memory, with a caution if the language got extra time.
pub fn describe(program: &Program) -> String {
    let limits = &program.limits;
    let seconds = limits.time.as_secs_f64();
    let phrase = format!("{seconds} s and {} MB", limits.megabytes);

    let defaults = program.executable.default_limits();
    let has_extra_time = defaults.time_factor > 1 && limits.time == defaults.limits().time;
    if !has_extra_time {
        return phrase;
    }
    format!(
        "{phrase} ({} get {} times as long by default; a judge may allow less)",
        defaults.name, defaults.time_factor
    )
}
