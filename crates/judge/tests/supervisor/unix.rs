//! What the supervisor promises on Unix.
//!
//! No test measures elapsed time. A script that must be stopped goes on to
//! `sleep 60` and then leaves a trace, and the test asserts that there is none.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use jailbreak_judge::{Crash, Error, Executable, Execution, Judge, Limits, Stack, Termination};
use rustix::process::{Pid, test_kill_process};

pub const TESTS: &[(&str, fn())] = named![
    a_program_reads_its_input_and_its_output_is_captured,
    a_program_need_not_read_a_large_input,
    a_shorter_input_leaves_nothing_of_the_one_before,
    a_program_gets_its_variables,
    a_status_other_than_zero_is_a_crash,
    a_signal_is_a_crash,
    a_signal_from_outside_gives_no_verdict,
    a_missing_command_is_an_error_and_the_judge_goes_on,
    a_busy_program_is_stopped_at_the_time_limit,
    the_time_of_a_child_counts,
    a_sleeping_program_is_stopped_as_idle,
    a_program_is_stopped_at_the_memory_limit,
    the_memory_of_all_processes_is_added_up,
    peak_memory_is_measured,
    a_flood_of_output_is_stopped,
    output_may_reach_its_limit_but_not_exceed_it,
    a_large_output_is_whole_and_does_not_count_towards_the_next_run,
    standard_error_is_captured_apart_from_the_output,
    a_flood_of_standard_error_loses_only_its_middle,
    a_child_that_outlives_the_program_is_killed,
    #[cfg(target_os = "linux")]
    a_child_that_leaves_the_process_group_is_killed,
    cancelling_kills_the_program,
    a_launcher_that_is_told_to_end_kills_the_program,
    the_stack_may_take_all_the_memory,
    the_stack_can_be_reduced,
];

const MEGABYTE: u64 = 1 << 20;

/// No script here comes near these, even if it sleeps to its end.
const GENEROUS: Limits = Limits {
    time: Duration::from_secs(120),
    megabytes: 512,
};

const LITTLE_TIME: Limits = Limits {
    time: Duration::from_millis(100),
    ..GENEROUS
};

const LITTLE_MEMORY: Limits = Limits {
    megabytes: 48,
    ..GENEROUS
};

/// Uses the CPU until it is stopped, or else says so after 5 s of CPU time.
const SPIN: &str = "trap 'echo survived; exit' XCPU; ulimit -S -t 5; \
                    while :; do :; done";

fn shell(script: &str) -> Executable {
    Executable::from_command(vec!["sh".into(), "-c".into(), script.into()])
}

fn try_run(program: &Executable, limits: &Limits) -> Result<Execution, Error> {
    Judge::default().run(program, io::empty(), limits, &|| false)
}

fn run(script: &str, limits: &Limits) -> Execution {
    try_run(&shell(script), limits).unwrap()
}

fn run_on(judge: &mut Judge, script: &str, input: &[u8]) -> Execution {
    let program = shell(script);
    judge.run(&program, input, &GENEROUS, &|| false).unwrap()
}

/// A command that fills a buffer of so many megabytes and writes it out.
fn fill_buffer(megabytes: u64) -> String {
    format!("dd if=/dev/zero bs={} count=1", megabytes * MEGABYTE)
}

/// Asserts that there is no process with the id that a script printed.
pub fn assert_gone(printed_id: &str) {
    let process = Pid::from_raw(printed_id.trim().parse().unwrap()).unwrap();
    // Only on Linux does the launcher reap orphans. Elsewhere a killed one
    // keeps its id until the system reaps it.
    let mut retries = if cfg!(target_os = "linux") { 0 } else { 3000 };
    while test_kill_process(process).is_ok() {
        assert!(retries > 0, "process {printed_id} is still there");
        retries -= 1;
        thread::sleep(Duration::from_millis(10));
    }
}

/// A script that may write to the file `$LOG`.
fn shell_with_log(script: &str, log: &Path) -> Executable {
    shell(script).with_variable("LOG", log.to_str().unwrap())
}

fn a_program_reads_its_input_and_its_output_is_captured() {
    let execution = run_on(&mut Judge::default(), "tr a-z A-Z", b"one\ntwo");
    assert_eq!(execution.termination, Termination::Finished);
    assert_eq!(execution.output.text(), "ONE\nTWO");
    assert_eq!(execution.errors, "");
    assert!(execution.io.has_read_input);
}

