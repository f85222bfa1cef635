//! The known faults that no file within some constraints was found to expose.

use jailbreak_builtin::faults::Fault;
use jailbreak_harness::layout::table;

/// A table of `faults` and what it takes to expose each, or nothing if there
/// are none.
pub fn describe(faults: &[&Fault]) -> String {
    if faults.is_empty() {
        return String::new();
    }
    let mut rows = vec![vec!["cannot be exposed".into(), "it takes".into()]];
    for fault in faults {
        rows.push(vec![fault.name().into(), fault.needs.into()]);
    }
    table(&rows, |_| true)
}
