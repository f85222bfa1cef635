//! The ratios of a comparison, with a row for each family and a column for each
//! solver.

use jailbreak_report::compare::Line;
use jailbreak_report::saved::Unit;

/// The cells of the table. The first row has the titles.
pub fn rows(lines: &[Line]) -> Vec<Vec<String>> {
    // Each solver has one line over all families, which heads its column.
    let columns: Vec<&Line> = lines.iter().filter(|line| line.family.is_none()).collect();
    let mut titles = vec!["family".to_owned()];
    titles.extend(columns.iter().copied().map(column_title));

    let mut families: Vec<FamilyRow<'_>> = Vec::new();
    for line in lines {
        let family = line.family.as_deref().unwrap_or("all");
        let known = families.iter().position(|row| row.family == family);
        let row = known.unwrap_or(families.len());
        if known.is_none() {
            let cells = vec!["-".into(); columns.len()];
            families.push(FamilyRow { family, cells });
        }
        let column = columns.iter().position(|head| head.solver == line.solver);
        if let Some(column) = column {
            families[row].cells[column] = describe_ratio(line);
        }
    }

    let mut rows = vec![titles];
    for FamilyRow { family, mut cells } in families {
        cells.insert(0, family.into());
        rows.push(cells);
    }
    rows
}

struct FamilyRow<'a> {
    family: &'a str,
    /// One for each solver.
    cells: Vec<String>,
}

fn column_title(line: &Line) -> String {
    match line.unit {
        Unit::File => format!("{} (per file)", line.solver),
        Unit::Map | Unit::Part => line.solver.to_string(),
    }
}

fn describe_ratio(line: &Line) -> String {
    let interval = match line.ratio.interval {
        Some((low, high)) => format!(" ({low:.2} to {high:.2})"),
        None => String::new(),
    };
    let mark = if line.is_regression { " SLOWER" } else { "" };
    format!("{:.2}{interval}{mark}", line.ratio.value)
}
