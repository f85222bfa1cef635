//! Maps and solvers for the contest problem Jailbreak (BAPC 2013 J, BOJ 9376):
//! the fewest doors to open so that two prisoners get out of a grid.
//!
//! A whole solution for the judge, reading from a string instead of standard
//! input:
//!
//! ```
//! use jailbreak_core::{Reader, Solver, solvers::Bitboard};
//!
//! let input = "1\n3 6\n**#***\n*$##$*\n******\n";
//! let mut solver = Bitboard::new();
//! for map in Reader::new(input.as_bytes()) {
//!     assert_eq!(solver.solve(&map?)?, 3);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate opens no files, prints nothing, starts no threads and has no
//! `unsafe`.

#![forbid(unsafe_code)]

mod check;
pub mod contest;
mod distances;
mod escape;
mod map;
mod read;
mod routes;
mod scan;
mod solver;
pub mod solvers;
mod symbols;
mod write;

pub use check::{EscapeError, check_escape};
pub use distances::{DistanceTables, Location};
pub use escape::Escape;
pub use map::{Cell, Map, MapError, Position};
pub use read::{Place, ReadError, ReadErrorKind, Reader, Skipped, read_clean_case};
pub use solver::{SolveError, Solver};
pub use write::{write_map, write_maps};
