//! A set knows its own constraints and limits, and a package works as it is
//! written.

use std::fs::File;

use crate::processes::is_installed;
use crate::workspace::{Workspace, assert_has, data, finish};

const SMALL: &str = "dataset --size 2-4 --cases 3 --minimize";
const TINY: &str = "dataset --size 2 --cases 1 --minimize";

/// The path of each file under `folder`, relative to it and sorted.
fn package_files(workspace: &Workspace, folder: &str) -> Vec<String> {
    let find = format!("cd {folder} && find . -type f | LC_ALL=C sort");
    let found = workspace.shell(0, &find).out;
    let names = found.lines().map(|line| line.strip_prefix("./").unwrap());
    names.map(String::from).collect()
}

#[test]
fn validate_grade_and_judge_take_the_constraints_from_the_manifest_unless_a_flag_replaces_them() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    workspace.run(0, &format!("{SMALL} --out set"));

    let graded = workspace.run(0, "grade set");
    assert_has(&graded.out, "that can be exposed");

    let validated = workspace.shell(0, "rm set/2-* && jailbreak validate set");
    assert_has(&validated.err, "has lost 1 test");

    // This map is too large for the set.
    workspace.shell(0, "jailbreak gen --size 9 >set/mine.in");
    let validated = workspace.run(1, "validate set");
    assert_has(&validated.out, "it must be 2 to 4");
    workspace.shell(1, "cd set && jailbreak validate ../set/mine.in");
    workspace.run(0, "validate set --size 2-9");

    let graded = workspace.run(2, "grade set");
    assert_has(&graded.err, "mine.in: skipped 1 case");

    let judged = workspace.run(2, "judge set right");
    let reason = "skipped set/mine.in, because its set allows at most 3 cases";
    assert_has(&judged.err, reason);

    workspace.run(0, &format!("{TINY} --out tiny"));
    let mixed = workspace.run(2, "grade set tiny");
    assert_has(&mixed.err, "different constraints");

    workspace.edit("tiny/manifest.json", r#""cases": 1,"#, r#""cases": 0,"#);
    let errors = workspace.run(2, "validate tiny").err;
    assert_has(&errors, "manifest.json: cases must be 1 to 10000 at line");

    workspace.write("tiny/manifest.json", "");
    let errors = workspace.run(2, "validate tiny").err;
    assert_has(&errors, "manifest.json: it is empty");
}

const GROUPS_NAMED_LIKE_FOLDERS: &str = "\
[[group]]
name = 'sample'
points = 1
size = '4'

[[group]]
name = 'data'
points = 1
size = '2'
";

#[test]
fn the_groups_come_from_the_manifest_whatever_they_are_called() {
    let workspace = Workspace::new();
    workspace.write("groups.toml", GROUPS_NAMED_LIKE_FOLDERS);
    let dataset = format!("{SMALL} --groups groups.toml --format kattis --out set");
    workspace.run(0, &dataset);

    for path in ["set", "set/data/secret/data", "set/data/sample"] {
        workspace.run(0, &format!("validate {path}"));
    }

    let graded = workspace.run(0, "grade set/data/secret/sample");
    assert_has(&graded.out, "in sample");

    workspace.shell(0, "jailbreak gen --size 3 >set/data/secret/sample/mine.in");
    let validated = workspace.run(1, "validate set");
    assert_has(&validated.out, "it must be 4 to 4");
}

#[test]
fn sets_that_earlier_releases_stored_keep_their_constraints_and_can_be_replaced() {
    for (name, largest) in [("longest-side", 120), ("grouped", 4)] {
        let workspace = Workspace::new();
        let saved = data(&format!("saved-sets/{name}"));
        workspace.shell(0, &format!("cp -r '{saved}' set"));
        workspace.run(0, "validate set");

        let too_large = largest + 1;
        let generate = format!("jailbreak gen --size {too_large} >set/mine.in");
        workspace.shell(0, &generate);
        let validated = workspace.run(1, "validate set");
        assert_has(&validated.out, &format!("it must be 2 to {largest}"));

        workspace.run(0, &format!("{TINY} --out set --force"));
        let manifest = workspace.read("set/manifest.json");
        let mut unlisted = package_files(&workspace, "set");
        unlisted.retain(|name| !manifest.contains(&format!("\"{name}\"")));
        assert_eq!(unlisted, ["manifest.json", "mine.in"]);
    }
}

#[test]
fn a_packages_limits_bind_in_every_language_unless_a_flag_replaces_them() {
    if !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.fetch("programs/right/zero_one.py", "my.py");

    let dataset = format!("{SMALL} --time-limit 7.5 --memory-limit 99");
    for format in ["icpc", "kattis", "dmoj"] {
        workspace.run(0, &format!("{dataset} --format {format} --out {format}"));

        let result = workspace.stress_json(0, &format!("my.py --input {format}"));
        assert_eq!(result["time_limit"], 7.5, "{format}");
        assert_eq!(result["memory_limit"], 99, "{format}");
    }

    let words = "my.py --input icpc/data/sample --time-limit 9";
    let result = workspace.stress_json(0, words);
    assert_eq!(result["time_limit"], 9.0);
    assert_eq!(result["memory_limit"], 99);

    workspace.write("icpc/problem.yaml", "limits: {memory: 64, time_limit: 9}");
    let ballast = "ballast = b'x' * (80 << 20)";
    let right = workspace.read("my.py");
    workspace.write("large.py", format!("{ballast}\n{right}"));

    let judged = workspace.run(1, "judge icpc large.py --json").json();
    assert_eq!(judged["programs"][0]["verdict"], "memory-limit");
    workspace.run(0, "judge icpc/data/sample large.py --memory-limit 200");

    let run = workspace.run(1, "run --input icpc/data/sample --program large.py");
    assert_has(&run.out, "over 64 MB");
}

