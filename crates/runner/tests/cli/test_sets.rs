//! `dataset`, `grade`, `judge` and `gen --out`.

use serde_json::Value;

use crate::workspace::{Workspace, assert_has};

/// Constraints that just hold the sample. Grading within them is quick.
const SAMPLE_LIMITS: &str = "--size 2-11 --cases 3";

#[test]
fn a_weak_set_lets_the_pocket_faults_through_until_it_has_the_suggested_input() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "tests/sample.in");
    workspace.write("tests/sample.out", "4\r\n0\r\n9");
    workspace.fetch("programs/wrong/pocket.cpp", "pocket.cpp");
    let graded = || -> Value {
        serde_json::from_str(
            &workspace
                .run(
                    1,
                    &format!("grade tests --json --program pocket.cpp {SAMPLE_LIMITS}"),
                )
                .out,
        )
        .unwrap()
    };
    let before = graded();
    assert_eq!(
        (&before["faults"][0]["name"], &before["faults"][0]["caught"]),
        (&"unreached-minus-one".into(), &false.into())
    );
    assert_eq!(
        (&before["programs"][0]["caught"], &before["wrong_answers"]),
        (&false.into(), &serde_json::json!([]))
    );

    workspace.write(
        "tests/deeper/pocket.in",
        workspace
            .shell(0, before["faults"][0]["example"].as_str().unwrap())
            .out,
    );
    workspace.run(0, "validate tests");
    let after = graded();
    assert_eq!(
        (&after["faults"][0]["file"], &after["programs"][0]["case"]),
        (&"tests/deeper/pocket.in".into(), &1.into())
    );
    assert_eq!(after["coverage"]["with_pocket"], 1);
}

#[test]
fn wrong_missing_and_surplus_answers_are_named_and_illegal_cases_are_ignored() {
    let workspace = Workspace::new();
    for (name, answers) in [("a", "4 1 9"), ("b", "4 0"), ("c", "4 0 9 7")] {
        workspace.fetch("sample.in", &format!("{name}.in"));
        workspace.write(&format!("{name}.ans"), answers);
    }
    workspace.write("wide.in", format!("$${0}\n..{0}\n", ".".repeat(200)));
    let printed = workspace.run(1, "grade .");
    assert_has(&printed.out, "a.ans: case 2 has 1, but the answer is 0");
    assert_has(&printed.out, "b.ans: it ends before the answer to case 3");
    assert_has(
        &printed.out,
        "c.ans: it goes on with 7 after the last answer",
    );
    assert_has(&printed.out, "not caught: no-room-for-the-ring");
    assert_has(&printed.err, "wide.in: skipped 1 case");
}

const GROUPS: &str = "[[group]]\nname = 'small'\npoints = 30\nsize = '2-6'\npockets = false\n\n[[group]]\nname = 'full'\npoints = 70\n";

#[test]
fn a_dataset_adds_a_test_only_for_a_program_that_it_does_not_fail_and_reports_one_that_nothing_fails()
 {
    let workspace = Workspace::new();
    workspace.compile("programs/wrong/pocket.cpp", "pocket");
    workspace.compile("programs/right/levels.c", "right");
    // This fails any file of one case that is not in the plain set.
    workspace.write("script", "#!/bin/sh\ncat >in$$; [ $(head -n 1 in$$) = 1 ] && ! grep -qx $(cksum <in$$ | tr -d ' ') seen && exit 1\n./right <in$$\n");
    workspace.run(0, "dataset --size 2-7 --cases 50 --out plain");
    workspace.shell(
        0,
        "cp script picky; chmod +x picky; for f in plain/*.in; do cksum <$f | tr -d ' '; done >seen",
    );
    let printed = workspace
        .run(
            0,
            "dataset --size 2-7 --cases 50 --out set --program pocket --program picky --time 300",
        )
        .out;
    assert_eq!(
        workspace.list("set").len(),
        workspace.list("plain").len() + 2
    );
    assert_has(&printed, "-fails-picky.in, which fails picky: crash");
    let printed = workspace
        .run(1, "dataset --size 2-7 --cases 50 --out other --program right --accepted pocket --time 0.1")
        .out;
    assert_has(&printed, "Found no test that fails right");
    assert_has(&printed, "pocket fails");
}

