//! The files that `judge --out` writes.

use anyhow::Result;
use jailbreak_files::{Contents, Folder, Ownership, Writer};
use jailbreak_report::verdicts::VerdictTable;

use crate::cli::flags::OutArgs;
use crate::cli::terminal;

const CSV: &str = "verdicts.csv";
const PAGE: &str = "verdicts.html";
const CONTENTS: Contents = Contents::new(
    "jailbreak-judge-",
    &[CSV, PAGE],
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
    let page = folder.write(PAGE, table.page().as_bytes())?;
    folder.commit()?;
    terminal::note(format!("wrote {} and {CSV}", page.display()));
    Ok(())
}
