//! The statement, with the parts that depend on the constraints filled in.

use std::ops::RangeInclusive;

use jailbreak_fuzz::dataset::Dataset;
use jailbreak_package::Markup;
use jailbreak_package::write::statement::{code_block, scoring_section};
use jailbreak_package::write::{fill, seconds_text};

use crate::constraints::Constraints;
use crate::problem::Jailbreak;
use crate::test_file::TestFile;

const POCKETS: &str = "Other squares may be sealed off.";

const NO_POCKETS: &str = "With all doors open, every square that is not a wall \
                          can be reached from outside.";

pub(super) fn text(dataset: &Dataset<'_, Jailbreak>, sample: &TestFile, markup: Markup) -> String {
    let template = match markup {
        Markup::Latex => include_str!("statement.tex"),
        Markup::Markdown => include_str!("statement.md"),
    };
    let constraints = &dataset.problem().constraints;
    let pockets = if constraints.pockets {
        POCKETS
    } else {
        NO_POCKETS
    };
    let sample_input = String::from_utf8_lossy(&sample.input_text()).into_owned();
    let values = [
        ("SECONDS_VALUE", seconds_text(dataset.limits.time)),
        ("MEGABYTES_VALUE", dataset.limits.megabytes.to_string()),
        ("CASE_RANGE_VALUE", cases(constraints, markup)),
        ("SIDES_VALUE", sides(constraints, markup)),
        ("POCKETS_VALUE", pockets.into()),
        (
            "SCORING_VALUE\n",
            scoring_section(&dataset.scored_groups(markup), markup),
        ),
        ("SAMPLE_INPUT_VALUE\n", code_block(&sample_input, markup)),
        (
            "SAMPLE_OUTPUT_VALUE\n",
            code_block(&sample.answer_text(), markup),
        ),
    ];
    fill(template, &values)
}

/// `low <= name <= high`, or an equation if they are equal.
fn bounds(name: &str, range: RangeInclusive<usize>, markup: Markup) -> String {
    let (low, high) = range.into_inner();
    let text = if low == high {
        format!("{name} = {low}")
    } else {
        format!("{low} <= {name} <= {high}")
    };
    match markup {
        Markup::Latex => format!("${}$", text.replace("<=", r"\le")),
        Markup::Markdown => text,
    }
}

fn cases(constraints: &Constraints, markup: Markup) -> String {
    bounds("t", 1..=constraints.cases, markup)
}

fn sides(constraints: &Constraints, markup: Markup) -> String {
    if constraints.heights() == constraints.widths() {
        return bounds("h, w", constraints.heights(), markup);
    }
    let heights = bounds("h", constraints.heights(), markup);
    let widths = bounds("w", constraints.widths(), markup);
    format!("{heights} and {widths}")
}

pub(super) fn describe_group(constraints: &Constraints, markup: Markup) -> String {
    let sizes = format!(
        "{}; {}.",
        cases(constraints, markup),
        sides(constraints, markup)
    );
    if constraints.pockets {
        sizes
    } else {
        format!("{sizes} {NO_POCKETS}")
    }
}
