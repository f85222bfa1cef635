//! `dataset`, `grade`, `judge` and `gen --out`.

use serde_json::json;

use crate::workspace::{FAULTY, Workspace, assert_has, assert_lacks};

/// Constraints that just hold the sample. Grading within them is quick.
const SAMPLE_LIMITS: &str = "--size 2-11 --cases 3";

#[test]
fn a_weak_set_lets_the_pocket_faults_through_until_it_has_the_suggested_input() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "tests/sample.in");
    workspace.write("tests/sample.out", "4\r\n0\r\n9");
    workspace.fetch("programs/wrong/pocket.cpp", "pocket.cpp");
    let grade = format!("grade tests --json --program pocket.cpp {SAMPLE_LIMITS}");

    let before = workspace.run(1, &grade).json();
    let fault = &before["faults"][0];
    assert_eq!(fault["name"], "unreached-minus-one");
    assert_eq!(fault["caught"], false);
    assert_eq!(before["programs"][0]["caught"], false);
    assert_eq!(before["wrong_answers"], json!([]));

    let suggested = workspace.shell(0, fault["example"].as_str().unwrap());
    workspace.write("tests/deeper/pocket.in", suggested.out);
    workspace.run(0, "validate tests");

    let after = workspace.run(1, &grade).json();
    assert_eq!(after["faults"][0]["file"], "tests/deeper/pocket.in");
    assert_eq!(after["programs"][0]["case"], 1);
    assert_eq!(after["coverage"]["with_pocket"], 1);
}

#[test]
fn wrong_missing_and_surplus_answers_are_named_and_illegal_cases_are_ignored() {
    let workspace = Workspace::new();
    for (name, answers) in [("a", "4 1 9"), ("b", "4 0"), ("c", "4 0 9 7")] {
        workspace.fetch("sample.in", &format!("{name}.in"));
        workspace.write(&format!("{name}.ans"), answers);
    }
    let floor = ".".repeat(200);
    workspace.write("wide.in", format!("$${floor}\n..{floor}\n"));

    let graded = workspace.run(1, "grade .");
    for finding in [
        "a.ans: case 2 has 1, but the answer is 0",
        "b.ans: it ends before the answer to case 3",
        "c.ans: it goes on with 7 after the last answer",
        "not caught: no-room-for-the-ring",
    ] {
        assert_has(&graded.out, finding);
    }
    assert_has(&graded.err, "wide.in: skipped 1 case");
}

/// Fails any file of one case whose checksum is not in the file `seen`.
const PICKY_SH: &str = "\
cat >in$$
[ $(head -n 1 in$$) = 1 ] && ! grep -qx $(cksum <in$$ | tr -d ' ') seen && exit 1
./right <in$$
";

#[test]
fn a_dataset_adds_a_test_only_for_a_program_that_passes_it_and_reports_one_that_nothing_fails() {
    let workspace = Workspace::new();
    workspace.compile("programs/wrong/pocket.cpp", "pocket");
    workspace.compile("programs/right/levels.c", "right");
    workspace.script("picky", PICKY_SH);
    let dataset = "dataset --size 2-7 --cases 50";

    workspace.run(0, &format!("{dataset} --out plain"));
    let record = "for f in plain/*.in; do cksum <$f | tr -d ' '; done >seen";
    workspace.shell(0, record);

    let flags = "--out set --program pocket --program picky --time 300";
    let extended = workspace.run(0, &format!("{dataset} {flags}"));
    let plain_files = workspace.list("plain").len();
    assert_eq!(workspace.list("set").len(), plain_files + 2);
    assert_has(&extended.out, "-fails-picky.in, which fails picky: crash");

    let flags = "--out other --program right --accepted pocket --time 0.1";
    let mislabelled = workspace.run(1, &format!("{dataset} {flags}"));
    assert_has(&mislabelled.out, "Found no test that fails right");
    assert_has(&mislabelled.out, "pocket fails");
}

/// Fails the first two times that it sees a file, and never again.
const FLAKY_SH: &str = r#"text=$(cat)
seen=seen-$(echo "$text" | cksum | tr -d ' ')
mkdir $seen-1 || mkdir $seen-2 || { echo "$text" | ./right; exit; }
exit 1
"#;

#[test]
fn dataset_warns_of_a_program_that_fails_only_some_of_the_time() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    workspace.compile("programs/wrong/pocket.cpp", "pocket");
    workspace.script("flaky", FLAKY_SH);

    let dataset = "dataset --size 2-5 --cases 9 --out set --program flaky --program pocket";
    let warnings = workspace.run(0, dataset).err;
    assert_has(&warnings, "flaky fails its tests only some of the time");
    assert_lacks(&warnings, "pocket");
}

