//! The kinds of test file that `stress` and `dataset` draw on.
//!
//! Each theme is a function. A dataset's bytes depend on the order in which a
//! theme throws its dice.

mod fixed;
mod full;
mod generator;
mod junctions;
mod open_ground;
mod scope;
mod search_order;
mod sequences;
mod sizes;
mod small;
mod theme;

pub(crate) use fixed::{corners, fitted_corners, sample, sample_maps, smallest};
pub(crate) use full::{every_family, full, largest_answers};
pub(crate) use generator::{family_named, standard_mix};
pub(crate) use junctions::junctions;
pub(crate) use open_ground::{halls, lock_ups};
pub use scope::Scope;
pub(crate) use search_order::{SEARCH_THEMES, search_file};
pub(crate) use sequences::{changing_sizes, equal_sizes, growing, large_then_small, late_growth};
pub(crate) use sizes::{extremes, family, limits, thin, word_sizes};
pub(crate) use small::{damaged, one_case, small, tiny};
pub(crate) use theme::{Theme, parsed};
