//! Holding the text of an input to a spec.

use crate::decimal::Decimal;
use crate::input::{self, Input, Lines, Row, Violation};
use crate::model::{Rule, VariableId};
use crate::spec::Spec;

/// White space that a reader of tokens forgives, and a contest does not.
struct SpacingFault {
    /// Is given a line without its LF.
    is_on: fn(&[u8]) -> bool,
    message: &'static str,
}

const SPACING_FAULTS: [SpacingFault; 2] = [
    SpacingFault {
        is_on: |line| line.ends_with(b"\r"),
        message: "a line must end with LF, not with CR LF",
    },
    SpacingFault {
        is_on: has_stray_space,
        message: "there must be one space between values, and none around them",
    },
];

impl Spec {
    /// Checks only the layout of `text`, and its letters and words.
    pub fn check_layout(&self, text: &[u8]) -> Result<(), Violation> {
        input::read(&self.structure, text).map(drop)
    }

    /// Validates `text`, whatever its spacing is.
    pub fn read(&self, text: &[u8]) -> Result<Input, Violation> {
        let input = input::read(&self.structure, text)?;
        for rule in &self.rules {
            if let Some(index) = input.rows_breaking(rule).next() {
                let lines = input::lines(&self.structure, text);
                return Err(Violation {
                    line: self.line_at_fault(&input, &lines, rule, index),
                    message: self.describe_breach(&input, rule, index),
                });
            }
        }
        Ok(input)
    }

    /// Reports each kind of wrong spacing in `text` once, and then every broken
    /// constraint in order of line. Nothing can be checked past a mistake in
    /// the layout.
    pub fn list_violations(&self, text: &[u8], mut report: impl FnMut(Violation)) {
        let faults = SPACING_FAULTS.iter();
        faults
            .filter_map(|fault| fault.first_in(text))
            .for_each(&mut report);
        let input = match input::read(&self.structure, text) {
            Ok(input) => input,
            Err(violation) => return report(violation),
        };

        let lines = input::lines(&self.structure, text);
        let mut breaches = Vec::new();
        for rule in &self.rules {
            for index in input.rows_breaking(rule) {
                let line = self.line_at_fault(&input, &lines, rule, index);
                breaches.push((line, rule, index));
            }
        }
        breaches.sort_by_key(|&(line, ..)| line);
        for (line, rule, index) in breaches {
            let message = self.describe_breach(&input, rule, index);
            report(Violation { line, message });
        }
        wrong_ending(text, &input).into_iter().for_each(report);
    }

    /// The variables that have one value in a row of `rule`, each with the row
    /// that holds it. The one that is chosen last comes last.
    fn involved(&self, input: &Input, rule: &Rule, index: usize) -> Vec<(VariableId, usize)> {
        let structure = &self.structure;
        let mut variables = rule.demand.variables();
        variables.retain(|&each| structure.encloses(structure.scope_of(each), rule.scope));
        variables.sort_by_key(|&each| structure.rank(each));
        variables.dedup();
        let row = Row::new(rule.scope, index);
        variables
            .into_iter()
            .map(|each| (each, input.above(row, structure.scope_of(each))))
            .collect()
    }

    /// The line of the last value that row `index` of `rule` depends on. If it
    /// is about a whole list, the first line of what holds that list.
    fn line_at_fault(&self, input: &Input, lines: &Lines, rule: &Rule, index: usize) -> usize {
        let first_of_row = self.structure.variables_in(rule.scope).next();
        let last_involved = self.involved(input, rule, index).pop();
        last_involved
            .or(first_of_row.map(|variable| (variable, index)))
            .map_or(1, |(variable, row)| lines[variable][row] as usize)
    }

    fn describe_breach(&self, input: &Input, rule: &Rule, index: usize) -> String {
        let mut values = Vec::new();
        for (id, row) in self.involved(input, rule, index) {
            let variable = &self.structure.variables[id];
            if variable.is_quantity() {
                let value = Decimal {
                    units: input.columns[id][row].into(),
                    decimals: variable.decimals(),
                };
                values.push(format!("{} = {value}", variable.label()));
            }
        }
        let message = format!("`{}` does not hold", rule.source.text);
        if values.is_empty() {
            return message;
        }
        format!("{message} for {}", values.join(", "))
    }
}

impl SpacingFault {
    fn first_in(&self, text: &[u8]) -> Option<Violation> {
        let lines = (1..).zip(text.split(|&byte| byte == b'\n'));
        let mut faulty = lines.filter(|(_, line)| (self.is_on)(line));
        let (line, _) = faulty.next()?;
        let message = match faulty.count() {
            0 => self.message.into(),
            more => format!("{} (here and on {more} more)", self.message),
        };
        Some(Violation { line, message })
    }
}

fn has_stray_space(line: &[u8]) -> bool {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let mut tokens = line.split(|&byte| byte == b' ');
    !line.is_empty()
        && tokens.any(|token| token.is_empty() || token.iter().any(u8::is_ascii_whitespace))
}

/// Whether `text` lacks its last LF, or has other empty lines than the layout
/// gives `input`.
fn wrong_ending(text: &[u8], input: &Input) -> Option<Violation> {
    let found = count_lines(text);
    if text.last().is_some_and(|&last| last != b'\n') {
        let message = "the last line must end with LF".into();
        return Some(Violation {
            line: found,
            message,
        });
    }
    let expected = count_lines(&input.to_bytes());
    (found != expected).then(|| Violation {
        line: found.min(expected) + 1,
        message: format!(
            "the file has {found} lines, but its layout has {expected}, counting empty ones"
        ),
    })
}

fn count_lines(text: &[u8]) -> usize {
    text.split_inclusive(|&byte| byte == b'\n').count()
}