#[test]
fn a_dataset_catches_a_visit_stamp_of_one_byte() {
    let workspace = Workspace::new();
    workspace.compile(FAULTY, "faulty");

    for seed in ["0", "1"] {
        let dataset = format!("dataset --size 2-12 --seed {seed} --out {seed}");
        workspace.run(0, &dataset);

        let names = workspace.list(seed);
        let name = names.iter().find(|name| name.ends_with("late-growth.in"));
        let input = format!("{seed}/{}", name.unwrap());
        let answers = input.replace(".in", ".ans");

        let check = format!("./faulty byte-stamp <{input} | cmp - {answers}");
        workspace.shell(1, &check);
    }
}

const GROUPS: &str = "\
[[group]]
name = 'small'
points = 30
size = '2-6'
pockets = false

[[group]]
name = 'full'
points = 70
";

const GROUPED: &str = "--size 2-10 --cases 20 --groups groups.toml";

#[test]
fn groups_reach_the_package_and_validate_and_grade_take_them_too() {
    let workspace = Workspace::new();
    workspace.write("groups.toml", GROUPS);
    workspace.fetch("programs/wrong/pocket.cpp", "my pocket.cpp");

    let limits = "--time-limit 2.5 --memory-limit 300";
    let flags = "--format kattis --program my~pocket.cpp --out set";
    workspace.run(0, &format!("dataset {GROUPED} {limits} {flags}"));
    for (file, part) in [
        ("problem.yaml", "type: scoring"),
        ("problem.yaml", "memory: 300"),
        ("problem.yaml", "time_limit: 2.5\n  time_resolution: 2.5"),
        (".timelimit", "2.5"),
        ("data/secret/small/testdata.yaml", "accept_score: 30"),
        (
            "data/secret/small/testdata.yaml",
            "--heights=2-6 --widths=2-6 --cases=20 --no-pockets",
        ),
        (
            "statement/problem.en.tex",
            r"(30 points): $1 \le t \le 20$; $2 \le h, w \le 6$. With all",
        ),
        ("input_validators/validate.py", r#"default="2-10""#),
        ("submissions/partially_accepted/my_pocket.cpp", "main"),
    ] {
        assert_has(&workspace.read(&format!("set/{file}")), part);
    }

    let validate = format!("validate set {GROUPED}");
    let grade = format!("grade set {GROUPED}");
    workspace.run(0, &validate);
    let graded = workspace.run(0, &grade);
    assert_has(&graded.out, "that can be exposed in small");

    workspace.write("set/data/secret/small/pocket.in", "1\n3 3\n$*$\n*.*\n***\n");
    let validated = workspace.run(1, &validate);
    assert_has(&validated.out, "sealed pocket, at row 2, column 2");
    let graded = workspace.run(2, &grade);
    assert_has(&graded.err, "skipped 1 case");

    let sample = workspace.run(2, &format!("validate set/data/sample {GROUPED}"));
    assert_has(&sample.err, "small has no tests");

    workspace.write("set/data/secret/smal/1.in", "1\n2 2\n$$\n..\n");
    let validated = workspace.run(1, &validate);
    assert_has(&validated.err, "smal/1.in is in no group");
}

#[test]
fn a_group_beyond_the_constraints_is_refused_with_its_line() {
    let workspace = Workspace::new();
    workspace.write("groups.toml", GROUPS.replace("2-6", "2-60"));

    let refused = workspace.run(2, &format!("dataset {GROUPED} --out bad"));
    assert_has(&refused.err, "groups.toml: line 4: size 2-60");
    assert!(!workspace.exists("bad"));
}

#[test]
fn grade_does_not_pass_a_set_on_which_it_tried_no_fault() {
    let workspace = Workspace::new();
    workspace.shell(0, "jailbreak gen --size 101 >large.in");

    let graded = workspace.run(2, "grade large.in --size 101");
    assert_has(&graded.err, "no known fault was tried");
}

#[test]
fn the_layouts_that_setters_use_are_paired_up() {
    let workspace = Workspace::new();
    for (folder, input, answers) in [
        ("a", "Test1.IN", "test1.Out"),
        ("b", "input1.txt", "output1.txt"),
        ("c", "tests/01", "tests/01.a"),
        ("d", "input/input0.txt", "output/output0.txt"),
        ("e", "in1.txt", "out1.txt"),
        ("f", "in/1.in", "out/1.out"),
    ] {
        workspace.fetch("sample.in", &format!("{folder}/{input}"));
        workspace.write(&format!("{folder}/{answers}"), "4 0 8");
        workspace.write(&format!("{folder}/notes.txt"), "not a map");

        let graded = workspace.run(1, &format!("grade {folder} {SAMPLE_LIMITS}"));
        assert_has(&graded.out, &format!("{answers}: case 3 has 8"));

        let validated = workspace.run(0, &format!("validate {folder}"));
        assert_eq!(validated.out, format!("{folder}/{input}: legal, 3 cases\n"));
    }

    workspace.compile("programs/right/levels.c", "right");
    let stressed = workspace.run(0, "stress --input a b c d right");
    assert_has(&stressed.out, "passed 12 maps");
}

#[test]
fn judge_gives_every_program_its_verdict_on_the_files_as_they_are() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "tests/1.in");
    workspace.write("tests/2.in", "1\r\n3 3\r\n*#*\r\n*$*\r\n*$*\r\n");
    workspace.write("class/=<b>.c", "not C");
    workspace.fetch("programs/right/levels.c", "class/right.c");
    workspace.compile(FAULTY, "faulty");
    for mode in ["needs-plain-lf", "sleeps"] {
        workspace.script(mode, &format!("exec ./faulty {mode}"));
    }

    let judge = "judge tests class needs-plain-lf sleeps --time-limit 0.2 --json --out out";
    let printed = workspace.run(1, judge);
    assert_has(&printed.err, "tests/2.in: the programs get it as it is");

    let result = printed.json();
    let programs = result["programs"].as_array().unwrap();
    let [not_c, right, needs_plain_lf, sleeps] = &programs[..] else {
        panic!("expected four programs in {result}");
    };
    assert_eq!(not_c["verdict"], "compile-error");
    assert_eq!(right["verdict"], "pass");
    assert!(needs_plain_lf["verdict"].is_string());
    assert_eq!(needs_plain_lf["tests"][0]["verdict"], "pass");
    assert_ne!(needs_plain_lf["tests"][1]["verdict"], "pass");
    assert_eq!(sleeps["verdict"], "time-limit");
    assert_eq!(sleeps["safely_too_slow"], true);
    assert_eq!(result["suggested_time_limit"], 0.5);

    assert_eq!(workspace.column("out/verdicts.csv", "verdict").len(), 7);
    assert_lacks(&workspace.read("out/verdicts.html"), "<b>");

    workspace.compile("programs/right/levels.c", "right");
    workspace.run(0, "judge tests right");

    workspace.write("mixed/b.rb", "");
    workspace.fetch("programs/right/levels.c", "mixed/a.c");
    let mixed = workspace.run(2, "judge tests mixed");
    assert_has(&mixed.err, "mixed/b.rb did not run");

    workspace.write("tests/1.ans", "4 0 8");
    let by_the_file = workspace.run(1, "judge tests right");
    assert_has(&by_the_file.err, "1.ans: case 3 has 8");
    assert_has(&by_the_file.out, "expected 8, got 9");
}