#[test]
fn dataset_warns_of_a_program_that_fails_only_some_of_the_time() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    workspace.compile("programs/wrong/pocket.cpp", "pocket");
    // It fails the first two times that it sees a file, and never again.
    workspace.write(
        "flaky",
        "#!/bin/sh\ntext=$(cat)\nseen=seen-$(echo \"$text\" | cksum | tr -d ' ')\n\
         mkdir $seen-1 || mkdir $seen-2 || { echo \"$text\" | ./right; exit; }\nexit 1\n",
    );
    workspace.shell(0, "chmod +x flaky");
    let warnings = workspace
        .run(
            0,
            "dataset --size 2-5 --cases 9 --out set --program flaky --program pocket",
        )
        .err;
    assert_has(&warnings, "flaky fails its tests only some of the time");
    assert!(!warnings.contains("pocket"));
}

#[test]
fn a_dataset_catches_a_visit_stamp_of_one_byte() {
    let workspace = Workspace::new();
    workspace.compile("../crates/runner/tests/programs/faulty.cpp", "faulty");
    for seed in 0..2 {
        workspace.run(
            0,
            &format!("dataset --size 2-12 --seed {seed} --out {seed}"),
        );
        let file = workspace
            .list(&seed.to_string())
            .into_iter()
            .find(|name| name.ends_with("late-growth.in"))
            .unwrap();
        workspace.shell(
            1,
            &format!(
                "./faulty byte-stamp <{seed}/{file} | cmp - {seed}/{}",
                file.replace(".in", ".ans")
            ),
        );
    }
}

#[test]
fn groups_reach_the_package_and_validate_and_grade_take_them_too() {
    let workspace = Workspace::new();
    workspace.write("groups.toml", GROUPS);
    workspace.fetch("programs/wrong/pocket.cpp", "my pocket.cpp");
    let constraints = "--size 2-10 --cases 20 --groups groups.toml";
    let limits = "--time-limit 2.5 --memory-limit 300";
    workspace.run(
        0,
        &format!(
            "dataset {constraints} {limits} --format kattis --program my~pocket.cpp --out set"
        ),
    );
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
    workspace.run(0, &format!("validate set {constraints}"));
    assert_has(
        &workspace.run(0, &format!("grade set {constraints}")).out,
        "that can be exposed in small",
    );
    workspace.write("set/data/secret/small/pocket.in", "1\n3 3\n$*$\n*.*\n***\n");
    assert_has(
        &workspace.run(1, &format!("validate set {constraints}")).out,
        "sealed pocket, at row 2, column 2",
    );
    assert_has(
        &workspace.run(2, &format!("grade set {constraints}")).err,
        "skipped 1 case",
    );
    assert_has(
        &workspace
            .run(2, &format!("validate set/data/sample {constraints}"))
            .err,
        "small has no tests",
    );

    workspace.write("set/data/secret/smal/1.in", "1\n2 2\n$$\n..\n");
    assert_has(
        &workspace.run(1, &format!("validate set {constraints}")).err,
        "smal/1.in is in no group",
    );
    workspace.shell(0, "jailbreak gen --size 101 >large.in");
    assert_has(
        &workspace.run(2, "grade large.in --size 101").err,
        "no known fault was tried",
    );

    workspace.write("groups.toml", GROUPS.replace("2-6", "2-60"));
    assert_has(
        &workspace
            .run(2, &format!("dataset {constraints} --out bad"))
            .err,
        "groups.toml: line 4: size 2-60",
    );
    assert!(!workspace.path("bad").exists());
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
        assert_has(
            &workspace
                .run(1, &format!("grade {folder} {SAMPLE_LIMITS}"))
                .out,
            &format!("{answers}: case 3 has 8"),
        );
        assert_eq!(
            workspace.run(0, &format!("validate {folder}")).out,
            format!("{folder}/{input}: legal, 3 cases\n")
        );
    }
    workspace.compile("programs/right/levels.c", "right");
    assert_has(
        &workspace.run(0, "stress --input a b c d right").out,
        "passed 12 maps",
    );
}

