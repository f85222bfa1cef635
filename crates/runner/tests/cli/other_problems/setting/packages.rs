//! Packages that `dataset` writes, as `--problem` reads them back.

use super::{adding, arrays, summing};
use crate::workspace::{Workspace, assert_has};

const PACKAGE: &str = "dataset --spec input.spec --reference sum.cpp --mutants 0 --minimize";

/// It accepts the answer, or one more.
const CHECKER: &str = "#include <fstream>
int main(int, char** files) {
    long long output = -9, answer;
    std::ifstream(files[2]) >> output;
    std::ifstream(files[3]) >> answer;
    return output != answer && output != answer + 1;
}
";

/// `near` is right only by [`CHECKER`], and `far` is not even then.
fn with_programs() -> Workspace {
    let workspace = summing();
    workspace.write("checker.cpp", CHECKER);
    workspace.script("near", &adding("$i + (i == 1)"));
    workspace.script("far", &adding("$i + 2"));
    workspace
}

#[test]
fn every_package_keeps_its_checker_its_validators_and_its_groups() {
    let workspace = with_programs();
    workspace.write("not_two.py", "import sys\nsys.exit(input() == '2')\n");
    let parts = "--checker checker.cpp --validator not_two.py --groups groups.toml --time-limit 1";
    for format in ["kattis", "dmoj"] {
        workspace.run(
            0,
            &format!("{PACKAGE} {parts} --format {format} --out {format}"),
        );
        let marks = workspace
            .run(0, &format!("judge {format} near --json"))
            .json();
        assert_eq!(marks["programs"][0]["points"], 100.0, "{format}");
        workspace.run(0, &format!("judge {format}"));
        workspace.run(
            1,
            &format!("stress far --problem {format} --shrink-time 0.1"),
        );
        let printed = workspace.run(
            1,
            &format!("validate samples --problem {format} --groups groups.toml"),
        );
        assert_has(&printed.out, "rejects it");
    }
}

#[test]
fn every_format_keeps_its_tolerance() {
    let workspace = with_programs();
    workspace.script("close", &adding("$i").replace("%.0f", "%.3f"));
    for format in ["flat", "oj", "icpc", "kattis", "dmoj"] {
        workspace.run(
            0,
            &format!("{PACKAGE} --tolerance 1e-6 --format {format} --out {format}"),
        );
        workspace.run(0, &format!("judge {format} close"));
        workspace.run(1, &format!("judge {format} far"));
        workspace.run(0, &format!("validate {format}"));
    }
}

#[test]
fn an_icpc_package_repeats_no_test_and_each_group_is_still_complete() {
    let workspace = summing();
    workspace.run(
        0,
        &format!("{PACKAGE} --groups groups.toml --format icpc --out pkg"),
    );
    let all = [
        arrays(&workspace, "pkg/data/secret/small"),
        arrays(&workspace, "pkg/data/secret/large"),
    ]
    .concat();
    assert_eq!(all.iter().filter(|array| **array == [1]).count(), 1);
    workspace.run(0, "grade pkg --mutants 0");
}

#[test]
fn plain_tests_that_need_a_checker_blame_nobody_without_it() {
    let workspace = with_programs();
    workspace.run(0, &format!("{PACKAGE} --checker checker.cpp --out tests"));
    assert_has(&workspace.run(2, "judge tests near").err, "needs a checker");
    workspace.run(0, "judge tests near --checker checker.cpp");
}

#[test]
fn the_validator_of_a_package_runs_by_itself_and_knows_the_groups() {
    let workspace = summing();
    workspace.write("samples/1.in", "2 \r\n1  19");
    workspace.write("samples/1.ans", "20 \n");
    workspace.run(
        0,
        &format!("{PACKAGE} --samples samples --groups groups.toml --format icpc --out pkg"),
    );
    let validate = "python3 pkg/input_validators/validate.py < pkg/data/sample/1-sample.in";
    workspace.shell(42, validate);
    workspace.shell(42, &format!("{validate} --group=large"));
    workspace.shell(43, &format!("{validate} --group=small"));

    // Once a setter has added to it, it counts as well as the spec.
    workspace.run(0, "validate pkg");
    workspace.edit(
        "pkg/input_validators/validate.py",
        "return ACCEPTED",
        "return REJECTED",
    );
    workspace.run(1, "validate pkg");
}
