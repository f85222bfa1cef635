//! The parts of the statement that depend on the constraints, in LaTeX or in
//! plain text.

use jailbreak_harness::LineEndings;

use super::{Format, Package};
use crate::constraints::Constraints;
use crate::groups::Group;

const NO_POCKETS: &str =
    "With all doors open, every square that is not a wall can be reached from outside.";

impl Package<'_> {
    fn is_latex(&self) -> bool {
        matches!(self.dataset.format, Format::Icpc | Format::Kattis)
    }

    /// `low <= name <= high`, or an equation if they are equal.
    fn range(&self, name: &str, low: usize, high: usize) -> String {
        let text = if low == high {
            format!("{name} = {low}")
        } else {
            format!("{low} <= {name} <= {high}")
        };
        if self.is_latex() {
            format!("${}$", text.replace("<=", r"\le"))
        } else {
            text
        }
    }

    fn sides(&self, Constraints { size, .. }: &Constraints) -> String {
        let ((least_height, least_width), (height, width)) = (size.smallest(), size.largest());
        if (least_height, height) == (least_width, width) {
            self.range("h, w", least_height, height)
        } else {
            format!(
                "{} and {}",
                self.range("h", least_height, height),
                self.range("w", least_width, width)
            )
        }
    }

    fn subtask(
        &self,
        Group {
            name,
            points,
            constraints,
        }: &Group,
    ) -> String {
        let name = if self.is_latex() {
            format!(r"  \item \texttt{{{}}}", name.replace('_', r"\_"))
        } else {
            format!("- `{name}`")
        };
        let pockets = if constraints.pockets {
            String::new()
        } else {
            format!(" {NO_POCKETS}")
        };
        format!(
            "{name} ({points} points): {}; {}.{pockets}\n",
            self.range("t", 1, constraints.cases),
            self.sides(constraints)
        )
    }

    pub(super) fn statement_values(&self) -> [(&'static str, String); 6] {
        let (constraints, groups) = (&self.dataset.constraints, &self.dataset.groups);
        let rule = "The tests are in groups. A group's points go to a solution that passes all of its tests.";
        let subtasks: String = groups.iter().map(|group| self.subtask(group)).collect();
        let scoring = match (groups.is_empty(), self.is_latex()) {
            (true, _) => String::new(),
            (_, true) => {
                format!(
                    "\n\\section*{{Scoring}}\n\n{rule}\n\\begin{{itemize}}\n{subtasks}\\end{{itemize}}\n"
                )
            }
            (_, false) => format!("\n## Scoring\n\n{rule}\n\n{subtasks}"),
        };
        let indented = |text: &str| {
            text.lines()
                .flat_map(|line| ["    ", line, "\n"])
                .collect::<String>()
        };
        [
            ("CASE_RANGE_VALUE", self.range("t", 1, constraints.cases)),
            ("SIDES_VALUE", self.sides(constraints)),
            (
                "POCKETS_VALUE",
                if constraints.pockets {
                    "Other squares may be sealed off."
                } else {
                    NO_POCKETS
                }
                .into(),
            ),
            ("SCORING_VALUE\n", scoring),
            (
                "SAMPLE_INPUT_VALUE\n",
                indented(&String::from_utf8_lossy(
                    &self.sample.text(LineEndings::Contest),
                )),
            ),
            (
                "SAMPLE_OUTPUT_VALUE\n",
                indented(&self.sample.answer_text()),
            ),
        ]
    }
}
