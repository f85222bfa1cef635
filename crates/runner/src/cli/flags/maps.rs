//! The flags that choose which maps to generate.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_batch::input::source::CaseSource;
use jailbreak_gen::{Mix, Size};

use super::seed::SeedArgs;
use super::values::case_number;

#[derive(Args)]
pub struct MapArgs {
    /// Only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = case_number())]
    pub case: Option<u64>,
    /// Comma-separated families or mixes; `gen --list` shows them [default:
    /// mix1]
    #[arg(long, value_name = "NAMES")]
    family: Option<Mix>,
    /// 100 (square), 30x50 (rows by columns) or 2-20 (each side drawn from the
    /// range). Several comma-separated sizes share the maps equally [default:
    /// 2-100]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    size: Vec<Size>,
    /// Make the maps from a floor plan in the Moving AI benchmark format. With
    /// --size, use random parts of it
    #[arg(long, value_name = "FILE.map", conflicts_with = "family")]
    from: Option<PathBuf>,
    #[command(flatten)]
    pub seed: SeedArgs,
}

impl MapArgs {
    /// A source of `count` maps.
    pub fn source(&self, count: u64) -> Result<CaseSource> {
        let mut sizes = self.size.clone();
        let seed = self.seed.get();
        if let Some(plan) = &self.from {
            return CaseSource::plan(plan, sizes, seed, count);
        }
        if sizes.is_empty() {
            sizes.push(Size::default());
        }
        let mix = self.family.clone().unwrap_or_default();
        Ok(CaseSource::families(mix, sizes, seed, count))
    }
}
