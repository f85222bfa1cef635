//! The ratios of a comparison as tables. The first row of each has the titles.

use super::comparison::Comparison;
use super::line::Line;
use crate::saved::Unit;

/// The lines of one family, or of all.
pub(crate) struct FamilyRow<'a> {
    pub family: &'a str,
    /// One for each of [`Comparison::overall_lines`].
    pub lines: Vec<Option<&'a Line>>,
}

impl Comparison {
    /// A row for each family, and a column for each solver or program.
    pub fn matrix(&self) -> Vec<Vec<String>> {
        let mut titles = vec!["family".to_owned()];
        titles.extend(self.overall_lines().map(|line| self.column_title(line)));
        let mut rows = vec![titles];
        for FamilyRow { family, lines } in self.family_rows() {
            let mut cells = vec![family.to_owned()];
            cells.extend(
                lines
                    .iter()
                    .map(|line| line.map_or("-".into(), Line::describe_ratio)),
            );
            rows.push(cells);
        }
        rows
    }

    /// The families are in order of appearance, after `all`.
    pub(crate) fn family_rows(&self) -> Vec<FamilyRow<'_>> {
        let columns: Vec<&Line> = self.overall_lines().collect();
        let mut rows: Vec<FamilyRow<'_>> = Vec::new();
        for line in &self.lines {
            let family = line.family_name();
            let known = rows.iter().position(|row| row.family == family);
            let row = known.unwrap_or(rows.len());
            if known.is_none() {
                let lines = vec![None; columns.len()];
                rows.push(FamilyRow { family, lines });
            }
            if let Some(column) = columns.iter().position(|head| head.is_sibling_of(line)) {
                rows[row].lines[column] = Some(line);
            }
        }
        rows
    }

    pub fn column_title(&self, line: &Line) -> String {
        match (&self.baseline, line.unit) {
            (Some(baseline), _) => format!("{} / {baseline}", line.solver),
            (None, Unit::Map) => line.solver.to_string(),
            (None, Unit::File | Unit::Part | Unit::Extra) => format!("{} (per file)", line.solver),
        }
    }

    /// The `most` families that changed most. It is empty unless there are several.
    pub fn changed_families(&self, most: usize) -> Vec<Vec<String>> {
        let lines = self.families_by_change();
        if lines.iter().all(|line| line.family == lines[0].family) {
            return Vec::new();
        }
        let mut rows = vec![Vec::from(["family", "programs", "ratio"].map(String::from))];
        for line in lines.into_iter().take(most) {
            let family = line.family_name().into();
            rows.push(vec![family, self.column_title(line), line.describe_ratio()]);
        }
        rows
    }
}

impl Line {
    /// Such as `1.25 (1.20 to 1.31) SLOWER`.
    pub fn describe_ratio(&self) -> String {
        let interval = match self.ratio.interval {
            Some((low, high)) => format!(" ({low:.2} to {high:.2})"),
            None => String::new(),
        };
        let mark = if self.is_regression { " SLOWER" } else { "" };
        format!("{:.2}{interval}{mark}", self.ratio.value)
    }
}
