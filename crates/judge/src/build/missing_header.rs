//! Finding the standard headers that a C++ source lacks. One library includes
//! some headers through others where the next does not, and the errors that
//! follow seldom name them.

use std::collections::HashSet;

use crate::source::words;
use crate::{Error, SourceFile};

/// Each header, with the names that contest solutions use from it.
const HEADERS: [(&str, &[&str]); 27] = [
    (
        "algorithm",
        &[
            "sort",
            "stable_sort",
            "reverse",
            "fill",
            "unique",
            "lower_bound",
            "upper_bound",
            "min_element",
            "max_element",
            "next_permutation",
            "count_if",
            "min",
            "max",
        ],
    ),
    ("array", &["array"]),
    ("bitset", &["bitset"]),
    ("cassert", &["assert"]),
    (
        "climits",
        &["INT_MAX", "INT_MIN", "LLONG_MAX", "LLONG_MIN", "LONG_MAX"],
    ),
    (
        "cmath",
        &[
            "sqrt", "pow", "floor", "ceil", "fabs", "log2", "hypot", "atan2",
        ],
    ),
    (
        "cstdint",
        &[
            "int8_t",
            "int16_t",
            "int32_t",
            "int64_t",
            "uint8_t",
            "uint32_t",
            "uint64_t",
            "INT32_MAX",
        ],
    ),
    ("cstdio", &["printf", "scanf", "puts", "getchar"]),
    ("cstdlib", &["malloc", "exit", "atoi"]),
    (
        "cstring",
        &["memset", "memcpy", "strlen", "strcmp", "strcpy"],
    ),
    ("deque", &["deque"]),
    ("functional", &["function", "greater"]),
    ("iomanip", &["setprecision", "setw", "setfill"]),
    ("iostream", &["cin", "cout"]),
    ("limits", &["numeric_limits"]),
    ("list", &["list"]),
    ("map", &["map", "multimap"]),
    (
        "numeric",
        &["accumulate", "iota", "gcd", "lcm", "partial_sum"],
    ),
    ("queue", &["queue", "priority_queue"]),
    ("set", &["set", "multiset"]),
    (
        "sstream",
        &["stringstream", "istringstream", "ostringstream"],
    ),
    ("stack", &["stack"]),
    ("string", &["string", "getline", "to_string"]),
    ("tuple", &["tuple", "make_tuple", "tie"]),
    ("unordered_map", &["unordered_map"]),
    ("unordered_set", &["unordered_set"]),
    ("vector", &["vector"]),
];

/// The fewest headers with which `source` compiles. There are none if no header
/// helps. `compiles_with` tries it with some.
pub(super) fn find(
    source: &SourceFile,
    mut compiles_with: impl FnMut(&[&str]) -> Result<bool, Error>,
) -> Result<Vec<&'static str>, Error> {
    let mut needed = suspects(source);
    if needed.is_empty() || !compiles_with(&needed)? {
        return Ok(Vec::new());
    }
    for suspect in needed.clone() {
        let mut others = needed.clone();
        others.retain(|&other| other != suspect);
        if !others.is_empty() && compiles_with(&others)? {
            needed = others;
        }
    }
    Ok(needed)
}

/// The headers that `source` uses a name from, and does not include.
fn suspects(source: &SourceFile) -> Vec<&'static str> {
    let (directives, code): (Vec<String>, Vec<String>) = source
        .lines()
        .map(|line| line.text)
        .partition(|line| line.starts_with('#') && line.contains("include"));
    let directives = directives.concat();
    if directives.contains("bits/stdc++.h") {
        return Vec::new();
    }
    let words: HashSet<&str> = code.iter().flat_map(|line| words(line)).collect();
    let used = HEADERS
        .iter()
        .filter(|(_, names)| names.iter().any(|name| words.contains(name)));
    let headers = used.map(|&(header, _)| header);
    headers
        .filter(|header| !directives.contains(&format!("<{header}>")))
        .collect()
}

/// One line that names the missing `headers`.
pub(super) fn describe(headers: &[&str]) -> String {
    let includes: Vec<String> = headers
        .iter()
        .map(|header| format!("#include <{header}>"))
        .collect();
    format!(
        "it lacks {}, and compiles once that is added",
        includes.join(" and ")
    )
}
