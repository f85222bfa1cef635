//! The flags that say where a command's files go.

use std::path::PathBuf;

use clap::Args;
use jailbreak_files::Destination;

use super::values::named_path;

#[derive(Args)]
pub struct OutArgs {
    /// The folder to write to
    #[arg(long, value_name = "DIR", value_parser = named_path())]
    out: Option<PathBuf>,
    /// Write to --out even if it is not empty. Only this command's own unedited
    /// files are replaced
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutArgs {
    pub fn is_given(&self) -> bool {
        self.out.is_some()
    }

    pub fn destination(&self) -> Destination {
        Destination {
            path: self.out.clone(),
            force: self.force,
        }
    }
}
