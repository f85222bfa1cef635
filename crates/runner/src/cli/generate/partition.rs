//! How `gen --out` divides the cases among files, and the files among shards.

use std::ops::Range;

use jailbreak_report::saved::Shard;
use serde::Serialize;

/// Files and cases are numbered from 1, through all the shards. The names of
/// the fields are keys of the manifest.
#[derive(Clone, Copy, Serialize)]
pub struct Partition {
    /// The number of cases in all shards together.
    pub count: u64,
    /// At least 1.
    pub cases_per_file: u64,
    pub shard: Option<Shard>,
}

impl Partition {
    /// The numbers of this shard's files. Files are assigned to the shards in
    /// turn.
    pub fn files(self) -> impl Iterator<Item = u64> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        (u64::from(shard.index)..=self.files_in_all_shards()).step_by(shard.count as usize)
    }

    /// About how many cases this shard has.
    pub fn estimated_cases(self) -> u64 {
        let shards = self.shard.unwrap_or(Shard::WHOLE).count;
        self.count.div_ceil(shards.into())
    }

    pub fn cases_in(self, file: u64) -> Range<u64> {
        let first = (file - 1) * self.cases_per_file + 1;
        let end = (first + self.cases_per_file).min(self.count + 1);
        first..end
    }

    /// The name of `file` without an extension. Leading zeros make the names
    /// sort in the order of the numbers.
    pub fn stem(self, file: u64) -> String {
        let digits = self.files_in_all_shards().to_string().len();
        format!("{file:0digits$}")
    }

    fn files_in_all_shards(self) -> u64 {
        self.count.div_ceil(self.cases_per_file)
    }
}
