//! What `gen` prints, other than inputs.

use anyhow::Result;
use jailbreak_gen::{Family, Mix};
use jailbreak_harness::layout::table;
use jailbreak_harness::text::counted;

use super::bulk::WrittenTests;

const TITLES: [&str; 3] = ["family", "least side", "maps"];

/// The one column of numbers under [`TITLES`].
const LEAST_SIDE_COLUMN: usize = 1;

/// A table of the families and the mixes.
pub fn list_families() -> Result<String> {
    let mut rows = vec![TITLES.map(String::from).to_vec()];
    for family in Family::all() {
        let remark = if family.is_planted() {
            " (answer known by construction)"
        } else {
            ""
        };
        rows.push(vec![
            family.name().into(),
            family.min_side().to_string(),
            format!("{}{remark}", family.description()),
        ]);
    }
    for name in Mix::names() {
        let families = name.parse::<Mix>()?.families().len();
        rows.push(vec![
            name.into(),
            String::new(),
            format!("a mix: {families} of these families in turn"),
        ]);
    }
    Ok(table(&rows, |column| column != LEAST_SIDE_COLUMN))
}

pub fn describe_maps(written: &WrittenTests) -> String {
    format!(
        "Wrote {} in {} to {}. Two solvers agree on every answer.\n",
        counted(written.cases, "map"),
        counted(written.files, "file"),
        written.folder.display()
    )
}

pub fn describe_inputs(written: &WrittenTests, reference: &str) -> String {
    format!(
        "Wrote {} to {}, with the answers of {reference}.\n",
        counted(written.files, "input"),
        written.folder.display()
    )
}
