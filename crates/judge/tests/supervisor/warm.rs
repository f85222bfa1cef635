//! A program's warm form behaves as the program does.

use std::fs;
use std::time::Duration;

use jailbreak_judge::{
    Crash, Executable, Execution, Instrumentation, Judge, Limits, SourceFile, Start, Termination,
};

use crate::unix::assert_gone;

pub const TESTS: &[(&str, fn())] = named![
    a_forked_script_ends_as_a_new_interpreter_would,
    so_it_does_in_pypy,
    a_forked_script_gets_its_own_arguments_and_variables,
    a_forked_script_draws_new_random_numbers,
    a_forked_script_keeps_its_limits_and_the_next_run_starts_afresh,
    a_process_that_a_run_leaves_behind_is_killed,
    a_server_ends_with_its_judge,
    a_class_in_a_running_jvm_ends_as_in_a_new_one,
    so_does_a_kotlin_program,
    a_program_that_could_change_its_jvm_has_no_warm_form,
    a_static_form_prints_the_same_and_loads_no_library,
];

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    megabytes: 512,
};

/// Each run gets another input, and the shorter ones come later.
const INPUTS: [&str; 3] = ["1000 2000\n3\n", "40 5\n", "6\n"];

/// Whether a server outlasts a run.
#[derive(Clone, Copy, PartialEq)]
enum Server {
    Stays,
    Ends,
}

/// CI has every tool, so that nothing is skipped there.
fn is_installed(tool: &str) -> bool {
    std::env::var_os("CI").is_some() || which::which(tool).is_ok()
}

fn build(name: &str, text: &str) -> Executable {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let source = SourceFile::read(&path, None).unwrap().unwrap();
    Executable::build(source.into(), Instrumentation::None, None, &|| false).unwrap()
}

fn warmed(program: &Executable) -> Executable {
    program.warmed(None, &|| false).unwrap().unwrap()
}

fn forked(script: &str) -> Executable {
    warmed(&build("script.py", script))
}

fn run(judge: &mut Judge, program: &Executable, input: &str) -> Execution {
    judge
        .run(program, input.as_bytes(), &LIMITS, &|| false)
        .unwrap()
}

/// Runs both forms on each of [`INPUTS`].
fn assert_alike(cold: &Executable, warm: &Executable, server: Server, case: &str) {
    let mut cold_judge = Judge::default();
    let mut warm_judge = Judge::default();
    for (index, input) in INPUTS.into_iter().enumerate() {
        let expected = run(&mut cold_judge, cold, input);
        let got = run(&mut warm_judge, warm, input);
        assert_eq!(got.termination, expected.termination, "{case}: {got:?}");
        assert_eq!(got.output.text(), expected.output.text(), "{case}");
        let is_reused = index > 0 && server == Server::Stays;
        assert_eq!(got.start == Start::Warm, is_reused, "{case}");
    }
}

const SCRIPTS: &[&str] = &[
    "import math; math.n = getattr(math, 'n', 0) + 1; print(math.n, input())",
    "print(open(0).read().split())",
    "print(open('/dev/stdin').read())",
    "import os; print(os.read(0, os.fstat(0).st_size))",
    "import sys; print(sys.stdin.buffer.readline(), __name__, len(sys.argv))",
    "import os; print('lost'); os.write(1, b'kept'); os._exit(0)",
    "import os; os._exit(3)",
    "import atexit; atexit.register(print, 'last'); print(input())",
    "import threading; threading.Timer(0.05, print, [input()]).start()",
    "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()",
    "out = open(1, 'w'); out.write(input())",
    "out = open(1, 'w')\ndef in_a_cycle(): pass\nout.write(input())",
    "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(input())",
    "import sys; print(input()); sys.stdout.close(); sys.stdin.close()",
    "class Last:\n def __del__(self): print('freed')\nlast = Last()",
    "print(input()); exit()",
    "import sys; sys.exit(42)",
    "import sys; sys.exit('a message')",
    "print(input()); [][0]",
    "def f(): f()\nf()",
    "import os; os.abort()",
    "print(sorted(globals()))",
];

fn a_forked_script_ends_as_a_new_interpreter_would() {
    assert_scripts_end_alike("script.py");
}

fn so_it_does_in_pypy() {
    if is_installed("pypy3") {
        assert_scripts_end_alike("script.pypy");
    }
}

fn assert_scripts_end_alike(name: &str) {
    for script in SCRIPTS {
        let cold = build(name, script);
        assert_alike(&cold, &warmed(&cold), Server::Stays, script);
    }
}

fn a_forked_script_gets_its_own_arguments_and_variables() {
    let warm = forked("import os, sys; print(sys.argv[1:], os.environ.get('CHOICE'))");
    let mut judge = Judge::default();
    let first = warm
        .clone()
        .with_arguments(&["a b".into(), "".into()])
        .with_variable("CHOICE", "x=1");
    assert_eq!(
        run(&mut judge, &first, "").output.text(),
        "['a b', ''] x=1\n"
    );
    let second = run(&mut judge, &warm, "");
    assert_eq!(second.output.text(), "[] None\n");
    assert_eq!(second.start, Start::Warm);
}

fn a_forked_script_draws_new_random_numbers() {
    let warm = forked("import random; print(random.random())");
    let mut judge = Judge::default();
    let first = run(&mut judge, &warm, "");
    assert_ne!(first.output, run(&mut judge, &warm, "").output);
}