#[test]
fn gen_writes_the_maps_that_it_would_print_whatever_the_threads_and_shards() {
    let workspace = Workspace::new();
    let generate = "gen --count 95 --size 2-9 --seed 4";
    for flags in [
        "--threads 1 --out one",
        "--threads 3 --out three",
        "--shard 1/2 --out a",
        "--shard 2/2 --out b",
    ] {
        workspace.run(0, &format!("{generate} --cases 9 {flags}"));
    }

    workspace.shell(0, "diff -r one three");
    workspace.shell(0, "cp b/*.in b/*.ans a && diff -r -x manifest.json one a");

    let printed = workspace.run(0, generate);
    let written = workspace.shell(0, "echo 95; tail -q -n +2 one/*.in");
    assert_eq!(written.out, printed.out);

    let answers = workspace.shell(0, "cat one/*.ans");
    let solved = workspace.shell(0, "jailbreak solve one/*.in");
    assert_eq!(answers.out, solved.out);

    let manifest = workspace.read_json("one/manifest.json");
    assert_eq!(manifest["tests"][10]["input"], "11.in");
    assert_eq!(manifest["tests"][10]["cases"], 5);

    workspace.write("one/99.in", "mine");
    workspace.run(0, "gen --out one --force");
    let names = workspace.list("one");
    assert_eq!(names, ["1.ans", "1.in", "99.in", "manifest.json"]);
}

#[test]
fn force_replaces_an_earlier_set_and_nothing_else() {
    let workspace = Workspace::new();
    let dataset = "dataset --size 2-11 --out set";
    workspace.run(0, &format!("{dataset} --format kattis"));
    workspace.write("set/data/mine.txt", "mine");

    let unforced = workspace.run(2, "dataset --out set");
    assert_has(&unforced.err, "set is not empty");

    workspace.write("set/problem.yaml", "edited");
    let clashing = workspace.run(2, &format!("{dataset} --format icpc --force"));
    assert_has(&clashing.err, "problem.yaml is your own, has your edits");

    workspace.run(0, &format!("{dataset} --format oj --force"));
    assert_eq!(workspace.read("set/problem.yaml"), "edited");
    assert_eq!(workspace.list("set/data"), ["mine.txt"]);
    assert_eq!(workspace.list("set").len(), 2 * 44 + 3);
    assert_eq!(workspace.read("set/01-sample.out"), "4\n0\n9\n");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_dataset_leaves_nothing() {
    use crate::processes::{INTERRUPTED, interrupt, wait_until};

    let workspace = Workspace::new();
    let mut command = workspace.command("dataset --rounds 1000 --out set");
    let mut dataset = command.spawn().unwrap();
    wait_until(|| workspace.exists("set/.jailbreak-staging"));

    interrupt(&dataset);
    assert_eq!(dataset.wait().unwrap().code(), Some(INTERRUPTED));
    assert_eq!(workspace.list(""), ["tmp"]);
}
