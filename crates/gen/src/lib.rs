//! Seeded maps for the contest problem Jailbreak (BAPC 2013 J, BOJ 9376).
//!
//! A map is a pure function of its family, its size and its seed, on every
//! platform and in every release. Every map is valid: both prisoners can get
//! out.
//!
//! ```
//! use jailbreak_gen::{Family, Mix, Series};
//!
//! let maze = Family::by_name("maze").unwrap().generate(21, 41, 7);
//! assert_eq!((maze.map.height(), maze.map.width()), (21, 41));
//!
//! // The maps of `jailbreak gen --size 2-20 --seed 7`.
//! let series = Series::new(Mix::default(), "2-20".parse()?, 7);
//! assert_eq!(series.case(1).family, "noise");
//! # Ok::<(), jailbreak_gen::ParseError>(())
//! ```
//!
//! With the feature `proptest`, the module `strategy` has maps and files that
//! shrink.
//!
//! This crate opens no files, prints nothing, starts no threads and has no
//! `unsafe`.

#![forbid(unsafe_code)]

mod canvas;
mod dice;
pub mod edit;
mod families;
mod family;
mod mix;
mod parse_error;
mod plan;
mod prisoners;
mod series;
#[doc(hidden)]
pub mod shrink;
mod size;
#[cfg(feature = "proptest")]
pub mod strategy;

pub use dice::Dice;
pub use family::{Family, Generated};
pub use mix::Mix;
pub use parse_error::ParseError;
pub use plan::{FloorPlan, PlanError};
pub use series::{Series, case_seed};
pub use size::Size;
