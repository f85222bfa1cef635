//! The flags of `solve`.

use std::path::PathBuf;

use clap::Args;
use jailbreak_batch::solve::OutputForm;

use crate::cli::flags::{ThreadArgs, named_path, solver_names};

const AFTER_HELP: &str = "\
The input may be pasted from anywhere: the case count, indentation, comment \
marks, notes between the maps and expected answers below them are all \
optional. The answer is -1 if a prisoner cannot get out.

Examples:
  jailbreak solve maps.txt
  jailbreak solve --show < maps.txt
  jailbreak solve --svg escape.svg maps.txt";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Files of maps; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    /// The solver
    #[arg(
        long,
        value_name = "NAME",
        default_value = "bitboard",
        value_parser = solver_names(&[]),
        help_heading = "Solving"
    )]
    pub solver: String,
    #[command(flatten, next_help_heading = "Solving")]
    pub threads: ThreadArgs,
    /// Print a line of JSON for each case, with the row and column of each door
    /// to open, from 1
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Draw each map with the doors to open and both routes
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub show: bool,
    /// As --show, and also print the distances from the outside and from each
    /// prisoner
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub tables: bool,
    /// Also draw the maps, one below the other, in this picture
    #[arg(
        long,
        value_name = "FILE",
        value_parser = named_path(),
        help_heading = "Output"
    )]
    pub svg: Option<PathBuf>,
}

impl Flags {
    pub(super) fn form(&self) -> OutputForm {
        if self.tables {
            OutputForm::DrawingAndTables
        } else if self.show {
            OutputForm::Drawing
        } else if self.json {
            OutputForm::Json
        } else {
            OutputForm::Plain
        }
    }
}
