//! Commands that run one case of a run again.

use std::path::Path;

use crate::saved::{FAILURES, Manifest, Row, Unit, saved_input};
use crate::text::shell_word;

/// The environment variable that narrows a Rust program's own campaign to one case.
pub const CASE_VARIABLE: &str = "JAILBREAK_CASE";

/// The command that gives `row` again, for a run saved in `folder`.
pub fn command(manifest: &Manifest, folder: &Path, row: &Row) -> String {
    if row.unit == Unit::File {
        let input = folder.join(saved_input(FAILURES, row));
        return format!(
            "jailbreak stress {} --input {}",
            operand(&row.solver),
            operand(&input.to_string_lossy())
        );
    }
    if let Some(own) = &manifest.own_command {
        return format!("{CASE_VARIABLE}={} {own}", row.case);
    }
    let settings = &manifest.settings;
    let mut flags: Vec<(&str, String)> =
        settings.input.iter().map(|input| ("input", input.path.clone())).collect();
    flags.extend(settings.from.iter().map(|plan| ("from", plan.path.clone())));
    flags.extend(settings.family.iter().map(|family| ("family", family.clone())));
    if !settings.size.is_empty() {
        flags.push(("size", settings.size.join(",")));
    }
    if settings.size.len() > 1 {
        // Which size a case gets depends on how many cases there are.
        flags.push(("count", settings.count.to_string()));
    }
    if settings.input.is_empty() {
        flags.push(("seed", settings.seed.0.to_string()));
    }
    flags.extend([("solvers", settings.solvers.join(",")), ("case", row.case.to_string())]);
    let words: Vec<String> =
        flags.iter().map(|(flag, value)| format!("--{flag} {}", operand(value))).collect();
    format!("jailbreak run {}", words.join(" "))
}

/// A path or value as a word that neither the shell nor the flag parser takes for anything else.
pub fn operand(text: &str) -> String {
    shell_word(&if text.starts_with('-') { format!("./{text}") } else { text.into() }).into()
}
