//! The sentences that the text, the Markdown and the page of a comparison share.

use jailbreak_builtin::oracle::REFERENCE;
use jailbreak_harness::text::{counted, rounded};

use super::comparison::{Comparison, Conclusion};
use super::line::Line;
use crate::saved::{Subject, TimingRow, Unit};

/// A greater ratio reads better as a factor than as a percentage.
const LEAST_FACTOR: f64 = 2.0;

impl Comparison {
    /// How the ratios were measured.
    pub fn method(&self) -> String {
        if let Some(baseline) = &self.baseline {
            return format!(
                "CPU time over that of {baseline} on the same files, less start-up, with \
                 99% confidence intervals."
            );
        }
        let cases = counted(self.paired, "paired case");
        let method = format!("New time over old on {cases}, with 99% confidence intervals.");
        match self.drift {
            Some(drift) => format!(
                "{method}\n{REFERENCE} took {drift:.2} times as long. The machine's \
                 drift is taken out of the others' ratios."
            ),
            None => method,
        }
    }

    /// One sentence, or one for each finding.
    pub fn verdict(&self) -> Vec<String> {
        let threshold = self.threshold;
        let sentence = match (self.conclusion(), &self.baseline) {
            (Conclusion::Regression | Conclusion::ChangedAnswer, _) => return self.findings(),
            // The rows of another problem do not hold its answers.
            (Conclusion::Pass, None) if self.subject != Subject::Maps => {
                format!("No regression past {threshold}%, and nothing newly fails.")
            }
            (Conclusion::Pass, None) => {
                format!("No regression past {threshold}%, and no answer changed.")
            }
            (Conclusion::Pass, Some(_)) if !self.is_of_versions => {
                format!("No program is over {threshold}% slower than the first.")
            }
            (Conclusion::Pass, Some(baseline)) => {
                format!("No regression past {threshold}% against {baseline}.")
            }
            (Conclusion::Inconclusive, None) => {
                "Inconclusive: these runs neither show a regression nor rule one out.".into()
            }
            (Conclusion::Inconclusive, Some(_)) => {
                format!("Inconclusive: a program may be over {threshold}% slower than the first.")
            }
        };
        vec![sentence]
    }

    /// A sentence for each program, on its time over all families.
    pub fn overall_ratios(&self) -> Vec<String> {
        let lines = self.overall_lines();
        lines
            .map(|line| format!("{}: {}", self.column_title(line), overall_ratio(line)))
            .collect()
    }

    /// The same on its instructions, if they were counted.
    pub fn instruction_ratios(&self) -> Vec<String> {
        let sentences = self.overall_lines().filter_map(|line| {
            let ratio = line.instruction_ratio?;
            Some(format!(
                "{}: {ratio:.3} times the instructions",
                self.column_title(line)
            ))
        });
        sentences.collect()
    }

    fn findings(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for overall in self.overall_lines() {
            let mut families = self.families_by_change();
            families.retain(|line| line.is_regression && line.is_sibling_of(overall));
            sentences.extend(self.regression(overall, &families));
        }
        for [old, new] in &self.changes {
            sentences.push(changed_answer(old, new, self.subject));
        }
        if self.changed > self.changes.len() as u64 {
            let answers = counted(self.changed, "answer");
            sentences.push(format!("{answers} changed in all."));
        }
        sentences
    }

    /// Such as `is 15% slower than old`.
    fn describe_slowdown(&self, ratio: f64) -> String {
        let percent = 100.0 * (ratio - 1.0);
        match (&self.baseline, ratio >= LEAST_FACTOR) {
            (None, false) => format!("is {percent:.0}% slower"),
            (None, true) => format!("takes {} times as long", rounded(ratio)),
            (Some(baseline), false) => format!("is {percent:.0}% slower than {baseline}"),
            (Some(baseline), true) => {
                format!("takes {} times as long as {baseline}", rounded(ratio))
            }
        }
    }

    /// `families` are the lines that regressed of the same solver, the worst first.
    fn regression(&self, overall: &Line, families: &[&Line]) -> Option<String> {
        let line = if overall.is_regression {
            overall
        } else {
            families.first()?
        };
        let slower = self.describe_slowdown(line.ratio.value);
        let place = match (&line.family, families.len()) {
            (None, _) => String::new(),
            (Some(family), 1) => format!(" on {family}"),
            (Some(family), 2) => format!(
                " on {family}, and is also slower on {}",
                families[1].family_name()
            ),
            (Some(family), count) => {
                format!(
                    " on {family}, and is slower on {} other families",
                    count - 1
                )
            }
        };
        let label = if self.is_of_versions {
            "Regression: "
        } else {
            ""
        };
        Some(format!("{label}{} {slower}{place}.", line.solver))
    }
}

fn overall_ratio(line: &Line) -> String {
    let interval = match line.ratio.interval {
        Some((low, high)) => format!("99% interval {low:.3} to {high:.3}"),
        None => "no interval".into(),
    };
    let meaning = match line.ratio.interval {
        Some((low, _)) if low > 1.0 => "slower",
        Some((_, high)) if high < 1.0 => "faster",
        Some(_) => "no clear difference",
        None => "raise --count to tell",
    };
    let files = counted(line.pairs, "file");
    format!(
        "{:.3} ({interval}, on {files}): {meaning}",
        line.ratio.value
    )
}

fn changed_answer(old: &TimingRow, new: &TimingRow, subject: Subject) -> String {
    let input = if new.unit == Unit::Map || subject != Subject::Maps {
        format!("case {}", new.case)
    } else {
        format!("{}, summed", new.describe_input(subject))
    };
    format!(
        "Changed answer: {} on {input}, from {} to {}.",
        new.solver,
        answer_and_status(old),
        answer_and_status(new)
    )
}

fn answer_and_status(row: &TimingRow) -> String {
    let status = <&str>::from(row.status);
    match row.answer {
        Some(answer) => format!("{answer} ({status})"),
        None => status.into(),
    }
}
