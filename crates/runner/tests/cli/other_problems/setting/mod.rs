//! `gen`, `validate`, `dataset`, `grade` and `hunt` with a spec. The problem is
//! to add up N numbers.

mod grading;
mod inputs;
mod packages;
mod sets;

use std::collections::BTreeMap;
use std::fs;

use crate::workspace::Workspace;

const SPEC: &str = "N\nA[N]\n\n1 <= N <= 300\n1 <= A <= 1e9\n";

/// The flags for the problem, with a reference of which there are no mutants.
const PARTS: &str = "--spec input.spec --reference ref --mutants 0";

const GROUPS: &str = "\
[[group]]
name = 'small'
points = 30
constraints = ['N <= 3', 'A <= 9']

[[group]]
name = 'large'
points = 70
";

const SUM_CPP: &str = r#"#include <cstdio>
int values[305];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &values[i]);
    long long total = 0;
    for (int i = 0; i < n; i++) total += values[i];
    printf("%lld\n", (long long) total);
}
"#;

/// A program that adds `addend` for each number `$i`.
fn adding(addend: &str) -> String {
    format!("awk 'NR == 2 {{ for (i = 1; i <= NF; i++) s += {addend}; printf \"%.0f\\n\", s }}'")
}

fn summing() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("input.spec", SPEC);
    workspace.write("groups.toml", GROUPS);
    workspace.write("samples/1.in", "2\n1 9\n");
    workspace.write("samples/1.ans", "10\n");
    workspace.write("sum.cpp", SUM_CPP);
    workspace.script("ref", &adding("$i"));
    workspace
}

/// The text of each file directly in `folder`, by name.
fn contents(workspace: &Workspace, folder: &str) -> BTreeMap<String, String> {
    let names = workspace.list(folder).into_iter();
    let files = names.filter_map(|name| {
        let text = fs::read_to_string(workspace.path(folder).join(&name)).ok()?;
        Some((name, text))
    });
    files.collect()
}

/// The array of each input directly in `folder`.
fn arrays(workspace: &Workspace, folder: &str) -> Vec<Vec<u64>> {
    let files = contents(workspace, folder).into_iter();
    let inputs = files.filter(|(name, _)| name.rsplit('.').next() == Some("in"));
    inputs
        .map(|(_, text)| {
            text.split_whitespace()
                .skip(1)
                .map(|word| word.parse().unwrap())
                .collect()
        })
        .collect()
}
