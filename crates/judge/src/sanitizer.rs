//! Reading the report of a sanitizer or a library assertion.

use crate::source::SourceFile;

/// Undefined behaviour that the build with sanitizers caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanitizerReport {
    pub message: String,
    /// The number and text of the line in the user's source that is nearest to the fault.
    pub line: Option<(usize, String)>,
}

impl SanitizerReport {
    pub(crate) fn find(errors: &str, source: &SourceFile) -> Option<Self> {
        let (start, message) =
            ["runtime error: ", "Assertion '", "ERROR: AddressSanitizer: "].iter().find_map(|marker| {
                let at = errors.find(marker)?;
                let message = errors[at..].lines().next()?.trim_start_matches("ERROR: ");
                let without_addresses =
                    message.split(" on address ").next()?.split(" on unknown address").next()?;
                Some((errors[..at].rfind('\n').map_or(0, |end| end + 1), without_addresses))
            })?;
        // Checks make stack frames many times larger, so running out of stack says nothing about the plain build.
        if message.contains("stack-overflow") {
            return None;
        }
        let prefix = format!("{}:", source.path.file_name()?.to_string_lossy());
        let number = errors[start..]
            .split(&prefix)
            .skip(1)
            .find_map(|rest| rest.split(|each: char| !each.is_ascii_digit()).next()?.parse::<usize>().ok());
        let line = number.and_then(|number| {
            let text =
                String::from_utf8_lossy(&source.bytes).lines().nth(number.checked_sub(1)?)?.trim().into();
            Some((number, text))
        });
        Some(Self { message: message.into(), line })
    }
}