fn a_program_need_not_read_a_large_input() {
    // This is more than any pipe holds.
    let input = vec![b'x'; 4 << 20];
    let execution = run_on(&mut Judge::default(), "echo done", &input);
    assert_eq!(execution.termination, Termination::Finished);
    assert_eq!(execution.output.text(), "done\n");
    assert!(!execution.io.has_read_input);
}

fn a_shorter_input_leaves_nothing_of_the_one_before() {
    let mut judge = Judge::default();
    assert_eq!(run_on(&mut judge, "cat", b"longer").output.text(), "longer");
    assert_eq!(run_on(&mut judge, "cat", b"ab").output.text(), "ab");
}

fn a_program_gets_its_variables() {
    let program = shell("echo $GREETING").with_variable("GREETING", "hello");
    assert_eq!(
        try_run(&program, &GENEROUS).unwrap().output.text(),
        "hello\n"
    );
}

fn a_status_other_than_zero_is_a_crash() {
    let execution = run("echo partial; exit 3", &GENEROUS);
    let crashed = Termination::Crashed(Crash::Status(3));
    assert_eq!(execution.termination, crashed);
    assert_eq!(execution.output.text(), "partial\n");
}

fn a_signal_is_a_crash() {
    assert_eq!(
        run("kill -SEGV $$", &GENEROUS).termination,
        Termination::Crashed(Crash::SegmentationFault)
    );
    assert_eq!(
        run("kill -ABRT $$", &GENEROUS).termination,
        Termination::Crashed(Crash::Fault("SIGABRT".into()))
    );
}

fn a_signal_from_outside_gives_no_verdict() {
    let result = try_run(&shell("kill -KILL $$"), &GENEROUS);
    assert!(matches!(result, Err(Error::Obstacle(_))), "{result:?}");
}

fn a_missing_command_is_an_error_and_the_judge_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("missing");
    let program = Executable::from_command(vec![missing.into()]);
    let mut judge = Judge::default();
    let result = judge.run(&program, io::empty(), &GENEROUS, &|| false);
    assert!(matches!(result, Err(Error::NotFound(_))), "{result:?}");
    assert_eq!(run_on(&mut judge, "echo next", b"").output.text(), "next\n");
}

fn a_busy_program_is_stopped_at_the_time_limit() {
    let execution = run(SPIN, &LITTLE_TIME);
    assert_eq!(execution.termination, Termination::TimeLimit);
    assert_eq!(execution.output.text(), "");
}

fn the_time_of_a_child_counts() {
    let execution = run(&format!("({SPIN}) & wait"), &LITTLE_TIME);
    assert_eq!(execution.termination, Termination::TimeLimit);
    assert_eq!(execution.output.text(), "");
}

fn a_sleeping_program_is_stopped_as_idle() {
    // Starting the shell must not use up the CPU time, even on a slow machine.
    let limits = Limits {
        time: Duration::from_millis(500),
        ..GENEROUS
    };
    let execution = run("sleep 60; echo survived", &limits);
    assert_eq!(execution.termination, Termination::Idle);
    assert_eq!(execution.output.text(), "");
}

fn a_program_is_stopped_at_the_memory_limit() {
    // `dd` holds its buffer for as long as nothing reads the pipe.
    let script = format!("{} | sleep 60; echo survived", fill_buffer(64));
    let execution = run(&script, &LITTLE_MEMORY);
    assert_eq!(execution.termination, Termination::MemoryLimit);
    assert_eq!(execution.output.text(), "");
}

fn the_memory_of_all_processes_is_added_up() {
    let fill = fill_buffer(32);
    let script = format!("({fill} & {fill}) | sleep 60; echo survived");
    let execution = run(&script, &LITTLE_MEMORY);
    assert_eq!(execution.termination, Termination::MemoryLimit);
    assert_eq!(execution.output.text(), "");
}

fn peak_memory_is_measured() {
    let script = format!("exec {} of=/dev/null", fill_buffer(32));
    let execution = run(&script, &GENEROUS);
    assert_eq!(execution.termination, Termination::Finished);
    let megabytes = execution.memory / MEGABYTE;
    assert!((32..64).contains(&megabytes), "{megabytes} MB");
}

fn a_flood_of_output_is_stopped() {
    let script = "yes | head -c 2000000; sleep 60; echo survived >&2";
    let execution = run(script, &GENEROUS);
    assert_eq!(execution.termination, Termination::OutputLimit);
    assert!(!execution.errors.contains("survived"));
    let expected = "y\n".repeat(MEGABYTE as usize / 2);
    assert!(execution.output.text() == expected, "the start is not kept");
}

