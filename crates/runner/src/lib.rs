//! The `jailbreak` command, and [`Campaign`], which puts your own [`Solver`]
//! through the same run.
//!
//! ```no_run
//! use jailbreak_runner::{Campaign, Map, SolveError, Solver};
//!
//! struct Optimist;
//!
//! impl Solver for Optimist {
//!     fn name(&self) -> &str {
//!         "optimist"
//!     }
//!
//!     fn solve(&mut self, _: &Map) -> Result<u32, SolveError> {
//!         Ok(0)
//!     }
//! }
//!
//! let outcome = Campaign::new().solver(|| Optimist).run()?;
//! println!("{outcome}");
//! assert!(!outcome.is_clean());
//! # Ok::<(), jailbreak_runner::CampaignError>(())
//! ```
//!
//! # Features
//!
//! `cli` is on by default, and builds the `jailbreak` command. A program that
//! uses only [`Campaign`] compiles less with `default-features = false`.

#![forbid(unsafe_code)]

mod campaign;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod signals;

pub use campaign::{Campaign, CampaignError, Outcome};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use jailbreak_core::{Cell, Map, Position, SolveError, Solver};
