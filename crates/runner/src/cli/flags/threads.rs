//! The flag that sets the number of threads.

use clap::{Args, value_parser};
use jailbreak_batch::run;
use jailbreak_harness::Error;

#[derive(Args, Default)]
pub struct ThreadArgs {
    /// Threads to use [default: one for each core]
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(u16).range(1..=4096)
    )]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn get(&self) -> usize {
        self.threads.map_or_else(run::cores, usize::from)
    }

    /// Starts rayon's global pool, which would otherwise panic on first use if
    /// a thread cannot start.
    pub fn start_pool(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.get());
        Ok(pool.build_global()?)
    }
}
