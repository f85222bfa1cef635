//! The files that `judge --out` writes.

use anyhow::Result;
use jailbreak_files::{Contents, Folder, Ownership, Writer};
use jailbreak_pages::verdicts::VerdictTable;

use crate::cli::flags::OutArgs;
use crate::cli::terminal;

const CSV: &str = "verdicts.csv";
const PAGE: &str = "verdicts.html";
const MARKS: &str = "marks.csv";
const CONTENTS: Contents = Contents::new(
    "jailbreak-judge-",
    &[CSV, PAGE, MARKS],
    Ownership::Record(Writer::Judge),
);

/// Claims the folder that the user named. Without one, nothing is saved.
pub fn claim(out: &OutArgs) -> Result<Option<Folder>> {
    if !out.is_given() {
        return Ok(None);
    }
    out.destination().claim(CONTENTS, &[]).map(Some)
}

pub fn save(mut folder: Folder, table: &VerdictTable) -> Result<()> {
    folder.stream(CSV, |file| Ok(table.write_csv(file)?))?;
    let mut tables = format!(" and {CSV}");
    if !table.groups.is_empty() {
        folder.stream(MARKS, |file| Ok(table.write_marks(file)?))?;
        tables = format!(", {CSV} and {MARKS}");
    }
    let page = folder.write(PAGE, table.page().as_bytes())?;
    folder.commit()?;
    terminal::note(format!("wrote {}{tables}", page.display()));
    Ok(())
}
