//! A set knows its own constraints and limits, and a package works as it is
//! written.

use std::fs::{self, File};

use serde_json::Value;

use crate::processes::is_installed;
use crate::workspace::{Workspace, assert_has, data, finish};

const SMALL: &str = "dataset --size 2-4 --cases 3 --minimize";
const LARGE_MAP: &str = "jailbreak gen --size 9";

fn package_files(workspace: &Workspace, folder: &str) -> Vec<String> {
    workspace
        .shell(0, &format!("cd {folder} && find . -type f | LC_ALL=C sort"))
        .out
        .lines()
        .map(String::from)
        .collect()
}

#[test]
fn validate_grade_and_judge_take_the_constraints_from_the_manifest_unless_a_flag_replaces_them() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    workspace.run(0, &format!("{SMALL} --out set"));
    assert_has(&workspace.run(0, "grade set").out, "that can be exposed");
    assert_has(
        &workspace
            .shell(0, "rm set/2-* && jailbreak validate set")
            .err,
        "has lost 1 test",
    );
    workspace.shell(0, &format!("{LARGE_MAP} >set/mine.in"));
    assert_has(&workspace.run(1, "validate set").out, "it must be 2 to 4");
    workspace.shell(1, "cd set && jailbreak validate ../set/mine.in");
    workspace.run(0, "validate set --size 2-9");
    assert_has(
        &workspace.shell(0, "! jailbreak grade set").err,
        "mine.in: skipped 1 case",
    );
    assert_has(
        &workspace.run(2, "judge set right").err,
        "skipped set/mine.in, because its set allows at most 3 cases",
    );

    workspace.run(0, "dataset --size 2 --cases 1 --minimize --out tiny");
    assert_has(
        &workspace.run(2, "grade set tiny").err,
        "different constraints",
    );
    workspace.write(
        "tiny/manifest.json",
        workspace
            .read("tiny/manifest.json")
            .replace("\"cases\": 1,", "\"cases\": 0,"),
    );
    assert_has(
        &workspace.run(2, "validate tiny").err,
        "manifest.json: cases must be 1 to 10000 at line",
    );
    workspace.write("tiny/manifest.json", "");
    assert_has(
        &workspace.run(2, "validate tiny").err,
        "manifest.json: it is empty",
    );
}

#[test]
fn the_groups_come_from_the_manifest_whatever_they_are_called() {
    let workspace = Workspace::new();
    let group = |name: &str, size: &str| {
        format!("[[group]]\nname = '{name}'\npoints = 1\nsize = '{size}'\n")
    };
    workspace.write("groups.toml", group("sample", "4") + &group("data", "2"));
    workspace.run(
        0,
        &format!("{SMALL} --groups groups.toml --format kattis --out set"),
    );
    for path in ["set", "set/data/secret/data", "set/data/sample"] {
        workspace.run(0, &format!("validate {path}"));
    }
    assert_has(
        &workspace.run(0, "grade set/data/secret/sample").out,
        "in sample",
    );
    workspace.shell(0, "jailbreak gen --size 3 >set/data/secret/sample/mine.in");
    assert_has(&workspace.run(1, "validate set").out, "it must be 4 to 4");
}

#[test]
fn sets_that_earlier_releases_stored_keep_their_constraints_and_can_be_replaced() {
    for (name, largest) in [("longest-side", 120), ("grouped", 4)] {
        let workspace = Workspace::new();
        workspace.shell(
            0,
            &format!("cp -r '{}' set", data(&format!("saved-sets/{name}"))),
        );
        workspace.run(0, "validate set");
        workspace.shell(
            0,
            &format!("jailbreak gen --size {} >set/mine.in", largest + 1),
        );
        assert_has(
            &workspace.run(1, "validate set").out,
            &format!("it must be 2 to {largest}"),
        );
        workspace.run(0, "dataset --size 2 --cases 1 --minimize --out set --force");
        let mut others = package_files(&workspace, "set");
        others.retain(|name| {
            !workspace
                .read("set/manifest.json")
                .contains(&format!("\"{}\"", &name[2..]))
        });
        assert_eq!(others, ["./manifest.json", "./mine.in"]);
    }
}

#[test]
fn a_packages_limits_bind_in_every_language_unless_a_flag_replaces_them() {
    if !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.fetch("programs/right/zero_one.py", "my.py");
    let limits = |words: &str| {
        let result = crate::stressing::json(&workspace, 0, &format!("my.py {words}"));
        (
            result["time_limit"].as_f64().unwrap(),
            result["memory_limit"].as_u64().unwrap(),
        )
    };
    for format in ["icpc", "kattis", "dmoj"] {
        workspace.run(
            0,
            &format!("{SMALL} --format {format} --time-limit 7.5 --memory-limit 99 --out {format}"),
        );
        assert_eq!(limits(&format!("--input {format}")), (7.5, 99));
    }
    assert_eq!(limits("--input icpc/data/sample --time-limit 9"), (9.0, 99));

    workspace.write("icpc/problem.yaml", "limits: {memory: 64}");
    workspace.write(
        "large.py",
        "ballast = b'x' * (80 << 20)\n".to_owned() + &workspace.read("my.py"),
    );
    let result: Value =
        serde_json::from_str(&workspace.run(1, "judge icpc large.py --json").out).unwrap();
    assert_eq!(result["programs"][0]["verdict"], "memory-limit");
    workspace.run(0, "judge icpc/data/sample large.py --memory-limit 200");
    assert_has(
        &workspace
            .run(1, "run --input icpc/data/sample --program large.py")
            .out,
        "over 64 MB",
    );
}

