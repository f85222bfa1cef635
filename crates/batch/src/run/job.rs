//! What a run is asked to do.

use jailbreak_builtin::InProcess;
use jailbreak_files::Destination;
use jailbreak_harness::Program;
use jailbreak_report::saved::Shard;

use super::workload::Workload;

pub const DEFAULT_COUNT: u64 = 10_000;
pub const DEFAULT_SOLVERS: [&str; 3] = ["bfs01", "dijkstra", "bitboard"];

/// The settings of a run, with its solvers and programs ready to start.
pub struct Job {
    pub workload: Workload,
    /// The only case to run.
    pub case: Option<u64>,
    /// The only part of the cases to run.
    pub shard: Option<Shard>,
    /// There is at least one solver or program.
    pub solvers: Vec<InProcess>,
    /// Each program, with the digest of its file.
    pub programs: Vec<(Program, String)>,
    /// How many times each solver is timed on a map, and each program on a
    /// file.
    pub repeat: u32,
    /// How many untimed solves come before a map that is the largest so far.
    pub warmup: u32,
    /// The percentage by which a later program may be slower than the first.
    pub threshold: Option<f64>,
    pub threads: usize,
    pub destination: Destination,
    /// Whether to finish the run that is in the destination, if there is one.
    pub resume: bool,
    /// The command line, if the run was started by a user's own program.
    pub own_command: Option<String>,
}

impl Job {
    /// The programs, without their digests.
    pub(super) fn each_program(&self) -> impl Iterator<Item = &Program> {
        self.programs.iter().map(|(program, _)| program)
    }
}
