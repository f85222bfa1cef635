//! A warm start never changes a verdict. The programs here can tell how they were
//! started, and some misbehave on purpose in one of the two ways.

use serde_json::Value;

use crate::workspace::Workspace;

const PARTS: &str = "--reference ref.py --generator gen.py --threads 2";

/// Sets `warm`, and adds a letter for it to the file `NAME.log`.
const PRELUDE: &str = "import sys
warm = sys._getframe().f_back is not None
with open(LOG, 'a') as log:
    log.write('w' if warm else 'c')
";

/// The problem is to double a number. Input `k` of a search is the number `k`.
fn doubling() -> Workspace {
    let workspace = Workspace::new();
    write(&workspace, "ref", "print(2 * int(input()))");
    write(&workspace, "gen", "print(sys.argv[1])");
    workspace
}

fn write(workspace: &Workspace, name: &str, body: &str) {
    let log = Value::from(workspace.path(&format!("{name}.log")).to_str());
    let prelude = PRELUDE.replace("LOG", &log.to_string());
    workspace.write(&format!("{name}.py"), prelude + body);
}

fn stress(workspace: &Workspace, status: i32, flags: &str) -> Value {
    workspace.stress_json(status, &format!("mine.py {PARTS} {flags}"))
}

#[test]
fn every_part_of_a_problem_starts_warm_and_goes_on_starting_cold_too() {
    let workspace = doubling();
    write(
        &workspace,
        "mine",
        "n = int(input()); print(2 * n + (n == 300))",
    );
    write(&workspace, "valid", "int(input()); sys.exit(42)");
    let check = "sys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))";
    write(&workspace, "check", check);
    let flags = "--validator valid.py --checker check.py --time 600 --shrink-time 0.01";
    let result = stress(&workspace, 1, flags);
    assert_eq!(result["verdict"], "wrong-answer");

    for name in ["mine", "ref", "gen", "valid", "check"] {
        let log = workspace.read(&format!("{name}.log"));
        let warm = log.matches('w').count();
        assert!(warm > log.len() / 2, "{name}: {log}");
        assert!(log.starts_with('c'), "{name}: {log}");
        assert!(log.trim_start_matches('c').contains('c'), "{name}: {log}");
    }
}

#[test]
fn a_failure_that_only_a_warm_start_has_is_not_reported() {
    for fault in ["print(n)", "sys.exit(1)", "\n    while True: pass"] {
        let workspace = doubling();
        let body = format!(
            "n = int(input())\nif warm and n >= 20: {fault}\nelse: print(2 * n + (n == 40))"
        );
        write(&workspace, "mine", &body);
        stress(&workspace, 1, "--time 600 --shrink-time 0.01 --out found");
        assert_eq!(workspace.read("found/unshrunk.in"), "40\n", "{fault}");
    }
}

#[test]
fn a_failure_that_only_a_cold_start_has_is_found() {
    let workspace = doubling();
    write(
        &workspace,
        "mine",
        "n = int(input()); print(2 * n + (n >= 50 and not warm))",
    );
    let result = stress(&workspace, 1, "--time 600 --shrink-time 0.01");
    assert_eq!(result["verdict"], "wrong-answer");
}

#[test]
fn a_reference_that_differs_when_warm_blames_nobody() {
    // No audit meets the second.
    for inputs in ["True", "n == 17"] {
        let workspace = doubling();
        let reference = format!("n = int(input()); print(2 * n + (warm and {inputs}))");
        write(&workspace, "ref", &reference);
        write(
            &workspace,
            "mine",
            "n = int(input()); print(2 * n + (n == 30))",
        );
        stress(&workspace, 1, "--time 600 --shrink-time 0.01 --out found");
        assert_eq!(workspace.read("found/unshrunk.in"), "30\n");
    }
}

#[test]
fn a_random_generator_that_loses_its_output_when_warm_blames_nobody() {
    let workspace = doubling();
    let generator = "import random
if not warm: print(int(sys.argv[1]), ' ' * random.randrange(9999))";
    write(&workspace, "gen", generator);
    write(&workspace, "ref", "print(2 * int(sys.stdin.read() or 0))");
    write(
        &workspace,
        "mine",
        "n = int(input()); print(2 * n + (n == 30))",
    );
    let result = stress(&workspace, 1, "--time 600 --shrink-time 0.01");
    assert_eq!(result["verdict"], "wrong-answer");
}