#[test]
fn each_submission_is_laid_out_as_its_system_needs() {
    if !is_installed("javac") || !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();

    // The C program is spread over three folders.
    let include = "#include \"../lib/solver.c\" // the whole of it\n";
    workspace.write("src/my.c", include);
    workspace.write("lib/solver.c", "#include <levels.h>\n");
    workspace.fetch("programs/right/levels.c", "searched/levels.h");

    // The Java file has a byte-order mark, and is not named after its class.
    workspace.fetch("programs/right/Escape.java", "fast.java");
    let java = workspace.read("fast.java");
    workspace.write("fast.java", format!("\u{feff}{java}"));

    // The Python program imports its neighbour.
    workspace.write("zed.py", "import solver\n");
    workspace.fetch("programs/right/zero_one.py", "solver.py");

    let programs = "--accepted src/my.c --accepted fast.java --accepted zed.py";
    let flags = "--time-limit 60 --format domjudge --out set.zip";
    let mut dataset = workspace.command(&format!("{SMALL} {programs} {flags}"));
    dataset.env("CFLAGS", "-Isearched");
    finish(0, &mut dataset);

    let file = File::open(workspace.path("set.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    for program in ["my", "fast", "zed"] {
        let folder = format!("submissions/accepted/{program}/");
        assert!(zip.by_name(&folder).unwrap().is_dir(), "{folder}");
    }

    zip.extract(workspace.path("set")).unwrap();
    let files = package_files(&workspace, "set/submissions/accepted");
    let expected = [
        "fast/Escape.java",
        "my/levels.h",
        "my/my.c",
        "my/solver.h",
        "textbook.cpp",
        "zed/main.py",
        "zed/solver.py",
    ];
    assert_eq!(files, expected);

    let build = "cd set/submissions/accepted \
        && cc -fsyntax-only my/my.c \
        && javac -encoding UTF-8 fast/*.java";
    workspace.shell(0, build);

    let submissions = workspace.read("set/submissions.json");
    assert_has(&submissions, r#""entry_point": "main.py""#);
}

const OLD_CPP: &str = "\
void f() throw(int) {}
int main() {}
";

#[test]
fn a_program_that_its_system_would_not_compile_is_refused_and_nothing_is_written() {
    let workspace = Workspace::new();
    workspace.write("old.cpp", OLD_CPP);
    workspace.write("flagged.c", "int main() { return NEEDED; }\n");

    for name in ["old.cpp", "flagged.c"] {
        let words = format!("{SMALL} --format icpc --program {name} --out set");
        let mut dataset = workspace.command(&words);
        dataset.env("CFLAGS", "-DNEEDED=0");

        let refused = finish(2, &mut dataset);
        assert_has(&refused.err, &format!("{name} cannot go in the package"));
    }
    assert!(!workspace.exists("set"));
}

/// Makes the C program after it fail unless `ONLINE_JUDGE` is defined.
const NEEDS_ONLINE_JUDGE: &str = "\
#ifndef ONLINE_JUDGE
#define main(none) main() { return 1; } int unused()
#endif
";

#[test]
fn a_submission_is_judged_without_a_macro_that_its_system_does_not_define() {
    let workspace = Workspace::new();
    workspace.fetch("programs/right/levels.c", "a.c");
    let right = workspace.read("a.c");
    workspace.write("a.c", format!("{NEEDS_ONLINE_JUDGE}{right}"));

    let dataset = format!("{SMALL} --accepted a.c");
    workspace.run(0, &format!("{dataset} --format dmoj --out dmoj"));

    let kattis = workspace.run(1, &format!("{dataset} --format kattis --out kattis"));
    assert_has(&kattis.out, "a.c fails");
}

const GROUPS_WITH_FRACTIONS: &str = "\
[[group]]
name = 'free'
points = 0

[[group]]
name = 'a'
points = 0.1

[[group]]
name = 'b'
points = 0.2
";

#[test]
fn points_add_up_exactly_and_no_batch_of_dmoj_follows_one_of_no_points() {
    let workspace = Workspace::new();
    workspace.write("groups.toml", GROUPS_WITH_FRACTIONS);
    let dataset = format!("{SMALL} --groups groups.toml");

    workspace.run(0, &format!("{dataset} --format kattis --out kattis"));
    let settings = workspace.read("kattis/data/testdata.yaml");
    assert_has(&settings, "range: 0 0.3\n");

    workspace.run(0, &format!("{dataset} --format dmoj --out dmoj"));
    let batches = workspace.read("dmoj/init.yml");
    let points: Vec<&str> = batches
        .lines()
        .filter_map(|line| line.strip_prefix("- points: "))
        .collect();
    assert_eq!(points, ["0.1", "0.2", "0", "0"]);
}
