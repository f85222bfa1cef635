//! Noticing a program that was written for some other problem.

use jailbreak_harness::Program;

/// The code of `$`, which a source could have in its place.
const PRISONER_CODES: [&str; 2] = ["36", "0x24"];

/// A line for the user, if the source of `program` could not even find the
/// prisoners on a map.
pub fn hint(program: &Program) -> Option<String> {
    let source = program.executable.source()?;
    let is_whole =
        program.executable.dependencies.is_empty() && source.program_path() == source.path;
    if !is_whole || mentions_prisoner(&String::from_utf8_lossy(&source.bytes)) {
        return None;
    }
    Some(format!(
        "{} does not look like a Jailbreak solution; for another problem, add \
         --reference FILE and --samples PATH, or --problem DIR",
        program.name()
    ))
}

/// Before a name or a brace, `$` is part of a template in Kotlin or JavaScript.
fn mentions_prisoner(source: &str) -> bool {
    let mut after_signs = source.split('$').skip(1);
    let has_sign =
        after_signs.any(|rest| !rest.starts_with(|next: char| next.is_alphabetic() || next == '{'));
    let mut words = source.split(|each: char| !each.is_alphanumeric());
    has_sign || words.any(|word| PRISONER_CODES.contains(&word))
}
