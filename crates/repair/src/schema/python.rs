//! The schema for Python. There is no build to share, so it is a script that
//! makes the chosen edit and then runs the result.

use std::fmt::Write as _;

use crate::edit::{Edit, Replacement};
use crate::source::ParsedSource;

/// Writes the script. The environment `variable` chooses among `edits`, counted
/// from 1.
pub(super) fn write(source: &ParsedSource, edits: &[&Edit], variable: &str) -> String {
    let original = hexadecimal(source.bytes());
    let encoded: Vec<_> = edits.iter().copied().map(encode_edit).collect();
    let table = encoded.join(";");
    // The table follows an empty entry, so that 0 chooses no edit.
    format!(
        "import os
source = bytes.fromhex('{original}')
for change in ';{table}'.split(';')[int(os.environ['{variable}'])].split():
    start, end, text = change.split(',')
    source = source[:int(start)] + bytes.fromhex(text) + source[int(end):]
exec(compile(source, 'solution', 'exec'), \
{{'__name__': '__main__', '__file__': __file__}})
"
    )
}

/// The last replacement comes first, so that none moves those still to be made.
fn encode_edit(edit: &Edit) -> String {
    let backwards = edit.replacements.iter().rev();
    let encoded: Vec<_> = backwards.map(encode_replacement).collect();
    encoded.join(" ")
}

fn encode_replacement(Replacement { range, text }: &Replacement) -> String {
    let text = hexadecimal(text.as_bytes());
    format!("{},{},{text}", range.start, range.end)
}

fn hexadecimal(bytes: &[u8]) -> String {
    let mut digits = String::new();
    for byte in bytes {
        _ = write!(digits, "{byte:02x}");
    }
    digits
}
