//! The statement, with the parts that depend on the constraints filled in.

use std::ops::RangeInclusive;

use jailbreak_package::write::{fill, seconds_text};
use jailbreak_package::{Group, Markup};

use crate::constraints::Constraints;
use crate::dataset::settings::Dataset;
use crate::test_file::TestFile;

const POCKETS: &str = "Other squares may be sealed off.";

const NO_POCKETS: &str = "With all doors open, every square that is not a wall \
                          can be reached from outside.";

const SCORING_RULE: &str = "The tests are in groups. A group's points go to a \
                            solution that passes all of its tests.";

pub(super) fn text(dataset: &Dataset<'_>, sample: &TestFile) -> String {
    let markup = dataset.format.markup().unwrap_or(Markup::Markdown);
    let template = match markup {
        Markup::Latex => include_str!("statement.tex"),
        Markup::Markdown => include_str!("statement.md"),
    };
    let constraints = &dataset.constraints;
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
        ("SCORING_VALUE\n", scoring(&dataset.groups, markup)),
        ("SAMPLE_INPUT_VALUE\n", code_block(&sample_input)),
        ("SAMPLE_OUTPUT_VALUE\n", code_block(&sample.answer_text())),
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

/// The section on the groups. It is empty if there are none.
fn scoring(groups: &[Group<Constraints>], markup: Markup) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let items: String = groups.iter().map(|group| item(group, markup)).collect();
    match markup {
        Markup::Latex => format!(
            "\n\\section*{{Scoring}}\n\n{SCORING_RULE}\n\
             \\begin{{itemize}}\n{items}\\end{{itemize}}\n"
        ),
        Markup::Markdown => format!("\n## Scoring\n\n{SCORING_RULE}\n\n{items}"),
    }
}

fn item(group: &Group<Constraints>, markup: Markup) -> String {
    let name = match markup {
        Markup::Latex => format!(r"  \item \texttt{{{}}}", group.name.replace('_', r"\_")),
        Markup::Markdown => format!("- `{}`", group.name),
    };
    let points = group.points;
    let cases = cases(&group.constraints, markup);
    let sides = sides(&group.constraints, markup);
    let line = format!("{name} ({points} points): {cases}; {sides}.");
    if group.constraints.pockets {
        format!("{line}\n")
    } else {
        format!("{line} {NO_POCKETS}\n")
    }
}

/// `text` as an indented block of Markdown.
fn code_block(text: &str) -> String {
    text.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}
