//! One row of `timings.csv`.

use std::sync::Arc;

/// Text that many rows share.
pub type Name = Arc<str>;

/// The columns, in the order written. Readers need only the first [`REQUIRED`].
pub(super) const COLUMNS: [&str; 18] = [
    "case",
    "source",
    "family",
    "seed",
    "height",
    "width",
    "doors",
    "solver",
    "repeat",
    "unit",
    "answer",
    "nanoseconds",
    "status",
    "expected",
    "checks",
    "maps",
    "cells",
    "note",
];
pub(super) const REQUIRED: usize = 13;

/// One timed solve of a map, or one timed run of a program on a file of maps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// From 1. For a file, its first case.
    pub case: u64,
    /// [`Row::GENERATED`], or the file that the map or its floor plan came from.
    pub source: Name,
    /// For a file, `mixed` unless all its maps are of one family.
    pub family: Name,
    /// The map's own seed.
    pub seed: Option<u64>,
    /// For a file, the greatest.
    pub height: usize,
    /// For a file, the greatest.
    pub width: usize,
    /// Doors on the map, or on all the file's maps.
    pub doors: u64,
    /// The name of a solver or of a program.
    pub solver: Name,
    /// From 1.
    pub repeat: u32,
    /// What was timed.
    pub unit: Unit,
    /// −1 for a trapped prisoner. For a file, the sum of its answers.
    pub answer: Option<i64>,
    /// Elapsed time for a map, and the process's CPU time for a file.
    pub nanoseconds: u64,
    /// How the answer stood up to its checks.
    pub status: Status,
    /// The right value of `answer`.
    pub expected: Option<i64>,
    /// What `expected` rests on, joined by `+`.
    pub checks: Name,
    /// How many maps were solved in this time.
    pub maps: u64,
    /// Cells in all of them.
    pub cells: u64,
    /// Details of a status other than `ok`.
    pub note: String,
}

impl Row {
    /// The source of maps that come from a family.
    pub const GENERATED: &str = "generated";

    /// Which map or file this is, for people.
    pub fn describe_input(&self) -> String {
        let origin = if *self.source == *Self::GENERATED { &self.family } else { &self.source };
        match self.unit {
            Unit::Map => format!("case {}, {}×{}, {origin}", self.case, self.height, self.width),
            Unit::File => {
                format!("the file of cases {} to {}", self.case, self.case.saturating_add(self.maps - 1))
            }
        }
    }

    /// What went wrong, for people.
    pub fn describe_failure(&self) -> String {
        match (self.answer, self.expected) {
            (Some(answer), Some(expected)) if self.note.is_empty() => {
                format!("answered {answer}, not {expected}")
            }
            _ => format!("{}: {}", self.status.word(), self.note),
        }
    }
}

/// Defines an enum whose variants are each written as a fixed word.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($(#[$each])* $variant,)* }

        impl $name {
            /// The word in the CSV.
            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            pub(super) fn from_word(word: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|each| each.word().eq_ignore_ascii_case(word))
            }
        }
    };
}

words! {
    /// What a time is the time of. The two kinds are never ranked against each other.
    Unit {
        /// One call of a solver inside this process.
        #[default]
        Map = "map",
        /// One process, from start to exit, on a file of maps.
        File = "file",
    }
}

words! {
    /// How a solve went.
    Status {
        /// The answer is the expected one.
        #[default]
        Ok = "ok",
        /// The solver does not take such a map.
        Declined = "declined",
        /// The answer is the expected one, but an untimed check disagrees with that.
        Disputed = "disputed",
        /// The answer is not the expected one.
        Wrong = "wrong",
        /// The solver panicked.
        Panic = "panic",
        /// The program died of a signal or exited with an error.
        Crash = "crash",
        /// The program ran out of time.
        TimeLimit = "time-limit",
        /// The program ran out of memory.
        MemoryLimit = "memory-limit",
        /// The program printed too much.
        OutputLimit = "output-limit",
    }
}

impl Status {
    /// Whether the run must report this and exit 1.
    pub fn is_finding(self) -> bool {
        !matches!(self, Self::Ok | Self::Declined)
    }

    /// Whether the row's own solver is to blame.
    pub fn is_fault(self) -> bool {
        self.is_finding() && self != Self::Disputed
    }
}