fn a_forked_script_keeps_its_limits_and_the_next_run_starts_afresh() {
    let warm = forked("exec(input())");
    let limits = Limits {
        time: Duration::from_millis(500),
        megabytes: 64,
    };
    let cases = [
        ("while True: pass", Termination::TimeLimit),
        ("__import__('time').sleep(60)", Termination::Idle),
        ("a = b'1' * 80_000_000", Termination::MemoryLimit),
        ("while True: print('1' * 9999)", Termination::OutputLimit),
    ];
    let mut judge = Judge::default();
    for (statement, termination) in cases {
        let mut run = |text: &str| judge.run(&warm, text.as_bytes(), &limits, &|| false);
        assert_eq!(run("print(1)").unwrap().output.text(), "1\n");
        let stopped = run(statement).unwrap();
        assert_eq!(stopped.termination, termination);
        assert_eq!(stopped.start, Start::Warm);
    }
}

fn a_process_that_a_run_leaves_behind_is_killed() {
    let warm = forked("import os; print(os.spawnlp(os.P_NOWAIT, 'sleep', 'sleep', '60'))");
    let mut judge = Judge::default();
    assert_gone(run(&mut judge, &warm, "").output.text());
}

fn a_server_ends_with_its_judge() {
    let warm = forked("import os; print(os.getppid())");
    let mut judge = Judge::default();
    let server = run(&mut judge, &warm, "").output;
    assert_eq!(run(&mut judge, &warm, "").output, server);
    drop(judge);
    assert_gone(server.text());
}

/// Its argument chooses what it does.
const JAVA: &str = r#"import java.io.*;
import java.util.*;
public class Main {
    static int runs;
    static void later(boolean isDaemon, long milliseconds) {
        Thread thread = new Thread(() -> {
            try { Thread.sleep(milliseconds); } catch (InterruptedException e) {}
            System.out.println("late");
        });
        thread.setDaemon(isDaemon);
        thread.start();
    }
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        System.out.printf("%d %d %.1f %s%n", ++runs, in.nextInt(), 0.5, System.getProperty("p"));
        switch (arguments[0]) {
            case "sets-defaults": Locale.setDefault(Locale.GERMANY); System.setProperty("p", "set"); break;
            case "closes": in.close(); System.out.close(); break;
            case "replaces": System.setOut(new PrintStream(new ByteArrayOutputStream())); break;
            case "leaves-a-byte": System.out.write('7'); break;
            case "throws": throw new IllegalStateException();
            case "starts-a-thread": later(false, 50); break;
            case "starts-a-daemon": later(true, 60000); break;
            case "closes-the-descriptor": new FileOutputStream(FileDescriptor.out).close(); break;
            case "exits": System.exit(0);
            case "exits-with-3": System.exit(3);
            case "hangs": while (true) {}
        }
    }
}
"#;

fn a_class_in_a_running_jvm_ends_as_in_a_new_one() {
    let cold = build("Main.java", JAVA);
    let warm = warmed(&cold);
    let cases = [
        ("sets-defaults", Server::Stays),
        ("closes", Server::Stays),
        ("replaces", Server::Stays),
        ("leaves-a-byte", Server::Stays),
        ("throws", Server::Stays),
        ("starts-a-thread", Server::Stays),
        ("starts-a-daemon", Server::Ends),
        ("closes-the-descriptor", Server::Ends),
        ("exits", Server::Ends),
        ("exits-with-3", Server::Ends),
    ];
    let choosing = |form: &Executable, case: &str| form.clone().with_arguments(&[case.into()]);
    for (case, server) in cases {
        assert_alike(&choosing(&cold, case), &choosing(&warm, case), server, case);
    }

    let mut judge = Judge::default();
    let thrown = run(&mut judge, &choosing(&warm, "throws"), "1");
    assert_eq!(thrown.termination, Termination::Crashed(Crash::Status(1)));
    let briefly = Limits {
        time: Duration::from_millis(200),
        ..LIMITS
    };
    let hung = judge.run(&choosing(&warm, "hangs"), &b"1"[..], &briefly, &|| false);
    assert_eq!(hung.unwrap().termination, Termination::TimeLimit);
}

fn so_does_a_kotlin_program() {
    if is_installed("kotlinc") {
        let text = "var runs = 0\nfun main() { print(\"${++runs} ${readLine()}\") }";
        let cold = build("a.kt", text);
        assert_alike(&cold, &warmed(&cold), Server::Stays, text);
    }
}

fn a_program_that_could_change_its_jvm_has_no_warm_form() {
    let program = build(
        "Main.java",
        "public class Main { public static void main(String[] arguments) { \
         Runtime.getRuntime().addShutdownHook(new Thread()); } }",
    );
    assert!(program.warmed(None, &|| false).unwrap().is_none());
}

fn a_static_form_prints_the_same_and_loads_no_library() {
    let cold = build(
        "echo.c",
        r#"#include <stdio.h>
int main(int count, char **words) {
    FILE *file = count > 1 ? fopen(words[1], "r") : stdin;
    for (int each; (each = getc(file)) != EOF;) putchar(each);
}"#,
    );
    let warm = warmed(&cold);
    let mut judge = Judge::default();
    assert_eq!(run(&mut judge, &warm, "echo").output.text(), "echo");
    for (form, loads_library) in [(cold, true), (warm, false)] {
        let maps = run(
            &mut judge,
            &form.with_arguments(&["/proc/self/maps".into()]),
            "",
        );
        assert_eq!(maps.output.text().contains(".so"), loads_library);
    }
}