#[test]
fn judge_gives_every_program_its_verdict_on_the_files_as_they_are() {
    let workspace = Workspace::new();
    workspace.compile("../crates/runner/tests/programs/faulty.cpp", "faulty");
    workspace.fetch("sample.in", "tests/1.in");
    workspace.write("tests/2.in", "1\r\n3 3\r\n*#*\r\n*$*\r\n*$*\r\n");
    workspace.write("class/=<b>.c", "not C");
    workspace.fetch("programs/right/levels.c", "class/right.c");
    workspace.shell(
        0,
        "for m in needs-plain-lf sleeps; do printf '#!/bin/sh\nexec ./faulty %s\n' $m >$m; chmod +x $m; done",
    );
    let printed = workspace.run(
        1,
        "judge tests class needs-plain-lf sleeps --time-limit 0.2 --json --out out",
    );
    assert_has(&printed.err, "tests/2.in: the programs get it as it is");
    let result: Value = serde_json::from_str(&printed.out).unwrap();
    let programs = result["programs"].as_array().unwrap();
    let verdicts: Vec<_> = programs
        .iter()
        .map(|program| program["verdict"].as_str().unwrap())
        .collect();
    assert_eq!(
        (verdicts[0], verdicts[1], verdicts[3]),
        ("compile-error", "pass", "time-limit")
    );
    assert!(
        programs[2]["tests"][0]["verdict"] == "pass"
            && programs[2]["tests"][1]["verdict"] != "pass"
    );
    assert!(result["suggested_time_limit"] == 0.5 && programs[3]["safely_too_slow"] == true);
    assert_eq!(workspace.column("out/verdicts.csv", "verdict").len(), 7);
    assert!(!workspace.read("out/verdicts.html").contains("<b>"));

    workspace.compile("programs/right/levels.c", "right");
    workspace.run(0, "judge tests right");
    workspace.write("mixed/b.rb", "");
    workspace.fetch("programs/right/levels.c", "mixed/a.c");
    assert_has(
        &workspace.run(2, "judge tests mixed").err,
        "mixed/b.rb did not run",
    );
    workspace.write("tests/1.ans", "4 0 8");
    assert_has(
        &workspace.run(2, "judge tests right").err,
        "1.ans: case 3 has 8",
    );
}

#[test]
fn gen_writes_the_maps_that_it_would_print_whatever_the_threads_and_shards() {
    let workspace = Workspace::new();
    let flags = "gen --count 95 --size 2-9 --seed 4";
    for more in [
        "--threads 1 --out one",
        "--threads 3 --out three",
        "--shard 1/2 --out a",
        "--shard 2/2 --out b",
    ] {
        workspace.run(0, &format!("{flags} --cases 9 {more}"));
    }
    workspace.shell(
        0,
        "diff -r one three && cp b/*.in b/*.ans a && diff -r -x manifest.json one a",
    );
    let printed = workspace.run(0, flags).out;
    assert_eq!(
        workspace.shell(0, "echo 95; tail -q -n +2 one/*.in").out,
        printed
    );
    assert_eq!(
        workspace.shell(0, "cat one/*.ans").out,
        workspace.shell(0, "jailbreak solve one/*.in").out
    );
    let manifest: Value = serde_json::from_str(&workspace.read("one/manifest.json")).unwrap();
    assert!(manifest["tests"][10]["input"] == "11.in" && manifest["tests"][10]["cases"] == 5);
    workspace.write("one/99.in", "mine");
    workspace.run(0, "gen --out one --force");
    assert_eq!(
        workspace.list("one"),
        ["1.ans", "1.in", "99.in", "manifest.json"]
    );
}

#[test]
fn force_replaces_an_earlier_set_and_nothing_else() {
    let workspace = Workspace::new();
    workspace.run(0, "dataset --size 2-11 --format kattis --out set");
    workspace.write("set/data/mine.txt", "mine");
    assert_has(
        &workspace.run(2, "dataset --out set").err,
        "set is not empty",
    );
    workspace.write("set/problem.yaml", "edited");
    assert_has(
        &workspace
            .run(2, "dataset --size 2-11 --format icpc --out set --force")
            .err,
        "problem.yaml is your own, has your edits",
    );
    workspace.run(0, "dataset --size 2-11 --format oj --out set --force");
    assert_eq!(workspace.read("set/problem.yaml"), "edited");
    assert_eq!(workspace.list("set/data"), ["mine.txt"]);
    assert_eq!(workspace.list("set").len(), 2 * 44 + 3);
    assert_eq!(workspace.read("set/01-sample.out"), "4\n0\n9\n");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_dataset_leaves_nothing() {
    let workspace = Workspace::new();
    let mut child = workspace
        .command("dataset --rounds 1000 --out set")
        .spawn()
        .unwrap();
    crate::processes::wait_until(|| workspace.path("set/.jailbreak-staging").exists());
    crate::processes::interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(workspace.list(""), ["tmp"]);
}
