//! The flag that seeds the generators.

use clap::Args;
use jailbreak_report::saved::Seed;

#[derive(Args)]
pub struct SeedArgs {
    /// The seed, in decimal or in hexadecimal after 0x
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,
}

impl SeedArgs {
    pub fn get(&self) -> u64 {
        self.seed.0
    }
}
