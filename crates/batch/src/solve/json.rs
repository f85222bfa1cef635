//! The answer to one map, as JSON.

use std::fmt::Write;

use jailbreak_core::Escape;
use serde_json::json;

/// Appends the line for one case. Rows and columns are counted from 1.
pub fn push_line(out: &mut String, case: u64, answer: Option<i64>, escape: Option<&Escape>) {
    let doors = escape.map(Escape::doors).unwrap_or_default();
    let places: Vec<[usize; 2]> = doors
        .iter()
        .map(|door| [door.row + 1, door.column + 1])
        .collect();
    // A JSON object would put the keys in alphabetical order.
    let _infallible = writeln!(
        out,
        r#"{{"case":{case},"answer":{},"doors":{}}}"#,
        json!(answer),
        json!(places)
    );
}