fn output_may_reach_its_limit_but_not_exceed_it() {
    let script = format!("head -c {MEGABYTE} /dev/zero");
    let full = run(&script, &GENEROUS);
    assert_eq!(full.termination, Termination::Finished);
    assert_eq!(full.output.len(), MEGABYTE);

    let over = run(&format!("{script}; echo"), &GENEROUS);
    assert_eq!(over.termination, Termination::OutputLimit);
}

fn a_large_output_is_whole_and_does_not_count_towards_the_next_run() {
    let mut judge = Judge::default();
    let verbose = shell("head -c 40000000 /dev/zero; echo end").with_output_limit(64);
    let large = judge
        .run(&verbose, io::empty(), &GENEROUS, &|| false)
        .unwrap();
    let next = run_on(&mut judge, "echo next", b"");
    assert_eq!(large.output.slice(40_000_000, 9).unwrap(), b"end\n");
    assert_eq!(next.output.text(), "next\n");
    assert!(next.memory < 32 * MEGABYTE, "{}", next.memory);
}

fn standard_error_is_captured_apart_from_the_output() {
    let execution = run("echo answer; echo debug >&2", &GENEROUS);
    assert_eq!(execution.termination, Termination::Finished);
    assert_eq!(execution.output.text(), "answer\n");
    assert_eq!(execution.errors, "debug\n");
    assert_eq!(execution.io.error_bytes, 6);
}

fn a_flood_of_standard_error_loses_only_its_middle() {
    let script = "exec >&2; echo first; head -c 2000000 /dev/zero; echo final";
    let execution = run(script, &GENEROUS);
    assert_eq!(execution.termination, Termination::Finished);
    assert_eq!(execution.io.error_bytes, 2_000_012);
    assert!(execution.errors.len() < 100_000);
    assert_eq!(
        execution.errors.replace('\0', ""),
        "first\n\n[...]\nfinal\n"
    );
}

fn a_child_that_outlives_the_program_is_killed() {
    // The child keeps both pipes open, so waiting for their end would not do.
    let script = "(sleep 60; echo survived >&2) & echo $!";
    let mut judge = Judge::default();
    let execution = run_on(&mut judge, script, b"");
    assert_eq!(execution.termination, Termination::Finished);
    assert_eq!(execution.errors, "");
    assert_gone(execution.output.text());
}

#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_process_group_is_killed() {
    // The substitution ends when the child, in its new session by then, closes
    // its output.
    let script = "child='echo $$; exec >&-; sleep 60; echo survived >&2'; \
                  echo $(setsid sh -c \"$child\" &)";
    let mut judge = Judge::default();
    let execution = run_on(&mut judge, script, b"");
    assert_eq!(execution.termination, Termination::Finished);
    assert_eq!(execution.errors, "");
    assert_gone(execution.output.text());
}

fn cancelling_kills_the_program() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = r#"echo $$ >"$LOG"; sleep 60; echo survived >>"$LOG""#;
    let program = shell_with_log(script, log.path());
    let mut judge = Judge::default();
    // This cancels as soon as the program has started.
    let result = judge.run(&program, io::empty(), &GENEROUS, &|| {
        fs::read(&log).unwrap().ends_with(b"\n")
    });
    assert!(matches!(result, Err(Error::Cancelled)), "{result:?}");
    let logged = fs::read_to_string(&log).unwrap();
    assert!(!logged.contains("survived"));
    assert_gone(&logged);
    assert_eq!(run_on(&mut judge, "echo next", b"").output.text(), "next\n");
}

fn a_launcher_that_is_told_to_end_kills_the_program() {
    let log = tempfile::NamedTempFile::new().unwrap();
    // The program's parent is the launcher.
    let script = r#"echo $$ >"$LOG"; kill -TERM $PPID; sleep 60"#;
    let result = try_run(&shell_with_log(script, log.path()), &GENEROUS);
    assert!(matches!(result, Err(Error::System(_))), "{result:?}");
    assert_gone(&fs::read_to_string(&log).unwrap());
}

fn the_stack_may_take_all_the_memory() {
    let kilobytes = run("ulimit -s", &LITTLE_MEMORY).output.text().to_owned();
    assert_eq!(kilobytes, format!("{}\n", LITTLE_MEMORY.megabytes << 10));
}

fn the_stack_can_be_reduced() {
    let program = shell("ulimit -s").with_stack(Stack::Megabytes(10));
    assert_eq!(
        try_run(&program, &GENEROUS).unwrap().output.text(),
        "10240\n"
    );
}
