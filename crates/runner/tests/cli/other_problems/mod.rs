//! The commands on problems other than Jailbreak. The problem is usually to
//! double a number, and most programs are shell scripts, which start quickly.

mod blame;
mod causes;
mod fixing;
mod folders;
mod judging;
mod marks;
mod searching;
mod setting;
mod specs;
mod timing;
mod warm_starts;

use crate::workspace::Workspace;

const RIGHT: &str = "read n; echo $((2 * n))";

/// It fails on every multiple of 3, and 21 is the first that [`GENERATOR`]
/// prints.
const WRONG: &str = "read n; echo $((n % 3 ? 2 * n : 1))";

const GENERATOR: &str = "echo $(($1 * 7 % 1000))";

/// The flags for the problem that [`doubling`] writes.
const PARTS: &str = "--reference ref --generator gen --time 0.2";

fn doubling() -> Workspace {
    let workspace = Workspace::new();
    workspace.script("ref", RIGHT);
    workspace.script("gen", GENERATOR);
    workspace.script("right", RIGHT);
    workspace.script("wrong", WRONG);
    workspace
}

/// For each case, it prints the sum and the least of a list.
const SUM_C: &str = r#"#include <stdio.h>
int a[60];
int main(void) {
    int cases, n;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d", &n);
        int least = 2e9;
        long long sum = 0;
        for (int i = 0; i < n; i++) {
            scanf("%d", &a[i]);
            if (a[i] < least) least = a[i];
            sum += a[i];
        }
        printf("%lld %d\n", (long long)sum, least);
    }
}
"#;

/// A workspace with [`SUM_C`] as `ref.c`, and its spec as `in.spec`.
fn summing() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ref.c", SUM_C);
    let spec = "T\nrepeat T:\n    N\n    A[N]\n\n1 <= T <= 3\n1 <= N <= 60\n1 <= A <= 1e9\n";
    workspace.write("in.spec", spec);
    workspace
}

/// Writes `STEM.in` and `STEM.ans`.
fn write_test(workspace: &Workspace, stem: &str, number: u32) {
    workspace.write(&format!("{stem}.in"), format!("{number}\n"));
    workspace.write(&format!("{stem}.ans"), format!("{}\n", 2 * number));
}

/// Writes an ICPC package, `pkg`. Only its last test catches [`WRONG`].
fn write_package(workspace: &Workspace, problem_yaml: &str) {
    workspace.write("pkg/problem.yaml", problem_yaml);
    write_test(workspace, "pkg/data/sample/1", 1);
    write_test(workspace, "pkg/data/secret/1", 5);
    write_test(workspace, "pkg/data/secret/2", 6);
    workspace.script("pkg/submissions/accepted/a.sh", RIGHT);
}