#[test]
fn each_submission_is_laid_out_as_its_system_needs() {
    if !is_installed("javac") || !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write(
        "src/my.c",
        "#include \"../lib/solver.c\" // the whole of it\n",
    );
    workspace.write("lib/solver.c", "#include <levels.h>\n");
    workspace.fetch("programs/right/levels.c", "searched/levels.h");
    workspace.fetch("programs/right/Escape.java", "fast.java");
    workspace.write(
        "fast.java",
        format!("\u{feff}{}", workspace.read("fast.java")),
    );
    workspace.write("zed.py", "import solver\n");
    workspace.fetch("programs/right/zero_one.py", "solver.py");
    let programs = "--accepted src/my.c --accepted fast.java --accepted zed.py --time-limit 60";
    let mut dataset = workspace.command(&format!(
        "{SMALL} {programs} --format domjudge --out set.zip"
    ));
    finish(0, dataset.env("CFLAGS", "-Isearched"));

    let mut zip = zip::ZipArchive::new(File::open(workspace.path("set.zip")).unwrap()).unwrap();
    for folder in ["my", "fast", "zed"] {
        assert!(
            zip.by_name(&format!("submissions/accepted/{folder}/"))
                .unwrap()
                .is_dir()
        );
    }
    zip.extract(workspace.path("set")).unwrap();
    let files = [
        "fast/Escape.java",
        "my/levels.h",
        "my/my.c",
        "my/solver.h",
        "textbook.cpp",
        "zed/main.py",
        "zed/solver.py",
    ];
    assert_eq!(
        package_files(&workspace, "set/submissions/accepted"),
        files.map(|name| format!("./{name}"))
    );
    workspace.shell(
        0,
        "cd set/submissions/accepted && cc -fsyntax-only my/my.c && javac -encoding UTF-8 fast/*.java",
    );
    assert_has(
        &workspace.read("set/submissions.json"),
        r#""entry_point": "main.py""#,
    );
}

#[test]
fn a_program_that_its_system_would_not_compile_is_refused_and_nothing_is_written() {
    let workspace = Workspace::new();
    workspace.write("old.cpp", "void f() throw(int) {}\nint main() {}\n");
    workspace.write("flagged.c", "int main() { return NEEDED; }\n");
    for name in ["old.cpp", "flagged.c"] {
        let mut dataset =
            workspace.command(&format!("{SMALL} --format icpc --program {name} --out set"));
        assert_has(
            &finish(2, dataset.env("CFLAGS", "-DNEEDED=0")).err,
            &format!("{name} cannot go in the package"),
        );
    }
    assert!(!workspace.path("set").exists());
}

#[test]
fn a_submission_is_judged_without_a_macro_that_its_system_does_not_define() {
    let workspace = Workspace::new();
    workspace.fetch("programs/right/levels.c", "a.c");
    workspace.write(
        "a.c",
        "#ifndef ONLINE_JUDGE\n#define main(none) main() { return 1; } int unused()\n#endif\n"
            .to_owned()
            + &workspace.read("a.c"),
    );
    workspace.run(
        0,
        &format!("{SMALL} --format dmoj --accepted a.c --out dmoj"),
    );
    assert_has(
        &workspace
            .run(
                1,
                &format!("{SMALL} --format kattis --accepted a.c --out kattis"),
            )
            .out,
        "a.c fails",
    );
}

#[test]
fn points_add_up_exactly_and_no_batch_of_dmoj_follows_one_of_no_points() {
    let workspace = Workspace::new();
    let group = |(name, points)| format!("[[group]]\nname = '{name}'\npoints = {points}\n");
    workspace.write(
        "groups.toml",
        [("free", 0.0), ("a", 0.1), ("b", 0.2)].map(group).concat(),
    );
    for format in ["kattis", "dmoj"] {
        workspace.run(
            0,
            &format!("{SMALL} --groups groups.toml --format {format} --out {format}"),
        );
    }
    assert_has(
        &workspace.read("kattis/data/testdata.yaml"),
        "range: 0 0.3\n",
    );
    let batches = fs::read_to_string(workspace.path("dmoj/init.yml")).unwrap();
    let points: Vec<&str> = batches
        .lines()
        .filter_map(|line| line.strip_prefix("- points: "))
        .collect();
    assert_eq!(points, ["0.1", "0.2", "0", "0"]);
}
