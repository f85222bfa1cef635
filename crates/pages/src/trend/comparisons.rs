//! The comparisons that a history needs, which several solutions share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use jailbreak_report::Error;
use jailbreak_report::compare::Comparison;

/// Compares runs by their indices, each two at most once.
pub(super) struct Comparisons<'a> {
    folders: &'a [PathBuf],
    threshold: f64,
    done: BTreeMap<(usize, usize), Comparison>,
}

impl<'a> Comparisons<'a> {
    pub fn new(folders: &'a [PathBuf], threshold: f64) -> Self {
        Self {
            folders,
            threshold,
            done: BTreeMap::new(),
        }
    }

    pub fn between(&mut self, old: usize, new: usize) -> Result<&Comparison, Error> {
        let entry = match self.done.entry((old, new)) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let old = &self.folders[old];
        let new = &self.folders[new];
        let comparison = Comparison::between(old, new, self.threshold).map_err(|cause| {
            Error(format!(
                "cannot compare {} with {}: {cause}",
                new.display(),
                old.display()
            ))
        })?;
        Ok(entry.insert(comparison))
    }

    /// Those about consecutive runs.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (&(old, new), comparison) in self.done.iter().filter(|((old, new), _)| old + 1 == *new)
        {
            let old = self.folders[old].display();
            let new = self.folders[new].display();
            let own = comparison.warnings.iter();
            warnings.extend(own.map(|warning| format!("from {old} to {new}, {warning}")));
        }
        warnings
    }
}
